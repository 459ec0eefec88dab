//! Agents that steer or look, in a small and in a large town of one density.

use leveret_ai::{Awareness, Goal, Noticeable, Perception, Sight, Steering, SteeringAgents, SteeringState};
use leveret_core::prelude::*;
use leveret_physics::{Body, Collider, Physics};

use crate::contender::Contender;
use crate::measure::{Sampler, take_turns};

/// Metres between agents, to begin with.
const SPACING: f32 = 2.0;
/// There is a pillar for every so many agents.
const AGENTS_A_PILLAR: usize = 7;

/// What each agent does.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Activity {
    /// It wanders among the others, with no physics.
    Wandering,
    /// It also feels for pillars, and for the ground.
    WanderingAmongWalls,
    /// It stands among pillars and looks at the others.
    Looking,
}

impl Activity {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Wandering, Self::WanderingAmongWalls, Self::Looking];

    /// In tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wandering => "Steer round one another",
            Self::WanderingAmongWalls => "Steer round pillars too",
            Self::Looking => "Look at one another, among pillars",
        }
    }

    /// A town of so many agents, who have been at it for a second. Its result is the share of them that are busy.
    pub fn town(self, agents: usize, threads: usize) -> Box<dyn Contender> {
        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        let has_walls = self != Self::Wandering;
        if has_walls {
            game.add_module(Physics).world_mut().spawn((Body::STATIC, Collider::plane()));
        }
        let world = game.add_module(SteeringAgents).add_module(Perception).world_mut();
        let (side, mut random) = (agents.isqrt().max(1), Random::new(1));
        for index in 0..agents {
            let place = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * SPACING;
            let transform =
                Transform::from_translation(place).with_rotation(Quat::from_rotation_y(random.range(0.0..6.3)));
            if self == Self::Looking {
                let (mut sight, mut noticeable) = (Sight::default(), Noticeable::default());
                (sight.eye, noticeable.point) = (Some(Vec3::Y * 1.6), Some(Vec3::Y));
                world.spawn((transform, sight, noticeable));
            } else {
                world.spawn((transform, Steering::new(Goal::wander(2.0 * SPACING)).with_max_speed(1.5)));
            }
            if has_walls && index % AGENTS_A_PILLAR == 0 {
                let middle = Transform::from_translation(place + Vec3::new(SPACING / 2.0, 1.5, SPACING / 2.0));
                world.spawn((middle, Body::STATIC, Collider::cuboid(Vec3::new(0.5, 3.0, 0.5))));
            }
        }
        let mut town = Town { game, agents };
        town.time(60);
        Box::new(town)
    }
}

struct Town {
    game: Game,
    agents: usize,
}

impl Contender for Town {
    fn step(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).expect("no system fails");
    }

    fn result(&mut self) -> Vec<f32> {
        let world = self.game.world();
        let moving = world.query::<&SteeringState>().filter(|(_, state)| state.velocity.length() > 0.1);
        let seeing = world.query::<&Awareness>().filter(|(_, awareness)| awareness.foremost().is_some());
        vec![(moving.count() + seeing.count()) as f32 / self.agents as f32]
    }
}

/// Nanoseconds an agent for a frame of each of two towns, sampled in turn, and then the allocations in 100 more frames of
/// the first, which `count_allocations` counts while it calls its argument.
///
/// # Errors
/// If more than a fifth of the agents are idle.
pub fn measure(
    activity: Activity,
    sizes: [usize; 2],
    threads: usize,
    count_allocations: impl FnOnce(&mut dyn FnMut()) -> usize,
) -> Result<[f64; 3], String> {
    let mut towns = sizes.map(|agents| Sampler::new(activity.town(agents, threads)));
    take_turns(towns.iter_mut().collect());
    let allocations = count_allocations(&mut || _ = towns[0].contender.time(100));
    if let Some(busy) = towns.iter_mut().map(|town| town.contender.result()[0]).find(|&busy| busy < 0.8) {
        return Err(format!("{activity:?}: only {:.0}% of the agents are busy", busy * 100.0));
    }
    let [small, large] = [0, 1].map(|index| towns[index].micros() * 1e3 / sizes[index] as f64);
    Ok([small, large, allocations as f64])
}
