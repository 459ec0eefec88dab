//! What has happened so far. The HUD shows it, and it feeds the story's flags.

use leveret::prelude::*;

/// The score of one adventure.
#[derive(Component)]
struct Tally {
    /// Clovers found.
    clover: u32,
    /// Falls into the river.
    dunkings: u32,
    /// Times caught by the stoats.
    arrests: u32,
    /// Pressure plates that are held down.
    plates: u32,
}

/// Sent upward, to the tally.
#[derive(Event)]
pub enum Deed {
    Clover,
    Dunked,
    Arrested,
    PlateDown,
    PlateUp,
}

#[system]
pub mod count_deeds {
    use super::*;

    struct Outputs {
        tally: Required<Tally>,
    }

    fn on_deed(outputs: &mut Outputs, deed: &Deed) {
        let tally = &mut *outputs.tally;
        match deed {
            Deed::Clover => tally.clover += 1,
            Deed::Dunked => tally.dunkings += 1,
            Deed::Arrested => tally.arrests += 1,
            Deed::PlateDown => tally.plates += 1,
            Deed::PlateUp => tally.plates = tally.plates.saturating_sub(1),
        }
    }
}
