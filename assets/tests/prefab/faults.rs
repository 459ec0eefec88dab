use crate::stage::*;

#[derive(Component)]
struct Prizes(std::collections::BTreeMap<u8, String>);

#[test]
fn all_faults_of_a_file_come_together_in_order() {
    let text = "\
Helth: {}
Health: {curent: 1, max: lots}
chidren: {}
children:
  turret:
    Target: ../trret
    Spawner: {prefab: shoot.yaml}
  hull:
    from: hul.yaml
overrides:
  turet: {Spin: 1}
events: [Wak]
";
    assert_lines(
        &faults(&[("ship.yaml", text), ("hull.yaml", ""), ("shot.yaml", "")]),
        &[
            "ship.yaml:1:1: unknown component `Helth`. Did you mean `Health`?",
            "ship.yaml:2:10: Health: unknown field `curent`. Did you mean `current`?",
            "ship.yaml:2:26: Health.max: expected a whole number, but found `lots`",
            "ship.yaml:3:1: unknown key `chidren`. Did you mean `children`?",
            "ship.yaml:6:13: no entity is at `../trret`. Did you mean `turret`?",
            "ship.yaml:7:23: …`shot.yaml`",
            "ship.yaml:9:11: …`hull.yaml`",
            "ship.yaml:11:3: the override `turet` matches nothing. Did you mean `turret`?",
            "ship.yaml:12:10: unknown event `Wak`. Did you mean `Wake`?",
        ],
    );
}

