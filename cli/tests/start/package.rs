//! With the real Cargo, and a stand-in for Leveret that builds in a moment. `scripts/first-hour` packages a real game.

use std::os::unix::fs::symlink;

use tempfile::TempDir;

use super::*;

/// Looks for its data as a game does, and fails its check unless the level there names a file that exists.
const GAME: &str = r#"
fn main() {
    let beside = std::env::current_exe().unwrap().with_file_name("data/caves");
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data/caves");
    let folder = if beside.is_dir() && !source.join("stuck").exists() { beside } else { source };
    let named = std::fs::read_to_string(folder.join("level")).unwrap();
    assert!(folder.join(&named).exists(), "no {named}");
    println!("editor: {}, music: {}", cfg!(feature = "editor"), cfg!(feature = "music"));
    println!("checked 2 files in {}: no faults", folder.display());
}
"#;

fn add_crate(root: &Path, folder: &str, name: &str, rest: &str) {
    let manifest = format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"2024\"\n{rest}");
    write(root, &format!("{folder}/Cargo.toml"), &manifest);
    write(root, &format!("{folder}/src/lib.rs"), "");
}

/// `games` is a workspace whose crate `caves` has two programs.
fn workspace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let needs = "[dependencies]\nbare.path = \"../bare\"\nleveret-editor = { path = \"../editor\", optional = true }";
    add_crate(root, "engine", "leveret", &format!("license = \"MIT\"\n{needs}"));
    add_crate(root, "editor", "leveret-editor", "");
    add_crate(root, "bare", "bare", "license = \"Zlib\"\nauthors = [\"The bare project\"]");
    write(root, "engine/LICENSE-MIT", "terms of the engine");
    write(root, "engine/native/LICENSE.md", "terms of the native code");
    write(root, "engine/fonts/Round.ttf", "a font");
    write(root, "engine/fonts/Round.txt", "terms of the font");
    write(root, "engine/src/license.rs", "// mere code");

    write(root, "games/Cargo.toml", "[workspace]\nmembers = [\"*s\"]\nresolver = \"3\"");
    let features = "[features]\ndefault = [\"editor\", \"music\"]\neditor = [\"leveret/leveret-editor\"]\nmusic = []";
    add_crate(root, "games/caves", "caves", &format!("[dependencies]\nleveret.path = \"../../engine\"\n{features}"));
    write(root, "games/caves/src/main.rs", GAME);
    write(root, "games/caves/src/bin/server.rs", "fn main() {}");
    write(root, "games/caves/LICENSE", "terms of the game");
    write(root, "games/caves/data/caves/level", "art/rock");
    write(root, "games/caves/data/caves/.secret", "");
    write(root, "art/rock", "grey");
    symlink(root.join("art"), root.join("games/caves/data/caves/art")).unwrap();
    add_crate(root, "games/tools", "tools", "");
    write(root, "games/tools/src/main.rs", "fn main() {}");
    folder
}

fn package(root: &Path, flags: &str) -> Command {
    let mut command = leveret(root, &["package"]);
    command.args(flags.split_whitespace()).env("CARGO_TARGET_DIR", "built here").env("CARGO_NET_OFFLINE", "true");
    command
}

