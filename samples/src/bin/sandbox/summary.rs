//! What is printed on exit.

use std::io::{self, Write};
use std::time::Duration;

use leveret::prelude::*;

use crate::machines::Machine;

/// Counts contacts.
pub struct Summary;

impl Module for Summary {
    fn build(self, game: &mut Game) {
        game.world_mut().insert_resource(Contacts(0));
        game.add_system(count_contacts);
    }
}

#[derive(Resource)]
struct Contacts(u64);

#[system]
mod count_contacts {
    use super::*;

    struct Inputs {
        _body: Required<Body>,
    }

    struct Outputs {
        contacts: Res<Contacts>,
    }

    fn on_contact(outputs: &mut Outputs, contact: &ContactBegan) {
        // Both bodies hear of a contact, and only one must count it.
        if contact.collider < contact.other {
            outputs.contacts.0 += 1;
        }
    }
}

pub fn print(world: &World, stats: &RunStats) {
    // Unlike `println!`, this does not panic when the reader of a pipe has gone.
    _ = write(&mut io::stdout(), world, stats);
}

fn write(out: &mut impl Write, world: &World, stats: &RunStats) -> io::Result<()> {
    let bodies = world.query::<&Body>().count();
    let contacts = world.resource::<Contacts>().map_or(0, |contacts| contacts.0);
    let hits: Vec<_> =
        world.query::<(&Name, &Machine)>().map(|(_, (name, machine))| format!("{name} {}", machine.hits)).collect();
    let mean_ms = |total: Duration, count: u64| total.as_secs_f64() * 1e3 / count.max(1) as f64;

    writeln!(out, "entities: {} ({bodies} bodies)", world.len())?;
    writeln!(out, "contacts: {contacts} (hits: {})", hits.join(", "))?;
    writeln!(
        out,
        "frames: {} at {:.2} ms each to simulate on {} threads (slowest {:.2} ms)",
        stats.frames,
        mean_ms(stats.simulating, stats.frames),
        world.pool().threads(),
        mean_ms(stats.slowest_frame, 1),
    )?;
    if let Some(device) = &stats.device {
        writeln!(
            out,
            "drawn: {} by {device} ({:.2} ms each to submit)",
            stats.frames_drawn,
            mean_ms(stats.drawing, stats.frames_drawn)
        )?;
    }
    Ok(())
}
