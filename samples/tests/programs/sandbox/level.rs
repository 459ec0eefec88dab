//! The level as files, and saves of it.

use std::fs;
use std::path::Path;

use super::{assert_fails, sandbox, stdout_of};

/// Copies the level into a folder, to be edited.
pub fn copy_level(to: &Path) {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sandbox");
    for folder in ["", "debris"] {
        fs::create_dir_all(to.join(folder)).unwrap();
        for file in fs::read_dir(from.join(folder)).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            fs::copy(file.path(), to.join(folder).join(file.file_name())).unwrap();
        }
    }
}

pub fn edit(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{} lacks {old}", file.display());
    fs::write(file, text.replace(old, new)).unwrap();
}

#[test]
fn the_level_is_found_from_anywhere_and_has_no_faults() {
    let elsewhere = tempfile::tempdir().unwrap();
    assert!(stdout_of(sandbox("--check").current_dir(&elsewhere).output()).ends_with("no faults\n"));
}

#[test]
fn the_level_comes_from_its_files_and_a_fault_in_one_is_placed() {
    let folder = tempfile::tempdir().unwrap();
    copy_level(folder.path());
    edit(&folder.path().join("level.yaml"), "count: 300", "count: 10");
    let mut command = sandbox("--headless --frames 2");
    assert!(stdout_of(command.env("LEVERET_ASSETS", folder.path()).output()).contains("(51 bodies)"));
    edit(&folder.path().join("debris/box.yaml"), "density", "densty");
    assert_fails(&mut command, "box.yaml:3:27: ");
}

#[test]
fn a_save_goes_on_in_another_process_without_a_second_shower() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags| stdout_of(sandbox(flags).current_dir(&folder).output());
    let first = run("--headless --frames 100 --save one.save");
    let [second, again] = ["--threads 1", "--threads 2 --seed 9"]
        .map(|flags| format!("--headless --frames 50 --load one.save --state-hash {flags}"))
        .map(|flags| stdout_of(sandbox(&flags).current_dir(&folder).output()));
    assert_eq!(first.lines().next(), second.lines().next(), "the count of entities");
    assert_eq!(second.lines().last(), again.lines().last(), "the hash");
}
