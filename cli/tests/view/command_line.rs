//! Files and flags, good and bad. None of this needs Vulkan.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{model, outcome, view};

#[test]
fn a_bad_file_exits_with_1_and_one_line_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let place = |name| folder.path().join(name);
    model::write(folder.path(), json!({"nodes": [{"mesh": 7}]}));
    fs::write(place("notes.txt"), "not a model").unwrap();
    fs::write(place("empty.glb"), "").unwrap();
    fs::create_dir(place("folder.glb")).unwrap();
    for name in ["square.gltf", "notes.txt", "empty.glb", "folder.glb", "missing.glb", "nowhere/missing.glb"] {
        for flags in ["", "--headless --frames 1", "--check"] {
            let (code, out, errors) = outcome(&mut view(&place(name), flags));
            assert_eq!((code, out.as_str(), errors.lines().count()), (1, "", 1), "{errors}");
            assert!(errors.starts_with("error: ") && errors.contains(name), "{errors}");
        }
    }
}

#[test]
fn a_bad_flag_exits_with_2_and_a_missing_clip_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), model::skinned());
    for flags in ["--frames 0", "--yaw NaN", "--pitch 91", "--size 0x0", "--nonsense"] {
        let (code, _, errors) = outcome(&mut view(&file, flags));
        assert!(code == 2 && errors.contains(flags.split(' ').next().unwrap()), "{errors}");
    }
    for flags in ["--headless --frames 1 --clip slid", "--check --clip slid"] {
        let (code, _, errors) = outcome(&mut view(&file, flags));
        assert!(code == 1 && errors.contains("`slid`") && errors.contains("`slide`"), "{errors}");
    }
}

#[test]
fn a_model_is_found_by_any_path_and_checked_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), json!({}));
    fs::write(folder.path().join("broken.glb"), "glTF").unwrap();
    for name in ["v1.2#3.gltf", "no extension", "SHOUT.GLTF"] {
        fs::copy(&file, folder.path().join(name)).unwrap();
        for path in [name, &format!("./{name}")] {
            let result = outcome(view(Path::new(path), "--headless --frames 1").current_dir(&folder));
            assert_eq!(result, (0, String::new(), String::new()));
        }
    }
    let (code, out, _) = outcome(view(&file, "--check --schema schema.json").current_dir(&folder));
    assert!(folder.path().join("schema.json").is_file());
    assert!(code == 0 && out.ends_with("square.gltf: no faults\n"), "{out}");
}

#[test]
fn a_model_with_nothing_to_draw_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), json!({"nodes": [{}], "animations": [model::slide("slide", 0)]}));
    let (code, _, errors) = outcome(&mut view(&file, "--headless --frames 2"));
    assert_eq!((code, errors.as_str()), (0, "warning: `square` has nothing to draw\n"));
}

#[test]
fn a_run_goes_on_from_a_save_and_the_panel_is_no_part_of_its_state() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), model::skinned());
    let hash = |flags| {
        let (code, out, errors) =
            outcome(view(&file, &format!("--headless --state-hash {flags}")).current_dir(&folder));
        assert_eq!((code, errors.as_str()), (0, ""));
        out
    };
    let whole = hash("--frames 20 --threads 1");
    assert_ne!(hash("--frames 10 --save half.save"), whole);
    assert_eq!(hash("--frames 10 --load half.save"), whole);
    assert_eq!(hash("--frames 20 --threads 4 --panel"), whole);
}
