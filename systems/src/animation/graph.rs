//! States and the transitions between them, as an asset.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use leveret_assets::{Asset, LoadError, Loading};
use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, fingerprint, nearest};

use super::condition::{Condition, is_name};
use super::layer::Mask;
use super::motion::{Blend, MOST_BLENDED};
use super::symbol::Symbol;
use super::{AnimationLayer, Animator, LayerMode, Motion};

/// The newest version of the file's format.
const VERSION: u32 = 1;
/// Checking stops here, since looking for near names is slow.
const MOST_FAULTS: usize = 200;

/// Chooses an [`Animator`]'s motions from its parameters. It comes from a file that ends in `.animation.yaml`.
#[derive(Clone, Debug, Data)]
pub struct AnimationGraph {
    /// Each with the value that it has until the game sets it.
    parameters: BTreeMap<Symbol, Number>,
    /// Parameters that are set for one frame.
    triggers: Vec<Symbol>,
    /// Each goes over those before it.
    layers: Vec<Machine>,
    #[data(skip)]
    fingerprint: u64,
}

#[derive(Clone, Copy, Debug, Data)]
#[data(from(bool))]
struct Number(f32);

impl From<bool> for Number {
    fn from(flag: bool) -> Self {
        Self(flag.into())
    }
}

#[derive(Clone, Debug, Data)]
struct Machine {
    /// The first state. It may be left out if there is only one.
    start: Option<Symbol>,
    states: BTreeMap<Symbol, Motion>,
    /// The first that is open is taken.
    transitions: Vec<Transition>,
    #[data(default = 1.0, range(0.0, 1.0))]
    weight: f32,
    mode: LayerMode,
    mask: Mask,
}

#[derive(Clone, Debug, Data)]
struct Transition {
    /// Left out, it is every state but the one that it leads to.
    from: States,
    to: Option<Symbol>,
    when: Option<Condition>,
    /// How many passes of the state must have played. A motion that has finished has played enough.
    #[data(positive_or_zero)]
    after: f32,
    /// In seconds.
    #[data(positive_or_zero)]
    fade: f32,
}

#[derive(Clone, Debug, Default, Data)]
#[data(from(Symbol))]
struct States(Vec<Symbol>);

impl From<Symbol> for States {
    fn from(only: Symbol) -> Self {
        Self(vec![only])
    }
}

impl AnimationGraph {
    /// Takes at most one transition in each layer.
    pub(super) fn step(&self, animator: &mut Animator) {
        let earlier = animator.graph_version.replace(self.fingerprint);
        let is_new = earlier != Some(self.fingerprint);
        let Animator { layers, parameters, .. } = animator;
        if is_new {
            // What only an earlier graph declared is no mistake of the game's.
            parameters.retain(|name, _| earlier.is_none() || self.declares(name));
            for (name, first) in &self.parameters {
                parameters.entry(name.clone()).or_insert(first.0);
            }
            let dropped = layers.iter_mut().skip(self.layers.len()).filter(|layer| layer.state.is_some());
            dropped.for_each(|layer| *layer = AnimationLayer::default());
        }
        layers.resize_with(layers.len().max(self.layers.len()), AnimationLayer::default);
        for (machine, layer) in self.layers.iter().zip(layers) {
            if is_new || layer.state.is_none() {
                machine.set_up(layer);
            }
            if let Some(open) = machine.transitions.iter().find(|transition| transition.is_open(layer, parameters)) {
                machine.enter(open.to.as_ref(), open.fade, layer);
            }
        }
        for trigger in &self.triggers {
            parameters.get_mut(trigger).into_iter().for_each(|value| *value = 0.0);
        }
    }

    /// Tells of each name that the game has set and this graph lacks, unless it is among those `reported`.
    pub(super) fn report_undeclared(&self, animator: &Animator, reported: &mut BTreeSet<Symbol>, cx: &mut Context) {
        for name in animator.parameters.keys().filter(|&name| !self.declares(name) && reported.insert(name.clone())) {
            let cause = format!("has no parameter or trigger `{name:.80}`{}", hint(name, self.declared()));
            cx.apply(cx.entity(), move |world, entity| {
                let path = world.path(entity);
                world.report(format_args!("the graph of the `Animator` on `{path}` {cause}"));
            });
        }
    }

