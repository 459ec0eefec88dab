//! Animation graphs, bindings, themes, translations, shaders and cached navmeshes.

use leveret::ai::{NavMeshCache, Travel};
use leveret::assets::{EffectStage, ShaderParameter};
use leveret::prelude::*;
use leveret::systems::input::InputEvent;
use leveret::ui::{Text, Theme, Translations, Translator};

use crate::game::{Play, assert_at, assert_near, first_game};
use crate::{copy_new, first};

#[test]
fn an_animation_graph_follows_its_parameters_and_triggers() {
    let mut game = first_game();
    let graph = game.asset("arm.animation.yaml");
    let puppet = game.world_mut().spawn((Name::new("puppet"), Animator::from_graph(graph)));
    game.world_mut().spawn_child(puppet, (Name::new("arm"), Transform::IDENTITY)).unwrap();
    let mut expect = |change: fn(&mut Animator), frames, state, height| {
        change(game.world_mut().get_mut(puppet).unwrap());
        game.play(frames);
        assert_eq!(game.the::<Animator>("puppet").layers[0].state(), Some(state));
        assert_near(game.place("puppet/arm").y, height, 0.1);
    };
    expect(|_| {}, 1, "low", 0.0);
    expect(|it| it.set_bool("raised", true), 30, "high", 1.0);
    expect(|it| it.set("effort", 1.0), 31, "high", 2.0);
    expect(|it| it.set_bool("raised", false), 1, "between", 0.5);
    expect(|it| it.trigger("shrug"), 1, "shrug", 2.0);
    expect(|it| it.set("effort", 0.0), 62, "low", 0.0);
}

fn feed(game: &mut Game, events: impl IntoIterator<Item = InputEvent>) -> &Actions {
    let actions = game.world_mut().resource_mut::<Actions>().unwrap();
    events.into_iter().for_each(|event| actions.feed(event));
    game.play(1);
    game.resource()
}

#[test]
fn bindings_work_their_actions_in_their_contexts() {
    let mut game = first_game();
    let controls = game.asset("controls.input.yaml");
    game.world_mut().resource_mut::<Actions>().unwrap().use_map(controls);
    game.world_mut().spawn(GameModes::starting_in(modes::Playing));
    game.play(1);
    let press = |key: Key| InputEvent::Pressed(key.into());

    let actions = feed(&mut game, [press(Key::Space), press(Key::A), press(Key::H), press(Key::Escape)]);
    assert_eq!(["jump", "horn", "resume"].map(|name| actions.held(name)), [true, false, false]);
    assert_eq!(actions.vector("walk"), Vec2::NEG_X);
    assert_eq!(actions.context_of("resume"), Some("paused"));
    assert_eq!(actions.bindings("jump")[1], GamepadButton::South.into());
    assert_eq!(actions.bindings("walk")[1].dead_zone, 0.2);
    assert_eq!(feed(&mut game, [InputEvent::WheelTurned(1.0)]).axis("zoom"), -2.0);
    assert!(feed(&mut game, [press(Key::ControlLeft), press(Key::S)]).held("save"));

    game.world_mut().resource_mut::<InputContexts>().unwrap().set("driving", true);
    game.play(1);
    let actions = feed(&mut game, [InputEvent::Pressed(MouseButton::Right.into())]);
    assert!(actions.held("horn") && actions.captures_cursor());
}

#[test]
fn a_theme_has_what_it_gives_and_the_defaults() {
    let theme = first_game().asset::<Theme>("paper.theme.yaml").get().unwrap();
    assert_eq!((theme.text, theme.panel.to_array()), (Color::hex(0x2a2018), [1.0, 0.5, 0.25, 0.75]));
    assert_eq!([theme.corner_radius, theme.letters_per_second], [2.0, 0.0]);
    assert_eq!([theme.text_size, theme.title_size, theme.margin], [24.0, 40.0, 24.0]);
}

#[test]
fn messages_are_translated_or_fall_back() {
    let mut game = first_game();
    let [english, portuguese] = ["en.ftl", "pt.ftl"].map(|file| game.asset(file));
    let translations = Translations::new("en".parse().unwrap()).with("en".parse().unwrap(), english);
    game.world_mut().insert_resource(translations.with("pt".parse().unwrap(), portuguese));
    game.world_mut().resource_mut::<Preferences>().unwrap().language = "pt-BR".into();
    game.play(1);
    let say = |text: Text| game.resource::<Translator>().translate(&text);
    assert_eq!(say(Text::message("coins").with("count", 1.0)), "uma moeda");
    assert_eq!(say(Text::message("coins").with("count", 3.0)), "3.0 moedas");
    assert_eq!(say(Text::message("welcome").with("name", "Ann")), "Welcome to The Hare, Ann.");
}

/// Loading checks the type of all that a shader names. The renderer's tests say what it draws.
#[test]
fn shaders_compile_and_take_their_parameters() {
    let mut game = first_game();
    game.open_scene("looks.yaml");
    let cloth = game.the::<MeshRenderer>("looks/flag").material.get().unwrap();
    assert_eq!(cloth.parameters["dye"], ShaderParameter::from(Color::linear(1.0, 0.0, 0.0)));
    assert_eq!(cloth.parameters["drift"], ShaderParameter::from(Vec2::new(1.0, 2.0)));
    assert_eq!(game.the::<ScreenEffects>("looks/mirror").0[0].stage, EffectStage::BeforeToneMapping);

    let flag = game.entity("looks/flag");
    let warnings = |game: &mut Game| {
        let checked = game.world_mut().check_assets();
        checked.outcome.unwrap_or_else(|error| panic!("{error}"));
        checked.warnings.iter().filter(|warning| warning.contains(".wgsl")).count()
    };
    assert_eq!(warnings(&mut game), 0);
    game.world_mut().get_mut::<MeshRenderer>(flag).unwrap().set_parameter("drift", true);
    assert_eq!(warnings(&mut game), 1);
}

/// A later release may read it or bake again, and must come to the same.
#[test]
fn a_cached_navmesh_leads_round_the_wall() {
    let (mut game, cache) = (first_game(), tempfile::tempdir().unwrap());
    copy_new(&first("navmeshes"), cache.path()).unwrap();
    game.world_mut().insert_resource(NavMeshCache::new(cache.path()));
    game.open_scene("yard.yaml");
    game.play(5);
    let walker = game.the::<Navigator>("yard/walker");
    assert_eq!(walker.travel(), Travel::Moving);
    assert!(walker.ahead().iter().any(|corner| corner.place.z.abs() > 1.0));
    assert_at(walker.ahead().last().unwrap().place, [2.0, 0.0, 0.0], 0.3);
}
