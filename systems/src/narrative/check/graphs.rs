//! What microscenes set, await and name.

use std::collections::BTreeSet;

use leveret_assets::Checking;
use leveret_core::reflect::nearest;
use leveret_sheets::{FlagTypes, Test};

use super::{StoryCheck, Subject, never_set};
use crate::microscenes::nodes::SendEvent;
use crate::microscenes::{AnyNode, Microscene};
use crate::narrative::nodes::{self, AttemptDelivery, WaitForArrow, WaitForFlag};
use crate::narrative::{Attempt, FlagValue, SetFlag, Word};

impl StoryCheck {
    pub(super) fn graph(&mut self, subject: &Subject<'_>, graph: &Microscene) {
        let steps = graph.steps.values();
        self.nodes(subject, steps.flat_map(|step| step.node.iter().chain(step.nodes.iter().flat_map(|it| &it.node))));
    }

    pub(super) fn nodes<'a>(&mut self, subject: &Subject<'_>, all: impl IntoIterator<Item = &'a AnyNode>) {
        for node in all {
            let (sent, attempt) = (node.get::<SendEvent>().map(|send| &send.event), node.get::<AttemptDelivery>());
            let set = node.get::<nodes::SetFlag>().map(|set| (&set.name, &set.value));
            let set = set.or_else(|| sent?.get::<SetFlag>().map(|set| (&set.name, &set.value)));
            let given = attempt.map(|attempt| &attempt.flags).or_else(|| Some(&sent?.get::<Attempt>()?.flags));
            for (name, value) in set.into_iter().chain(given.into_iter().flat_map(|flags| flags.values())) {
                self.set.insert(name.clone());
                self.scripted.push((name.clone(), value.clone(), (subject.source)()));
            }
            self.awaited.extend(node.get::<WaitForFlag>().map(|wait| (wait.rule().clone(), (subject.source)())));

            // Which fletcher is nearest to another entity is not known here.
            let fired =
                attempt.and_then(|it| it.arrow.clone().filter(|name| it.target.is_none() || name.fletcher.is_some()));
            self.use_names(subject, fired.or_else(|| Some(node.get::<WaitForArrow>()?.arrow.clone())));
        }
    }

    /// `types` are those of the arrows' rules, and gain those of the graphs'.
    pub(super) fn check_graphs(&mut self, types: &mut FlagTypes, cx: &Checking<'_>) {
        let symbol = |value: &FlagValue| Word::try_from(value.clone()).ok();
        let mut known = BTreeSet::from_iter(types.symbols().map(Word::of).chain(self.kept.iter().cloned()));
        known.extend(self.values.iter().filter_map(|(_, value, _)| symbol(value)));
        let written = BTreeSet::from_iter(self.scripted.iter().filter_map(|(_, value, _)| symbol(value)));

        for (rule, source) in &self.awaited {
            for criterion in rule.criteria() {
                let flag = Word::of(&criterion.flag);
                if let Err(cause) = types.declare(&criterion.flag, criterion.test.flag_type()) {
                    self.told.fault(cx, source, &flag, cause.to_string());
                } else if !self.is_set(&flag) {
                    if !cx.missed_a_prefab() {
                        self.told.warn(cx, source, &flag, never_set(&flag));
                    }
                } else if let Test::Symbol(symbol) | Test::NotSymbol(symbol) = &criterion.test {
                    let symbol = Word::of(symbol);
                    if written.contains(&symbol) || self.open.contains(&flag) || self.kept.contains(&flag) {
                        known.insert(symbol);
                    } else if !known.contains(&symbol) {
                        self.told.warn(cx, source, &symbol, unknown(&symbol, known.iter().chain(&written)));
                    }
                }
            }
        }
        for (_, value, source) in &self.scripted {
            if let Some(symbol) = symbol(value).filter(|symbol| !known.contains(symbol)) {
                self.told.warn(cx, source, &symbol, unknown(&symbol, &known));
            }
        }
    }
}

fn unknown<'a>(symbol: &Word, among: impl IntoIterator<Item = &'a Word>) -> String {
    let hint = nearest(symbol.as_str(), among.into_iter().map(Word::as_str));
    let hint = hint.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
    format!("nothing else knows the symbol `{symbol}`.{hint} If code does, add it to the goddess's `keep`")
}
