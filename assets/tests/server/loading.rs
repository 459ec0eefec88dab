use leveret_assets::LoadState;
use leveret_assets::prelude::*;
use leveret_core::prelude::*;

use crate::fixture::*;

#[test]
fn an_asset_arrives_at_the_next_frame_however_soon_it_is_read() {
    let mut site = Site::new(&[("a.note", "say A"), ("b.note", "need a.note")]);
    let (a, unrelated) = (site.load("a.note"), site.load("a.note#part"));
    assert_eq!((a.state(), a.get().is_some()), (LoadState::Loading, false));
    // This has `a` read to the end, and publishes it, but nothing else.
    site.load_now("b.note");
    assert_eq!((a.state(), unrelated.state()), (LoadState::Ready, LoadState::Loading));
    site.frame();
    assert_eq!(text(&unrelated), "partA");
}

#[test]
fn a_file_is_read_once_for_all_who_ask() {
    let mut site = Site::new(&[
        ("base.note", "signal diamond\nsay base"),
        ("left.note", "need base.note"),
        ("right.note", "need base.note\nlink base.note"),
        ("top.note", "need left.note\nneed right.note"),
    ]);
    let (top, base) = (site.load("top.note"), site.load("base.note"));
    site.frame();
    assert_eq!((text(&top).as_str(), signals("diamond")), ("basebase", 1));
    assert_eq!(note(&site.load("right.note")).links, [base]);
    assert_eq!(site.arrived(), ["base.note", "left.note", "right.note", "top.note"]);
    site.frame();
    assert_eq!(site.arrived(), [""; 0]);
}

#[test]
fn files_load_in_parallel() {
    let mut site = Site::new(&[
        ("a.note", "signal parallel a\nawait parallel b"),
        ("b.note", "signal parallel b\nawait parallel a"),
        ("both.note", "link a.note\nlink b.note"),
    ]);
    assert!(note(&site.load_now("both.note")).links.iter().all(Handle::is_ready));
}

#[test]
fn one_thread_loads_a_chain_of_any_length() {
    let mut site = Site::with_threads(1, &[("3000.note", "say end")]);
    (0..3000).for_each(|number| site.write(&format!("{number}.note"), format!("need {}.note", number + 1)));
    assert_eq!(text(&site.load_now("0.note")), "end");
}

#[test]
fn a_cycle_of_needs_gives_the_same_errors_whoever_finds_it() {
    for threads in [1, 2, 4, 4, 4, 4] {
        let files = [("a.note", "need b.note"), ("b.note", "say b\nneed c.note"), ("c.note", "need a.note")];
        let mut site = Site::with_threads(threads, &files);
        let _handles = ["c.note", "a.note", "b.note"].map(|path| site.load(path));
        site.frame();
        let expected = "a.note:1:1: files need each other in a cycle: a.note -> b.note -> c.note -> a.note\n\
                        b.note:2:1: files need each other in a cycle: b.note -> c.note -> a.note -> b.note\n\
                        c.note:1:1: files need each other in a cycle: c.note -> a.note -> b.note -> c.note";
        assert_eq!(site.reported(), [expected]);
    }
    let error = Site::new(&[("a.note", "need a.note")]).error_of("a.note");
    assert!(error.ends_with("cycle: a.note -> a.note"), "{error}");
}

#[test]
fn an_asset_fails_with_every_fault_of_all_that_it_names() {
    let mut site = Site::new(&[
        ("level.note", "link door.note\nsya hello\nlink wal.note\nlink door.note"),
        ("door.note", "link level.note\nopen"),
        ("wall.note", ""),
    ]);
    let level = site.load("level.note");
    site.frame();
    let expected = "level.note:2:1: `sya` is no order\n\
                    level.note:3:1: `wal.note`: there is no such file; did you mean `wall.note`?\n\
                    door.note:2:1: `open` is no order";
    assert_eq!((level.state(), level.error().unwrap().to_string().as_str()), (LoadState::Failed, expected));
    site.frame();
    assert_eq!((site.reported(), site.assets().failures()), (vec![expected.to_owned()], 1));
}

#[test]
fn a_loader_may_do_without_what_it_tried() {
    let mut site = Site::new(&[("a.note", "try absent.note\nwarn mind the gap")]);
    assert_eq!(text(&site.load_now("a.note")), "nothing");
    assert_eq!(site.reported(), ["a.note:2:1: mind the gap"]);
}

#[test]
fn a_loaders_panic_is_an_error_that_the_server_survives() {
    let mut site = Site::with_threads(1, &[("a.note", "panic a bug"), ("b.note", "link a.note"), ("c.note", "say c")]);
    assert_eq!(site.error_of("b.note"), "cannot load a.note: the Note loader panicked: a bug (named at b.note:1:1)");
    assert_eq!(text(&site.load_now("c.note")), "c");
    site.frame();
    assert_eq!((site.reported().len(), site.assets().failures()), (0, 0), "the caller was given the error");
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let mut site = Site::new(&[("plain.note", "say é\nsay ü"), ("windows.note", "\u{feff}say é\r\nsay ü\r\n")]);
    site.write("wide.note", Vec::from_iter("\u{feff}say é\r\nsay ü".encode_utf16().flat_map(u16::to_le_bytes)));
    site.write("latin.note", b"say a\nsay \xe9");
    for path in ["plain.note", "windows.note", "wide.note"] {
        assert_eq!(text(&site.load_now(path)), "éü");
    }
    assert_eq!(site.error_of("latin.note"), "latin.note:2:5: this is not UTF-8 text; save the file as UTF-8");
}

#[derive(Component, Default)]
struct Reader {
    note: Option<Handle<Note>>,
    frames_waited: u32,
    letters: u64,
}

#[system]
mod read_notes {
    use super::*;

    struct Inputs {
        assets: Res<Assets>,
    }

    struct Outputs {
        reader: Required<Reader>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let reader = &mut *outputs.reader;
        // Some files stay in use, and others are freed and asked for again.
        let path = format!("{}.note", cx.random().below(4000));
        match reader.note.get_or_insert_with(|| inputs.assets.load(format!("a.note#{path}"))).get() {
            Some(note) => (reader.letters, reader.note) = (reader.letters + note.text.len() as u64, None),
            None => reader.frames_waited += 1,
        }
    }
}

#[test]
fn parallel_handlers_see_the_same_at_any_number_of_threads() {
    let run = |workers, loaders| {
        let mut site = Site::new(&[("a.note", "link a.note\nneed b.note"), ("b.note", "say b")]);
        site.game = Game::with_settings(Settings::default().with_threads(workers));
        site.game.add_module(AssetServer::new(site.folder.path()).with_threads(loaders)).add_system(read_notes);
        (0..1000).for_each(|_| _ = site.game.world_mut().spawn(Reader::default()));
        let frame = |_| {
            site.frame();
            (site.game.world().state_hash(), site.arrived())
        };
        (0..8).map(frame).collect::<Vec<_>>()
    };
    let serial = run(1, 1);
    assert!(serial[7].1.len() > 100);
    assert_eq!(serial, run(4, 4));
    assert_eq!(serial, run(2, 8));
}
