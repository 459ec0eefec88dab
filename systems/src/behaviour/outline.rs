//! A tree and its progress as rows of text, for tools and tests.

use std::time::Duration;

use leveret_core::__macros::Family;
use leveret_core::prelude::*;
use leveret_core::reflect::{Kind, OneOf, Shape, Value};

use super::run::Twig;
use super::{BehaviourTree, Branch, BranchState, Times, TreeRun, Verdict};

/// One branch of an [outline](TreeRun::outline).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct BranchOutline {
    /// How many branches are above it.
    pub depth: usize,
    /// Its `name`, or else that of the branch that it runs.
    pub name: Option<String>,
    /// What it does: the name of its node, a key such as `select`, or `check` if it has only conditions.
    pub deed: &'static str,
    /// The parameters of its node that are not at their defaults.
    pub parameters: String,
    /// The doc comment of its node.
    pub doc: &'static str,
    /// Each condition with its key, such as `while foe`, and its last answer if it has been asked.
    pub conditions: Vec<(String, Option<bool>)>,
    /// Its other keys, with their progress: `repeat 2/3`.
    pub decorators: Vec<String>,
    /// What it is doing, or how it last ended.
    pub state: BranchState,
    /// The game time since it started if it is running, and otherwise since it last ended.
    pub age: Option<Duration>,
    /// Why it failed, unless that is only because those below it did.
    pub why: Option<&'static str>,
}

impl TreeRun {
    /// The tree of an entity, from the top down with named branches in place. It is empty while the tree has
    /// [faults](BehaviourTree::faults).
    #[doc(hidden)]
    pub fn outline(world: &World, entity: Entity) -> Vec<BranchOutline> {
        let (mut rows, unreached) = (Vec::new(), Twig::default());
        let Some(tree) = world.get::<BehaviourTree>(entity).filter(|tree| tree.faults().is_empty()) else {
            return rows;
        };
        let mut waiting = vec![(0, &tree.root, world.get::<Self>(entity).map_or(&unreached, |run| &*run.root))];
        while let Some((depth, branch, twig)) = waiting.pop() {
            rows.push(BranchOutline::new(depth, branch, twig, world));
            for (index, inner) in tree.below(branch).iter().enumerate().rev() {
                waiting.push((depth + 1, inner, twig.below.get(index).unwrap_or(&unreached)));
            }
        }
        rows
    }
}

impl BranchOutline {
    fn new(depth: usize, branch: &Branch, twig: &Twig, world: &World) -> Self {
        let since = if twig.is_running() { Some(twig.started) } else { twig.ended };
        let age = since.map(|since| world.time().elapsed().saturating_sub(since));
        let keys = ["if", "when", "while", "until"];
        let answer =
            |key| keys.iter().zip(twig.answers).find(|(other, _)| **other == key).and_then(|(_, answer)| answer);
        let given = branch.node.iter().map(|node| parameters(node, Some(world))).filter(|text| !text.is_empty());
        let filled = branch.with.iter().map(|(path, name)| format!("{path}: ${name}"));
        Self {
            depth,
            name: branch.name.as_deref().or(branch.run.as_deref()).map(str::to_owned),
            deed: branch.deeds().next().unwrap_or("check"),
            parameters: Vec::from_iter(filled.chain(given)).join(", "),
            doc: branch.node.as_ref().map_or("", |node| node.of().shape().doc),
            conditions: branch.tests().map(|(key, test)| (format!("{key} {test}"), answer(key))).collect(),
            decorators: decorators(branch, twig, age),
            state: twig.state,
            age,
            why: twig.why.filter(|_| twig.state == BranchState::Failed),
        }
    }
}

