//! Reading a replay's text.

use std::time::Duration;

use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_core::reflect::nearest;

use super::event::Pick;
use super::words::{Parsed, Words};
use super::{FORMAT, SIGNATURE};

const MOST_FRAMES: u64 = 1_000_000_000;
const VERBS: [&str; 14] = [
    "press", "release", "tap", "axis", "move", "cursor", "size", "pick", "time", "hash", "arrive", "loading", "edited",
    "end",
];

#[derive(Clone, Debug)]
pub(super) enum Change {
    Press,
    Release,
    Tap,
    Axis(Vec2),
    Move(Vec2),
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Action(String, Change),
    Cursor(Option<Vec2>),
    Size(UVec2),
    Pick(Box<Pick>),
    Time(Duration),
    Hash(u64),
    Arrive(Box<(String, String)>),
    Loading(usize, usize),
    Edited(String),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u32,
    pub frame: u64,
    pub step: Step,
}

#[derive(Debug, Default)]
pub(super) struct Script {
    pub build: Option<String>,
    pub seed: Option<u64>,
    pub flags: Option<String>,
    pub load: Option<String>,
    pub saves: Option<String>,
    /// By frame, then as written.
    pub lines: Vec<Line>,
    pub is_torn: bool,
}

impl Script {
    /// Fails with the number of the first bad line.
    pub fn parse(text: &str) -> Result<Self, (u32, String)> {
        let mut script = Self::default();
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let outcome = script.read(&mut Words(line.trim_end()), number);
            // A recorder ends every line, so this one was cut off, perhaps within a number.
            let is_cut_off = script.build.is_some() && !line.ends_with('\n');
            if is_cut_off && !script.has_end() {
                script.drop_torn_frame(number);
            } else {
                outcome.map_err(|cause| (number, cause))?;
            }
        }
        // It may also have been cut off between two lines of a frame, whose time comes last.
        let has_times = script.lines.iter().any(|line| matches!(line.step, Step::Time(_)));
        let is_whole = |line: &Line| matches!(line.step, Step::Time(_) | Step::Hash(_));
        if script.build.is_some() && has_times && !script.has_end() && !script.lines.last().is_some_and(is_whole) {
            script.drop_torn_frame(u32::MAX);
        }
        script.lines.sort_by_key(|line| line.frame);
        Ok(script)
    }

    /// A recorder writes nothing after its `end`, so what follows one was typed.
    fn has_end(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.step, Step::End))
    }

    /// A frame's input is whole once its time has been written.
    fn drop_torn_frame(&mut self, torn_line: u32) {
        let is_whole = |line: &Line| line.number < torn_line && matches!(line.step, Step::Time(_) | Step::Hash(_));
        if let Some(last) = self.lines.iter().rposition(is_whole) {
            self.lines.truncate(last + 1);
        } else {
            self.lines.clear();
        }
        self.is_torn = true;
    }

    fn read(&mut self, words: &mut Words<'_>, number: u32) -> Parsed<()> {
        match () {
            () if words.is_done() => {}
            () if words.eat_word(SIGNATURE) => match words
                .read("a format from 1", |word| word.parse().ok().filter(|&n| n > 0))?
            {
                ..=FORMAT => {}
                newer => return Err(format!("it is of format {newer}, but this game reads none newer than {FORMAT}")),
            },
            () if words.eat_word("build") => once(&mut self.build, "build", words.name("the id of a build")?)?,
            () if words.eat_word("seed") => once(&mut self.seed, "seed", words.whole("a whole number")?)?,
            () if words.eat_word("flags") => once(&mut self.flags, "flags", words.name("the game's flags")?)?,
            () if words.eat_word("load") => once(&mut self.load, "load", words.name("a file")?)?,
            () if words.eat_word("saves") => once(&mut self.saves, "saves", words.name("a folder")?)?,
            () => {
                let before = self.lines.last().map_or(0, |line| line.frame);
                let frame = words.read("a frame from 1 to 1000000000, as in `30 press jump`", |word| {
                    let frame = word.parse::<u64>().ok()?.checked_add(if word.starts_with('+') { before } else { 0 });
                    frame.filter(|frame| (1..=MOST_FRAMES).contains(frame))
                })?;
                self.lines.push(Line { number, frame, step: step(words)? });
            }
        }
        if words.is_done() { Ok(()) } else { words.expected("the end of the line (a name with spaces needs quotes)") }
    }
}

fn once<T>(place: &mut Option<T>, what: &str, value: T) -> Parsed<()> {
    place.replace(value).map_or(Ok(()), |_| Err(format!("`{what}` is given twice")))
}

fn step(words: &mut Words<'_>) -> Parsed<Step> {
    let action = |words: &mut Words<'_>| words.name("the name of an action");
    let one_or_two = |words: &mut Words<'_>| {
        Parsed::Ok(Vec2::new(words.number()?, if words.is_done() { 0.0 } else { words.number()? }))
    };
    Ok(match words.word("what happens in the frame, such as `press jump`")? {
        "press" => Step::Action(action(words)?, Change::Press),
        "release" => Step::Action(action(words)?, Change::Release),
        "tap" => Step::Action(action(words)?, Change::Tap),
        "axis" => Step::Action(action(words)?, Change::Axis(one_or_two(words)?)),
        "move" => Step::Action(action(words)?, Change::Move(one_or_two(words)?)),
        "cursor" if words.eat_word("none") => Step::Cursor(None),
        "cursor" => Step::Cursor(Some(Vec2::new(words.number()?, words.number()?))),
        "size" => Step::Size(UVec2::new(words.whole("a width")?, words.whole("a height")?)),
        "pick" => Step::Pick(Box::new(Pick::read(words)?)),
        "time" => Step::Time(words.read("seconds, with up to nine decimals", seconds)?),
        "hash" => Step::Hash(words.read("a hexadecimal hash", |word| u64::from_str_radix(word, 16).ok())?),
        "arrive" => Step::Arrive(Box::new((words.name("a kind of asset")?, words.name("a path")?))),
        "loading" => Step::Loading(words.whole("a count")?, words.whole("a count")?),
        "edited" => Step::Edited(words.name("a path")?),
        "end" => Step::End,
        other => {
            let all = || format!("Choose from `{}`", VERBS.join("`, `"));
            let hint = nearest(other, VERBS).map_or_else(all, |meant| format!("Did you mean `{meant}`?"));
            return Err(format!("there is no verb `{other:.40}`. {hint}"));
        }
    })
}

/// Exactly, which a float would not be.
fn seconds(word: &str) -> Option<Duration> {
    let (whole, part) = word.split_once('.').unwrap_or((word, ""));
    let is_exact = part.len() <= 9 && part.bytes().all(|byte| byte.is_ascii_digit());
    is_exact.then(|| Some(Duration::new(whole.parse().ok()?, format!("{part:0<9}").parse().ok()?)))?
}
