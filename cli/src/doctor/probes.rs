//! What a running game needs. Each driver is asked in a process of its own, so that a hang or a crash is only a finding.

use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Duration;

use leveret::clap::{self, ValueEnum};
use leveret::math::UVec2;
use leveret::render::{RenderError, RenderOptions, Renderer};

use super::{Finding, fixes, sound};
use crate::child::run_within;

/// These start a probe's answer, among whatever a driver prints.
const YES: &str = "probe says yes: ";
const NO: &str = "probe says no: ";
const SOFTWARE_DEVICES: [&str; 3] = ["llvmpipe", "SwiftShader", "Basic Render"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Probe {
    Vulkan,
    Validation,
    Display,
    Sound,
}

enum Answer {
    Yes(String),
    No(String),
    /// It hung or crashed.
    None(String),
}

impl Probe {
    pub fn answer(self) -> ExitCode {
        let answer = match self {
            Self::Vulkan => start_renderer(false),
            Self::Validation => start_renderer(true),
            Self::Display => connect_to_display(),
            Self::Sound => sound::open_output(),
        };
        let line = answer.map_or_else(|cause| format!("{NO}{cause}"), |seen| format!("{YES}{seen}"));
        _ = writeln!(io::stdout(), "\n{}", line.replace('\n', " "));
        ExitCode::SUCCESS
    }

    fn ask(self, limit: Duration) -> Answer {
        let name = self.to_possible_value().unwrap_or_default();
        let arguments = ["doctor", "--probe", name.get_name()];
        let ended = env::current_exe().and_then(|program| run_within(Command::new(program).args(arguments), limit));
        let ended = match ended {
            Ok(ended) => ended,
            Err(cause) => return Answer::None(cause.to_string()),
        };
        let after = |start| ended.out.lines().find_map(|line| line.strip_prefix(start)).map(String::from);
        let last_words = ended.errors.lines().skip_while(|line| !line.contains("panicked at")).nth(1);
        let last_words = last_words.map(|words| format!(": {words}")).unwrap_or_default();
        let crash = Answer::None(format!("it crashed, with {}{last_words}", ended.status));
        after(YES).map(Answer::Yes).or(after(NO).map(Answer::No)).unwrap_or(crash)
    }
}

/// Starts it as a game does, and names the device.
fn start_renderer(validate: bool) -> Result<String, String> {
    match Renderer::offscreen(UVec2::ONE, RenderOptions::default().with_validation(validate)) {
        Ok(renderer) => Ok(renderer.device_name().into()),
        Err(RenderError::NoDriver(cause)) => Err(cause),
        Err(RenderError::NoValidationLayer) => Err("the layer is not installed".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn connect_to_display() -> Result<String, String> {
    // The window library says where in its own source it failed, before it says why.
    let cause = |error: String| error.split_once(": ").map_or(error.clone(), |(_, cause)| cause.into());
    let events = winit::event_loop::EventLoop::new().map_err(|error| cause(error.to_string()))?;
    #[cfg(target_os = "linux")]
    let system = if winit::platform::wayland::EventLoopExtWayland::is_wayland(&events) { "Wayland" } else { "X11" };
    #[cfg(not(target_os = "linux"))]
    let system = "the desktop";
    drop(events);
    Ok(format!("connected to {system}"))
}

pub fn vulkan(limit: Duration) -> Finding {
    match Probe::Vulkan.ask(limit) {
        Answer::Yes(name) if SOFTWARE_DEVICES.iter().any(|software| name.contains(software)) => {
            Finding::Wanting(format!("{name} has Vulkan 1.3, but draws in software, which is slow"), fixes::GPU_DRIVER)
        }
        Answer::Yes(name) => Finding::Good(format!("{name} has Vulkan 1.3")),
        Answer::No(cause) => Finding::Missing(format!("no usable driver: {cause}"), fixes::VULKAN),
        Answer::None(cause) => Finding::Missing(format!("Vulkan did not start: {cause}"), fixes::BROKEN_DRIVER),
    }
}

pub fn validation(limit: Duration) -> Finding {
    match Probe::Validation.ask(limit) {
        Answer::Yes(_) => Finding::Good("Vulkan's validation layer works".into()),
        Answer::No(cause) | Answer::None(cause) => {
            Finding::Wanting(format!("{cause}. Only --validate needs it"), fixes::VALIDATION)
        }
    }
}

pub fn display(limit: Duration) -> Finding {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Finding::Wanting(
            "neither DISPLAY nor WAYLAND_DISPLAY is set, so no window opens".into(),
            fixes::DESKTOP,
        );
    }
    match Probe::Display.ask(limit) {
        Answer::Yes(seen) => Finding::Good(seen),
        Answer::No(cause) | Answer::None(cause) => {
            let lacks_library = cfg!(target_os = "linux") && cause.to_lowercase().contains("librar");
            let fix = if lacks_library { fixes::WINDOW_LIBRARIES } else { fixes::DESKTOP };
            Finding::Wanting(format!("no window opens: {cause}"), fix)
        }
    }
}

pub fn sound(limit: Duration) -> Finding {
    match Probe::Sound.ask(limit) {
        Answer::Yes(seen) => Finding::Good(seen),
        Answer::No(cause) | Answer::None(cause) => {
            Finding::Wanting(format!("games will be silent: {cause}"), fixes::SOUND)
        }
    }
}
