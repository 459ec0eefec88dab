//! The asset server, through a kind of file that these tests add as a game would.

mod background;
mod checking;
mod fixture;
mod freeing;
mod loading;
mod paths;
mod reloading;
mod saving;
mod storm;
