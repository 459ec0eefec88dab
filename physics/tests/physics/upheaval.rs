//! Every kind of change, at random. Whatever led up to it, the scene is the one that the components describe.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use leveret_physics::{JoinedTo, Signal, Sleep, StepListeners};

use crate::rig::*;

const POPULATION: usize = 24;

struct Upheaval {
    rig: Rig,
    random: Random,
    entities: Vec<Entity>,
    /// The pairs that have begun and not ended, and whether each has a trigger.
    together: Rc<RefCell<BTreeSet<(Entity, Entity, bool)>>>,
}

impl Upheaval {
    fn new(seed: u64, threads: usize) -> Self {
        let mut rig = Rig::with_settings(Settings::default().with_threads(threads).with_stress(true));
        rig.spawn((Body::STATIC, Collider::plane()));
        let together = Rc::<RefCell<BTreeSet<_>>>::default();
        let pairs = Rc::clone(&together);
        rig.thread_bound::<StepListeners>().unwrap().on_contact(None, move |_, signal| {
            let mut pairs = pairs.borrow_mut();
            let is_in_turn = match signal {
                Signal::ContactBegan(it) => pairs.insert((it.collider, it.other, false)),
                Signal::ContactStayed(it) => pairs.contains(&(it.collider, it.other, false)),
                Signal::ContactEnded(it) => pairs.remove(&(it.collider, it.other, false)),
                Signal::TriggerBegan(it) => pairs.insert((it.collider, it.other, true)),
                Signal::TriggerStayed(it) => pairs.contains(&(it.collider, it.other, true)),
                Signal::TriggerEnded(it) => pairs.remove(&(it.collider, it.other, true)),
                _ => false,
            };
            assert!(is_in_turn, "{signal:?}");
        });
        Self { rig, random: Random::new(seed), entities: Vec::new(), together }
    }

    fn body(&mut self) -> Body {
        let bodies = [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC, Body::DYNAMIC.continuous().with_mass(3.0)];
        self.random.pick(&bodies).unwrap().clone()
    }

    fn collider(&mut self) -> Collider {
        let shapes = [Collider::sphere(0.5), Collider::default().with_density(2.0), Collider::capsule(0.3, 1.2)];
        let mut collider = self.random.pick(&shapes).unwrap().clone();
        collider.trigger = self.random.chance(0.2);
        collider
    }

    fn joint(&mut self, other: Entity) -> Joint {
        let joints =
            [Joint::spherical().with_break_force(200.0), Joint::distance(0.0, 20.0), Joint::prismatic(Vec3::Y)];
        let mut joint = self.random.pick(&joints).unwrap().clone();
        joint.to = *self.random.pick(&[JoinedTo::Ancestor, JoinedTo::Body(other), JoinedTo::World]).unwrap();
        joint.collides = self.random.chance(0.3);
        joint
    }

    fn change(&mut self) {
        self.entities.retain(|&entity| self.rig.contains(entity));
        let at = self.random.direction() * 1.5 + Vec3::Y;
        let (body, collider) = (self.body(), self.collider());
        if self.entities.len() < POPULATION {
            let parent = self.random.pick(&self.entities).copied().filter(|_| self.random.chance(0.5));
            let entity = self.rig.spawn((body, collider, Transform::from_translation(at)));
            self.rig.reparent(entity, parent, Keep::Local).unwrap();
            return self.entities.push(entity);
        }
        let [entity, other] = [(); 2].map(|()| *self.random.pick(&self.entities).unwrap());
        let (joint, coin) = (self.joint(other), self.random.chance(0.5));
        let rig = &mut self.rig;
        match self.random.below(22) {
            0 => _ = rig.despawn(entity),
            1 => _ = rig.insert(entity, body),
            2 => _ = rig.remove::<Body>(entity),
            3 => rig.get_mut::<Body>(entity).into_iter().for_each(|old| old.kind = body.kind),
            4 => _ = rig.insert(entity, collider),
            5 => _ = rig.remove::<Collider>(entity),
            6 | 7 => _ = rig.insert(entity, joint),
            8 => _ = rig.remove::<Joint>(entity),
            9 => rig.get_mut::<Joint>(entity).into_iter().for_each(|old| (old.to, old.broken) = (joint.to, false)),
            10 if coin => _ = rig.insert(entity, Aggregate::new(joint.collides)),
            10 => _ = rig.remove::<Aggregate>(entity),
            11 => rig.send(entity, Teleport::to(at)),
            12 => rig.transform(entity).translation = at,
            13 => rig.transform(entity).scale = Vec3::splat(if coin { 1.0 } else { 1.2 }),
            14 => _ = rig.reparent(entity, Some(other), if coin { Keep::World } else { Keep::Local }),
            15 => _ = rig.reparent(entity, None, Keep::World),
            16 => _ = rig.set_enabled(entity, false),
            17 => self.entities.iter().for_each(|&entity| _ = rig.set_enabled(entity, true)),
            18 => rig.send(entity, Impulse::linear(at).at(Vec3::Y)),
            19 => self.entities.iter().for_each(|&entity| rig.send(entity, Sleep)),
            20 if coin && joint.collides => {
                let snapshot = rig.game.snapshot().unwrap();
                rig.game.restore(&snapshot).unwrap();
            }
            _ => rig.game.settle().unwrap(),
        }
    }

