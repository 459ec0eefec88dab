use leveret_assets::prelude::*;
use leveret_core::prelude::*;

use crate::fixture::*;

#[derive(Resource)]
struct Desk {
    note: Handle<Note>,
    pictures: Vec<Handle<Texture>>,
}

fn desk(site: &Site) -> &Desk {
    site.game.world().resource().unwrap()
}

#[test]
fn a_save_holds_a_file_by_path_and_anything_else_by_content() {
    let mut site = Site::new(&[("in/a.note", "say here")]);
    let picture = Handle::new(Texture::from_fn(2, 3, |x, y| [x as u8, y as u8, 0, 9]));
    let note = site.load_now("in/a.note");
    site.game.world_mut().insert_resource(Desk { note, pictures: vec![picture.clone(), picture.clone()] });
    let save = site.game.save_to_bytes().unwrap();

    let mut other = Site::new(&[("in/a.note", "say there"), ("slow.note", "await save loaded")]);
    other.assets().set_background(true);
    let _streaming = other.load("slow.note");
    other.game.load_from_bytes(&save).unwrap();
    signal("save loaded");
    let Desk { note, pictures } = desk(&other);
    assert_eq!((text(note).as_str(), note), ("there", &other.load("in/a.note")));
    assert_eq!((&*pictures[0].get().unwrap(), &pictures[0]), (&*picture.get().unwrap(), &pictures[1]));
    assert_eq!(other.game.world().state_hash(), site.game.world().state_hash());
}

#[test]
fn an_asset_that_cannot_be_written_is_refused_by_name() {
    let mut site = Site::new(&[]);
    site.game.world_mut().insert_resource(Desk { note: Note::default().into(), pictures: Vec::new() });
    let error = site.game.save_to_bytes().unwrap_err().to_string();
    assert!(error.contains("a Note made in code cannot be saved"), "{error}");
}

#[test]
fn a_snapshot_keeps_its_assets_loaded() {
    let mut site = Site::new(&[("a.note", "say kept\nsignal snapshot read")]);
    let note = site.load_now("a.note");
    site.game.world_mut().insert_resource(Desk { note, pictures: Vec::new() });
    let snapshot = site.game.snapshot().unwrap();
    site.game.world_mut().remove_resource::<Desk>();
    site.frame();
    site.game.restore(&snapshot).unwrap();
    assert_eq!((text(&desk(&site).note).as_str(), signals("snapshot read")), ("kept", 1));
}
