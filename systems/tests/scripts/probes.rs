//! Nodes, stacks and states that log each of their hooks.

use std::time::Duration;

use leveret_core::{EventType, LogLevel, Overheard};

use crate::stage::*;

pub fn add_all(game: &mut Game) {
    game.add_node::<Slow>().add_node::<Hooks>().add_node::<Fail>().add_node::<ShowVisit>().add_node::<Doze>();
    game.add_stack::<Visited>().add_stack::<Faulty>().add_stack::<UntilKnock>();
    game.add_state::<A>().add_state::<B>().add_state::<C>().add_state::<Counting>();
}

pub fn say(cx: &mut Context, message: impl ToString) {
    let message = message.to_string();
    cx.defer(move |world| world.log(LogLevel::Info, message));
}

/// As `Wait`, but says when it is cancelled.
#[derive(Node)]
pub struct Slow(pub Duration);

impl Node for Slow {
    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::finished_if(cx.elapsed() >= self.0))
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        say(cx, "cancel");
        Ok(())
    }
}

/// Finishes in an update of this number, or in `start` for 0.
#[derive(Node)]
pub struct Hooks {
    pub name: String,
    pub updates: u32,
    #[data(internal)]
    pub done: u32,
}

impl Node for Hooks {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        say(cx, format_args!("{}start", self.name));
        Ok(Progress::finished_if(self.updates == 0))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        say(cx, format_args!("{}update", self.name));
        self.done += 1;
        Ok(Progress::finished_if(self.done >= self.updates))
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        say(cx, format_args!("{}cancel", self.name));
        Ok(())
    }
}

/// Says `up` in each update, and sleeps again.
#[derive(Node)]
pub struct Doze {
    pub seconds: Duration,
    pub watches: Vec<Entity>,
}

impl Node for Doze {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let entity = cx.entity();
        cx.listen::<Knock>(entity);
        self.watches.iter().for_each(|&watched| cx.watch(watched));
        Ok(Progress::Sleeping(self.seconds))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        say(cx, "up");
        let is_bereft = self.watches.iter().any(|&watched| !cx.exists(watched));
        Ok(if is_bereft { Progress::Finished } else { Progress::Sleeping(self.seconds) })
    }
}

#[derive(Node)]
pub struct Fail {
    pub panics: bool,
}

impl Node for Fail {
    fn start(&mut self, _: &mut NodeContext) -> Outcome<Progress> {
        assert!(!self.panics, "the rope snapped");
        Err("the rope snapped".into())
    }
}

#[derive(Event)]
pub struct Visit(pub u32);

#[derive(Event)]
pub struct Knock {
    pub loud: bool,
    pub who: String,
}

#[derive(Node)]
pub struct ShowVisit;

impl Node for ShowVisit {
    fn context(&self) -> Option<EventType> {
        EventType::of::<Visit>()
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let number = cx.context_data::<Visit>().ok_or("no visit")?.0;
        say(cx, format_args!("node{number}"));
        Ok(Progress::Finished)
    }
}

#[derive(Stack)]
pub struct Visited;

impl Stack for Visited {
    fn context(&self) -> Option<EventType> {
        EventType::of::<Visit>()
    }

    fn start(&mut self, cx: &mut NodeContext, _: usize) -> Outcome {
        let number = cx.context_data::<Visit>().ok_or("no visit")?.0;
        say(cx, format_args!("stack{number}"));
        Ok(())
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        stacks::All.update(cx)
    }
}

/// Runs its first node until there is a knock, and fails at a loud one.
#[derive(Stack, Default)]
pub struct UntilKnock {
    #[data(internal)]
    has_heard: bool,
}

impl Stack for UntilKnock {
    fn start(&mut self, cx: &mut NodeContext, _: usize) -> Outcome {
        let entity = cx.entity();
        cx.listen::<Knock>(entity);
        Ok(())
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        cx.advance(0);
        Ok(if self.has_heard { StackProgress::Finished(0) } else { StackProgress::Waiting })
    }

    fn hear(&mut self, _: &mut NodeContext, heard: &Overheard) -> Outcome {
        self.has_heard = true;
        if heard.event.get::<Knock>().is_some_and(|knock| knock.loud) { Err("it is too loud".into()) } else { Ok(()) }
    }
}

#[derive(Stack)]
pub enum Faulty {
    AtStart,
    ByOutput,
    ByIndex,
}

impl Stack for Faulty {
    fn start(&mut self, _: &mut NodeContext, _: usize) -> Outcome {
        if let Self::AtStart = self { Err("it will not start".into()) } else { Ok(()) }
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        cx.advance(if let Self::ByIndex = self { 9 } else { 0 });
        Ok(StackProgress::Finished(1))
    }
}

/// What a probing state does, in which hook.
#[derive(Data, Clone, Default)]
pub struct Script {
    pub logs_input: bool,
    pub logs_frames: bool,
    pub asks: Vec<(String, Ask)>,
    pub fails_in: String,
    pub listens: bool,
}

#[derive(Data, Clone)]
pub enum Ask {
    Change(String),
    Remove,
    Set(i64),
    Show,
}

impl Script {
    fn run(&self, state: &str, hook: &str, cx: &mut StateContext) -> Outcome {
        if (self.logs_input || !hook.ends_with("input")) && (self.logs_frames || !hook.ends_with("update")) {
            say(cx, format_args!("{state}.{hook}"));
        }
        if self.listens && hook == "enter" {
            let entity = cx.entity();
            cx.listen::<Knock>(entity);
        }
        for (_, ask) in self.asks.iter().filter(|(when, _)| when == hook) {
            match ask {
                Ask::Change(name) => cx.change(StateChoice::named(name)?),
                Ask::Remove => cx.remove_state(),
                Ask::Set(hp) => cx.set_variable("hp", *hp),
                Ask::Show => {
                    let hp = cx.variable::<i64>("hp");
                    say(cx, format_args!("{hp:?}"));
                }
            }
        }
        assert!(self.fails_in != hook, "it tripped");
        Ok(())
    }
}

macro_rules! states {
    ($($name:ident)*) => {$(
        #[derive(State, Default)]
        pub struct $name {
            pub script: Script,
            #[data(internal)]
            pub hooks: u32,
        }

        impl State for $name {
            states!(@ $name: init enter exit pause resume register_input unregister_input);
            states!(@ $name: fixed_update pre_update update late_update);

            fn hear(&mut self, cx: &mut StateContext, _: &Overheard) -> Outcome {
                self.script.run(stringify!($name), "hear", cx)
            }
        }
    )*};
    (@ $name:ident: $($hook:ident)*) => {$(
        fn $hook(&mut self, cx: &mut StateContext) -> Outcome {
            self.hooks += 1;
            self.script.run(stringify!($name), stringify!($hook), cx)
        }
    )*};
}
states!(A B C);

#[derive(State, Default)]
pub struct Counting {
    #[data(default = 1)]
    pub step: u32,
    #[data(internal)]
    pub total: u32,
}

impl State for Counting {
    fn update(&mut self, _: &mut StateContext) -> Outcome {
        self.total += self.step;
        Ok(())
    }
}