    fn declared(&self) -> impl Iterator<Item = &Symbol> {
        self.parameters.keys().chain(&self.triggers)
    }

    fn declares(&self, name: &Symbol) -> bool {
        self.parameters.contains_key(name) || self.triggers.contains(name)
    }
}

impl Machine {
    /// A layer keeps its state and its place in it, if an edited graph still has that state.
    fn set_up(&self, layer: &mut AnimationLayer) {
        (layer.weight, layer.mode, layer.mask) = (self.weight, self.mode, self.mask.clone());
        match layer.state.as_ref().and_then(|state| self.states.get(state)) {
            Some(motion) => layer.motion = motion.clone(),
            None => self.enter(self.start.as_ref().or(self.states.keys().next()), 0.0, layer),
        }
    }

    fn enter(&self, state: Option<&Symbol>, fade: f32, layer: &mut AnimationLayer) {
        if let Some(motion) = state.and_then(|state| self.states.get(state)) {
            layer.switch(motion.clone(), fade);
            layer.state = state.cloned();
        }
    }
}

impl Transition {
    fn is_open(&self, layer: &AnimationLayer, parameters: &BTreeMap<Symbol, f32>) -> bool {
        let leaves = match &self.from.0[..] {
            [] => layer.state != self.to,
            states => layer.state.as_ref().is_some_and(|state| states.contains(state)),
        };
        leaves
            && (layer.playhead.finished || layer.playhead.travelled >= self.after.into())
            && self.when.as_ref().is_none_or(|when| when.holds(parameters))
    }
}

impl Asset for AnimationGraph {
    type Content = Self;

    const EXTENSIONS: &'static [&'static str] = &["animation.yaml", "animation.yml"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        cx.yaml(VERSION)
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(content: Self) -> Result<Self, DataError> {
        Ok(Self { fingerprint: fingerprint(&content), ..content })
    }

    fn check(graph: &Self) -> Vec<DataError> {
        let mut check = Check { graph, faults: Vec::new() };
        check.graph();
        check.faults
    }
}

fn hint<'a>(name: &Symbol, known: impl Iterator<Item = &'a Symbol>) -> String {
    nearest(name.as_str(), known.map(Symbol::as_str))
        .map(|it| format!(". Did you mean `{it:.80}`?"))
        .unwrap_or_default()
}

/// The keys and indices that lead to a place in the file.
type Place<'a> = &'a [&'a dyn Display];

struct Check<'a> {
    graph: &'a AnimationGraph,
    faults: Vec<DataError>,
}

