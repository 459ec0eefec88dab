//! Drives the real world and a naive model through the same random steps, and compares them after each.
//!
//! `PROPTEST_CASES` sets the number of cases of each test, and `LEVERET_SEED` picks other cases.

mod behaviour;
mod model;
mod model_frame;
mod real;

use behaviour::{Effect, Message, TYPES};
use leveret_core::prelude::*;
use model::Model;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Entities are picked by a number, among all that ever existed, so that some are dead.
#[derive(Clone, Debug)]
enum Step {
    Spawn {
        parent: Option<usize>,
        types: u8,
        value: u32,
    },
    Despawn(usize),
    Insert(usize, usize, u32),
    Remove(usize, usize),
    Write(usize, usize, u32),
    Reparent(usize, Option<usize>),
    SetEnabled(usize, bool),
    MoveBefore(usize, usize),
    Send {
        target: usize,
        scope: u8,
        pong: bool,
        value: u32,
    },
    Frame {
        steps: u32,
    },
    /// Apart from applying the commands that wait, these two must change nothing.
    SaveAndLoadInANewGame,
    RunAheadAndRollBack {
        despawning: usize,
    },
}

fn step() -> impl Strategy<Value = Step> {
    let (pick, kind, value) = (|| 0..1000usize, || 0..TYPES, any::<u32>);
    let parent = || proptest::option::weighted(0.85, pick());
    prop_oneof![
        10 => (parent(), any::<u8>(), value()).prop_map(|(parent, types, value)| Step::Spawn { parent, types, value }),
        1 => pick().prop_map(Step::Despawn),
        4 => (pick(), kind(), value()).prop_map(|(entity, kind, value)| Step::Insert(entity, kind, value)),
        3 => (pick(), kind()).prop_map(|(entity, kind)| Step::Remove(entity, kind)),
        3 => (pick(), kind(), value()).prop_map(|(entity, kind, value)| Step::Write(entity, kind, value)),
        3 => (pick(), parent()).prop_map(|(entity, parent)| Step::Reparent(entity, parent)),
        2 => (pick(), proptest::bool::weighted(0.7)).prop_map(|(entity, on)| Step::SetEnabled(entity, on)),
        1 => (pick(), pick()).prop_map(|(entity, sibling)| Step::MoveBefore(entity, sibling)),
        2 => (pick(), 1..9u8, any::<bool>(), value()).prop_map(|(target, scope, pong, value)| Step::Send { target, scope, pong, value }),
        5 => (0..3u32).prop_map(|steps| Step::Frame { steps }),
        1 => Just(Step::SaveAndLoadInANewGame),
        1 => pick().prop_map(|despawning| Step::RunAheadAndRollBack { despawning }),
    ]
}

fn take(step: &Step, game: &mut Game, model: &mut Model, settings: &Settings) {
    // Mostly recent ones, which makes for deep trees.
    let pick = |number: usize| {
        let recent = if number.is_multiple_of(3) { model.ever.len() } else { model.ever.len().min(6) };
        model.ever.iter().rev().nth(number / 3 % recent.max(1)).copied().unwrap_or_default()
    };
    let effect = match *step {
        Step::Spawn { parent, types, value } => Effect::Spawn { parent: parent.map(pick), types, value },
        Step::Despawn(entity) => Effect::Despawn(pick(entity)),
        Step::Insert(entity, kind, value) => Effect::Insert(pick(entity), kind, value),
        Step::Remove(entity, kind) => Effect::Remove(pick(entity), kind),
        Step::Reparent(entity, parent) => Effect::Reparent(pick(entity), parent.map(pick)),
        Step::SetEnabled(entity, enabled) => Effect::SetEnabled(pick(entity), enabled),
        Step::Send { target, scope, pong, value } => {
            let message = Message { value, life: 2, subject: pick(value as usize) };
            Effect::Send { target: pick(target), scope, pong, message, frames: value % 5 / 3 * 2 }
        }
        Step::Write(entity, kind, value) => {
            let entity = pick(entity);
            real::write(game.world_mut(), entity, kind, value);
            return model.write(entity, kind, value);
        }
        Step::MoveBefore(entity, sibling) => {
            let (entity, sibling) = (pick(entity), pick(sibling));
            return assert_eq!(
                game.world_mut().move_before(entity, Some(sibling)).is_ok(),
                model.move_before(entity, sibling)
            );
        }
        Step::SaveAndLoadInANewGame => {
            model.prepare_to_save();
            let (bytes, hash) = (game.save_to_bytes().unwrap(), game.world().state_hash());
            *game = real::game(settings.clone().with_seed(99));
            game.load_from_bytes(&bytes).unwrap();
            return assert_eq!(game.world().state_hash(), hash);
        }
        Step::RunAheadAndRollBack { despawning } => {
            let (snapshot, despawning) = (game.snapshot().unwrap(), pick(despawning));
            model.prepare_to_save();
            _ = game.world_mut().despawn(despawning);
            game.frame(Time::DEFAULT_STEP * 2).unwrap();
            return game.restore(&snapshot).unwrap();
        }
        Step::Frame { steps } => {
            game.frame(Time::DEFAULT_STEP * steps).unwrap();
            return model.frame(steps);
        }
    };
    assert_eq!(real::apply(game.world_mut(), &effect), model.apply_now(&effect), "whether {effect:?} succeeds");
}

fn compare(world: &World, model: &Model) {
    world.audit();
    assert_eq!(world.entities().collect::<Vec<_>>(), model.entity_order(), "entity order");
    for (&entity, node) in &model.nodes {
        assert_eq!(world.parent(entity), node.parent, "parent of {entity}");
        assert_eq!(world.children(entity).collect::<Vec<_>>(), node.children, "children of {entity}");
        assert_eq!(world.is_enabled(entity), model.is_enabled(entity), "whether {entity} is enabled");
        assert_eq!(real::values(world, entity), node.values, "values of {entity}");
    }
    assert_eq!(world.resource::<real::Journal>().unwrap().0, model.journal, "the order that serial systems saw");
    assert_eq!(world.dropped_messages(), model.dropped, "dropped messages");
}

fn check(settings: Settings) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse().expect("a number"));
    let config = Config {
        cases: number("PROPTEST_CASES").unwrap_or(300) as u32,
        rng_seed: RngSeed::Fixed(
            number("LEVERET_SEED").unwrap_or(0) + format!("{settings:?}").bytes().map(u64::from).sum::<u64>(),
        ),
        failure_persistence: None,
        ..Config::default()
    };
    let cases = (proptest::collection::vec(step(), 0..90), 0..12usize);
    let outcome = TestRunner::new(config).run(&cases, |(steps, start)| {
        let (mut game, mut model) = (real::game(settings.clone()), Model::default());
        for (position, step) in steps.iter().chain(&[Step::Frame { steps: 1 }]).enumerate() {
            // Systems are bound to an empty world in some cases, and to a full one in others.
            if position == start {
                game.start().unwrap();
            }
            take(step, &mut game, &mut model, &settings);
            compare(game.world(), &model);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn matches_the_model_with_default_sizes() {
    check(Settings::default().with_threads(2));
}

#[test]
fn matches_the_model_on_one_thread() {
    check(Settings::default().with_threads(1).with_stress(true));
}

#[test]
fn matches_the_model_on_two_threads() {
    check(Settings::default().with_threads(2).with_stress(true));
}

#[test]
fn matches_the_model_on_eight_threads() {
    check(Settings::default().with_threads(8).with_stress(true));
}
