//! What the save holds, before any frame has run.

use leveret::ai::{Navigation, Relation, Teams, Travel};
use leveret::audio::{SoundBuses, SoundState};
use leveret::physics::{Footing, VehicleState};
use leveret::prelude::*;
use leveret::systems::microscenes::GraphRun;
use leveret::ui::{ScreenFade, Translations, UiTheme};

use crate::game::{Health, Play, Touches, assert_at, assert_near};

pub fn check(game: &Game) {
    assert_eq!(game.world().time().frame(), 30);
    assert_near(game.world().time().elapsed().as_secs_f32(), 0.5, 0.001);
    bodies(game);
    agents(game);
    scripts(game);
    story(game);
    presentation(game);
    assets(game);
}

fn bodies(game: &Game) {
    assert_eq!(game.resource::<Gravity>().0, Vec3::new(0.0, -10.0, 0.0));
    assert_eq!(game.the::<Body>("world/crate").mass(), Some(3.0));
    assert_eq!(*game.the::<Touches>("world/crate"), Touches { began: 1, ended: 0 });
    assert_at(game.place("world/ball"), [24.0, 98.75, 0.0], 0.2);
    assert_at(game.the::<Velocity>("world/ball").linear, [0.0, -5.0, 0.0], 0.2);
    assert_eq!(game.the::<Collider>("world/ball").layer.name(), "debris");
    assert_near(game.the::<Transform>("world/post/door").rotation.angle_between(Quat::IDENTITY), 0.5, 0.1);

    assert_at(game.place("world/hero"), [34.0, 0.0, -0.5], 0.1);
    assert_eq!(game.the::<Footing>("world/hero").ground(), Some(game.entity("world/yard/floor")));
    assert_eq!(game.the::<FollowCamera>("world/camera").target, game.entity("world/hero"));
    let car = game.the::<VehicleState>("world/car");
    assert_eq!(car.grounded_wheels, 4);
    assert_near(car.speed, 2.0, 0.7);
}

fn agents(game: &Game) {
    let ground = game.resource::<Navigation>().ground(game.entity("world/yard")).unwrap();
    assert!(!ground.is_straight_walk(Vec3::X * -2.0, Vec3::X * 2.0));
    assert!(ground.is_straight_walk(Vec3::new(-2.0, 0.0, -2.5), Vec3::new(2.0, 0.0, -2.5)));
    let walker = game.the::<Navigator>("world/yard/walker");
    assert_eq!(walker.travel(), Travel::Moving);
    assert_at(walker.ahead().last().unwrap().place, [2.0, 0.0, 0.0], 0.3);

    let seen = game.the::<Awareness>("world/guard").foremost().unwrap();
    assert_eq!((seen.entity, seen.relation, seen.is_in_sight), (game.entity("world/hero"), Relation::Foe, true));
    let heard = game.the::<Awareness>("world/hound").foremost().unwrap();
    assert_eq!((heard.entity, heard.is_in_sight), (game.entity("world/pebble"), false));
    assert_at(heard.place, [80.0, 0.0, 3.0], 0.01);
    let [watch, militia] = ["watch", "militia"].map(Team::new);
    assert_eq!(game.resource::<Teams>().relation(Some(&watch), Some(&militia)), Relation::Friend);
}

fn scripts(game: &Game) {
    assert!(game.resource::<CurrentMode>().is_in::<modes::Playing>());
    assert_eq!(game.resource::<InputContexts>().get("driving"), Some(true));
    assert_eq!(Vec::from_iter(game.the::<GraphRun>("world/gate").active_steps()), ["Wait"]);
    assert_near(game.place("world/lift").y, 1.0, 0.1);
    assert_near(game.the::<PointLight>("world/lift").intensity, 6.0, 0.2);

    let variables = game.the::<Variables>("world/sentry");
    assert_eq!(variables.get("post"), Some(Vec3::new(4.0, 0.0, 1.0)));
    assert_eq!(variables.get("friend"), Some(game.entity("world/hero")));
    assert!(!game.world().is_enabled(game.entity("world/sleeper")));
    assert_eq!(*game.the::<Health>("world/sleeper"), Health { current: 1, max: 10 });
}

