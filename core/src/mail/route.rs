//! Who an event is for.

use std::ops::BitOr;

use leveret_codegen::Data;

use crate::Entity;

/// Receivers of an event, relative to the sender. Mix them with `|`, or aim them at another entity with [`To::of`].
///
/// An event visits the outermost ancestor first, then the entity, then its descendants, parents first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum To {
    /// The entity alone.
    Itself = 0,
    /// All above it.
    Ancestors = 1,
    /// All below it.
    Descendants = 2,
    /// Every entity, in entity order, and every system that has no components.
    Everyone = 3,
}

impl To {
    /// The same, relative to `entity`.
    #[inline]
    pub fn of(self, entity: Entity) -> Route {
        Route::from(self).of(entity)
    }
}

/// The receivers of an event. An [`Entity`], a [`To`] or a mix of them converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) target: Option<Entity>,
    pub(crate) scope: Scope,
}

impl Route {
    /// The same, relative to `entity`.
    #[inline]
    pub fn of(self, entity: Entity) -> Self {
        Self { target: Some(entity), ..self }
    }

    /// The entity that it is relative to, unless that is the sender.
    pub fn target(self) -> Option<Entity> {
        self.target
    }

    /// Whether these are among its receivers.
    pub fn includes(self, to: To) -> bool {
        self.scope.includes(to)
    }
}

/// A set of [`To`], whose numbers are part of the save format.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u8);

impl Scope {
    pub(crate) const ITSELF: Self = Self(1 << To::Itself as u8);
    pub(crate) const UPWARD: Self = Self(Self::ITSELF.0 | 1 << To::Ancestors as u8);
    pub(crate) const EVERYONE: Self = Self(1 << To::Everyone as u8);

    #[inline]
    pub(crate) fn includes(self, to: To) -> bool {
        self.0 & 1 << to as u8 != 0
    }
}

impl From<To> for Route {
    #[inline]
    fn from(to: To) -> Self {
        Self { target: None, scope: Scope(1 << to as u8) }
    }
}

impl From<Entity> for Route {
    #[inline]
    fn from(entity: Entity) -> Self {
        To::Itself.of(entity)
    }
}

impl BitOr<To> for Route {
    type Output = Self;

    #[inline]
    fn bitor(self, to: To) -> Self {
        Self { scope: Scope(self.scope.0 | 1 << to as u8), ..self }
    }
}

impl BitOr for To {
    type Output = Route;

    #[inline]
    fn bitor(self, to: To) -> Route {
        Route::from(self) | to
    }
}
