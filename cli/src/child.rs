//! Running a program that may hang or crash.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How a program ended, and what it printed.
pub struct Ended {
    pub status: ExitStatus,
    pub out: String,
    pub errors: String,
}

/// A tool of Rust's, unless the variable that Cargo honours names another.
pub fn rust_tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).filter(|path| !path.is_empty()).unwrap_or_else(|| name.into()))
}

/// A program that outlasts `limit` is killed, and gives `TimedOut`.
pub fn run_within(command: &mut Command, limit: Duration) -> io::Result<Ended> {
    // Pipes would stay open for as long as anything that it started.
    let (out, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut child = command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(errors.try_clone()?).spawn()?;
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Ended { status, out: text_of(out)?, errors: text_of(errors)? });
        }
        sleep(Duration::from_millis(10));
    }
    // It is not waited for, since one that is stuck in a driver may never die.
    _ = child.kill();
    Err(io::Error::new(io::ErrorKind::TimedOut, format!("it gave no answer in {} s", limit.as_secs())))
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
