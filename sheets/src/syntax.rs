//! From a rule's text to its criteria.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use crate::fault::{Invalid, quoted};
use crate::name::{is_space, trim};
use crate::{Criterion, Name, Test};

const MOST_CRITERIA: usize = 10_000;

#[derive(Clone, Copy)]
enum Operator {
    Equal,
    NotEqual,
    Less { or_equal: bool },
    Greater { or_equal: bool },
}

use Operator::{Equal, Greater, Less, NotEqual};

/// Each comes before those that it starts with.
const OPERATORS: [(&str, Operator); 11] = [
    ("==", Equal),
    ("=", Equal),
    ("!=", NotEqual),
    ("<>", NotEqual),
    ("≠", NotEqual),
    ("<=", Less { or_equal: true }),
    ("≤", Less { or_equal: true }),
    ("<", Less { or_equal: false }),
    (">=", Greater { or_equal: true }),
    ("≥", Greater { or_equal: true }),
    (">", Greater { or_equal: false }),
];

enum Operand {
    Number(f32),
    Word(Name),
}

use Operand::{Number, Word};

pub(crate) fn criteria(text: &str) -> Result<Vec<Criterion>, Invalid> {
    let text: String = text.chars().map(plain).collect();
    let pieces: Vec<&str> = text.split(',').take(MOST_CRITERIA + 1).collect();
    if pieces.len() > MOST_CRITERIA {
        return Err(Invalid(format!("a rule may have at most {MOST_CRITERIA} criteria")));
    }
    if let Some(pair) = pieces.windows(2).find(|pair| is_decimal_comma(pair[0], pair[1])) {
        let shown = quoted(trim(&pair.join(",")));
        return Err(Invalid(format!(
            "{shown} has a comma in a number: write decimals with a dot, and thousands with no separator"
        )));
    }
    pieces.into_iter().map(trim).filter(|piece| !piece.is_empty()).map(criterion).collect()
}

/// Undoes what autocorrection and East Asian keyboards do to signs.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '−' | '－' => '-',
        '，' | '、' => ',',
        '！' => '!',
        '＝' => '=',
        '＜' => '<',
        '＞' => '>',
        _ => c,
    }
}

/// `X < 2,5` leaves a number standing alone. `X<2,5<Y` does not, and is two criteria.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    before.ends_with(is_digit) && after.starts_with(is_digit) && (is_number(trim(before)) || is_number(trim(after)))
}

pub(crate) fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).map_or(text, trim).replacen('.', "", 1);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn criterion(text: &str) -> Result<Criterion, Invalid> {
    let (flag, test) = flag_and_test(text).map_err(|cause| {
        let has_word = |wanted: &str| text.split(is_space).any(|word| word.eq_ignore_ascii_case(wanted));
        let cause = if has_word("or") || text.contains('|') {
            "a rule has no OR: write a row for each case"
        } else if has_word("and") || text.contains(['&', ';', '\n']) {
            "put a comma between criteria"
        } else if has_word("not") {
            "write `!X` for not X"
        } else if text.contains(['"', '\'', '“', '”', '„', '‘', '’']) {
            "write flags and words without quotes"
        } else if text.trim_start_matches('!').starts_with('$') {
            "write a flag without `$`"
        } else {
            &cause.0
        };
        Invalid(format!("cannot read {}: {cause}", quoted(text)))
    })?;
    Ok(Criterion { flag, test })
}

fn flag_and_test(text: &str) -> Result<(Name, Test), Invalid> {
    let refuse = |cause: &str| Err(Invalid(cause.into()));
    let Some((left, first, rest)) = split_at_operator(text) else {
        return match text.strip_prefix('!') {
            Some(flag) => Ok((flag.parse()?, Test::Bool(false))),
            None => Ok((text.parse()?, Test::Bool(true))),
        };
    };
    if left.starts_with('!') {
        return refuse("`!` goes before a lone flag; to compare, write `!=`");
    }
    let Some((middle, second, right)) = split_at_operator(rest) else {
        return match (operand(left)?, operand(rest)?) {
            (Word(flag), Number(number)) => Ok((flag, first.against(number))),
            (Number(number), Word(flag)) => Ok((flag, first.mirrored().against(number))),
            (Word(flag), Word(word)) => Ok((flag, first.against_word(word)?)),
            (Number(_), Number(_)) => refuse("it names no flag"),
        };
    };
    if trim(middle).is_empty() {
        return refuse("the comparisons are `=`, `!=`, `<`, `<=`, `>` and `>=`");
    }
    let (Ok(Number(left)), Ok(Word(flag)), Ok(Number(right))) = (operand(left), operand(middle), operand(right)) else {
        return refuse("write a range as `1 < X < 5`, and put a comma between criteria");
    };
    match (first, second) {
        (Less { or_equal: low }, Less { or_equal: high }) => {
            Ok((flag, Test::Range(bound(left, low), bound(right, high))))
        }
        (Greater { or_equal: high }, Greater { or_equal: low }) => {
            Ok((flag, Test::Range(bound(right, low), bound(left, high))))
        }
        _ => refuse("both signs of a range must point the same way, as in `1 < X < 5` or `5 > X > 1`"),
    }
}

fn split_at_operator(text: &str) -> Option<(&str, Operator, &str)> {
    text.char_indices().find_map(|(at, _)| {
        let (before, from) = text.split_at(at);
        OPERATORS.iter().find_map(|&(sign, operator)| Some((before, operator, from.strip_prefix(sign)?)))
    })
}

fn operand(text: &str) -> Result<Operand, Invalid> {
    let text = trim(text);
    if text.is_empty() {
        Err(Invalid("one side of the comparison is missing".into()))
    } else if is_number(text) {
        let number = text.replace(is_space, "").parse::<f32>().ok().filter(|number| number.is_finite());
        number.map(Number).ok_or_else(|| Invalid("the number is too large".into()))
    } else if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.')) {
        Err(Invalid(format!("{} is neither a number like `-2.5` nor a name, which starts with a letter", quoted(text))))
    } else {
        text.parse().map(Word)
    }
}

fn bound(number: f32, or_equal: bool) -> Bound<f32> {
    if or_equal { Included(number) } else { Excluded(number) }
}

impl Operator {
    /// What it is with its sides swapped.
    fn mirrored(self) -> Self {
        match self {
            Less { or_equal } => Greater { or_equal },
            Greater { or_equal } => Less { or_equal },
            Equal | NotEqual => self,
        }
    }

    fn against(self, number: f32) -> Test {
        match self {
            Equal => Test::Equal(number),
            NotEqual => Test::NotEqual(number),
            Less { or_equal } => Test::Range(Unbounded, bound(number, or_equal)),
            Greater { or_equal } => Test::Range(bound(number, or_equal), Unbounded),
        }
    }

    fn against_word(self, word: Name) -> Result<Test, Invalid> {
        match (self, word.folded().parse::<bool>()) {
            (Equal, Ok(value)) => Ok(Test::Bool(value)),
            (NotEqual, Ok(value)) => Ok(Test::Bool(!value)),
            (Equal, Err(_)) => Ok(Test::Symbol(word)),
            (NotEqual, Err(_)) => Ok(Test::NotSymbol(word)),
            _ => Err(Invalid("`<` and `>` compare a flag with a number, not with a word or another flag".into())),
        }
    }
}
