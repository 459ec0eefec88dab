//! The framework explaining itself.

use super::scheduling::note;
use super::*;

#[system]
mod march {
    use super::*;

    pub struct Inputs {
        _team: Required<Team, FromSelfOrParents>,
        _halted: Without<Marker, FromParents>,
    }

    pub struct Outputs {
        _count: Required<Count>,
    }

    fn update() {}

    fn on_poke(_: &Poke) {}
}

#[system(stage = Decision)]
mod recruit {
    use super::*;

    pub struct Outputs {
        _team: Required<Team>,
    }

    fn update() {}
}

#[system(stage = Last)]
mod tidy {
    use super::*;

    fn update(_: &mut World) {}
}

#[test]
fn it_says_which_input_failed_and_who_supplies_each() {
    let mut game = game();
    let [a, b, c] = chain(game.add_system(march));
    assert_eq!(game.explain(march, c).unwrap().obstacles, ["`_team` finds no `Team`"]);
    game.world_mut().insert(a, Team(1)).unwrap();
    let explanation = game.explain(march, c).unwrap();
    assert!(explanation.runs() && explanation.field("_team").unwrap().provider == Some(a));
    game.world_mut().insert(b, Marker).unwrap();
    game.world_mut().set_enabled(b, false).unwrap();
    assert_eq!(
        game.explain_all(c).unwrap()[0].to_string(),
        "`march` does not run on `/a/b/c`: `/a/b` is disabled; `_halted` finds `Marker` on `/a/b`
  _team: Required<Team, FromSelfOrParents> comes from `/a`
  _halted: Without<Marker, FromParents> finds `Marker` on `/a/b`
  _count: Required<Count> comes from the entity itself"
    );
    assert!(game.explain(recruit, c).unwrap_err().to_string().contains("it is not in the game"));
}

#[test]
fn the_schedule_shows_the_conflict_behind_each_edge() {
    let mut game = game();
    game.add_system(tidy).add_system(march).add_system(note::<'"'>).add_system(recruit);
    assert_eq!(
        game.schedule_text().unwrap(),
        "update
  recruit [Decision]
  march [Gameplay]
    waits for recruit: `Team` (write, then read)
  note<'\"'> [Gameplay, serial]
  tidy [Last, exclusive]
    waits for march: the whole world
    waits for note<'\"'>: the whole world
on Poke: march
"
    );
    let dot = game.schedule_graphviz().unwrap();
    assert!(dot.contains(r#"update_0 -> update_1 [label="Team (write, then read)"];"#), "{dot}");
    assert!(dot.contains(r#"update_2 [label="note<'\"'>\nGameplay, serial"];"#), "{dot}");
}

#[test]
fn a_trace_holds_every_job_and_none_overlap_on_a_thread() {
    let mut game = game();
    game.add_system(march).add_system(recruit).add_system(tidy).start_trace();
    game.world_mut().spawn_batch((0..10).map(|_| (Team(0), Count(0))));
    frame(&mut game);
    game.world().pool().share(&|_| {});
    let (trace, mut json) = (game.take_trace(), Vec::new());
    trace.write_json(&mut json).unwrap();
    assert!(trace.critical_path() < trace.work());

    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let slices: Vec<_> = json["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X").collect();
    let jobs = |name: &str| slices.iter().filter(|slice| slice["name"] == name).count();
    assert_eq!([jobs("recruit"), jobs("march"), jobs("tidy"), jobs("SharedWork")], [10, 10, 1, 4]);
    let mut free_from = [0.0; 5];
    for slice in slices {
        let (thread, start) = (slice["tid"].as_u64().unwrap() as usize, slice["ts"].as_f64().unwrap());
        assert!(start + 1e-6 >= std::mem::replace(&mut free_from[thread], start + slice["dur"].as_f64().unwrap()));
    }
}
