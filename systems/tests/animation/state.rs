//! Threads, saves and senseless numbers.

use std::path::Path;

use crate::graphs;
use crate::stage::{Stage, *};

#[system]
mod fidget {
    use super::*;

    struct Outputs {
        animator: Required<Animator>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        if cx.random().chance(0.1) {
            outputs.animator.set("speed", cx.random().range(-3.0..3.0_f32).max(0.0));
        } else if cx.random().chance(0.02) {
            outputs.animator.trigger("jump");
        }
    }
}

fn sway() -> Motion {
    let turns = BONES.map(|bone| Channel::rotation(bone, [(0.0, about_z(-20.0)), (0.3, Quat::from_rotation_y(1.0))]));
    Motion::new(clip(turns.into_iter().chain([slide("hips", 0.0, 1.0, 0.3)]))).with_event("sway", 0.5)
}

fn empty(folder: &Path, threads: usize) -> Game {
    let mut game = new_game(folder, Settings::default().with_threads(threads).with_stress(true));
    game.add_system(fidget);
    game
}

fn crowd(mut game: Game, folder: &Path) -> Game {
    let world = game.world_mut();
    let (animator, target) = (graphs::load(folder, world), world.spawn(Transform::from_xyz(1.0, 2.0, 3.0)));
    for number in 0..20 {
        let swaying = AnimationLayer::new(sway().with_start(number as f32 / 20.0)).with_weight(0.5);
        let layers = [AnimationLayer::default(), AnimationLayer::default(), swaying];
        let root = spawn_character(world, layers.into_iter().fold(animator.clone(), Animator::with_layer));
        let bones = Vec::from_iter(world.descendants(root));
        world.insert(root, RootMotion::new("hips").with_turning(true)).unwrap();
        world.insert(bones[0], LookAt::new(target).with_weight(0.3)).unwrap();
        world.insert(bones[1], TwoBoneIk::new(bones[2], bones[3], target).with_weight(0.7)).unwrap();
    }
    game
}

fn hashes(game: &mut Game, frames: usize) -> Vec<u64> {
    (0..frames).map(|_| game.frame(Time::DEFAULT_STEP * 2).map(|()| game.world().state_hash()).unwrap()).collect()
}

#[test]
fn every_frame_is_the_same_on_more_threads_and_after_a_load() {
    let folder = tempfile::tempdir().unwrap();
    let expected = hashes(&mut crowd(empty(folder.path(), 1), folder.path()), 40);
    let mut game = crowd(empty(folder.path(), 4), folder.path());
    for frames in expected.chunks(10) {
        assert_eq!(hashes(&mut game, 10), frames);
        let save = game.save_to_bytes().unwrap();
        game = empty(folder.path(), 4);
        game.load_from_bytes(&save).unwrap();
    }
}

#[test]
fn senseless_numbers_leave_every_transform_finite() {
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, -1.0, 0.0] {
        let blend = Motion::blend_1d("odd", [(odd, hold(1.0)), (0.0, hold(2.0))]).with_event("odd", odd);
        let layer = AnimationLayer::new(blend).with_weight(odd).with_mask([("hips", odd)]);
        let mut stage = Stage::new(Animator::new(sway().with_speed(odd).with_start(odd)).with_layer(layer));
        let (arm, hand) = (stage.bone("arm"), stage.bone("hand"));
        let target = stage.game.world_mut().spawn(Transform::from_xyz(odd, 1.0, 0.0));
        stage.insert("hero", RootMotion::new("hips").with_turning(true));
        stage.insert("hips", LookAt::new(arm).with_forward(Vec3::splat(odd)).with_limit(odd).with_weight(odd));
        stage.insert("spine", TwoBoneIk::new(arm, hand, target).with_pole(target));
        stage.insert("arm", TwoBoneIk::new(arm, arm, hand).with_weight(odd));
        stage.insert("hand", LookAt::new(target));
        stage.animator().set("odd", odd);
        for round in 0..12 {
            stage.run(0.25).animator().base_mut().cross_fade(sway().with_speed(odd), odd);
            stage.animator().layers[1].seek(odd);
            stage.animator().speed = if round < 6 { 1.0 } else { odd };
            assert!(stage.place("hand").is_finite(), "{odd}");
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = crowd(new_game(folder.path(), Settings::default().with_threads(1)), folder.path());
    let mut run = |frames| {
        for frame in 0..frames {
            let animators = game.world_mut().query_mut::<&mut Animator>();
            animators.for_each(|(_, animator)| animator.set("speed", 1.0 + (frame % 20) as f32 / 10.0));
            game.frame(Time::DEFAULT_STEP).unwrap();
        }
    };
    run(60);
    assert_eq!(allocation_counter::measure(|| run(40)).count_total, 0);
}

#[test]
fn an_animator_replaced_as_it_starts_plays_on_and_no_file_can_give_it_a_rig() {
    #[system]
    mod replace {
        use super::*;

        struct Inputs {
            _animator: Required<Animator>,
        }

        fn update(cx: &mut Context) {
            cx.insert(cx.entity(), Animator::new(hold(2.0)));
        }
    }

    let mut stage = Stage::new(Animator::new(hold(2.0)).with_layer(AnimationLayer::new(hold(1.0))));
    stage.game.add_system(replace);
    near(stage.run(0.25).x("hips"), 2.0);

    stage.write("odd.yaml", "Animator: {}\nAnimationRig: {names: {hips: 9}}\nchildren: {hips: {}}");
    let error = stage.game.world_mut().load_now::<Prefab>("odd.yaml").unwrap_err();
    assert_eq!(error.to_string(), "odd.yaml:2:1: `AnimationRig` is set by the framework, never by a file");
}

#[test]
fn no_file_can_write_how_far_an_animator_or_an_emitter_has_got() {
    let mut stage = Stage::new(Animator::new(hold(2.0)));
    let layer = |field| (format!("Animator: {{layers: [{{{field}: null}}]}}"), format!("`{field}`"));
    let others = [
        ("Animator: {graph_version: 4}", "`graph_version`"),
        ("RootMotion: {bone: hips, stride: {}}", "`stride`"),
        ("ParticleState:", "never by a file"),
    ];
    let others = others.map(|(text, cause)| (text.to_owned(), cause.to_owned()));
    let all = ["state", "playhead", "fading", "fade_left"].map(layer).into_iter().chain(others);
    for (number, (text, cause)) in all.enumerate() {
        let file = format!("odd{number}.yaml");
        stage.write(&file, &text);
        let error = stage.game.world_mut().load_now::<Prefab>(file.as_str()).unwrap_err().to_string();
        assert!(error.contains(&cause), "{error}");
    }
}
