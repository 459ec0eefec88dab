//! What systems can declare.

use std::cell::Cell;
use std::rc::Rc;
use std::thread::{self, ThreadId};

use leveret_core::{InputKey, OutputKey, ResourceKey};

use super::*;

#[system]
mod copy_team {
    use super::*;

    pub struct Inputs<S: leveret_core::Source> {
        team: Optional<Team, S>,
    }

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update<S: leveret_core::Source>(inputs: &Inputs<S>, outputs: &mut Outputs) {
        outputs.count.0 = inputs.team.map_or(0, |team| team.0);
    }
}

fn teams_from<S: leveret_core::Source>() -> [u32; 6] {
    let mut game = game();
    game.add_system(copy_team::<S>);
    let all @ [a, b, _, d, e, _] = chain(&mut game);
    let world = game.world_mut();
    world.insert(a, (Team(1), Marker)).unwrap();
    world.insert(b, Team(2)).unwrap();
    world.insert(d, Marker).unwrap();
    world.insert(e, Team(5)).unwrap();
    frame(&mut game);
    for entity in all {
        let provided = game.world().provider::<Team, S>(entity).and_then(|provider| game.world().get::<Team>(provider));
        assert_eq!(provided.map_or(0, |team| team.0), count(&game, entity));
    }
    all.map(|entity| count(&game, entity))
}

#[test]
fn each_source_resolves_as_documented() {
    assert_eq!(teams_from::<FromSelf>(), [1, 2, 0, 0, 5, 0]);
    assert_eq!(teams_from::<FromParents>(), [0, 1, 2, 2, 2, 5]);
    assert_eq!(teams_from::<FromSelfOrParents>(), [1, 2, 2, 2, 5, 5]);
    assert_eq!(teams_from::<FromParentWith<Marker>>(), [0, 1, 1, 1, 0, 0]);
    assert_eq!(teams_from::<FromWithin<Marker>>(), [1, 2, 2, 0, 5, 5]);
}

#[test]
fn a_descendant_follows_its_providers_as_they_come_and_go() {
    let mut game = game();
    game.add_system(copy_team::<FromParents>);
    let [top, middle, leaf] = chain(&mut game);
    let mut after = |change: &dyn Fn(&mut World)| {
        change(game.world_mut());
        frame(&mut game);
        count(&game, leaf)
    };
    assert_eq!(after(&|world| world.insert(top, Team(1)).unwrap()), 1);
    assert_eq!(after(&|world| world.insert(middle, Team(2)).unwrap()), 2);
    assert_eq!(after(&|world| assert!(world.remove::<Team>(middle).unwrap())), 1);
    assert_eq!(after(&|world| assert!(world.remove::<Team>(top).unwrap())), 0);
}

#[system]
mod double {
    use super::*;

    pub struct Inputs {
        before: Required<Count>,
    }

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.count.0 = 100;
        outputs.count.0 += inputs.before.0;
    }
}

#[test]
fn an_input_that_is_also_an_output_is_its_value_on_entry() {
    let mut game = game();
    let entity = game.add_system(double).world_mut().spawn(Count(7));
    frame(&mut game);
    assert_eq!(count(&game, entity), 107);
}

#[system]
mod cap_team {
    use super::*;

    pub struct Outputs {
        team: Required<Team>,
    }

    fn update(outputs: &mut Outputs) {
        let capped = Team(outputs.team.0.min(9));
        outputs.team.set_if_different(capped);
    }
}

#[system(before = cap_team)]
mod count_changes {
    use super::*;

    pub struct Inputs {
        _team: Changed<Required<Team, FromSelfOrParents>>,
    }

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.count.0 += 1;
    }
}

#[test]
fn only_a_write_counts_as_a_change() {
    let mut game = game();
    game.add_system(cap_team).add_system(count_changes);
    let teams: Vec<_> = (0..200).map(|number| game.world_mut().spawn((Team(number % 11), Count(0)))).collect();
    let child = game.world_mut().spawn_child(teams[10], Count(0)).unwrap();
    (0..3).for_each(|_| frame(&mut game));
    game.world_mut().insert(teams[0], Marker).unwrap();
    frame(&mut game);
    for (number, &team) in teams.iter().enumerate() {
        assert_eq!(count(&game, team), if number % 11 == 10 { 2 } else { 1 }, "team {number}");
    }
    assert_eq!(count(&game, child), 2);
}

#[derive(Component)]
struct Rival(Entity);

#[system]
mod spy {
    use super::*;

    pub struct Inputs {
        rival: Required<Rival>,
        teams: Lookup<Team>,
    }

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.count.0 = inputs.teams.get(inputs.rival.0).map_or(0, |team| team.0);
    }
}

