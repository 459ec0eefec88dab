//! Runs a script a node at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::Random;
use yarnspinner::core::Program;
use yarnspinner::prelude::{Dialogue, DialogueEvent, LineId, OptionId, VariableStorage, YarnValue};
use yarnspinner::runtime::MemoryVariableStorage;

use super::bookmark::Bookmark;
use super::compile::Script;
use super::exchange::Exchange;
use super::node::{Action, Node};
use super::text::{fill, from_yarn, shown, to_yarn};
use crate::narrative::script::guard::caught;
use crate::narrative::script::{Beat, Budget, Command, Runner, check_length};
use crate::narrative::{DialogueChoice, ScriptValue};

/// What stopping the machine counts as, in steps.
const STEPS_IN_A_STOP: usize = 5;
/// What starting another counts as, besides the length of the node that is left.
const STEPS_IN_A_JUMP: usize = 40;
/// The start of the names of the variables that count visits.
const INTERNAL: &str = "Yarn.Internal.";

pub(crate) struct YarnRunner {
    script: Arc<Script>,
    pub(super) title: String,
    /// Holds only the current node, so that the size of a project costs nothing. `None` once the dialogue is over.
    machine: Option<Dialogue>,
    variables: MemoryVariableStorage,
    exchange: Exchange,
    pub(super) random: Random,
    /// The waypoint of the line or command that it last reached, or one for each option.
    waypoints: Vec<usize>,
    /// Whether it is from a save, and its machine has yet to be taken to one of those.
    is_resuming: bool,
    /// What the script has set since the bow last took it.
    pub(super) written: BTreeMap<String, ScriptValue>,
    pub(super) budget: Budget,
}

impl YarnRunner {
    pub(super) fn new(script: Arc<Script>, title: &str, random: Random) -> Result<Self, String> {
        let mut runner = Self {
            exchange: Exchange::new(Arc::clone(&script)),
            script: Arc::clone(&script),
            title: String::new(),
            machine: None,
            variables: MemoryVariableStorage::new(),
            random,
            waypoints: Vec::new(),
            is_resuming: false,
            written: BTreeMap::new(),
            budget: Budget::default(),
        };
        script.defaults.iter().for_each(|(name, value)| runner.set(name, value.clone()));
        runner.enter(title, None).map(|()| runner)
    }

    fn node(&self) -> Option<&Node> {
        self.script.nodes.get(&self.title)?.as_ref()
    }

    pub(super) fn bookmarks(&self) -> Vec<Bookmark> {
        let of_node = |node: &Node| self.waypoints.iter().map(|&index| Bookmark::of(&node.waypoints, index)).collect();
        self.node().map(of_node).unwrap_or_default()
    }

    /// Has it wait where the bookmarks were taken. If its node lacks any of them, it stays at the top and says no.
    pub(super) fn go_to(&mut self, bookmarks: &[Bookmark]) -> bool {
        let found = self.node().and_then(|node| bookmarks.iter().map(|mark| mark.find(&node.waypoints)).collect());
        self.waypoints = found.unwrap_or_default();
        self.is_resuming = !self.waypoints.is_empty();
        self.is_resuming
    }

    fn resume(&mut self, position: usize) -> Result<(), String> {
        let waypoint = *self.waypoints.get(position).ok_or("there is no such option")?;
        self.enter(&self.title.clone(), Some(waypoint))
    }

