//! Runs `leveret narrative` as a writer would.

mod ids;
mod listing;
mod playing;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit code, and what was printed on stdout and stderr.
type Outcome = (i32, String, String);

fn command(file: &Path, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leveret"));
    command.arg("narrative").arg(file).args(flags.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_on(file: &Path, flags: &str, input: &str) -> Outcome {
    let mut child = command(file, flags).spawn().unwrap();
    // It may end without reading.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

/// Runs it on a file of this name and content.
fn run((name, content): (&str, impl AsRef<[u8]>), flags: &str, input: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    run_on(&folder.path().join(name), flags, input)
}

/// What a run with no faults or warnings printed.
#[track_caller]
fn clean((code, out, errors): Outcome) -> String {
    assert_eq!((code, errors.as_str()), (0, ""), "{out}");
    out
}

fn corpus(file: &str) -> std::path::PathBuf {
    let folder = std::env::var("LEVERET_CORPUS").expect("set LEVERET_CORPUS to the corpus's folder");
    Path::new(&folder).join("narrative").join(file)
}
