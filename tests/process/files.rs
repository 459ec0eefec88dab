//! The asset folder, `--check`, `--schema` and `--reload`.

use crate::launch::Site;

crate::tests! {
    #[cfg(unix)]
    the_folder_is_found_wherever_the_game_is_started,
    a_check_of_a_sound_game_passes_and_runs_no_frame,
    a_check_reports_every_fault_once_though_the_setup_fails,
    flags_that_need_frames_are_refused_with_a_check,
    a_failed_load_ends_a_headless_run,
    a_schema_is_written_though_the_level_is_broken,
    an_edit_shows_in_the_running_game,
}

#[cfg(unix)]
fn the_folder_is_found_wherever_the_game_is_started() {
    let site = Site::new();
    let beside = format!("shipped/{}", crate::game::FOLDER);
    site.write("shipped/readme", "");
    // A copy made by this process could not be run while another test's child had inherited it open.
    let copied = site.command("cp").arg(std::env::current_exe().unwrap()).arg("shipped/game").status();
    assert!(copied.unwrap().success());
    let folder_used = |variable: &str| {
        let mut game = site.command(site.path("shipped/game"));
        let said = crate::launch::Outcome::of(game.env("LEVERET_ASSETS", variable).arg("--check")).success();
        let folder = said.split_once(" in ").unwrap().1.trim_end_matches(": no faults\n");
        std::fs::canonicalize(folder).unwrap()
    };
    let real = |name: &str| site.path(name).canonicalize().unwrap();

    assert_eq!(folder_used(""), crate::launch::source_folder().canonicalize().unwrap());
    std::fs::create_dir_all(site.path(&beside).parent().unwrap()).unwrap();
    std::fs::rename(Site::new().path("data"), site.path(&beside)).unwrap();
    assert_eq!(folder_used(""), real(&beside));
    assert_eq!(folder_used("data"), real("data"));
}

fn a_check_of_a_sound_game_passes_and_runs_no_frame() {
    let said = Site::new().run("--check --tell").success();
    assert!(said.starts_with("checked 3 files in ") && said.ends_with("data: no faults\n"), "{said}");
}

fn a_check_reports_every_fault_once_though_the_setup_fails() {
    let site = Site::new();
    site.write("data/mote.yaml", "Mote: {lif: 3}\nTransfrom: {}\n");
    site.write("data/unused/door.yaml", "from: /spar.yaml\n");
    site.write("data/unused/wall.png", "not a picture");
    site.write("data/unused/hero.glb", "glTF");
    let error = site.run("--check").failure();
    let lines: Vec<_> = error.lines().collect();
    for (place, hint) in [
        ("mote.yaml:1:8", "`life`"),
        ("mote.yaml:2:1", "`Transform`"),
        ("unused/door.yaml:1:7", "`spark.yaml`"),
        ("unused/wall.png", "neither a PNG"),
        ("unused/hero.glb", ""),
    ] {
        assert_eq!(lines.iter().filter(|line| line.contains(place) && line.contains(hint)).count(), 1, "{error}");
    }
    assert!(lines.len() == 6 && lines[5].ends_with(": 5 faults"), "{error}");
}

fn flags_that_need_frames_are_refused_with_a_check() {
    let site = Site::new();
    for flag in ["--load a", "--save a", "--screenshot a", "--state-hash", "--trace a", "--validate"] {
        for without_frames in ["--check", "--schema b"] {
            let outcome = site.run(&format!("{without_frames} {flag}"));
            assert!(outcome.code == Some(2) && outcome.err.contains("cannot be used with"), "{}", outcome.err);
        }
    }
}

fn a_failed_load_ends_a_headless_run() {
    let error = Site::new().run("--headless --hold mot.yaml --state-hash").failure();
    assert!(error.contains("did you mean `mote.yaml`?") && error.contains("an asset failed to load"), "{error}");
}

fn a_schema_is_written_though_the_level_is_broken() {
    let site = Site::new();
    assert_eq!(site.run("--schema sound.json --tell").success(), "");
    let schema: serde_json::Value = serde_json::from_slice(&site.read("sound.json")).unwrap();
    assert!(schema["$schema"].is_string() && schema.to_string().contains("Fountain"));

    site.write("data/level.yaml", "Fountian: {}");
    let outcome = site.run("--schema broken.json");
    assert!(outcome.code == Some(0) && outcome.err.contains("level.yaml:1:1"), "{}", outcome.err);
    assert_eq!(site.read("broken.json"), site.read("sound.json"));
    assert!(site.run("--schema no/s.json").failure().contains("cannot write no/s.json"));
}

fn an_edit_shows_in_the_running_game() {
    let site = Site::new();
    let level = String::from_utf8(site.read("data/level.yaml")).unwrap();
    let mut game = site.start("--headless --reload --tell");
    game.await_line("period 3");
    site.write("data/level.yaml", level.replace("period: 3", "period: 5"));
    game.await_line("period 5");
}
