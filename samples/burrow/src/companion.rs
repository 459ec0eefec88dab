//! When Wick asks for a line. Which one she gets, if any, is up to `assets/story/wick.csv`.

use leveret::prelude::*;
use leveret::systems::narrative::{Flag, Word};

const TOPIC: Flag<Word> = Flag::new("Topic");

pub struct Company;

impl Module for Company {
    fn build(self, game: &mut Game) {
        game.add_system(remark).add_system(voice);
    }
}

/// An archer who comments on the adventure.
#[derive(Component)]
struct Companion {
    /// The seconds of silence after which she offers a hint.
    #[data(positive)]
    patience: f32,
    #[data(internal)]
    silence: f32,
}

/// Something has happened that the companion may have a word on.
#[derive(Event)]
#[event(everyone)]
pub struct Remark(Word);

impl Remark {
    pub fn on(topic: &str) -> Self {
        Self(topic.into())
    }
}

/// Sounds its emitter at each line that its own bow shows.
#[derive(Component)]
struct Voice;

#[system]
mod remark {
    use super::*;

    struct Inputs {
        mode: Res<CurrentMode>,
    }

    struct Outputs {
        companion: Required<Companion>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let companion = &mut *outputs.companion;
        if in_mode::<modes::Playing>(inputs.mode) {
            companion.silence += cx.dt();
        }
        if companion.silence > companion.patience {
            companion.silence = 0.0;
            cx.send(To::Itself, Remark::on("Idle"));
        }
    }

    fn on_remark(Remark(topic): &Remark, cx: &mut Context) {
        cx.send(To::Itself, Attempt::default().with(TOPIC, topic.clone()));
    }

    fn on_line(outputs: &mut Outputs, _: &LineShown) {
        outputs.companion.silence = 0.0;
    }
}

#[system]
mod voice {
    use super::*;

    struct Inputs {
        _voice: Required<Voice>,
    }

    fn on_line(shown: &LineShown, cx: &mut Context) {
        if shown.fletcher == cx.entity() {
            cx.send(To::Itself, PlaySound::default());
        }
    }
}
