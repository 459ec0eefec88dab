//! The game in a window, watched through the recording that it writes.

use std::cell::Cell;
use std::fs;

use crate::desktop::{Desktop, Running, wait_for};
use crate::launch::Site;

crate::tests! {
    a_captured_mouse_has_no_edge_and_losing_focus_lets_go_of_everything,
    the_window_obeys_the_players_choices_and_the_next_run_remembers_them,
}

struct Sitting<'a> {
    desktop: &'a Desktop,
    site: &'a Site,
    game: Running,
    window: String,
    /// How much of the recording has been looked through.
    seen: Cell<usize>,
}

impl<'a> Sitting<'a> {
    fn start(desktop: &'a Desktop, site: &'a Site) -> Self {
        _ = fs::remove_file(site.path("run.replay"));
        let mut command = site.game("--controls --validate --size 200x100 --record run.replay");
        let (game, window) = desktop.open(command.env("LANGUAGE", "pt_BR"), "Fountains");
        let sitting = Self { desktop, site, game, window, seen: Cell::new(0) };
        sitting.await_line("\n2 hash");
        sitting
    }

    fn recording(&self) -> String {
        self.site.text("run.replay")
    }

    #[track_caller]
    fn await_line(&self, words: &str) {
        let found = wait_for(words, || self.recording()[self.seen.get()..].find(words));
        self.seen.set(self.seen.get() + found + words.len());
    }

    /// Does something, and waits until the frame that has `words` of it is over.
    #[track_caller]
    fn act(&self, deed: &str, words: &str) {
        self.desktop.xdotool(&deed.replace("WINDOW", &self.window));
        [words, " hash ", " hash "].into_iter().for_each(|words| self.await_line(words));
    }

    /// Gives what the game printed, once its recording has replayed with every hash the same.
    fn quit(mut self) -> String {
        self.desktop.xdotool("key q");
        wait_for("the game to quit", || self.game.child().try_wait().unwrap());
        let output = self.game.0.take().unwrap().wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        self.site.run("--controls --headless --replay run.replay").success();
        String::from_utf8(output.stdout).unwrap()
    }
}

fn a_captured_mouse_has_no_edge_and_losing_focus_lets_go_of_everything() {
    let (desktop, site) = (Desktop::new(), Site::new());
    let sitting = Sitting::start(&desktop, &site);
    sitting.act("mousemove --window WINDOW 50 40", " cursor 50 40\n");
    sitting.act("key c", " cursor none\n");
    for _ in 0..2 {
        sitting.act("mousemove_relative 3000 20", " move look 3000 -20\n");
    }
    sitting.act("keydown space", " press jump\n");

    desktop.xdotool(&format!("windowminimize --sync {}", sitting.window));
    let is_free = || desktop.xdotool("mousemove 3 3 getmouselocation").starts_with("x:3 y:3 ");
    wait_for("the cursor to be free", || is_free().then_some(()));
    sitting.act("keyup space windowactivate --sync WINDOW", " release jump\n");
    wait_for("the cursor to be captured", || (!is_free()).then_some(()));
    sitting.act("key c", " release capture\n");
    wait_for("the cursor to be free", || is_free().then_some(()));
    wait_for("a load in the background", || sitting.recording().find(" arrive Prefab \"spark.yaml\""));
    sitting.quit();
}

fn the_window_obeys_the_players_choices_and_the_next_run_remembers_them() {
    let (desktop, site) = (Desktop::new(), Site::new());
    let sitting = Sitting::start(&desktop, &site);
    sitting.act("key a", " release adjust\n");
    sitting.act("key r", " release rebind\n");
    sitting.act("key t key t key F5", " release save\n");
    sitting.act("key f", " size 1024 768\n");
    assert_eq!(sitting.recording().matches(" press jump").count(), 1);
    sitting.quit();
    let home = desktop.folder.path();
    assert!(home.join(".local/share/leveret-games/fountains/saves/quick.save").exists());
    assert!(
        !fs::read_to_string(home.join(".config/leveret-games/fountains/settings.json")).unwrap().contains("language")
    );

    let sitting = Sitting::start(&desktop, &site);
    wait_for("the whole screen", || sitting.recording().find(" size 1024 768\n"));
    sitting.act("key F9", " release load\n");
    sitting.act("key t", " press jump\n");
    sitting.act("key f", " size 200 100\n");
    assert_eq!(sitting.quit().lines().last(), Some("2 T 0.1 Some(30) true Some(\"hard\") \"pt-BR\""));
}
