//! One clip at a time, and finding its bones.

use leveret_assets::InheritsMorphWeights;

use crate::stage::{Stage, *};

#[test]
fn each_interpolation_gives_gltf_s_value_from_the_first_frame_on() {
    let keys = |interpolation, xs: &[f32]| {
        let values = xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
        Motion::new(clip([Channel::new("hips", AnimatedProperty::Translation, interpolation, vec![1.0, 3.0], values)]))
            .once()
    };
    // At a quarter, Hermite's weights are 27/32 and 5/32 for the values, and 9/64 and -3/64 for tangents times 2 s.
    let curve = 2.0 * 27.0 / 32.0 + 6.0 * 5.0 / 32.0 + 2.0 * (8.0 * 9.0 - 4.0 * 3.0) / 64.0;
    for (motion, expected) in [
        (keys(Interpolation::Step, &[2.0, 6.0]), 2.0),
        (keys(Interpolation::Linear, &[2.0, 6.0]), 3.0),
        (keys(Interpolation::CubicSpline, &[99.0, 2.0, 8.0, 4.0, 6.0, 99.0]), curve),
    ] {
        let mut stage = Stage::new(Animator::new(motion));
        near(stage.run(0.5).x("hips"), 2.0);
        near(stage.run(1.0).x("hips"), expected);
        near(stage.run(9.0).x("hips"), 6.0);
    }
}

#[test]
fn a_rotation_goes_the_short_way_at_a_steady_rate_and_carries_what_is_below() {
    let turn = Channel::rotation("spine", [(0.0, about_z(0.0)), (1.0, -about_z(120.0))]);
    let grow = Channel::scale("spine", [(0.0, Vec3::ONE), (1.0, Vec3::splat(5.0))]);
    let mut stage = Stage::new(Animator::new(clip([turn, grow])));
    near_turn(stage.run(0.25).local("spine").rotation, about_z(30.0));
    near_point(stage.run(0.5).at("arm"), [-4.0, 1.0, 0.0]);
}

#[test]
fn speed_start_looping_and_seeking_choose_the_time() {
    let motion = Motion::new(clip([slide("hips", 0.0, 8.0, 2.0)]));
    let mut stage = Stage::new(Animator::new(motion.clone().with_speed(2.0).with_start(0.5)));
    near(stage.run(0.25).x("hips"), 6.0);
    near(stage.run(0.5).x("hips"), 2.0);
    stage.animator().speed = -0.5;
    near(stage.run(1.0).x("hips"), 6.0);
    stage.animator().speed = 1.0;
    stage.animator().base_mut().seek(0.125);
    near(stage.run(0.0).x("hips"), 1.0);
    stage.animator().base_mut().play(motion.with_speed(-1.0).once());
    near(stage.run(0.5).x("hips"), 6.0);
    assert_eq!((stage.animator().base_mut().progress(), stage.animator().base_mut().is_finished()), (0.75, false));
    near(stage.run(5.0).x("hips"), 0.0);
    assert!(stage.animator().base_mut().is_finished());
}

#[test]
fn morph_weights_are_played_and_reach_the_parts_of_a_mesh() {
    let keys = vec![0.0, 1.0, 1.0, 0.0];
    let smile = Channel::new("hand", AnimatedProperty::MorphWeights, Interpolation::Linear, vec![0.0, 1.0], keys);
    let mut stage = Stage::new(Animator::new(clip([smile])));
    stage.insert("hand", MorphWeights(vec![0.5]));
    let hand = stage.bone("hand");
    let part = stage.game.world_mut().spawn_child(hand, InheritsMorphWeights).unwrap();
    for expected in [[0.25, 0.75], [0.5, 0.5]] {
        assert_eq!(stage.run(0.25).game.world().get::<MorphWeights>(part).unwrap().0, expected);
    }
    stage.animator().base_mut().stop(0.0);
    assert_eq!(stage.run(0.25).game.world().get::<MorphWeights>(part).unwrap().0, [0.5, 0.0]);
}

