//! Narrative, as a game and its writers meet it.

#[cfg(feature = "ink")]
mod ink;
#[cfg(feature = "ink")]
mod ink_files;
mod scenarios;
mod stage;
#[cfg(any(feature = "ink", feature = "yarn"))]
mod theatre;
#[cfg(feature = "yarn")]
mod yarn;
#[cfg(feature = "yarn")]
mod yarn_files;
