//! What bends and moves a model: skins, morph targets and animation clips.

mod clip;
mod deformation;
mod skin;

pub use clip::{AnimatedProperty, Channel, Clip, ClipContent, ClipError, Interpolation, Marker};
pub use deformation::{Deformation, Influence, MorphTarget};
pub use skin::{InheritsMorphWeights, MorphWeights, Skin, Skinned};
