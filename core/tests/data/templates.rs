//! Trees that are compiled once and spawned many times.

use leveret_core::reflect::{StateType, Template};

use super::*;

#[derive(Component, Debug, PartialEq)]
#[component(requires(Transform), on_add = |this: &mut Self, _| assert!(this.0 != Entity::NONE, "it aims at nothing"))]
struct Aim(Entity);

#[derive(Event)]
struct Arm(u32);

#[derive(Component, Default)]
struct Armed(u32);

/// A turret that aims at its barrel, which aims at something outside and is armed by an event.
fn turret() -> Template {
    let aim = |node| (StateType::of_component::<Aim>(), Value::of(&Aim(Template::placeholder(node))));
    let raised = (StateType::of_component::<Transform>(), Value::of(&Transform::from_xyz(0.0, 2.0, 0.0)));
    let armed = (StateType::of_component::<Armed>(), Value::Int(0));
    let mut template = Template::default();
    let root = template.add(None, Some(Name::new("turret")), &[aim(1), raised]).unwrap();
    let barrel = template.add(Some(root), Some(Name::new("barrel")), &[aim(3), armed]).unwrap();
    let spare = template.add(Some(root), None, &[]).unwrap();
    template.send(barrel, StateType::of_event::<Arm>(), &Value::Int(7)).unwrap();
    template.disable(spare);
    template
}

#[test]
fn each_copy_refers_to_its_own_entities_and_the_roots_bundle_wins() {
    let (mut game, template) = (game(), turret());
    let world = game.world_mut();
    let target = world.spawn(());
    let plain = world.spawn_template(&template, None, &[target], ()).unwrap();
    let placed = world.spawn_template(&template, plain, &[plain], Transform::from_xyz(5.0, 0.0, 0.0)).unwrap();
    for (root, outside, position) in [(plain, target, Vec3::Y * 2.0), (placed, plain, Vec3::X * 5.0)] {
        let (barrel, spare) = (world.find_from(root, "barrel").unwrap(), world.children(root).nth(1).unwrap());
        assert_eq!((world.get(root), world.get(barrel)), (Some(&Aim(barrel)), Some(&Aim(outside))));
        assert_eq!(world.get::<Transform>(root).unwrap().translation, position);
        assert!(world.has::<WorldTransform>(barrel) && !world.is_enabled(spare));
    }
    world.despawn(plain).unwrap();
    assert!(world.spawn_template(&template, plain, &[target], ()).is_err());
    assert_eq!(world.len(), 1);
    world.audit();
}

#[system]
mod build {
    use super::*;

    fn fixed_update(cx: &mut Context) {
        let base = cx.spawn(Name::new("base"));
        let root = cx.spawn_with(Some(base), (), move |world, place, ()| {
            let outside = [place.parent().unwrap()];
            world.spawn_template(&turret(), place, &outside, ())
        });
        cx.spawn_child(root, Name::new("flag"));
    }

    fn update(world: &mut World) {
        let base = world.find("base").unwrap();
        world.spawn_template(&turret(), None, &[base], ()).unwrap();
    }
}

#[system]
mod fire {
    use super::*;

    struct Outputs {
        armed: Required<Armed>,
    }

    fn on_arm(outputs: &mut Outputs, arm: &Arm) {
        outputs.armed.0 = arm.0;
    }

    fn update(outputs: &mut Outputs) {
        assert_eq!(outputs.armed.0, 7, "the event comes before the first update");
    }
}

#[test]
fn handlers_spawn_templates_whose_events_come_before_the_first_update() {
    let mut game = game();
    game.add_system(build).add_system(fire);
    run(&mut game, 2);
    assert!(game.world().find("base/turret/flag").is_some());
    assert_eq!(game.world().query::<&Armed>().count(), 4);
}

#[test]
fn a_hook_that_panics_leaves_nothing_half_spawned() {
    let (mut game, template) = (game(), turret());
    let spawn = std::panic::AssertUnwindSafe(|| game.world_mut().spawn_template(&template, None, &[], ()));
    assert!(std::panic::catch_unwind(spawn).is_err());
    assert!(game.world().is_empty());
    game.world().audit();
}

#[test]
fn a_hook_that_panics_spares_the_living_entity_that_was_being_filled() {
    let (mut game, template) = (game(), turret());
    let root = game.world_mut().spawn(());
    let child = game.world_mut().spawn_child(root, ()).unwrap();
    let fill = std::panic::AssertUnwindSafe(|| game.world_mut().fill_template(&template, root, &[], &[]));
    assert!(std::panic::catch_unwind(fill).is_err());
    assert_eq!((game.world().len(), Vec::from_iter(game.world().children(root))), (2, vec![child]));
    game.world().audit();
}

#[test]
fn a_disabled_copys_events_wait_through_a_save_and_go_with_it() {
    let (mut game, template) = (game(), turret());
    let world = game.add_system(fire).world_mut();
    let [asleep, doomed] = [(); 2].map(|()| {
        let shed = world.spawn(());
        world.set_enabled(shed, false).unwrap();
        world.spawn_template(&template, shed, &[shed], ()).unwrap();
        shed
    });
    run(&mut game, 2);
    game.world_mut().despawn(doomed).unwrap();
    let bytes = game.save_to_bytes().unwrap();
    game.load_from_bytes(&bytes).unwrap();
    game.world_mut().set_enabled(asleep, true).unwrap();
    run(&mut game, 1);
    assert_eq!(game.world().query::<&Armed>().map(|(_, armed)| armed.0).collect::<Vec<_>>(), [7]);
    assert_eq!(game.world().dropped_messages(), 0, "the despawned one's event was not kept");
}
