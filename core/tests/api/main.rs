//! The behaviour that the manual promises, a case at a time.

mod commands;
mod components;
mod encounters;
mod events;
mod explaining;
mod hierarchy;
mod interpreters;
mod panics;
mod readers;
mod refusals;
mod scheduling;
mod systems;
mod time;

use leveret_core::prelude::*;

#[derive(Component, Clone, Debug, PartialEq)]
struct Team(u32);

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Count(u32);

#[derive(Component, Default)]
struct Marker;

#[derive(Event)]
struct Poke(u32);

/// What happened, in order.
#[derive(Resource, Default)]
struct Log(Vec<String>);

fn game() -> Game {
    let mut game = Game::with_settings(Settings::default().with_threads(4).with_stress(true));
    game.world_mut().insert_resource(Log::default());
    game
}

fn frame(game: &mut Game) {
    game.frame(Time::DEFAULT_STEP).unwrap();
    game.world().audit();
}

/// Runs a frame, and takes what has been logged.
fn logged(game: &mut Game) -> Vec<String> {
    frame(game);
    std::mem::take(&mut game.world_mut().resource_mut::<Log>().unwrap().0)
}

fn count(game: &Game, entity: Entity) -> u32 {
    game.world().get::<Count>(entity).unwrap().0
}

/// Entities named by the letters, each the child of the one before, each with a count.
fn chain<const N: usize>(game: &mut Game) -> [Entity; N] {
    let (world, mut parent) = (game.world_mut(), None);
    std::array::from_fn(|depth| {
        let entity = world.spawn((Name::new(char::from(b'a' + depth as u8).to_string()), Count(0)));
        world.reparent(entity, parent.replace(entity), Keep::Local).unwrap();
        entity
    })
}

/// The message of the frame's error, with line numbers as `N`.
fn failure(game: &mut Game) -> String {
    let message = game.frame(Time::DEFAULT_STEP).unwrap_err().to_string();
    let parts = message.split(".rs:").enumerate();
    let parts =
        parts.map(|(position, part)| if position == 0 { part } else { part.trim_start_matches(char::is_numeric) });
    parts.collect::<Vec<_>>().join(".rs:N").replace('\\', "/")
}
