//! The tutorial's finished code, with the data files of each step in turn. The template's own test runs here too.

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/main.rs"));

mod steps {
    use std::path::Path;

    use leveret::systems::input::Replay;

    use super::*;

    const TO_THE_FIRST_BALLOON: &str = "1 axis walk 0 1 \n 49 axis walk 1 0 \n 74 axis walk 0 0 \n 90 end";
    const TO_THE_NEXT_BALLOON: &str = "1 axis walk 1 0 \n 19 axis walk 0 0 \n 30 end";
    const TO_THE_PRIZE: &str = "1 axis walk 0 1 \n 25 axis walk 0 0 \n 30 end";

    struct Step(Game);

    impl Step {
        fn start(number: u32) -> Self {
            let assets = Path::new(env!("OUT_DIR")).join(format!("steps/{number}/assets"));
            let mut step = Self(app().with_assets(assets).into_game(set_up).unwrap());
            step.play("5 end");
            step
        }

        fn play(&mut self, input: &str) {
            Replay::parse(input).unwrap().play(&mut self.0).unwrap();
            assert_eq!(self.0.world_mut().take_faults(), [""; 0]);
        }

        fn find(&self, path: &str) -> Option<Entity> {
            self.0.world().find(&format!("level/{path}"))
        }

        fn get<T: Component>(&self, path: &str) -> &T {
            self.0.world().get(self.find(path).expect(path)).expect(path)
        }

        fn place(&self, path: &str) -> Vec3 {
            self.get::<WorldTransform>(path).translation()
        }

        fn gems(&self) -> u32 {
            self.get::<gems::Purse>("hero").gems
        }

        /// How far to the right of its foot each balloon's skin is.
        fn leans(&self) -> [f32; 3] {
            let lean = |path: String| self.place(&format!("{path}/float/skin")).x - self.place(&path).x;
            ["red", "yellow", "blue"].map(|name| lean(format!("stall/{name}")))
        }

        fn line(&self) -> Option<&str> {
            self.get::<Dialogue>("stall").line.as_ref().map(|line| line.text.as_str())
        }
    }

    #[test]
    fn every_gem_floats_once_it_has_a_bob() {
        for (number, rise) in [(1, 0.0), (2, 0.25)] {
            let mut step = Step::start(number);
            step.play("42 end");
            for gem in ["gems/first", "gems/high"] {
                let height = step.place(&format!("{gem}/stone")).y - step.place(gem).y;
                assert!((height - rise).abs() < 0.01, "step {number}: {gem} is {height} up");
            }
        }
    }

    #[test]
    fn the_stall_stands_ahead_to_the_right_and_its_keeper_is_not_played() {
        let mut step = Step::start(3);
        let (way, keeper) = (step.place("stall/red") - step.place("hero"), step.place("stall/keeper"));
        assert!(way.x > 1.0 && way.z < -1.0, "{way}");
        assert_eq!(step.leans(), [0.0; 3]);
        step.play(TO_THE_FIRST_BALLOON);
        assert_eq!(step.place("stall/keeper"), keeper);
    }

    #[test]
    fn balloons_lean_with_the_nearest_wind() {
        let mut step = Step::start(4);
        assert!(step.leans().iter().all(|&lean| lean > 0.3), "{:?}", step.leans());
        let stall = step.find("stall").unwrap();
        step.0.world_mut().insert(stall, fair::Wind(-30.0)).unwrap();
        step.play("1 end");
        assert!(step.leans().iter().all(|&lean| lean < -0.6), "{:?}", step.leans());
    }

    #[test]
    fn a_touched_balloon_goes_and_is_counted() {
        let mut step = Step::start(5);
        assert_eq!(step.get::<fair::Stall>("stall").balloons, 3);
        step.play(TO_THE_FIRST_BALLOON);
        assert_eq!(step.get::<fair::Stall>("stall").balloons, 2);
        assert!(step.find("stall/red").is_none() && step.find("stall/yellow").is_some());
    }

    #[test]
    fn after_the_last_balloon_the_keeper_jumps_and_leaves_a_gem() {
        let mut step = Step::start(6);
        step.play(TO_THE_FIRST_BALLOON);
        step.play(TO_THE_NEXT_BALLOON);
        assert_eq!(step.place("stall/keeper").y, 0.0);
        step.play(TO_THE_NEXT_BALLOON);
        assert!(step.place("stall/keeper").y > 0.5 && step.find("stall/gem").is_none());
        step.play("60 end");
        assert!(step.place("stall/keeper").y.abs() < 0.001 && step.find("stall/gem").is_some());
        let gems = step.gems();
        step.play(TO_THE_PRIZE);
        assert_eq!(step.gems(), gems + 1);
    }

    #[test]
    fn the_keeper_protests_at_the_first_balloon_and_gives_in_at_the_last() {
        let mut step = Step::start(7);
        step.get::<Subtitles>("stall");
        assert_eq!(step.line(), None);
        step.play(TO_THE_FIRST_BALLOON);
        assert_eq!(step.line(), Some("Mind my balloons!"));
        step.play("180 end");
        step.play(TO_THE_NEXT_BALLOON);
        assert_eq!(step.line(), None);
        step.play(TO_THE_NEXT_BALLOON);
        assert_eq!(step.line(), Some("That was the last, so have a gem."));
    }
}