#[test]
fn what_no_clip_moves_is_the_game_s_and_what_a_clip_lets_go_returns_to_rest() {
    let mut stage = Stage::new(Animator::new(clip([slide("spine", 5.0, 5.0, 1.0)])));
    let grown = stage.run(0.25).local("spine").with_scale(Vec3::splat(2.0));
    stage.insert("spine", grown);
    assert_eq!(stage.run(0.25).local("spine"), grown);
    stage.animator().base_mut().play(hold(1.0));
    assert_eq!(stage.run(0.25).local("spine"), grown.with_translation(Vec3::Y));
    stage.insert("spine", Transform::from_xyz(7.0, 0.0, 0.0));
    near(stage.run(0.25).x("spine"), 7.0);
}

#[test]
fn a_name_means_the_shallowest_entity_and_a_path_tells_namesakes_apart() {
    let channels = [slide("arm", 1.0, 1.0, 1.0), slide("spine/arm", 2.0, 2.0, 1.0), slide("", 3.0, 3.0, 1.0)];
    let mut stage = Stage::new(Animator::new(clip(channels)));
    let (deep, root) = (stage.bone("arm"), stage.root);
    let shallow = stage.game.world_mut().spawn_child(root, Name::new("arm")).unwrap();
    let world = stage.run(0.25).run(0.25).game.world();
    assert_eq!([shallow, deep, root].map(|it| world.get::<Transform>(it).unwrap().translation.x), [1.0, 2.0, 3.0]);
}

#[test]
fn a_missing_bone_is_reported_once_and_moved_when_it_arrives() {
    let mut stage = Stage::new(Animator::new(clip([slide("tail", 0.0, 8.0, 8.0)])));
    let faults = stage.run(1.0).run(1.0).game.world_mut().take_faults();
    assert_eq!(faults, ["the `Animator` on `/hero` has no entity below it called `tail`"]);
    for expected in [3.0, 4.0] {
        let hips = stage.bone("hips");
        let tail = stage.game.world_mut().spawn_child(hips, Name::new("tail")).unwrap();
        near(stage.run(1.0).x("tail"), expected);
        stage.game.world_mut().despawn(tail).unwrap();
    }
    assert_eq!(stage.run(1.0).game.world_mut().take_faults(), [""; 0]);
}

#[test]
fn an_inner_animator_keeps_its_own_entities() {
    let mut stage = Stage::new(Animator::new(clip([slide("hand", 1.0, 1.0, 1.0), slide("hips", 1.0, 1.0, 1.0)])));
    stage.run(0.25).insert("arm", Animator::new(clip([slide("hand", 2.0, 2.0, 1.0)])));
    stage.run(0.25).run(0.25);
    assert_eq!((stage.x("hips"), stage.x("hand")), (1.0, 2.0));
}

#[test]
fn a_prefab_plays_its_model_s_clip_and_follows_edits_to_it() {
    let model = include_str!("../../../assets/tests/fixtures/blender/level.gltf");
    let mut stage = Stage::new(Animator::default());
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/tests/fixtures/blender")).unwrap() {
        let file = file.unwrap();
        stage.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let model = model.replace("\"extras\"", "\"unused\"");
    stage.write("level.gltf", &model);
    stage.write("guard.yaml", "from: level.gltf\nAnimator: level.gltf#clip/Nod");
    let prefab = stage.game.world().assets().load("guard.yaml");
    stage.root = stage.game.world_mut().spawn_prefab(&prefab, ());
    let nodded = stage.run(0.25).local("Head").rotation;
    assert!(stage.run(0.25).local("Head").rotation.angle_between(nodded) > 0.1);
    stage.write("level.gltf", model.replace("\"Head\"", "\"Skull\""));
    near_turn(stage.run(0.25).local("Skull").rotation, nodded);
    assert!(stage.run(0.25).local("Skull").rotation.angle_between(nodded) > 0.1);
    assert_eq!(stage.game.world_mut().take_faults(), [""; 0]);
}
