//! A compiled node, altered to stop wherever the bow has something to do.
//!
//! Yarn's machine returns only at a line, options or a command. Jumps, calls and assignments are made commands too, so
//! that loops can be counted, functions can be given the world, flags stay live, and each error has its line.

use std::collections::{BTreeMap, BTreeSet};

use leveret_assets::LoadError;
use yarnspinner::compiler::DebugInfo;
use yarnspinner::core::{Instruction, Node as YarnNode};

use super::bookmark::Waypoint;
use super::text::Text;

// The library does not export the names of its instructions.
const JUMP_TO: i32 = 0;
const RUN_LINE: i32 = 2;
const RUN_COMMAND: i32 = 3;
const ADD_OPTION: i32 = 4;
const SHOW_OPTIONS: i32 = 5;
const PUSH_STRING: i32 = 6;
const PUSH_FLOAT: i32 = 7;
const POP: i32 = 11;
const CALL_FUNCTION: i32 = 12;
const STORE_VARIABLE: i32 = 14;
const RUN_NODE: i32 = 16;

/// The function that returns what a call came to. No script can spell it.
pub(super) const ANSWER: &str = "take answer";

/// The function that takes so many values off the stack, for the next line or stop.
pub(super) fn hand_over(count: usize) -> String {
    format!("hand over {count}")
}

pub(super) struct Node {
    pub file: String,
    pub first_line: usize,
    /// Each of its commands is the index of a stop.
    pub code: YarnNode,
    pub stops: Vec<Stop>,
    /// Each count that it hands over.
    pub counts: BTreeSet<usize>,
    pub waypoints: Vec<Waypoint>,
    /// Indices of waypoints, by the ids of lines and options, and by the indices of stops.
    pub waypoints_by_id: BTreeMap<String, usize>,
}

pub(super) struct Stop {
    pub line: usize,
    pub action: Action,
}

pub(super) enum Action {
    Command(String),
    Call(String),
    Stored(String),
    /// With the title, if that is known before it runs.
    Jump(Option<String>),
}

impl Node {
    pub fn new(mut code: YarnNode, info: &DebugInfo, skipped_lines: usize, texts: &BTreeMap<String, Text>) -> Self {
        let line_of = |index: usize| Some((*info.line_positions.get(&index)?)?.line + 1 + skipped_lines);
        let mut line = line_of(0).unwrap_or(1);
        let original = std::mem::take(&mut code.instructions);
        // The machine copies the whole node at every step.
        code.headers.clear();
        let (file, (stops, counts, waypoints, waypoints_by_id)) = (info.file_name.clone(), Default::default());
        let mut node = Self { file, first_line: line, code, stops, counts, waypoints, waypoints_by_id };

        let mut moved_to = Vec::new();
        for (index, instruction) in original.iter().enumerate() {
            line = line_of(index).unwrap_or(line);
            moved_to.push(node.code.instructions.len());
            node.add(instruction, &original[index.saturating_sub(1)], line);
        }
        let end = node.code.instructions.len();
        for label in node.code.labels.values_mut() {
            *label = moved_to.get(*label as usize).copied().unwrap_or(end) as i32;
        }
        for index in 0..end {
            if let Some((id, waypoint)) = node.waypoint_after(index, texts) {
                node.waypoints_by_id.insert(id, node.waypoints.len());
                node.waypoints.push(waypoint);
            }
        }
        node
    }

    fn waypoint_after(&self, index: usize, texts: &BTreeMap<String, Text>) -> Option<(String, Waypoint)> {
        let instruction = &self.code.instructions[index];
        let operand = |position| instruction.read_operand::<String>(position);
        let waypoint = match instruction.opcode {
            RUN_LINE => Waypoint::new("line", &texts.get(&operand(0))?.template, index + 1),
            ADD_OPTION => {
                let next = *self.code.labels.get(&operand(1))?;
                Waypoint::new("option", &texts.get(&operand(0))?.template, next as usize)
            }
            RUN_COMMAND => match &self.stops.get(operand(0).parse::<usize>().ok()?)?.action {
                Action::Command(template) => Waypoint::new("command", template, index + 1),
                _ => return None,
            },
            _ => return None,
        };
        Some((operand(0), waypoint))
    }

