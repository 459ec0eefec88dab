//! What a game looks like, as plain data: meshes, textures, materials, cameras, lights, and
//! glTF models that spawn as trees of entities. Nothing here needs a GPU.
//!
//! ```
//! use leveret_assets::prelude::*;
//! use leveret_core::{Game, Transform, math::Vec3};
//!
//! let mut game = Game::new();
//! let brick = MeshRenderer::new(Mesh::cuboid(Vec3::ONE), Material::new(Color::hex(0xb5533c)));
//! for x in 0..100 {
//!     // Clones share their handles, so a renderer draws all hundred at once.
//!     game.world_mut().spawn((brick.clone(), Transform::from_xyz(x as f32, 0.0, 0.0)));
//! }
//! ```

#![warn(missing_debug_implementations)]

mod aabb;
mod camera;
mod color;
mod debug_lines;
mod effects;
mod environment;
mod error;
mod file;
mod frame_stats;
mod framing;
mod gltf;
mod handle;
mod height_map;
mod light;
mod material;
mod mesh;
mod mesh_renderer;
mod model;
mod panorama;
mod prefab;
mod rig;
mod server;
mod shader;
mod shapes;
mod texture;
mod visibility;
mod yaml;

pub use aabb::Aabb;
pub use camera::{Camera, RenderTarget, Viewport};
pub use color::Color;
pub use debug_lines::{DebugDrawing, DebugLine, DebugLines};
pub use effects::{AmbientOcclusion, AntiAliasing, Bloom, Exposure, OcclusionQuality, ToneMapping};
pub use environment::{Environment, Fog, Sky, SkyLook};
pub use error::{MeshError, TextureError, WriteError};
#[doc(hidden)]
pub use file::decode_text;
pub use frame_stats::{FrameStats, PassTime};
pub use framing::{Framing, Viewpoint};
pub use handle::{Asset, AssetId, AssetRef, Handle, LoadState, WeakAsset};
pub use height_map::{HeightMap, HeightMapError};
pub use light::{DirectionalLight, PointLight, ProjectedTexture, ShadowSettings, SpotLight};
pub use material::{AlphaMode, Filter, Material, Sampler, TextureMap, Wrap};
pub use mesh::{Mesh, Topology, Vertex};
pub use mesh_renderer::{MeshRenderer, Tint};
pub use model::{Extras, Model, ModelClip, ModelLight, ModelNode, ModelPart, ModelScene, ModelSkin};
pub use panorama::Panorama;
pub use prefab::{
    ContextPrefabs, Prefab, PrefabEdit, PrefabEntity, PrefabFile, PrefabFileError, PrefabInstance, PrefabVersions,
    Prefabs, Scene, WorldPrefabs, prefab_schema, update_prefabs,
};
pub use rig::{
    AnimatedProperty, Channel, Clip, ClipContent, ClipError, Deformation, Influence, InheritsMorphWeights,
    Interpolation, Marker, MorphTarget, MorphWeights, Skin, Skinned,
};
pub use server::{
    Arrival, AssetFolder, AssetServer, Assets, Change, Checked, Checking, Delivery, GameCheck, LoadError, LoadFault,
    LoadProgress, Loading, WorldAssets, receive_assets,
};
pub use shader::{EffectStage, ScreenEffect, ScreenEffects, Shader, ShaderError, ShaderParameter};
pub use shapes::MeshContent;
pub use texture::Texture;
pub use visibility::{DetailLevel, DetailLevels, NoShadow, RenderLayers};

/// What a renderer needs of a [`Shader`]. It may change in any release.
#[cfg(feature = "wgsl")]
#[doc(hidden)]
pub mod linking {
    pub use crate::shader::wgsl::{Bound, Linkable, Use, with_deep_stack};
}

/// The names that most games use.
pub mod prelude {
    pub use crate::asset_folder;
    pub use crate::camera::{RenderTarget, Viewport};
    pub use crate::effects::{AmbientOcclusion, AntiAliasing, Bloom, Exposure, OcclusionQuality, ToneMapping};
    pub use crate::environment::{Fog, Sky};
    pub use crate::light::{ProjectedTexture, ShadowSettings};
    pub use crate::prefab::{ContextPrefabs, Prefab, Prefabs, Scene, WorldPrefabs};
    pub use crate::rig::{Clip, MorphWeights};
    pub use crate::server::{AssetServer, Assets, WorldAssets};
    pub use crate::shader::{EffectStage, ScreenEffect, ScreenEffects, Shader};
    pub use crate::visibility::{DetailLevel, DetailLevels, NoShadow, RenderLayers};
    pub use crate::{
        Aabb, AlphaMode, Camera, Color, DebugDrawing, DebugLines, DirectionalLight, Environment, Handle, HeightMap,
        Material, Mesh, MeshRenderer, Model, PointLight, Sampler, SpotLight, Texture, TextureMap, Tint,
    };
}
