//! `leveret doctor`: whether this machine can build and run a game.

mod fixes;
mod probes;
mod sound;
mod tools;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use leveret::clap;

use self::fixes::Fix;
use self::probes::Probe;

#[derive(clap::Args)]
pub struct Options {
    /// How long to wait for each compiler or driver.
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,

    /// Ask one driver, in this process.
    #[arg(long, hide = true)]
    probe: Option<Probe>,
}

/// What one check saw, and the fix if that is not right.
enum Finding {
    Good(String),
    /// A game can do without it.
    Wanting(String, Fix),
    Missing(String, Fix),
}

pub fn run(options: &Options) -> ExitCode {
    if let Some(probe) = options.probe {
        return probe.answer();
    }
    let limit = Duration::from_secs(options.timeout);
    let mut missing = Vec::new();
    let mut report = |topic: &'static str, finding: Finding| {
        let is_missing = matches!(finding, Finding::Missing(..));
        missing.extend(is_missing.then_some(topic));
        _ = print(topic, &finding);
        !is_missing
    };

    report("Rust", tools::rust(limit));
    report("C++ compiler", tools::cpp_compiler(limit));
    if cfg!(target_os = "linux") {
        report("pkg-config", tools::pkg_config(limit));
        report("ALSA headers", tools::headers("alsa", "audio", fixes::ALSA_HEADERS, limit));
        report("udev headers", tools::headers("libudev", "gamepad", fixes::UDEV_HEADERS, limit));
    }
    if report("Vulkan", probes::vulkan(limit)) {
        report("Validation", probes::validation(limit));
    }
    report("Display", probes::display(limit));
    report("Sound", probes::sound(limit));

    if missing.is_empty() {
        _ = writeln!(io::stdout(), "\nThis machine has all that a game needs.");
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stdout(), "\nA game needs what is missing: {}.", missing.join(", "));
    ExitCode::FAILURE
}

fn print(topic: &str, finding: &Finding) -> io::Result<()> {
    let (mark, seen, fix) = match finding {
        Finding::Good(seen) => ("ok", seen, None),
        Finding::Wanting(seen, fix) => ("note", seen, Some(fix)),
        Finding::Missing(seen, fix) => ("MISSING", seen, Some(fix)),
    };
    let mut out = io::stdout().lock();
    let mut lines = seen.lines();
    writeln!(out, "{mark:8} {topic:13} {}", lines.next().unwrap_or_default())?;
    let fixes = fix.iter().flat_map(|fix| fix.for_this_system()).map(|fix| format!("Fix: {fix}"));
    lines.map(String::from).chain(fixes).try_for_each(|line| writeln!(out, "{:23}{line}", ""))
}