fn story(game: &Game) {
    let (world, ann) = (game.world(), game.entity("world/village/ann"));
    assert_eq!(game.line("world/village/ann"), Some("Help, I am \"hurt\"!"));
    assert_eq!(Vec::from_iter(world.queued(ann).iter().map(|shot| shot.arrow.id.as_str())), ["Hello"]);
    assert_eq!((world.flag(ann, "Met"), world.flag(ann, "Hp")), (Some(true.into()), Some(4.into())));
    assert_eq!(game.choices("world/village/bo"), ["Pay", "Run"]);
    assert_eq!(game.line("world/village/cy"), Some("Mind the swell."));
}

fn presentation(game: &Game) {
    assert_eq!(game.the::<Animator>("world/puppet").layers[0].state(), Some("high"));
    assert_near(game.place("world/puppet/arm").y, 1.0, 0.15);
    let sparks = game.the::<ParticleState>("world/sparks").particles();
    assert_eq!(sparks.len(), 20);
    sparks.iter().for_each(|spark| assert_near(spark.age, 0.5, 0.05));

    let music = game.resource::<Music>().current().unwrap();
    assert!(music.sound().path().unwrap().ends_with("hum.wav"));
    assert_near(music.position().as_secs_f32(), 0.5, 0.05);
    let rain = game.the::<SoundState>("world/rain").playbacks().next().unwrap();
    assert_near(rain.position().as_secs_f32(), 0.5, 0.05);
    assert!(game.resource::<SoundBuses>().names().any(|name| name == "rain"));

    assert_near(game.resource::<ScreenFade>().opacity, 0.75, 0.15);
    assert!(matches!(game.the::<MenuItem>("world/screen/menu/options/hints").control, MenuControl::Toggle(true)));
    assert_eq!(game.resource::<Environment>().clear_color, Color::hex(0x102030));
    assert_eq!(game.resource::<Translations>().languages.len(), 2);
    assert_eq!(game.resource::<UiTheme>().0.get().unwrap().corner_radius, 2.0);
}

fn assets(game: &Game) {
    let roof = game.the::<MeshRenderer>("world/looks/hut/roof");
    assert!(roof.mesh.path().unwrap().contains("hut.gltf#"));
    assert_eq!(roof.mesh.get().unwrap().vertices().len(), 3);
    let flag = game.the::<MeshRenderer>("world/looks/flag").material.get().unwrap();
    assert_eq!(flag.base_color_texture.as_ref().unwrap().texture.get().unwrap().pixel(0, 0), [255, 128, 0, 255]);
    assert!(flag.shader.as_ref().unwrap().is_ready());
    assert_eq!(flag.parameters.len(), 9);

    let made = game.the::<MeshRenderer>("world/made");
    assert_eq!(made.mesh.id(), game.the::<MeshRenderer>("world/twin").mesh.id(), "it is held once");
    let corners = Vec::from_iter(made.mesh.get().unwrap().vertices().iter().map(|vertex| vertex.position));
    assert_eq!(corners, [Vec3::ZERO, Vec3::X, Vec3::Y]);
    let texture = made.material.get().unwrap().base_color_texture.as_ref().unwrap().texture.get().unwrap();
    assert_eq!(texture.pixels(), [0, 2, 3, 255, 1, 2, 3, 255]);
    assert!(game.the::<ScreenEffects>("world/made").0[0].shader.get().unwrap().source().contains("fn dim"));
    let sound = game.the::<SoundEmitter>("world/made").sound.as_ref().unwrap().get().unwrap();
    assert_eq!((sound.sample_rate(), sound.duration().as_secs()), (10, 2));
}
