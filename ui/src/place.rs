//! Where and when a piece of UI shows.

use egui::{Align2, Rect};
use leveret_core::prelude::*;
use leveret_systems::states::StateKind;
use leveret_systems::states::modes::CurrentMode;

/// A corner, an edge or the middle of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    pub(crate) fn align(self) -> Align2 {
        match self {
            Self::TopLeft => Align2::LEFT_TOP,
            Self::Top => Align2::CENTER_TOP,
            Self::TopRight => Align2::RIGHT_TOP,
            Self::Left => Align2::LEFT_CENTER,
            Self::Center => Align2::CENTER_CENTER,
            Self::Right => Align2::RIGHT_CENTER,
            Self::BottomLeft => Align2::LEFT_BOTTOM,
            Self::Bottom => Align2::CENTER_BOTTOM,
            Self::BottomRight => Align2::RIGHT_BOTTOM,
        }
    }

    /// The offset gives way where it would push the thing out of the area.
    pub(crate) fn place(self, size: egui::Vec2, offset: Vec2, area: Rect) -> Rect {
        let rect = self.align().align_size_within_rect(size, area);
        let (least, most) = ((area.min - rect.min).min(egui::Vec2::ZERO), (area.max - rect.max).max(egui::Vec2::ZERO));
        rect.translate(egui::vec2(offset.x, offset.y).max(least).min(most))
    }
}

/// Shows the UI on and below this entity only while one of these is the game's current mode. The nearest counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Component)]
#[data(from(StateKind))]
pub struct ShownIn(pub Vec<StateKind>);

impl ShownIn {
    /// Only in `S`.
    pub fn mode<S: leveret_systems::states::State>() -> Self {
        Self(Vec::from_iter(StateKind::of::<S>()))
    }

    pub(crate) fn allows(&self, mode: Option<&CurrentMode>) -> bool {
        mode.and_then(|mode| mode.current()).is_some_and(|current| self.0.contains(&current))
    }

    pub(crate) fn nearest(world: &World, entity: Entity) -> Option<&Self> {
        world.get(world.provider::<Self, FromSelfOrParents>(entity)?)
    }
}

impl From<StateKind> for ShownIn {
    fn from(mode: StateKind) -> Self {
        Self(vec![mode])
    }
}

pub(crate) fn is_shown(world: &World, entity: Entity) -> bool {
    world.is_enabled(entity) && ShownIn::nearest(world, entity).is_none_or(|modes| modes.allows(world.resource()))
}

/// The entities that show a `T` now, in entity order.
pub(crate) fn shown<T: Component>(world: &World) -> impl Iterator<Item = (Entity, &T)> {
    world.query::<&T>().filter(|&(entity, _)| is_shown(world, entity))
}
