use std::os::unix::fs::symlink;

use super::*;

/// The doctor, with no display and no sound device of this machine's to find.
fn doctor(folder: &Path) -> Command {
    let mut command = leveret(folder, &["doctor"]);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.env("ALSA_CONFIG_PATH", folder.join("alsa.conf")).env("CARGO_HOME", folder);
    command
}

/// On a machine with no driver, and no programs but those in `bin`.
fn bare_doctor(folder: &Path) -> Command {
    let mut command = doctor(folder);
    command.env("PATH", folder.join("bin")).env_remove("CARGO").env_remove("RUSTC").env_remove("PKG_CONFIG");
    command.env("VK_DRIVER_FILES", folder.join("driver.json")).env("VK_ICD_FILENAMES", folder.join("driver.json"));
    command
}

/// Makes `bin/NAME` a stand-in for a program.
fn program(folder: &Path, name: &str, real: &str) {
    fs::create_dir_all(folder.join("bin")).unwrap();
    symlink(real, folder.join("bin").join(name)).unwrap();
}

#[test]
fn a_machine_that_runs_these_tests_lacks_nothing_though_it_has_no_display() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "alsa.conf", "pcm.default { type null }");
    let said = exits(0, &mut doctor(folder.path()));
    assert_has(&said, &["`g++`, chosen by `leveret new`, built", "has Vulkan 1.3", "validation layer works"]);
    assert_has(&said, &["note     Display", "ok       Sound", "all that a game needs"]);
}

#[test]
fn a_bare_machine_is_told_each_fix_for_its_own_system() {
    let folder = tempfile::tempdir().unwrap();
    let said = exits(1, bare_doctor(folder.path()).env("WAYLAND_DISPLAY", folder.path().join("no-socket")));
    assert_has(&said, &["missing: Rust, C++ compiler, pkg-config, ALSA headers, udev headers, Vulkan.", "rustup.rs"]);
    assert_has(&said, &["apt install g++", "dnf install gcc-c++", "pacman -S gcc", "no window opens", "silent"]);

    program(folder.path(), "dnf", "/bin/true");
    let said = exits(1, &mut bare_doctor(folder.path()));
    assert_has(&said, &["dnf install alsa-lib-devel", "dnf install systemd-devel", "dnf install vulkan-loader"]);
    assert!(!said.contains("apt install"), "{said}");
}

#[test]
fn a_rust_that_cannot_build_a_game_is_named() {
    let folder = tempfile::tempdir().unwrap();
    program(folder.path(), "cargo", "/bin/true");
    let said_of = |version: &str, host: &str| {
        write(folder.path(), "rustc.in", &format!("#!/bin/sh\necho rustc {version}\necho host: {host}\n"));
        exits(0, Command::new("install").args(["rustc.in", "bin/rustc"]).current_dir(&folder));
        exits(1, &mut bare_doctor(folder.path()))
    };
    assert_has(&said_of("1.9.0", "x86_64-unknown-linux-gnu"), &["rustc 1.9.0, and 1.", "rustup update"]);
    for host in ["x86_64-pc-windows-gnu", "aarch64-pc-windows-msvc"] {
        assert_has(&said_of("1.999.0", host), &[host, "rustup default stable-x86_64-pc-windows-msvc"]);
    }
    assert_has(&said_of("1.999.0", "x86_64-pc-windows-msvc"), &["ok       Rust          rustc 1.999.0\n"]);
}

#[test]
fn the_compiler_is_the_one_that_this_games_build_would_call() {
    let folder = tempfile::tempdir().unwrap();
    let said = |compiler: Option<&str>| exits(1, bare_doctor(folder.path()).envs(compiler.map(|name| ("CXX", name))));
    program(folder.path(), "g++", "/bin/true");
    program(folder.path(), "broken", "/bin/false");
    assert_has(&said(None), &["`g++` made no program"]);

    write(folder.path(), "Cargo.toml", "");
    assert_has(&said(None), &["there is no `clang++`", "PhysX's default", "under `[env]`"]);
    assert_has(&said(Some("broken -O2")), &["`broken` failed", "the variable CXX"]);
    write(folder.path(), ".cargo/config.toml", concat!("env.CXX_", env!("TARGET"), " = \"mine\""));
    assert_has(&said(Some("broken")), &["there is no `mine`", ".cargo/config.toml"]);
    write(folder.path(), ".cargo/config.toml", "[env");
    assert_has(&said(None), &["config.toml: TOML parse error at line 1"]);
}

#[test]
fn a_driver_that_crashes_or_hangs_is_only_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "driver.cpp", "extern \"C\" int raise(int); int killed = raise(9);");
    exits(0, Command::new("g++").args(["-shared", "-fPIC", "-odriver.so", "driver.cpp"]).current_dir(&folder));
    let driver = r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./driver.so", "api_version": "1.3.0"}}"#;
    write(folder.path(), "driver.json", driver);
    assert_has(&exits(1, &mut bare_doctor(folder.path())), &["Vulkan did not start: it crashed", "Sound"]);

    // Opening a pipe waits for a writer.
    fs::remove_file(folder.path().join("driver.so")).unwrap();
    exits(0, Command::new("mkfifo").arg("driver.so").current_dir(&folder));
    let said = exits(1, bare_doctor(folder.path()).args(["--timeout", "1"]));
    assert_has(&said, &["Vulkan did not start: it gave no answer in 1 s", "Sound"]);
}
