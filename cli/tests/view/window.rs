//! The viewer in a window, on a virtual display of its own.

use leveret::prelude::*;
use serde_json::json;

use crate::desktop::{Desktop, wait_for};
use crate::{extent, is_magenta, model, view};

const SIZE: [usize; 2] = [640, 200];

/// The window's part of the screen.
struct Pane<'a> {
    desktop: &'a Desktop,
    window: String,
    corner: [usize; 2],
}

impl<'a> Pane<'a> {
    fn new(desktop: &'a Desktop, window: String) -> Self {
        let place = desktop.xdotool(&format!("mousemove --window {window} 0 0 getmouselocation"));
        let corner = [1, 3].map(|word| place.split([':', ' ']).nth(word).unwrap().parse().unwrap());
        Self { desktop, window, corner }
    }

    fn xdotool(&self, words: &str) {
        self.desktop.xdotool(&words.replace("point", &format!("mousemove --window {}", self.window)));
    }

    fn picture(&self) -> Texture {
        let bytes = std::fs::read(self.desktop.folder.path().join("Xvfb_screen0")).unwrap();
        let ([width, height], [left, top], pixels) = (Desktop::SIZE, self.corner, bytes.as_rchunks::<4>().1);
        let rows = pixels[pixels.len() - width * height..].chunks(width).skip(top).take(SIZE[1]);
        let pixels =
            rows.flat_map(|row| &row[left..][..SIZE[0]]).flat_map(|&[blue, green, red, _]| [red, green, blue, 255]);
        Texture::new(SIZE[0] as u32, SIZE[1] as u32, pixels.collect()).unwrap()
    }

    /// Does `act` until the picture passes a test.
    #[track_caller]
    fn until(&self, what: &str, act: impl Fn(), test: impl Fn(&Texture) -> bool) -> Aabb {
        wait_for(what, || {
            let picture = self.picture();
            if test(&picture) {
                return Some(extent(&picture, is_magenta));
            }
            act();
            None
        })
    }
}

#[test]
fn the_mouse_moves_the_camera_except_over_the_panel() {
    let desktop = Desktop::new();
    let mut command = view(&model::write(desktop.folder.path(), json!({})), "--validate --size 640x200");
    let (mut viewer, window) = desktop.open(command.env("WINIT_X11_SCALE_FACTOR", "1"), "Leveret");
    let screen = Pane::new(&desktop, window);
    let square = |picture: &Texture| extent(picture, is_magenta);
    let wait = |what, test: &dyn Fn(Aabb) -> bool| screen.until(what, || (), |picture| test(square(picture)));
    let creep = || screen.xdotool("mousemove_relative 6 0");

    let has_panel = |picture: &Texture| picture.pixel(14, 50) != picture.pixel(630, 50);
    screen.until("the panel", || (), |picture| square(picture).is_finite() && has_panel(picture));
    let home = wait("the model", &|seen| seen.size().y > 0.8);

    // The wheel's turns over the panel would undo those beside it.
    screen.xdotool("point 100 50 click --repeat 9 --delay 1 4 point 500 100 click --repeat 2 --delay 1 5");
    let far = wait("the zoom", &|seen| seen.is_finite() && seen.size().y < home.size().y * 0.85);

    screen.xdotool("point 250 100 mousedown 1");
    screen.until("the orbit", creep, |picture| square(picture).size().x < far.size().x * 0.85);
    screen.xdotool("mouseup 1 point 250 100 mousedown 3");
    screen.until("the pan", creep, |picture| square(picture).center().x > 0.53);
    screen.xdotool("mouseup 3 key f");
    wait("the first view", &|seen| seen == home);

    model::write(desktop.folder.path(), json!({"nodes": [{"mesh": 0, "scale": [0.25, 1, 1]}]}));
    wait("the edit", &|seen| seen.is_finite() && seen.size().x < home.size().x * 0.3);
    screen.xdotool("key Escape");
    assert!(wait_for("the viewer to quit", || viewer.child().try_wait().unwrap()).success());
}
