//! How the game goes on from the save.

use leveret::ai::Travel;
use leveret::audio::{SoundBuses, SoundState};
use leveret::physics::VehicleState;
use leveret::prelude::*;
use leveret::systems::narrative::Word;
use leveret::ui::{ScreenFade, WorkMenu};

use crate::game::{Dozing, Health, Play, Roused, Touches, assert_at, assert_near};

pub fn check(game: &mut Game) {
    // Much is due at one second. It is late if it was started afresh, and early if it was cut short.
    game.play(24);
    assert_eq!(have_happened(game), [false; 9]);
    assert!(game.the::<MachineStatus>("world/sentry").is_in::<Dozing>());
    game.play(14);
    assert_eq!(have_happened(game), [true; 9]);

    game.play(112);
    after_three_seconds(game);
    conversations(game);

    // An item is refused unless its page is open.
    game.tell("world/screen/menu/options/eat", WorkMenu::Press);
    assert_eq!(game.the::<Health>("world/screen").current, 8);

    let sleeper = game.entity("world/sleeper");
    game.world_mut().set_enabled(sleeper, true).unwrap();
    game.play(1);
    assert_eq!(game.the::<Health>("world/sleeper").current, 7);
}

fn have_happened(game: &Game) -> [bool; 9] {
    let season = game.world().flag(game.entity("world/village"), "Season");
    [
        game.the::<Health>("world/hero").current == 8,
        game.the::<Health>("world/doorman").current == 1,
        game.place("world/gate").y == 3.0,
        game.the::<MachineStatus>("world/sentry").is_in::<Roused>(),
        game.the::<Variables>("world/dog").get("rested") == Some(true),
        game.line("world/village/ann") == Some("Evening."),
        season == Some(Word::new("Summer").into()),
        game.the::<ParticleState>("world/sparks").particles().is_empty(),
        game.place("world/puppet/arm").y > 1.999,
    ]
}

fn after_three_seconds(game: &Game) {
    assert_eq!(*game.the::<Touches>("world/crate"), Touches { began: 1, ended: 0 }, "loading ends no contact");
    assert_at(game.place("world/crate"), [20.0, 0.5, 0.0], 0.05);
    assert_at(game.place("world/ball"), [24.0, 55.0, 0.0], 1.0);
    // The limit counts from how the door hung at first, and not from how it was saved.
    assert_near(game.the::<Transform>("world/post/door").rotation.angle_between(Quat::IDENTITY), 1.5, 0.1);
    assert_at(game.place("world/post/lantern"), [0.0, 0.0, 4.0], 0.1);
    assert_at(game.place("world/post/bell"), [0.0, -1.0, 8.0], 0.1);
    assert_at(game.place("world/hero"), [34.0, 0.0, -3.0], 0.1);
    assert_near(game.the::<VehicleState>("world/car").speed, 14.0, 2.0);

    assert_eq!(game.the::<Navigator>("world/yard/walker").travel(), Travel::Arrived);
    assert_at(game.place("world/yard/walker"), [2.0, 0.0, 0.0], 0.3);
    assert_near(game.the::<Awareness>("world/hound").foremost().unwrap().certainty, 0.7, 0.04);
    assert_eq!(game.the::<Variables>("world/guard").get("noticed"), Some(game.entity("world/hero")));

    assert_at(game.place("world/lift"), [0.0, 4.0, 0.0], 0.001);
    assert_eq!(game.the::<PointLight>("world/lift").intensity, 0.0);
    assert_eq!(game.the::<GraphStatus>("world/lift").state, GraphState::Finished);
    assert_eq!(game.world().flag(game.entity("world/lift"), "Opened"), Some(true.into()));
    assert_eq!(game.the::<Variables>("world/dog").get("laps"), Some(1_i64));

    assert_at(game.place("world/made"), [8.0, 0.0, 0.0], 0.001);
    assert_at(game.place("world/looks/figure"), [0.0, 0.0, -3.0], 0.1);
    assert!(!game.the::<SoundState>("world/made").is_playing());
    assert_near(game.resource::<Music>().current().unwrap().position().as_secs_f32(), 3.0, 0.05);
    assert_eq!(game.resource::<SoundBuses>().volume("rain"), Some(1.0));
    assert_eq!(game.resource::<ScreenFade>().opacity, 0.0);
    assert_eq!(game.the::<PointLight>("world/late/turret/barrel").intensity, 3.0);
}

fn conversations(game: &mut Game) {
    game.tell("world/village/bo", PickChoice(0));
    assert_eq!(game.line("world/village/bo"), Some("That leaves you 3."));
    assert_eq!(game.world().flag(game.entity("world/village"), "Gold"), Some(3.into()));

    game.tell("world/village/cy", NextLine);
    assert_eq!(game.choices("world/village/cy"), ["Sit", "Stand"]);
    game.tell("world/village/cy", PickChoice(0));
    assert_eq!(game.line("world/village/cy"), Some("That makes 1."), "nothing is done twice");
}
