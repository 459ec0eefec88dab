//! The level, played from the keyboard.

use leveret::assets::DebugLines;

use super::*;

struct Session(Game);

impl Session {
    fn new() -> Self {
        let game = leveret_samples::start(app(), |game| set_up(game, Options { lines: false }));
        Self(game)
    }

    fn hold(&mut self, keys: &[Key], frames: u32) {
        leveret_samples::hold(&mut self.0, keys, frames);
    }

    fn get<T: Component>(&self, path: &str) -> &T {
        self.0.world().get(self.0.world().find(&format!("level/{path}")).unwrap()).unwrap()
    }
}

#[test]
fn a_key_takes_the_thief_from_its_tree() {
    let mut session = Session::new();
    session.hold(&[Key::A], 60);
    session.hold(&[], 120);
    let place = session.get::<Transform>("thief").translation;
    assert!(place.distance(Vec3::new(9.4 - 2.75, 0.0, 5.4)) < 0.3, "{place}");
}

#[test]
fn running_is_heard_and_sneaking_is_not() {
    for (keys, is_heard) in [(&[Key::A][..], false), (&[Key::A, Key::ShiftLeft], true)] {
        let mut session = Session::new();
        let listener = session.0.world_mut().spawn((Hearing::default(), Transform::from_xyz(6.0, 0.0, 4.0)));
        session.hold(keys, 60);
        assert_eq!(session.0.world().get::<Awareness>(listener).unwrap().foremost().is_some(), is_heard);
    }
}

#[test]
fn a_key_switches_the_lines_on_and_off() {
    let mut session = Session::new();
    for is_shown in [true, false] {
        session.hold(&[Key::L], 3);
        assert_eq!(!session.0.world().resource::<DebugLines>().unwrap().lines().is_empty(), is_shown);
    }
}

#[test]
fn the_editor_could_write_every_component_of_the_level_to_a_file() {
    let session = Session::new();
    let (world, level) = (session.0.world(), session.0.world().find("level").unwrap());
    let prefab = world.get::<leveret::assets::PrefabInstance>(level).unwrap().prefab().get().unwrap();
    assert!(prefab.entities().count() > 100);
    for written in prefab.entities() {
        let entity = world.find_from(level, &written.path()[2..]).unwrap_or(level);
        for of in world.component_types(entity).filter(|&of| written.value(of).is_some()) {
            assert_eq!(leveret::assets::PrefabFile::partial(world, entity, of, "copy.yaml").err(), None, "{written}");
        }
    }
}