#[test]
fn each_mistake_has_its_place_and_remedy() {
    for (text, fault) in [
        ("Health: {max: 0}", "1:15: Health.max: 0 is not allowed"),
        ("Health: {current: -1}", "1:19: Health.current: expected a whole number from 0 to 4294967295"),
        ("Health: {current: 1.5}", "1:19: Health.current: expected a whole number, but found `1.5`"),
        ("Health: 5", "1:9: Health: expected a map of `current`, `max`, but found `5`"),
        ("Health:\n  max:\n\nSpin: 1", "2:3: Health.max: expected a whole number, but found nothing"),
        ("Spin: '2'", "1:7: Spin: expected a number, but found the text \"2\""),
        ("Spin: 1,5", "1:7: Spin: expected a number, but found `1,5`"),
        ("Spin: 1e39", "1:7: Spin: expected a number that fits in 32 bits"),
        ("Spin: .nan", "1:7: Spin: expected a number"),
        ("Player: true", "1:9: Player: expected no value"),
        ("Guard: {armed: yes}", "1:16: Guard.armed: expected `true` or `false`"),
        ("Guard: {order: Petrol}", "1:16: Guard.order: unknown variant `Petrol`. Did you mean `Patrol`?"),
        ("Guard: {order: {Idle: , Wait: 1}}", "1:16: Guard.order: expected one key only"),
        ("Guard: {order: {Go: [1]}}", "1:21: Guard.order.Go: expected a list of 2, but found a list of 1"),
        ("Guard: {route: [[1, 2], [1, x]]}", "1:29: Guard.route[1][1]: expected a number"),
        ("Guard:\n  armed: true\n  squad: 13", "3:10: Guard.squad: nobody serves in squad 13"),
        ("Transform: {translation: [1, 2]}", "1:26: Transform.translation: …a list of 3"),
        ("Transform: {rotation: {y: 90}}", "1:24: Transform.rotation: unknown field `y`. Did you mean `yaw`?"),
        ("Transform: {rotation: [0, 0, 0, 0]}", "1:23: Transform.rotation: this is no rotation"),
        ("Tint: #ff8800", "1:5: a colour needs quotes"),
        ("Tint: {r: 1}\nGuard:\n  route:\n    - #ff8800\n    - 1", "4:5: a colour needs quotes"),
        ("Guard:\n  route:\n  - 1\n  - #f80\n\nSpin: 1", "4:3: a colour needs quotes"),
        ("PointLight: {color: #ff8800}\nSpin: 1\nPlayer:", "1:19: a colour needs quotes"),
        ("Guard: {route: [#ff8800, #0000ff]}", "1:16: a colour needs quotes"),
        ("MeshRenderer: {mesh: sphere}", "1:22: MeshRenderer.mesh: unknown variant `sphere`. Did you mean `Sphere`?"),
        ("Health:\nmax: 3", "2:1: unknown key `max`. If it is the field of `Health`, indent it"),
        ("Guard: {bag: {}, stuff: {}}", "1:18: Guard: `stuff` is the old name of `bag`, which is given too"),
        ("Prizes: {1: gold, 01: tin}", "1:19: Prizes.01: 1 is given twice"),
        ("resources: {Queue: }", "1:13: `Queue` is set by the framework"),
        ("Spawner:", "1:1: Spawner.prefab: …must be given"),
        ("Spawner: {prefab: {}}", "1:19: Spawner.prefab: expected the path of a file"),
        ("Spin: 1\nSpin: 2", "2:1: `Spin` is given twice; the first is on line 1"),
        ("health: {}", "1:1: unknown key `health`. Did you mean `Health`?"),
        ("Children: {}", "1:1: unknown key `Children`. Did you mean `children`?"),
        ("Name: a", "1:1: a child is named by its key"),
        ("WorldTransform:", "1:1: `WorldTransform` is set by the framework"),
        ("Wake:", "1:1: `Wake` is no component. It belongs under `events`"),
        ("resources: {Rule: }", "1:13: unknown resource `Rule`. Did you mean `Rules`?"),
        ("children: {a: {resources: }}", "1:16: `resources` belongs at the top"),
        ("children: [a, b]", "1:11: `children` is a map of names to entities, but found a list of 2"),
        ("- Spin: 1", "1:1: an entity is a map"),
        ("overrides: {../a: }", "1:13: expected the name or path of a descendant"),
        ("remove: Spin", "1:9: there is no inherited `Spin` to remove…`partial: true`"),
        ("Spin: !Fast 1", "1:…tags are not used here. Write `Fast:`"),
        ("Spin: [1", "2:1: bad YAML"),
        ("children:\n\ta:", "2:…bad YAML"),
        ("Player:\nSpin:\u{a0}1\nHealth:", "2:6: bad YAML…no-break space"),
        ("Spin: *nowhere", "1:7: bad YAML"),
        ("children: &a {b: *a}", "1:18: an alias cannot be inside its own anchor"),
        ("Spin: 1\n---\nSpin: 2", "3:1: a file holds one document"),
        ("Spin: 1\n\0Spin: 2", "2:1: this is not UTF-8"),
        ("version: 2\nFuture: {}", "1:10: the file is of version 2, and this game reads up to version 1"),
    ] {
        assert_lines(&faults(&[("a.yaml", text)]), &[&format!("a.yaml:{fault}")]);
    }
}

#[test]
fn a_fault_in_a_base_is_reported_once_and_there() {
    for (base, fault) in [
        ("Helth:\nchildren: {gun: }", "base.yaml:1:1: unknown component"),
        ("Target: gnu\nchildren: {gun: }", "base.yaml:1:9: no entity"),
        ("Guard: {squad: 13}\nchildren: {gun: }", "base.yaml:1:16: Guard.squad"),
        ("overrides: {gnu: }\nchildren: {gun: }", "base.yaml:1:13: the override"),
        ("Spawner: {prefab: no.yaml}\nchildren: {gun: }", "base.yaml:1:19: "),
        ("children: {gun: ", "base.yaml:…bad YAML"),
    ] {
        let mut stage = Stage::new(&[
            ("top.yaml", "from: [left.yaml, base.yaml]\nchildren: {a: {from: base.yaml}, b: {from: left.yaml}}"),
            ("left.yaml", "from: base.yaml\noverrides: {gun: {Target: ../gun}}"),
            ("base.yaml", base),
        ]);
        assert_lines(&stage.faults("top.yaml"), &[fault]);
        let checked = stage.world().check_assets();
        assert_eq!((checked.files, checked.outcome.unwrap_err().faults().len()), (3, 1), "{base}");
    }
}

