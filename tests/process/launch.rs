//! Starting the game, and reading what it says.

use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// A working folder with a copy of the game's files in `data`.
pub struct Site(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(crate::game::FOLDER)
}

impl Site {
    pub fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        for file in fs::read_dir(source_folder()).unwrap().map(Result::unwrap) {
            site.write(&format!("data/{}", file.file_name().display()), fs::read(file.path()).unwrap());
        }
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Plays these lines of a replay, headless.
    pub fn play(&self, lines: &str, flags: &str) -> Outcome {
        self.write("typed.replay", lines);
        self.run(format!("--controls --headless --replay typed.replay {flags}").trim_end())
    }

    /// `program` is the game, or something that starts it.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env(crate::PLAY, "1").env("LEVERET_ASSETS", "data");
        command.env_remove("CARGO_MANIFEST_DIR").env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME");
        command.env("HOME", self.path("home")).envs(["TMPDIR", "TMP"].map(|name| (name, self.0.path())));
        command
    }

    pub fn game(&self, flags: &str) -> Command {
        let mut command = self.command(env::current_exe().unwrap());
        command.args(flags.split(' '));
        command
    }

    pub fn run(&self, flags: &str) -> Outcome {
        Outcome::of(&mut self.game(flags))
    }

    pub fn start(&self, flags: &str) -> Running {
        Running::of(&mut self.game(flags))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// What a run that went well printed.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, &*self.err), (Some(0), ""));
        self.out
    }

    /// What a failed run said of its failure.
    #[track_caller]
    pub fn failure(self) -> String {
        assert!(self.code == Some(1) && !self.err.contains("panicked"), "{:?}: {}", self.code, self.err);
        self.err
    }
}

/// A game that is killed when this is dropped.
pub struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    #[track_caller]
    pub fn await_line(&mut self, wanted: &str) {
        assert!(self.lines.any(|line| line.unwrap() == wanted), "the game ended before it said `{wanted}`");
    }
}

#[cfg(unix)]
impl Running {
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").arg("-c").arg(kill).status().unwrap().success());
    }

    pub fn press_enter(&mut self) {
        std::io::Write::write_all(self.child.stdin.as_mut().unwrap(), b"\n").unwrap();
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// Closes the game's input, and gives its exit code.
    pub fn finish(mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        self.lines.by_ref().for_each(drop);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
