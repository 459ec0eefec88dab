//! PhysX's counts and the resident size are for the whole process, so this one test has a process to itself.

use std::collections::BTreeSet;

use leveret_assets::{Handle, HeightMap, Mesh};
use leveret_core::prelude::*;
use leveret_physics::prelude::*;
use leveret_physics::{D6, Freedom, JoinedTo, NativeCounts};

const CYCLES: usize = 100_000;
const CYCLES_IN_A_STEP: usize = 20;
const WARM_UP: usize = 20_000;
const POPULATION: usize = 50;

#[derive(Default, Resource)]
struct Tally {
    contacts: usize,
    entries: usize,
    breaks: usize,
}

#[system]
mod keep_tally {
    use super::*;

    struct Inputs {
        _body: Required<Body>,
    }

    struct Outputs {
        tally: Res<Tally>,
    }

    fn on_contact(outputs: &mut Outputs, _: &ContactBegan) {
        outputs.tally.contacts += 1;
    }

    fn on_entry(outputs: &mut Outputs, _: &TriggerBegan) {
        outputs.tally.entries += 1;
    }

    fn on_break(outputs: &mut Outputs, _: &JointBroke) {
        outputs.tally.breaks += 1;
    }
}

fn new_game() -> Game {
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    game.add_module(Physics).add_system(keep_tally).world_mut().insert_resource(Tally::default());
    game
}

fn step(game: &mut Game) {
    game.frame(Time::DEFAULT_STEP).unwrap();
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
}

struct Churn {
    random: Random,
    shapes: [Collider; 5],
    /// The bodies that may be despawned, and those that must last until the next step has joined them.
    old: Vec<Entity>,
    young: Vec<Entity>,
}

impl Churn {
    fn take_old(&mut self) -> Option<Entity> {
        (!self.old.is_empty()).then(|| self.old.swap_remove(self.random.below(self.old.len())))
    }

    fn collider(&mut self) -> Collider {
        let mut collider = self.random.pick(&self.shapes).unwrap().clone();
        (collider.friction, collider.trigger) = (self.random.below(200) as f32 / 200.0, self.random.chance(0.1));
        collider
    }

    fn joint(&mut self) -> Joint {
        let joint = match self.random.below(6) {
            0 => Joint::fixed(),
            1 => Joint::revolute(Vec3::Y),
            2 => Joint::prismatic(Vec3::X),
            3 => Joint::spherical(),
            4 => Joint::distance(0.5, 2.0),
            _ => {
                let mut freedoms = D6::default();
                freedoms.twist = Freedom::Free;
                Joint::d6(freedoms)
            }
        };
        if self.random.chance(0.3) { joint.with_break_force(5.0) } else { joint }
    }

    /// A jointed body. Some come with a body that is not dynamic, some with a second that is, in an aggregate.
    fn spawn(&mut self, world: &mut World) {
        let place = Transform::from_translation(self.random.direction() * Vec3::new(6.0, 1.0, 6.0) + Vec3::Y);
        let mut joint = self.joint().to_world();
        if let Some(other) = self.take_old() {
            joint = if self.random.chance(0.8) { joint.to(other) } else { joint };
            self.young.push(other);
        }
        let body = world.spawn((Body::DYNAMIC, self.collider(), place, joint));
        let part = (self.collider(), Transform::from_xyz(0.0, 1.5, 0.0));
        match self.random.below(20) {
            0 => _ = world.spawn_child(body, (Body::KINEMATIC, part)).unwrap(),
            1 => _ = world.spawn_child(body, (Body::STATIC, part)).unwrap(),
            2 => _ = world.spawn_child(body, part).unwrap(),
            3 | 4 => {
                world.insert(body, Aggregate::new(self.random.chance(0.5))).unwrap();
                world.spawn_child(body, (Body::DYNAMIC, part, self.joint())).unwrap();
            }
            _ => {}
        }
        self.young.push(body);
    }

    /// Spawns and despawns as many as each other, in any order.
    fn shuffle(&mut self, world: &mut World) {
        let mut despawns = (self.old.len() + CYCLES_IN_A_STEP).saturating_sub(POPULATION);
        let mut spawns = CYCLES_IN_A_STEP;
        while spawns + despawns > 0 {
            if self.random.below(spawns + despawns) < spawns {
                self.spawn(world);
                spawns -= 1;
            } else {
                world.despawn(self.take_old().unwrap()).unwrap();
                despawns -= 1;
            }
        }
        self.old.append(&mut self.young);
        if self.random.chance(0.5) {
            world.remove::<Joint>(*self.random.pick(&self.old).unwrap()).unwrap();
        }
    }
}

