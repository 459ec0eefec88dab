//! What a build needs.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use super::Finding;
use super::fixes::{self, Fix};
use crate::child::{run_within, rust_tool};
use crate::compiler;

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
/// It needs C++14, the standard library's headers, and the library itself.
const PROGRAM: &str = "#include <memory>\nint main() { return *std::make_unique<int>(0); }\n";

/// What a program printed, or why it failed.
fn output(command: &mut Command, limit: Duration) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    match run_within(command, limit) {
        Ok(ended) if ended.status.success() => Ok(ended.out.trim().into()),
        Ok(ended) => {
            let said = ended.errors.lines().chain(ended.out.lines()).take(4);
            Err(said.fold(format!("`{program}` failed, with {}", ended.status), |all, line| all + "\n" + line))
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(format!("there is no `{program}`")),
        Err(cause) => Err(format!("cannot run `{program}`: {cause}")),
    }
}

pub fn rust(limit: Duration) -> Finding {
    let version = |tool| output(rust_tool(tool).args(["--version", "--verbose"]), limit);
    let details = match version("cargo").and_then(|_| version("rustc")) {
        Ok(details) => details,
        Err(cause) => return Finding::Missing(cause, fixes::RUST),
    };
    let rustc = details.lines().next().unwrap_or_default();
    let numbers = |text: &str| Vec::from_iter(text.split(['.', '-']).map_while(|part| part.parse::<u32>().ok()));
    if numbers(rustc.split(' ').nth(1).unwrap_or_default()) < numbers(OLDEST_RUST) {
        return Finding::Missing(format!("{rustc}, and {OLDEST_RUST} or later is needed"), fixes::NEWER_RUST);
    }
    match details.lines().find_map(|line| line.strip_prefix("host: ")) {
        Some(host) if host.contains("-windows-") && host != "x86_64-pc-windows-msvc" => {
            Finding::Missing(format!("{rustc} is for {host}, and PhysX does not build for that"), fixes::MSVC_RUST)
        }
        _ => Finding::Good(rustc.into()),
    }
}

pub fn cpp_compiler(limit: Duration) -> Finding {
    let choice = match compiler::for_folder(&env::current_dir().unwrap_or_default()) {
        Ok(choice) => choice,
        Err(cause) => return Finding::Missing(cause.to_string(), Fix::Anywhere("correct that file")),
    };
    let whose = choice.chosen_by.as_ref().map_or("PhysX's default".into(), |chooser| format!("chosen by {chooser}"));
    let Err(cause) = compile(&choice.command, limit) else {
        return Finding::Good(format!("`{}`, {whose}, built a program", choice.command));
    };
    let fix = match (choice.command.as_str(), &choice.chosen_by) {
        ("clang++", None) if cfg!(target_os = "linux") && fixes::is_on_path("g++") => fixes::USE_GCC,
        ("clang++", _) => fixes::CLANG,
        ("g++", _) | (_, None) => fixes::COMPILER,
        _ => fixes::COMPILER_SETTING,
    };
    Finding::Missing(format!("{cause}\nIt is {whose}"), fix)
}

fn compile(compiler: &str, limit: Duration) -> Result<(), String> {
    let folder = tempfile::tempdir().map_err(|cause| format!("cannot make a temporary folder: {cause}"))?;
    fs::write(folder.path().join("trial.cpp"), PROGRAM).map_err(|cause| format!("cannot write a program: {cause}"))?;
    let mut command = command_for(compiler);
    let is_microsoft =
        Path::new(command.get_program()).file_stem().is_some_and(|name| name == "cl" || name == "clang-cl");
    command.args(if is_microsoft { ["/std:c++14", "/Fetrial.exe"] } else { ["-std=c++14", "-otrial.exe"] });
    output(command.arg("trial.cpp").current_dir(&folder), limit)?;
    folder.path().join("trial.exe").is_file().then_some(()).ok_or_else(|| format!("`{compiler}` made no program"))
}

/// A setting is a program's path, or words such as `ccache g++`.
fn command_for(compiler: &str) -> Command {
    #[cfg(windows)]
    if let Some(command) = find_msvc_tools::find(env::consts::ARCH, compiler) {
        return command;
    }
    let mut words = compiler.split_whitespace();
    match words.next() {
        Some(program) if !Path::new(compiler).is_file() => {
            let mut command = Command::new(program);
            command.args(words);
            command
        }
        _ => Command::new(compiler),
    }
}

fn ask_pkg_config(arguments: &[&str], limit: Duration) -> Result<String, String> {
    let program = env::var_os("PKG_CONFIG").unwrap_or_else(|| {
        if fixes::is_on_path("pkgconf") && !fixes::is_on_path("pkg-config") { "pkgconf" } else { "pkg-config" }.into()
    });
    output(Command::new(program).args(arguments), limit)
}

pub fn pkg_config(limit: Duration) -> Finding {
    ask_pkg_config(&["--version"], limit).map_or_else(|cause| Finding::Missing(cause, fixes::PKG_CONFIG), Finding::Good)
}

pub fn headers(library: &str, feature: &str, fix: Fix, limit: Duration) -> Finding {
    let absence = format!("pkg-config does not find `{library}`, which the default feature `{feature}` needs");
    ask_pkg_config(&["--modversion", library], limit).map_or(Finding::Missing(absence, fix), Finding::Good)
}
