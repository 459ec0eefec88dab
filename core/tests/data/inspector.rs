//! Annotations, buttons and undo.

use leveret_core::reflect::{Inspector, Subject};

use super::*;

#[derive(Component, Default)]
#[data(button("Jump", Self::jump, while_playing), button("Reset", Self::reset))]
pub struct Hare {
    #[data(range(0.0, 1.0), set = Self::set_grip)]
    grip: f32,
    #[data(positive, set = Self::set_size)]
    size: Vec3,
    #[data(positive_or_zero)]
    pub rest: f32,
    #[data(range(1, 9))]
    pub lives: u8,
    #[data(read_only, get = Self::height)]
    height: f32,
    #[data(locked)]
    pub litter: Vec<String>,
    #[data(hidden)]
    pub secret: u32,
    jumps: u32,
    #[data(skip)]
    log: Log,
}

impl Hare {
    fn set_grip(&mut self, grip: f32) -> Result<(), String> {
        self.log.add(format!("grip {grip}"));
        self.grip = if grip == 0.25 { Err("a quarter is unlucky")? } else { grip };
        Ok(())
    }

    fn set_size(&mut self, size: Vec3) -> Result<(), String> {
        self.log.add(format!("size {size}"));
        self.size = size;
        Ok(())
    }

    fn height(&self) -> f32 {
        self.jumps as f32 * 0.5
    }

    fn jump(&mut self) {
        self.jumps += 1;
    }

    fn reset(&mut self) {
        self.lives = 9;
    }
}

struct Bench {
    game: Game,
    entity: Entity,
    inspector: Inspector,
    log: Log,
}

impl Bench {
    fn new() -> Self {
        let (mut game, log) = (game(), Log::default());
        let hare = Hare { size: Vec3::ONE, lives: 3, litter: vec!["a".into()], log: log.clone(), ..Hare::default() };
        let entity = game.world_mut().spawn(hare);
        Self { game, entity, inspector: Inspector::default(), log }
    }

    fn hare(&self) -> &Hare {
        self.game.world().get(self.entity).unwrap()
    }

    fn edit(&mut self, path: &[&str], value: impl Data) -> Result<(), String> {
        let subject = Subject::component::<Hare>(self.entity);
        self.inspector.edit(self.game.world_mut(), subject, path, Value::of(&value)).map_err(|error| error.to_string())
    }

    fn press(&mut self, label: &str) -> Result<(), String> {
        let subject = Subject::component::<Hare>(self.entity);
        self.inspector.press(self.game.world_mut(), subject, label).map_err(|error| error.to_string())
    }
}

#[test]
fn a_range_clamps_before_the_setter_and_positive_refuses_before_it() {
    let mut bench = Bench::new();
    bench.edit(&["grip"], 1.5).unwrap();
    assert_eq!(bench.log.take(), ["grip 1"]);
    let refusal = bench.edit(&["size"], Vec3::new(1.0, 0.0, 1.0)).unwrap_err();
    assert_eq!(refusal, "`size`: 0.0 is not allowed: it must be a number above zero");
    assert!(bench.edit(&["size", "z"], -1.0).is_err());
    assert_eq!((bench.log.take(), bench.hare().size), (vec![], Vec3::ONE));
    bench.edit(&["size", "y"], 2.0).unwrap();
    assert_eq!(bench.log.take(), ["size [1, 2, 1]"]);
    bench.edit(&["rest"], 0.0).unwrap();
    bench.edit(&["lives"], 300).unwrap();
    assert_eq!(bench.hare().lives, 9);
    assert!(bench.edit(&["grip"], f32::NAN).is_err());
    assert_eq!(bench.edit(&["grip"], 0.25).unwrap_err(), "`grip`: a quarter is unlucky");
    assert_eq!(bench.hare().grip, 1.0);
}

#[test]
fn a_play_only_button_is_refused_while_stopped_and_runs_once_a_press() {
    let mut bench = Bench::new();
    assert_eq!(bench.press("Jump").unwrap_err(), "\"Jump\" works only while the game plays");
    assert_eq!(bench.hare().jumps, 0);
    bench.inspector.set_playing(true);
    for presses in 1..=2 {
        bench.press("Jump").unwrap();
        assert_eq!(bench.hare().jumps, presses);
    }
}

