//! Nodes that send and await events of any type.

use std::collections::BTreeMap;

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, FieldPath};
use leveret_core::{AnyEvent, EventType, Overheard};

use crate::microscenes::{Listing, Node, NodeContext, NodeTitle, Progress};
use crate::scripts::Outcome;
use crate::tweens::Literal;

/// Sends an event.
#[derive(Node, Clone, Debug)]
#[non_exhaustive]
pub struct SendEvent {
    /// The event, with its fields.
    pub event: AnyEvent,
    /// Whom it is sent to.
    pub target: Option<Entity>,
    /// Who hears it.
    pub receivers: Receivers,
}

/// Who hears the event of a [`SendEvent`].
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Receivers {
    /// The target alone.
    #[default]
    Target,
    /// The target and all above it.
    Upward,
    /// The target and all below it.
    Downward,
    /// Every entity, and every system that has no components.
    Everyone,
}

impl SendEvent {
    /// One that sends `event` to `target` alone.
    pub fn new(target: Entity, event: impl Event) -> Self {
        Self { event: AnyEvent::new(event), target: Some(target), receivers: Receivers::Target }
    }
}

impl Node for SendEvent {
    fn listing() -> Listing {
        Listing::new("Events", '✉')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Send").value(self.event.of()).text("to");
        match self.receivers {
            Receivers::Target => title.entity(self.target),
            Receivers::Upward => title.entity(self.target).text("and above"),
            Receivers::Downward => title.entity(self.target).text("and below"),
            Receivers::Everyone => title.text("everyone"),
        };
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let target = self.target.unwrap_or(cx.entity());
        let route = match self.receivers {
            Receivers::Target => To::Itself.of(target),
            Receivers::Upward => (To::Itself | To::Ancestors).of(target),
            Receivers::Downward => (To::Itself | To::Descendants).of(target),
            Receivers::Everyone => To::Everyone.into(),
        };
        self.event.clone().send(route, cx);
        cx.act_on(target, |_, _| Ok(()));
        Ok(Progress::Finished)
    }
}

/// Waits until an event of some type reaches an entity.
#[derive(Node, Clone, Debug)]
#[data(from(EventType))]
pub struct WaitForEvent {
    /// Its type.
    pub event: EventType,
    /// Whom it must reach.
    pub target: Option<Entity>,
    /// Values that its fields must have, by their names.
    pub with: BTreeMap<String, Literal>,
    #[data(internal)]
    has_come: bool,
}

impl WaitForEvent {
    /// One that waits for any `E` to reach `target`.
    ///
    /// # Panics
    /// If `E` is generic.
    pub fn new<E: Event>(target: Entity) -> Self {
        Self { target: Some(target), ..EventType::of::<E>().expect("an awaited event must not be generic").into() }
    }
}

impl From<EventType> for WaitForEvent {
    fn from(event: EventType) -> Self {
        Self { event, target: None, with: BTreeMap::new(), has_come: false }
    }
}

impl WaitForEvent {
    /// Without an event, it only finds out whether each field can be compared.
    fn fits(&self, event: Option<&AnyEvent>) -> Result<bool, DataError> {
        let fields = event.filter(|_| !self.with.is_empty()).map(AnyEvent::fields).unwrap_or_default();
        self.with.iter().try_fold(true, |fits, (name, wanted)| {
            let path = FieldPath::new(self.event.shape(), name)?;
            let wanted = path.convert(&wanted.to_value()).map_err(|error| error.within(name))?;
            Ok(fits && path.get(&fields) == Some(&wanted))
        })
    }
}

impl Node for WaitForEvent {
    fn listing() -> Listing {
        Listing::new("Events", '🔔')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Wait for").value(self.event);
        if self.target.is_some() {
            title.text("at").entity(self.target);
        }
    }

    fn check(&self) -> Outcome {
        Ok(self.fits(None).map(drop)?)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.edited(cx).map(|()| Progress::Running)
    }

    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        cx.stop_listening();
        cx.listen_for(self.event, self.target.unwrap_or(cx.entity()));
        Ok(())
    }

    fn hear(&mut self, _: &mut NodeContext, heard: &Overheard) -> Outcome {
        self.has_come |= self.fits(Some(&heard.event))?;
        Ok(())
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let is_over = self.has_come || self.target.is_some_and(|target| cx.complain_if_gone(target));
        Ok(if is_over { Progress::Finished } else { Progress::WAITING })
    }
}