    /// Its code, made to start at a waypoint.
    pub fn code_from(&self, waypoint: usize) -> YarnNode {
        const LABEL: &str = "go on";
        let mut code = self.code.clone();
        // Each set of options ends by dropping a value that its start left on the stack.
        let sets = code.instructions.iter().filter(|instruction| instruction.opcode == SHOW_OPTIONS).count();
        let mut opening = vec![Instruction { opcode: PUSH_FLOAT, operands: vec![0_usize.into()] }; sets];
        opening.push(Instruction { opcode: JUMP_TO, operands: vec![LABEL.to_owned().into()] });
        code.labels.insert(LABEL.into(), self.waypoints[waypoint].next as i32);
        code.labels.values_mut().for_each(|label| *label += opening.len() as i32);
        code.instructions.splice(..0, opening);
        code
    }

    /// The compiler takes a keyword that has nothing after it for one of the game's commands.
    pub fn bare_keywords(&self) -> impl Iterator<Item = LoadError> {
        self.stops.iter().filter_map(|stop| match &stop.action {
            Action::Command(word) if ["call", "declare", "elseif", "if", "jump", "set"].contains(&word.trim()) => {
                Some(LoadError::at(&self.file, stop.line, 1, format_args!("something must follow `{word}`")))
            }
            _ => None,
        })
    }

    fn add(&mut self, instruction: &Instruction, previous: &Instruction, line: usize) {
        let name = || instruction.read_operand::<String>(0);
        match instruction.opcode {
            RUN_LINE | ADD_OPTION => {
                let count = if instruction.opcode == RUN_LINE { 1 } else { 2 };
                self.hand_over(instruction.read_operand(count));
                let mut plain = instruction.clone();
                plain.operands[count] = 0_usize.into();
                self.code.instructions.push(plain);
            }
            RUN_COMMAND => {
                self.hand_over(instruction.read_operand(1));
                self.stop(line, Action::Command(name()));
            }
            // Operators have names such as `Number.Add`.
            CALL_FUNCTION if !name().contains('.') && previous.opcode == PUSH_FLOAT => {
                self.push_bare(POP);
                self.hand_over(previous.read_operand(0));
                self.stop(line, Action::Call(name()));
                self.call(ANSWER.into(), 0);
            }
            STORE_VARIABLE => {
                self.code.instructions.push(instruction.clone());
                self.stop(line, Action::Stored(name()[1..].to_owned()));
            }
            RUN_NODE => {
                self.hand_over(1);
                self.stop(line, Action::Jump((previous.opcode == PUSH_STRING).then(|| previous.read_operand(0))));
            }
            _ => self.code.instructions.push(instruction.clone()),
        }
    }

    fn hand_over(&mut self, count: usize) {
        if count > 0 {
            self.counts.insert(count);
            self.call(hand_over(count), count);
            self.push_bare(POP);
        }
    }

    fn call(&mut self, function: String, arguments: usize) {
        self.code.instructions.extend([
            Instruction { opcode: PUSH_FLOAT, operands: vec![arguments.into()] },
            Instruction { opcode: CALL_FUNCTION, operands: vec![function.into()] },
        ]);
    }

    fn stop(&mut self, line: usize, action: Action) {
        let operands = vec![self.stops.len().to_string().into(), 0_usize.into()];
        self.code.instructions.push(Instruction { opcode: RUN_COMMAND, operands });
        self.stops.push(Stop { line, action });
    }

    fn push_bare(&mut self, opcode: i32) {
        self.code.instructions.push(Instruction { opcode, operands: Vec::new() });
    }
}
