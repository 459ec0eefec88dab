//! The same results at any thread count, and beside any other world.

use crate::rig::*;

/// The state hash, contact log included, as one jointed heap forms and loses bodies. A heap is a single
/// island, which PhysX solves by another route when it has several threads.
fn heap_hashes(threads: usize) -> Vec<u64> {
    let mut rig = Rig::with_settings(Settings::default().with_threads(threads).with_stress(true));
    rig.floor();
    let hull = box_hull(Vec3::splat(-0.5), Vec3::splat(0.5));
    let shapes = [Collider::cuboid(Vec3::ONE), Collider::sphere(0.5), Collider::convex(hull)];
    let mut bodies: Vec<_> = (0..600)
        .map(|index| {
            let cell = Vec3::new((index % 10) as f32, (index / 100) as f32 + 0.6, (index / 10 % 10) as f32);
            let position = cell * 1.02 + rig.random().direction() * 0.1;
            rig.spawn((Body::DYNAMIC, shapes[index % 3].clone(), Transform::from_translation(position)))
        })
        .collect();
    let doll = rig.spawn(Aggregate::new(true));
    for (index, pair) in bodies.chunks(2).step_by(3).enumerate() {
        let joints = [Joint::fixed().with_break_force(40.0), Joint::spherical(), Joint::distance(0.0, 1.5)];
        rig.insert(pair[0], joints[index % 3].clone().to(pair[1])).unwrap();
        rig.reparent(pair[1], Some(doll), Keep::World).unwrap();
    }
    let bullet = (Body::DYNAMIC.continuous(), Collider::sphere(0.2), Velocity::linear(Vec3::X * 200.0));
    rig.spawn((bullet, Transform::from_xyz(-50.0, 2.0, 4.0)));
    let hashes = (0..20).map(|_| {
        rig.run(6);
        let victim = rig.random().below(bodies.len());
        rig.despawn(bodies.swap_remove(victim)).unwrap();
        rig.state_hash()
    });
    hashes.collect()
}

#[test]
fn a_heap_is_the_same_at_any_thread_count() {
    let serial = heap_hashes(1);
    for threads in [2, 3, 8] {
        assert_eq!(heap_hashes(threads), serial, "on {threads} threads");
    }
}

#[test]
fn worlds_on_different_threads_do_not_disturb_each_other() {
    let alone = heap_hashes(1);
    std::thread::scope(|scope| {
        let other = scope.spawn(|| heap_hashes(2));
        let mut rig = Rig::new();
        for index in 0..400 {
            rig.spawn((Body::STATIC, Collider::sphere(1.0).with_friction(index as f32 / 100.0)));
            rig.run(1);
        }
        assert_eq!(other.join().unwrap(), alone);
    });
}
