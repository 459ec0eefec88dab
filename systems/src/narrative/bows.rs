//! The bows for sheets: a log and subtitles.

use leveret_core::LogLevel;
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use super::dialogue::count_down;
use super::quiver::parse_seconds;
use super::{Arrow, Bow, Dialogue, DialogueLine, NextLine, ReadingPace, Shot, WorldNarrative};

/// Writes each arrow to the world's log. Its cells are a message, `DEFAULT`, `WARNING` or `ERROR`, and seconds busy.
#[derive(Clone, Debug, Default, Component)]
pub struct LogBow {
    #[data(internal)]
    seconds_left: Option<f32>,
}

/// The payload of a [`LogBow`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogMessage {
    /// What is written.
    pub text: String,
    /// How much it matters.
    pub level: LogLevel,
    /// For how long the bow is then busy.
    pub seconds: f32,
}

impl Bow for LogBow {
    type Payload = LogMessage;

    const CELLS: usize = 3;

    fn parse(_: &Arrow, cells: &[&str]) -> Result<LogMessage, DataError> {
        let level = match cells[1].trim().to_ascii_uppercase().as_str() {
            "" | "DEFAULT" => LogLevel::Info,
            "WARNING" => LogLevel::Warning,
            "ERROR" => LogLevel::Error,
            _ => {
                let cause = format!("`{:.40}` is no log type: write DEFAULT, WARNING or ERROR", cells[1]);
                return Err(DataError::new(cause));
            }
        };
        Ok(LogMessage {
            text: cells[0].trim().into(),
            level,
            seconds: parse_seconds(cells[2]).map_err(DataError::new)?.unwrap_or(0.0),
        })
    }

    fn send(world: &mut World, shot: &Shot, message: &LogMessage) {
        world.log(message.level, &message.text);
        match world.get_mut::<Self>(shot.fletcher) {
            Some(bow) if message.seconds > 0.0 => bow.seconds_left = Some(message.seconds),
            _ => world.end_arrow(shot.fletcher),
        }
    }

    fn abort(world: &mut World, fletcher: Entity) {
        world.get_mut::<Self>(fletcher).into_iter().for_each(|bow| bow.seconds_left = None);
    }
}

#[system(stage = Presentation)]
pub(super) mod time_logs {
    use super::*;

    struct Outputs {
        bow: Required<LogBow>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        let Some(seconds) = outputs.bow.seconds_left else { return };
        outputs.bow.seconds_left = count_down(seconds, cx.dt());
        if outputs.bow.seconds_left.is_none() {
            cx.apply(cx.entity(), |world, fletcher| {
                // Another arrow may have interrupted meanwhile.
                if world.get::<LogBow>(fletcher).is_some_and(|bow| bow.seconds_left.is_none()) {
                    world.end_arrow(fletcher);
                }
            });
        }
    }
}

/// Shows each arrow as one timed line of its [`Dialogue`]. Its cells are the words, who says them, and seconds.
///
/// A blank name is that of the speaker's entity, and blank seconds come from the [`ReadingPace`].
#[derive(Clone, Copy, Debug, Default, Component)]
#[component(requires(ReadingPace))]
pub struct SubtitleBow;

impl Bow for SubtitleBow {
    type Payload = DialogueLine;

    const CELLS: usize = 3;

    fn parse(_: &Arrow, cells: &[&str]) -> Result<DialogueLine, DataError> {
        let (text, name) = (cells[0].trim(), Some(cells[1].trim()).filter(|name| !name.is_empty()));
        if text.is_empty() {
            return Err(DataError::new("a subtitle needs words in its first payload cell"));
        }
        Ok(DialogueLine {
            name: name.map(Into::into),
            seconds: parse_seconds(cells[2]).map_err(DataError::new)?,
            ..DialogueLine::new(text)
        })
    }

    fn send(world: &mut World, shot: &Shot, line: &DialogueLine) {
        let name = line.name.clone().or_else(|| Some(world.get::<Name>(shot.speaker)?.as_str().into()));
        world.show_line(shot.fletcher, DialogueLine { name, ..line.clone() });
    }
}

#[system(stage = Presentation)]
pub(super) mod end_subtitles {
    use super::*;

    struct Inputs {
        _bow: Required<SubtitleBow>,
        dialogue: Required<Dialogue>,
    }

    fn on_next(inputs: &Inputs, _: &NextLine, cx: &mut Context) {
        let Some(line) = inputs.dialogue.line.clone() else { return };
        cx.apply(cx.entity(), move |world, fletcher| {
            // Another arrow may have taken its place meanwhile.
            if world.get::<Dialogue>(fletcher).is_some_and(|dialogue| dialogue.line == Some(line)) {
                world.end_arrow(fletcher);
            }
        });
    }
}
