//! The files in the manual are sound, and do what it says.

use leveret_systems::input::{Actions, InputEvent, Key};

use crate::stage::*;

const MANUAL: &str = include_str!("../../../docs/microscenes.md");

fn with_the_manuals_files() -> Stage {
    let stage = Stage::new();
    for block in MANUAL.replace('\r', "").split("```yaml\n# ").skip(1) {
        let (file, rest) = block.split_once('\n').unwrap();
        stage.write(file, rest.split("```").next().unwrap());
    }
    stage
}

#[test]
fn every_file_passes_the_check() {
    let checked = with_the_manuals_files().world().check_assets();
    assert_eq!((checked.files, checked.outcome.map_err(|error| error.to_string())), (4, Ok(())));
}

#[test]
fn the_ambush_ends_either_way() {
    for (presses, ending) in [(true, "It flees."), (false, "It bites.")] {
        let mut stage = with_the_manuals_files();
        stage.world().resource_mut::<Actions>().unwrap().bind("use", Key::E);
        let graph = stage.spawn("from: ambush.yaml");
        assert_eq!(stage.ticks::<16>().concat(), "");
        if presses {
            stage.world().resource_mut::<Actions>().unwrap().feed(InputEvent::Pressed(Key::E.into()));
        }
        assert_eq!(stage.ticks::<20>().concat(), ending);
        assert_eq!((stage.state(graph), stage.world().find("scene/wolf")), (GraphState::Finished, None));
    }
}

#[test]
fn its_faults_are_what_the_check_says() {
    let ambush = MANUAL.split("# ambush.yaml").nth(1).unwrap().split("```").next().unwrap().trim_start();
    let slips = [ambush.replacen("then: choice", "then: choise", 1), ambush.replace(".}", "., then: tidy}")];
    for slip in slips {
        let mut stage = Stage::new();
        stage.write("ambush.yaml", &format!("# ambush.yaml\n{slip}"));
        let fault = stage.world().check_assets().outcome.unwrap_err().to_string();
        assert!(MANUAL.contains(&fault), "{fault}");
    }
}
