//! The system that runs emitters.

use leveret_core::prelude::*;

use crate::{PlaySound, SoundBus, SoundBuses, SoundEmitter, SoundEnded, SoundPlace, SoundState, StopSound};

/// Starts, advances and ends each emitter's sounds.
#[system(stage = Presentation)]
pub mod play_sounds {
    use super::*;

    struct Inputs {
        emitter: Required<SoundEmitter>,
        place: Required<SoundPlace>,
        transform: Optional<WorldTransform, FromSelfOrParents>,
        bus: Optional<SoundBus, FromSelfOrParents>,
        buses: Res<SoundBuses>,
    }

    struct Outputs {
        state: Required<SoundState>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let emitter = inputs.emitter;
        if emitter.autoplay && !outputs.state.has_begun && emitter.takes().next().is_some() {
            outputs.state.play(emitter, &PlaySound::default(), cx.random().u64());
        }
        if outputs.state.track.playbacks.is_empty() {
            return;
        }

        let state = &mut *outputs.state;
        state.take_edits(emitter, || cx.random().u64());
        state.follow(emitter, inputs.transform.map(|_| inputs.place), inputs.bus, cx.time().frame());
        if !state.is_faulty
            && let Err(cause) = check(emitter, inputs.bus, inputs.buses)
        {
            state.is_faulty = true;
            report(cx, cause);
        }

        let mut any_ended = false;
        state.track.advance(inputs.buses.dt(state.track.bus(), cx.time()), |playback, stopped| {
            any_ended = true;
            let ended = SoundEnded { emitter: cx.entity(), sound: playback.sound.clone(), stopped };
            cx.send(To::Itself | To::Ancestors, ended);
        });
        // Commands come before events, so this waits a round for those above to hear of the end.
        if any_ended && emitter.despawn_when_done && !state.is_playing() {
            cx.send(To::Itself, Done);
        }
    }

    fn on_play(inputs: &Inputs, outputs: &mut Outputs, request: &PlaySound, cx: &mut Context) {
        outputs.state.play(inputs.emitter, request, cx.random().u64());
        // The entity may be gone before its next update.
        let place = inputs.transform.map(|transform| SoundPlace { position: transform.translation(), ..*inputs.place });
        outputs.state.follow(inputs.emitter, place.as_ref(), inputs.bus, cx.time().frame());
    }

    fn on_stop(outputs: &mut Outputs, request: &StopSound) {
        outputs.state.stop(request.fade);
    }

    fn on_done(_: &Done, cx: &mut Context) {
        cx.apply(cx.entity(), despawn_unless_playing);
    }
}

#[derive(Event)]
#[data(internal)]
struct Done;

fn despawn_unless_playing(world: &mut World, entity: Entity) {
    if !world.get::<SoundState>(entity).is_some_and(SoundState::is_playing) {
        _ = world.despawn(entity);
    }
}

fn check(emitter: &SoundEmitter, bus: Option<&SoundBus>, buses: &SoundBuses) -> Result<(), String> {
    match emitter.stray_field() {
        Some((field, value)) => Err(format!("its `{field}` is {value}, which is out of range")),
        None => bus.map_or(Ok(()), |bus| buses.check(&bus.0)),
    }
}

fn report(cx: &mut Context, cause: String) {
    cx.apply(cx.entity(), move |world, entity| {
        let path = world.path(entity);
        world.report(format_args!("the SoundEmitter of `{path}` plays as well as it can, but {cause}"));
    });
}
