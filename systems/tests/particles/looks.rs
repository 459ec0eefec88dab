use crate::stage::*;

#[test]
fn size_and_colour_follow_their_curves() {
    let size = "size: 2, size_over_life: {1: 0, 0: 1, 0.5: 3}";
    let color = "color: [1, 0.5, 1], brightness: 4, color_over_life: [[1, 1, 0, 1], [0, 1, 1, 0]]";
    let mut stage = Stage::new(&format!("{ONE}, lifetime: 4, {size}, {color}"));
    for (size, color) in [(4.0, [3.0, 2.0, 1.0, 0.75]), (6.0, [2.0, 2.0, 2.0, 0.5]), (3.0, [1.0, 2.0, 3.0, 0.25])] {
        stage.run(1, 1000);
        assert_near([stage.emitter().size_of(&stage.particles()[0])], [size]);
        assert_near(stage.emitter().color_of(&stage.particles()[0]).to_array(), color);
    }
}

#[test]
fn a_curve_holds_beyond_its_ends_and_may_jump() {
    let curve = Curve::new([(0.25, 2.0), (0.5, 4.0), (0.5, 8.0), (0.75, 6.0)]);
    assert_near([0.0, 0.375, 0.5, 1.0].map(|place| curve.at(place)), [2.0, 3.0, 8.0, 6.0]);
    assert_near([Curve::<f32>::default().at(0.5), Curve::even([7.0]).at(0.5)], [1.0, 7.0]);
}

#[test]
fn a_flipbook_plays_once_over_a_life_or_round_at_its_rate() {
    let frames = |flipbook: &str, milliseconds| {
        let mut stage = Stage::new(&format!("{ONE}, lifetime: 1, flipbook: {{columns: 4, rows: 2, {flipbook}}}"));
        stage.run(1, milliseconds);
        stage.emitter().flipbook.unwrap().frames_of(&stage.particles()[0])
    };
    assert_eq!(frames("", 250), (2, 3, 0.0));
    assert_eq!(frames("frames: 6", 875), (5, 5, 0.25));
    assert_eq!(frames("frames: 6, frame_rate: 23", 500), (5, 0, 0.5));
    assert_eq!(frames("frame_rate: 23, smooth: false", 500), (3, 4, 0.0));
}

#[test]
fn a_trail_follows_the_arc_that_its_particle_flew_at_any_frame_rate() {
    let trail = "trail: {duration: 1, segments: 4, width: 0.5}";
    for (frames, milliseconds) in [(1, 2100), (210, 10)] {
        let mut stage = Stage::new(&format!("{ONE}, lifetime: 9, speed: 1, size: 4, acceleration: [2, 0, 0], {trail}"));
        stage.run(frames, milliseconds);
        let points = Vec::from_iter(stage.state().trail(stage.emitter(), 0));
        let all = |measure: fn(&TrailPoint) -> f32| Vec::from_iter(points.iter().map(measure));
        // Its height is its age then, and it has drifted by the square of that. The tail is cut from a chord.
        assert_near(all(|point| point.position.y), [2.1, 2.0, 1.75, 1.5, 1.25, 1.1]);
        assert_near(all(|point| point.position.x), [4.41, 4.0, 3.0625, 2.25, 1.5625, 1.225]);
        assert_near(all(|point| point.width), [2.0, 1.8, 1.3, 0.8, 0.3, 0.0]);
        assert_near(all(|point| point.color.a), [1.0, 0.9, 0.65, 0.4, 0.15, 0.0]);
    }
}

#[test]
fn each_trail_stays_with_its_particle_as_others_die_and_the_bounds_hold_them_all() {
    let mut stage = Stage::new("rate: 100, shape: Point, lifetime: [0.1, 1], trail: {duration: 2}");
    assert!(stage.run(70, 16) > 30);
    let (emitter, state) = (stage.emitter(), stage.state());
    let bounds = state.bounds(emitter).unwrap();
    for (index, particle) in state.particles().iter().enumerate() {
        for point in state.trail(emitter, index) {
            assert_near(point.position.to_array(), (particle.position * (1.0 - point.along)).to_array());
            let reach = emitter.size_of(particle) / 2.0;
            assert!(
                (point.position - reach).cmpge(bounds.min).all() && (point.position + reach).cmple(bounds.max).all()
            );
        }
    }
}

#[test]
fn the_effects_in_the_manual_play() {
    let blocks = include_str!("../../../docs/particles.md").split("```yaml").skip(1);
    let plays = Vec::from_iter(blocks.map(|block| {
        let mut stage = Stage::of_prefab(block.split("```").next().unwrap());
        (stage.run(3, 16) > 30, stage.world().take_faults())
    }));
    assert_eq!(plays, vec![(true, Vec::<String>::new()); 2]);
}
