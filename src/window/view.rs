//! The window, and all that lives as long as it does.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Instant;

use leveret_core::math::{UVec2, Vec2};
use leveret_core::{Time, World};
use leveret_render_vulkan::{RenderOptions, Renderer};
use leveret_systems::Preferences;
use leveret_systems::input::{Actions, InputEvent};
use leveret_ui::Gui;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceId, ElementState, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

#[cfg(feature = "editor")]
use super::editor::EditorWindow;
#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::gui::GuiWindow;
use super::input::InputTranslator;
use super::modes::{self, Capture, ScreenMode};
use super::pace::{self, Shown};
use super::window_error;
use crate::error::RunError;
use crate::session::Session;

pub(super) struct View {
    pub(super) renderer: Renderer,
    pub(super) window: Arc<Window>,
    pub(super) input: InputTranslator,
    #[cfg(feature = "editor")]
    pub(super) editor: EditorWindow,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    gui: GuiWindow,
    screen_mode: ScreenMode,
    pub(super) capture: Capture,
    is_focused: bool,
    is_occluded: bool,
    last_frame: Option<Instant>,
    pub(super) next_frame: Instant,
}

impl View {
    pub(super) fn open(event_loop: &ActiveEventLoop, session: &mut Session, title: &str) -> Result<Self, RunError> {
        let UVec2 { x, y } = session.flags.size_or_default();
        let is_fullscreen = session.game.world().resource::<Preferences>().is_some_and(|wanted| wanted.fullscreen);
        let attributes = Window::default_attributes().with_title(title).with_inner_size(PhysicalSize::new(x, y));
        let attributes = attributes.with_fullscreen(modes::fullscreen(is_fullscreen));
        #[cfg(target_os = "linux")]
        let attributes = {
            // A Wayland desktop finds a window's icon by this, and has no default as X11 has.
            let name = program_name().unwrap_or_default().to_string_lossy().into_owned();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &name, &name)
        };
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let size = pixels(window.inner_size());
        let renderer = Renderer::windowed(Arc::clone(&window), size, render_options(session))?;
        let world = session.game.world_mut();
        let mut view = Self {
            renderer,
            gui: GuiWindow::new(world.resource_mut().ok_or(RunError::NoGui)?, &window),
            screen_mode: ScreenMode::new(is_fullscreen, &window),
            window,
            input: InputTranslator::default(),
            #[cfg(feature = "editor")]
            editor: EditorWindow::default(),
            #[cfg(feature = "gamepad")]
            gamepads: Gamepads::open(|event| feed(event, world)).map_err(|warning| world.report(warning)).ok(),
            capture: Capture::default(),
            is_focused: true,
            is_occluded: false,
            last_frame: None,
            next_frame: Instant::now(),
        };
        view.resize(size, world);
        Ok(view)
    }

    pub(super) fn frame(&mut self, session: &mut Session) -> Result<(), RunError> {
        let (now, is_minimised) = (Instant::now(), self.window.is_minimized() == Some(true));
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.is_focused && session.game_has_keys(), |event| feed(event, session.game.world_mut()));
        }
        if is_minimised && session.may_sleep() {
            (self.last_frame, self.next_frame) = (None, now + pace::HIDDEN_FRAME);
            session.keep_settings(true);
            return Ok(());
        }
        #[cfg(feature = "editor")]
        self.before_editor_frame(session);
        if let Some(gui) = session.game.world_mut().resource_mut() {
            self.gui.before_frame(gui, &self.window);
        }
        let dt = session.frame(self.last_frame.replace(now).map_or(Time::DEFAULT_STEP, |last| now - last))?;
        if let Some(gui) = session.game.world_mut().resource_mut() {
            self.gui.after_frame(gui, &self.window);
        }
        #[cfg(feature = "editor")]
        self.after_editor_frame(session);
        self.obey(session);
        // The last frame is drawn even unseen, for the screenshot.
        let is_hidden = self.is_occluded || is_minimised;
        let shown = match is_hidden && !session.is_over() {
            true => Shown::Hidden,
            false if session.draw(&mut self.renderer)? => Shown::Drawn,
            false => Shown::Refused,
        };
        let period = pace::period(session.game.world().resource(), session.is_replay().then_some(dt), shown);
        self.next_frame = pace::next_frame(self.next_frame, now, period);
        Ok(())
    }

    fn obey(&mut self, session: &mut Session) {
        let may_capture = self.is_focused && !session.is_replay() && session.game_has_keys();
        let world = session.game.world_mut();
        if let Some(preferences) = world.resource_mut::<Preferences>() {
            self.renderer.set_vsync(preferences.vsync);
            self.screen_mode.follow(&mut preferences.fullscreen, &self.window);
        }
        self.set_capture(may_capture && world.resource().is_some_and(Actions::captures_cursor), world);
    }

    pub(super) fn set_capture(&mut self, is_wanted: bool, world: &mut World) {
        let cursor = self.input.cursor;
        #[cfg(feature = "editor")]
        let cursor = self.editor.cursor().or(cursor);
        if self.capture.set(is_wanted, cursor, &self.window) {
            self.hear(&WindowEvent::CursorLeft { device_id: DeviceId::dummy() }, world);
        }
    }

    pub(super) fn resize(&mut self, size: UVec2, world: &mut World) {
        self.renderer.resize(size);
        if let Some(gui) = world.resource_mut::<Gui>() {
            gui.resize(size);
        }
        if size.min_element() > 0 {
            feed(InputEvent::Resized(size), world);
        }
    }

    pub(super) fn hear(&mut self, event: &WindowEvent, world: &mut World) {
        match *event {
            WindowEvent::Resized(size) => return self.resize(pixels(size), world),
            WindowEvent::Occluded(is_occluded) => {
                (self.is_occluded, self.next_frame) = (is_occluded, Instant::now());
                return;
            }
            WindowEvent::CursorMoved { .. } if self.capture.is_active => return,
            WindowEvent::Focused(is_focused) => {
                self.is_focused = is_focused;
                self.set_capture(is_focused && self.capture.is_active, world);
            }
            _ => {}
        }
        // What is pressed to choose a binding must not also work the menu that asked for it.
        let is_listening = world.resource::<Actions>().is_some_and(|actions| actions.listening().is_some());
        if !(is_listening && is_press(event)) {
            self.gui.hear(&self.window, event);
        }
        for input in self.input.translate(event).into_iter().flatten() {
            if is_listening || !world.resource().is_some_and(|gui| self.gui.takes(gui, input, self.input.cursor)) {
                feed(input, world);
            }
        }
    }

    /// The mouse's own movement, which goes on where a cursor would meet the edge.
    pub(super) fn hear_mouse(&mut self, (x, y): (f64, f64), world: &mut World) {
        let movement = Vec2::new(x as f32, y as f32);
        if self.capture.counts(movement) {
            feed(InputEvent::MouseMoved(movement), world);
        }
    }
}

pub(super) fn feed(event: InputEvent, world: &mut World) {
    if let Some(actions) = world.resource_mut::<Actions>() {
        actions.feed(event);
    }
}

pub(super) fn is_press(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput { event, .. } => event.state == ElementState::Pressed,
        WindowEvent::MouseInput { state, .. } => *state == ElementState::Pressed,
        _ => matches!(event, WindowEvent::MouseWheel { .. }),
    }
}

pub(super) fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

fn program_name() -> Option<OsString> {
    Some(std::env::current_exe().ok()?.file_stem()?.to_owned())
}

/// A game in a window keeps its compiled pipelines in the user's folder for caches, so that it stutters only once.
fn render_options(session: &Session) -> RenderOptions {
    let options = session.render_options();
    let file = || Some(dirs::cache_dir()?.join("leveret").join(program_name()?));
    match file() {
        Some(file) => options.with_pipeline_cache(file.with_added_extension("pipelines")),
        None => options,
    }
}
