//! Native objects, against an engine that only logs.

use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;

use leveret_core::native::{Initialising, Listeners, Native, NativeError, NativeState};
use leveret_core::reflect::StateType;

use super::*;

struct Object {
    name: String,
    mass: f32,
    log: Log,
}

impl Drop for Object {
    fn drop(&mut self) {
        self.log.add(format!("{} released", self.name));
    }
}

#[derive(Component, Default)]
struct Part {
    needs: Vec<Entity>,
    fails: bool,
    #[data(default = 1.0, set = Self::set_mass)]
    mass: f32,
    #[data(native = Self::create)]
    native: Native<Object>,
}

#[derive(PartialEq)]
enum Phase {
    Pre,
    Post,
}

impl Part {
    fn create(cx: &mut Initialising<Self>) -> Result<Object, Box<dyn Error>> {
        let (name, log) = (cx.get::<Name>(cx.entity()).unwrap().to_string(), cx.resource::<Log>().unwrap().clone());
        log.add(format!("{name} begins"));
        if let Some(listeners) = cx.thread_bound::<Listeners<Phase>>() {
            let log = log.clone();
            listeners.add(Phase::Pre, Some(cx.owner()), move |_, ()| log.add("pre"));
        }
        for other in cx.component().needs.clone() {
            cx.initialise::<Part>(other)?;
        }
        assert!(name != "bomb", "it went off");
        if cx.component().fails {
            return Err("the engine refused".into());
        }
        log.add(format!("{name} ends"));
        Ok(Object { name, mass: 0.0, log })
    }

    fn set_mass(&mut self, mass: f32) -> Result<(), String> {
        if !(mass.is_finite() && mass > 0.0) {
            return Err(format!("{mass} is no mass"));
        }
        self.mass = mass;
        if let Some(object) = self.native.get_mut() {
            object.mass = mass;
            object.log.add(format!("{} mass {mass}", object.name));
        }
        Ok(())
    }
}

