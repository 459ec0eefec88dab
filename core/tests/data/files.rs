//! Saves on disk.

use std::fs;

use leveret_core::SaveErrorKind;

use super::*;

#[derive(Component, Debug, PartialEq)]
struct Keepsake {
    count: u32,
    owner: Entity,
    song: Arc<Song>,
}

#[derive(Event)]
struct Gift(u32);

#[derive(Resource, Debug, PartialEq)]
struct Chapter(String);

#[system]
mod receive {
    use super::*;

    struct Inputs {
        _moved: Changed<Required<Transform>>,
    }

    struct Outputs {
        keepsake: Required<Keepsake>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.keepsake.count += 100;
    }

    fn on_match(outputs: &mut Outputs) {
        outputs.keepsake.count += 1000;
    }

    fn on_gift(outputs: &mut Outputs, gift: &Gift) {
        outputs.keepsake.count += gift.0;
    }
}

fn story() -> Game {
    let mut game = game();
    let world = game.add_system(receive).world_mut();
    let gone = world.spawn(());
    world.despawn(gone).unwrap();
    let hero = world.spawn(Name::new("héros"));
    let song = Arc::new(Song { notes: vec![60, 62], after: None });
    let locket = (Name::new("locket"), Transform::from_xyz(1.0, 2.0, 3.0), Keepsake { count: 0, owner: hero, song });
    let locket = world.spawn_child(hero, locket).unwrap();
    let hidden = world.spawn_child(hero, Name::new("hidden")).unwrap();
    world.set_enabled(hidden, false).unwrap();
    world.insert_resource(Chapter("two".into()));
    run(&mut game, 3);
    game.world_mut().send(locket, Gift(1));
    game.world_mut().send_after(std::time::Duration::from_millis(30), locket, Gift(20));
    game
}

/// The file is a save of [`story`]. It is never written again: a later format gets a file of its own.
#[test]
fn format_1_opens_whole() {
    let mut game = game();
    game.add_system(receive).load_from_bytes(include_bytes!("format-1.save")).unwrap();
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
    assert_eq!(game.world().state_hash(), story().world().state_hash());
    run(&mut game, 2);
    let (world, find) = (game.world(), |path| game.world().find(path).unwrap());
    let song = Arc::new(Song { notes: vec![60, 62], after: None });
    assert_eq!(world.get(find("héros/locket")), Some(&Keepsake { count: 1121, owner: find("héros"), song }));
    assert_eq!((world.time().frame(), world.resource()), (5, Some(&Chapter("two".into()))));
    assert!(!world.is_enabled(find("héros/hidden")));
}

#[test]
fn a_save_makes_its_folder_replaces_the_earlier_one_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut saved) = (folder.path().join("sauvegardes é/兎.save"), story());
    game().save(&path).unwrap();
    fs::write(path.with_file_name(".兎.save.k1LLed.partial"), "left by a kill").unwrap();
    saved.save(&path).unwrap();
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    let mut loaded = game();
    loaded.load(&path).unwrap();
    assert_eq!(loaded.world().state_hash(), saved.world().state_hash());
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (missing, text) = (folder.path().join("missing"), folder.path().join("text"));
    fs::write(&text, "a shopping list, and no save at all, however long it may be").unwrap();
    let error = game().load(&missing).unwrap_err();
    assert!(error.kind() == SaveErrorKind::Missing && error.to_string().contains(missing.to_str().unwrap()));
    let expected = format!("cannot load {}: it is not a Leveret save, or its start is damaged", text.display());
    assert_eq!(game().load(&text).unwrap_err().to_string(), expected);
    let expected = format!("cannot save to {}: it is not a file", folder.path().display());
    assert_eq!(game().save(folder.path()).unwrap_err().to_string(), expected);
    assert_eq!(game().save(text.join("below")).unwrap_err().kind(), SaveErrorKind::Disk);
}

#[cfg(unix)]
#[test]
fn a_link_and_permissions_are_kept() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    game().save(&real).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    story().save(&link).unwrap();
    assert!(link.is_symlink() && fs::read(&real).unwrap() == story().save_to_bytes().unwrap());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
