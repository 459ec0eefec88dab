//! What a player can do in the game.

use leveret::prelude::*;

const KEYS: [(&str, Key); 12] = [
    ("jump", Key::Space),
    ("capture", Key::C),
    ("fullscreen", Key::F),
    ("rebind", Key::R),
    ("adjust", Key::A),
    ("tell", Key::T),
    ("save", Key::F5),
    ("load", Key::F9),
    ("panic", Key::F1),
    ("stray", Key::F2),
    ("abort", Key::F3),
    ("quit", Key::Q),
];

pub struct Controls;

impl Module for Controls {
    fn build(self, game: &mut Game) {
        let world = game.add_system(obey).world_mut();
        world.spawn(Camera::default());
        world.insert_resource(Score::default());
        let actions = world.resource_mut::<Actions>().unwrap().bind("look", Axis::Mouse);
        KEYS.iter().for_each(|&(name, key)| _ = actions.bind(name, key));
    }
}

#[derive(Resource, Default)]
struct Score {
    jumps: u32,
    looked: Vec2,
    cursor: Option<Vec2>,
    width: u32,
}

#[system]
mod obey {
    use super::*;

    struct Inputs {
        saves: Res<SaveFolder>,
    }

    struct Outputs {
        actions: Res<Actions>,
        preferences: Res<Preferences>,
        score: Res<Score>,
        exit: Res<Exit>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (actions, preferences, score) = (&mut *outputs.actions, &mut *outputs.preferences, &mut *outputs.score);
        score.looked += actions.vector("look");
        (score.cursor, score.width) = (actions.cursor(), actions.window_size().x);
        for name in Vec::from_iter(KEYS.iter().map(|&(name, _)| name).filter(|name| actions.pressed(name))) {
            let file = inputs.saves.clone();
            match name {
                "jump" => score.jumps += 1,
                "capture" => actions.capture_cursor(!actions.captures_cursor()),
                "fullscreen" => {
                    (preferences.fullscreen, preferences.vsync) = (preferences.vsync, preferences.fullscreen)
                }
                "rebind" => actions.listen("jump", 0),
                "adjust" => {
                    preferences.set_volume("music", 0.1);
                    preferences.set("difficulty", "hard");
                    preferences.frame_cap = Some(30);
                    actions.set_bindings("jump", ["Ctrl+J".parse().unwrap()]);
                }
                "tell" => {
                    let (music, jump) = (preferences.volume("music"), actions.bindings("jump")[0]);
                    let Preferences { frame_cap, subtitles, language, .. } = &*preferences;
                    let difficulty = preferences.text("difficulty");
                    println!("{} {jump} {music} {frame_cap:?} {subtitles} {difficulty:?} {language:?}", score.jumps);
                }
                "save" => cx.between_frames(move |game| game.save(file.file("quick.save")).unwrap()),
                "load" => cx.between_frames(move |game| _ = game.load(file.file("quick.save"))),
                "panic" => panic!("a handler's bug"),
                "stray" => _ = std::thread::spawn(|| panic!("a thread's bug")).join(),
                "abort" => std::process::abort(),
                _ => outputs.exit.request(),
            }
        }
    }
}
