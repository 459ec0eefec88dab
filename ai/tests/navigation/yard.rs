//! A game to build levels in, which fails on any fault that a test did not ask for.

use std::ops::{Deref, DerefMut};

pub use leveret_ai::*;
pub use leveret_core::prelude::*;
pub use leveret_physics::prelude::*;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// A place on the floor.
pub fn at(x: f32, z: f32) -> Vec3 {
    v(x, 0.0, z)
}

/// The answers to its entity's requests, with their tags, and a word for each other event that reached it.
#[derive(Component, Default)]
pub struct Heard {
    pub paths: Vec<(u64, Option<Path>, Option<NoPath>)>,
    pub words: Vec<String>,
}

#[system]
mod hear {
    use super::*;

    struct Outputs {
        heard: Required<Heard>,
    }

    fn on_found(outputs: &mut Outputs, found: &PathFound) {
        outputs.heard.paths.push((found.tag, Some(found.path.clone()), None));
    }

    fn on_failed(outputs: &mut Outputs, failed: &PathFailed) {
        outputs.heard.paths.push((failed.tag, None, Some(failed.why)));
    }

    fn on_baked(outputs: &mut Outputs, _: &NavMeshBaked) {
        outputs.heard.words.push("baked".into());
    }

    fn on_arrived(outputs: &mut Outputs, _: &DestinationReached) {
        outputs.heard.words.push("arrived".into());
    }

    fn on_given_up(outputs: &mut Outputs, failed: &NavigationFailed) {
        outputs.heard.words.push(format!("{:?}", failed.why));
    }

    fn on_stuck(outputs: &mut Outputs, _: &NavigatorStuck) {
        outputs.heard.words.push("stuck".into());
    }

    fn on_link_reached(outputs: &mut Outputs, reached: &LinkReached) {
        outputs.heard.words.push(format!("{:?}", reached.crossing));
    }

    fn on_link_left(outputs: &mut Outputs, _: &LinkLeft) {
        outputs.heard.words.push("left".into());
    }
}

pub struct Yard {
    pub game: Game,
    pub asker: Entity,
}

impl Yard {
    pub fn empty() -> Self {
        Self::on_threads(1)
    }

