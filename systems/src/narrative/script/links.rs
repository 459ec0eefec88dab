//! Ties a script's variables to flags, and its follow-ups to an archer.

use std::collections::BTreeMap;

use leveret_core::{Component, Entity, Event, FromSelfOrParents, To, World};

use super::{Runner, ScriptValue};
use crate::narrative::{Archer, Attempt, FlagBundle, FlagValue, Goddess, Word, WorldNarrative};

/// How the scripts of an Ink or Yarn bow reach the rest of the game. It comes with the bow.
#[derive(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScriptLinks {
    /// The bundle whose flags are the script's variables. By default, the nearest at or above the bow.
    pub flags: Option<Entity>,
    /// Who is asked for follow-ups. By default, the archer that chose the arrow, or the nearest at or above the bow.
    pub archer: Option<Entity>,
    /// Bundles that follow-ups import, before the linked one and the speaker's.
    pub bundles: Vec<Entity>,
    /// The commands after which a script waits for [`ScriptCommandDone`](super::ScriptCommandDone).
    pub waits_for: Vec<String>,
}

/// Sent to everyone when a script changes a variable, linked to a flag or not.
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptVariableChanged {
    /// Whose bow is playing the script.
    pub fletcher: Entity,
    /// As the script spells it, without Yarn's `$`.
    pub name: String,
    /// What it is now.
    pub value: ScriptValue,
}

/// A script's variables as they were before it ran on, each with its flag.
pub(super) struct Linked {
    bundle: Option<Entity>,
    variables: BTreeMap<String, (ScriptValue, Option<Word>)>,
    pub warnings: Vec<String>,
}

impl Linked {
    /// Gives the script the values of its flags. With `is_typed`, a variable of another type is not linked.
    pub fn copy_in(world: &World, fletcher: Entity, runner: &mut impl Runner, is_typed: bool) -> Self {
        let bundle = linked_bundle(world, fletcher);
        let variables = runner.variables().into_iter().map(|(name, value)| (name, (value, None))).collect();
        let mut linked = Self { bundle, variables, warnings: Vec::new() };
        let mut spellings = BTreeMap::<Word, Vec<String>>::new();
        for name in linked.variables.keys() {
            spellings.entry(Word::from(name.as_str())).or_default().push(name.clone());
        }
        for (flag, value) in bundle.into_iter().flat_map(|bundle| world.bundle_flags(bundle)) {
            let Some(names) = spellings.get(&flag) else { continue };
            let name = names.iter().find(|name| *name == flag.as_str()).unwrap_or(&names[0]);
            if names.len() > 1 && name != flag.as_str() {
                let names = names.join("` and `");
                linked
                    .warnings
                    .push(format!("the flag `{flag}` is ambiguous between `{names}`, so `{name}` is linked"));
            }
            let (value, old) = (from_flag(world, value), &linked.variables[name].0);
            if is_typed && !value.is_like(old) {
                linked
                    .warnings
                    .push(format!("`{name}` is not of the same type as the flag `{flag}`, so is not linked"));
                continue;
            }
            if !value.is_same(old) {
                runner.set(name, value.clone());
            }
            linked.variables.insert(name.clone(), (value, Some(flag)));
        }
        linked
    }

    /// Tells flags and observers what the script has changed since.
    pub fn copy_out(&self, world: &mut World, fletcher: Entity, runner: &impl Runner) -> Result<(), String> {
        for (name, value) in runner.variables() {
            match (self.variables.get(&name), self.bundle) {
                (Some((old, _)), _) if old.is_same(&value) => continue,
                (Some((old, Some(flag))), _) if !old.is_like(&value) => {
                    return Err(format!(
                        "`{name}` was set to `{value}`, which is not of the type of the flag `{flag}`"
                    ));
                }
                (Some((_, Some(flag))), Some(bundle)) => world.set_bundle_flag(bundle, flag.clone(), to_flag(&value)),
                _ => {}
            }
            world.send(To::Everyone, ScriptVariableChanged { fletcher, name, value });
        }
        Ok(())
    }
}

fn linked_bundle(world: &World, fletcher: Entity) -> Option<Entity> {
    let chosen = world.get::<ScriptLinks>(fletcher).and_then(|links| links.flags);
    chosen.or_else(|| world.provider::<FlagBundle, FromSelfOrParents>(fletcher))
}

fn from_flag(world: &World, value: FlagValue) -> ScriptValue {
    match value {
        FlagValue::Bool(value) => value.into(),
        FlagValue::Number(value) => value.into(),
        FlagValue::Symbol(word) => {
            let registered = world.resource::<Goddess>().and_then(|goddess| goddess.symbol(&word));
            registered.unwrap_or(&word).as_str().into()
        }
    }
}

fn to_flag(value: &ScriptValue) -> FlagValue {
    match value {
        ScriptValue::Bool(value) => FlagValue::Bool(*value),
        ScriptValue::Number(value) => FlagValue::Number(*value),
        ScriptValue::Text(text) => FlagValue::Symbol(Word::from(text.as_str())),
    }
}

/// Asks for an arrow in the next frame, with one of `words` for each of the archer's partition flags.
pub(super) fn follow_up(world: &mut World, fletcher: Entity, words: &[String]) -> Result<(), String> {
    let links = world.get::<ScriptLinks>(fletcher).cloned().unwrap_or_default();
    let Some(shot) = world.playing(fletcher) else { return Ok(()) };
    let archer = links.archer.or(shot.archer).or_else(|| world.provider::<Archer, FromSelfOrParents>(fletcher));
    let (archer, partitions) = archer
        .and_then(|archer| Some((archer, &world.get::<Archer>(archer)?.partitions)))
        .ok_or("`then` has no archer to ask; name one in the bow's `ScriptLinks`")?;
    if words.len() != partitions.len() {
        let (flags, given) = (Vec::from_iter(partitions.iter().map(Word::as_str)).join(", "), words.len());
        return Err(format!("`then` needs a word for each of its archer's partitions, [{flags}], but has {given}"));
    }
    let mut attempt = Attempt::default().by(shot.speaker);
    for (flag, word) in partitions.iter().zip(words) {
        attempt = match word.eq_ignore_ascii_case("any") {
            true => attempt.with_all(flag.clone()),
            false => attempt.with(flag.clone(), Word::from(word.as_str())),
        };
    }
    attempt.bundles.extend(links.bundles.into_iter().chain(linked_bundle(world, fletcher)));
    world.attempt_next_frame(archer, attempt);
    Ok(())
}
