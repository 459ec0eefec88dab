//! Plays Burrow from the title to the ending, by looking at the world and working a gamepad.

mod player;
mod route;

use std::fs;

use leveret::clap::{self, Parser};
use player::{Outcome, Player};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/playthrough.replay");
const HEADING: &str = "\
# Burrow from title to ending. `autoplay record`, an example of this crate, writes this file.
leveret-replay 1
seed 0
";
const FRAMES_IN_A_MINUTE: u32 = 60 * 60;

#[derive(Parser)]
enum Task {
    /// Writes `playthrough.replay` again, as a change to the level or the rules calls for.
    Record,
    /// Plays over and over for an hour of game time, then leaves the stoats patrolling for another, and prints the
    /// memory that its data takes as it goes. It reads that as Linux has it.
    Soak,
}

fn main() -> Outcome {
    match Task::parse() {
        Task::Record => record(Player::new()?),
        Task::Soak => soak(Player::new()?),
    }
}

fn record(mut player: Player) -> Outcome {
    let played = route::play(&mut player);
    // One that got stuck is kept too, to be watched.
    fs::write(FILE, HEADING.to_owned() + &player.take_replay())?;
    played
}

fn soak(mut player: Player) -> Outcome {
    while player.frames() < 60 * FRAMES_IN_A_MINUTE {
        route::play(&mut player)?;
        print_memory(&mut player)?;
        player.choose("adventure/hud/ending/Back to the title")?;
        player.wait_for_mode("Title")?;
    }
    route::opening(&mut player)?;
    for minute in 1..=60 {
        player.wait(30.0).and_then(|()| player.wait(30.0))?;
        if minute % 10 == 0 {
            print_memory(&mut player)?;
        }
    }
    Ok(())
}

fn print_memory(player: &mut Player) -> Outcome {
    drop(player.take_replay());
    let status = fs::read_to_string("/proc/self/status")?;
    let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).ok_or("the system gives no size")?;
    println!("minute {:3}: {}", player.frames() / FRAMES_IN_A_MINUTE, resident.trim());
    Ok(())
}
