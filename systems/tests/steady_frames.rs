//! Steady frames allocate nothing, on any thread. The count is the whole process's, so this file has one test.
#![allow(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use leveret_core::prelude::*;
use leveret_systems::Transforms;
use leveret_systems::particles::{Burst, ParticleEmitter, Particles, Trail};

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: passes everything on to the system's allocator. The default `realloc` calls `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, SeqCst);
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[derive(Component)]
struct Speed(f32);

#[derive(Component)]
struct Gun(u64);

#[derive(Component)]
struct Bullet;

#[derive(Resource, Default)]
struct Score {
    hits: u64,
    fired: u64,
}

#[derive(Event)]
struct Hit;

#[derive(Event)]
struct Expired;

#[system]
mod spin {
    use super::*;

    pub struct Inputs {
        speed: Required<Speed, FromSelfOrParents>,
    }

    pub struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if cx.random().chance(inputs.speed.0) {
            outputs.transform.translation.x += cx.dt();
        }
    }
}

#[system]
mod shoot {
    use super::*;

    pub struct Inputs {
        gun: Required<Gun>,
    }

    fn fixed_update(inputs: &Inputs, cx: &mut Context) {
        cx.send(To::Ancestors, Hit);
        if (inputs.gun.0 + cx.time().frame()).is_multiple_of(10) {
            let bullet = cx.spawn((Bullet, Transform::IDENTITY));
            cx.spawn_child(bullet, Transform::IDENTITY);
            cx.send_after(Time::DEFAULT_STEP * 5, bullet, Expired);
        }
    }
}

#[system]
mod expire {
    use super::*;

    pub struct Inputs {
        _bullet: Required<Bullet>,
    }

    pub struct Outputs {
        score: Res<Score>,
    }

    fn on_match(outputs: &mut Outputs) {
        outputs.score.fired += 1;
    }

    fn on_expired(_: &Expired, cx: &mut Context) {
        cx.despawn(cx.entity());
    }
}

#[system]
mod keep_score {
    use super::*;

    pub struct Inputs {
        _speed: Required<Speed>,
        _moved: Changed<Required<WorldTransform>>,
    }

    pub struct Outputs {
        score: Res<Score>,
    }

    fn late_update() {}

    fn on_hit(outputs: &mut Outputs, _: &Hit) {
        outputs.score.hits += 1;
    }
}

fn allocations_in_steady_frames(threads: usize) -> usize {
    let mut game = Game::with_settings(Settings::default().with_threads(threads));
    game.add_module(Transforms).add_system(spin).add_system(shoot).add_system(expire).add_system(keep_score);
    let world = game.add_module(Particles).world_mut();
    world.insert_resource(Score::default());
    let level = world.spawn(Transform::IDENTITY);
    for number in 0..100 {
        let root = world.spawn_child(level, (Transform::IDENTITY, Speed(0.3))).unwrap();
        let tip = (0..10).fold(root, |parent, _| world.spawn_child(parent, Transform::IDENTITY).unwrap());
        world.insert(tip, Gun(number)).unwrap();
        if number % 50 == 0 {
            let sparks = ParticleEmitter::default().with_lifetime(0.1..1.0).with_trail(Trail::default());
            world.insert(tip, sparks.with_bursts([Burst::new(0.0..20.0).with_every(0.4)])).unwrap();
        }
    }
    // Rayon's threads allocate once as they start and first look for work, which may be long after they are made.
    let barrier = std::sync::Barrier::new(threads);
    world.pool().share(&|_| _ = barrier.wait());

    let mut run = |frames| (0..frames).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    run(200);
    let before = ALLOCATIONS.load(SeqCst);
    run(1000);
    let allocations = ALLOCATIONS.load(SeqCst) - before;
    let score = game.world().resource::<Score>().unwrap();
    assert_eq!((score.hits, score.fired), (120_000, 12_000));
    allocations
}

#[test]
fn a_thousand_steady_frames_allocate_nothing() {
    for threads in [1, 2, 8] {
        let allocations = std::thread::spawn(move || allocations_in_steady_frames(threads)).join().unwrap();
        assert_eq!(allocations, 0, "on {threads} threads");
    }
}
