//! Characters that the game or an edit changes while they play.

use crate::stage::{Stage, *};

#[derive(Component)]
struct Doomed;

fn ramp(bone: &str) -> Handle<Clip> {
    clip([slide(bone, 0.0, 8.0, 8.0)])
}

fn faults(stage: &mut Stage) -> Vec<String> {
    stage.game.world_mut().take_faults()
}

#[test]
fn a_sword_follows_the_hand_that_holds_it_and_a_character_plays_on_under_a_new_parent() {
    let mut stage = Stage::new(Animator::new(ramp("arm")));
    let (hand, root) = (stage.run(1.0).bone("hand"), stage.root);
    stage.game.world_mut().spawn_child(hand, (Name::new("sword"), Transform::from_xyz(0.0, 0.0, 1.0))).unwrap();
    near_point(stage.run(1.0).at("sword"), [2.0, 2.0, 1.0]);

    let horse = (Animator::new(ramp("")), Transform::IDENTITY);
    let horse = stage.game.world_mut().spawn(horse);
    stage.game.world_mut().reparent(root, Some(horse), Keep::Local).unwrap();
    near_point(stage.run(1.0).at("sword"), [4.0, 2.0, 1.0]);
    stage.game.world_mut().despawn(root).unwrap();
    assert_eq!(faults(stage.run(1.0)), [""; 0]);
}

#[test]
fn an_entity_that_is_handed_over_and_back_follows_whoever_has_it() {
    let mut stage = Stage::new(Animator::new(clip([slide("hips", 0.0, 0.0, 8.0), slide("lid", 0.0, 8.0, 8.0)])));
    let (hero, world) = (stage.root, stage.game.world_mut());
    let other = spawn_character(world, Animator::new(clip([slide("lid", -1.0, -1.0, 1.0)])));
    let lid = world.spawn_child(hero, Name::new("lid")).unwrap();
    for (holder, x) in [(hero, 1.0), (other, -1.0), (hero, 3.0)] {
        stage.game.world_mut().reparent(lid, Some(holder), Keep::Local).unwrap();
        near(stage.run(1.0).game.world().get::<Transform>(lid).unwrap().translation.x, x);
    }
}

#[test]
fn an_outer_animator_takes_over_when_an_inner_one_is_removed() {
    let mut stage = Stage::new(Animator::new(ramp("hand")));
    stage.insert("arm", Animator::new(clip([slide("hand", -1.0, -1.0, 1.0)])));
    near(stage.run(1.0).x("hand"), -1.0);
    let arm = stage.bone("arm");
    stage.game.world_mut().remove::<Animator>(arm).unwrap();
    near(stage.run(1.0).x("hand"), 2.0);
}

#[test]
fn root_motion_has_no_step_once_its_animator_is_removed() {
    let mut stage = Stage::new(Animator::new(ramp("hips")));
    stage.insert("hero", RootMotion::new("hips").with_moves_entity(false));
    let root = stage.root;
    let shift = |stage: &mut Stage| stage.run(1.0).game.world().get::<RootMotion>(root).unwrap().shift();
    near_point(shift(&mut stage), Vec3::X);
    stage.game.world_mut().remove::<Animator>(stage.root).unwrap();
    near_point(shift(&mut stage), Vec3::ZERO);
}

#[test]
fn fading_to_what_plays_at_another_speed_keeps_its_place() {
    let (run, mut stage) = (Motion::new(ramp("hips")), Stage::new(Animator::default()));
    for (speed, x) in [(1.0, 1.0), (2.0, 3.0), (0.5, 3.5), (-1.0, 2.5)] {
        stage.animator().base_mut().cross_fade(run.clone().with_speed(speed), 0.5);
        near(stage.run(1.0).x("hips"), x);
    }
}

#[test]
fn a_target_may_be_despawned_in_the_frame_that_a_limb_first_sees_it() {
    #[system(stage = First)]
    mod doom {
        use super::*;

        struct Inputs {
            _doomed: Required<Doomed>,
        }

        fn late_update(cx: &mut Context) {
            cx.despawn(cx.entity());
        }
    }

    let mut stage = Stage::new(Animator::default());
    let target = stage.game.add_system(doom).world_mut().spawn((Doomed, Transform::from_xyz(1.0, 1.0, 1.0)));
    stage.insert("hips", LookAt::new(target));
    stage.insert("spine", TwoBoneIk::new(stage.bone("arm"), stage.bone("hand"), target));
    assert!(stage.run(0.25).at("hand").distance(Vec3::Y * 3.0) > 1.0);
    near_point(stage.run(0.25).at("hand"), Vec3::Y * 3.0);
    assert_eq!(faults(&mut stage), [""; 0]);
}

#[test]
fn an_edit_to_a_prefab_s_animator_shows_and_keeps_the_place_unless_it_is_to_the_layers() {
    let mut stage = Stage::new(Animator::default());
    let prefab = |speed: f32, to: f32| {
        let channel = format!("{{target: hips, property: Translation, times: [0, 8], values: [0, 0, 0, {to}, 0, 0]}}");
        let layers = format!("[{{motion: {{clip: {{channels: [{channel}]}}}}}}]");
        format!("Animator: {{speed: {speed}, layers: {layers}}}\nchildren: {{hips: {{}}}}")
    };
    stage.write("hero.yaml", prefab(1.0, 8.0));
    let hero = stage.game.world_mut().load_now("hero.yaml").unwrap();
    stage.root = stage.game.world_mut().spawn_prefab(&hero, ());
    near(stage.run(1.0).x("hips"), 1.0);
    stage.write("hero.yaml", prefab(2.0, 8.0));
    near(stage.run(1.0).x("hips"), 3.0);
    stage.write("hero.yaml", prefab(2.0, -8.0));
    near(stage.run(1.0).x("hips"), -2.0);
    assert_eq!(faults(&mut stage), [""; 0]);
}

#[test]
fn a_new_skeleton_takes_over_once_the_old_one_is_despawned() {
    let mut stage = Stage::new(Animator::new(ramp("hips")));
    let old = stage.run(1.0).bone("hips");
    stage.game.world_mut().spawn_child(stage.root, Name::new("hips")).unwrap();
    near(stage.run(1.0).x("hips"), 2.0);
    stage.game.world_mut().despawn(old).unwrap();
    near(stage.run(1.0).x("hips"), 3.0);
}

#[test]
fn a_bone_that_a_prefab_leaves_out_is_reported_once() {
    let mut stage = Stage::new(Animator::default());
    let limb = |fields| format!("{{TwoBoneIk: {{{fields}}}, children: {{knee: {{children: {{foot: {{}}}}}}}}}}");
    let (good, bad) = (limb("middle: knee, end: knee/foot"), limb("middle: knee"));
    stage.write("ape.yaml", format!("Animator: {{}}\nRootMotion: {{}}\nchildren: {{left: {good}, right: {bad}}}"));
    let ape = stage.game.world_mut().load_now("ape.yaml").unwrap();
    stage.game.world_mut().spawn_prefab(&ape, ());
    let expected = [
        "the `TwoBoneIk` on `/ape/right` needs a `middle` below it and an `end` below that",
        "the `RootMotion` on `/ape` needs `bone`, the name of the entity that travels",
    ];
    assert_eq!(faults(stage.run(0.25).run(0.25)), expected);
}
