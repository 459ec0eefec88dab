//! A game to try agents in.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

pub use leveret_ai::*;
pub use leveret_core::prelude::*;
pub use leveret_physics::prelude::*;

/// Longer than the default, to spare time. It is also harder.
pub const STEP: Duration = Duration::from_millis(50);
pub const DT: f32 = 0.05;

/// What each entity has been told, in order.
#[derive(Resource, Default)]
#[data(transient)]
struct Diary(Vec<(Entity, &'static str)>);

#[system]
mod keep_diary {
    use super::*;

    struct Inputs {
        _anything: Required<Transform>,
    }

    struct Outputs {
        diary: Res<Diary>,
    }

    fn on_reached(outputs: &mut Outputs, _: &GoalReached, cx: &mut Context) {
        outputs.diary.0.push((cx.entity(), "reached"));
    }

    fn on_noticed(outputs: &mut Outputs, noticed: &Noticed, cx: &mut Context) {
        let word = match noticed.sense {
            Sense::Sight => "saw",
            Sense::Hearing => "heard",
            _ => "told",
        };
        outputs.diary.0.push((cx.entity(), word));
    }

    fn on_sighted(outputs: &mut Outputs, _: &Sighted, cx: &mut Context) {
        outputs.diary.0.push((cx.entity(), "sighted"));
    }

    fn on_lost(outputs: &mut Outputs, _: &LostSight, cx: &mut Context) {
        outputs.diary.0.push((cx.entity(), "lost"));
    }

    fn on_forgotten(outputs: &mut Outputs, _: &Forgotten, cx: &mut Context) {
        outputs.diary.0.push((cx.entity(), "forgot"));
    }
}

pub struct Field {
    pub game: Game,
}

impl Field {
    pub fn with(settings: Settings, physics: bool) -> Self {
        let mut game = Game::with_settings(settings);
        if physics {
            game.add_module(Physics).world_mut().spawn((Body::STATIC, Collider::plane()));
        }
        game.add_module(SteeringAgents).add_module(Perception).add_system(keep_diary);
        game.world_mut().insert_resource(Diary::default());
        game.world_mut().time_mut().set_fixed_step(STEP);
        Self { game }
    }

    /// With physics, and ground at a height of zero.
    pub fn new() -> Self {
        Self::with(Settings::default().with_threads(1), true)
    }

    pub fn without_physics() -> Self {
        Self::with(Settings::default().with_threads(1), false)
    }

    pub fn put(&mut self, place: Vec3, bundle: impl leveret_core::Bundle) -> Entity {
        self.spawn((Transform::from_translation(place), bundle))
    }

    /// A static box that stands on `place`.
    pub fn wall(&mut self, place: Vec3, size: Vec3) -> Entity {
        self.put(place + Vec3::Y * size.y / 2.0, (Body::STATIC, Collider::cuboid(size)))
    }

    #[track_caller]
    pub fn step(&mut self) {
        self.game.frame(STEP).unwrap();
        assert_eq!(self.take_faults(), [""; 0]);
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT).round() as u32 {
            self.step();
        }
    }

    /// Runs until `is_done`, which is asked after each step, and gives the seconds that took.
    #[track_caller]
    pub fn until(&mut self, most_seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> f32 {
        for step in 1..=(most_seconds / DT).round() as u32 {
            self.step();
            if is_done(self) {
                return step as f32 * DT;
            }
        }
        let agents = self.query::<(&Steering, &Transform)>().map(|(_, (_, transform))| transform.translation);
        panic!("not done in {most_seconds} s; the agents are at {:.2?}", Vec::from_iter(agents.take(8)));
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.get::<WorldTransform>(entity).unwrap().translation()
    }

    pub fn forward(&self, entity: Entity) -> Vec3 {
        self.get::<WorldTransform>(entity).unwrap().forward()
    }

    pub fn move_to(&mut self, entity: Entity, place: Vec3) {
        self.get_mut::<Transform>(entity).unwrap().translation = place;
    }

    pub fn steering(&mut self, agent: Entity) -> &mut Steering {
        self.get_mut(agent).unwrap()
    }

    pub fn velocity(&self, agent: Entity) -> Vec3 {
        self.get::<SteeringState>(agent).unwrap().velocity
    }

    pub fn has_arrived(&self, agent: Entity) -> bool {
        self.get::<SteeringState>(agent).unwrap().has_reached(&self.get::<Steering>(agent).unwrap().goal)
    }

    pub fn foremost(&self, entity: Entity) -> Option<Memory> {
        self.get::<Awareness>(entity).unwrap().foremost().copied()
    }

    /// The events that reached an entity since this was last asked.
    pub fn told(&mut self, entity: Entity) -> Vec<&'static str> {
        let diary = &mut self.resource_mut::<Diary>().unwrap().0;
        diary.extract_if(.., |(to, _)| *to == entity).map(|(_, word)| word).collect()
    }

    /// The least distance between any two.
    pub fn closest(&self, entities: &[Entity]) -> f32 {
        let mut places = Vec::from_iter(entities.iter().map(|&entity| self.place(entity)));
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut least = f32::INFINITY;
        for (index, place) in places.iter().enumerate() {
            for other in &places[index + 1..] {
                if other.x - place.x > least {
                    break;
                }
                least = least.min(place.distance(*other));
            }
        }
        least
    }
}

impl Deref for Field {
    type Target = World;

    fn deref(&self) -> &World {
        self.game.world()
    }
}

impl DerefMut for Field {
    fn deref_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

pub const fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// `value`, changed. Components that may grow cannot be built with struct syntax.
pub fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}