fn assert_counts_match(world: &World) {
    let holds = |joint: &Joint| !joint.broken && !matches!(joint.to, JoinedTo::Body(other) if !world.contains(other));
    let frictions = BTreeSet::from_iter(world.query::<&Collider>().map(|(_, collider)| collider.friction.to_bits()));
    let expected = [
        world.query::<&Body>().count(),
        world.query::<&Collider>().count(),
        world.query::<&Joint>().filter(|(_, joint)| holds(joint)).count(),
        world.query::<&Aggregate>().count(),
        frictions.len(),
    ];
    let now = NativeCounts::now();
    assert_eq!([now.bodies, now.shapes, now.joints, now.aggregates, now.materials], expected);
}

/// In bytes, on Linux. Pages of code are left out, since the system maps and drops them as it likes.
fn resident_size() -> Option<usize> {
    cfg!(target_os = "linux").then(|| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024
    })
}

fn bodies_and_joints_come_and_go() {
    let shapes = [
        Collider::sphere(0.5),
        Collider::default(),
        Collider::capsule(0.3, 1.2),
        Collider::cylinder(0.5, 1.0),
        Collider::mesh_hull(Mesh::prism(5, 0.5, 1.0)),
    ];
    let (mut game, mut churn) = (new_game(), Churn { random: Random::new(11), shapes, old: vec![], young: vec![] });
    game.world_mut().spawn((Body::STATIC, Collider::plane()));
    let mut warm = None;
    for cycle in (0..CYCLES).step_by(CYCLES_IN_A_STEP) {
        if cycle == WARM_UP {
            warm = resident_size();
        }
        churn.shuffle(game.world_mut());
        step(&mut game);
        assert_counts_match(game.world());
    }
    let &Tally { contacts, entries, breaks } = game.world().resource().unwrap();
    println!("{contacts} contacts, {entries} entries and {breaks} breaks were heard");
    assert!(contacts > CYCLES && entries > CYCLES / 10 && breaks > CYCLES / 20);
    if let Some((warm, last)) = warm.zip(resident_size()) {
        println!("resident: {warm} bytes after {WARM_UP} cycles, and {last} after {CYCLES}");
        // Four bytes a cycle, where the smallest allocation takes sixteen or more.
        // About one goes to the query tree, as docs/physics.md says under Limits.
        assert!(last <= warm + 4 * (CYCLES - WARM_UP));
    }
    churn.old.iter().for_each(|&body| game.world_mut().despawn(body).unwrap());
    step(&mut game);
    assert_counts_match(game.world());
    assert_eq!(NativeCounts::now().bodies, 1);
}

fn an_asset_is_cooked_once_and_released_with_its_last_handle() {
    let cooked = || {
        let now = NativeCounts::now();
        [now.meshes, now.hulls, now.height_fields]
    };
    let (mut game, rock) = (new_game(), Handle::new(Mesh::sphere(1.0)));
    let land = Handle::new(HeightMap::from_fn(5, 4, |x, z| (x * z) as f32).unwrap());
    let colliders = [Collider::mesh(rock.clone()), Collider::mesh_hull(rock), Collider::height_field(land, Vec3::ONE)];
    for _ in 0..2 {
        let root = game.world_mut().spawn(Body::STATIC);
        for (size, collider) in (1..=90_u8).zip(colliders.iter().cycle()) {
            let place = Transform::default().with_scale(Vec3::new(size.into(), 1.0, 2.0));
            game.world_mut().spawn_child(root, (collider.clone(), place)).unwrap();
        }
        step(&mut game);
        assert_eq!((cooked(), NativeCounts::now().shapes), ([1; 3], 90));
        game.world_mut().despawn(root).unwrap();
        step(&mut game);
        assert_eq!((cooked(), NativeCounts::now().shapes), ([1; 3], 0));
    }
    drop(colliders);
    step(&mut game);
    assert_eq!(cooked(), [0; 3]);
}

#[test]
fn nothing_leaks() {
    let start = NativeCounts::now();
    an_asset_is_cooked_once_and_released_with_its_last_handle();
    bodies_and_joints_come_and_go();
    assert_eq!(NativeCounts::now(), start);
}
