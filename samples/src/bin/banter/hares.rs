//! When the hares ask for a line. Which one they get, if any, is up to the sheet.

use leveret::prelude::*;
use leveret::systems::narrative::ArrowSent;

use crate::{flags, symbols};

/// One of the watch.
#[derive(Component)]
pub struct Hare {
    /// The most seconds of silence that it can bear.
    #[data(positive)]
    pub patience: f32,
    #[data(internal)]
    silence: f32,
    #[data(internal)]
    is_speaking: bool,
}

/// `hare.yaml` has `hunger` feed each hare's own flag `Hunger`.
#[derive(Component)]
pub struct Belly {
    /// From 0, full, up to 1.
    #[data(range(0.0, 1.0))]
    pub hunger: f32,
    /// How much it grows in a second.
    #[data(positive_or_zero)]
    pub appetite: f32,
}

/// Nods while its hare speaks.
#[derive(Component)]
pub struct Head;

/// They stand up while the flag `Alarm` is set.
#[derive(Component)]
pub struct Ears {
    #[data(internal)]
    are_pricked: bool,
}

#[system]
pub mod talk {
    use super::*;

    struct Inputs {
        dialogue: Required<Dialogue, FromParents>,
    }

    struct Outputs {
        hare: Required<Hare>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let hare = &mut *outputs.hare;
        hare.is_speaking &= inputs.dialogue.line.is_some();
        // Each starts a silence partly fed up, so that the same one does not always break it.
        let head_start = 0.5 * hare.patience * cx.random().f32();
        hare.silence = if inputs.dialogue.line.is_some() { head_start } else { hare.silence + cx.dt() };
        if hare.silence > hare.patience {
            hare.silence = 0.0;
            cx.send(To::Itself, Attempt::default().with(flags::CONCEPT, symbols::IDLE));
        }
    }

    fn on_change(change: &FlagChanged, cx: &mut Context) {
        if change.name == *flags::WEATHER.name() {
            cx.send(To::Itself, Attempt::default().with(flags::CONCEPT, symbols::SKY));
        }
    }

    fn on_sent(outputs: &mut Outputs, ArrowSent(shot): &ArrowSent, cx: &mut Context) {
        outputs.hare.is_speaking = shot.speaker == cx.entity();
    }

    /// The follow-up: all who heard a line look for an answer to it.
    fn on_ended(ArrowEnded(shot): &ArrowEnded, cx: &mut Context) {
        if shot.speaker != cx.entity() {
            let answer = Attempt::default().with(flags::CONCEPT, symbols::ANSWER);
            cx.send(To::Itself, answer.with(flags::AFTER, shot.arrow.id.clone()));
        }
    }
}

#[system]
pub mod get_hungry {
    use super::*;

    struct Outputs {
        belly: Required<Belly>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.belly.hunger = (outputs.belly.hunger + outputs.belly.appetite * cx.dt()).min(1.0);
    }
}

#[system(stage = Animation)]
pub mod bob {
    use super::*;

    struct Inputs {
        _head: Required<Head>,
        hare: Required<Hare, FromParents>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let nod =
            if inputs.hare.is_speaking { 0.15 + 0.15 * (12.0 * cx.time().elapsed().as_secs_f32()).sin() } else { 0.0 };
        ease(&mut outputs.transform, nod, cx);
    }
}

#[system(stage = Animation)]
pub mod prick_ears {
    use super::*;

    struct Outputs {
        ears: Required<Ears>,
        transform: Required<Transform>,
    }

    fn on_change(outputs: &mut Outputs, change: &FlagChanged) {
        if change.name == *flags::ALARM.name() {
            outputs.ears.are_pricked = change.new == Some(true.into());
        }
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        ease(&mut outputs.transform, if outputs.ears.are_pricked { -0.1 } else { 0.6 }, cx);
    }
}

fn ease(transform: &mut Transform, pitch: f32, cx: &Context<'_>) {
    transform.rotation = transform.rotation.slerp(Quat::from_rotation_x(pitch), (15.0 * cx.dt()).min(1.0));
}
