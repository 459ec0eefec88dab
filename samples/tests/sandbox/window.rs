//! The sandbox in a window, on a virtual display of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use leveret::prelude::*;
use tempfile::TempDir;

use crate::level::{copy_level, edit};
use crate::{sandbox, stdout_of};

/// A process that does not outlive a failed test.
struct Running(Option<Child>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it"));
        Self(Some(child))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

/// Polls until there is a value. The limit only turns a hang into a failure.
#[track_caller]
fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(value) = poll() {
            return value;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("gave up waiting for {what}");
}

struct Desktop {
    display: String,
    folder: TempDir,
    _window_manager: Running,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24 -fbdir".split(' ')).arg(folder.path());
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb did not start"));

        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "touch ready"]).env("DISPLAY", &display);
        // An empty home gives the default key bindings.
        openbox.envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, folder.path())));
        let window_manager = Running::start(openbox.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for("openbox", || folder.path().join("ready").exists().then_some(()));
        Self { display, folder, _window_manager: window_manager, _server: server }
    }

    fn try_xdotool(&self, words: &str) -> Option<String> {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("cannot run xdotool; scripts/test installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    #[track_caller]
    fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).unwrap_or_else(|| panic!("xdotool {words} failed"))
    }

    /// Starts the sandbox, and returns it with the id of its window.
    fn play(&self, flags: &str) -> (Running, String) {
        let mut command = sandbox(&format!("--validate --size 320x200 {flags}"));
        copy_level(&self.folder.path().join("level"));
        command.env("DISPLAY", &self.display).env("LEVERET_ASSETS", "level").current_dir(&self.folder);
        let mut game = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        let window = wait_for("the window", || {
            if game.child().try_wait().unwrap().is_some() {
                panic!("the sandbox quit: {:?}", game.0.take().unwrap().wait_with_output());
            }
            self.try_xdotool("search --onlyvisible --name Leveret")
        });
        self.xdotool(&format!("windowactivate --sync {window}"));
        self.watch_frames();
        (game, window)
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
