//! Nodes that touch no other entity.

use std::sync::Arc;
use std::time::Duration;

use leveret_core::reflect::{DataError, nearest};
use leveret_core::{Entity, LogLevel, World};

use crate::input::Actions;
use crate::microscenes::{Listing, Node, NodeContext, NodeTitle, Progress};
use crate::scripts::{Access, Outcome};

/// Does nothing, as a place to fork or join.
#[derive(Node, Clone, Copy, Debug, Default)]
pub struct Empty;

impl Node for Empty {
    fn listing() -> Listing {
        Listing::new("Flow", '○')
    }

    fn start(&mut self, _: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::Finished)
    }
}

/// Writes a message to the log.
#[derive(Node, Clone, Debug)]
#[data(from(Arc<str>))]
#[non_exhaustive]
pub struct Print {
    /// What to write.
    pub message: Arc<str>,
    /// How much it matters.
    pub level: LogLevel,
}

impl Default for Print {
    fn default() -> Self {
        Self::new("Hello world")
    }
}

impl Print {
    /// One that only informs.
    pub fn new(message: impl Into<Arc<str>>) -> Self {
        Self { message: message.into(), level: LogLevel::Info }
    }
}

impl From<Arc<str>> for Print {
    fn from(message: Arc<str>) -> Self {
        Self::new(message)
    }
}

impl Node for Print {
    fn listing() -> Listing {
        Listing::new("Flow", '💬')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Print").value(format_args!("“{}”", self.message));
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let Self { message, level } = self.clone();
        cx.defer(move |world| world.log(level, message));
        Ok(Progress::Finished)
    }
}

/// Waits for an amount of game time.
#[derive(Node, Clone, Copy, Debug, Default)]
#[data(from(f64))]
#[non_exhaustive]
pub struct Wait {
    /// How long.
    pub seconds: Duration,
}

impl Wait {
    /// One that waits so long.
    pub const fn new(duration: Duration) -> Self {
        Self { seconds: duration }
    }
}

impl TryFrom<f64> for Wait {
    type Error = DataError;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let wait = Duration::try_from_secs_f64(seconds).map(Self::new);
        wait.map_err(|_| DataError::new("a wait is a number of seconds, zero or more"))
    }
}

impl Node for Wait {
    fn listing() -> Listing {
        Listing::new("Flow", '⏱')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Wait").seconds(self.seconds);
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let left = self.seconds.saturating_sub(cx.elapsed());
        Ok(if left.is_zero() { Progress::Finished } else { Progress::Sleeping(left) })
    }
}

/// Waits for the player to press an input action. A press in the frame that it starts in does not count, so each of
/// several in a row takes its own.
#[derive(Node, Clone, Debug, Default)]
#[data(from(Arc<str>))]
pub struct WaitForAction {
    /// The action's name.
    pub action: Arc<str>,
    /// Whether a press counts while game time is paused, as it is under a menu.
    pub while_paused: bool,
    #[data(internal)]
    started_in: u64,
}

impl WaitForAction {
    /// One that waits for the action of this name.
    pub fn new(action: impl Into<Arc<str>>) -> Self {
        Self { action: action.into(), while_paused: false, started_in: 0 }
    }
}

impl From<Arc<str>> for WaitForAction {
    fn from(action: Arc<str>) -> Self {
        Self::new(action)
    }
}

impl Node for WaitForAction {
    fn listing() -> Listing {
        Listing::new("Events", '🎮')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Wait for action").value(&self.action);
    }

    fn declare(access: &mut Access) {
        access.resource::<Actions>();
    }

    fn check(&self) -> Outcome {
        if self.action.is_empty() { Err("it names no action".into()) } else { Ok(()) }
    }

    fn check_in(&self, world: &World, _: Entity) -> Outcome {
        let names = || world.resource().into_iter().flat_map(Actions::names);
        // A file of bindings is not read until the first frame.
        if names().next().is_none() || names().any(|name| *name == *self.action) {
            return Ok(());
        }
        let hint = nearest(&self.action, names()).map(|meant| format!(". Did you mean `{meant}`?"));
        Err(format!("there is no action `{}`{}", self.action, hint.unwrap_or_default()).into())
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.started_in = cx.time().frame();
        Ok(Progress::Running)
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let actions = cx.resource::<Actions>().ok_or("the game has no `Actions`. Add the `InputActions` module")?;
        let counts = cx.time().frame() != self.started_in && (self.while_paused || !cx.time().is_paused());
        Ok(Progress::finished_if(counts && actions.pressed(&self.action)))
    }
}
