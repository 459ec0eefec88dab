//! A virtual display with a window manager, for tests that play a game with real keys and a real mouse.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// A process that does not outlive a failed test.
pub struct Running(pub Option<Child>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it"));
        Self(Some(child))
    }

    pub fn child(&mut self) -> &mut Child {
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
pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(value) = poll() {
            return value;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("gave up waiting for {what}");
}

pub struct Desktop {
    display: String,
    pub folder: TempDir,
    _window_manager: Running,
    _server: Running,
}

impl Desktop {
    pub const SIZE: [usize; 2] = [1024, 768];

    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        let screen = format!("{}x{}x24", Self::SIZE[0], Self::SIZE[1]);
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0".split(' '));
        xvfb.args([&screen, "-fbdir"]).arg(folder.path());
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
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).unwrap_or_else(|| panic!("xdotool {words} failed"))
    }

    /// Starts a game here, and returns it with the id of its window, which has the focus.
    pub fn open(&self, command: &mut Command, title: &str) -> (Running, String) {
        let mut game = Running::start(self.adopt(command).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let window = wait_for("the window", || {
            if game.child().try_wait().unwrap().is_some() {
                panic!("the game quit: {:?}", game.0.take().unwrap().wait_with_output());
            }
            self.try_xdotool(&format!("search --onlyvisible --name {title}"))
        });
        self.xdotool(&format!("windowactivate --sync {window}"));
        (game, window)
    }

    /// Gives a command this display, and a home of its own.
    pub fn adopt<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME").env("HOME", self.folder.path());
        // Compiled shaders are kept from test to test. Mesa complains if the second is unset, as it is in containers.
        command.envs(["XDG_CACHE_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))))
    }
}
