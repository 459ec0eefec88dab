//! What the macro cannot see is refused when the game starts.

use super::scheduling::note;
use super::*;

type Tally = Count;

#[system]
mod aliased {
    use super::*;

    pub struct Outputs {
        _count: Required<Count>,
        _tally: Optional<Tally>,
    }

    fn update() {}
}

#[system]
mod generic {
    use super::*;

    pub struct Inputs<I: leveret_core::__macros::Input> {
        _input: I,
    }

    pub struct Outputs {
        _count: Required<Count>,
        _log: Res<Log>,
    }

    fn update() {}
}

fn refusal(system: impl leveret_core::IntoSystem) -> String {
    failure(game().add_system(system))
}

#[test]
fn one_component_cannot_be_written_twice_through_an_alias() {
    assert_eq!(
        refusal(aliased),
        "system `aliased` (core/tests/api/refusals.rs:N): `_count` and `_tally` both write `Count`. Keep one of them"
    );
}

#[test]
fn a_generic_cannot_slip_an_alias_past() {
    assert!(refusal(generic::<Required<Tally>>).ends_with("Remove `_input` and read it through `_count`"));
    assert!(refusal(generic::<Res<Log>>).contains("reads the resource `Log` that `_log` writes"));
    assert!(refusal(generic::<Optional<Tally, FromSelfOrParents>>).contains("Use `FromParents`"));
    assert!(refusal(generic::<Required<Tally, FromWithin<Marker>>>).contains("Use `FromParents`"));
    assert!(refusal(generic::<Lookup<Tally>>).contains("looks up `Count` on any entity while `_count` writes it"));
}

#[test]
fn an_access_set_is_checked_against_the_other_fields() {
    let mut reading = game();
    reading.access_set::<Marker>().input::<Count, FromSelf>();
    assert!(
        failure(reading.add_system(generic::<Declared<Marker>>)).contains("reads the `Count` that `_count` writes")
    );
    let mut writing = game();
    writing.access_set::<Marker>().output::<Team>();
    assert!(failure(writing.add_system(generic::<Declared<Marker>>)).ends_with("Move `_input` to `Outputs`"));
}

#[test]
fn a_refused_game_never_runs() {
    let mut game = game();
    game.add_system(note::<'a'>).add_system(note::<'a'>);
    assert!(failure(&mut game).ends_with("it was added twice. Add it once"));
    assert!(game.settle().is_err() && game.world().resource::<Log>().unwrap().0.is_empty());
}

#[test]
fn a_cycle_names_its_systems_and_no_others() {
    let mut game = game();
    game.add_system(note::<'x'>().after(note::<'a'>)).add_system(note::<'a'>().before(note::<'b'>));
    game.add_system(note::<'b'>).add_system(note::<'c'>().after(note::<'b'>).before(note::<'a'>));
    assert_eq!(
        failure(&mut game).replace(" (core/tests/api/scheduling.rs:N)", ""),
        "systems cannot be ordered: `note<'a'>` is asked to run before `note<'b'>`; `note<'b'>` is asked to run before \
         `note<'c'>`; `note<'c'>` is asked to run before `note<'a'>`. Remove one of these constraints"
    );
}

#[test]
fn a_constraint_against_the_stages_is_a_cycle() {
    let mut game = game();
    game.add_system(note::<'a'>().in_stage(Stage::Last).before(note::<'b'>)).add_system(note::<'b'>);
    assert!(
        failure(&mut game).contains("`note<'b'>` is in stage Gameplay, which is before the stage of `note<'a'>`, Last")
    );
}

#[system]
mod meddle {
    use super::*;

    fn update(world: &mut World) {
        let meddling = *world.thread_bound::<fn(&mut World)>().unwrap();
        meddling(world);
    }
}

fn meddled(meddling: fn(&mut World)) -> Game {
    let mut game = game();
    game.add_system(meddle).add_system(note::<'a'>).world_mut().insert_thread_bound(meddling);
    game
}

#[test]
fn a_resource_that_goes_missing_stops_the_frame_until_it_is_back() {
    let mut game = meddled(|world| drop(world.remove_resource::<Log>()));
    assert!(failure(&mut game).ends_with("`log` needs the resource `Log`. Add it with `World::insert_resource`"));
    game.world_mut().insert_resource(Log::default());
    game.world_mut().insert_thread_bound::<fn(&mut World)>(|_| {});
    assert_eq!(logged(&mut game), ["a"]);
}

#[test]
fn swapping_the_world_stops_the_game() {
    let mut game = meddled(|world| std::mem::swap(world, Game::new().world_mut()));
    for _ in 0..2 {
        assert_eq!(game.frame(Time::DEFAULT_STEP), Err(leveret_core::Error::WorldReplaced));
    }
}

#[test]
#[should_panic = "a query asks for `Count` mutably and a second time"]
fn a_query_cannot_alias() {
    _ = game().world_mut().query_mut::<(&mut Count, Option<&Tally>)>();
}

#[test]
#[should_panic = "a bundle holds `Count` twice"]
fn a_bundle_cannot_hold_a_component_twice() {
    game().world_mut().spawn((Count(0), (Marker, Tally::default())));
}
