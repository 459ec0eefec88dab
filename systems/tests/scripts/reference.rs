//! Random graphs against a naive interpreter, with skips, restarts, and a save and load at a random tick.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::probes::{Fail, Hooks};
use crate::stage::{GraphRun, GraphState, Microscene, StackedNode, Stage, Step, TICK, WorldMicroscenes, nodes, stacks};

const TICKS: usize = 14;

#[derive(Clone, Copy, Debug)]
enum Act {
    /// Finishes in the update of this number.
    Hooks(u32),
    /// For so many ticks.
    Wait(u32),
    Fail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Policy {
    Lone,
    Sequence,
    All,
    First,
    Random,
    Repeat(u32),
}

#[derive(Clone, Debug)]
struct Plan {
    policy: Policy,
    /// Each with the steps that its output leads to. Unless the stack branches, only the first's count.
    acts: Vec<(Act, Vec<usize>)>,
}

#[derive(Clone, Debug)]
struct Graph {
    entry: Vec<usize>,
    exit: Vec<usize>,
    steps: Vec<Plan>,
    skip: bool,
}

impl Plan {
    fn outputs(&self) -> &[(Act, Vec<usize>)] {
        &self.acts[..if matches!(self.policy, Policy::First | Policy::Random) { self.acts.len() } else { 1 }]
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let act =
        prop_oneof![8 => (0..3u32).prop_map(Act::Hooks), 4 => (0..3u32).prop_map(Act::Wait), 1 => Just(Act::Fail)];
    let targets = || prop::collection::vec(0..8usize, 0..3);
    let policies = [Policy::Sequence, Policy::All, Policy::First, Policy::Random, Policy::Repeat(0), Policy::Repeat(2)];
    let policy = prop_oneof![Just(Policy::Lone), prop::sample::select(policies.to_vec())];
    let plan = (policy, prop::collection::vec((act, targets()), 1..4)).prop_map(|(policy, acts)| Plan { policy, acts });
    (targets(), targets(), prop::collection::vec(plan, 1..9), prop::bool::weighted(0.1)).prop_map(
        |(mut entry, mut exit, mut steps, skip)| {
            // Edges lead only forward, so there is no cycle.
            let count = steps.len();
            let fit = |targets: &mut Vec<usize>, first: usize| {
                let all =
                    Vec::from_iter(targets.drain(..).filter(|_| first < count).map(|to| first + to % (count - first)));
                all.into_iter().for_each(|to| targets.extend((!targets.contains(&to)).then_some(to)));
            };
            entry.insert(0, 0);
            fit(&mut entry, 0);
            fit(&mut exit, count / 2);
            for (number, plan) in steps.iter_mut().enumerate() {
                plan.acts.truncate(if plan.policy == Policy::Lone { 1 } else { 3 });
                plan.acts.iter_mut().for_each(|(_, targets)| fit(targets, number + 1));
            }
            Graph { entry, exit, steps, skip }
        },
    )
}

fn built(graph: &Graph) -> Microscene {
    let names = |targets: &[usize]| targets.iter().map(|target| target.to_string().into()).collect();
    let mut built = Microscene::default();
    (built.entry.0, built.exit.0, built.skip) = (names(&graph.entry), names(&graph.exit), graph.skip);
    for (number, plan) in graph.steps.iter().enumerate() {
        let lone = |index: usize| match plan.acts[index].0 {
            Act::Hooks(updates) => Step::node(Hooks { name: format!("{number}.{index}."), updates, done: 0 }),
            Act::Wait(ticks) => Step::node(nodes::Wait::new(TICK * ticks)),
            Act::Fail => Step::node(Fail { panics: false }),
        };
        let mut step = match plan.policy {
            Policy::Lone => lone(0),
            Policy::Sequence => Step::stack(stacks::Sequence),
            Policy::All => Step::stack(stacks::All),
            Policy::First => Step::stack(stacks::First),
            Policy::Random => Step::stack(stacks::Random::default()),
            Policy::Repeat(times) => Step::stack(stacks::Repeat::times(times)),
        };
        for index in (0..plan.acts.len()).filter(|_| plan.policy != Policy::Lone) {
            step.nodes.push(StackedNode::default());
            step.nodes[index].node = lone(index).node;
        }
        match plan.policy {
            Policy::First | Policy::Random => {
                step.nodes.iter_mut().zip(&plan.acts).for_each(|(node, act)| node.then.0 = names(&act.1))
            }
            _ => step.then.0 = names(&plan.acts[0].1),
        }
        built = built.with_step(&number.to_string(), step);
    }
    built
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Idle,
    Running { since: usize, updates: u32 },
    Finished,
    Crashed,
}

/// The rules in the plainest form, with nothing shared with the real thing.
struct Naive<'a> {
    graph: &'a Graph,
    state: GraphState,
    now: usize,
    active: Vec<usize>,
    arrivals: Vec<usize>,
    lives: Vec<Vec<Life>>,
    /// For each step, its current node and its rounds.
    places: Vec<(usize, u32)>,
    log: Vec<String>,
}

impl Naive<'_> {
    fn start(&mut self) {
        self.cancel_all();
        self.arrivals = vec![0; self.graph.steps.len()];
        self.state = if self.graph.skip { GraphState::Finishing } else { GraphState::Executing };
        self.fire(if self.graph.skip { &self.graph.exit } else { &self.graph.entry });
    }

