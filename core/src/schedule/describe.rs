//! The schedule, for people to read.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Entry, Schedule, Step};
use crate::system::{Footprint, Phase};

/// A handler in a phase, and the earlier ones that it waits for, each with the reason.
struct Line<'a> {
    entry: &'a Entry,
    exclusive: bool,
    waits_for: Vec<(usize, String)>,
}

impl Line<'_> {
    fn traits(&self) -> String {
        let bound = &self.entry.bound;
        let how = [
            (self.exclusive, ", exclusive"),
            (!self.exclusive && bound.hierarchical, ", hierarchical"),
            (!self.exclusive && bound.serial, ", serial"),
            (!self.exclusive && bound.main_thread, ", main thread"),
            (!self.entry.system.conditions.is_empty(), ", conditional"),
        ];
        let how: String = how.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
        format!("{:?}{how}", self.entry.system.order.stage)
    }
}

impl Schedule {
    fn lines(&self, phase: Phase) -> Vec<Line<'_>> {
        const WHOLE_WORLD: &str = "the whole world";
        let (mut lines, mut frontier) = (Vec::new(), Vec::new());
        for step in &self.phases[phase as usize] {
            let first = lines.len();
            let after_frontier =
                |frontier: &[usize]| frontier.iter().map(|&line| (line, WHOLE_WORLD.to_owned())).collect();
            match step {
                &Step::Exclusive(entry, _) => {
                    lines.push(Line {
                        entry: &self.entries[entry],
                        exclusive: true,
                        waits_for: after_frontier(&frontier),
                    });
                    frontier = vec![first];
                }
                Step::Batch(batch) => {
                    let footprint = |task: usize| Footprint::of(&self.entries[batch.entries[task]].bound.fields);
                    for (task, &entry) in batch.entries.iter().enumerate() {
                        let blockers = (0..task).filter(|&earlier| batch.nodes[earlier].successors.contains(&task));
                        let own: Vec<_> = blockers
                            .map(|earlier| (first + earlier, footprint(earlier).describe_conflicts(&footprint(task))))
                            .collect();
                        let waits_for = if own.is_empty() { after_frontier(&frontier) } else { own };
                        lines.push(Line { entry: &self.entries[entry], exclusive: false, waits_for });
                    }
                    frontier = (first..)
                        .zip(&batch.nodes)
                        .filter(|(_, node)| node.successors.is_empty())
                        .map(|(line, _)| line)
                        .collect();
                }
            }
        }
        lines
    }

    fn each_phase(&self) -> impl Iterator<Item = (&'static str, Vec<Line<'_>>)> {
        Phase::ALL.into_iter().map(|phase| (phase.name(), self.lines(phase))).filter(|(_, lines)| !lines.is_empty())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (phase, lines) in self.each_phase() {
            _ = writeln!(text, "{phase}");
            for line in &lines {
                _ = writeln!(text, "  {} [{}]", line.entry.system.name, line.traits());
                for (earlier, conflict) in &line.waits_for {
                    _ = writeln!(text, "    waits for {}: {conflict}", lines[*earlier].entry.system.name);
                }
            }
        }
        let mut listeners = BTreeMap::<_, Vec<_>>::new();
        for system in self.order.iter().map(|&entry| &self.entries[entry].system) {
            for (event, _) in &system.events {
                listeners.entry(event.to_string()).or_default().push(system.name.to_string());
            }
        }
        for (event, systems) in listeners {
            _ = writeln!(text, "on {event}: {}", systems.join(", then "));
        }
        text
    }

    pub fn graphviz(&self) -> String {
        let quote = |text: String| {
            format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('`', ""))
        };
        let mut dot = String::from("digraph schedule {\n  node [shape=box];\n");
        for (phase, lines) in self.each_phase() {
            _ = writeln!(dot, "  subgraph cluster_{phase} {{\n    label=\"{phase}\";");
            for (position, line) in lines.iter().enumerate() {
                _ = writeln!(
                    dot,
                    "    {phase}_{position} [label={}];",
                    quote(format!("{}\n{}", line.entry.system.name, line.traits()))
                );
                for (earlier, conflict) in &line.waits_for {
                    _ = writeln!(
                        dot,
                        "    {phase}_{earlier} -> {phase}_{position} [label={}];",
                        quote(conflict.replace("), ", ")\n"))
                    );
                }
            }
            dot.push_str("  }\n");
        }
        dot + "}\n"
    }
}
