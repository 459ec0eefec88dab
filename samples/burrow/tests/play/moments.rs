//! What the playthrough does not do.

use super::*;

const BRAMBLE: &str = "adventure/bramble";

impl Session {
    /// A new game, with its opening skipped.
    fn begun() -> Self {
        let mut session = Self::new();
        session.play("1 pick WorkMenu(Press) to @\"game/menus/title/New game\"\n50 tap skip\n60 end");
        assert_eq!(session.mode(), "Playing");
        session
    }

    fn put(&mut self, path: &str, place: [f32; 3]) {
        let entity = self.find(path);
        self.0.world_mut().send(entity, Teleport::to(place.into()));
    }

    fn place(&self, path: &str) -> Vec3 {
        self.0.world().get::<WorldTransform>(self.find(path)).unwrap().translation()
    }

    fn is_enabled(&self, path: &str) -> bool {
        self.0.world().is_enabled(self.find(path))
    }
}

#[test]
fn a_lamp_saves_and_a_damaged_save_leaves_the_title_usable() {
    const CONTINUE: &str = "1 pick WorkMenu(Press) to @\"game/menus/title/Continue\"\n70 end";
    const LEAVE: &str = "1 tap pause\n5 pick WorkMenu(Press) to @\"game/menus/pause/Back to the title\"\n100 end";
    let mut session = Session::begun();
    session.put(BRAMBLE, [2.0, 0.0, -23.0]);
    session.play("20 end");
    session.put(BRAMBLE, [0.0, 0.0, 0.0]);
    session.play(LEAVE);
    session.play(CONTINUE);
    assert_eq!((session.mode(), session.place(BRAMBLE).round()), ("Playing", Vec3::new(2.0, 0.0, -23.0)));

    session.play(LEAVE);
    std::fs::write(session.0.world().resource::<SaveFolder>().unwrap().file("burrow.save"), "torn").unwrap();
    assert_eq!(session.try_play(CONTINUE).len(), 1);
    assert!(session.mode() == "Title" && session.is_enabled("menus/notices/not loaded"));
}

#[test]
fn no_puzzle_can_be_spoilt() {
    let [step, pumpkin] = ["adventure/orchard/step", "adventure/orchard/weights/pumpkin"];
    let mut session = Session::begun();
    let homes = [step, pumpkin].map(|path| session.place(path));
    session.put(step, [-12.0, 0.0, -35.0]);
    session.put(pumpkin, [0.0, 0.6, -60.0]);
    session.put(BRAMBLE, [-7.0, 2.2, -70.0]);
    session.play("40 tap use\n60 end");
    for (path, home) in [step, pumpkin].into_iter().zip(homes) {
        assert!(session.place(path).distance(home) < 0.1, "{path} is at {}", session.place(path));
    }
}

#[test]
fn a_stoat_walks_past_the_reeds_but_sees_into_the_open() {
    for (place, is_seen) in [([16.0, 2.2, -110.0], false), ([16.0, 2.2, -107.0], true)] {
        let mut session = Session::begun();
        session.put(BRAMBLE, place);
        let mut was_seen = false;
        for _ in 0..14 {
            session.play("30 end");
            was_seen |= session.is_enabled("adventure/yard/lookout/alarmed");
        }
        assert_eq!(was_seen, is_seen, "at {place:?}");
    }
}

#[test]
fn a_pause_as_she_hits_the_water_does_not_freeze_the_game() {
    let mut session = Session::begun();
    for frame in 1..=4 {
        session.put(BRAMBLE, [-6.0, -1.2, -35.0]);
        session.play(&format!("{frame} tap pause\n10 end"));
        if session.mode() == "Paused" {
            session.play("1 pick WorkMenu(Press) to @\"game/menus/pause/Resume\"");
        }
        session.play("130 end");
        assert_eq!((session.mode(), session.flag("Dunkings")), ("Playing", frame.into()));
    }
}

#[test]
fn a_running_jump_does_not_clear_the_ending() {
    let mut session = Session::begun();
    session.put(BRAMBLE, [0.0, 9.2, -157.5]);
    session.play("10 axis move 0 1\n36 tap jump\n90 end");
    assert_eq!(session.mode(), "Cutscene");
}
