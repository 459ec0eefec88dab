//! Conditions that are written as text: `foe and not Wounded or hp < 3`.

use std::cmp::Ordering;
use std::sync::Arc;

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, TypeIn};

use super::{AnyCondition, Condition};
use crate::states::Variable;

#[derive(Data, Clone, Debug)]
#[data(stored = String)]
pub(super) struct Expression {
    pub text: Arc<str>,
    /// It holds if all the terms of any of these do.
    pub choices: Arc<[Vec<Term>]>,
}

#[derive(Debug)]
pub(super) struct Term {
    pub is_negated: bool,
    pub question: Question,
}

#[derive(Debug)]
pub(super) enum Question {
    Constant(bool),
    /// The variable has a value, other than false, zero, empty text or an entity that is gone.
    IsSet(Arc<str>),
    Compare(Arc<str>, Comparison, Operand),
    Ask(AnyCondition),
}

#[derive(Debug)]
pub(super) enum Operand {
    Given(Variable),
    Variable(Arc<str>),
}

/// The orderings that satisfy it. `!=` is the negation of `==`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison(&'static [Ordering]);

impl Comparison {
    /// Gives nothing for values that cannot be compared. Whole numbers and those with a point can.
    pub fn between(self, left: &Variable, right: &Variable) -> Option<bool> {
        let ordering = match (left, right) {
            (Variable::Integer(left), Variable::Integer(right)) => left.partial_cmp(right),
            (Variable::Number(left), Variable::Number(right)) => left.partial_cmp(right),
            (&Variable::Integer(left), &Variable::Number(right)) => (left as f64).partial_cmp(&right.into()),
            (&Variable::Number(left), &Variable::Integer(right)) => f64::from(left).partial_cmp(&(right as f64)),
            _ if std::mem::discriminant(left) != std::mem::discriminant(right) => return None,
            _ => (left == right).then_some(Ordering::Equal),
        };
        Some(ordering.is_some_and(|ordering| self.0.contains(&ordering)))
    }
}

impl Term {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let names = match &self.question {
            Question::Compare(left, _, Operand::Variable(right)) => [Some(left), Some(right)],
            Question::IsSet(name) | Question::Compare(name, ..) => [Some(name), None],
            Question::Constant(_) | Question::Ask(_) => [None, None],
        };
        names.into_iter().flatten().map(|name| &**name)
    }
}

impl From<&Expression> for String {
    fn from(expression: &Expression) -> Self {
        expression.text.to_string()
    }
}

impl TryFrom<String> for Expression {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        let words = words(&text)?;
        let choices = words.split(|&word| word == "or").map(|all| all.split(|&word| word == "and").map(term).collect());
        Ok(Self { choices: choices.collect::<Result<_, _>>()?, text: text.as_str().into() })
    }
}

const SIGNS: [char; 4] = ['<', '>', '=', '!'];
const QUOTES: [char; 2] = ['"', '\''];

/// Signs need no spaces round them. Quoted text keeps its quotes.
fn words(text: &str) -> Result<Vec<&str>, DataError> {
    let (mut words, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let is_sign = SIGNS.contains(&first);
        let length = match QUOTES.contains(&first) {
            true => rest[1..].find(first).ok_or_else(|| DataError::new("a quote is never closed"))? + 2,
            false => rest.find(|it: char| it.is_whitespace() || SIGNS.contains(&it) != is_sign).unwrap_or(rest.len()),
        };
        let word = &rest[..length];
        if !QUOTES.contains(&first) && word.contains(['(', ')', '&', '|', '[', ']', ',', '+', '*']) {
            let cause =
                "is not understood. Join conditions with `and` and `or`, and group them under `all`, `any` and `not`";
            return Err(DataError::new(format_args!("`{word:.40}` {cause}")));
        }
        words.push(word);
        rest = rest[length..].trim_start();
    }
    Ok(words)
}

fn term(words: &[&str]) -> Result<Term, DataError> {
    let negations = words.iter().take_while(|&&word| word == "not").count();
    let question = match words[negations..] {
        [word] if let Ok(constant) = word.parse() => Question::Constant(constant),
        [word] if word.starts_with(char::is_uppercase) || word.starts_with("leveret::") => {
            Question::Ask(condition(word)?)
        }
        [word] => Question::IsSet(variable(word)?),
        [left, sign, right] => {
            let (left, comparison, right) = (variable(left)?, comparison(sign)?, operand(right)?);
            let is_number =
                matches!(right, Operand::Variable(_) | Operand::Given(Variable::Integer(_) | Variable::Number(_)));
            if sign.starts_with(['<', '>']) && !is_number {
                return Err(DataError::new(format_args!(
                    "`{sign}` compares numbers. For a variable, write `$` before its name"
                )));
            }
            Question::Compare(left, comparison, right)
        }
        _ => return Err(not_a_condition(&words.join(" "))),
    };
    Ok(Term { is_negated: (negations % 2 == 1) != words.contains(&"!="), question })
}

fn not_a_condition(text: &str) -> DataError {
    let found = if text.is_empty() { "nothing".to_owned() } else { format!("`{text:.40}`") };
    DataError::new(format_args!("expected a condition such as `alarmed`, `not alarmed` or `hp < 3`, but found {found}"))
}

fn condition(name: &str) -> Result<AnyCondition, DataError> {
    let of = TypeIn::<dyn Condition>::named(name);
    let of = of.map_err(|error| DataError::new(format_args!("{error} For a variable, write `${name:.40}`")))?;
    of.default_value().map_err(|_| DataError::new(format_args!("`{of}` needs parameters. Write `{{{of}: ...}}`")))
}

fn variable(word: &str) -> Result<Arc<str>, DataError> {
    let name = word.strip_prefix('$').unwrap_or(word);
    match name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        true => Ok(name.into()),
        false => Err(not_a_condition(word)),
    }
}

fn comparison(sign: &str) -> Result<Comparison, DataError> {
    Ok(Comparison(match sign {
        "==" | "!=" => &[Ordering::Equal],
        "<" => &[Ordering::Less],
        ">" => &[Ordering::Greater],
        "<=" => &[Ordering::Less, Ordering::Equal],
        ">=" => &[Ordering::Greater, Ordering::Equal],
        _ => {
            return Err(DataError::new(format_args!(
                "expected `==`, `!=`, `<`, `<=`, `>` or `>=`, but found `{sign:.40}`"
            )));
        }
    }))
}

fn operand(word: &str) -> Result<Operand, DataError> {
    let number = || word.parse().ok().filter(|number: &f32| number.is_finite());
    Ok(Operand::Given(match word {
        _ if word.starts_with('$') => return variable(word).map(Operand::Variable),
        _ if word.starts_with(QUOTES) => word[1..word.len() - 1].into(),
        _ if let Ok(flag) = word.parse() => Variable::Bool(flag),
        _ if let Ok(whole) = word.parse() => Variable::Integer(whole),
        _ if let Some(number) = number() => Variable::Number(number),
        _ if word.starts_with(SIGNS) => return Err(not_a_condition(word)),
        _ => word.into(),
    }))
}
