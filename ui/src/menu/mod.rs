//! Menus that work by gamepad, keyboard and mouse.
//!
//! Which page is open, and what its items hold, is game state, which only [`WorkMenu`] changes. A [`page`] lists what
//! shows now, a [`visit`] follows the player through it, and [`paint`] draws it.

mod controls;
mod item;
mod layout;
mod page;
mod paint;
mod settings;
mod visit;
mod work;

use leveret_core::prelude::*;

pub use item::{MenuAction, MenuControl, MenuItem};
pub use settings::Setting;
pub(crate) use visit::{Deed, Visits};
pub use work::{MenuUsed, QuitChosen, WorkMenu};
pub(crate) use work::{close_menus, work_menus};

use crate::place::shown;
use crate::{Anchor, Text};

/// A menu of this entity's children that have a [`MenuItem`]. It has the input for as long as it shows.
///
/// On an entity that is itself an item, it is the submenu which that item opens.
#[derive(Clone, Debug, Component)]
pub struct Menu {
    /// What stands above the items. A submenu's default is its item's label.
    pub title: Option<Text>,
    /// Where it sits, within the theme's margin.
    pub anchor: Anchor,
    /// From there, to the right and down.
    pub offset: Vec2,
    /// How wide it is, if there is room. The default suits its items.
    #[data(range(200.0, 4000.0))]
    pub width: Option<f32>,
    /// Whether it has a panel behind it.
    pub panel: bool,
    /// Whether it dims the picture.
    pub dims: bool,
    /// Of several menus, only the highest shows.
    pub order: i32,
    /// What going back does. A submenu closes as well.
    pub back: Vec<MenuAction>,
    /// The game's actions that still work while it has the input.
    pub passes: Vec<String>,
    /// Whether this submenu has been entered.
    #[data(internal)]
    is_open: bool,
}

impl Default for Menu {
    fn default() -> Self {
        let (title, offset, width, order, back, passes, is_open) = Default::default();
        Self { title, anchor: Anchor::Center, offset, width, panel: true, dims: true, order, back, passes, is_open }
    }
}

impl Menu {
    /// One in the middle of the picture.
    pub fn new(title: impl Into<Text>) -> Self {
        Self { title: Some(title.into()), ..Self::default() }
    }

    /// The menu that has the input, after each that leads to it. Empty if none shows.
    pub(crate) fn trail(world: &World) -> Vec<(Entity, &Self)> {
        let roots = shown::<Self>(world).filter(|&(entity, _)| !world.has::<MenuItem>(entity));
        let open = |&(menu, _): &(Entity, &Self)| {
            items(world, menu).find_map(|(item, _)| Some((item, world.get::<Self>(item).filter(|menu| menu.is_open)?)))
        };
        std::iter::successors(roots.max_by_key(|(_, menu)| menu.order), open).collect()
    }
}

fn items(world: &World, menu: Entity) -> impl Iterator<Item = (Entity, &MenuItem)> {
    let children = world.children(menu).filter(|&child| crate::place::is_shown(world, child));
    children.filter_map(|child| Some((child, world.get(child)?)))
}
