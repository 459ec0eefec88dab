use leveret_assets::Asset;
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

#[test]
fn a_save_whose_file_is_gone_loads_and_is_mended_when_the_file_returns() {
    let mut site = Site::new(&[("a.note", "")]);
    let note = site.load_now("a.note");
    site.game.world_mut().insert_resource(Desk { note, pictures: Vec::new() });

    let mut other = Site::new(&[]);
    other.game.load_from_bytes(&site.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(other.game.world().state_hash(), site.game.world().state_hash());
    assert_eq!((other.assets().failures(), other.reported().len()), (1, 1));
    other.edit("a.note", "say back");
    assert_eq!(text(&desk(&other).note), "back");
}

#[test]
fn a_part_that_a_save_restored_is_not_missed_when_an_edit_removes_it() {
    let mut site = Site::new(&[("set.note", "parts x y")]);
    let note = site.load_now("set.note#y");
    site.game.world_mut().insert_resource(Desk { note, pictures: Vec::new() });

    let mut other = Site::new(&[("set.note", "parts x y")]);
    other.game.load_from_bytes(&site.game.save_to_bytes().unwrap()).unwrap();
    [&mut site, &mut other].into_iter().for_each(|site| site.edit("set.note", "parts x"));
    assert_eq!((site.reported().len(), other.reported().len()), (1, 0));
}

/// It can be saved, but never read back.
struct Secret;

impl Asset for Secret {
    type Content = u8;

    fn to_content(&self) -> Option<u8> {
        Some(0)
    }
}

#[derive(Resource)]
struct Drawer {
    note: Handle<Note>,
    secret: Handle<Secret>,
}

#[test]
fn the_files_of_a_refused_save_are_no_fault_of_the_running_game() {
    let mut site = Site::new(&[("a.note", "")]);
    let note = site.load_now("a.note");
    site.game.world_mut().insert_resource(Drawer { note, secret: Secret.into() });

    let mut other = Site::new(&[]);
    other.game.load_from_bytes(&site.game.save_to_bytes().unwrap()).unwrap_err();
    other.frame();
    assert_eq!((other.assets().failures(), other.reported(), other.arrived()), (0, vec![], vec![]));
}

#[test]
fn what_code_may_make_a_save_may_hold() {
    let mut site = Site::new(&[]);
    for mesh in [Mesh::sphere(0.0), Mesh::cuboid(Vec3::new(1.0, 0.0, -1.0)), Mesh::prism(u32::MAX, -1.0, 0.0)] {
        site.game.world_mut().spawn(MeshRenderer::new(mesh, Material::default().with_roughness(1.5)));
    }
    let mut other = Site::new(&[]);
    other.game.load_from_bytes(&site.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(other.game.world().state_hash(), site.game.world().state_hash());
}

#[test]
fn a_snapshot_makes_its_files_ready_at_once_for_an_earlier_one() {
    let mut site = Site::new(&[("a.note", "")]);
    let earlier = site.game.snapshot().unwrap();
    let note = site.load("a.note");
    assert!(!note.is_ready());
    site.game.world_mut().insert_resource(Desk { note, pictures: Vec::new() });
    site.frame();
    let later = site.game.snapshot().unwrap();

    site.game.restore(&earlier).unwrap();
    site.frame();
    assert!(site.load("a.note").is_ready());
    drop(later);
    site.frame();
    assert!(!site.load("a.note").is_ready());
}
