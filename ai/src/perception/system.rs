//! The systems that keep each entity's awareness.

use leveret_core::Mut;
use leveret_core::prelude::*;
use leveret_physics::{Character, Collider, Mask, Probe, Space};
use leveret_systems::states::{VariableType, Variables};

use super::hearing::Noises;
use super::noticeable::{Sights, middle_and_head};
use super::sight::{Look, Rays};
use super::{Awareness, Hearing, Inform, Memory, Relation, Sense, Sight, Team, Teams};
use crate::Steering;

/// Between looks, what is in view is followed unless it moves more metres than this in a step.
const FASTEST: f32 = 1.0;

fn relation(teams: Option<&Teams>, one: Option<&Team>, other: Option<&Team>) -> Relation {
    teams.unwrap_or(const { &Teams { alliances: Vec::new(), neutral: Vec::new() } }).relation(one, other)
}

/// Brings each [`Awareness`] up to date, ahead of the state machines' `fixed_update`.
#[system(stage = Input)]
pub mod perceive {
    use super::*;

    struct Inputs {
        placement: Required<WorldTransform>,
        sight: Optional<Sight>,
        hearing: Optional<Hearing>,
        team: Optional<Team, FromSelfOrParents>,
        character: Optional<Character>,
        collider: Optional<Collider>,
        steering: Optional<Steering>,
        placements: Lookup<WorldTransform>,
        sights: Res<Sights>,
        noises: Res<Noises>,
        teams: Option<Res<Teams>>,
        space: Option<Res<Space>>,
    }

    struct Outputs {
        awareness: Required<Awareness>,
        variables: Optional<Variables>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (awareness, position) = (&mut *outputs.awareness, inputs.placement.translation());
        for memory in awareness.memories.iter_mut().filter(|memory| memory.is_in_view) {
            match inputs.placements.get(memory.entity).map(WorldTransform::translation) {
                // It was seen to go, so there is nothing to remember.
                None => (memory.certainty, memory.is_in_view) = (0.0, false),
                Some(place) if place.distance(memory.place) <= FASTEST => memory.place = place,
                Some(_) => {}
            }
            memory.is_in_view &= inputs.sight.is_some();
        }
        // What is to be forgotten goes before the look, which would otherwise keep it.
        let is_forgetting = awareness.memories.iter().any(|memory| memory.certainty <= 0.0);
        if let Some(sight) = inputs.sight.filter(|sight| sight.is_due(cx) && !is_forgetting) {
            let (eye, forward) = view(inputs);
            let mut look = Look { sight, position, forward, rays: rays(inputs, eye, &sight.mask, cx) };
            look.take(inputs.sights, |team| relation(inputs.teams, inputs.team, team), awareness, cx);
        }
        awareness.age(inputs.sight.map_or(0.0, |sight| sight.reaction), cx);
        if let Some(hearing) = inputs.hearing {
            listen(inputs, hearing, awareness, cx);
        }
        awareness.rank(position);
        if let Some(variables) = &mut outputs.variables {
            publish(awareness, variables);
        }
    }

    fn view(inputs: &Inputs) -> (Vec3, Vec3) {
        let [_, top] = middle_and_head(inputs.placement, inputs.character, inputs.collider, inputs.steering);
        let head = inputs.sight.and_then(|sight| inputs.placements.get(sight.head?));
        inputs.sight.map_or((top, Vec3::NEG_Z), |sight| sight.view(inputs.placement, head, top))
    }

    fn rays<'a>(inputs: &Inputs<'a>, eye: Vec3, mask: &Mask, cx: &Context) -> Rays<'a> {
        Rays { space: inputs.space, probe: Probe::ray(eye, Vec3::X, 0.0).with_mask(mask.clone()), own: cx.entity() }
    }

    fn listen(inputs: &Inputs, hearing: &Hearing, awareness: &mut Awareness, cx: &mut Context) {
        let (position, own, mut ear) = (inputs.placement.translation(), cx.entity(), None);
        for noise in inputs.noises.0.iter().filter(|noise| noise.source != own && hearing.is_in_range(noise, position))
        {
            let relation = relation(inputs.teams, inputs.team, noise.team.as_ref());
            let rays = ear.get_or_insert_with(|| rays(inputs, view(inputs).0, &hearing.mask, cx));
            (rays.probe.finds_dynamic, rays.probe.finds_kinematic) = (false, false);
            if awareness.importance(relation).is_some() && hearing.hears(noise, position, rays) {
                awareness.learn(Memory::blank(noise.source, relation, noise.place), Sense::Hearing, position, cx);
            }
        }
    }
}

#[system]
pub(super) mod take_information {
    use super::*;

    struct Inputs {
        placement: Required<WorldTransform>,
        team: Optional<Team, FromSelfOrParents>,
        teams: Option<Res<Teams>>,
    }

    struct Outputs {
        awareness: Required<Awareness>,
    }

    struct Other {
        team: Optional<Team, FromSelfOrParents>,
    }

    fn on_inform(inputs: &Inputs, outputs: &mut Outputs, other: &Other, told: &Inform, cx: &mut Context) {
        let (position, relation) = (inputs.placement.translation(), relation(inputs.teams, inputs.team, other.team));
        if told.other != cx.entity() {
            outputs.awareness.learn(Memory::blank(told.other, relation, told.place), Sense::Told, position, cx);
            outputs.awareness.rank(position);
        }
    }
}

/// Writes only what differs, since a change wakes the entity's tree.
fn publish(awareness: &Awareness, variables: &mut Mut<Variables>) {
    fn keep<T: VariableType + PartialEq>(variables: &mut Mut<Variables>, name: &str, value: Option<T>) {
        if !name.is_empty() && variables.get(name) != value {
            match value {
                Some(value) => variables.set(name, value),
                None => variables.remove(name),
            }
        }
    }
    let foremost = awareness.foremost();
    keep(variables, &awareness.target_variable, foremost.map(|memory| memory.entity));
    keep(variables, &awareness.place_variable, foremost.map(|memory| memory.place));
    keep(variables, &awareness.sight_variable, Some(foremost.is_some_and(|memory| memory.is_in_sight)));
}