    pub fn on_threads(threads: usize) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(threads).with_stress(threads > 1));
        let asker = game.add_module(Ai).add_system(hear).world_mut().spawn(Heard::default());
        Self { game, asker }
    }

    /// With a square floor whose top is at zero, and a navmesh for people.
    pub fn new(side: f32) -> Self {
        Self::empty().with_floor(side)
    }

    pub fn with_floor(mut self, side: f32) -> Self {
        self.block(v(0.0, -1.0, 0.0), v(side, 1.0, side));
        self.spawn((NavMesh::default(), Heard::default(), Name::new("navmesh")));
        self
    }

    pub fn fixture(&mut self, collider: Collider, place: Transform) -> Entity {
        self.spawn((Body::STATIC, collider, place))
    }

    /// A box, by the middle of its underside.
    pub fn block(&mut self, base: Vec3, size: Vec3) -> Entity {
        self.fixture(Collider::cuboid(size), Transform::from_translation(base + Vec3::Y * size.y / 2.0))
    }

    /// A wall along Z, at an X of zero.
    pub fn wall(&mut self, from: f32, to: f32) -> Entity {
        self.block(at(0.0, from.midpoint(to)), v(0.4, 3.0, to - from))
    }

    /// A slab whose top leads from one place to another.
    pub fn ramp(&mut self, from: Vec3, to: Vec3, width: f32) -> Entity {
        let slab = Collider::cuboid(v(width, 0.2, from.distance(to))).with_offset(Vec3::Y * -0.1);
        self.fixture(slab, Transform::from_translation(from.midpoint(to)).looking_at(to, Vec3::Y))
    }

    pub fn put(&mut self, component: impl Component, place: Vec3) -> Entity {
        self.spawn((component, Transform::from_translation(place), Heard::default()))
    }

    /// Two rooms either side of X's zero, with a doorway at a Z of -3 and another at 3, and an area in each.
    pub fn with_two_doors(mut self) -> (Self, [Entity; 2]) {
        for (from, to) in [(-6.0, -4.0), (-2.0, 2.0), (4.0, 6.0)] {
            self.wall(from, to);
        }
        let doors = [-3.0, 3.0].map(|z| self.put(NavArea::new(v(0.4, 2.0, 2.0)), v(0.0, 1.0, z)));
        (self, doors)
    }

    pub fn close(&mut self, area: Entity, closed: bool) {
        self.get_mut::<NavArea>(area).unwrap().closed = closed;
    }

    /// One that walks with no body.
    pub fn agent(&mut self, navigator: Navigator, place: Vec3) -> Entity {
        self.put(navigator, place)
    }

    pub fn walker(&mut self, navigator: Navigator, place: Vec3) -> Entity {
        self.spawn((navigator, Character::default(), Transform::from_translation(place), Heard::default()))
    }

    pub fn flyer(&mut self, navigator: Navigator, place: Vec3) -> Entity {
        let steering = Steering::default().flying().with_radius(0.4);
        self.spawn((navigator, steering, Transform::from_translation(place), Heard::default()))
    }

    pub fn navigator(&mut self, entity: Entity) -> &mut Navigator {
        self.get_mut(entity).unwrap()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.get::<WorldTransform>(entity).unwrap().translation()
    }

    /// Where a navigator is in each frame until it arrives or fails, which must be within `seconds`.
    #[track_caller]
    pub fn travel(&mut self, entity: Entity, seconds: f32) -> Vec<Vec3> {
        let mut trail = Vec::new();
        while matches!(self.navigator(entity).travel(), Travel::Planning | Travel::Moving) {
            self.run(1);
            trail.push(self.place(entity));
            assert!((trail.len() as f32) < seconds * 60.0, "at {}: {:?}", self.place(entity), self.navigator(entity));
        }
        trail
    }

    pub fn faults_in(&mut self, frames: u32) -> Vec<String> {
        for _ in 0..frames {
            self.game.frame(Time::DEFAULT_STEP).unwrap();
        }
        self.take_faults()
    }

    #[track_caller]
    pub fn run(&mut self, frames: u32) {
        assert_eq!(self.faults_in(frames), [""; 0]);
    }

    #[track_caller]
    pub fn refuses(&mut self, words: &[&str]) {
        let faults = self.faults_in(4);
        assert!(faults.len() == 1 && words.iter().all(|word| faults[0].contains(word)), "{faults:?} against {words:?}");
    }

    pub fn request(&mut self, request: FindPath) {
        let asker = self.asker;
        self.send(asker, request);
    }

    pub fn answers(&self) -> &[(u64, Option<Path>, Option<NoPath>)] {
        &self.get::<Heard>(self.asker).unwrap().paths
    }

    #[track_caller]
    pub fn ask(&mut self, request: FindPath) -> Result<Path, NoPath> {
        let earlier = self.answers().len();
        self.request(request);
        for _ in 0..100 {
            self.run(1);
            if let Some((_, path, why)) = self.answers().get(earlier) {
                return path.clone().ok_or_else(|| why.unwrap());
            }
        }
        panic!("no answer came");
    }

    #[track_caller]
    pub fn path(&mut self, from: Vec3, to: Vec3) -> Result<Path, NoPath> {
        self.ask(FindPath::walking(from, to))
    }

    pub fn ground(&self) -> &Ground {
        self.resource::<Navigation>().unwrap().ground_for(0.0, Vec3::ZERO).unwrap()
    }

    pub fn navmesh(&self) -> Entity {
        self.find("navmesh").unwrap()
    }

    pub fn words(&self, entity: Entity) -> &[String] {
        &self.get::<Heard>(entity).unwrap().words
    }

    pub fn bakes(&self) -> u32 {
        self.resource::<NavMeshCache>().unwrap().bakes()
    }

    /// Whether physics finds no collider in a shape.
    pub fn is_free(&self, shape: Shape, place: Vec3) -> bool {
        self.resource::<Space>().unwrap().first(&Probe::overlap(shape, place)).is_none()
    }
}

impl Deref for Yard {
    type Target = World;

    fn deref(&self) -> &World {
        self.game.world()
    }
}

impl DerefMut for Yard {
    fn deref_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

/// Places along a path, at most 10 cm apart.
pub fn along(path: &Path) -> impl Iterator<Item = Vec3> {
    path.points().windows(2).flat_map(|leg| {
        let pieces = (leg[0].place.distance(leg[1].place) * 10.0).ceil().max(1.0);
        (0..=pieces as u32).map(move |piece| leg[0].place.lerp(leg[1].place, piece as f32 / pieces))
    })
}

pub fn links(path: &Path) -> Vec<Entity> {
    path.points().iter().filter_map(|point| point.link).collect()
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_close(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