    fn step(&mut self) {
        // Random trees leave colliders and joints without bodies, and nothing else is wrong.
        let is_excused = |fault: &String| ["the Collider of", "the Joint of"].iter().any(|it| fault.contains(it));
        assert_eq!(self.rig.faults_in(1).iter().find(|fault| !is_excused(fault)), None);
    }

    /// Holds the scene against one that is built afresh from a save.
    fn check(&mut self, moment: &str) {
        let mut fresh = Rig::new();
        fresh.game.load_from_bytes(&self.rig.game.save_to_bytes().unwrap()).unwrap();
        let parts = |rig: &Rig| {
            let everything = Probe::overlap(Shape::Sphere { radius: 1e4 }, Vec3::ZERO).with_triggers();
            BTreeSet::from_iter(rig.space().all(&everything).iter().map(|hit| (hit.collider, hit.body)))
        };
        assert_eq!(parts(&self.rig), parts(&fresh), "{moment}");
        for &entity in &self.entities {
            let states = [&self.rig, &fresh].map(|rig| rig.space().body(entity));
            let is_same = match states {
                [Some(a), Some(b)] => {
                    // A kinematic or static body catches up with a dynamic one above it in the next step.
                    let is_placed = a.kind != BodyKind::Dynamic || a.center_of_mass.distance(b.center_of_mass) < 0.01;
                    a.kind == b.kind && is_placed && (a.mass.recip() - b.mass.recip()).abs() < 1e-3
                }
                [a, b] => a == b,
            };
            assert!(is_same, "{moment}: {entity:?} is {states:?}");
            let holds = [&self.rig, &fresh].map(|rig| rig.space().joint(entity).is_some());
            // One whose edit was refused goes on as it was.
            assert!(holds[0] || !holds[1], "{moment}: {entity:?} has lost {:?}", self.rig.get::<Joint>(entity));
        }
    }
}

fn hashes(seed: u64, threads: usize) -> Vec<u64> {
    let mut upheaval = Upheaval::new(seed, threads);
    let hashes = Vec::from_iter((0..250).map(|step| {
        (0..upheaval.random.below(8)).for_each(|_| upheaval.change());
        upheaval.step();
        if threads == 1 && step % 3 == 0 {
            upheaval.check(&format!("seed {seed}, step {step}"));
        }
        upheaval.rig.state_hash()
    }));
    upheaval.entities.iter().for_each(|&entity| _ = upheaval.rig.despawn(entity));
    upheaval.step();
    assert_eq!(*upheaval.together.borrow(), BTreeSet::new());
    hashes
}

#[test]
fn any_changes_leave_the_scene_of_the_components_at_any_thread_count() {
    for seed in 0..2 {
        assert!(hashes(seed, 1) == hashes(seed, 8), "seed {seed}");
    }
}

#[test]
fn worlds_that_swap_their_spaces_come_to_no_harm() {
    let [mut first, mut second] = [3, 4].map(|seed| Upheaval::new(seed, 1));
    for _ in 0..60 {
        for upheaval in [&mut first, &mut second] {
            (0..4).for_each(|_| upheaval.change());
            upheaval.rig.insert_thread_bound(StepListeners::default());
            upheaval.rig.faults_in(1);
        }
        std::mem::swap(first.rig.resource_mut::<Space>().unwrap(), second.rig.resource_mut().unwrap());
    }
}
