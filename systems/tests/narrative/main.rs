//! Narrative, as a game and its writers meet it.

mod scenarios;
mod stage;