fn decorators(branch: &Branch, twig: &Twig, age: Option<Duration>) -> Vec<String> {
    let count = |key: &str, done: u32, times| match times {
        Times::Count(count) if twig.is_running() => format!("{key} {}/{count}", done.min(count)),
        Times::Count(count) => format!("{key} {count}"),
        Times::Forever => format!("{key} forever"),
    };
    let timer = |key: &str, span: Duration, counts: bool| match age.filter(|&age| counts && age < span) {
        Some(age) => format!("{key} {:.1}/{} s", (span - age).as_secs_f32(), span.as_secs_f32()),
        None => format!("{key} {} s", span.as_secs_f32()),
    };
    let all = [
        branch.policy.map(|policy| format!("policy {policy:?}")),
        branch.weight.map(|weight| format!("weight {weight}")),
        branch.repeat.map(|times| count("repeat", twig.successes.saturating_add(1), times)),
        branch.retry.map(|times| count("retry", twig.failures, times)),
        branch.timeout.map(|span| timer("timeout", span, twig.is_running())),
        branch.cooldown.map(|span| timer("cooldown", span, !twig.is_running())),
        branch.result.map(|verdict| match verdict {
            Verdict::Succeed => "always succeeds".to_owned(),
            Verdict::Fail => "always fails".to_owned(),
            Verdict::Invert => "inverted".to_owned(),
        }),
    ];
    all.into_iter().flatten().collect()
}

/// Its name, then its parameters.
pub(super) fn describe<F: Family + ?Sized>(member: &OneOf<F>, world: Option<&World>) -> String {
    format!("{} {}", member.of(), parameters(member, world))
}

fn parameters<F: Family + ?Sized>(member: &OneOf<F>, world: Option<&World>) -> String {
    let (shape, value): (&'static Shape, _) = (member.of().shape(), member.fields());
    let Kind::Struct(fields) = shape.kind else { return brief(&value, world) };
    let (defaults, open) =
        (shape.default_value().unwrap_or_default(), || fields.iter().filter(|field| !field.internal));
    let is_alone = open().count() == 1;
    let given = open().filter_map(|field| Some((field.name, value.get(field.name)?)));
    let given = given.filter(|&(name, value)| *value != Value::None && (is_alone || defaults.get(name) != Some(value)));
    let spell = |(name, value)| if is_alone { brief(value, world) } else { format!("{name}: {}", brief(value, world)) };
    Vec::from_iter(given.map(spell)).join(", ")
}

fn brief(value: &Value, world: Option<&World>) -> String {
    let list = |parts: &mut dyn Iterator<Item = String>| Vec::from_iter(parts).join(", ");
    match value {
        Value::Text(text) => text.clone(),
        Value::Entity(entity) => world
            .and_then(|world| world.get::<Name>(*entity))
            .map_or_else(|| value.to_string(), |name| name.as_str().to_owned()),
        Value::List(items) => format!("[{}]", list(&mut items.iter().map(|item| brief(item, world)))),
        Value::Map(entries) => {
            list(&mut entries.iter().map(|(key, it)| format!("{}: {}", brief(key, world), brief(it, world))))
        }
        Value::Struct(fields)
            if fields.contains_key("nanoseconds")
                && let Ok(span) = value.to::<Duration>() =>
        {
            format!("{} s", span.as_secs_f32())
        }
        Value::Struct(fields) if let (1, Some(inner)) = (fields.len(), fields.get("0")) => brief(inner, world),
        Value::Struct(fields) if fields.keys().all(|key| key.len() == 1) => {
            format!("[{}]", list(&mut fields.values().map(|axis| brief(axis, world))))
        }
        Value::Struct(fields) => {
            format!("{{{}}}", list(&mut fields.iter().map(|(key, it)| format!("{key}: {}", brief(it, world)))))
        }
        Value::Variant(name, fields) => match fields.get("0").map(|inner| brief(inner, world)) {
            Some(inner) if ["Flag", "Integer", "Number", "Text", "Vector", "Entity"].contains(&&**name) => inner,
            Some(inner) if inner != "[]" => format!("{name} {inner}"),
            _ => name.clone(),
        },
        Value::Shared(_) => "…".to_owned(),
        _ => value.to_string(),
    }
}