#[test]
fn a_cycle_is_named_where_it_closes() {
    let files = [("a.yaml", "from: b.yaml"), ("b.yaml", "Spin: x\nchildren:\n  c:\n    from: [a.yaml]")];
    let cycle = "b.yaml:4:12: a prefab cannot be made of itself: a.yaml -> b.yaml -> a.yaml";
    assert_lines(&faults(&files), &["b.yaml:1:7: Spin", cycle]);
    assert_lines(&faults(&[("a.yaml", "from: ./a.yaml")]), &["a.yaml:1:7: …a.yaml -> a.yaml"]);
}

#[test]
fn an_ambiguous_override_lists_the_paths() {
    let text = "children: {hand: , left: {children: {hand: }}}\noverrides: {hand: {Spin: 1}, ./left/foot: , ./hand: }";
    assert_lines(
        &faults(&[("a.yaml", text)]),
        &[
            "a.yaml:2:13: `hand` matches 2 entities. Give a path, such as `./hand`, `./left/hand`",
            "a.yaml:2:30: the override `./left/foot` matches nothing",
        ],
    );
}

#[test]
fn a_path_that_misses_says_where_the_name_is() {
    let text = "children: {gun: {Target: hull}, hull: }";
    assert_lines(&faults(&[("a.yaml", text)]), &["a.yaml:1:26: no entity is at `hull`…`hull` is at `~/hull`"]);
}

#[test]
fn a_removal_that_misses_says_what_is_there() {
    let files = [("a.yaml", "from: b.yaml\nremove: [Helth, Camera]"), ("b.yaml", "Health:\nchildren: {Camera: }")];
    assert_lines(&faults(&files), &["a.yaml:2:10: …Did you mean `Health`?", "a.yaml:2:17: …write `./Camera`"]);
}

#[test]
fn a_hint_lists_each_name_once() {
    let text = "children: {left: {children: {hand: }}, right: {children: {hand: }}}\noverrides: {lung: }";
    assert!(faults(&[("a.yaml", text)])[0].ends_with("Choose from `hand`, `left`, `right`"));
    let nearer = text.replace("lung", "lefty1");
    assert!(faults(&[("a.yaml", &nearer)])[0].ends_with("Did you mean `left`?"));
    let far = text.replace("lung", "lofty1");
    assert!(faults(&[("a.yaml", &far)])[0].ends_with("Did you mean `left`? The others are `hand`, `right`"));
}

#[cfg(feature = "wgsl")]
#[test]
fn a_check_names_the_line_of_what_does_not_fit_a_shader_in_prefabs_that_nothing_spawns() {
    let mut stage = Stage::new(&[
        ("flag.wgsl", "var<uniform> wind = 0.3;\n@surface fn f(p: Point, s: Surface) -> Surface { return s; }"),
        ("flag.yaml", "MeshRenderer:\n  material:\n    shader: flag.wgsl\n    parameters: {wind: true}"),
        ("torn.yaml", "from: flag.yaml\nMeshRenderer:\n  material: {shader: flag.wgsl, parameters: {wnid: 1}}"),
        ("camera.yaml", "ScreenEffects:\n  - flag.wgsl"),
    ]);
    let checked = stage.world().check_assets();
    assert_eq!(checked.outcome, Ok(()));
    let expected = [
        "camera.yaml:2:5: flag.wgsl has no `@effect` function, so a camera cannot use it",
        "flag.yaml:4:24: flag.wgsl: `wind` is of type `f32`, but is given true or false",
        "torn.yaml:3:52: flag.wgsl has no parameter `wnid`. Did you mean `wind`?",
    ];
    assert_eq!(checked.warnings, expected);
}
