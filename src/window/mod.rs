//! The frame loop in a window.

#[cfg(feature = "editor")]
mod editor;
#[cfg(feature = "gamepad")]
mod gamepads;
mod gui;
mod input;
mod modes;
mod pace;
mod view;

use std::time::Instant;
use std::{io, mem, panic};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::modes::AskedSize;
use self::view::View;
use crate::error::RunError;
use crate::faults;
use crate::session::Session;

pub(crate) fn run(session: &mut Session, title: &str) -> Result<(), RunError> {
    let asked_size = AskedSize(session.flags.size);
    let mut player = Player { session, title, asked_size, view: None, outcome: Ok(()) };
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

struct Player<'a> {
    session: &'a mut Session,
    title: &'a str,
    asked_size: AskedSize,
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

    /// On macOS the cause is Quit, in the menu or the Dock, which ends the process before the event loop returns.
    fn lose_window(&mut self, event_loop: &ActiveEventLoop) {
        let is_last_chance = cfg!(target_os = "macos") && self.view.is_some();
        self.stop(event_loop, Ok(()));
        if is_last_chance {
            self.write_everything();
        }
    }

    fn write_everything(&mut self) {
        let saved = mem::replace(&mut self.outcome, Ok(())).and_then(|()| self.session.save());
        if let Err(error) = saved.and(self.session.finish()) {
            faults::print("error", &error.to_string(), &mut io::stderr());
        }
        #[cfg(feature = "editor")]
        self.session.rescue_edits();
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

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        let Some(view) = &mut self.view else { return };
        self.asked_size.hear(&mut event);
        match event {
            #[cfg(feature = "editor")]
            WindowEvent::CloseRequested if !self.session.editor_lets_quit() => view.window.set_minimized(false),
            WindowEvent::CloseRequested => self.stop(event_loop, Ok(())),
            WindowEvent::Destroyed => self.lose_window(event_loop),
            #[cfg(feature = "editor")]
            event if view.share_with_editor(&event, self.session) => {}
            event => view.hear(&event, self.session.game.world_mut()),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(view), DeviceEvent::MouseMotion { delta }) = (&mut self.view, event) {
            view.hear_mouse(delta, self.session.game.world_mut());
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
        self.lose_window(event_loop);
    }
}