#[test]
fn a_lookup_reads_any_living_entity() {
    let mut game = game();
    let rival = game.add_system(spy).world_mut().spawn(Team(3));
    let watcher = game.world_mut().spawn((Rival(rival), Count(0)));
    frame(&mut game);
    assert_eq!(count(&game, watcher), 3);
    game.world_mut().despawn(rival).unwrap();
    assert_eq!(game.world_mut().spawn(Team(4)).index(), rival.index());
    frame(&mut game);
    assert_eq!(count(&game, watcher), 0);
}

struct Device {
    home: ThreadId,
    calls: Rc<Cell<u32>>,
}

#[system]
mod drive {
    use super::*;

    pub struct Inputs {
        _count: Required<Count>,
        device: ThreadBound<Device>,
        absent: Option<ThreadBound<String>>,
    }

    fn update(inputs: &Inputs) {
        assert!(thread::current().id() == inputs.device.home && inputs.absent.is_none());
        inputs.device.calls.update(|calls| calls + 1);
    }
}

#[test]
fn a_thread_bound_resource_stays_on_the_main_thread() {
    let (mut game, calls) = (game(), Rc::new(Cell::new(0)));
    game.add_system(double).add_system(drive).add_system(cap_team);
    game.world_mut().insert_thread_bound(Device { home: thread::current().id(), calls: calls.clone() });
    game.world_mut().spawn_batch((0..100).map(|_| (Count(0), Team(0))));
    (0..50).for_each(|_| frame(&mut game));
    assert_eq!(calls.get(), 5_000);
}

#[system]
mod roll {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.count.0 = cx.random().u64() as u32;
    }

    fn on_poke(outputs: &mut Outputs, _: &Poke, cx: &mut Context) {
        outputs.count.0 ^= cx.random().u64() as u32;
    }
}

#[test]
fn a_random_stream_depends_on_seed_entity_and_frame_alone() {
    let rolls = |settings: Settings, others: usize| {
        let mut game = Game::with_settings(settings);
        if others > 0 {
            game.add_system(cap_team);
        }
        let [a, b] = chain(game.add_system(roll));
        game.world_mut().spawn_batch((0..others).map(|_| Count(0)));
        [(); 2].map(|()| {
            frame(&mut game);
            [count(&game, a), count(&game, b)]
        })
    };
    let alone @ [[a, b], [c, d]] = rolls(Settings::default().with_threads(1), 0);
    assert_eq!(std::collections::BTreeSet::from([a, b, c, d]).len(), 4);
    assert_eq!(rolls(Settings::default().with_threads(4).with_stress(true), 100), alone);
    assert_ne!(rolls(Settings::default().with_seed(1), 0), alone);
}

#[test]
fn each_event_gets_its_own_random_numbers() {
    let mut game = game();
    let entity = game.add_system(roll).world_mut().spawn(Count(0));
    (0..2).for_each(|_| game.world_mut().send(entity, Poke(0)));
    game.settle().unwrap();
    assert_ne!(count(&game, entity), 0, "equal numbers would cancel");
}

struct Script;

#[derive(Resource)]
struct Bonus(u32);

type AllKeys = (InputKey<Script, Team>, InputKey<Script, Count>, OutputKey<Script, Count>, ResourceKey<Script, Bonus>);

#[derive(Resource)]
#[data(transient)]
struct Keys {
    all: AllKeys,
}

#[system]
mod interpret {
    use super::*;

    pub struct Inputs {
        keys: Res<Keys>,
    }

    pub struct Outputs {
        script: Declared<Script>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let ((team, above, count, bonus), script) = (inputs.keys.all, &mut outputs.script);
        let sum = script.get(team).map_or(0, |team| team.0) + script.get(above).map_or(0, |count| count.0);
        let bonus = script.resource(bonus).unwrap().0;
        if let Some(count) = script.get_mut(count) {
            count.0 = sum + bonus;
        }
    }
}

#[test]
fn an_access_set_inherits_and_is_hierarchical_like_any_other() {
    let mut game = game();
    game.add_system(interpret);
    let mut set = game.access_set::<Script>();
    let all = (set.input::<Team, FromSelfOrParents>(), set.input::<Count, FromParents>(), set.output(), set.resource());
    game.world_mut().insert_resource(Keys { all });
    game.world_mut().insert_resource(Bonus(100));
    let entities = chain::<7>(&mut game);
    game.world_mut().insert(entities[0], Team(1)).unwrap();
    game.world_mut().spawn(Marker);
    frame(&mut game);
    assert_eq!(entities.map(|entity| count(&game, entity)), [101, 202, 303, 404, 505, 606, 707]);
    assert!(game.schedule_text().unwrap().contains("interpret [Gameplay, hierarchical]"));
}

