//! The `when` of a transition, such as `speed > 0.1 and not falling`.

use std::collections::BTreeMap;

use leveret_core::Data;

use super::symbol::Symbol;

type Comparison = fn(&f32, &f32) -> bool;

const COMPARISONS: [(&str, Comparison); 6] =
    [("<=", f32::le), (">=", f32::ge), ("==", f32::eq), ("!=", f32::ne), ("<", f32::lt), (">", f32::gt)];

/// Tests of parameters joined by `and` and `or`, such as `speed > 0.1 and not falling`.
#[derive(Clone, Debug, Data)]
#[data(stored = String)]
pub(super) struct Condition {
    text: String,
    /// It holds if all tests of any list pass. A fault is kept, to be reported with the graph's others.
    lists: Result<Vec<Vec<Test>>, String>,
}

#[derive(Clone, Debug)]
struct Test {
    parameter: Symbol,
    comparison: Comparison,
    number: f32,
}

impl Condition {
    pub fn holds(&self, values: &BTreeMap<Symbol, f32>) -> bool {
        let passes = |test: &Test| (test.comparison)(values.get(&test.parameter).unwrap_or(&0.0), &test.number);
        self.lists.iter().flatten().any(|tests| tests.iter().all(passes))
    }

    /// Those that it reads, or why it cannot be read.
    pub fn parameters(&self) -> Result<impl Iterator<Item = &Symbol>, &String> {
        Ok(self.lists.as_ref()?.iter().flatten().map(|test| &test.parameter))
    }
}

impl Test {
    fn parse(words: &[&str]) -> Result<Self, String> {
        let text = words.join(" ");
        let compared = COMPARISONS.iter().find_map(|&(sign, comparison)| Some((text.split_once(sign)?, comparison)));
        let (name, comparison, number): (_, Comparison, _) = match (compared, words) {
            (Some(((name, number), comparison)), _) => (name.trim(), comparison, number.trim()),
            (None, &["not", name]) => (name, f32::eq, "0"),
            (None, _) => (&*text, f32::ne, "0"),
        };
        let number = match number {
            "true" => Some(1.0),
            "false" => Some(0.0),
            _ => number.parse().ok().filter(|number: &f32| number.is_finite()),
        };
        let Some(number) = number.filter(|_| is_name(name)) else {
            let found = if text.is_empty() { "nothing".into() } else { format!("`{text:.80}`") };
            return Err(format!(
                "expected a test such as `speed > 0.5`, `grounded` or `not grounded`, but found {found}"
            ));
        };
        Ok(Self { parameter: name.into(), comparison, number })
    }
}

/// Whether a condition can name a parameter that is called this.
pub(super) fn is_name(name: &str) -> bool {
    !matches!(name, "" | "and" | "or" | "not") && name.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
}

impl From<String> for Condition {
    fn from(text: String) -> Self {
        let words = Vec::from_iter(text.split_whitespace());
        let tests = |words: &[&str]| words.split(|&word| word == "and").map(Test::parse).collect();
        let lists = words.split(|&word| word == "or").map(tests).collect();
        Self { text, lists }
    }
}

impl From<&Condition> for String {
    fn from(condition: &Condition) -> Self {
        condition.text.clone()
    }
}
