use serde_json::{Value, json};

use crate::stage::*;

/// With a level that Blender exported.
fn blender(files: &[(&str, &str)]) -> Stage {
    let stage = Stage::new(files);
    stage.write("art/level.glb", include_bytes!("../fixtures/blender/level.glb"));
    stage.write("art/level.gltf", include_bytes!("../fixtures/blender/level.gltf"));
    stage.write("art/level.bin", include_bytes!("../fixtures/blender/level.bin"));
    stage
}

/// With each node on a line of its own, from the second on.
pub fn gltf(nodes: &[Value]) -> String {
    let nodes = Vec::from_iter(nodes.iter().map(Value::to_string)).join(",\n");
    format!("{{\"asset\": {{\"version\": \"2.0\"}}, \"nodes\": [\n{nodes}]}}")
}

#[test]
fn blender_s_custom_properties_become_components() {
    for path in ["art/level.glb", "art/level.gltf", "art/level.glb#Level"] {
        let mut stage = blender(&[]);
        let root = stage.spawn(path);
        let healths = ["Crate", "Tür", "Start", "Guard/Spine/Head"].map(|path| *stage.get::<Health>(root, path));
        assert_eq!(healths, [health(30, 50), health(5, 80), health(7, 9), health(1, 2)]);
        assert_eq!((stage.get(root, "Crate/Coin"), stage.get(root, "Tür")), (&Spin(2.5), &Tint(Color::hex(0xff8800))));
        assert!(stage.maybe::<Player>(root, "Start").is_some());
        assert_eq!(stage.get::<Transform>(root, "Crate").translation, Vec3::new(2.0, 0.5, 0.0));

        let [wood, door] = ["Crate", "Tür/primitive0"].map(|path| stage.get::<MeshRenderer>(root, path));
        assert!(wood.material == door.material && wood.mesh.is_ready());
        assert!(wood.mesh.path().unwrap().starts_with("art/level.gl"));
        let world = stage.world();
        assert_eq!((world.query::<&Camera>().count(), world.query::<&DirectionalLight>().count()), (2, 1));
    }
}

#[test]
fn a_model_is_a_subtree_whose_bones_can_be_overridden() {
    let text = "
children:
  map:
    from: art/level.glb
    Transform: {translation: [0, 0, 5]}
    remove: [Floor, Coin]
overrides:
  Head:
    Health: {max: 9}
    Target: ~/map/Crate
    children: {hat: }
  Crate:
    Transform: {scale: 2}
    MeshRenderer: {material: {metallic: 1}}";
    let mut stage = blender(&[
        ("a.yaml", text),
        ("b.yaml", "from: art/level.glb#Levle\n"),
        ("c.yaml", "from: art/level.glb\noverrides: {Spin3: }"),
    ]);
    let root = stage.spawn("a.yaml");
    let [head, cask] = ["map/Guard/Spine/Head", "map/Crate"].map(|path| stage.find(root, path));
    assert_eq!([head, cask].map(|entity| stage.outline(entity)), ["Head(hat)", "Crate"]);
    assert_eq!((stage.get(head, ""), stage.get(head, "")), (&health(1, 9), &Target(cask)));
    assert_eq!(*stage.get::<Transform>(cask, ""), Transform::from_xyz(2.0, 0.5, 0.0).with_scale(Vec3::splat(2.0)));
    assert_eq!(stage.get::<MeshRenderer>(cask, "").material.get().unwrap().metallic, 1.0);
    assert_lines(&stage.faults("b.yaml"), &["…no scene `Levle`. Did you mean `Level`? (named at b.yaml:1:7)"]);
    assert_lines(&stage.faults("c.yaml"), &["c.yaml:2:13: …Did you mean `Spine`?"]);
}

#[test]
fn extras_take_what_blender_can_write() {
    let model = gltf(&[
        json!({"name": "a", "extras": {"Guard": {"armed": 1, "squad": 2.0}, "Player": 1.0, "Tint": "#ff0000"}}),
        json!({"name": "b", "extras": {"Label": "note: [", "Player": 0, "Target": "../a", "from": "orc.yaml"}}),
        json!({"name": "b", "extras": {"name": "x", "Name": "y", "_RNA_UI": {}, "from": "Bob", "spun": 1, "LOD": 2}}),
        json!({"name": "b.2", "extras": "anything"}),
    ]);
    let (stage, root) = Stage::spawned(&[("m/a.gltf", &model), ("m/orc.yaml", "children: {club: }")]);
    assert_eq!(stage.outline(root), "a(a b(club) b.3 b.2)");
    assert_eq!(*stage.get::<Guard>(root, "a"), Guard { armed: true, squad: 2, ..Guard::default() });
    assert_eq!(["a", "b"].map(|path| stage.maybe::<Player>(root, path).is_some()), [true, false]);
    assert_eq!(stage.get::<Tint>(root, "a").0, Color::hex(0xff0000));
    assert_eq!(
        (stage.get(root, "b"), stage.get(root, "b")),
        (&Label("note: [".into()), &Target(stage.find(root, "a")))
    );
}

