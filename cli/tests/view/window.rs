//! The viewer in a window, on a virtual display of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use leveret::prelude::*;
use serde_json::json;

use crate::{extent, is_magenta, model, view};

const SIZE: [u32; 2] = [640, 200];

/// A process that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// With no window manager, the window covers the screen.
struct Screen {
    display: String,
    folder: tempfile::TempDir,
    _server: Running,
}

impl Screen {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags =
            format!("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 {}x{}x24 -fbdir", SIZE[0], SIZE[1]);
        let xvfb = Command::new("Xvfb")
            .args(flags.split(' '))
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(xvfb.expect("cannot run Xvfb; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), folder, _server: server }
    }

    fn xdotool(&self, words: &str) {
        assert!(
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).status().unwrap().success()
        );
    }

    fn picture(&self) -> Texture {
        let bytes = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = bytes.as_rchunks::<4>().1;
        let pixels = &pixels[pixels.len() - (SIZE[0] * SIZE[1]) as usize..];
        let pixels = pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]);
        Texture::new(SIZE[0], SIZE[1], pixels.collect()).unwrap()
    }

    /// Does `act` until the screen passes a test. The limit only turns a hang into a failure.
    #[track_caller]
    fn until(&self, what: &str, act: impl Fn(), test: impl Fn(&Texture) -> bool) -> Aabb {
        for _ in 0..1000 {
            let picture = self.picture();
            if test(&picture) {
                return extent(&picture, is_magenta);
            }
            act();
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("gave up waiting for {what}");
    }
}

#[test]
fn the_mouse_moves_the_camera_except_over_the_panel() {
    let screen = Screen::new();
    let mut command = view(&model::write(screen.folder.path(), json!({})), "--validate --size 640x200");
    command.env("DISPLAY", &screen.display).env("WINIT_X11_SCALE_FACTOR", "1");
    let mut viewer = Running(command.spawn().unwrap());
    let square = |picture: &Texture| extent(picture, is_magenta);
    let wait = |what, test: &dyn Fn(Aabb) -> bool| screen.until(what, || (), |picture| test(square(picture)));
    let creep = || screen.xdotool("mousemove_relative 6 0");

    let has_panel = |picture: &Texture| picture.pixel(14, 50) != picture.pixel(630, 50);
    screen.until("the panel", || (), |picture| square(picture).is_finite() && has_panel(picture));
    let home = wait("the model", &|seen| seen.size().y > 0.8);
    screen.xdotool("search --name Leveret windowfocus --sync");

    // The wheel's turns over the panel would undo those beside it.
    screen.xdotool("mousemove 100 50 click --repeat 9 --delay 1 4 mousemove 500 100 click --repeat 2 --delay 1 5");
    let far = wait("the zoom", &|seen| seen.is_finite() && seen.size().y < home.size().y * 0.85);

    screen.xdotool("mousemove 250 100 mousedown 1");
    screen.until("the orbit", creep, |picture| square(picture).size().x < far.size().x * 0.85);
    screen.xdotool("mouseup 1 mousemove 250 100 mousedown 3");
    screen.until("the pan", creep, |picture| square(picture).center().x > 0.53);
    screen.xdotool("mouseup 3 key f");
    wait("the first view", &|seen| seen == home);

    model::write(screen.folder.path(), json!({"nodes": [{"mesh": 0, "scale": [0.25, 1, 1]}]}));
    wait("the edit", &|seen| seen.is_finite() && seen.size().x < home.size().x * 0.3);
    screen.xdotool("key Escape");
    screen.until("the window to close", || (), |picture| !square(picture).is_finite());
    assert!(viewer.0.wait().unwrap().success());
}
