//! What an interpreter of scripts is built on: events by name, listening, fields by path, acting and the log.

use leveret_core::reflect::{ComponentField, Value, fingerprint};
use leveret_core::{AnyEvent, EventType, LogLevel, Overheard};

use super::*;

#[system]
mod eavesdrop {
    use super::*;

    struct Outputs {
        count: Required<Count>,
    }

    fn on_overheard(outputs: &mut Outputs, heard: &Overheard) {
        outputs.count.0 += heard.event.get::<Poke>().unwrap().0;
    }
}

#[test]
fn a_listener_gets_a_copy_of_each_event_that_reaches_its_entity_until_it_stops() {
    let mut game = game();
    let world = game.add_system(eavesdrop).world_mut();
    let (house, listener, poke) = (world.spawn(()), world.spawn(Count(0)), EventType::of::<Poke>().unwrap());
    let room = world.spawn_child(house, ()).unwrap();
    let mouse = world.spawn_child(room, ()).unwrap();
    (0..2).for_each(|_| world.listen(listener, poke, room));

    for expected in [1111, 2222, 2222] {
        let world = game.world_mut();
        world.send(room, Poke(1));
        world.send(To::Descendants.of(house), Poke(10));
        world.send(To::Ancestors.of(mouse), Poke(100));
        world.send(To::Everyone, Poke(1000));
        world.send(To::Ancestors.of(room), Poke(10_000));
        world.send(house, Poke(100_000));
        frame(&mut game);
        assert_eq!(game.world().get(listener), Some(&Count(expected)));
        game.world_mut().stop_listening(listener, poke, room);
    }
}

#[test]
fn an_event_is_found_by_name_and_sent_by_one_who_acts_as_an_entity() {
    assert_eq!(EventType::named("Poke").ok(), EventType::of::<Poke>());
    assert!(EventType::named("Pok").unwrap_err().to_string().contains("`Poke`"));

    let mut game = game();
    let world = game.add_system(eavesdrop).world_mut();
    let actor = world.spawn(Count(0));
    world.listen(actor, EventType::of::<Poke>().unwrap(), actor);
    world.act_as(actor, |acting, cx| {
        acting.get_mut::<Count>().unwrap().0 = 1;
        AnyEvent::new(Poke(20)).send(To::Itself, cx);
    });
    assert_eq!(world.get(actor), Some(&Count(1)));
    frame(&mut game);
    assert_eq!(game.world().get(actor), Some(&Count(21)));
}

#[test]
fn a_field_is_read_and_set_by_its_path() {
    let mut game = game();
    let world = game.world_mut();
    let (placed, bare) = (world.spawn(Transform::from_xyz(1.0, 2.0, 3.0)), world.spawn(()));
    let height = ComponentField::new("Transform.translation.y").unwrap();
    let five = height.path().convert(&Value::Float(5.0)).unwrap();
    height.set(world, placed, five.clone()).unwrap();
    assert_eq!(height.get(world, placed).unwrap(), five);
    assert_eq!(world.get::<Transform>(placed).unwrap().translation, Vec3::new(1.0, 5.0, 3.0));

    assert!(height.get(world, bare).unwrap_err().to_string().contains("has no `Transform`"));
    assert!(ComponentField::new("Transform.scal").unwrap_err().to_string().contains("`scale`"));
}

#[test]
fn a_flood_of_one_level_hides_no_message_of_another() {
    let mut game = game();
    let world = game.world_mut();
    (0..1000).for_each(|number| world.log(LogLevel::Info, number));
    world.log(LogLevel::Error, "the rope snapped");
    assert_eq!(world.take_faults(), ["the rope snapped"]);
    assert_eq!(world.take_log().len(), 256);
}

#[test]
fn a_fingerprint_does_not_depend_on_which_other_events_the_build_has() {
    assert_eq!(fingerprint(&EventType::of::<Poke>().unwrap()), fingerprint(&String::from("Poke")));
}

mod shadow {
    #[derive(leveret_core::Event)]
    pub struct Spawned;
}

#[test]
fn a_built_in_event_that_the_games_hides_has_a_lasting_name() {
    let built_in = EventType::of::<Spawned>().unwrap();
    assert_eq!(EventType::named("Spawned").ok(), EventType::of::<shadow::Spawned>());
    assert_eq!((built_in.name(), EventType::named("leveret::Spawned")), ("leveret::Spawned", Ok(built_in)));
    assert!(EventType::named("component::Spawned").is_err());
}
