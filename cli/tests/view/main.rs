//! Runs `leveret view` as a user would.

mod command_line;
#[cfg(target_os = "linux")]
#[path = "../../../tests/support/desktop.rs"]
mod desktop;
mod model;
mod pictures;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

use leveret::prelude::*;

/// The viewer with these flags, and no display to find.
fn view(file: &Path, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leveret"));
    command.arg("view").arg(file).args(flags.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    // Mesa complains on stderr if this is unset, as it is in containers.
    command.env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    command.envs(
        ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))),
    );
    command
}

/// The exit code, and what was printed on stdout and stderr.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

/// The screenshot of a headless run, given that it succeeded and validation was silent.
#[track_caller]
fn picture(file: &Path, flags: &str) -> Texture {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let result = outcome(view(file, &format!("--headless --validate {flags} --screenshot")).arg(&path));
    assert_eq!(result, (0, String::new(), String::new()), "{}", file.display());
    Texture::load(path).unwrap()
}

/// The box around the pixels that pass a test, in parts of the picture's width and height.
fn extent(picture: &Texture, test: impl Fn([u8; 4]) -> bool) -> Aabb {
    let size = picture.size();
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let passed = pixels.filter(|&(x, y)| test(picture.pixel(x, y)));
    Aabb::around(passed.map(|(x, y)| ((Vec2::new(x as f32, y as f32) + 0.5) / size.as_vec2()).extend(0.0)))
}

fn is_magenta([r, g, b, _]: [u8; 4]) -> bool {
    r / 2 > g && b / 2 > g && r > 100
}
