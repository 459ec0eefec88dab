//! What `--check` finds only by knowing the game: types that it has not added, and graphs that were built in code.

use leveret_assets::{Checking, GameCheck, Prefab};
use leveret_core::World;

use super::nodes::{ChangeMode, ChangeState};
use super::{Added, AnyNode, Microscene};
use crate::scripts::{check_prefab, check_world};
use crate::states;

pub(super) fn not_added(noun: &str, name: &str) -> String {
    format!("the {noun} `{name}` is not in the game. Call `add_{noun}::<{name}>()`")
}

#[derive(Default)]
pub(super) struct AllAdded;

impl GameCheck for AllAdded {
    fn prefab(&mut self, prefab: &Prefab, cx: &mut Checking<'_>) {
        check_prefab(prefab, cx, strangers);
    }

    fn finish(&mut self, cx: &mut Checking<'_>) {
        check_world(cx, strangers);
    }
}

fn strangers(graph: &Microscene, world: &World) -> Vec<String> {
    let added = world.resource::<Added>().cloned().unwrap_or_default();
    let of_node = |node: &AnyNode| {
        let state =
            node.get::<ChangeState>().map(|change| &change.state).or_else(|| Some(&node.get::<ChangeMode>()?.0));
        let is_added = added.nodes.get(node.of().position()).is_some();
        (!is_added).then(|| not_added("node", node.of().name())).or_else(|| states::not_added(state?.kind(), world))
    };
    let causes = graph.steps.iter().flat_map(|(name, step)| {
        let stack = step.stack.iter().map(|stack| stack.of()).filter(|of| added.stacks.get(of.position()).is_none());
        let nodes = step.node.iter().chain(step.nodes.iter().flat_map(|stacked| &stacked.node));
        let causes = stack.map(|of| not_added("stack", of.name())).chain(nodes.filter_map(of_node));
        causes.map(move |cause| format!("step `{name}`: {cause}"))
    });
    causes.collect()
}
