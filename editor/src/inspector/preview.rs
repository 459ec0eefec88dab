//! Runs the selected emitters while the game stands still.
//!
//! Copies of them play in a small game apart, so that the real one's clock, random numbers and events stay as they are.
//! Their particles stand in for the real ones from the end of an idle frame to the start of the next, for the renderer.

use std::time::Duration;

use egui::Ui;
use leveret_core::{Entity, Game, Settings, Time, Transform, World, WorldTransform};
use leveret_systems::particles::{ControlParticles, ParticleEmitter, ParticleState, Particles};

use crate::{Desk, Mode, fields};

/// The emitters of an effect are looked for among so many of the entities below it.
const MOST_SEARCHED: usize = 256;
/// Between one showing of an effect that ends and the next.
const REST: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Preview {
    is_off: bool,
    /// How long the editor's last frame took.
    step: Option<Duration>,
    stage: Option<Stage>,
    /// The real particles, while others stand in for them.
    put_aside: Vec<(Entity, ParticleState)>,
}

struct Stage {
    game: Game,
    /// Each real emitter, and its copy.
    cast: Vec<(Entity, Entity)>,
    rested: Duration,
    fault: Option<String>,
}

impl Stage {
    fn new(emitters: &[Entity]) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(1));
        game.add_module(Particles);
        let cast = emitters.iter().map(|&real| (real, game.world_mut().spawn(ParticleEmitter::default()))).collect();
        Self { game, cast, rested: Duration::ZERO, fault: None }
    }

    fn frame(&mut self, world: &World, step: Duration) {
        let stage = self.game.world_mut();
        for &(real, copy) in &self.cast {
            let (Some(emitter), Some(place)) = (world.get::<ParticleEmitter>(real), world.get::<WorldTransform>(real))
            else {
                continue;
            };
            let mut emitter = emitter.clone();
            (emitter.autoplay, emitter.despawn_when_done) = (true, false);
            if stage.get(copy) != Some(&emitter) && self.fault.take().is_some() {
                // A fault is reported once for each state.
                stage.insert(copy, ParticleState::default()).ok();
            }
            stage.insert(copy, (emitter, Transform::from_affine(place.affine()))).ok();
        }
        let is_over = self.cast.iter().all(|&(_, copy)| stage.get(copy).is_some_and(ParticleState::is_finished));
        self.rested = if is_over { self.rested + step } else { Duration::ZERO };
        if self.rested > REST {
            self.cast.iter().for_each(|&(_, copy)| stage.send(copy, ControlParticles::Play));
        }
        let failure = self.game.frame(step).err().map(|error| error.to_string());
        let reported = self.game.world_mut().take_faults().pop();
        let reported =
            reported.map(|fault| fault.split_once("` ").map_or(fault.clone(), |(_, rest)| format!("It {rest}")));
        self.fault = failure.or(reported).or(self.fault.take());
    }
}

impl Preview {
    pub fn keep_time(&mut self, ui: &Ui) {
        self.step = Duration::try_from_secs_f32(ui.input(|input| input.stable_dt).min(0.1)).ok();
    }

    /// Gives the emitters their own particles back.
    pub fn take_out(&mut self, world: &mut World) {
        for (entity, own) in self.put_aside.drain(..) {
            if let Some(state) = world.get_mut::<ParticleState>(entity) {
                *state = own;
            }
        }
    }

    /// Ends it without touching the world.
    pub fn forget(&mut self) {
        self.put_aside.clear();
        self.stage = None;
    }

    /// Plays a frame of the selected entity's emitter and those below it, if it has one.
    pub fn advance(&mut self, world: &mut World, selected: Option<Entity>) {
        let emits = |entity: &Entity| world.has::<ParticleEmitter>(*entity) && world.is_enabled(*entity);
        let Some(root) = selected.filter(|entity| !self.is_off && emits(entity)) else { return self.forget() };
        let emitters =
            Vec::from_iter([root].into_iter().chain(world.descendants(root).take(MOST_SEARCHED)).filter(emits));
        self.stage.take_if(|stage| !stage.cast.iter().map(|(real, _)| real).eq(&emitters));
        let stage = self.stage.get_or_insert_with(|| Stage::new(&emitters));
        stage.frame(world, self.step.unwrap_or(Time::DEFAULT_STEP));
        for &(real, copy) in &stage.cast {
            if let (Some(state), Some(shown)) =
                (world.get_mut::<ParticleState>(real), stage.game.world().get::<ParticleState>(copy))
            {
                self.put_aside.push((real, std::mem::replace(state, shown.clone())));
            }
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, desk: &Desk, entity: Entity) {
        ui.horizontal(|ui| {
            if desk.mode() != Mode::Playing {
                let mut is_on = !self.is_off;
                ui.checkbox(&mut is_on, "Preview").on_hover_text("Runs it while the game stands still");
                self.is_off = !is_on;
                if ui.add_enabled(is_on, egui::Button::new("Restart")).clicked() {
                    self.stage = None;
                }
            }
            let count = desk.world().get::<ParticleState>(entity).map_or(0, |state| state.particles().len());
            ui.weak(if count == 1 { "1 particle".to_owned() } else { format!("{count} particles") });
        });
        self.stage.iter().filter_map(|stage| stage.fault.as_ref()).for_each(|fault| fields::fault(ui, fault));
    }
}
