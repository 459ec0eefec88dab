//! The inn in a window, with real keys and a real mouse.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{inn, stdout_of};
use crate::desktop::{Desktop, wait_for};

/// Follows the game by its recording, which grows with each frame.
struct Guest<'a> {
    desktop: &'a Desktop,
    window: String,
}

impl Guest<'_> {
    fn count(&self, words: &str) -> usize {
        std::fs::read_to_string(self.desktop.folder.path().join("visit.replay"))
            .unwrap_or_default()
            .matches(words)
            .count()
    }

    /// Does it, and waits for the game to have heard and answered.
    fn act(&self, words: &str) {
        self.desktop.xdotool(words);
        let frames = self.count(" hash ");
        wait_for("more frames", || (self.count(" hash ") >= frames + 8).then_some(()));
    }

    #[track_caller]
    fn pick(&self, words: &str, event: &str) {
        let before = self.count(event);
        self.act(words);
        wait_for(event, || (self.count(event) > before).then_some(()));
    }

    fn click(&self, x: u32, y: u32) -> String {
        format!("mousemove --window {} {x} {y} click 1", self.window)
    }

    /// Goes on until a line has been typed and left.
    fn read_on(&self, keys: &str) {
        let before = self.count("pick NextLine");
        wait_for("the end of a line", || {
            self.act(keys);
            (self.count("pick NextLine") > before).then_some(())
        });
    }
}

/// A copy of the inn's files with no camera, since a software renderer spends most of the visit on the room.
fn assets_without_camera(folder: &Path) -> PathBuf {
    let copy = folder.join("assets");
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/inn");
    assert!(Command::new("cp").args(["-R", assets]).arg(&copy).status().unwrap().success());
    let scene = std::fs::read_to_string(copy.join("inn.yaml")).unwrap();
    std::fs::write(copy.join("inn.yaml"), scene.replace("  camera:\n", "  camera:\n    enabled: false\n")).unwrap();
    copy
}

#[test]
fn a_visit_by_keys_and_mouse_replays_headless_to_the_same_hash_at_another_size() {
    let desktop = Desktop::new();
    let alsa = desktop.folder.path().join("alsa.conf");
    std::fs::write(&alsa, "").unwrap();
    let mut command = inn("--size 640x360 --language en --record visit.replay --state-hash");
    let assets = assets_without_camera(desktop.folder.path());
    command.env("LEVERET_ASSETS", &assets);
    let (mut game, window) =
        desktop.open(command.env("ALSA_CONFIG_PATH", alsa).current_dir(&desktop.folder), "Leveret");
    let guest = Guest { desktop: &desktop, window };
    guest.act(&format!("mousemove --window {} 5 5", guest.window));

    guest.act("key Down");
    guest.pick("key Return", "pick WorkMenu(Press)");
    guest.act("key Right");
    guest.pick("key Escape", "pick WorkMenu(Back)");
    guest.pick(&guest.click(320, 258), "pick WorkMenu(Press)");
    // Marta is within reach of where the traveller starts.
    guest.read_on("key e Return");
    guest.pick(&guest.click(320, 260), "pick PickChoice(1)");
    guest.read_on("key space");
    guest.act("key Escape");
    guest.act("key Up");
    desktop.xdotool("key Return");

    wait_for("the inn to quit", || game.child().try_wait().unwrap());
    let played = game.0.take().unwrap().wait_with_output().unwrap();
    let (printed, warnings) = (String::from_utf8_lossy(&played.stdout), String::from_utf8_lossy(&played.stderr));
    assert!(played.status.success() && warnings.lines().all(|line| line.contains("sound")), "{played:?}");
    assert!(printed.starts_with("mode: Paused, coins: 4\nstate-hash: "), "{printed}");
    assert_eq!(guest.count("press hop"), 0, "the space that ended the line reached the traveller");

    let mut replay = inn("--headless --replay visit.replay --size 1920x1080 --ui-scale 1.5 --threads 1 --state-hash");
    assert_eq!(stdout_of(replay.env("LEVERET_ASSETS", assets).current_dir(&desktop.folder).output()), printed);
}