#[test]
fn a_package_has_the_program_its_data_and_every_notice_and_only_a_whole_one_replaces_it() {
    let folder = workspace();
    let (root, out) = (folder.path(), folder.path().join("games/caves/dist/caves"));
    let run = |code| exits(code, package(root, "games --bin caves").env("LEVERET_ASSETS", "nowhere"));
    assert_has(&run(0), &["its data in data/caves", "no licence file", "declares: bare\n"]);
    assert!(root.join("built here/release").is_dir());

    let mut files = files_in(&out);
    files.retain(|name| !name.ends_with("RUST.html"));
    let expected =
        [".leveret-package", "LICENSE", "LICENSE-NOTICES.txt", "caves", "data/caves/art/rock", "data/caves/level"];
    assert_eq!(files, expected);
    let notices = read(&out, "LICENSE-NOTICES.txt");
    assert_has(&notices, &["leveret 1.2.3 (MIT)", "of the engine", "of the native code", "of the font"]);
    assert_has(
        &notices,
        &["bare 1.2.3 (Zlib)\n    It comes with no licence file of its own. It is by The bare project."],
    );
    assert!(!notices.contains("editor") && !notices.contains("mere code"), "{notices}");
    assert_has(&exits(0, &mut Command::new(out.join("caves"))), &["editor: false, music: true", "dist/caves/data"]);

    let data = root.join("games/caves/data/caves");
    for (level, fault) in [("gone", "no gone"), ("../../Cargo.toml", "the copy lacks"), (".secret", "the copy lacks")] {
        write(&data, "level", level);
        assert_has(&run(1), &[fault]);
    }
    write(&data, "level", "stuck");
    write(&data, "stuck", "");
    assert_has(&run(1), &["would run only here"]);
    fs::remove_file(data.join("stuck")).unwrap();

    write(&data, "level", "level");
    symlink(&data, data.join("loop")).unwrap();
    assert_has(&run(1), &["loop"]);
    fs::remove_file(data.join("loop")).unwrap();
    assert_has(&exits(1, &mut package(root, "games --bin caves --out games/caves/data/caves/out")), &["is inside"]);
    assert_eq!(read(&out, "data/caves/level"), "art/rock");

    fs::remove_file(data.join("art")).unwrap();
    run(0);
    assert_eq!(files_in(&out.join("data")), ["caves/level"]);
    assert_eq!(out.parent().unwrap().read_dir().unwrap().count(), 1);

    write(&out, "data/.DS_Store", "");
    run(0);
    assert_has(&exits(1, &mut package(&out.join("data"), "--bin caves")), &["you are in it"]);

    write(&out, "data/manual.pdf", "mine");
    assert_has(&run(1), &["holds data/manual.pdf, which `leveret package` did not put there"]);
    assert_eq!(read(&out, "data/manual.pdf"), "mine");
}

#[test]
fn a_games_own_licences_are_shipped_and_its_private_files_are_not() {
    let folder = workspace();
    let (root, game) = (folder.path(), folder.path().join("games/caves"));
    let public = ["COPYING.LESSER", "LICENSE", "LICENSE-APACHE-2.0", "Notice.txt", "licenses/fonts/OFL.txt"];
    let private = ["license-keys.csv", "license-keys.txt", ".license", "notice.blend", "Store licenses/invoice.pdf"];
    public.iter().chain(&private).for_each(|name| write(&game, name, "text"));
    assert_has(&exits(0, &mut package(root, "games --bin caves")), &[&public.join(", ")]);
    let shipped = files_in(&game.join("dist/caves"));
    let own = shipped.iter().filter(|name| game.join(name).exists() && !name.starts_with("data"));
    assert!(own.eq(public), "{shipped:?}");

    write(&game, "LICENSE-NOTICES.txt", "mine");
    assert_has(&exits(1, &mut package(root, "games --bin caves")), &["LICENSE-NOTICES.txt has the name of"]);
}

#[test]
fn a_default_dependency_is_kept_unless_it_cannot_be_told_from_the_editor() {
    let folder = workspace();
    let (root, manifest) = (folder.path(), "games/caves/Cargo.toml");
    add_crate(root, "extra", "extra", "");
    let extra = read(root, manifest) + "\n[dependencies.extra]\npath = \"../../extra\"\noptional = true";
    write(root, manifest, &extra.replace("\"music\"]", "\"dep:extra\"]"));
    assert_has(&exits(1, &mut package(root, "games --bin caves")), &["`dep:extra`", "a feature of its own"]);
    write(root, manifest, &extra.replace("[\"editor\", ", "[\"dep:extra\", "));
    exits(0, &mut package(root, "games --bin caves"));
    assert_has(&read(root, "games/caves/dist/caves/LICENSE-NOTICES.txt"), &["extra 1.2.3"]);
}

#[test]
fn what_is_unclear_or_would_lose_files_is_refused_before_building() {
    let folder = workspace();
    let refusal = |flags| exits(1, &mut package(folder.path(), flags));
    assert_has(&refusal(""), &["there is no Cargo.toml"]);
    assert_has(&refusal("games"), &["--package: caves, tools"]);
    assert_has(&refusal("games/caves/src"), &["--bin: caves, server"]);
    assert_has(&refusal("games -p tools"), &["does not depend on Leveret"]);
    assert_has(&refusal("engine"), &["there is no program"]);
    assert_has(&refusal("games --bin caves --out art"), &["holds rock"]);
    assert_has(&refusal("games --bin caves --out art/rock"), &["is not a folder"]);
    assert_eq!(read(folder.path(), "art/rock"), "grey");
    assert!(!folder.path().join("built here/release").exists());
}