    fn reach<'a>(&mut self, ids: impl IntoIterator<Item = &'a String>) {
        let found =
            self.node().and_then(|node| ids.into_iter().map(|id| node.waypoints_by_id.get(id).copied()).collect());
        self.waypoints = found.unwrap_or_default();
    }

    fn enter(&mut self, title: &str, waypoint: Option<usize>) -> Result<(), String> {
        let node = self.script.nodes.get(title).ok_or_else(|| format!("there is no node `{title}`"))?;
        (self.title, self.machine, self.is_resuming) = (title.to_owned(), None, false);
        self.waypoints.clear();
        let Some(node) = node else { return Ok(()) };
        self.exchange.lock().line = node.first_line;
        let mut machine = Dialogue::new(Box::new(self.variables.clone()), Box::new(self.exchange.clone()));
        machine.library_mut().extend(self.exchange.functions(&node.counts));
        machine.set_language_code(self.script.language.clone());
        let code = waypoint.map_or_else(|| node.code.clone(), |waypoint| node.code_from(waypoint));
        machine.replace_program(Program { nodes: [(title.to_owned(), code)].into(), ..Program::default() });
        machine.set_node(title).map_err(|error| error.to_string())?;
        self.machine = Some(machine);
        Ok(())
    }

    /// `None` if the game has no part in it.
    fn beat(&mut self, event: DialogueEvent) -> Result<Option<Beat>, String> {
        match &event {
            DialogueEvent::Line(line) => self.reach([&line.id.0]),
            DialogueEvent::Options(options) => self.reach(options.iter().map(|option| &option.line.id.0)),
            DialogueEvent::Command(stop) => self.reach([&stop.name]),
            _ => {}
        }
        let text = |id: &LineId| self.script.texts.get(&id.0).ok_or("a line has no text");
        Ok(match event {
            DialogueEvent::Line(line) => Some(Beat::Line(text(&line.id)?.line(line))),
            DialogueEvent::Options(options) => {
                let choices = options.into_iter().map(|option| {
                    let (tags, available) = (text(&option.line.id)?.tags.clone(), option.is_available);
                    Ok(DialogueChoice { tags, available, ..DialogueChoice::new(option.line.text) })
                });
                Some(Beat::Choices(choices.collect::<Result<_, String>>()?))
            }
            DialogueEvent::Command(stop) => self.stop(stop.name.parse().map_err(|_| "a command is lost")?)?,
            DialogueEvent::DialogueComplete => {
                self.machine = None;
                None
            }
            DialogueEvent::NodeStart(_) | DialogueEvent::NodeComplete(_) | DialogueEvent::LineHints(_) => None,
        })
    }

    fn stop(&mut self, index: usize) -> Result<Option<Beat>, String> {
        let script = Arc::clone(&self.script);
        let Some(node) = &script.nodes[&self.title] else { return Ok(None) };
        let values = std::mem::take(&mut self.exchange.lock().values);
        self.exchange.lock().line = node.stops[index].line;
        self.budget.spend(STEPS_IN_A_STOP)?;
        match &node.stops[index].action {
            Action::Command(template) => {
                Ok(Command::parse(&fill(template, &values, |value, _| shown(value))).map(Beat::Command))
            }
            Action::Call(name) => self.call(name, values),
            Action::Stored(name) => self.note_assignment(name).map(|()| Some(Beat::Pause)),
            Action::Jump(_) => {
                self.budget.spend(STEPS_IN_A_JUMP + node.code.instructions.len())?;
                self.enter(&values.first().map(shown).unwrap_or_default(), None).map(|()| None)
            }
        }
    }

    fn call(&mut self, name: &str, values: Vec<YarnValue>) -> Result<Option<Beat>, String> {
        let built_in = self.machine.as_ref().and_then(|machine| machine.library().get(name));
        let answer = match (roll(&mut self.random, name, &values), built_in) {
            (Some(number), _) => number.into(),
            (None, Some(function)) => {
                caught(|| function.call(values)).map_err(|cause| format!("`{name}` failed: {cause}"))?
            }
            (None, None) => {
                return Ok(Some(Beat::Call {
                    name: name.into(),
                    arguments: values.into_iter().map(from_yarn).collect(),
                }));
            }
        };
        self.exchange.lock().answer = Some(answer);
        Ok(None)
    }

    fn note_assignment(&mut self, name: &str) -> Result<(), String> {
        let Some(value) = self.get(name) else { return Ok(()) };
        check_length(value.as_text().unwrap_or_default())?;
        if self.script.defaults.get(name).is_some_and(|default| !default.is_like(&value)) {
            return Err(format!("`${name}` cannot hold `{value}`, which is of another type"));
        }
        self.written.insert(name.to_owned(), value);
        Ok(())
    }

    fn get(&self, name: &str) -> Option<ScriptValue> {
        self.variables.get(&format!("${name}")).ok().map(from_yarn)
    }
}

/// Stands in for the library's random functions, which draw on the system's entropy. `None` for any other.
fn roll(random: &mut Random, name: &str, values: &[YarnValue]) -> Option<f32> {
    let whole = |random: &mut Random, low: f32, high: f32| low + random.below((high - low) as u32 as usize + 1) as f32;
    let loose = |random: &mut Random, a: f32, b: f32| a + (b - a) * random.f32();
    Some(match (name, values) {
        ("random", _) => random.f32(),
        ("dice", &[YarnValue::Number(sides)]) => whole(random, 1.0, sides.max(1.0)),
        ("random_range", &[YarnValue::Number(a), YarnValue::Number(b)]) if a.fract() == 0.0 && b.fract() == 0.0 => {
            whole(random, a.min(b), a.max(b))
        }
        ("random_range" | "random_range_float", &[YarnValue::Number(a), YarnValue::Number(b)]) => loose(random, a, b),
        // One of the game's functions gave a value of the wrong type.
        ("dice" | "random_range" | "random_range_float", _) => f32::NAN,
        _ => return None,
    })
}

impl Runner for YarnRunner {
    fn next(&mut self) -> Result<Beat, String> {
        if self.is_resuming {
            self.resume(0)?;
        }
        while let Some(machine) = &mut self.machine {
            let events = caught(|| machine.continue_())?;
            self.exchange.lock().fault.take().map_or(Ok(()), Err)?;
            let mut found = None;
            for event in events.map_err(|error| error.to_string())? {
                found = self.beat(event)?.or(found);
            }
            if let Some(beat) = found {
                return Ok(beat);
            }
        }
        Ok(Beat::End)
    }

    fn choose(&mut self, index: usize) -> Result<(), String> {
        if self.is_resuming {
            return self.resume(index);
        }
        let Some(machine) = &mut self.machine else { return Ok(()) };
        machine.set_selected_option(OptionId(index)).map(drop).map_err(|error| error.to_string())
    }

    fn answer(&mut self, result: Option<ScriptValue>) {
        self.exchange.lock().answer = result.map(to_yarn);
    }

    fn variables(&self) -> Vec<(String, ScriptValue)> {
        let names = self.script.defaults.keys().filter(|name| !name.starts_with(INTERNAL));
        names.filter_map(|name| Some((name.clone(), self.get(name)?))).collect()
    }

    fn set(&mut self, name: &str, value: ScriptValue) {
        if self.script.defaults.get(name).is_some_and(|default| default.is_like(&value)) {
            // Only a name without its `$` can fail.
            _ = self.variables.set(format!("${name}"), to_yarn(value));
        }
    }

    fn place(&self, _: &str) -> String {
        match self.script.nodes.get(&self.title) {
            Some(Some(node)) => format!("{}:{}", &node.file[1..], self.exchange.lock().line),
            _ => format!("the node `{}`", self.title),
        }
    }
}
