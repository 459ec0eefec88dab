//! The swarm in an ordinary game, made ready by `Renderer::prepare`.

use leveret_assets::prelude::*;
use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_render_vulkan::{RenderOptions, Renderer};
use leveret_systems::Transforms;

use super::Stage;
use super::swarm::{EYE, MESHES, Swarm, VIEW, hop, mesh_size};

pub struct Ours {
    game: Game,
    renderer: Renderer,
    seen: usize,
}

#[system]
mod hopping {
    use super::*;

    struct Inputs {
        _mesh: Required<MeshRenderer>,
    }

    struct Outputs {
        place: Required<Transform>,
    }

    fn update(_: &Inputs, outputs: &mut Outputs) {
        outputs.place.translation.x = hop(outputs.place.translation.x);
    }
}

impl Ours {
    pub fn new(swarm: Swarm, threads: usize) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        let world = game.add_module(Transforms).add_system(hopping).world_mut();
        let material = Handle::new(Material::default());
        let part = |mesh| MeshRenderer::new(Mesh::cuboid(mesh_size(mesh)), material.clone());
        let parts = Vec::from_iter((0..MESHES).map(part));
        world.spawn_batch(swarm.instances().map(|(mesh, place)| (parts[mesh].clone(), place)));
        world.spawn((Camera::default().with_orthographic_height(VIEW), Transform::from_translation(EYE)));
        let renderer = Renderer::offscreen(UVec2::splat(64), RenderOptions::default());
        Self { game, renderer: renderer.unwrap_or_else(|error| panic!("{error}")), seen: 0 }
    }
}

impl Stage for Ours {
    fn advance(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).expect("no system fails");
    }

    fn prepare(&mut self) {
        self.seen = self.renderer.prepare(self.game.world()).expect("the GPU works").instances;
    }

    fn seen(&self) -> usize {
        self.seen
    }
}
