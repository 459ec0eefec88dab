//! A load builds a new scene from the components.

use leveret_physics::Limit;

use crate::rig::*;

#[test]
fn a_loaded_world_goes_on_close_to_the_saved_one_and_forgets_its_own_bodies() {
    let mut saved = Rig::new();
    saved.floor();
    let hull = Collider::convex(box_hull(Vec3::splat(-0.5), Vec3::splat(0.5)));
    let resting = saved.spawn((Body::DYNAMIC, hull, Transform::from_xyz(5.0, 0.5, 0.0)));
    let falling = saved.ball(0.0, 6.0);
    saved.run(30);
    let bytes = saved.game.save_to_bytes().unwrap();

    let mut loaded = Rig::new();
    // Were it left in the scene, the ball would land on it.
    let in_the_way = (Body::STATIC, Collider::cuboid(Vec3::splat(4.0)));
    (0..5).for_each(|_| _ = loaded.spawn(in_the_way.clone()));
    loaded.run(1);
    loaded.game.load_from_bytes(&bytes).unwrap();
    for steps in [10, 100] {
        saved.run(steps);
        loaded.run(steps);
        for body in [resting, falling] {
            assert!(loaded.position(body).abs_diff_eq(saved.position(body), 0.01), "{}", loaded.position(body));
        }
    }
    loaded.despawn(resting).unwrap();
    let dropped = loaded.ball(5.0, 3.0);
    loaded.run(100);
    assert!(loaded.position(dropped).y < 0.6, "a body that was loaded leaves the scene when it is despawned");
}

fn reloaded(saved: &mut Rig) -> Rig {
    let mut loaded = Rig::new();
    loaded.game.load_from_bytes(&saved.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(loaded.state_hash(), saved.state_hash());
    loaded
}

#[test]
fn a_joint_keeps_its_zero_and_its_swing_and_a_broken_one_stays_broken() {
    let mut saved = Rig::new();
    let post = saved.spawn((Body::STATIC, Transform::from_xyz(0.0, 5.0, 0.0)));
    let hinge = Joint::new(JointKind::Revolute { limit: Some(Limit::new(-1.0, 0.0)), drive: None });
    let arm =
        (Body::DYNAMIC.with_mass(3.0), Collider::cuboid(Vec3::new(4.0, 0.2, 0.2)), Transform::from_xyz(2.0, 0.0, 0.0));
    let arm = saved.spawn_child(post, (arm, hinge.along(Vec3::Z).at(Vec3::NEG_X * 2.0))).unwrap();
    let loose = saved.ball(9.0, 0.0);
    saved.insert(loose, Joint::fixed().to_world().with_break_force(1.0)).unwrap();
    saved.run(20);

    let mut loaded = reloaded(&mut saved);
    assert!((loaded.space().joint(arm).unwrap().angle - saved.space().joint(arm).unwrap().angle).abs() < 1e-5);
    assert_eq!((loaded.space().body(arm).unwrap().mass, loaded.space().joint(loose)), (3.0, None));
    for steps in [10, 100] {
        saved.run(steps);
        loaded.run(steps);
        for body in [arm, loose] {
            assert_near(loaded.position(body), saved.position(body).into(), 1e-3);
            assert_near(loaded.velocity(body), saved.velocity(body).into(), 1e-3);
        }
    }
    let angle = loaded.space().joint(arm).unwrap().angle;
    assert!((angle + 1.0).abs() < 0.01, "it rests at {angle}");
}

#[test]
fn contacts_and_waiting_events_go_on_across_a_load() {
    let mut saved = Rig::new();
    let (floor, resting, kicked) = (saved.floor(), saved.cube(0.0, 0.5), saved.cube(3.0, 0.5));
    let (moved, gone) = (saved.cube(6.0, 0.5), saved.cube(9.0, 0.5));
    saved.run(60);
    saved.send(kicked, Impulse::linear(Vec3::Y * 9.0));
    saved.send(moved, Teleport::to(Vec3::Y * 50.0));
    saved.despawn(gone).unwrap();
    saved.game.settle().unwrap();

    let mut loaded = reloaded(&mut saved);
    assert_eq!(loaded.space().first(&Probe::ray(Vec3::Y * 9.0, Vec3::NEG_Y, 99.0)).unwrap().body, resting);
    loaded.run(10);
    assert_eq!(loaded.began(floor).len(), 4);
    let mut ended: Vec<_> = loaded.ended(floor).iter().map(|contact| contact.other).collect();
    ended.sort_unstable();
    assert_eq!(ended, [kicked, moved, gone]);
}

#[test]
fn each_load_of_one_save_goes_on_the_same_way() {
    let mut rig = Rig::new();
    rig.floor();
    for index in 0..40 {
        let at = rig.random().direction() * 0.3;
        rig.cube(at.x, index as f32 * 1.1 + 0.5);
    }
    rig.run(60);
    let snapshot = rig.game.snapshot().unwrap();
    let hashes = [(); 2].map(|()| {
        rig.game.restore(&snapshot).unwrap();
        rig.run(60);
        rig.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
