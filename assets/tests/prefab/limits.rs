use serde_json::json;

use crate::models::gltf;
use crate::stage::*;

fn nested(depth: usize) -> String {
    format!("{}{}", "{children: {a: ".repeat(depth), "}}".repeat(depth))
}

/// Files `0.yaml` and so on, where each is made from its number and the last is `end`.
fn series(count: usize, file: impl Fn(usize) -> String, end: &str) -> Stage {
    let stage = Stage::new(&[(&format!("{count}.yaml"), end)]);
    (0..count).for_each(|number| stage.write(&format!("{number}.yaml"), file(number + 1)));
    stage
}

#[test]
fn nesting_stops_at_128() {
    let (mut stage, _) = Stage::spawned(&[("a.yaml", &nested(64))]);
    assert_eq!(stage.world().len(), 65);
    let through_alias = format!("children:\n  a: &a {}\n  b: {{children: {{c: *a}}}}", nested(63));
    for text in [nested(65), "- ".repeat(100_000), through_alias] {
        assert_lines(&faults(&[("a.yaml", &text)]), &["a.yaml:…deeper than the limit of 128"]);
    }
    assert_lines(&faults(&[("a.yaml", &"[".repeat(100_000))]), &["a.yaml:1:…limit"]);
}

#[test]
fn a_huge_file_and_an_alias_bomb_are_refused() {
    assert_lines(&faults(&[("a.yaml", &"#".repeat((16 << 20) + 1))]), &["a.yaml:1:1: …16 MiB"]);
    let levels = (1..30).map(|level| format!("  {level}: &{level} {{children: {{a: *{0}, b: *{0}}}}}\n", level - 1));
    let bomb = format!("children:\n  0: &0 {{}}\n{}", String::from_iter(levels));
    let long = format!("Label: &a {}\nGuard: [{}]", "x".repeat(1 << 20), "*a,".repeat(100));
    for text in [bomb, long] {
        assert_lines(&faults(&[("a.yaml", &text)]), &["a.yaml:…aliases expand to more than the limit"]);
    }
}

#[test]
fn nesting_that_doubles_is_refused_before_it_is_expanded() {
    let double = |next| format!("children: {{a: {{from: {next}.yaml}}, b: {{from: {next}.yaml}}}}");
    assert_lines(&series(60, double, "").faults("0.yaml"), &["…beyond the limit of 500,000 entities"]);
    assert!(series(60, double, "").peak("0.yaml").unwrap() < 1 << 20);
    let heavy = format!("Guard: {{route: [{}]}}", "1,".repeat(20_000));
    assert_lines(&series(12, double, &heavy).faults("0.yaml"), &["…beyond the limit of 10,000,000 values"]);
}

#[test]
fn a_ladder_of_diamonds_costs_only_its_files() {
    let mut stage = series(30, |next| format!("from: [left{next}.yaml, right{next}.yaml]"), "children: {a: }");
    for (side, next) in (1..=30).flat_map(|next| [("left", next), ("right", next)]) {
        stage.write(&format!("{side}{next}.yaml"), format!("from: {next}.yaml\noverrides: {{a: {{Spin: {next}}}}}"));
    }
    let root = stage.spawn("0.yaml");
    assert_eq!((stage.outline(root), stage.get(root, "a")), ("0(a)".into(), &Spin(1.0)));
}

#[test]
fn inheritance_stops_at_64_files() {
    let mut stage = series(200, |next| format!("from: {next}.yaml"), "Spin: 1");
    let root = stage.spawn("137.yaml");
    assert_eq!(stage.get::<Spin>(root, "").0, 1.0);
    assert_lines(&stage.faults("136.yaml"), &["199.yaml:1:7: `from` may lead through 64 files"]);
    assert_lines(&stage.faults("0.yaml"), &["63.yaml:1:7: `from` may lead through 64 files"]);
}

#[test]
fn merging_huge_maps_is_refused() {
    let bag = format!("Guard: {{bag: {{{}}}}}", String::from_iter((0..11_000).map(|item| format!("{item}: 1,"))));
    let files = [("a.yaml", &*format!("from: b.yaml\n{bag}")), ("b.yaml", &bag)];
    assert_lines(&faults(&files), &["a.yaml:1:1: merging it takes too many steps"]);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let faults = faults(&[("a.yaml", &String::from_iter((0..5000).map(|number| format!("Bad{number}:\n"))))]);
    assert_eq!(faults.len(), 201);
    assert!(faults[200].contains("more than 200 faults"), "{}", faults[200]);
}

#[test]
fn a_model_may_be_a_very_long_chain() {
    let link = |number: usize| json!({"children": Vec::from_iter((number < 20_000).then_some(number))});
    let model = gltf(&Vec::from_iter((1..=20_000).map(link)));
    let text = |speed| format!("from: m.gltf\noverrides: {{node19999: {{Spin: {speed}}}}}");
    let (mut stage, root) = Stage::spawned(&[("a.yaml", &text(1)), ("m.gltf", &model)]);
    assert!(stage.edit("a.yaml", text(2)).is_empty());
    let end = stage.world().descendants(root).last().unwrap();
    assert_eq!((stage.world().ancestors(end).count(), stage.get(end, "")), (20_000, &Spin(2.0)));
}

#[test]
fn shapes_take_no_memory_until_they_are_read() {
    let column = |n| format!("  c{n}: {{MeshRenderer: {{mesh: {{Prism: {{sides: 1024, height: {n}}}}}}}}}\n");
    let text = format!("children:\n{}", (1..=200).map(column).collect::<String>());
    let mut stage = Stage::new(&[("columns.yaml", &text)]);
    // Their vertices would take 100 MB.
    assert!(stage.peak("columns.yaml").unwrap() < 10 << 20);
    let root = stage.spawn("columns.yaml");
    let mesh = stage.get::<MeshRenderer>(root, "c200").mesh.get().unwrap();
    assert_eq!(mesh.bounds().size().y, 200.0);
}
