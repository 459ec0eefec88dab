//! Carrying out what parallel handlers ask by event.
//!
//! That takes the whole world, so it happens in a command. Commands are ordered by entity, but an attempt must see
//! the flag that was set just before it, so requests wait in one queue, in the order that they were delivered.

use std::collections::VecDeque;

use leveret_core::prelude::*;

use super::hand::Change;
use super::{
    Archer, ArrowBundle, ArrowId, Attempt, Attempted, DropArrows, DumpArrows, EndArrow, FireArrow, Fletcher,
    RestartArcher, SetFlag, announce, archer, attempt, fletcher, scope,
};

/// Each with its target and its sender. It is empty in any save, since commands are applied first.
#[derive(Default, Resource)]
#[data(transient)]
pub(super) struct NarrativeRequests(VecDeque<(Request, Entity, Option<Entity>)>);

enum Request {
    Attempt(Attempt),
    Fire(FireArrow),
    Change(ArrowBundle, fn(Vec<ArrowId>) -> Change),
    Restart,
    End,
    Set(SetFlag),
}

impl NarrativeRequests {
    fn add(&mut self, request: Request, cx: &mut Context<'_>) {
        self.0.push_back((request, cx.entity(), cx.sender()));
        cx.defer(Self::serve);
    }

    fn serve(world: &mut World) {
        while let Some((request, entity, asker)) = world.resource_mut::<Self>().and_then(|queue| queue.0.pop_front()) {
            if let Some(answer) = request.carry_out(world, entity, asker) {
                match asker {
                    Some(asker) => world.send(asker, answer),
                    None => announce(world, || answer),
                }
            }
        }
    }
}

impl Request {
    fn carry_out(self, world: &mut World, entity: Entity, asker: Option<Entity>) -> Option<Attempted> {
        match self {
            Self::Attempt(attempt) => return Some(archer::attempt(world, entity, &attempt, asker)),
            Self::Fire(fire) => return Some(attempt::fire(world, entity, &fire.arrow, &fire.attempt, asker)),
            Self::Change(bundle, change) => archer::change(world, entity, &bundle, change),
            Self::Restart => archer::restart(world, entity),
            Self::End => fletcher::end(world, entity),
            Self::Set(SetFlag { name, value }) => scope::set_seen_by(world, entity, name, value),
        }
        None
    }
}

#[system(stage = Decision)]
pub(super) mod serve_narrative {
    use super::*;

    /// A routed event passes entities that it is not meant for.
    struct Inputs {
        archer: Optional<Archer>,
        fletcher: Optional<Fletcher>,
    }

    struct Outputs {
        requests: Res<NarrativeRequests>,
    }

    fn on_attempt(inputs: &Inputs, outputs: &mut Outputs, attempt: &Attempt, cx: &mut Context) {
        if inputs.archer.is_some() {
            outputs.requests.add(Request::Attempt(attempt.clone()), cx);
        }
    }

    fn on_dump(inputs: &Inputs, outputs: &mut Outputs, dump: &DumpArrows, cx: &mut Context) {
        if inputs.archer.is_some() {
            outputs.requests.add(Request::Change(dump.0.clone(), Change::Dump), cx);
        }
    }

    fn on_drop(inputs: &Inputs, outputs: &mut Outputs, drop: &DropArrows, cx: &mut Context) {
        if inputs.archer.is_some() {
            outputs.requests.add(Request::Change(drop.0.clone(), Change::Drop), cx);
        }
    }

    fn on_restart(inputs: &Inputs, outputs: &mut Outputs, _: &RestartArcher, cx: &mut Context) {
        if inputs.archer.is_some() {
            outputs.requests.add(Request::Restart, cx);
        }
    }

    fn on_fire(inputs: &Inputs, outputs: &mut Outputs, fire: &FireArrow, cx: &mut Context) {
        if inputs.fletcher.is_some() {
            outputs.requests.add(Request::Fire(fire.clone()), cx);
        }
    }

    fn on_end(inputs: &Inputs, outputs: &mut Outputs, _: &EndArrow, cx: &mut Context) {
        if inputs.fletcher.is_some() {
            outputs.requests.add(Request::End, cx);
        }
    }

    fn on_set(outputs: &mut Outputs, set: &SetFlag, cx: &mut Context) {
        outputs.requests.add(Request::Set(set.clone()), cx);
    }
}