#[test]
fn a_key_from_another_game_finds_nothing() {
    let mut other = game();
    let mut set = other.access_set::<Script>();
    let (count_key, above, team) = (set.output(), set.input::<Count, FromParents>(), set.input::<Team, FromSelf>());
    let mut game = game();
    let mut set = game.access_set::<Script>();
    // Where the other game's keys point, this one has a read and two other types.
    _ = (set.input::<Count, FromSelf>(), set.output::<Team>(), set.input::<Marker, FromSelf>());
    let all = (team, above, count_key, set.resource());
    game.add_system(interpret).world_mut().insert_resource(Keys { all });
    game.world_mut().insert_resource(Bonus(100));
    let entity = game.world_mut().spawn((Count(1), Team(2), Marker));
    frame(&mut game);
    assert_eq!(count(&game, entity), 1);
}

#[system]
mod greet {
    use super::*;

    pub struct Inputs {
        name: Required<Name>,
        team: Required<Team, FromParents>,
    }

    pub struct Outputs {
        log: Res<Log>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.log.0.push(format!("{} joins {}", inputs.name, inputs.team.0));
    }

    fn on_unmatch(hook: &mut Hook) {
        let line = format!("{} {:?}", hook.entity(), hook.cause());
        hook.resource_mut::<Log>().unwrap().0.push(line);
    }
}

#[test]
fn match_hooks_follow_ancestors_disabling_and_despawning() {
    let mut game = game();
    let [a, b, c] = chain(game.add_system(greet));
    game.world_mut().insert(a, Team(1)).unwrap();
    assert_eq!(logged(&mut game), ["b joins 1", "c joins 1"]);
    game.world_mut().remove::<Team>(a).unwrap();
    game.world_mut().insert(a, Team(2)).unwrap();
    assert_eq!(logged(&mut game), [""; 0]);
    game.world_mut().set_enabled(c, false).unwrap();
    assert_eq!(logged(&mut game), ["#3 Removed"]);
    game.world_mut().despawn(b).unwrap();
    assert_eq!(logged(&mut game), ["#2 Despawned"]);
}

#[test]
fn a_module_is_added_once() {
    struct Doubling;
    impl Module for Doubling {
        fn build(self, game: &mut Game) {
            game.add_system(double);
        }
    }
    let mut game = game();
    let entity = game.add_module(Doubling).add_module(Doubling).world_mut().spawn(Count(0));
    frame(&mut game);
    assert_eq!(count(&game, entity), 100);
    assert!(game.modules().eq([std::any::type_name::<Doubling>()]));
}

#[test]
fn a_system_added_later_leaves_the_others_as_they_were() {
    let mut game = game();
    let entity = game.add_system(count_changes).world_mut().spawn((Team(1), Count(0)));
    frame(&mut game);
    frame(game.add_system(double));
    assert_eq!(count(&game, entity), 101);
}

#[test]
fn a_change_to_one_provider_among_many_reaches_exactly_its_heirs() {
    let mut game = game();
    let world = game.add_system(count_changes).world_mut();
    let teams = world.spawn_batch((0..3000).map(Team)).to_vec();
    let rounds =
        [(); 3].map(|()| teams.iter().map(|&team| world.spawn_child(team, Count(0)).unwrap()).collect::<Vec<_>>());
    let shadowed = world.spawn_child(rounds[0][2000], (Team(0), Count(0))).unwrap();
    frame(&mut game);
    game.world_mut().get_mut::<Team>(teams[2000]).unwrap().0 += 1;
    frame(&mut game);
    let again = game.world().query::<&Count>().filter(|(_, count)| count.0 == 2).map(|(entity, _)| entity);
    assert!(again.eq(rounds.map(|children| children[2000])) && count(&game, shadowed) == 1);
}

#[test]
fn a_system_can_be_local_have_methods_and_take_its_outputs_apart() {
    #[system]
    mod local {
        use crate::*;

        pub struct Inputs {
            team: Required<Team>,
        }

        impl Inputs {
            fn doubled(&self) -> u32 {
                self.team.0 * 2
            }
        }

        pub struct Outputs {
            count: Required<Count>,
        }

        fn update(inputs: &Inputs, Outputs { count }: &mut Outputs) {
            count.0 = inputs.doubled();
        }
    }
    let mut game = game();
    let entity = game.add_system(local).world_mut().spawn((Team(4), Count(0)));
    frame(&mut game);
    assert_eq!(count(&game, entity), 8);
}
