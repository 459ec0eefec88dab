//! The file of the player's settings.

use serde_json::{Value, json};

use crate::launch::{Outcome, Site};

crate::tests! {
    only_changes_are_written_and_unknown_keys_are_kept,
    headless_runs_and_replays_have_no_settings_of_the_players,
    each_damaged_file_is_set_aside,
    a_newer_file_is_left_alone,
    a_folder_that_cannot_be_written_is_a_warning,
}

const FILE: &str = "me/settings.json";
const DEFAULTS: &str = "0 Space 1 None true None \"\"\n";

fn tap(site: &Site, action: &str) -> Outcome {
    site.play(&format!("1 tap {action}\n2 end"), "--user-folder me")
}

fn only_changes_are_written_and_unknown_keys_are_kept() {
    let site = Site::new();
    assert_eq!(tap(&site, "tell").success(), DEFAULTS);
    assert!(!site.path("me").exists());

    let typed = "\u{feff}{\"version\": 1.0, \"subtitles\": false, \"hdr\": 1,\r\n\"values\": {\"seen\": [1]}, \"bindings\": {\"fly\": [\"G\"]}}";
    site.write(FILE, typed);
    assert_eq!(tap(&site, "tell").success(), DEFAULTS.replace("true", "false"));
    assert_eq!(site.text(FILE), typed);

    tap(&site, "adjust").success();
    let expected = json!({
        "version": 1, "subtitles": false, "hdr": 1, "frame_cap": 30, "volumes": {"music": 0.1},
        "values": {"seen": [1], "difficulty": "hard"}, "bindings": {"fly": ["G"], "jump": ["Ctrl+J"]},
    });
    assert_eq!(serde_json::from_slice::<Value>(&site.read(FILE)).unwrap(), expected);
    assert_eq!(tap(&site, "tell").success(), "0 Ctrl+J 0.1 Some(30) false Some(\"hard\") \"\"\n");
    assert_eq!(site.list("me"), ["settings.json"]);
}

fn headless_runs_and_replays_have_no_settings_of_the_players() {
    let site = Site::new();
    site.write("home/.config/leveret-games/fountains/settings.json", "{\"subtitles\": false}");
    assert_eq!(site.play("1 tap tell\n2 tap adjust\n3 tap save", "").success(), DEFAULTS);
    assert_eq!(site.text("home/.config/leveret-games/fountains/settings.json"), "{\"subtitles\": false}");
    assert_eq!(site.list("home"), [".config"]);
}

fn each_damaged_file_is_set_aside() {
    let site = Site::new();
    let deep = "[".repeat(100_000);
    let damages: [(&[u8], _); 6] = [
        (b"{\"subtitles\": false,\n\"vsync\": tr", "line 2"),
        (b"", "EOF"),
        (b"\xff\x00", "not text"),
        (b"{\"subtitles\": false, \"vsync\": \"no\"}", "`vsync` should be true or false"),
        (b"{\"bindings\": {\"jump\": [\"Spcae\"]}}", "Did you mean `Space`?"),
        (deep.as_bytes(), "expected a map"),
    ];
    for ((bytes, cause), number) in damages.into_iter().zip(1..) {
        site.write(FILE, bytes);
        let (Outcome { code, out, err }, aside) = (tap(&site, "tell"), format!("settings.damaged-{number}.json"));
        assert_eq!((code, &*out, err.lines().count()), (Some(0), DEFAULTS, 1), "{err}");
        assert!(err.starts_with("warning: ") && err.contains(cause) && err.contains(&aside), "{err}");
        assert_eq!((&*site.read(&format!("me/{aside}")), site.list("me").len()), (bytes, number));
    }
}

fn a_newer_file_is_left_alone() {
    let site = Site::new();
    site.write(FILE, "{\"version\": 2}");
    assert!(tap(&site, "adjust").err.contains("newer build"));
    assert_eq!((site.text(FILE), site.list("me").len()), ("{\"version\": 2}".into(), 1));
}

fn a_folder_that_cannot_be_written_is_a_warning() {
    let site = Site::new();
    site.write("me", "a file");
    let Outcome { code, err, .. } = tap(&site, "adjust");
    assert!(code == Some(0) && err.starts_with("warning: ") && err.lines().count() == 1, "{err}");
}
