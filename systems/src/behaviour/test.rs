//! What a branch's `if`, `when`, `while` and `until` ask, and finding the answer.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use super::expression::{Expression, Operand, Question, Term};
use super::outline::describe;
use super::runner::Runner;
use super::{AnyCondition, BehaviourTree, Condition, ConditionContext};
use crate::microscenes::check::not_added;
use crate::scripts::contain;
use crate::states::Variable;

/// What a branch asks. It holds if all its parts do.
///
/// A file writes text such as `foe and hp > 3`, which code can `parse`; a [`Condition`] with its parameters; or a list, for `all`.
#[derive(Data, Clone, Debug, Default)]
#[data(from(Expression, Vec<Test>))]
pub struct Test {
    /// Text such as `foe and hp > 3`.
    #[data(shown)]
    is: Option<Expression>,
    /// A condition of the game's own.
    #[data(flatten, shown)]
    condition: Option<AnyCondition>,
    /// All of these must hold.
    #[data(shown)]
    all: Vec<Test>,
    /// One of these must hold, if any is listed.
    #[data(shown)]
    any: Vec<Test>,
    /// This must not hold.
    #[data(shown)]
    not: Option<Box<Test>>,
}

impl From<Expression> for Test {
    fn from(expression: Expression) -> Self {
        Self { is: Some(expression), ..Self::default() }
    }
}

impl From<Vec<Test>> for Test {
    fn from(all: Vec<Test>) -> Self {
        Self { all, ..Self::default() }
    }
}

impl FromStr for Test {
    type Err = DataError;

    fn from_str(text: &str) -> Result<Self, DataError> {
        Expression::try_from(text.to_owned()).map(Self::from)
    }
}

impl std::ops::Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        Self { not: Some(Box::new(self)), ..Self::default() }
    }
}

impl Test {
    /// One that asks a condition.
    pub fn new(condition: impl Condition) -> Self {
        Self { condition: Some(AnyCondition::from_box(Box::new(condition))), ..Self::default() }
    }

    /// One that holds if any of these does. For all of them, use `from`.
    pub fn any(tests: impl IntoIterator<Item = Self>) -> Self {
        Self { any: Vec::from_iter(tests), ..Self::default() }
    }

    fn inner(&self) -> impl Iterator<Item = &Self> {
        self.all.iter().chain(&self.any).chain(self.not.as_deref())
    }

    /// It and those within it, each with its depth from 1, down to one level beyond the limit.
    pub(super) fn parts(&self) -> Vec<(usize, &Self)> {
        let (mut parts, mut next) = (vec![(1, self)], 0);
        while let Some(&(depth @ ..=BehaviourTree::MAX_DEPTH, part)) = parts.get(next) {
            parts.extend(part.inner().map(|inner| (depth + 1, inner)));
            next += 1;
        }
        parts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.is.is_none() && self.condition.is_none() && self.inner().next().is_none()
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.is.iter().flat_map(|is| is.choices.iter().flatten())
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &AnyCondition> {
        self.parts().into_iter().flat_map(|(_, part)| {
            let named =
                part.terms().filter_map(|term| if let Question::Ask(it) = &term.question { Some(it) } else { None });
            part.condition.iter().chain(named)
        })
    }

    pub(super) fn questions(&self) -> impl Iterator<Item = &Question> {
        self.parts().into_iter().flat_map(|(_, part)| part.terms().map(|term| &term.question))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        self.parts().into_iter().flat_map(|(_, part)| part.terms().flat_map(Term::variables))
    }
}

/// On one line, for tools.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let enclosed = |text: String, is_needed: bool| if is_needed { format!("({text})") } else { text };
        let any = Vec::from_iter(self.any.iter().map(Self::to_string)).join(" or ");
        let not = self.not.as_deref().map(Self::to_string).map(|text| {
            let is_compound = text.contains(" and ") || text.contains(" or ");
            format!("not {}", enclosed(text, is_compound))
        });
        let parts = (self.is.iter().map(|is| is.text.to_string()))
            .chain(self.condition.iter().map(|condition| describe(condition, None).trim_end().to_owned()))
            .chain(self.all.iter().map(Self::to_string))
            .chain(Some(any).filter(|any| !any.is_empty()));
        let parts = Vec::from_iter(parts);
        let is_alone = parts.len() + not.iter().len() == 1;
        let parts = parts.iter().map(|part| enclosed(part.clone(), !is_alone && part.contains(" or ")));
        f.pad(&Vec::from_iter(parts.chain(not)).join(" and "))
    }
}

impl Runner<'_, '_> {
    pub fn holds(&mut self, test: &Test) -> bool {
        test.is.as_ref().is_none_or(|is| is.choices.iter().any(|terms| terms.iter().all(|term| self.answer(term))))
            && test.condition.as_ref().is_none_or(|condition| self.ask(condition))
            && test.all.iter().all(|test| self.holds(test))
            && (test.any.is_empty() || test.any.iter().any(|test| self.holds(test)))
            && test.not.as_deref().is_none_or(|test| !self.holds(test))
    }

    fn answer(&mut self, term: &Term) -> bool {
        let answer = match &term.question {
            Question::Constant(answer) => *answer,
            Question::Ask(condition) => self.ask(condition),
            Question::IsSet(name) => self.is_set(name),
            Question::Compare(name, comparison, operand) => self.with_variables(|cx| {
                let answer = cx.values(name).find_map(|left| match operand {
                    Operand::Given(right) => comparison.between(left, right),
                    Operand::Variable(right) => cx.values(right).find_map(|right| comparison.between(left, right)),
                });
                answer == Some(true)
            }),
        };
        answer != term.is_negated
    }

    fn is_set(&mut self, name: &str) -> bool {
        match self.with_variables(|cx| cx.values(name).next().cloned()) {
            None => false,
            Some(Variable::Bool(flag)) => flag,
            Some(Variable::Integer(whole)) => whole != 0,
            Some(Variable::Number(number)) => number != 0.0,
            Some(Variable::Text(text)) => !text.is_empty(),
            Some(Variable::Vector(_)) => true,
            Some(Variable::Entity(entity)) => self.is_there(entity),
        }
    }

    fn ask(&mut self, condition: &AnyCondition) -> bool {
        self.wake_at(Duration::ZERO);
        let (of, conditions) = (condition.of(), self.conditions);
        let mut place = self.place();
        let answer = match conditions.registry.get(of.position()) {
            Some(_) => {
                let mut cx =
                    ConditionContext(place.context(Some((&conditions.registry, of.position())), Duration::ZERO, 0));
                contain(|| condition.holds(&mut cx))
            }
            None => Err(not_added("condition", of.name()).into()),
        };
        answer.map_err(|error| place.complain(format_args!("{of}: {error}"))) == Ok(true)
    }
}
