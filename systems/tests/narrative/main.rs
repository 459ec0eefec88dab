//! Narrative, as a game and its writers meet it.

mod archers;
mod bows;
mod checking;
mod corpus;
mod events;
mod explaining;
mod flags;
#[cfg(feature = "ink")]
mod ink;
#[cfg(feature = "ink")]
mod ink_files;
#[cfg(feature = "ink")]
mod ink_reading;
#[cfg(feature = "ink")]
mod ink_strings;
mod nodes;
mod partitions;
mod saves;
mod scenarios;
mod stage;
#[cfg(any(feature = "ink", feature = "yarn"))]
mod theatre;
#[cfg(feature = "yarn")]
mod yarn;
#[cfg(feature = "yarn")]
mod yarn_files;
