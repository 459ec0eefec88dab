use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use leveret_core::math::{Quat, Vec3};
use leveret_core::{Entity, Keep, StepMotion, Transform};

use crate::stage::*;

const STEP: Duration = Duration::from_millis(20);

/// An entity that is at `to`, and came there by `shift` and `turn` in a step that has just ended.
fn mover(stage: &mut Stage, to: [f32; 3], shift: Vec3, turn: Quat) -> Entity {
    let motion = StepMotion::new(shift, turn, stage.world().time());
    stage.world().spawn((Transform::from_translation(to.into()), motion))
}

fn stepped_stage() -> Stage {
    let mut stage = Stage::new();
    stage.world().time_mut().set_fixed_step(STEP);
    stage.game.frame(STEP).unwrap();
    stage
}

fn attach(stage: &mut Stage, child: Entity, parent: Entity) {
    stage.world().reparent(child, Some(parent), Keep::World).unwrap();
}

#[test]
fn a_mover_and_its_children_are_drawn_part_of_the_way_until_the_next_step() {
    let mut stage = stepped_stage();
    let motion = StepMotion::new(Vec3::X * 4.0, Quat::IDENTITY, stage.world().time());
    let body = stage.card(0.5, unlit(0xff0000), [2.0, 2.0, 0.0]);
    let child = stage.card(0.5, unlit(0x00ff00), [2.0, 0.0, 0.0]);
    let own_body = stage.card(0.5, unlit(0xffffff), [2.0, -2.0, 0.0]);
    stage.world().insert(body, motion).unwrap();
    stage.world().insert(own_body, StepMotion::default()).unwrap();
    attach(&mut stage, child, body);
    attach(&mut stage, own_body, child);

    for (time, x, when) in [(Duration::ZERO, -2.0, "at first"), (STEP / 2, 0.0, "halfway"), (STEP, 2.0, "when stale")] {
        let picture = stage.picture_after(time);
        for place in [-2.0, 0.0, 2.0] {
            picture.expect(place, 2.0, if place == x { RED } else { BACKGROUND }, when);
            picture.expect(place, 0.0, if place == x { GREEN } else { BACKGROUND }, when);
        }
        picture.expect(2.0, -2.0, WHITE, "the nearest motion is its own");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_camera_on_a_mover_sees_it_still_and_the_world_go_by() {
    let mut stage = stepped_stage();
    let ship = mover(&mut stage, [0.0; 3], Vec3::X * 4.0, Quat::IDENTITY);
    let hull = stage.card(0.5, unlit(0xff0000), [0.0; 3]);
    stage.card(0.5, unlit(0x00ff00), [-2.0, 2.0, 0.0]);
    for passenger in [hull, stage.camera] {
        attach(&mut stage, passenger, ship);
    }
    for (time, x) in [(Duration::ZERO, 2.0), (STEP / 2, 0.0)] {
        let picture = stage.picture_after(time);
        picture.expect(0.0, 0.0, RED, "it moves with the camera");
        picture.expect(x, 2.0, GREEN, "it is left behind");
    }
}

#[test]
fn a_sun_turns_with_its_mover() {
    let mut stage = stepped_stage();
    stage.card(2.0, matt_grey(), [0.0; 3]);
    let (sun, sky) =
        (stage.sun([0.0, 0.0, 1.0]), mover(&mut stage, [0.0; 3], Vec3::ZERO, Quat::from_rotation_y(FRAC_PI_2)));
    attach(&mut stage, sun, sky);
    let [grazing, slanted, head_on] =
        [Duration::ZERO, STEP / 2, STEP].map(|time| stage.picture_after(time).at(0.0, 0.0)[0]);
    assert!(grazing < 5 && slanted > 100 && head_on > slanted + 10, "{grazing}, {slanted}, {head_on}");
}

#[test]
fn every_link_of_a_very_deep_chain_goes_along() {
    let mut stage = stepped_stage();
    let card = stage.card(0.01, unlit(0xff0000), [50.0, 0.0, 0.0]);
    let part = stage.world().get::<leveret_assets::MeshRenderer>(card).unwrap().clone();
    let mut tip = mover(&mut stage, [50.0, 0.0, 0.0], Vec3::X * 100.0, Quat::IDENTITY);
    for _ in 0..50_000 {
        tip = stage.world().spawn_child(tip, part.clone()).unwrap();
    }
    let stats = stage.draw_after(STEP / 2);
    assert_eq!((stats.instances, stats.culled), (50_000, 1));
}
