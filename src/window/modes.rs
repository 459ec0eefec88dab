//! Keeps the window as the game and its player want it: its size, full screen or not, and the cursor captured or free.

use leveret_core::math::{UVec2, Vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::window::{CursorGrabMode, Fullscreen, Window};

pub(super) fn fullscreen(is_wanted: bool) -> Option<Fullscreen> {
    is_wanted.then_some(Fullscreen::Borderless(None))
}

/// The pixels that `--size` asked for, until the window is given another size.
pub(super) struct AskedSize(pub(super) Option<UVec2>);

impl AskedSize {
    /// Wayland gives a display's scale only once the window shows, and that would multiply its pixels.
    pub(super) fn hear(&mut self, event: &mut WindowEvent) {
        let Some(asked) = self.0.map(|size| PhysicalSize::new(size.x, size.y)) else { return };
        match event {
            WindowEvent::ScaleFactorChanged { inner_size_writer, .. } => {
                _ = inner_size_writer.request_inner_size(asked)
            }
            WindowEvent::Resized(size) if *size != asked => self.0 = None,
            _ => {}
        }
    }
}

pub(super) struct ScreenMode {
    asked: bool,
    seen: bool,
}

impl ScreenMode {
    pub(super) fn new(is_fullscreen: bool, window: &Window) -> Self {
        Self { asked: is_fullscreen, seen: window.fullscreen().is_some() }
    }

    /// The system may change the window too, as by a button on its frame, and then the preference follows.
    pub(super) fn follow(&mut self, preference: &mut bool, window: &Window) {
        let is_fullscreen = window.fullscreen().is_some();
        if *preference != self.asked {
            window.set_fullscreen(fullscreen(*preference));
        } else if is_fullscreen != self.seen {
            *preference = is_fullscreen;
        }
        (self.asked, self.seen) = (*preference, is_fullscreen);
    }
}

#[derive(Default)]
pub(super) struct Capture {
    pub(super) is_active: bool,
    /// Where the cursor was, and will be again.
    place: Option<Vec2>,
    /// An X server tells a window that has the cursor of each movement twice.
    has_echo: bool,
    expected_echo: Option<Vec2>,
}

impl Capture {
    /// Says whether anything changed. A capture can fail while the system has the cursor, and is then tried again.
    pub(super) fn set(&mut self, is_wanted: bool, cursor: Option<Vec2>, window: &Window) -> bool {
        if is_wanted == self.is_active {
            return false;
        }
        if is_wanted {
            // Each system has at least one of the two.
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            let is_locked = grab(CursorGrabMode::Locked);
            if !is_locked && !grab(CursorGrabMode::Confined) {
                return false;
            }
            // Of the systems that are not Windows, only X11 cannot lock it.
            (self.has_echo, self.expected_echo) = (cfg!(unix) && !is_locked, None);
            self.place = cursor;
        } else {
            if let Some(place) = self.place.filter(|_| window.has_focus()) {
                _ = window.set_cursor_position(PhysicalPosition::new(place.x, place.y));
            }
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        window.set_cursor_visible(!is_wanted);
        self.is_active = is_wanted;
        true
    }

    /// Whether this movement of the mouse is the game's, and new.
    pub(super) fn counts(&mut self, movement: Vec2) -> bool {
        let is_echo = self.expected_echo.take() == Some(movement);
        self.expected_echo = (self.has_echo && !is_echo).then_some(movement);
        self.is_active && !is_echo
    }
}
