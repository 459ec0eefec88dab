//! Plays the game with no window.

use leveret::systems::input::Replay;

use super::*;

/// Plays some input, and counts the hero's gems. Each line is a frame's number and what the player does in it.
fn gems_after(game: &mut Game, input: &str) -> Result<u32, SetupError> {
    Replay::parse(input)?.play(game)?;
    let hero = game.world().find("level/hero").ok_or("the level has no hero")?;
    Ok(game.world().get::<gems::Purse>(hero).ok_or("the hero has no purse")?.gems)
}

#[test]
fn one_gem_is_a_walk_away_and_the_next_needs_a_jump() -> Result<(), SetupError> {
    let mut game = app().into_game(set_up)?;
    assert_eq!(gems_after(&mut game, "30 end")?, 0);
    assert_eq!(gems_after(&mut game, "1 axis walk 0 1 \n 150 end")?, 1);
    assert_eq!(gems_after(&mut game, "1 axis walk 0 1 \n 1 tap jump \n 50 axis walk 0 0 \n 80 end")?, 2);
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
    Ok(())
}
