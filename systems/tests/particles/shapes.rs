use crate::stage::*;

/// Where 2,000 particles are born, and their directions.
fn births(fields: &str) -> Vec<(Vec3, Vec3)> {
    let mut stage = Stage::new(&format!("rate: 0, speed: 1, {fields}"));
    stage.send(EmitParticles::new(2000));
    assert_eq!(stage.run(1, 10), 2000);
    assert!(stage.particles().iter().all(|particle| particle.velocity.is_normalized()));
    stage.particles().iter().map(|particle| (particle.position, particle.velocity)).collect()
}

/// 0.04 is over three standard deviations.
#[track_caller]
fn assert_share(births: &[(Vec3, Vec3)], expected: f32, counts: impl Fn(Vec3, Vec3) -> bool) {
    let share = births.iter().filter(|birth| counts(birth.0, birth.1)).count() as f32 / births.len() as f32;
    assert!((share - expected).abs() <= if expected == 1.0 { 0.0 } else { 0.04 }, "{share} is not {expected}");
}

#[test]
fn a_point_emits_every_way() {
    let births = births("shape: Point");
    assert_share(&births, 1.0, |at, _| at == Vec3::ZERO);
    assert_share(&births, 0.25, |_, way| way.z > 0.5);
}

#[test]
fn balls_are_filled_evenly_and_emit_outward() {
    let ball = births("shape: {Sphere: {radius: 2}}");
    assert_share(&ball, 1.0, |at, way| at.length() <= 2.0 && at.normalize().abs_diff_eq(way, 1e-3));
    assert_share(&ball, 0.125, |at, _| at.length() < 1.0);
    assert_share(&ball, 0.5, |at, _| at.y < 0.0);
    let dome = births("shape: {Hemisphere: {radius: 2}}, surface: true");
    assert_share(&dome, 1.0, |at, way| at.y >= 0.0 && at.abs_diff_eq(way * 2.0, 1e-4));
}

#[test]
fn a_box_is_filled_evenly_and_its_faces_share_by_area() {
    let (half, shape) = (Vec3::new(0.5, 1.0, 2.0), "shape: {Cuboid: {size: [1, 2, 4]}}");
    let inside = births(shape);
    assert_share(&inside, 1.0, |at, way| at.abs().cmple(half).all() && way == Vec3::Y);
    assert_share(&inside, 0.25, |at, _| at.z > 1.0);
    let faces = births(&format!("{shape}, surface: true"));
    assert_share(&faces, 1.0, |at, _| at.abs().cmpeq(half).any());
    assert_share(&faces, 8.0 / 14.0, |at, _| at.x.abs() == 0.5);
}

#[test]
fn a_cone_leans_out_to_its_angle_at_the_rim() {
    let shape = "shape: {Cone: {angle: 0.5, radius: 2}}";
    assert_share(&births(shape), 1.0, |at, way| at.y == 0.0 && at.length() <= 2.0 && way.y >= 0.5_f32.cos() - 1e-5);
    let leans = |at: Vec3, way: Vec3| way.abs_diff_eq(at / 2.0 * 0.5_f32.sin() + Vec3::Y * 0.5_f32.cos(), 1e-4);
    assert_share(&births(&format!("{shape}, surface: true")), 1.0, leans);
}

#[test]
fn a_circle_and_a_line_are_filled_evenly() {
    let disc = births("shape: {Circle: {radius: 2}}");
    assert_share(&disc, 1.0, |at, way| at.y == 0.0 && at.length() <= 2.0 && at.normalize().abs_diff_eq(way, 1e-3));
    assert_share(&disc, 0.25, |at, _| at.length() < 1.0);
    let line = births("shape: {Line: {length: 4}}");
    assert_share(&line, 1.0, |at, way| at.x.abs() <= 2.0 && at == Vec3::X * at.x && way == Vec3::Y);
    assert_share(&line, 0.25, |at, _| at.x < -1.0);
}

#[test]
fn scatter_spreads_directions_evenly_within_its_angle() {
    let births = births("shape: Line, scatter: 1");
    assert_share(&births, 1.0, |_, way| way.y >= 1.0_f32.cos() - 1e-5);
    assert_share(&births, 0.5, |_, way| way.y > (1.0 + 1.0_f32.cos()) / 2.0);
}
