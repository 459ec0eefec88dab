//! The programs made of games' shaders, and what has been said of their faults.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use leveret_assets::linking::{Bound, Use};
use leveret_assets::{Handle, Sampler, Shader, ShaderParameter};
use rustc_hash::FxHashSet;

use super::{Cache, Encoding};
use crate::error::Result;
use crate::frame::Frame;
use crate::gpu::Commands;
use crate::graph::{Group, GroupId, Program};

/// Of one version of a shader, and of those that nobody has taken.
const MOST_FAULTS: usize = 64;

#[derive(Default)]
pub(crate) struct GameShaders {
    versions: Cache<Shader, Rc<Version>>,
    pub faults: Vec<String>,
}

#[derive(Default)]
struct Version {
    /// Made when it is first put to its right use.
    program: RefCell<Option<Result<Rc<Program>>>>,
    told: RefCell<FxHashSet<String>>,
}

impl GameShaders {
    pub fn retire_unused(&mut self, commands: &mut Commands) {
        self.versions.retire_unused(commands);
    }

    fn report(&mut self, version: &Version, fault: String) {
        let mut told = version.told.borrow_mut();
        if told.len() < MOST_FAULTS && self.faults.len() < MOST_FAULTS && told.insert(fault.clone()) {
            self.faults.push(fault);
        }
    }
}

/// What a game's shader is joined to.
pub(crate) struct Host {
    pub takes: Use,
    pub source: fn() -> String,
}

pub(crate) enum Linked {
    /// The shader or one of its textures has not arrived.
    Waiting,
    /// It cannot be used, and the game has been told why.
    Refused,
    Ready(LinkedShader),
}

/// A game's shader with its parameters, for one frame.
#[derive(Clone)]
pub(crate) struct LinkedShader {
    pub program: Rc<Program>,
    /// Group 3.
    pub group: GroupId,
    pub moves_vertices: bool,
    pub reads_depth: bool,
}

impl Host {
    pub fn link(
        &self,
        frame: &mut Frame,
        handle: &Handle<Shader>,
        parameters: &BTreeMap<String, ShaderParameter>,
    ) -> Result<Linked> {
        let Some(shader) = handle.get() else { return Ok(Linked::Waiting) };
        let (shaders, linkable) = (&mut frame.resident.shaders, shader.linkable());
        let version = Rc::clone(shaders.versions.get_or_make(&shader, || Ok(Rc::default()))?);
        let Some(bound) = linkable.bind(handle, self.takes, parameters, |fault| shaders.report(&version, fault)) else {
            return Ok(Linked::Refused);
        };
        let compile = || {
            let program = Program::parse(&((self.source)() + &linkable.wgsl), &frame.commands.device.adapter)?;
            // A failure as a pipeline is made would end the game.
            program.try_translating().map(|()| program)
        };
        let program = match version.program.borrow_mut().get_or_insert_with(compile) {
            Ok(program) => Rc::clone(program),
            Err(error) => {
                shaders.report(&version, format!("{}: {error}", handle.path().unwrap_or("a shader made in code")));
                return Ok(Linked::Refused);
            }
        };
        let (moves_vertices, reads_depth) = (linkable.moves_vertices, linkable.reads_depth);
        let ready = |group| Linked::Ready(LinkedShader { program, group, moves_vertices, reads_depth });
        Ok(group(frame, &bound)?.map_or(Linked::Waiting, ready))
    }
}

/// `None` until all of its textures have arrived.
fn group(frame: &mut Frame, bound: &Bound) -> Result<Option<GroupId>> {
    let mut group = Group::default();
    group.set(Bound::numbers_variable(), frame.buffer(&bound.numbers)?);
    for (slot, given) in &bound.textures {
        let encoding = if slot.is_linear { Encoding::Linear } else { Encoding::Srgb };
        let texture = match given.map(|(texture, _)| texture.get()) {
            Some(Some(texture)) => frame.texture(&texture, encoding)?,
            Some(None) => return Ok(None),
            None => frame.white()?,
        };
        let [texture_name, sampler_name] = slot.variables.clone();
        group.set(texture_name, texture);
        group.set(sampler_name, frame.sampler(given.map_or(Sampler::LINEAR, |(_, sampler)| sampler))?);
    }
    Ok(Some(frame.graph.group(group)))
}

#[cfg(test)]
mod tests {
    use std::rc::Weak;

    use leveret_assets::prelude::*;
    use leveret_core::math::UVec2;
    use leveret_core::{Game, Time};
    use leveret_systems::Transforms;

    use super::*;
    use crate::{RenderOptions, Renderer};

    /// A program owns its pipelines.
    #[test]
    fn a_program_outlasts_changes_of_its_parameters_and_goes_with_its_shader() {
        let source = "var<uniform> level = 0.0; @effect fn fill(pixel: Pixel) -> vec3f { return vec3f(level); }";
        let effects = || ScreenEffects(vec![ScreenEffect::new(Shader::new(source).unwrap())]);
        let mut game = Game::new();
        let camera = game.add_module(Transforms).world_mut().spawn((Camera::default(), effects()));
        let mut renderer =
            Renderer::offscreen(UVec2::splat(8), RenderOptions::default().with_validation(true)).unwrap();
        let mut draw = |game: &mut Game| -> Weak<Program> {
            game.frame(Time::DEFAULT_STEP).unwrap();
            renderer.draw(game.world()).unwrap();
            let [(_, version)] = Vec::from_iter(renderer.resident.shaders.versions.0.values())[..] else {
                panic!("only one shader is in use");
            };
            Rc::downgrade(version.program.borrow().as_ref().unwrap().as_ref().unwrap())
        };
        let first = draw(&mut game);
        game.world_mut().get_mut::<ScreenEffects>(camera).unwrap().0[0].set_parameter("level", 1.0);
        assert!(draw(&mut game).ptr_eq(&first));
        game.world_mut().insert(camera, effects()).unwrap();
        for _ in 0..3 {
            assert!(!draw(&mut game).ptr_eq(&first));
        }
        assert_eq!(first.strong_count(), 0);
        renderer.finish().unwrap();
    }
}