fn parts<const N: usize>(names: [&'static str; N]) -> (Game, Log, [Entity; N]) {
    let mut game = game();
    let log = Log::of(&mut game);
    let entities = names.map(|name| game.world_mut().spawn((Name::new(name), Part { mass: 1.0, ..Part::default() })));
    (game, log, entities)
}

fn part(game: &mut Game, entity: Entity) -> &mut Part {
    game.world_mut().get_mut(entity).unwrap()
}

fn set_mass(game: &mut Game, entity: Entity, mass: f64) -> Result<(), DataError> {
    game.world_mut().patch(entity, StateType::of_component::<Part>(), &fields([("mass", Value::Float(mass))]))
}

#[test]
fn dependencies_initialise_depth_first_and_are_released_in_reverse() {
    let (mut game, log, [j, a, b]) = parts(["J", "A", "B"]);
    part(&mut game, j).needs = vec![a, b];
    run(&mut game, 1);
    let expected =
        ["J begins", "A begins", "A ends", "A mass 1", "B begins", "B ends", "B mass 1", "J ends", "J mass 1"];
    assert_eq!(log.take(), expected);
    for entity in [j, a, b] {
        game.world_mut().initialise::<Part>(entity).unwrap();
    }
    run(&mut game, 1);
    assert!(log.take().is_empty(), "later requests run nothing");
    drop(game);
    assert_eq!(log.take(), ["J released", "B released", "A released"]);
}

#[test]
fn a_cycle_fails_its_members_and_nobody_else() {
    let (mut game, _, [a, b, c]) = parts(["A", "B", "C"]);
    part(&mut game, a).needs = vec![b];
    part(&mut game, b).needs = vec![a];
    run(&mut game, 1);
    let cycle = "these need one another to be initialised first: `Part` on `/A` → `Part` on `/B` → `Part` on `/A`";
    for member in [a, b] {
        let native = &part(&mut game, member).native;
        assert_eq!((native.state(), native.error().unwrap().to_string().as_str()), (NativeState::Failed, cycle));
    }
    assert_eq!(part(&mut game, c).native.state(), NativeState::Ready);
    assert_eq!(game.world_mut().take_faults(), [cycle; 2]);
}

#[test]
fn a_failure_is_tried_once_and_leaves_no_listener() {
    let (mut game, log, [a]) = parts(["A"]);
    let listeners = Listeners::<Phase>::default();
    game.world_mut().insert_thread_bound(listeners.clone());
    part(&mut game, a).fails = true;
    for _ in 0..3 {
        let error = game.world_mut().initialise::<Part>(a).err().unwrap();
        assert_eq!(error.to_string(), "`Part` on `/A` could not be initialised: the engine refused");
    }
    run(&mut game, 1);
    assert_eq!((log.take(), listeners.len()), (vec!["A begins".to_owned()], 0));
}

#[test]
fn absent_and_destroyed_objects_are_errors() {
    let (mut game, log, [a]) = parts(["A"]);
    run(&mut game, 1);
    part(&mut game, a).native.destroy();
    assert_eq!(log.take().last().unwrap(), "A released");
    assert!(matches!(game.world_mut().initialise::<Part>(a), Err(NativeError::Destroyed(_))));
    game.world_mut().despawn(a).unwrap();
    assert!(matches!(game.world_mut().initialise::<Part>(a), Err(NativeError::Absent(_))));
    drop(game);
    assert!(log.take().is_empty());
}

#[test]
fn a_setter_stores_while_pending_and_forwards_once_ready() {
    let (mut game, log, [a]) = parts(["A"]);
    set_mass(&mut game, a, 5.0).unwrap();
    assert!(log.take().is_empty());
    run(&mut game, 1);
    assert_eq!(log.take(), ["A begins", "A ends", "A mass 5"]);
    let both_sides = |game: &mut Game| (part(game, a).mass, part(game, a).native.get().unwrap().mass);
    for wrong in [0.0, -1.0, f64::NAN] {
        assert_eq!(set_mass(&mut game, a, wrong).unwrap_err().to_string(), format!("`mass`: {wrong} is no mass"));
        assert_eq!(both_sides(&mut game), (5.0, 5.0));
    }
    set_mass(&mut game, a, 2.0).unwrap();
    assert_eq!(both_sides(&mut game), (2.0, 2.0));
}

#[test]
fn loading_rebuilds_objects_and_replaces_an_invalid_value_by_its_default() {
    let (mut game, log, [a, _]) = parts(["A", "B"]);
    run(&mut game, 1);
    part(&mut game, a).mass = -3.0;
    let bytes = game.save_to_bytes().unwrap();
    log.take();
    game.load_from_bytes(&bytes).unwrap();
    let expected = ["B released", "A released", "A begins", "A ends", "A mass 1", "B begins", "B ends", "B mass 1"];
    assert_eq!((log.take(), part(&mut game, a).mass), (expected.map(String::from).to_vec(), 1.0));
    assert_eq!(game.world_mut().take_faults(), ["`Part` on `/A`: `mass`: -3 is no mass. The default is used instead"]);
}

#[derive(Component, Default)]
struct Ordered {
    #[data(set = |this: &mut Self, _| this.note("second"))]
    second: u8,
    #[data(read_only, set = |this: &mut Self, _| this.note("read-only"))]
    shown: u8,
    #[data(no_sync, set = |this: &mut Self, _| this.note("opted out"))]
    quiet: u8,
    #[data(set = |this: &mut Self, _| this.note("first"))]
    first: u8,
    #[data(native = |cx| cx.resource::<Log>().cloned().ok_or("no log"))]
    native: Native<Log>,
}

impl Ordered {
    fn note(&self, line: &str) -> Result<(), String> {
        self.native.get().into_iter().for_each(|log| log.add(line));
        Ok(())
    }
}

#[test]
fn setters_are_synchronised_in_the_order_they_are_declared() {
    let (mut game, log, []) = parts([]);
    game.world_mut().spawn(Ordered::default());
    run(&mut game, 1);
    assert_eq!(log.take(), ["second", "first"]);
}

#[system]
mod spawn_a_part {
    use super::*;

    fn update(world: &mut World) {
        world.spawn((Name::new("late"), Part { mass: 1.0, ..Part::default() }));
    }
}

#[system]
mod renew {
    use super::*;

    struct Outputs {
        part: Required<Part>,
    }

    fn update(outputs: &mut Outputs) {
        assert_eq!(outputs.part.native.state(), NativeState::Ready);
        *outputs.part = Part { mass: outputs.part.mass + 1.0, ..Part::default() };
    }
}

#[test]
fn no_update_sees_a_pending_object_even_after_it_is_overwritten() {
    let (mut game, log, []) = parts([]);
    game.add_system(spawn_a_part).add_system(renew);
    run(&mut game, 1);
    let expected =
        ["late begins", "late ends", "late mass 1", "late released", "late begins", "late ends", "late mass 2"];
    assert_eq!(log.take(), expected);
    run(&mut game, 3);
}

#[test]
fn a_panic_fails_one_object_and_the_rest_follow_in_the_next_frame() {
    let (mut game, _, [bomb, after]) = parts(["bomb", "after"]);
    let error = game.frame(Time::DEFAULT_STEP).unwrap_err().to_string();
    assert_eq!(error, "creating a native object panicked: it went off");
    run(&mut game, 1);
    let states = [bomb, after].map(|entity| part(&mut game, entity).native.state());
    assert_eq!(states, [NativeState::Failed, NativeState::Ready]);
}

#[test]
fn a_chain_of_requests_that_is_too_long_is_an_error() {
    let (mut game, _, chain) = parts(["link"; 1000]);
    chain.windows(2).for_each(|pair| part(&mut game, pair[0]).needs = vec![pair[1]]);
    run(&mut game, 1);
    assert!(part(&mut game, chain[0]).native.error().unwrap().to_string().contains("256 objects already wait"));
    assert_eq!(part(&mut game, chain[999]).native.state(), NativeState::Ready);
}

fn step(listeners: &Listeners<Phase>, world: &mut World) {
    listeners.begin_step();
    [Phase::Pre, Phase::Post].into_iter().for_each(|phase| listeners.call(phase, world, &()));
}

#[test]
fn a_listener_outlives_its_handle_but_not_its_owner() {
    let (mut game, log, [a]) = parts(["A"]);
    let listeners = Listeners::<Phase>::default();
    game.world_mut().insert_thread_bound(listeners.clone());
    run(&mut game, 1);
    log.take();
    (0..3).for_each(|_| step(&listeners, game.world_mut()));
    game.world_mut().despawn(a).unwrap();
    step(&listeners, game.world_mut());
    assert_eq!(log.take(), ["pre", "pre", "pre", "A released"]);
}

#[test]
fn removal_is_immediate_and_a_listener_added_mid_step_starts_with_the_next() {
    let (mut game, log, []) = parts([]);
    let (listeners, doomed) = (Listeners::<Phase>::default(), Rc::new(Cell::new(None)));
    let says = |line: &'static str| move |world: &mut World, (): &()| world.resource::<Log>().unwrap().add(line);
    listeners.add(Phase::Post, None, says("post"));
    let (inner, victim) = (listeners.clone(), Rc::clone(&doomed));
    let meddler = listeners.add(Phase::Pre, None, move |world, ()| {
        says("first")(world, &());
        if let Some(victim) = victim.take() {
            assert!(inner.remove(victim));
            inner.add(Phase::Post, None, says("new"));
        }
    });
    doomed.set(Some(listeners.add(Phase::Pre, None, says("removed"))));
    listeners.add(Phase::Pre, None, says("second"));
    (0..2).for_each(|_| step(&listeners, game.world_mut()));
    assert_eq!(log.take(), ["first", "second", "post", "first", "second", "post", "new"]);
    assert!(listeners.remove(meddler) && !listeners.remove(meddler));
}

fn begun(log: &Log) -> Vec<String> {
    log.take().iter().filter_map(|line| line.strip_suffix(" begins")).map(String::from).collect()
}

#[test]
fn a_save_keeps_the_order_of_creation_and_what_was_pending_or_destroyed() {
    let (mut game, log, [_, b, c]) = parts(["A", "B", "C"]);
    game.world_mut().initialise::<Part>(c).unwrap();
    run(&mut game, 1);
    part(&mut game, b).native.destroy();
    // The first goes in a later table.
    let late = || Part { mass: 1.0, ..Part::default() };
    game.world_mut().spawn((Name::new("D"), late(), Transform::default()));
    game.world_mut().spawn((Name::new("E"), late()));
    let (bytes, snapshot) = (game.save_to_bytes().unwrap(), game.snapshot().unwrap());
    for from_file in [true, false] {
        log.take();
        if from_file { game.load_from_bytes(&bytes) } else { game.restore(&snapshot) }.unwrap();
        assert_eq!(begun(&log), ["C", "A"]);
        run(&mut game, 1);
        assert_eq!(begun(&log), ["D", "E"]);
        assert_eq!(part(&mut game, b).native.state(), NativeState::Destroyed);
    }
    *part(&mut game, b) = late();
    run(&mut game, 1);
    assert_eq!(begun(&log), ["B"]);
}

#[test]
fn one_that_was_destroyed_while_pending_is_created_once_it_is_overwritten() {
    let (mut game, log, [a]) = parts(["A"]);
    part(&mut game, a).native.destroy();
    run(&mut game, 1);
    *part(&mut game, a) = Part { mass: 1.0, ..Part::default() };
    run(&mut game, 1);
    assert_eq!(begun(&log), ["A"]);
}

#[derive(Component)]
#[data(stored = u8)]
struct Channel(u8, #[data(native = |cx| Ok::<_, NativeError>(cx.component().0))] Native<u8>);

impl From<&Channel> for u8 {
    fn from(channel: &Channel) -> Self {
        channel.0
    }
}

impl From<u8> for Channel {
    fn from(number: u8) -> Self {
        Self(number, Native::PENDING)
    }
}

#[test]
fn a_component_that_is_stored_as_another_type_has_its_object_too() {
    let mut game = game();
    let entity = game.world_mut().spawn(Channel::from(7));
    run(&mut game, 1);
    assert_eq!(game.world().get::<Channel>(entity).unwrap().1.get(), Some(&7));
}

#[derive(Component, Default)]
struct Touchy {
    #[data(set = |_: &mut Self, _| -> Result<(), String> { panic!("hands off") })]
    level: u8,
    #[data(native = |_| Ok::<_, NativeError>(()))]
    native: Native<()>,
}

#[test]
fn a_setter_that_panics_while_it_is_synchronised_fails_the_object() {
    let mut game = game();
    let entity = game.world_mut().spawn((Name::new("T"), Touchy::default()));
    game.settle().unwrap_err();
    let error = game.world_mut().initialise::<Touchy>(entity).err().unwrap();
    assert_eq!(error.to_string(), "`Touchy` on `/T` could not be initialised: a setter panicked: hands off");
}
