//! Inputs on the other entity of an event.

use super::*;

#[derive(Event)]
struct Met(Option<Entity>);

impl Encounter for Met {
    fn other(&self) -> Option<Entity> {
        self.0
    }
}

/// Not `Clone`.
#[derive(Component)]
struct Ghost;

fn meet(game: &mut Game, entity: Entity, other: impl Into<Option<Entity>>) -> Vec<String> {
    game.world_mut().send(entity, Met(other.into()));
    logged(game)
}

#[system]
mod greet {
    use super::*;

    pub struct Inputs {
        name: Required<Name>,
    }

    pub struct Outputs {
        log: Res<Log>,
    }

    pub struct Other {
        team: Required<Team, FromSelfOrParents>,
        _ghost: Without<Ghost, FromSelfOrParents>,
    }

    fn on_met(_: &Met, other: &Other, inputs: &Inputs, outputs: &mut Outputs) {
        outputs.log.0.push(format!("{} meets {}", inputs.name, other.team.0));
    }

    fn on_anything(outputs: &mut Outputs, _: &Met) {
        outputs.log.0.push("heard".into());
    }
}

#[test]
fn only_handlers_that_take_other_are_filtered_by_it() {
    let mut game = game();
    let [a, b, c] = chain(game.add_system(greet));
    game.world_mut().insert(b, Team(7)).unwrap();
    game.world_mut().insert(a, Marker).unwrap();
    assert_eq!(meet(&mut game, a, c), ["a meets 7", "heard"]);
    assert_eq!(meet(&mut game, c, a), ["heard"]);
    assert_eq!(meet(&mut game, c, None), ["heard"]);
    game.world_mut().insert(a, Ghost).unwrap();
    assert_eq!(meet(&mut game, a, c), ["heard"]);
    assert!(game.explain(greet, a).unwrap().runs(), "it has no team, and is a ghost");
}

#[test]
fn a_disabled_entity_is_read_and_a_dead_one_is_not_mistaken_for_its_successor() {
    let mut game = game();
    let [a] = chain(game.add_system(greet));
    let other = game.world_mut().spawn(Team(1));
    game.world_mut().set_enabled(other, false).unwrap();
    assert_eq!(meet(&mut game, a, other), ["a meets 1", "heard"]);
    game.world_mut().despawn(other).unwrap();
    assert_eq!(game.world_mut().spawn(Team(2)).index(), other.index());
    assert_eq!(meet(&mut game, a, other), ["heard"]);
}

#[system]
mod survey {
    use super::*;

    pub struct Outputs {
        log: Res<Log>,
    }

    pub struct Other {
        own: Optional<Team>,
        above: Optional<Team, FromParents>,
        nearest: Optional<Team, FromSelfOrParents>,
        marked: Optional<Team, FromParentWith<Marker>>,
        within: Optional<Team, FromWithin<Marker>>,
        _ghost: Without<Ghost>,
    }

    fn on_met(outputs: &mut Outputs, other: &Other, _: &Met) {
        let teams = [other.own, other.above, other.nearest, other.marked, other.within];
        outputs.log.0.push(teams.map(|team| team.map_or("-".into(), |team| team.0.to_string())).concat());
    }
}

#[test]
fn every_source_is_relative_to_the_other_entity() {
    let mut game = game();
    let [a, b, c, d, e] = chain(game.add_system(survey));
    let world = game.world_mut();
    world.insert(a, (Team(1), Marker)).unwrap();
    world.insert(b, Team(2)).unwrap();
    world.insert(d, Marker).unwrap();
    let (dead, ghost) = (world.spawn((Team(3), Ghost)), world.spawn(Ghost));
    world.despawn(dead).unwrap();
    for other in [a, b, c, d, e, ghost, dead].map(Some).into_iter().chain([None]) {
        world.send(To::Everyone, Met(other));
    }
    assert_eq!(logged(&mut game), ["1-1-1", "21212", "-2212", "-221-", "-22--", "-----", "-----"]);
}

#[system]
mod absorb {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    pub struct Other {
        own: Required<Count>,
        above: Optional<Count, FromParents>,
    }

    fn on_met(outputs: &mut Outputs, other: &Other, _: &Met) {
        outputs.count.0 += 100;
        outputs.count.0 += other.own.0 + other.above.map_or(0, |above| above.0);
    }

    fn update() {}
}

#[test]
fn what_the_system_writes_is_read_as_it_was_on_entry() {
    let mut game = game();
    let [a, b] = chain(game.add_system(absorb));
    game.world_mut().insert(a, Count(1)).unwrap();
    meet(&mut game, a, a);
    assert_eq!(count(&game, a), 102, "the other entity is itself");
    meet(&mut game, a, b);
    assert_eq!(count(&game, a), 304, "it is the other entity's provider");

    game.world_mut().send(b, Met(Some(a)));
    meet(&mut game, a, b);
    assert_eq!([a, b].map(|entity| count(&game, entity)), [1112, 404], "each sees the write before it");
    assert!(game.schedule_text().unwrap().contains("absorb [Gameplay]\n"), "it is not hierarchical");
}

#[system]
mod notice {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    pub struct Other<T: Component> {
        _it: Required<T, FromSelfOrParents>,
    }

    fn on_met<T: Component>(outputs: &mut Outputs, _: &Other<T>, _: &Met) {
        outputs.count.0 += 1;
    }
}

#[system]
mod mimic {
    use super::*;

    pub struct Outputs<T: Component + Clone> {
        mine: Required<T>,
    }

    pub struct Other<T: Component + Clone> {
        theirs: Required<T>,
    }

    fn on_met<T: Component + Clone>(outputs: &mut Outputs<T>, other: &Other<T>, _: &Met) {
        outputs.mine.clone_from(other.theirs);
    }
}

#[test]
fn generic_systems_read_the_other_entity() {
    let mut game = game();
    game.add_system(notice::<Ghost>).add_system(notice::<Marker>).add_system(mimic::<Team>);
    let [a, b] = [1, 2].map(|team| game.world_mut().spawn((Count(0), Team(team))));
    game.world_mut().insert(b, Ghost).unwrap();
    meet(&mut game, a, b);
    assert_eq!((count(&game, a), game.world().get(a)), (1, Some(&Team(2))));
}

#[system]
mod scripted {
    use super::*;

    pub struct Outputs {
        _data: Declared<Marker>,
    }

    pub struct Other {
        _team: Optional<Team>,
    }

    fn on_met(_: &Other, _: &Met) {}
}

#[test]
fn a_write_that_the_macro_cannot_see_is_refused() {
    assert_eq!(
        failure(game().add_system(notice::<Count>)),
        "system `notice<Count>` (core/tests/api/encounters.rs:N): `_it` in `Other` may read the very `Count` that \
         `count` writes. Spell its type the same way in `Other` and `Outputs`, and `_it` becomes a copy"
    );
    let mut game = game();
    game.access_set::<Marker>().output::<Team>();
    assert!(failure(game.add_system(scripted)).contains("`_team` in `Other` may read the very `Team` that `_data`"));
}
