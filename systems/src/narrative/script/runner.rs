//! A running script, whichever its language.

use super::ScriptValue;
use crate::narrative::{DialogueChoice, DialogueLine};

/// The most bytes that a script may put in one string or line.
const MOST_TEXT: usize = 65_536;
/// The most instructions that a script may run without waiting for anything.
const MOST_STEPS: usize = 100_000;

/// Why a script has stopped running.
pub(crate) enum Beat {
    Line(DialogueLine),
    /// It waits for [`Runner::choose`].
    Choices(Vec<DialogueChoice>),
    Command(Command),
    /// It waits for [`Runner::answer`].
    Call {
        name: String,
        arguments: Vec<ScriptValue>,
    },
    /// It has set a variable, which its flag should know before anything else happens.
    #[cfg_attr(not(feature = "yarn"), expect(dead_code))]
    Pause,
    End,
}

pub(crate) struct Command {
    pub name: String,
    pub arguments: Vec<String>,
}

/// Counts steps rather than time, so that every machine gives up at the same place.
#[derive(Default)]
pub(crate) struct Budget {
    spent: usize,
}

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<(), String> {
        self.spent += steps;
        match self.spent > MOST_STEPS {
            true => Err(format!("the script took {MOST_STEPS} steps and said nothing, so it seems to loop for ever")),
            false => Ok(()),
        }
    }
}

/// Errors are causes, to which the caller adds the [place](Self::place).
pub(crate) trait Runner {
    fn next(&mut self) -> Result<Beat, String>;

    fn choose(&mut self, index: usize) -> Result<(), String>;

    fn answer(&mut self, result: Option<ScriptValue>);

    /// In the order of their names. Those whose values no [`ScriptValue`] can hold are left out.
    fn variables(&self) -> Vec<(String, ScriptValue)>;

    /// Does nothing if the script has no such variable.
    fn set(&mut self, name: &str, value: ScriptValue);

    /// The file and line that `cause` is most likely about.
    fn place(&self, cause: &str) -> String;
}

pub(crate) fn check_length(text: &str) -> Result<(), String> {
    match text.len() > MOST_TEXT {
        true => Err(format!("a string has grown past the limit of {MOST_TEXT} bytes")),
        false => Ok(()),
    }
}

impl Command {
    /// Splits at spaces that are not within double quotes. `None` if there are no words.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mut words, mut word, mut quoted) = (Vec::new(), None::<String>, false);
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            match letter {
                '"' => {
                    quoted = !quoted;
                    word.get_or_insert_default();
                }
                '\\' if quoted => {
                    let escaped = letters.next_if(|next| matches!(next, '"' | '\\'));
                    word.get_or_insert_default().push(escaped.unwrap_or('\\'));
                }
                _ if letter.is_whitespace() && !quoted => words.extend(word.take()),
                _ => word.get_or_insert_default().push(letter),
            }
        }
        let mut words = words.into_iter().chain(word);
        Some(Self { name: words.next()?, arguments: words.collect() })
    }
}
