//! The frame loop in a window.

mod gui;
mod input;

use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use leveret_core::math::UVec2;
use leveret_core::{Time, World};
use leveret_render_vulkan::{RenderOptions, Renderer};
use leveret_systems::input::Actions;
use leveret_ui::Gui;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use self::gui::GuiWindow;
use self::input::InputTranslator;
use crate::error::RunError;
use crate::session::Session;

/// The pace of frames while nothing is drawn, when no display holds the loop back.
const HIDDEN_FRAME: Duration = Time::DEFAULT_STEP;

pub(crate) fn run(session: &mut Session, title: &str) -> Result<(), RunError> {
    let mut player = Player { session, title, view: None, outcome: Ok(()) };
    let stopped = connect_to_display()?.run_app(&mut player);
    player.outcome.and(stopped.map_err(window_error))
}

fn connect_to_display() -> Result<EventLoop<()>, RunError> {
    // winit panics when a library that it loads at run time is missing.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let attempt = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    let connected = attempt.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        window_error(message.or(payload.downcast_ref().copied()).unwrap_or("winit failed to start"))
    });
    connected?.map_err(window_error)
}

fn window_error(cause: impl ToString) -> RunError {
    let cause = cause.to_string();
    // winit starts with the place in its own source, which means nothing to a player.
    let after_place = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    RunError::Window(after_place.map_or(&*cause, |(_, cause)| cause).trim_end_matches('.').to_owned())
}

/// The window, and all that lives as long as it does.
struct View {
    renderer: Renderer,
    window: Arc<Window>,
    input: InputTranslator,
    gui: GuiWindow,
    occluded: bool,
    last_frame: Option<Instant>,
    next_frame: Instant,
}

impl View {
    fn open(event_loop: &ActiveEventLoop, session: &mut Session, title: &str) -> Result<Self, RunError> {
        let UVec2 { x, y } = session.flags.size_or_default();
        let attributes = Window::default_attributes().with_title(title).with_inner_size(PhysicalSize::new(x, y));
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let size = pixels(window.inner_size());
        let renderer = Renderer::windowed(Arc::clone(&window), size, render_options(session))?;
        let gui = session.game.world_mut().resource_mut::<Gui>().ok_or(RunError::NoGui)?;
        gui.resize(size);
        Ok(Self {
            renderer,
            gui: GuiWindow::new(gui, &window),
            window,
            input: InputTranslator::default(),
            occluded: false,
            last_frame: None,
            next_frame: Instant::now(),
        })
    }

    fn frame(&mut self, session: &mut Session) -> Result<(), RunError> {
        let now = Instant::now();
        if let Some(gui) = session.game.world_mut().resource_mut() {
            self.gui.before_frame(gui, &self.window);
        }
        session.frame(self.last_frame.replace(now).map_or(Time::DEFAULT_STEP, |last| now - last))?;
        if let Some(gui) = session.game.world_mut().resource_mut() {
            self.gui.after_frame(gui, &self.window);
        }
        // The last frame is drawn even unseen, for the screenshot.
        let hidden = self.occluded || self.window.is_minimized() == Some(true);
        let drawn = (!hidden || session.is_over()) && session.draw(&mut self.renderer)?;
        self.next_frame = if drawn { now } else { now + HIDDEN_FRAME };
        Ok(())
    }

    fn resize(&mut self, size: UVec2, world: &mut World) {
        self.renderer.resize(size);
        if let Some(gui) = world.resource_mut::<Gui>() {
            gui.resize(size);
        }
    }

    fn hear(&mut self, event: &WindowEvent, world: &mut World) {
        self.gui.hear(&self.window, event);
        let Some(input) = self.input.translate(event) else { return };
        let is_taken = world.resource().is_some_and(|gui| self.gui.takes(gui, input, self.input.cursor));
        if !is_taken && let Some(actions) = world.resource_mut::<Actions>() {
            actions.feed(input);
        }
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

struct Player<'a> {
    session: &'a mut Session,
    title: &'a str,
    view: Option<View>,
    outcome: Result<(), RunError>,
}

impl Player<'_> {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), RunError>) {
        // The renderer must go while the connection to the display is still open.
        if let Some(view) = self.view.take() {
            self.outcome = outcome.and_then(|()| self.session.finish_drawing(view.renderer));
        }
        event_loop.exit();
    }
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_some() {
            return;
        }
        match View::open(event_loop, self.session, self.title) {
            Ok(view) => self.view = Some(view),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(view) = &mut self.view else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::Resized(size) => view.resize(pixels(size), self.session.game.world_mut()),
            WindowEvent::Occluded(occluded) => view.occluded = occluded,
            event => view.hear(&event, self.session.game.world_mut()),
        }
    }

    /// Frames run here and not on redraw requests, which stop while a window is hidden.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(view) = &mut self.view else { return };
        let outcome = if Instant::now() >= view.next_frame { view.frame(self.session) } else { Ok(()) };
        event_loop.set_control_flow(ControlFlow::WaitUntil(view.next_frame));
        if outcome.is_err() || self.session.is_over() {
            self.stop(event_loop, outcome);
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.stop(event_loop, Ok(()));
    }
}

/// A game in a window keeps its compiled pipelines in the user's folder for caches, so that it stutters only once.
fn render_options(session: &Session) -> RenderOptions {
    let options = session.render_options();
    let file = || Some(cache_folder()?.join("leveret").join(std::env::current_exe().ok()?.file_stem()?));
    match file() {
        Some(file) => options.pipeline_cache(file.with_added_extension("pipelines")),
        None => options,
    }
}

fn cache_folder() -> Option<PathBuf> {
    let (variable, in_home) = match std::env::consts::OS {
        "windows" => ("LOCALAPPDATA", "AppData/Local"),
        "macos" => ("XDG_CACHE_HOME", "Library/Caches"),
        _ => ("XDG_CACHE_HOME", ".cache"),
    };
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(in_home)))
}
