//! Named actions and axes, so that gameplay never mentions a key.
//!
//! At the start of a frame, what the devices did passes through the bindings in force and becomes the frame's input.
//! A recording holds that, and a replay supplies it. Systems see nothing else of the player.

mod actions;
mod binding;
mod contexts;
mod device;
mod frame;
mod hardware;
mod layout;
mod live;
mod map;
mod rebinding;
mod replay;
mod spelling;

pub use actions::Actions;
pub use binding::{Binding, Control, Modifiers};
pub use contexts::InputContexts;
pub use device::{Axis, Button, Device, GamepadButton, InputEvent, Key, MouseButton, Stick};
pub use map::InputMap;
pub use rebinding::{Listening, Rebound};
pub use replay::{Recorder, Replay, ReplayError};

use leveret_assets::Assets;
use leveret_core::prelude::*;

use self::frame::Tape;
use crate::Preferences;
use crate::states::modes::CurrentMode;

/// Keeps the [`Actions`], [`InputContexts`] and [`Preferences`] resources, and shows each press once to each phase.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputActions;

impl Module for InputActions {
    fn build(self, game: &mut Game) {
        fn add<R: Resource + Default>(world: &mut World) {
            if world.resource::<R>().is_none() {
                world.insert_resource(R::default());
            }
        }
        let world = game.world_mut();
        add::<Actions>(world);
        add::<InputContexts>(world);
        add::<Preferences>(world);
        add::<Tape>(world);
        if let Some(assets) = world.resource::<Assets>() {
            assets.add_kind::<InputMap>();
        }
        game.add_system(read_input).add_system(present_actions);
    }
}

#[system(stage = First, after = leveret_assets::receive_assets)]
mod read_input {
    use super::*;

    struct Inputs {
        contexts: Res<InputContexts>,
        mode: Option<Res<CurrentMode>>,
        assets: Option<Res<Assets>>,
    }

    struct Outputs {
        actions: Res<Actions>,
        preferences: Res<Preferences>,
        tape: Res<Tape>,
    }

    fn frame_start(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (actions, tape, preferences) = (&mut *outputs.actions, &mut *outputs.tape, &mut *outputs.preferences);
        let live = &mut actions.live;
        live.layout.share_with(preferences);
        live.layout.update(inputs.contexts, inputs.mode.and_then(|mode| mode.current()), live.hardware.presses);
        if std::mem::take(&mut tape.is_played) {
            live.events.clear();
            live.listening = None;
            actions.picks.clear();
        } else {
            live.fill(&mut tape.frame);
            live.layout.share_with(preferences);
            // A clone has lost its skipped fields, as it would in a replay.
            tape.frame.picks.extend_from_slice(&actions.picks);
            actions.picks.clear();
        }
        if let Some(writer) = &mut tape.writer {
            writer.write_frame(&tape.frame, inputs.assets);
        }
        actions.begin_frame(&mut tape.frame, cx.time().is_paused() || cx.time().scale() == 0.0);
        tape.frame.picks.drain(..).for_each(|(route, event)| event.send(route, cx));
    }
}

#[system(stage = First)]
mod present_actions {
    use super::*;

    struct Outputs {
        actions: Res<Actions>,
    }

    fn fixed_update(outputs: &mut Outputs) {
        outputs.actions.begin_step();
    }

    fn update(outputs: &mut Outputs) {
        outputs.actions.begin_update();
    }
}
