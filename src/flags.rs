//! The command line that every game has.

use std::num::NonZero;
use std::path::PathBuf;

use leveret_core::math::UVec2;

const MAX_THREADS: usize = 1024;
const MAX_SIDE: u32 = 16_384;
const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
const EDITOR_SIZE: UVec2 = UVec2::new(1600, 900);
/// Flags that ask for something which a run of no frames would silently not give.
const NEED_FRAMES: [&str; 9] =
    ["editor", "load", "save", "record", "replay", "screenshot", "state_hash", "trace", "validate"];

/// How to run a game. [`App`](crate::App) reads these from the command line unless it is given them.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Running")]
#[group(skip)]
#[non_exhaustive]
pub struct Flags {
    /// Open no window, and run frames of 1/60 s as fast as possible.
    #[arg(long)]
    pub headless: bool,

    /// Stop after this many frames.
    #[arg(long, value_name = "N", value_parser = parse_frames, allow_negative_numbers = true)]
    pub frames: Option<NonZero<u64>>,

    /// Work on this many threads, counting the main one (default: one for each core).
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    pub threads: Option<NonZero<usize>>,

    /// Start the random numbers from this seed.
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,

    /// Size of the window or picture in pixels (default: 1280x720, or 1600x900 with --editor).
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,

    /// Write the last frame as a PNG.
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,

    /// Print a hash of all game state as the last line.
    #[arg(long)]
    pub state_hash: bool,

    /// Fail on any warning or error from Vulkan's validation layer.
    #[arg(long)]
    pub validate: bool,

    /// Write the jobs of each thread as a trace that Perfetto opens.
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Read a save before the first frame.
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,

    /// Write a save after the last frame.
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Write the player's input to a file as the game runs.
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Record the state's hash only in every Nth frame (default: in each).
    #[arg(long, value_name = "N", value_parser = parse_frames, allow_negative_numbers = true, requires = "record")]
    pub hash_every: Option<NonZero<u64>>,

    /// Take the input, the seed and the frame times from a file, and stop when it ends.
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    pub replay: Option<PathBuf>,

    /// Keep settings, saves and crash logs in this folder, and not in the system's usual ones.
    #[arg(long, value_name = "FOLDER")]
    pub user_folder: Option<PathBuf>,

    /// Reload edited files even in a run that would otherwise be repeatable.
    #[arg(long)]
    pub reload: bool,

    /// Open the editor, with the game stopped.
    #[arg(long)]
    pub editor: bool,

    /// Load every data file, report all faults, and run nothing.
    #[arg(long, conflicts_with_all = NEED_FRAMES)]
    pub check: bool,

    /// Write the JSON Schema of prefab files, and run nothing.
    #[arg(long, value_name = "FILE", conflicts_with_all = NEED_FRAMES)]
    pub schema: Option<PathBuf>,
}

impl Flags {
    /// The size of the window or picture.
    pub(crate) fn size_or_default(&self) -> UVec2 {
        self.size.unwrap_or(if self.editor { EDITOR_SIZE } else { DEFAULT_SIZE })
    }

    /// What is wrong with asking for the editor, whether on the command line or in code.
    pub(crate) fn editor_refusal(&self) -> Option<&'static str> {
        match self.editor {
            true if cfg!(not(feature = "editor")) => Some(
                "this game was built without the editor. To get it, add `features = [\"editor\"]` to the `leveret` \
                 dependency in Cargo.toml, or build with `--features leveret/editor`",
            ),
            true if self.is_taped() => {
                Some("--editor cannot be used with --record or --replay, since a recording holds no edits or pauses")
            }
            _ => None,
        }
    }

    pub(crate) fn is_taped(&self) -> bool {
        self.record.is_some() || self.replay.is_some()
    }

    /// Whether the run's result is what matters, so that neither the disk's speed nor an edit may change it.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.headless || self.state_hash || self.screenshot.is_some() || self.replay.is_some() || self.runs_no_frame()
    }

    /// A recording could not hold an edit.
    pub(crate) fn reloads_edits(&self) -> bool {
        self.reload || !self.is_repeatable() && self.record.is_none()
    }

    pub(crate) fn runs_no_frame(&self) -> bool {
        self.check || self.schema.is_some()
    }
}

fn parse_frames(text: &str) -> Result<NonZero<u64>, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

fn parse_threads(text: &str) -> Result<NonZero<usize>, String> {
    let threads = text.parse().ok().filter(|threads: &NonZero<usize>| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("expected a width and height from 1 to {MAX_SIDE}, such as 1280x720"))
}
