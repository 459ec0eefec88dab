//! The sandbox in a window, on a virtual display of its own.

use leveret::prelude::*;

use super::level::{copy_level, edit};
use super::{sandbox, stdout_of};
use crate::desktop::{Desktop, Running, wait_for};

impl Desktop {
    /// Starts the sandbox, and returns it with the id of its window.
    fn play(&self, flags: &str) -> (Running, String) {
        let mut command = sandbox(&format!("--validate --size 320x200 {flags}"));
        copy_level(&self.folder.path().join("level"));
        let opened = self.open(command.env("LEVERET_ASSETS", "level").current_dir(&self.folder), "Leveret");
        self.watch_frames();
        opened
    }

    fn resize(&self, window: &str, width: u32, height: u32) {
        self.xdotool(&format!("windowsize {window} {width} {height}"));
        let resized = || self.xdotool(&format!("getwindowgeometry {window}")).ends_with(&format!(" {width}x{height}"));
        wait_for("the resize", || resized().then_some(()));
        self.watch_frames();
    }

    /// Waits for the screen to change more often than the window manager alone would change it.
    fn watch_frames(&self) {
        let screen = || std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        for _ in 0..5 {
            let before = screen();
            wait_for("a new frame", || (screen() != before).then_some(()));
        }
    }
}

/// What the game printed, once it has ended cleanly by itself.
fn finish(mut game: Running) -> String {
    wait_for("the sandbox to quit", || game.child().try_wait().unwrap());
    stdout_of(game.0.take().unwrap().wait_with_output())
}

#[test]
fn the_window_survives_resizing_and_minimising_and_closes_silently() {
    let desktop = Desktop::new();
    let (game, window) = desktop.play("");
    for (width, height) in [(500, 300), (64, 400), (333, 150)] {
        desktop.resize(&window, width, height);
    }
    desktop.xdotool(&format!("windowminimize --sync {window}"));
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    desktop.resize(&window, 400, 240);
    desktop.xdotool("key alt+F4");
    assert!(finish(game).contains("drawn: "));
}

#[test]
fn escape_quits_and_the_screenshot_has_the_windows_last_size() {
    let desktop = Desktop::new();
    let (game, window) = desktop.play("--screenshot last.png");
    desktop.resize(&window, 410, 230);
    desktop.xdotool("key Escape");
    finish(game);
    assert_eq!(Texture::load(desktop.folder.path().join("last.png")).unwrap().size().to_array(), [410, 230]);
}

#[test]
fn an_edit_shows_in_the_running_game_which_is_saved_when_its_window_closes() {
    let desktop = Desktop::new();
    let (game, _) = desktop.play("--save last.save");
    let magenta_pixels = || {
        let screen = std::fs::read(desktop.folder.path().join("Xvfb_screen0")).unwrap();
        let is_magenta = |&&[blue, green, red, _]: &&[u8; 4]| blue > 150 && green < 60 && red > 150;
        screen.as_rchunks().1.iter().filter(is_magenta).count()
    };
    assert!(magenta_pixels() < 1000);
    edit(&desktop.folder.path().join("level/arena.yaml"), "#6f9a68", "#ff00ff");
    wait_for("the new lawn", || (magenta_pixels() > 5000).then_some(()));
    desktop.xdotool("key alt+F4");
    let entities = finish(game).lines().next().map(str::to_owned);
    let mut command = sandbox("--headless --frames 1 --load last.save");
    assert_eq!(stdout_of(command.current_dir(&desktop.folder).output()).lines().next(), entities.as_deref());
}

#[test]
fn real_keys_and_a_real_mouse_replay_to_the_same_hash_at_any_thread_count_and_in_a_window() {
    let desktop = Desktop::new();
    let (game, window) = desktop.play("--record run.replay --seed 5 --state-hash");
    let recording = || std::fs::read_to_string(desktop.folder.path().join("run.replay")).unwrap();
    let point = |x| format!("mousemove --window {window} {x} 120");
    for (deed, line) in [
        ("key space", " release toss"),
        ("keydown Left", " axis turn -1"),
        (&format!("keyup Left {} mousedown 1", point(200)), " press drag"),
        (&point(230), " move \"drag x\" 30"),
        ("mouseup 1 click 4", " move zoom "),
        ("key Escape", " press quit"),
    ] {
        desktop.xdotool(deed);
        wait_for(line, || recording().contains(line).then_some(()));
    }
    let hash = |printed: String| printed.lines().last().unwrap().to_owned();
    let recorded = hash(finish(game));
    assert!(recorded.starts_with("state-hash: "));

    for flags in ["--headless --threads 1", "--headless --threads 2", "--headless --threads 8", "--size 200x100"] {
        let mut command = sandbox(&format!("--replay run.replay --state-hash {flags}"));
        let command = desktop.adopt(&mut command).env("LEVERET_ASSETS", "level").current_dir(&desktop.folder);
        assert_eq!(hash(stdout_of(command.output())), recorded, "with {flags}");
    }
}
