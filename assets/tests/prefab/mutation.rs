//! Damages good files at random. Whatever comes of one, it is a prefab that works or a fault with a place.

use serde_json::json;

use crate::models::gltf;
use crate::stage::*;

const SHIP: &str = r##"version: 1
name: Zoë
from: [base.yaml, part.yaml]
Transform: {translation: [1, 2.5, -3], rotation: {yaw: 90}, scale: 2}
Guard:
  order: {Patrol: {speed: 3, posts: [turret, ~/hull, ../sea, /sky]}}
  bag: &bag {rope: 1, "key": 2}
  badge: x
  route: [[1, 2], {x: 3}]
  nerve: 0.5
remove: [Spin, mast]
events:
  - Wake
  - Give: {item: map, by: hull}
children:
  hull: &hull
    MeshRenderer: {mesh: {Sphere: {radius: 1}}, material: {base_color: "#808080"}}
    Label: |
      two
      lines
  boat:
    <<: *hull
    from: m.gltf
    enabled: false
    Guard: {bag: *bag, order: {Go: [1, -1]}}
overrides:
  barrel: {Spawner: {prefab: base.yaml}, Player: }
  boat/oar: {Health: {max: 3}}
resources:
  Rules: {par: 3, hero: boat}
"##;

const BASE: &str = "Spin: 1\nDiary:\nchildren:\n  mast:\n  turret:\n    Target: barrel\n    children: {barrel: }\n";
const PART: &str = "partial: true\nremove: [flag]\noverrides:\n  turret: {Guard: {order: {Wait: 0.5}}}\n";

const SPLINTERS: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ":",
    ",",
    "- ",
    "? ",
    "\n",
    "\n  ",
    "\t",
    "#",
    "'",
    "\"",
    "|",
    ">",
    "*hull",
    "&hull ",
    "<<: ",
    "!x ",
    "---\n",
    "%",
    "~",
    "..",
    "/",
    "\\",
    "1e999",
    "-1",
    "0",
    "99999999999999999999",
    ".inf",
    "null",
    "é",
    "\u{feff}",
    "\0",
    "from: ship.yaml",
    "partial: true\n",
    "children",
    "overrides",
    "remove",
    "events",
];

fn mutate(text: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let mut below = |end: usize| (random.u64() % end as u64) as usize;
    for _ in 0..=below(3) {
        let at = below(bytes.len() + 1);
        let end = (at + 1 + below(12)).min(bytes.len());
        match below(8) {
            0 if at < end => bytes[at] ^= 1 << below(8),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[below(at + 1)..at].to_vec())),
            3 => drop(bytes.splice(at..at, SPLINTERS[below(SPLINTERS.len())].bytes())),
            // The rest mostly leave the syntax whole, and so reach further.
            4 | 5 => {
                let mut lines = Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n'));
                if !lines.is_empty() {
                    let line = lines.remove(below(lines.len()));
                    lines.splice(lines.len().., (below(2) == 0).then_some(line));
                }
                bytes = lines.concat();
            }
            _ => {
                let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                let words =
                    Vec::from_iter(SHIP.split(|c: char| !c.is_alphanumeric()).chain(SPLINTERS[16..].iter().copied()));
                let start = at - bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                bytes.splice(start..end, words[below(words.len())].bytes());
            }
        }
    }
    bytes
}

#[test]
fn damaged_files_give_faults_or_working_prefabs() {
    let extras = json!({"Health": "current: 1", "Player": 1, "Target": "..", "Guard": {"armed": 1, "route": [[1, 2]]}});
    let model = gltf(&[json!({"name": "oar", "extras": extras})]);
    let files = [("ship.yaml", SHIP), ("base.yaml", BASE), ("part.yaml", PART), ("m.gltf", &model)];
    let mut stage = Stage::new(&files);
    let prefab = stage.load("ship.yaml");
    let (kept, mut good) = (stage.world().load_scene(&prefab), 0);
    let mut peaks = Vec::from_iter(Stage::new(&files).peak("ship.yaml"));
    assert!(peaks[0] > 10_000, "the whole load is measured");
    let rounds = std::env::var("LEVERET_MUTATIONS").map_or(600, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (path, text) = files[[0, 0, 0, 1, 2, 3][seed as usize % 6]];
        let (before, damaged) = (stage.outline(kept), mutate(text, &mut Random::new(seed)));
        let story = format!("seed {seed}:\n{}", String::from_utf8_lossy(&damaged));
        let mut alone = Stage::new(&files);
        alone.write(path, &damaged);
        peaks.extend(alone.peak("ship.yaml"));
        assert!(peaks.last().is_some_and(|&peak| peak < 1 << 20), "{story}");

        let reports = stage.edit(path, &damaged);
        assert!(!reports.iter().any(|report| report.contains("panicked")), "{story}\n{reports:?}");
        match prefab.error() {
            Some(error) => {
                assert_eq!(stage.outline(kept), before, "{story}");
                let is_placed = |fault: &leveret_assets::LoadFault| {
                    fault.line().is_some() || fault.to_string().contains("named at")
                };
                assert!(error.faults().iter().all(is_placed), "{story}\n{error}");
            }
            None if reports.iter().any(|report| report.contains("`partial`")) => {}
            None => {
                good += 1;
                let fresh = stage.world().spawn_prefab(&prefab, ());
                assert_eq!(stage.outline(fresh), stage.outline(kept), "a reloaded instance is as a new one; {story}");
                stage.world().apply_prefab(fresh, &prefab).unwrap();
                stage.world().despawn(fresh).unwrap();
            }
        }
        stage.edit(path, text);
        assert_eq!((prefab.error(), stage.outline(kept)), (None, before), "{story}");
    }
    assert!(peaks.len() as u64 > rounds * 9 / 10);
    assert!(good > rounds / 20 && good < rounds / 2, "{good} of {rounds} loaded");
}
