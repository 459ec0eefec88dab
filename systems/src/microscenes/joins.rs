//! Finding joins that wait for what can never all arrive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use leveret_core::reflect::DataError;

use super::Microscene;

/// For each stack that branches, the outputs of which it must take one.
type Choices<'a> = BTreeMap<&'a Arc<str>, BTreeSet<usize>>;

/// What it takes for a step to run.
#[derive(Clone)]
enum Prospect<'a> {
    Needs(Choices<'a>),
    /// Nothing that leads to it is connected to a root, which is how steps are set aside.
    Unconnected,
    /// It is a dead join or follows one, and that is reported once.
    Dead,
}

/// Where an arrival comes from. A root has no name.
type Arrival<'a> = (Option<&'a Arc<str>>, Prospect<'a>);

/// Each step's needs are copied to those after it, so a huge graph of stacks would take too long. It is let through.
const MOST_WORK: usize = 2_000_000;

impl Microscene {
    /// The graph is sound.
    pub(super) fn dead_joins(&self) -> Vec<DataError> {
        let mut arrivals = BTreeMap::<_, Vec<Arrival<'_>>>::new();
        for target in self.entry.0.iter().chain(&self.exit.0) {
            arrivals.entry(target).or_default().push((None, Prospect::Needs(Choices::new())));
        }
        let (mut doubts, mut work) = (Vec::new(), 0);
        for name in self.in_order().unwrap_or_default() {
            let prospect = join(arrivals.remove(name).unwrap_or_default()).unwrap_or_else(|cause| {
                let cause = format_args!("this join can never fire, since it waits for {cause}");
                doubts.push(DataError::new(cause).within(name).within("steps"));
                Prospect::Dead
            });
            let (step, mut ways) = (&self.steps[name], BTreeMap::<_, BTreeSet<_>>::new());
            for (output, next) in step.outputs().enumerate() {
                next.0.iter().for_each(|target| _ = ways.entry(target).or_default().insert(output));
            }
            for (target, outputs) in ways {
                let mut prospect = prospect.clone();
                if let Prospect::Needs(choices) = &mut prospect {
                    choices.extend(step.branches().then_some((name, outputs)));
                    work += choices.values().map(BTreeSet::len).sum::<usize>();
                }
                if work > MOST_WORK {
                    return doubts;
                }
                arrivals.entry(target).or_default().push((Some(name), prospect));
            }
        }
        doubts
    }

    /// Steps that wait for both `entry` and `exit`, and so are passed over by a skip. The graph is sound.
    pub(super) fn skipped_closings(&self) -> Vec<DataError> {
        let (mut opening, mut closing) = (BTreeSet::from_iter(&self.entry.0), BTreeSet::from_iter(&self.exit.0));
        let mut doubts = Vec::new();
        for name in self.in_order().unwrap_or_default() {
            match (opening.contains(name), closing.contains(name)) {
                (true, true) => {
                    let cause = "this join can never fire after a skip, since it waits for both `exit` and what follows \
                                 `entry`. `exit` comes last by itself, so remove the other edge";
                    doubts.push(DataError::new(cause).within(name).within("steps"));
                }
                (true, _) => opening.extend(self.steps[name].targets()),
                (_, true) => closing.extend(self.steps[name].targets()),
                _ => {}
            }
        }
        doubts
    }
}

fn join(arrivals: Vec<Arrival<'_>>) -> Result<Prospect<'_>, String> {
    let (mut all, mut stray) = (None::<Choices<'_>>, None);
    if arrivals.iter().any(|(_, prospect)| matches!(prospect, Prospect::Dead)) {
        return Ok(Prospect::Dead);
    }
    for (from, prospect) in arrivals {
        let Prospect::Needs(choices) = prospect else {
            stray = from;
            continue;
        };
        let all = all.get_or_insert_default();
        for (stack, outputs) in choices {
            let allowed = all.entry(stack).or_insert_with(|| outputs.clone());
            allowed.retain(|output| outputs.contains(output));
            if allowed.is_empty() {
                return Err(format!("two branches of `{stack}`, which takes only one"));
            }
        }
    }
    match (all, stray) {
        (Some(_), Some(stray)) => Err(format!("`{stray}`, which neither `entry` nor `exit` leads to")),
        (all, _) => Ok(all.map_or(Prospect::Unconnected, Prospect::Needs)),
    }
}
