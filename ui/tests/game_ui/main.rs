//! The game's UI as a player meets it, with no window or GPU.

mod controls;
mod dialogue;
mod fades;
mod hud;
mod languages;
mod layouts;
mod loading;
mod menus;
mod player;
mod themes;
