//! The game itself is built and played by the `starter` crate.

use toml_edit::DocumentMut;

use super::*;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn manifest(game: &Path) -> DocumentMut {
    read(game, "Cargo.toml").parse().unwrap()
}

#[test]
fn a_game_has_the_whole_template_and_the_tested_versions_of_this_checkout() {
    let folder = tempfile::tempdir().unwrap();
    assert_has(&exits(0, &mut leveret(folder.path(), &["new", "caves"])), &["`caves`", "which this command came from"]);

    let (game, template) = (folder.path().join("caves"), checkout().join("cli/template"));
    let (to_fill_in, plain): (Vec<_>, Vec<_>) = files_in(&template).into_iter().partition(|name| name.ends_with(".in"));
    plain.iter().for_each(|name| assert_eq!(read(&game, name), read(&template, name)));
    assert_eq!(files_in(&game).len(), to_fill_in.len() + plain.len() + ["Cargo.lock"].len());

    let path = dunce::canonicalize(checkout()).unwrap();
    assert_eq!(manifest(&game)["dependencies"]["leveret"]["path"].as_str(), path.to_str());
    assert!(read(&game, "README.md").starts_with("# caves"));
    assert_has(&read(&game, ".cargo/config.toml"), &["CXX_x86_64-unknown-linux-gnu = \"g++\""]);
    let lock = read(&game, "Cargo.lock");
    assert!(lock.contains("name = \"physx-sys\"") && !lock.contains("leveret"), "{lock}");
}

#[test]
fn a_folder_gives_its_name_to_the_crate_or_is_refused_with_nothing_made() {
    let folder = tempfile::tempdir().unwrap();
    for (path, name) in [("My_Game2", "My_Game2"), ("deep/er/Hare's Big Day!/", "hares-big-day"), ("a.b", "a-b")] {
        exits(0, &mut leveret(folder.path(), &["new", path]));
        assert_eq!(manifest(&folder.path().join(path))["package"]["name"].as_str(), Some(name));
    }

    let folder = tempfile::tempdir().unwrap();
    for path in ["fn", "deep/Self", "leveret", "leveret-core", "2048", "test", "build", "Übermut", "!!"] {
        assert_has(&exits(1, &mut leveret(folder.path(), &["new", path])), &["--name"]);
    }
    assert_has(&exits(1, &mut leveret(folder.path(), &["new", "x", "--name", "a\"b"])), &["`a\"b`"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    exits(0, &mut leveret(folder.path(), &["new", ".", "--name", "tiles"]));
    assert_eq!(manifest(folder.path())["package"]["name"].as_str(), Some("tiles"));
}

#[test]
fn nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "caves/.notes", "mine");
    assert_has(&exits(1, &mut leveret(folder.path(), &["new", "caves"])), &["caves is not empty: it holds .notes"]);
    assert_has(&exits(1, &mut leveret(folder.path(), &["new", "caves/.notes"])), &["not a folder"]);
    exits(1, &mut leveret(folder.path(), &["new", "caves/.notes/below"]));
    assert_eq!(files_in(folder.path()), ["caves/.notes"]);
    assert_eq!(read(folder.path(), "caves/.notes"), "mine");

    write(folder.path(), "cloned/.git/HEAD", "mine");
    write(folder.path(), "cloned/.DS_Store", "");
    exits(0, &mut leveret(folder.path(), &["new", "cloned"]));
    assert_eq!(read(folder.path(), "cloned/.git/HEAD"), "mine");
}

#[test]
#[cfg(unix)]
fn cargo_finds_an_oddly_named_checkout_from_inside_another_workspace() {
    let folder = tempfile::tempdir().unwrap();
    let odd = "it's \"my\" c\\heck out";
    let package = "[package]\nname = \"leveret\"\nedition = \"2024\"\n[features]\neditor = []\n[workspace]\n";
    write(folder.path(), &format!("{odd}/Cargo.toml"), package);
    write(folder.path(), &format!("{odd}/src/lib.rs"), "");
    write(folder.path(), "outer/Cargo.toml", "[workspace]\n");

    let outer = folder.path().join("outer");
    let said =
        exits(0, leveret(&outer, &["new", "games/caves", "--path", &format!("../{odd}")]).env("CXX", "my \"c++\""));
    assert_has(&said, &["no member of the workspace", "`exclude = [\"games/caves\"]`"]);
    let game = outer.join("games/caves");
    assert_has(&exits(0, Command::new(env!("CARGO")).args(["tree", "--offline"]).current_dir(&game)), &[odd]);
    let config: DocumentMut = read(&game, ".cargo/config.toml").parse().unwrap();
    let compiler = if cfg!(target_os = "linux") { "my \"c++\"" } else { "g++" };
    assert_eq!(config["env"]["CXX_x86_64-unknown-linux-gnu"].as_str(), Some(compiler));
}

#[test]
fn a_source_that_is_not_leveret_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |flag, source| exits(1, &mut leveret(folder.path(), &["new", "caves", flag, source]));
    assert_has(&refusal("--path", "nowhere"), &["cannot find the checkout nowhere"]);
    assert_has(&refusal("--path", "."), &["is not a checkout of Leveret"]);
    assert_has(&refusal("--path", env!("CARGO_MANIFEST_DIR")), &["is not a checkout of Leveret", "Did you mean"]);
    assert_has(&refusal("--git", "git@example.invalid:leveret"), &["ssh://"]);
    exits(2, &mut leveret(folder.path(), &["new", "caves", "--git", "file:///a", "--path", "."]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_repository_is_the_one_given_or_the_one_that_the_command_was_installed_from() {
    // A link costs no copying, but must be on the same disk.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    exits(0, &mut leveret(folder.path(), &["new", "given", "--git", "file:///a \"b\""]));
    let given = manifest(&folder.path().join("given"));
    assert_eq!(given["dependencies"]["leveret"]["git"].as_str(), Some("file:///a \"b\""));

    let installed = folder.path().join("bin").join(Path::new(COMMAND).file_name().unwrap());
    fs::create_dir(folder.path().join("bin")).unwrap();
    fs::hard_link(COMMAND, &installed).unwrap();
    let key = concat!("leveret-cli ", env!("CARGO_PKG_VERSION"), " (git+file:///srv/leveret?branch=main#0123abc)");
    write(folder.path(), ".crates.toml", &format!("[v1]\n\"{key}\" = [\"leveret\"]\n"));
    exits(0, Command::new(installed).args(["new", "found"]).current_dir(&folder));
    assert_has(
        &read(folder.path(), "found/Cargo.toml"),
        &["leveret = { git = \"file:///srv/leveret\", rev = \"0123abc\" }"],
    );
}
