//! The rows that a menu is written as.

use leveret_core::AnyEvent;
use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};
use leveret_systems::states::StateChoice;

use super::Setting;
use crate::{EntityField, Text};

/// A row of its parent's [`Menu`](super::Menu).
#[derive(Clone, Debug, Component)]
#[data(review = Self::review)]
#[non_exhaustive]
pub struct MenuItem {
    /// What it is. A file writes it as a key: `Button`, `Toggle` and so on.
    #[data(flatten)]
    pub control: MenuControl,
    /// Its words. The default is the framework's for a ready-made item, and otherwise the entity's name.
    pub label: Option<Text>,
    /// Words that show below the menu while it has the focus.
    pub hint: Option<Text>,
    /// With `false` it is greyed out.
    pub available: bool,
    /// A field that holds the value of this toggle, slider or choice, in place of the item.
    pub field: Option<EntityField>,
    /// The name of one of the game's own preferences that holds it instead. That is not game state.
    pub preference: Option<String>,
}

/// What a [`MenuItem`] is.
#[derive(Clone, Debug, Data)]
#[non_exhaustive]
pub enum MenuControl {
    /// Does these in order. If its entity has a `Menu`, it opens that too.
    Button(Vec<MenuAction>),
    /// On or off.
    Toggle(bool),
    /// A number.
    Slider {
        /// Where it stands.
        value: f32,
        /// Its left end.
        min: f32,
        /// Its right end.
        #[data(default = 1.0)]
        max: f32,
        /// What it moves by.
        #[data(default = 0.1, positive)]
        step: f32,
    },
    /// One of several.
    Choice {
        /// What there is to choose from.
        options: Vec<Text>,
        /// Which it is, from 0.
        selected: usize,
    },
    /// Words above the items that follow.
    Heading,
    /// A button that goes back.
    Back,
    /// One of the player's preferences.
    Setting(Setting),
    /// The bindings of this action, for the player to change.
    Binding(String),
    /// A `Binding` for each of the game's actions.
    Controls,
    /// A button that restores the game's own bindings.
    ResetControls,
}

/// Something that a button does.
#[derive(Clone, Debug, Data)]
#[non_exhaustive]
pub enum MenuAction {
    /// Sends an event to everyone.
    Send(AnyEvent),
    /// Sends an event to one entity.
    SendTo {
        /// Whom it is sent to.
        target: Entity,
        /// The event, with its fields.
        event: AnyEvent,
    },
    /// Puts a mode on top of the game's modes.
    ChangeMode(StateChoice),
    /// Removes the current mode.
    RemoveMode,
    /// Removes all the modes, and enters this one.
    SetMode(StateChoice),
    /// Starts an entity's microscene.
    StartGraph(Entity),
    /// Enables an entity.
    Enable(Entity),
    /// Disables an entity, such as the menu's own.
    Disable(Entity),
    /// Closes the submenu that it is in.
    Close,
    /// Ends the run, by way of [`QuitChosen`](super::QuitChosen).
    Quit,
}

impl Default for MenuItem {
    fn default() -> Self {
        MenuControl::Button(Vec::new()).into()
    }
}

impl From<MenuControl> for MenuItem {
    fn from(control: MenuControl) -> Self {
        Self { control, label: None, hint: None, available: true, field: None, preference: None }
    }
}

impl MenuItem {
    /// One with these words.
    pub fn new(label: impl Into<Text>, control: MenuControl) -> Self {
        Self { label: Some(label.into()), ..control.into() }
    }

    fn review(&self, review: &mut Review) {
        let holders = usize::from(self.field.is_some()) + usize::from(self.preference.is_some());
        let fault = match &self.control {
            MenuControl::Slider { min, max, .. } if !(max - min).is_finite() || min >= max => {
                "a slider's `min` must be below its `max`"
            }
            MenuControl::Slider { value, min, max, .. } if self.field.is_none() && !(min..=max).contains(&value) => {
                "a slider's `value` must be from its `min` to its `max`, which are 0 and 1 by default"
            }
            MenuControl::Setting(Setting::Volume(bus)) if bus.is_empty() => "name the bus, as in `{Volume: master}`",
            MenuControl::Binding(action) if action.is_empty() => "name the action, as in `Binding: jump`",
            MenuControl::Choice { options, selected } if *selected >= options.len() => {
                "a choice needs `options`, and `selected` counts them from 0"
            }
            _ if self.field.as_ref().is_some_and(|field| !field.name.is_writable()) => "its `field` can only be read",
            _ if holders > 1 => "give it a `field` or a `preference`, but not both",
            _ if holders > 0 && self.control.value().is_none() => {
                "only a toggle, slider or choice has a `field` or a `preference`"
            }
            _ => return,
        };
        review.faults.push(DataError::new(fault));
    }
}

impl MenuControl {
    /// What a toggle, slider or choice holds, as [`WorkMenu::Set`](super::WorkMenu::Set) counts it.
    pub(super) fn value(&self) -> Option<f32> {
        match *self {
            Self::Toggle(is_on) => Some(is_on.into()),
            Self::Slider { value, .. } => Some(value),
            Self::Choice { selected, .. } => Some(selected as f32),
            _ => None,
        }
    }

    /// Takes the nearest value that it can hold.
    pub(super) fn set(&mut self, to: f32) {
        match self {
            Self::Toggle(is_on) => *is_on = to >= 0.5,
            Self::Slider { value, min, max, step } => *value = snap(to, *min, *max, *step),
            Self::Choice { options, selected } => {
                *selected = (to.round() as usize).min(options.len().saturating_sub(1))
            }
            _ => {}
        }
    }
}

/// The nearest step, or end. Rounding makes three steps of 0.1 come to 0.3.
pub(super) fn snap(value: f32, min: f32, max: f32, step: f32) -> f32 {
    let decimal = |number: f32| number.to_string().parse::<f64>().unwrap_or_default();
    let steps = if step > 0.0 { ((value - min) / step).round() } else { return value.min(max).max(min) };
    let snapped = if value >= max { max } else { (decimal(min) + f64::from(steps) * decimal(step)) as f32 };
    snapped.min(max).max(min)
}
