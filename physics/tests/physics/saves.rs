//! A load builds a new scene from the components.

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