    fn skip(&mut self) {
        if self.state == GraphState::Executing {
            self.cancel_all();
            self.state = GraphState::Finishing;
            self.fire(&self.graph.exit);
        }
    }

    fn fire(&mut self, targets: &[usize]) {
        for &target in targets {
            let roots = [&self.graph.entry, &self.graph.exit].into_iter().filter(|root| root.contains(&target));
            let steps =
                self.graph.steps.iter().filter(|plan| plan.outputs().iter().any(|(_, to)| to.contains(&target)));
            self.arrivals[target] += 1;
            if self.arrivals[target] == roots.count() + steps.count() {
                (self.lives[target], self.places[target]) =
                    (vec![Life::Idle; self.graph.steps[target].acts.len()], (0, 0));
                self.active.push(target);
            }
        }
    }

    fn cancel(&mut self, step: usize) {
        for (index, life) in self.lives[step].iter_mut().enumerate() {
            if let (Life::Running { .. }, Act::Hooks(_)) = (*life, self.graph.steps[step].acts[index].0) {
                self.log.push(format!("{step}.{index}.cancel"));
            }
            *life = Life::Idle;
        }
    }

    fn cancel_all(&mut self) {
        std::mem::take(&mut self.active).into_iter().for_each(|step| self.cancel(step));
    }

    fn advance(&mut self, step: usize, index: usize) -> bool {
        let (act, life) = (self.graph.steps[step].acts[index].0, &mut self.lives[step][index]);
        if *life == Life::Idle {
            *life = match act {
                Act::Hooks(0) => Life::Finished,
                Act::Fail => Life::Crashed,
                _ => Life::Running { since: self.now, updates: 0 },
            };
            match act {
                Act::Hooks(_) => self.log.push(format!("{step}.{index}.start")),
                Act::Fail => self.log.push("error".into()),
                Act::Wait(_) => {}
            }
        }
        if let Life::Running { since, updates } = *life {
            self.log.extend(matches!(act, Act::Hooks(_)).then(|| format!("{step}.{index}.update")));
            *life = match act {
                Act::Hooks(wanted) if updates + 1 == wanted => Life::Finished,
                Act::Wait(ticks) if self.now - since >= ticks as usize => Life::Finished,
                _ => Life::Running { since, updates: updates + 1 },
            };
        }
        *life == Life::Finished
    }

    fn update(&mut self, step: usize) -> Option<usize> {
        let count = self.graph.steps[step].acts.len();
        let rounds = match self.graph.steps[step].policy {
            Policy::Lone => return self.advance(step, 0).then_some(0),
            Policy::All => {
                return ((0..count).filter(|&index| self.advance(step, index)).count() == count).then_some(0);
            }
            Policy::First => return (0..count).find(|&index| self.advance(step, index)),
            Policy::Random => return self.advance(step, count - 1).then_some(count - 1),
            Policy::Sequence => 1,
            Policy::Repeat(times) => times,
        };
        if rounds > 0 && self.advance(step, self.places[step].0) {
            self.places[step].0 += 1;
            if self.places[step].0 == count {
                self.places[step] = (0, self.places[step].1 + 1);
                self.cancel(step);
            }
        }
        (self.places[step].1 == rounds).then_some(0)
    }

    fn tick(&mut self) {
        self.now += 1;
        if self.state == GraphState::NotStarted {
            self.start();
        }
        let mut position = 0;
        while let Some(&step) = self.active.get(position) {
            match self.update(step) {
                Some(output) => {
                    self.cancel(step);
                    self.active.remove(position);
                    self.fire(&self.graph.steps[step].acts[output].1);
                }
                None => position += 1,
            }
        }
        match self.state {
            _ if !self.active.is_empty() => {}
            GraphState::Executing => self.skip(),
            _ => self.state = GraphState::Finished,
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_graphs_run_as_the_naive_interpreter_does(
        graph in graphs(),
        save_at in 0..TICKS,
        skip_at in 0..TICKS * 2,
        restart_at in 0..TICKS * 2,
        touch_at in 0..TICKS,
    ) {
        let mut stage = Stage::with_threads(1);
        let entity = stage.world().spawn(built(&graph));
        let (lives, places) = (vec![Vec::new(); graph.steps.len()], vec![(0, 0); graph.steps.len()]);
        let (state, (active, arrivals, log)) = (GraphState::NotStarted, Default::default());
        let mut naive = Naive { graph: &graph, state, now: 0, active, arrivals, lives, places, log };
        for tick in 0..TICKS {
            if tick == save_at {
                stage.save_and_load();
            }
            stage.world().insert_resource(stacks::RandomPicker::new(|_, count| count - 1));
            if tick == touch_at {
                // An edit that changes nothing must change nothing.
                stage.world().insert(entity, built(&graph)).unwrap();
            }
            if tick == skip_at {
                stage.world().skip_graph(entity).unwrap();
                naive.skip();
            }
            if tick == restart_at {
                stage.world().start_graph(entity).unwrap();
                naive.start();
            }
            naive.tick();
            prop_assert_eq!(stage.tick(), std::mem::take(&mut naive.log).join(" "), "tick {}", tick);
            prop_assert_eq!(stage.state(entity), naive.state);
            let active = Vec::from_iter(stage.get::<GraphRun>(entity).active_steps().map(|name| name.parse::<usize>().unwrap()));
            prop_assert_eq!(&active, &naive.active);
        }
    }
}
