//! `--save` and `--load`.

use std::time::Duration;

use crate::launch::Site;

crate::tests! {
    a_run_that_is_saved_and_loaded_ends_as_one_that_was_not,
    a_kill_at_any_moment_leaves_a_save_that_loads,
    #[cfg(unix)]
    a_full_disk_leaves_the_earlier_save,
    a_damaged_save_is_refused,
    a_wrong_destination_is_found_before_the_run,
    a_failed_run_leaves_the_earlier_save,
    a_save_whose_file_is_gone_names_it,
}

fn a_run_that_is_saved_and_loaded_ends_as_one_that_was_not() {
    let site = Site::new();
    let straight = site.run("--headless --seed 7 --frames 600 --state-hash").success();
    assert_ne!(straight, site.run("--headless --seed 8 --frames 600 --state-hash").success());
    for (first, threads, seed) in [(300, 1, 7), (300, 4, 99), (1, 2, 0), (599, 3, 1)] {
        site.run(&format!("--headless --seed 7 --threads 2 --frames {first} --save a.save")).success();
        // The save moves to a machine that has the game somewhere else.
        let other = Site::new();
        other.write("a.save", site.read("a.save"));
        let flags = format!("--headless --seed {seed} --threads {threads} --frames {} --load a.save", 600 - first);
        assert_eq!(other.run(&format!("{flags} --state-hash")).success(), straight, "{flags}");
    }
}

fn a_kill_at_any_moment_leaves_a_save_that_loads() {
    let site = Site::new();
    for moment in 0..24 {
        let mut game = site.start("--headless --autosave a.save");
        game.await_line("saved");
        // The game does little but save, so these fall all over a save.
        std::thread::sleep(Duration::from_micros(moment * moment * 53));
        drop(game);
        site.run("--headless --frames 1 --load a.save").success();
    }
}

#[cfg(unix)]
fn a_full_disk_leaves_the_earlier_save() {
    let site = Site::new();
    site.run("--headless --frames 50 --save a.save").success();
    let (earlier, files) = (site.read("a.save"), || std::fs::read_dir(site.path(".")).unwrap().count());
    let on_a_full_disk = |flags| {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" --headless --frames 60 {flags}");
        crate::launch::Outcome::of(site.command("sh").arg("-c").arg(script).arg(std::env::current_exe().unwrap()))
    };

    let error = on_a_full_disk("--save a.save").failure();
    assert!(error.lines().count() == 1 && error.contains("a.save") && error.contains("too large"), "{error}");
    assert_eq!((site.read("a.save") == earlier, files()), (true, 2));

    // A game whose own saves fail plays on, none the worse.
    let (troubled, calm) = (
        on_a_full_disk("--autosave a.save --state-hash"),
        site.run("--headless --frames 60 --autosave b.save --state-hash"),
    );
    assert!(troubled.code == Some(0) && troubled.err.contains("too large"), "{}", troubled.err);
    assert_eq!(troubled.out.lines().last(), calm.success().lines().last());
    assert!(site.read("a.save") == earlier);
}

fn a_damaged_save_is_refused() {
    let site = Site::new();
    site.run("--headless --frames 50 --save a.save").success();
    let good = site.read("a.save");
    let places =
        || [0, 1, 7, 9, 13, 21, 40, good.len() / 3, good.len() / 2, good.len() - 9, good.len() - 1].into_iter();
    let flipped = places().map(|place| {
        let mut bytes = good.clone();
        bytes[place] ^= 1 << (place % 8);
        bytes
    });
    for bytes in places().map(|end| good[..end].to_vec()).chain(flipped) {
        site.write("bad.save", &bytes);
        let error = site.run("--headless --frames 1 --load bad.save --save bad.save").failure();
        assert!(error.lines().count() == 1 && error.contains("bad.save"), "{error}");
        assert!(site.read("bad.save") == bytes, "what may yet be rescued is not written over");
    }
    assert!(site.run("--headless --frames 1 --load none.save").failure().contains("none.save"));
}

fn a_wrong_destination_is_found_before_the_run() {
    let site = Site::new();
    // With no --frames, a run that started would never end.
    let error = |flags: &str| site.run(&format!("--headless {flags}")).failure();
    assert_eq!(error("--save no/a.save"), "error: cannot write no/a.save: its folder does not exist\n");
    assert_eq!(error("--save data"), "error: cannot write data: is a directory\n");
    assert_eq!(error("--save a --trace ./a"), "error: --trace and --save name the same file\n");
    assert_eq!(error("--load a --trace a"), "error: --trace and --load name the same file\n");
    assert_eq!(error("--save a --trace data/../a"), "error: --trace and --save name the same file\n");
    #[cfg(unix)]
    {
        site.write("a", "a save");
        std::os::unix::fs::symlink("a", site.path("latest")).unwrap();
        assert_eq!(error("--load latest --trace a"), "error: --trace and --load name the same file\n");
    }
}

fn a_failed_run_leaves_the_earlier_save() {
    let site = Site::new();
    site.write("a.save", "earlier");
    site.write("data/spark.yaml", "Mote: [");
    site.run("--headless --frames 100 --save a.save").failure();
    assert_eq!(site.read("a.save"), b"earlier");
}

fn a_save_whose_file_is_gone_names_it() {
    let site = Site::new();
    site.write("data/extra.yaml", "Transform: {}");
    site.run("--headless --frames 5 --hold extra.yaml --save a.save").success();
    std::fs::rename(site.path("data/extra.yaml"), site.path("data/extras.yaml")).unwrap();
    let error = site.run("--headless --frames 5 --load a.save").failure();
    assert!(error.contains("extra.yaml: there is no such file; did you mean `extras.yaml`?"), "{error}");
}
