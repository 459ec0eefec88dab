use crate::stage::*;

#[test]
fn a_file_is_refused_with_the_line_and_field_that_are_out_of_range() {
    for (line, field) in [
        ("rate: -1", "rate"),
        ("max_particles: 100001", "max_particles"),
        ("lifetime: [1, .inf]", "lifetime"),
        ("lifetime: -1", "lifetime"),
        ("size_over_life: [1, -1]", "size_over_life"),
        ("size_over_life: {2: 1}", "size_over_life"),
        ("drag: .nan", "drag"),
        ("bursts: [-1]", "bursts"),
        ("bursts: [{count: 1, every: 0}]", "every"),
        ("flipbook: {columns: 0}", "columns"),
        ("trail: {segments: 65}", "segments"),
    ] {
        let loaded = Stage::empty(Settings::default().with_threads(1)).load(&format!("ParticleEmitter:\n  {line}"));
        let error = loaded.expect_err(line).to_string();
        assert!(error.contains("effect.yaml:2:") && error.contains(field), "{error}");
    }
}

#[test]
fn a_bad_value_from_code_is_reported_once_and_the_emitter_waits_until_it_is_mended() {
    let mut stage = Stage::new("");
    assert!(stage.run(1, 100) > 0);
    stage.edit().drag = f32::NAN;
    assert_eq!(stage.run(3, 100), 0);
    let fault = "the ParticleEmitter of `/effect` cannot emit: its `drag` is NaN, and must be from 0 to 1000000";
    assert_eq!(stage.world().take_faults(), [fault]);
    stage.edit().drag = 0.0;
    assert!(stage.run(1, 100) > 0);
}

#[test]
fn fields_that_contradict_one_another_are_reported() {
    for (fields, cause) in [
        ("duration: 1, bursts: [{at: 2}]", "past its `duration`"),
        ("bursts: [{times: 3}]", "needs `every`"),
        ("flipbook: {columns: 2, rows: 2, frames: 5}", "`frames` is 5"),
        ("max_particles: 100000, trail: {segments: 11}", "times its trail's `segments`"),
    ] {
        let mut stage = Stage::new(fields);
        assert_eq!(stage.run(2, 100), 0, "{fields}");
        let faults = stage.world().take_faults();
        assert!(matches!(&faults[..], [only] if only.contains(cause)), "{faults:?}");
    }
}

#[test]
fn no_mix_of_extreme_numbers_panics_or_gives_a_particle_that_is_not_finite() {
    let extremes = [0.0, 1e-40, 1e-3, 1.0, -1.0, 1e4, 1e6, f32::MAX, f32::INFINITY, f32::NAN];
    let edits: [fn(&mut ParticleEmitter, &mut Transform, f32); 17] = [
        |emitter, _, value| emitter.rate = value,
        |emitter, _, value| emitter.rate_over_distance = value,
        |emitter, _, value| emitter.bursts = vec![Burst::new(value).with_every(0.001)],
        |emitter, _, value| emitter.bursts = vec![Burst::new(3.0).with_every(value).with_times(value as u32)],
        |emitter, _, value| emitter.duration = Some(value),
        |emitter, _, value| emitter.looping = value > 0.0,
        |emitter, _, value| emitter.space = if value > 0.0 { ParticleSpace::Local } else { ParticleSpace::World },
        |emitter, _, value| emitter.prewarm = value,
        |emitter, _, value| emitter.lifetime = value.into(),
        |emitter, _, value| emitter.speed = value.into(),
        |emitter, _, value| emitter.gravity = value,
        |emitter, _, value| emitter.drag = value,
        |emitter, _, value| emitter.inherit_velocity = value,
        |emitter, _, value| emitter.trail = Some(Trail::default().with_duration(value)),
        |emitter, _, value| emitter.trail = Some(Trail::default().with_segments(value as u32)),
        |_, transform, value| transform.translation.x = value,
        |_, transform, value| transform.scale.y = value,
    ];
    let (mut stage, mut random, mut seen) = (Stage::new(""), Random::new(7), 0);
    for _ in 0..1500 {
        let (mut emitter, mut transform) = (ParticleEmitter::default().with_max_particles(20), Transform::IDENTITY);
        for _ in 0..4 {
            random.pick(&edits).unwrap()(&mut emitter, &mut transform, *random.pick(&extremes).unwrap());
        }
        *stage.edit() = emitter;
        *stage.transform() = transform;
        stage.send(ControlParticles::Play);
        seen += stage.run(2, *random.pick(&[0, 16, 100_000]).unwrap());
        for (index, particle) in stage.particles().iter().enumerate() {
            let mut trail = stage.state().trail(stage.emitter(), index);
            let finite = particle.position.is_finite() && trail.all(|point| point.position.is_finite());
            assert!(finite, "{particle:?} of {:?} at {transform:?}", stage.emitter());
        }
    }
    assert!(seen > 1000, "{seen}");
}
