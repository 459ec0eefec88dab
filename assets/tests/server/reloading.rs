use std::fs;

use leveret_assets::prelude::*;

use crate::fixture::*;

#[test]
fn an_edit_reloads_what_was_made_from_the_file_and_no_more() {
    let mut site = Site::new(&[
        ("words.txt", "old"),
        ("base.note", "read words.txt"),
        ("derived.note", "need base.note\nsay !"),
        ("holder.note", "link derived.note\nsignal holder read"),
    ]);
    let derived = note(&site.load_now("holder.note")).links[0].clone();
    let _holder = site.load("holder.note");
    let (id, before) = (derived.id(), note(&derived));
    site.frame();
    site.edit("words.txt", "new");
    assert_eq!((text(&derived).as_str(), before.text.as_str(), signals("holder read")), ("new!", "old!", 1));
    assert!(derived.id() == id && note(&derived).id() != before.id());
    let changes = site.assets().changes::<Note>();
    let changes = changes.iter().map(|change| (change.handle.path().unwrap(), &*change.old.as_ref().unwrap().text));
    assert_eq!(Vec::from_iter(changes), [("base.note", "old"), ("derived.note", "old!")]);
}

#[test]
fn a_broken_edit_keeps_the_last_good_version_until_it_is_mended() {
    let mut site = Site::new(&[("base.note", "say good"), ("user.note", "need base.note")]);
    let user = site.load_now("user.note");
    site.edit("base.note", "say bad\noops");
    (0..3).for_each(|_| site.frame());
    let error = "base.note:2:1: `oops` is no order";
    assert_eq!((text(&user).as_str(), user.error().unwrap().to_string().as_str()), ("good", error));
    assert_eq!((site.reported(), site.assets().failures()), (vec![error.to_owned()], 0));

    site.edit("base.note", "say better");
    assert_eq!((text(&user).as_str(), user.error(), site.reported().len()), ("better", None, 0));
}

#[test]
fn an_edit_that_names_a_broken_file_waits_for_that_file() {
    let mut site = Site::new(&[("a.note", "say 1\nlink kept.note"), ("kept.note", "say kept"), ("b.note", "oops")]);
    let a = site.load_now("a.note");
    site.edit("a.note", "say 2\nlink b.note");
    site.frame();
    assert_eq!((text(&a).as_str(), text(&note(&a).links[0]).as_str()), ("1", "kept"));
    assert_eq!(site.reported(), ["b.note:1:1: `oops` is no order"]);
    site.edit("b.note", "link a.note");
    assert_eq!((text(&a).as_str(), a.error()), ("2", None));
}

#[test]
fn an_edit_can_make_and_break_a_cycle() {
    let mut site = Site::new(&[("a.note", "need b.note"), ("b.note", "say 1")]);
    let a = site.load_now("a.note");
    site.edit("b.note", "need a.note");
    assert!(text(&a) == "1" && a.error().unwrap().to_string().contains("cycle"));
    site.edit("b.note", "say 2");
    assert_eq!((text(&a).as_str(), a.error()), ("2", None));
}

#[test]
fn a_part_that_an_edit_removes_is_missed_only_by_what_still_names_it() {
    let files = [("set.note", "parts x y\nlink #x\nlink #y"), ("user.note", "link set.note#x")];
    let mut site = Site::new(&files);
    let (set, _user) = (site.load_now("set.note"), site.load_now("user.note"));
    let y = note(&set).links[1].clone();
    site.edit("set.note", "parts x\nlink #x");
    assert_eq!((note(&set).links.len(), text(&y).as_str(), site.reported().len()), (1, "y", 0));
    site.edit("set.note", "parts z");
    assert_eq!(site.reported().len(), 1);
}

fn watched(files: &[(&str, &str)]) -> Site {
    let site = Site::new(files);
    site.assets().set_background(true);
    site.assets().set_watching(true).unwrap();
    site
}

#[test]
fn the_watcher_sees_every_way_of_saving() {
    let mut site = watched(&[("in/a.note", "say 0")]);
    let a = site.load_now("in/a.note");
    let folder = site.folder.path().to_owned();
    let rename = |from: &str, to: &str| fs::rename(folder.join(from), folder.join(to)).unwrap();

    site.write("in/a.note", "say 1");
    site.run_until(|_| text(&a) == "1");

    site.write("in/a.note.tmp", "say 2");
    rename("in/a.note.tmp", "in/a.note");
    site.run_until(|_| text(&a) == "2");

    rename("in/a.note", "in/a.note~");
    site.write("in/a.note", "say 3");
    site.run_until(|_| text(&a) == "3");

    site.write("out/a.note", "say 4");
    rename("in", "old");
    rename("out", "in");
    site.run_until(|_| text(&a) == "4");

    let modified = fs::metadata(folder.join("in/a.note")).unwrap().modified().unwrap();
    site.write("in/a.note", "say 5");
    fs::File::options().write(true).open(folder.join("in/a.note")).unwrap().set_modified(modified).unwrap();
    site.run_until(|_| text(&a) == "5");
}

#[test]
fn a_file_that_appears_later_or_comes_back_is_loaded() {
    let mut site = watched(&[("a.note", "link new/b.note")]);
    let a = site.load("a.note");
    site.run_until(|_| a.error().is_some());
    site.write("new/b.note", "say here");
    site.run_until(|_| a.is_ready());

    let b = note(&a).links[0].clone();
    fs::remove_dir_all(site.folder.path().join("new")).unwrap();
    site.run_until(|_| b.error().is_some());
    assert_eq!(text(&b), "here");
    site.write("new/b.note", "say back");
    site.run_until(|_| text(&b) == "back");
}

#[test]
fn saving_the_same_bytes_reloads_nothing() {
    let mut site = watched(&[("same.note", "signal same read"), ("other.note", "say 0")]);
    let (_same, other) = (site.load_now("same.note"), site.load_now("other.note"));
    site.write("same.note", "signal same read");
    for round in ["1", "2"] {
        site.write("other.note", format!("say {round}"));
        site.run_until(|_| text(&other) == round);
    }
    assert_eq!(signals("same read"), 1);
}

#[test]
fn a_texture_follows_its_file() {
    let mut site = watched(&[]);
    let path = site.folder.path().join("a.png");
    let paint = |grey| Texture::from_fn(2, 2, |_, _| [grey; 4]).save_png(&path).unwrap();
    paint(1);
    let texture = site.game.world_mut().load_now::<Texture>("a.png").unwrap();
    site.write("a.png", &fs::read(&path).unwrap()[..40]);
    site.run_until(|_| texture.error().is_some());
    assert_eq!(texture.get().unwrap().pixel(0, 0), [1; 4]);
    assert!(site.reported()[0].starts_with("cannot load a.png: broken PNG"));
    paint(2);
    site.run_until(|_| texture.get().unwrap().pixel(0, 0) == [2; 4]);
}
