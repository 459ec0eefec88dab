//! The scene, played from the keyboard.

use leveret::LogLevel;
use leveret::systems::input::InputEvent;

use super::*;

struct Play(Game);

impl Play {
    fn new() -> Self {
        let game = leveret_samples::start(app(), set_up);
        Self(game)
    }

    /// What is logged in so many seconds.
    fn run(&mut self, seconds: u32) -> Vec<String> {
        (0..seconds * 20).for_each(|_| self.0.frame(Time::DEFAULT_STEP * 3).unwrap());
        let log = self.0.world_mut().take_log();
        assert!(log.iter().all(|entry| entry.level == LogLevel::Info), "{log:?}");
        log.into_iter().map(|entry| entry.message).collect()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        let actions = self.0.world_mut().resource_mut::<Actions>().unwrap();
        [InputEvent::Pressed, InputEvent::Released].into_iter().for_each(|event| actions.feed(event(key.into())));
        self
    }

    fn get<T: Component>(&self, path: &str) -> &T {
        self.0.world().get(self.0.world().find(&format!("level/{path}")).unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_all_is_tidy(&self) {
        assert_eq!(self.get::<GraphStatus>("arrival").state, GraphState::Finished);
        assert_eq!(self.get::<captions::Showing>("arrival").text, "");
        assert_eq!(self.get::<Transform>("gate/bars").translation.y, 2.7);
        assert_eq!(self.get::<PointLight>("east lamp/flame").intensity, 4.0);
        assert!(self.get::<Camera>("road view").priority > self.get::<Camera>("close up").priority);
        assert!(self.get::<MachineStatus>("guard").is_in::<guard::Patrol>());
        assert!(self.get::<Transform>("traveller").translation.z < -2.0);
    }
}

#[test]
fn an_answer_counts_only_after_the_join_and_wins_the_race() {
    let mut play = Play::new();
    assert!(play.run(5).last().unwrap().contains("Halt!"));
    assert_eq!(play.press(Key::E).run(3), ["Press E to give your name"]);
    let log = play.press(Key::E).run(7);
    assert!(log[0].contains("Bramble! We kept"), "{log:?}");
    assert_eq!(log[1..3], ["[guard: Patrol > Challenge > Hop]", "[guard: Patrol > Challenge]"]);
    play.assert_all_is_tidy();
}

#[test]
fn a_skip_at_any_moment_leaves_the_same_level_and_it_can_be_played_again() {
    let mut play = Play::new();
    for seconds in [4, 8, 12, 16] {
        assert!(play.run(seconds).iter().any(|line| line.contains("Halt!")), "{seconds}");
        assert_eq!(play.press(Key::Space).run(3).last().unwrap(), "[guard: Patrol]");
        play.assert_all_is_tidy();
        play.press(Key::R);
    }
}
