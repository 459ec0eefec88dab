//! What Yarn's machine calls while it runs, and where that leaves things for the runner.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use yarnspinner::core::UntypedYarnFn;
use yarnspinner::prelude::{Language, LineId, TextProvider, YarnValue};

use super::compile::Script;
use super::node::{ANSWER, hand_over};
use super::text::{among_markup, fill};
use crate::narrative::script::check_length;

#[derive(Clone)]
pub(super) struct Exchange {
    script: Arc<Script>,
    shelf: Arc<Mutex<Shelf>>,
}

#[derive(Default)]
pub(super) struct Shelf {
    /// The values that were last handed over.
    pub values: Vec<YarnValue>,
    pub answer: Option<YarnValue>,
    /// The line that the script last reached.
    pub line: usize,
    /// Why a line was given no text.
    pub fault: Option<String>,
}

impl Exchange {
    pub fn new(script: Arc<Script>) -> Self {
        Self { script, shelf: Arc::default() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The functions that a [`Node`](super::node::Node) calls.
    pub fn functions(&self, counts: &BTreeSet<usize>) -> Vec<(Cow<'static, str>, Box<dyn UntypedYarnFn>)> {
        let named = counts.iter().map(|&count| (hand_over(count), count)).chain([(ANSWER.to_owned(), 0)]);
        named.map(|(name, count)| (name.into(), Box::new(Swap { exchange: self.clone(), count }) as _)).collect()
    }
}

impl Debug for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Exchange")
    }
}

impl TextProvider for Exchange {
    fn get_text(&self, id: &LineId) -> Option<String> {
        let text = self.script.texts.get(&id.0)?;
        let mut shelf = self.lock();
        let filled = fill(&text.template, &std::mem::take(&mut shelf.values), among_markup);
        (shelf.line, shelf.fault) = (text.line, check_length(&filled).err());
        shelf.fault.is_none().then_some(filled)
    }

    fn clone_shallow(&self) -> Box<dyn TextProvider> {
        Box::new(self.clone())
    }

    fn accept_line_hints(&mut self, _: &[LineId]) {}

    fn set_language(&mut self, _: Option<Language>) {}

    fn get_language(&self) -> Option<Language> {
        None
    }

    fn are_lines_available(&self) -> bool {
        true
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}

/// A function that leaves its arguments on the shelf, and returns the answer that is there.
#[derive(Clone, Debug)]
struct Swap {
    exchange: Exchange,
    count: usize,
}

impl Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hand_over(self.count))
    }
}

impl UntypedYarnFn for Swap {
    fn call(&self, arguments: Vec<YarnValue>) -> YarnValue {
        let mut shelf = self.exchange.lock();
        shelf.values = arguments;
        shelf.answer.take().unwrap_or(YarnValue::Boolean(false))
    }

    fn clone_box(&self) -> Box<dyn UntypedYarnFn> {
        Box::new(self.clone())
    }

    fn parameter_types(&self) -> Vec<TypeId> {
        vec![TypeId::of::<YarnValue>(); self.count]
    }

    /// The machine asks for one, and then goes by the value.
    fn return_type(&self) -> TypeId {
        TypeId::of::<bool>()
    }
}
