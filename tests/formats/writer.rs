//! Writes the fixtures that are not written by hand, from those that are.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use leveret::ai::NavMeshCache;
use leveret::assets::Channel;
use leveret::prelude::*;
use leveret::reflect::{Role, StateType, Value};
use leveret::systems::input::InputContexts;
use leveret::ui::WorkMenu;
use leveret::{AnyEvent, Overheard};

use crate::game::{Gift, Play, new_game};
use crate::{copy_new, folders, player, saves, schema, stories};

/// Plays half a second of `world.yaml`, and leaves as much as it can under way.
fn mid_play(assets: &Path) -> Game {
    let mut game = new_game(assets);
    game.open_scene("world.yaml");
    let [root, hero, puppet, echo] = ["world", "world/hero", "world/puppet", "world/echo"].map(|it| game.entity(it));
    let world = game.world_mut();
    world.send_after(Duration::from_secs(1), hero, Gift { amount: 3 });
    world.get_mut::<Animator>(puppet).unwrap().set_bool("raised", true);
    world.resource_mut::<InputContexts>().unwrap().set("driving", true);
    add_assets_made_in_code(world, root);
    add_waiting_events(&mut game);
    game.play(22);

    game.world_mut().despawn(echo).unwrap();
    game.tell("world/village/bo", Attempt::default());
    game.tell("world/village/bo", NextLine);
    game.tell("world/village/bo", NextLine);
    game.tell("world/village/cy", Attempt::default());
    game.tell("world/village/cy", NextLine);
    game.tell("world/screen/menu/options", WorkMenu::Press);
    game.tell("world/screen/menu/options/hints", WorkMenu::Set(1.0));
    game.play(1);

    // Nothing holds this file yet, so the entity is saved before its prefab has arrived.
    let world = game.world_mut();
    let late = world.assets().load("prefabs/armed.yaml");
    world.spawn_prefab_child(root, &late, Name::new("late")).unwrap();
    game
}

fn add_assets_made_in_code(world: &mut World, parent: Entity) {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y].map(leveret::assets::Vertex::at);
    let mesh = Mesh::flat_shaded(corners.into(), vec![0, 1, 2]).unwrap();
    let texture = Texture::from_fn(2, 1, |x, _| [x as u8, 2, 3, 255]);
    let shape = MeshRenderer::new(mesh, Material::default().with_texture(TextureMap::new(texture)));
    let shader = Shader::new("@effect fn dim(pixel: Pixel) -> vec3f { return pixel.color * 0.5; }").unwrap();
    let clip = Clip::new([Channel::translation("", [(0.0, Vec3::ZERO), (2.0, Vec3::X * 8.0)])]).unwrap();
    let sound = SoundEmitter::new(Sound::mono(10, [0.25; 20]).unwrap());
    let effects = ScreenEffects(vec![ScreenEffect::new(shader)]);
    world.spawn_child(parent, (Name::new("twin"), shape.clone())).unwrap();
    let made = (Name::new("made"), shape, effects, sound, Animator::new(Motion::new(clip).once()));
    world.spawn_child(parent, made).unwrap();
}

/// One of every kind, for an entity that is never enabled. Its file gives it most of those that have no defaults.
fn add_waiting_events(game: &mut Game) {
    let (prop, world) = (game.entity("world/repertoire/prop"), game.world_mut());
    for (_, of) in world.types().all(Role::Event) {
        if let Some(event) = of.shape().default_value() {
            world.send_value_when_enabled(prop, of, &event).unwrap();
        }
    }
    let overheard = Value::Struct([("event".into(), Value::of(&AnyEvent::new(NextLine)))].into());
    world.send_value_when_enabled(prop, StateType::of_event::<Overheard>(), &overheard).unwrap();
}

/// Says how many navmeshes the cache lacked.
fn bake_yard(assets: &Path, cache: &Path) -> u32 {
    let mut game = new_game(assets);
    game.world_mut().insert_resource(NavMeshCache::new(cache));
    game.open_scene("yard.yaml");
    game.play(2);
    game.resource::<NavMeshCache>().bakes()
}

fn write(sources: &Path, out: &Path) {
    let mut game = mid_play(&sources.join("assets"));
    game.save(out.join("world.save")).unwrap();
    let village = game.entity("world/village");
    fs::write(out.join("village.story"), game.world_mut().save_narrative(village).unwrap()).unwrap();
    fs::write(out.join("schema.json"), schema::text()).unwrap();
    fs::write(out.join("saved-names.json"), saves::names::text()).unwrap();
    player::record(sources, &out.join("replays"));
    bake_yard(&sources.join("assets"), &out.join("navmeshes"));
}

/// Adds what was `written` to a folder, but only if that has none of it.
fn keep(written: &Path, folder: &Path) -> Result<(), String> {
    let files =
        ["world.save", "village.story", "schema.json", "saved-names.json", "navmeshes", "replays/recorded.replay"];
    match files.iter().map(|name| folder.join(name)).find(|file| file.exists()) {
        Some(file) => Err(format!("{} is never written again. Start the next folder", file.display())),
        None => copy_new(written, folder).map_err(|error| error.to_string()),
    }
}

/// With `LEVERET_KEEP_FIXTURES` set, what it writes is added to the newest folder.
#[test]
fn what_is_written_today_means_the_same_as_the_fixtures() {
    let (newest, out) = (folders().pop().unwrap(), tempfile::tempdir().unwrap());
    let (assets, out) = (newest.join("assets"), out.path());
    write(&newest, out);
    saves::check(new_game(&assets), &out.join("world.save"));
    stories::check_save(&assets, &out.join("village.story"));
    player::check_recording(&assets, &out.join("replays/recorded.replay"));
    assert_eq!(bake_yard(&assets, &out.join("navmeshes")), 0);

    if env::var_os("LEVERET_KEEP_FIXTURES").is_some() {
        keep(out, &newest).unwrap();
    }
    let before = fs::read(newest.join("world.save")).expect("set LEVERET_KEEP_FIXTURES to complete the newest folder");
    let copy = tempfile::tempdir().unwrap();
    copy_new(&newest, copy.path()).unwrap();
    fs::write(out.join("world.save"), "another").unwrap();
    assert!(keep(out, copy.path()).is_err());
    assert_eq!(fs::read(copy.path().join("world.save")).unwrap(), before);
}
