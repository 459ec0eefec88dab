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