impl Check<'_> {
    fn fault(&mut self, place: Place, cause: impl Display) {
        self.faults.push(place.iter().rev().fold(DataError::new(cause), DataError::within));
    }

    fn unknown<'a>(&mut self, place: Place, what: &str, name: &Symbol, known: impl Iterator<Item = &'a Symbol>) {
        if self.faults.len() < MOST_FAULTS {
            self.fault(place, format_args!("there is no {what} `{name:.80}`{}", hint(name, known)));
        }
    }

    fn parameter(&mut self, place: Place, name: &Symbol) {
        if !self.graph.declares(name) {
            self.unknown(place, "parameter or trigger", name, self.graph.declared());
        }
    }

    fn state(&mut self, place: Place, name: &Symbol, machine: &Machine) {
        if !machine.states.contains_key(name) {
            self.unknown(place, "state", name, machine.states.keys());
        }
    }

    fn graph(&mut self) {
        const NAMING: &str = "a name has only letters, digits, `_`, `-` and `.`, and is not `and`, `or` or `not`";
        let AnimationGraph { parameters, triggers, layers, .. } = self.graph;
        for (name, first) in parameters {
            if !is_name(name.as_str()) {
                self.fault(&[&"parameters", name], format_args!("`{name:.80}`: {NAMING}"));
            } else if !first.0.is_finite() {
                self.fault(&[&"parameters", name], format_args!("`{name:.80}` must be a finite number"));
            }
        }
        for (index, name) in triggers.iter().enumerate() {
            if !is_name(name.as_str()) {
                self.fault(&[&"triggers", &index], format_args!("`{name:.80}`: {NAMING}"));
            } else if parameters.contains_key(name) {
                self.fault(&[&"triggers", &index], format_args!("`{name:.80}` is under `parameters` too"));
            }
        }
        if layers.is_empty() {
            self.fault(&[&"layers"], "a graph needs `layers`, a list of at least one");
        }
        layers.iter().enumerate().for_each(|(layer, machine)| self.machine(layer, machine));
    }

    fn machine(&mut self, layer: usize, machine: &Machine) {
        match (&machine.start, machine.states.len()) {
            (_, 0) => self.fault(&[&"layers", &layer], "a layer needs `states`"),
            (Some(start), _) => self.state(&[&"layers", &layer, &"start"], start, machine),
            (None, 1) => {}
            (None, _) => self.fault(&[&"layers", &layer], "a layer of several states needs a `start`"),
        }
        for (name, _) in machine.mask.iter().filter(|(_, weight)| !(0.0..=1.0).contains(*weight)) {
            self.fault(&[&"layers", &layer, &"mask", name], "a mask's weights are from 0 to 1");
        }
        for (name, motion) in &machine.states {
            self.motion(&[&"layers", &layer, &"states", name], motion);
        }
        for (index, transition) in machine.transitions.iter().enumerate() {
            self.transition(&[&"layers", &layer, &"transitions", &index], transition, machine);
        }
    }

    fn motion(&mut self, place: Place, motion: &Motion) {
        if !motion.speed.is_finite() {
            self.fault(&[place, &[&"speed"]].concat(), "a speed must be finite");
        }
        let Some(Blend { x, y, clips }) = &motion.blend else { return };
        if motion.clip.is_some() {
            self.fault(place, "a state has a `clip` or a `blend`, but not both");
        }
        let place = &[place, &[&"blend"]].concat()[..];
        if x.is_none() {
            self.fault(place, "a blend needs `x`, the name of a parameter");
        }
        for (axis, name) in [("x", x), ("y", y)] {
            name.iter().for_each(|name| self.parameter(&[place, &[&axis]].concat(), name));
        }
        if !(1..=MOST_BLENDED).contains(&clips.len()) {
            return self.fault(place, format_args!("a blend needs from 1 to {MOST_BLENDED} `clips`"));
        }
        for (index, point) in clips.iter().enumerate() {
            let cause = if !point.x.is_finite() || !point.y.is_finite() {
                "a clip's `x` and `y` must be finite"
            } else if point.y != 0.0 && y.is_none() {
                "this clip has a `y`, but the blend names no parameter for it"
            } else if clips[..index].iter().any(|other| (other.x, other.y) == (point.x, point.y)) {
                "an earlier clip is at the same point; give each its own `x` or `y`"
            } else {
                continue;
            };
            self.fault(&[place, &[&"clips", &index]].concat(), cause);
        }
    }

    fn transition(&mut self, place: Place, transition: &Transition, machine: &Machine) {
        for (index, from) in transition.from.0.iter().enumerate() {
            self.state(&[place, &[&"from", &index]].concat(), from, machine);
        }
        match &transition.to {
            Some(to) => self.state(&[place, &[&"to"]].concat(), to, machine),
            None => self.fault(place, "a transition needs `to`, the name of a state"),
        }
        let when = &[place, &[&"when"]].concat()[..];
        match transition.when.as_ref().map(Condition::parameters) {
            Some(Ok(names)) => names.for_each(|name| self.parameter(when, name)),
            Some(Err(cause)) => self.fault(when, cause),
            None => {}
        }
    }
}
