//! A game with things to walk on, which logs what characters tell and fails on any fault that a test did not ask for.

#[path = "../shared/harness.rs"]
mod harness;

pub use harness::*;
pub use leveret_assets::{HeightMap, Mesh, Vertex};
pub use leveret_core::prelude::*;
pub use leveret_physics::prelude::*;

pub const RADIUS: f32 = 0.35;

#[derive(Default, Resource)]
pub struct Log {
    pub bumps: Vec<Bumped>,
    pub landings: Vec<Landed>,
    pub jumps: u32,
    pub triggers: Vec<Entity>,
}

#[system]
mod log {
    use super::*;

    struct Inputs {
        _character: Required<Character>,
    }

    struct Outputs {
        log: Res<Log>,
    }

    fn on_bumped(outputs: &mut Outputs, bumped: &Bumped) {
        outputs.log.bumps.push(*bumped);
    }

    fn on_landed(outputs: &mut Outputs, landed: &Landed) {
        outputs.log.landings.push(*landed);
    }

    fn on_jumped(outputs: &mut Outputs, _: &Jumped) {
        outputs.log.jumps += 1;
    }

    fn on_trigger(outputs: &mut Outputs, trigger: &TriggerBegan) {
        outputs.log.triggers.push(trigger.other);
    }
}

/// Metres a second, and radians a second about Y.
#[derive(Component)]
pub struct Motor(pub Vec3, pub f32);

#[system]
mod drive {
    use super::*;

    struct Inputs {
        motor: Required<Motor>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.transform.translation += inputs.motor.0 * cx.dt();
        outputs.transform.rotation =
            (Quat::from_rotation_y(inputs.motor.1 * cx.dt()) * outputs.transform.rotation).normalize();
    }
}

/// What a piece of level is made of. PhysX sweeps against each by different code.
#[derive(Clone, Copy, Debug)]
pub enum Build {
    Boxes,
    Triangles,
}

pub const BUILDS: [Build; 2] = [Build::Boxes, Build::Triangles];

pub type Course = Harness;

impl Course {
    pub fn empty(settings: Settings) -> Self {
        let mut course = Self::with_physics(settings);
        course.insert_resource(Log::default());
        course.game.add_system(log).add_system(drive);
        course
    }

    /// With a floor whose top is at zero.
    pub fn new() -> Self {
        let mut course = Self::empty(Settings::default().with_threads(1));
        course.block([-50.0, -2.0, -50.0], [50.0, 0.0, 50.0]);
        course
    }

    /// A floor, and boxes that are each given by two corners. As triangles they are all one mesh.
    pub fn of(build: Build, boxes: &[([f32; 3], [f32; 3])]) -> Self {
        let solids = boxes.iter().map(|&(min, max)| between(min, max));
        Self::of_solids(build, solids)
    }

    /// A floor, and cubes of a metre that are each placed and scaled.
    pub fn of_solids(build: Build, solids: impl IntoIterator<Item = Transform>) -> Self {
        let mut course = Self::empty(Settings::default().with_threads(1));
        let solids = solids.into_iter().chain([between([-50.0, -2.0, -50.0], [50.0, 0.0, 50.0])]);
        match build {
            Build::Boxes => solids.for_each(|solid| _ = course.spawn((Body::STATIC, Collider::default(), solid))),
            Build::Triangles => {
                let (cube, mut vertices, mut indices) = (Mesh::cuboid(Vec3::ONE), Vec::new(), Vec::new());
                for solid in solids {
                    indices.extend(cube.indices().iter().map(|index| index + vertices.len() as u32));
                    let place = |vertex: &Vertex| Vertex::at(solid.to_affine().transform_point3(vertex.position));
                    vertices.extend(cube.vertices().iter().map(place));
                }
                course.spawn((Body::STATIC, Collider::mesh(Mesh::new(vertices, indices).unwrap())));
            }
        }
        course
    }

    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> Entity {
        self.solid(Body::STATIC, min, max)
    }

    pub fn solid(&mut self, body: Body, min: [f32; 3], max: [f32; 3]) -> Entity {
        let Transform { translation, scale, .. } = between(min, max);
        self.spawn((body, Collider::cuboid(scale), Transform::from_translation(translation)))
    }

    /// A default character, which has had a step in which to find the ground.
    pub fn hero(&mut self, at: [f32; 3]) -> Entity {
        let hero = self.spawn((Character::default(), Transform::from_translation(at.into())));
        self.run(1);
        hero
    }

    pub fn walk(&mut self, hero: Entity, x: f32, z: f32) {
        self.get_mut::<Walk>(hero).unwrap().velocity = Vec3::new(x, 0.0, z);
    }

    /// Where it is after each step.
    pub fn path(&mut self, entity: Entity, steps: u32) -> Vec<Vec3> {
        let step = |_| {
            self.run(1);
            self.position(entity)
        };
        (0..steps).map(step).collect()
    }

    /// The same, for one that must stay on the ground.
    #[track_caller]
    pub fn grounded_path(&mut self, hero: Entity, steps: u32) -> Vec<Vec3> {
        let mut path = Vec::new();
        for step in 0..steps {
            path.extend(self.path(hero, 1));
            assert!(self.footing(hero).is_grounded(), "it lost the ground in step {step}, at {}", self.position(hero));
        }
        path
    }

    pub fn footing(&self, hero: Entity) -> &Footing {
        self.get(hero).unwrap()
    }

    pub fn log(&self) -> &Log {
        self.resource().unwrap()
    }
}

pub fn between(min: [f32; 3], max: [f32; 3]) -> Transform {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    Transform::from_translation(min.midpoint(max)).with_scale(max - min)
}

/// A slab whose top rises along X from the floor at `foot`, for 20 metres of its length.
pub fn ramp(foot: f32, degrees: f32) -> Transform {
    let rotation = Quat::from_rotation_z(degrees.to_radians());
    let translation = Vec3::X * foot + rotation * Vec3::new(9.0, -0.5, 0.0);
    Transform { translation, rotation, scale: Vec3::new(22.0, 1.0, 40.0) }
}

/// The size of the box around a path.
pub fn spread(path: &[Vec3]) -> Vec3 {
    path.iter().fold(Vec3::MIN, |max, at| max.max(*at)) - path.iter().fold(Vec3::MAX, |min, at| min.min(*at))
}

pub fn highest(path: &[Vec3]) -> f32 {
    path.iter().fold(f32::MIN, |top, at| top.max(at.y))
}