#[test]
fn mistakes_in_extras_name_the_node() {
    let nodes = [
        json!({"Helth": {}}),
        json!({"health": 1}),
        json!({"Health": "curent: 1"}),
        json!({"Health": "{max: 1"}),
        json!({"Spin": "fast"}),
        json!({"Guard": {"squad": 13}}),
        json!({"Target": "nobody"}),
    ];
    let nodes = nodes.into_iter().zip('a'..).map(|(extras, name)| json!({"extras": extras, "name": name}));
    assert_lines(
        &faults(&[("a.gltf", &gltf(&Vec::from_iter(nodes)))]),
        &[
            "a.gltf:2:20: in the extras of `a`: unknown component `Helth`. Did you mean `Health`?",
            "a.gltf:3:21: in the extras of `b`: unknown component `health`. Did you mean `Health`?",
            "a.gltf:4:21: in the extras of `c`: Health: unknown field `curent`. Did you mean `current`?",
            "a.gltf:5:21: in the extras of `d`: bad YAML",
            "a.gltf:6:19: in the extras of `e`: Spin: expected a number",
            "a.gltf:7:20: in the extras of `f`: Guard.squad: nobody",
            "a.gltf:8:21: in the extras of `g`: no entity is at `nobody`",
        ],
    );
}

#[test]
fn an_edit_to_a_model_reaches_what_is_made_of_it() {
    let arm = json!({"name": "arm", "translation": [1, 0, 0], "extras": {"Spin": 1}});
    let files = [("a.yaml", "from: m.gltf\noverrides: {arm: {Player: }}"), ("m.gltf", &gltf(&[arm]))];
    let (mut stage, root) = Stage::spawned(&files);
    let arm = stage.find(root, "arm");
    let longer = json!({"name": "arm", "translation": [2, 0, 0], "extras": {"Spin": 3}, "children": [1]});
    assert!(stage.edit("m.gltf", gltf(&[longer, json!({"name": "hand"})])).is_empty());
    assert_eq!(stage.outline(root), "a(arm(hand))");
    assert_eq!((stage.get(arm, ""), stage.get(arm, "")), (&Transform::from_xyz(2.0, 0.0, 0.0), &Spin(3.0)));
    assert_lines(&stage.edit("m.gltf", gltf(&[json!({"name": "leg"})])), &["a.yaml:2:13: the override `arm`"]);
    assert_eq!(stage.outline(root), "a(arm(hand))");
}

#[test]
fn an_empty_property_refers_to_no_entity() {
    let (stage, root) = Stage::spawned(&[("a.gltf", &gltf(&[json!({"name": "a", "extras": {"Target": ""}})]))]);
    assert_eq!(stage.get::<Target>(root, "a").0, Entity::NONE);
}

#[test]
fn a_base_is_not_lost_to_a_slip() {
    let model = |key: &str, path| gltf(&[json!({"name": "a", "extras": {key: path}})]);
    let orc = ("orc.yaml", "Spin: 2");
    assert_lines(&faults(&[("a.gltf", &model("From", "orc.yaml")), orc]), &["a.gltf:2:…Did you mean `from`?"]);
    let (stage, root) = Stage::spawned(&[("a.gltf", &model("from", "orc.yaml ")), orc]);
    assert_eq!(stage.get::<Spin>(root, "a").0, 2.0);
}

#[test]
fn a_skin_names_its_own_copy_s_joints_through_nesting_edits_and_saves() {
    let mut stage = blender(&[("a.yaml", "children: {left: {from: art/level.gltf}, right: {from: art/level.gltf}}")]);
    let root = stage.spawn("a.yaml");
    let assert_joints = |stage: &Stage, names: [&str; 2]| {
        for side in ["left", "right"] {
            let skinned = stage.get::<leveret_assets::Skinned>(root, &format!("{side}/Guard/Body"));
            assert_eq!(skinned.joints, names.map(|name| stage.find(root, &format!("{side}/Guard/{name}"))));
            assert_eq!(skinned.skin.path(), Some("art/level.gltf#skin/Guard"));
            assert_eq!(skinned.skin.get().unwrap().inverse_bind_matrices.len(), 2);
        }
    };
    assert_joints(&stage, ["Spine", "Spine/Head"]);
    let renamed = include_str!("../fixtures/blender/level.gltf").replace("\"Head\"", "\"Skull\"");
    assert_eq!(stage.edit("art/level.gltf", renamed), [""; 0]);
    assert_joints(&stage, ["Spine", "Spine/Skull"]);

    let folder = tempfile::tempdir().unwrap();
    stage.game.save(folder.path().join("save")).unwrap();
    stage.game.load(folder.path().join("save")).unwrap();
    assert_joints(&stage, ["Spine", "Spine/Skull"]);
}