#[test]
fn public_fields_and_properties_are_listed_through_their_getters() {
    let mut bench = Bench::new();
    bench.inspector.set_playing(true);
    bench.press("Jump").unwrap();
    let listed = bench.inspector.properties(bench.game.world(), Subject::component::<Hare>(bench.entity)).unwrap();
    let names: Vec<_> = listed.iter().map(|property| (property.field.name, property.editable)).collect();
    let expected =
        [("grip", true), ("size", true), ("rest", true), ("lives", true), ("height", false), ("litter", false)];
    assert_eq!((&names[..], &listed[4].value), (&expected[..], &Value::Float(0.5)));
    assert_eq!(bench.edit(&["height"], 1.0).unwrap_err(), "`height`: it is read-only");
    assert_eq!(bench.edit(&["litter", "0"], "b").unwrap_err(), "`litter`: it is locked while the game plays");
    assert!(bench.edit(&["secret"], 1).is_err() && bench.edit(&["jumps"], 1).is_err());
    bench.inspector.set_playing(false);
    bench.edit(&["litter", "0"], "b").unwrap();
    assert_eq!(bench.hare().litter, ["b"]);
}

#[test]
fn edits_and_presses_are_undone_through_setters_and_redone() {
    let mut bench = Bench::new();
    bench.edit(&["grip"], 0.5).unwrap();
    bench.edit(&["grip"], 0.25).unwrap_err();
    bench.press("Reset").unwrap();
    bench.game.world_mut().get_mut::<Hare>(bench.entity).unwrap().rest = 7.0;
    bench.log.take();
    let undone: Vec<_> = (0..3).map(|_| bench.inspector.undo(bench.game.world_mut()).unwrap()).collect();
    assert_eq!((undone, bench.log.take()), (vec![true, true, false], vec!["grip 0".to_owned()]));
    assert_eq!((bench.hare().grip, bench.hare().lives, bench.hare().rest), (0.0, 3, 7.0));
    while bench.inspector.redo(bench.game.world_mut()).unwrap() {}
    assert_eq!((bench.hare().grip, bench.hare().lives), (0.5, 9));
    bench.game.world_mut().despawn(bench.entity).unwrap();
    assert_eq!(bench.inspector.undo(bench.game.world_mut()).unwrap_err().to_string(), "the `Hare` is gone");
}

#[derive(Data, Default, Debug, PartialEq)]
enum Gait {
    #[default]
    Still,
    Running {
        #[data(range(0.0, 9.0))]
        speed: f32,
        #[data(read_only)]
        strides: u32,
    },
}

#[derive(Component, Default)]
struct Legs {
    #[data(positive)]
    length: f32,
    gait: Gait,
}

#[derive(Component)]
enum Coat {
    Brown,
}

#[test]
fn a_value_that_is_set_whole_heeds_the_annotations_inside_it() {
    let (mut game, mut inspector) = (game(), Inspector::default());
    let world = game.world_mut();
    let entity = world.spawn((Legs::default(), Coat::Brown));
    let mut edit = |gait| inspector.edit(world, Subject::component::<Legs>(entity), &["gait"], Value::of(&gait));
    edit(Gait::Running { speed: 20.0, strides: 0 }).unwrap();
    let refusal = edit(Gait::Running { speed: 1.0, strides: 5 }).unwrap_err();
    assert_eq!(refusal.to_string(), "`strides`: it is read-only");
    assert_eq!(world.get::<Legs>(entity).unwrap().gait, Gait::Running { speed: 9.0, strides: 0 });
    let refusal = inspector.edit(world, Subject::component::<Coat>(entity), &[], fields([("a", Value::None)]));
    assert_eq!(refusal.unwrap_err().to_string(), "expected a value of `Coat`, but found a set of fields");
}

#[test]
fn undoing_brings_back_a_value_that_was_outside_its_limit() {
    let (mut game, mut inspector) = (game(), Inspector::default());
    let world = game.world_mut();
    let entity = world.spawn(Legs::default());
    inspector.edit(world, Subject::component::<Legs>(entity), &["length"], Value::Float(2.0)).unwrap();
    assert!(inspector.undo(world).unwrap());
    assert_eq!(world.get::<Legs>(entity).unwrap().length, 0.0);
}
