use leveret_assets::prelude::*;
use leveret_assets::{Asset, LoadError, Loading};

use crate::fixture::*;

struct Song;

impl Asset for Song {
    type Content = ();

    const EXTENSIONS: &'static [&'static str] = &["song.note"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        cx.warn("out of tune");
        Ok(Self)
    }
}

#[test]
fn a_check_gives_each_fault_of_the_whole_folder_once() {
    let mut site = Site::new(&[
        ("broken.note", "oops"),
        ("deep/er/LOUD.NOTE", "shout"),
        ("la.song.note", "not a note"),
        ("picture.png", "not a picture"),
        (".hidden/a.note", "oops"),
        ("notes.txt", "oops"),
    ]);
    (0..150).for_each(|number| site.write(&format!("users/{number}.note"), "need /broken.note\nlink /broken.note"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(site.folder.path(), site.folder.path().join("deep/loop")).unwrap();
    site.assets().add_kind::<Note>();
    site.assets().add_kind::<Song>();
    let _asked_in_code = site.load("broke.note");

    let checked = site.game.world_mut().check_assets();
    let expected = "cannot load broke.note: there is no such file; did you mean `broken.note`?\n\
                    broken.note:1:1: `oops` is no order\n\
                    deep/er/LOUD.NOTE:1:1: `shout` is no order\n\
                    cannot load picture.png: it is neither a PNG nor a JPEG image";
    assert_eq!(checked.outcome.unwrap_err().to_string(), expected);
    assert_eq!((checked.files, checked.warnings), (154, vec!["la.song.note: out of tune".to_owned()]));
}

#[cfg(unix)]
#[test]
fn a_folder_is_checked_where_it_lies_and_not_through_a_link() {
    let mut site = Site::new(&[("levels/caves/one.note", "need ../base.note"), ("levels/base.note", "")]);
    let outside = Site::new(&[("far.note", "oops")]);
    std::os::unix::fs::symlink("levels/caves", site.folder.path().join("current")).unwrap();
    std::os::unix::fs::symlink(outside.folder.path(), site.folder.path().join("common")).unwrap();
    site.assets().add_kind::<Note>();

    let checked = site.game.world_mut().check_assets();
    assert_eq!(checked.outcome.unwrap_err().to_string(), "common/far.note:1:1: `oops` is no order");
    assert_eq!(checked.files, 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_check_says_why_a_file_that_it_found_cannot_be_had() {
    use std::os::unix::ffi::OsStrExt;

    let mut site = Site::new(&[("a.v2#1.note", ""), ("b\\c.note", ""), ("fine.v2 #1.note", "")]);
    std::fs::write(site.folder.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9.note")), "").unwrap();
    std::os::unix::fs::symlink("gone.note", site.folder.path().join("link.note")).unwrap();
    site.assets().add_kind::<Note>();

    let expected = [
        "a.v2#1.note: no path can name it, since a `#` after an extension starts the name of a part; rename it",
        "b\\c.note: no path can name it, since a `\\` parts folders; rename it",
        "caf\u{fffd}.note: no path can name it, since its name is not UTF-8; rename it",
        "link.note: it is a link to `gone.note`, which does not exist",
    ];
    let error = site.game.world_mut().check_assets().outcome.unwrap_err();
    assert_eq!(error.to_string(), expected.map(|fault| format!("cannot load {fault}")).join("\n"));
}
