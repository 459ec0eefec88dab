//! What an editor calls a node.

use std::fmt::{self, Display};
use std::time::Duration;

use leveret_assets::Color;
use leveret_core::prelude::*;

use super::{AnyNode, AnyStack};
use crate::scripts::contain;

/// The words on a node in the editor. Each part is set off from the last by a space.
pub struct NodeTitle<'a> {
    world: &'a World,
    parts: Vec<(String, Option<Color>)>,
}

leveret_core::brief_debug!(NodeTitle<'_> { parts });

impl<'a> NodeTitle<'a> {
    /// What the node writes, or else its type's name.
    #[doc(hidden)]
    pub fn of_node(node: &AnyNode, world: &'a World) -> Self {
        Self::written(world, |title| node.title(title)).or_name(node.of().name(), "Node")
    }

    /// What the stack writes, or else its type's name.
    #[doc(hidden)]
    pub fn of_stack(stack: &AnyStack, world: &'a World) -> Self {
        Self::written(world, |title| stack.title(title)).or_name(stack.of().name(), "Stack")
    }

    /// A type's name without its modules, and less an ending such as `Node` unless that is all of it.
    #[doc(hidden)]
    pub fn short_name<'n>(name: &'n str, ending: &str) -> &'n str {
        let name = name.rsplit("::").next().unwrap_or(name);
        name.strip_suffix(ending).filter(|rest| !rest.is_empty()).unwrap_or(name)
    }

    fn written(world: &'a World, write: impl FnOnce(&mut Self)) -> Self {
        let mut title = Self { world, parts: Vec::new() };
        let outcome = contain(|| {
            write(&mut title);
            Ok(())
        });
        if outcome.is_err() {
            title.parts.clear();
        }
        title
    }

    fn or_name(mut self, name: &str, ending: &str) -> Self {
        if self.parts.is_empty() {
            self.text(Self::short_name(name, ending));
        }
        self
    }

    /// Its parts, each with its colour if it has one.
    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = (&str, Option<Color>)> {
        self.parts.iter().map(|(text, color)| (text.as_str(), *color))
    }

    /// Adds plain words.
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        self.parts.push((text.to_string(), None));
        self
    }

    /// Adds words in a colour.
    pub fn colored(&mut self, text: impl Display, color: Color) -> &mut Self {
        self.parts.push((text.to_string(), Some(color)));
        self
    }

    /// Adds a parameter, in the colour that those have.
    pub fn value(&mut self, value: impl Display) -> &mut Self {
        self.colored(value, Color::hex(0xf0c987))
    }

    /// Adds a time, as `1.5 s`.
    pub fn seconds(&mut self, time: Duration) -> &mut Self {
        self.value(format_args!("{} s", time.as_secs_f32()))
    }

    /// Adds an entity's name. `None` is the graph's own, as in a `target`.
    pub fn entity(&mut self, entity: impl Into<Option<Entity>>) -> &mut Self {
        let (world, known) = (self.world, Color::hex(0x8fc7ff));
        match entity.into().map(|entity| (entity, world.get::<Name>(entity))) {
            None => self.colored("itself", known),
            Some((_, Some(name))) => self.colored(name.as_str(), known),
            Some((entity, None)) if world.contains(entity) => self.colored(entity, known),
            Some(_) => self.colored("nothing", Color::hex(0xf2726b)),
        }
    }
}

impl Display for NodeTitle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.parts().map(|(text, _)| text)).join(" "))
    }
}
