//! Characters that are reloaded, taken away and given back, and handlers that read what they meet.

use leveret_assets::prelude::*;

use crate::course::*;

#[test]
fn it_walks_on_through_edits_of_its_prefab() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| std::fs::write(folder.path().join("hero.yaml"), text).unwrap();
    write("Character:\n");
    let mut course = Course::new();
    course.game.add_module(AssetServer::new(folder.path()).with_threads(1)).add_module(Prefabs);
    let prefab = course.load_now("hero.yaml").unwrap();
    let hero = course.spawn_prefab(&prefab, Transform::IDENTITY);
    course.run(1);
    for (text, height) in [
        ("Character: {height: 1.2}\n", 1.2),
        ("Character: {height: 1.4}\nCollider: {friction: 1}\nBody: {interpolated: false}\nWalk:\n", 1.4),
        ("Character: {height: 1.6}\n", 1.6),
        ("Character:\n", 1.8),
    ] {
        write(text);
        course.assets().reload("hero.yaml");
        course.run(2);
        let start = course.position(hero);
        course.walk(hero, 2.0, 0.0);
        let end = course.grounded_path(hero, 30)[29];
        assert_near(end - start, [1.0, 0.0, 0.0], 0.05);
        let top = course.space().first(&Probe::ray(end.with_y(9.0), Vec3::NEG_Y, 20.0)).unwrap();
        assert_close(top.point.y, height - 0.02, 0.001);
    }
}

#[test]
fn one_that_is_removed_and_given_back_starts_afresh() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    course.walk(hero, 8.0, 0.0);
    course.run(30);
    course.insert(hero, Character::default()).unwrap();
    assert_eq!(course.footing(hero).velocity.x, 8.0, "replacing it keeps its speed");

    course.remove::<Character>(hero).unwrap();
    course.walk(hero, 0.0, 0.0);
    course.run(5);
    assert!(course.get::<Footing>(hero).is_none_or(|footing| !footing.is_grounded()));
    let left_at = course.position(hero);
    course.insert(hero, Character::default()).unwrap();
    assert_near(course.path(hero, 30)[29], left_at.into(), 0.001);
}

#[derive(Component)]
struct Surface(u32);

#[derive(Default, Component)]
struct Felt(Vec<u32>);

#[system]
mod feel {
    use super::*;

    struct Outputs {
        felt: Required<Felt>,
    }

    struct Other {
        surface: Required<Surface, FromSelfOrParents>,
    }

    fn on_landed(outputs: &mut Outputs, other: &Other, _: &Landed) {
        outputs.felt.0.push(other.surface.0);
    }

    fn on_bumped(outputs: &mut Outputs, other: &Other, _: &Bumped) {
        outputs.felt.0.push(other.surface.0);
    }
}

#[test]
fn handlers_read_the_collider_that_it_met_and_its_ancestors() {
    let mut course = Course::empty(Settings::default().with_threads(1));
    course.game.add_system(feel);
    let room = course.spawn((Body::STATIC, Surface(1)));
    course.spawn_child(room, Collider::plane()).unwrap();
    course.spawn_child(room, (Collider::default(), between([1.0, 0.0, -5.0], [2.0, 5.0, 5.0]), Surface(2))).unwrap();
    let hero = course.spawn((Character::default(), Felt::default(), Walk::new(Vec3::X * 2.0)));
    course.run(60);
    let felt = &mut course.get_mut::<Felt>(hero).unwrap().0;
    felt.dedup();
    assert_eq!(*felt, [1, 2]);
}
