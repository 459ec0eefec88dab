//! Microscenes and behaviour trees that wait, and state machines that tick, each against `iterate`.

use std::time::Duration;

use leveret_core::prelude::*;
use leveret_systems::behaviour::{BehaviourTree, BehaviourTrees, Branch, BranchState, TreeRun};
use leveret_systems::microscenes::{GameMicroscenes, Step, nodes, stacks};
use leveret_systems::microscenes::{GraphState, GraphStatus, Microscene, Microscenes, Node, NodeContext, Progress};
use leveret_systems::scripts::Outcome;
use leveret_systems::states::{GameStates, MachineRun, State, StateContext, StateMachine, StateMachines};

use crate::check::compare;
use crate::contender::Contender;
use crate::measure::{Sampler, take_turns};
use crate::workloads::Workload;

/// How many graphs or machines there are.
pub const SCRIPTED: usize = 10_000;
/// How many entities `iterate` has.
pub const ITERATED: usize = 100_000;

/// What each entity runs.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum Script {
    /// A graph at a `Wait`.
    Timer,
    /// A graph at a `WaitForEvent`, on an entity of its own.
    Event,
    /// A graph at a race of the two.
    Race,
    /// A graph at a node that is updated in every tick.
    Polling,
    /// A machine whose state counts its updates.
    Machine,
    /// A tree at a `Wait`, below a branch that a variable would have take over.
    Tree,
    /// The same tree, at a node that is updated in every tick.
    PollingTree,
}

impl Script {
    /// All of them.
    pub const ALL: [Self; 7] =
        [Self::Timer, Self::Event, Self::Race, Self::Polling, Self::Machine, Self::Tree, Self::PollingTree];

    /// In tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timer => "Graphs that wait for a time",
            Self::Event => "Graphs that wait for an event",
            Self::Race => "Graphs that race the two",
            Self::Polling => "Graphs whose node never sleeps",
            Self::Machine => "Machines with an `update`",
            Self::Tree => "Trees that wait, and watch a variable",
            Self::PollingTree => "Trees whose leaf never sleeps",
        }
    }
}

#[derive(Event)]
struct Knock;

#[derive(Node)]
struct Poll {
    until_frame: u64,
}

impl Node for Poll {
    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::finished_if(cx.time().frame() >= self.until_frame))
    }
}

#[derive(State)]
struct Counting {
    updates: u64,
}

impl State for Counting {
    fn update(&mut self, _: &mut StateContext) -> Outcome {
        self.updates += 1;
        Ok(())
    }
}

struct Cast {
    game: Game,
    frames: u64,
}

impl Cast {
    fn new(script: Script, count: usize, threads: usize) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        game.add_module(Microscenes).add_node::<Poll>().add_module(StateMachines).add_state::<Counting>();
        game.add_module(BehaviourTrees);
        let (world, timer) = (game.world_mut(), nodes::Wait::new(Duration::from_secs(1_000_000_000)));
        for _ in 0..count {
            let knock = nodes::WaitForEvent::new::<Knock>(world.spawn(()));
            let graph = |step| Microscene::default().with_entry("wait").with_step("wait", step);
            let alarm = Branch::leaf(nodes::Empty).and(|branch| branch.r#while = "alarmed".parse().ok());
            let tree = |leaf| BehaviourTree::new(Branch::select([alarm, leaf]));
            match script {
                Script::Timer => world.spawn(graph(Step::node(timer))),
                Script::Event => world.spawn(graph(Step::node(knock))),
                Script::Race => world.spawn(graph(Step::stack(stacks::First).with(timer).with(knock))),
                Script::Polling => world.spawn(graph(Step::node(Poll { until_frame: u64::MAX }))),
                Script::Machine => world.spawn(StateMachine::single().starting_in(Counting { updates: 0 })),
                Script::Tree => world.spawn(tree(Branch::leaf(timer))),
                Script::PollingTree => world.spawn(tree(Branch::leaf(Poll { until_frame: u64::MAX }))),
            };
        }
        let mut cast = Self { game, frames: 0 };
        cast.time(10);
        cast
    }
}

impl Contender for Cast {
    fn step(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).expect("no system fails");
        self.frames += 1;
    }

    /// How many graphs are executing, trees are at their last leaf, and machines have had every update.
    fn result(&mut self) -> Vec<f32> {
        let world = self.game.world();
        let graphs =
            world.query::<&GraphStatus>().filter(|(_, it)| it.is_executing && it.state == GraphState::Executing);
        let states = world.query::<&MachineRun>().filter_map(|(_, run)| run.state::<Counting>());
        let trees = world.entities().filter_map(|entity| TreeRun::outline(world, entity).pop());
        let trees = trees.filter(|leaf| leaf.state == BranchState::Running);
        vec![(graphs.count() + trees.count() + states.filter(|state| state.updates == self.frames).count()) as f32]
    }
}

/// Microseconds for a frame of the script and for one of `iterate`, sampled in turn, and then the allocations in 100 more
/// frames of the script, which `count_allocations` counts while it calls its argument.
///
/// # Errors
/// If a graph has stopped, or a machine has missed an update.
pub fn measure(
    script: Script,
    threads: usize,
    count_allocations: impl FnOnce(&mut dyn FnMut()) -> usize,
) -> Result<[f64; 3], String> {
    let iterate = Workload::named("iterate").ok_or("there is no `iterate`")?.ours(1.0, threads).build();
    let [mut cast, mut iterate] = [Box::new(Cast::new(script, SCRIPTED, threads)), iterate].map(Sampler::new);
    take_turns(vec![&mut cast, &mut iterate]);
    let allocations = count_allocations(&mut || _ = cast.contender.time(100));
    compare(&cast.contender.result(), &[SCRIPTED as f32]).map_err(|mismatch| format!("{script:?}: {mismatch}"))?;
    Ok([cast.micros(), iterate.micros(), allocations as f64])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_graph_waits_and_every_machine_is_updated() {
        for script in Script::ALL {
            assert_eq!(Cast::new(script, 50, 2).result(), [50.0], "{script:?}");
        }
    }
}
