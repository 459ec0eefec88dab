//! The log that a panic or a failed run leaves.

use std::backtrace::Backtrace;
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{SystemTime, UNIX_EPOCH};

const MOST_LINES: usize = 100;
/// One bug may panic on every thread, or in every frame of a game that catches it.
const MOST_PANICS: usize = 4;
const MOST_LOGS: usize = 10;
const PREFIX: &str = "crash-";
const SUFFIX: &str = ".log";

/// The hook belongs to the process, and serves the run that began last.
static CURRENT: Mutex<Weak<Mutex<State>>> = Mutex::new(Weak::new());

/// Panics are logged for as long as a clone of this lasts.
#[derive(Clone)]
pub(crate) struct CrashLog(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    title: String,
    folder: Option<PathBuf>,
    frame: u64,
    recent: VecDeque<String>,
    panics: usize,
    file: Option<File>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl CrashLog {
    /// With no folder only a panic leaves a log, among the system's temporary files.
    pub(crate) fn start(title: &str, folder: Option<PathBuf>) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                earlier(info);
                log_panic(info);
            }));
        });
        let log = Self(Arc::new(Mutex::new(State { title: title.to_owned(), folder, ..State::default() })));
        *lock(&CURRENT) = Arc::downgrade(&log.0);
        log
    }

    pub(crate) fn begin_frame(&self, frame: u64) {
        lock(&self.0).frame = frame;
    }

    pub(crate) fn note(&self, level: &str, message: &str) {
        let mut state = lock(&self.0);
        let line = format!("frame {}: {level}: {message:.2000}", state.frame);
        if state.recent.len() == MOST_LINES {
            state.recent.pop_front();
        }
        state.recent.push_back(line);
    }

    pub(crate) fn fail(&self, message: &str) {
        let mut state = lock(&self.0);
        if state.folder.is_some() || state.file.is_some() {
            state.write(format_args!("The run failed: {message}"));
        }
    }
}

/// It is written at once, since the process may be about to abort.
fn log_panic(info: &PanicHookInfo<'_>) {
    let Some(log) = lock(&CURRENT).upgrade() else { return };
    let mut state = lock(&log);
    state.panics += 1;
    if state.panics <= MOST_PANICS {
        let thread = std::thread::current();
        let (thread, backtrace) = (thread.name().unwrap_or("with no name"), Backtrace::force_capture());
        state.write(format_args!("The thread `{thread}` {info}\n\nBacktrace:\n{backtrace}"));
    }
}

impl State {
    fn write(&mut self, what: impl Display) {
        if self.file.is_none() {
            let own = self.folder.as_deref().and_then(|folder| create(folder).ok().inspect(|_| prune(folder)));
            let Some((file, path)) = own.or_else(|| create(&std::env::temp_dir()).ok()) else { return };
            _ = self.file.insert(file).write_all(heading(&self.title).as_bytes());
            _ = writeln!(io::stderr(), "note: there is a log of this in {}", path.display());
        }
        let when = if self.frame == 0 { "Before the first frame".into() } else { format!("In frame {}", self.frame) };
        let recent = String::from_iter(self.recent.drain(..).map(|line| line + "\n"));
        let recent = if recent.is_empty() { recent } else { format!("\nLogged before:\n{recent}") };
        _ = self.file.as_mut().map(|file| file.write_all(format!("{recent}\n{when}:\n{what}\n").as_bytes()));
    }
}

fn heading(title: &str) -> String {
    let (version, system, processor) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    format!(
        "{title}, on Leveret {version}, {system} {processor}\nStarted as {:?}\n",
        Vec::from_iter(std::env::args_os())
    )
}

fn create(folder: &Path) -> io::Result<(File, PathBuf)> {
    fs::create_dir_all(folder)?;
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let file = tempfile::Builder::new().prefix(&format!("{PREFIX}{time:013}-")).suffix(SUFFIX).tempfile_in(folder)?;
    Ok(file.keep()?)
}

/// Their names sort by time.
fn prune(folder: &Path) {
    let names =
        fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut logs = Vec::from_iter(names.filter(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX)));
    logs.sort();
    logs.iter().rev().skip(MOST_LOGS).for_each(|old| _ = fs::remove_file(folder.join(old)));
}
