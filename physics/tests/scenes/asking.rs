//! Probes from systems, at once and as events, on any number of threads.

use crate::kit::*;

#[derive(Component)]
struct Paint(u64);

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Eye {
    seen: Vec<Option<Hit>>,
    answers: Vec<(u64, Option<Hit>)>,
    paints: Vec<u64>,
}

fn look_from(place: &Transform) -> Probe {
    match place.translation.x > 0.0 {
        true => Probe::ray(place.translation, DOWN, 20.0),
        false => Probe::sweep(Shape::Cylinder { radius: 0.2, height: 0.5 }, place.translation, DOWN, 20.0),
    }
}

#[system]
mod look {
    use super::*;

    struct Inputs {
        place: Required<Transform>,
        space: Res<Space>,
    }

    struct Outputs {
        eye: Required<Eye>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        cx.send(To::Itself, look_from(inputs.place).with_tag(outputs.eye.seen.len() as u64));
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.eye.seen.push(inputs.space.first(&look_from(inputs.place)));
    }
}

#[system]
mod see_paint {
    use super::*;

    struct Outputs {
        eye: Required<Eye>,
    }

    struct Other {
        paint: Required<Paint>,
    }

    fn on_answer(outputs: &mut Outputs, other: &Other, _: &Answer) {
        outputs.eye.paints.push(other.paint.0);
    }
}

fn survey(threads: usize) -> Vec<Eye> {
    let mut rig = Rig { game: Game::with_settings(Settings::default().with_threads(threads).with_stress(true)) };
    rig.game.add_module(Physics).add_system(look).add_system(listen).add_system(see_paint);
    let mut random = Random::new(5);
    let mut place = |y| at(random.range(-12.0..12.0), y, random.range(-12.0..12.0));
    rig.fixture(Collider::new(grounds()[2].clone()), at(0.0, 0.0, 0.0));
    for (paint, shape) in (0..120).zip(solids().iter().cycle()) {
        rig.spawn((Paint(paint), Body::DYNAMIC, Collider::new(shape.clone()), place(2.0).with_scale(Vec3::splat(0.5))));
    }
    let eyes = Vec::from_iter((0..3000).map(|_| rig.spawn((Eye::default(), place(9.0)))));
    rig.run(3);
    let eyes = Vec::from_iter(eyes.iter().map(|&eye| rig.get::<Eye>(eye).unwrap().clone()));
    for eye in &eyes {
        assert_eq!(eye.answers, Vec::from_iter((0..3).zip(eye.seen.iter().copied())));
        let paints = eye.seen.iter().flatten().filter_map(|hit| rig.get::<Paint>(hit.collider));
        assert_eq!(eye.paints, Vec::from_iter(paints.map(|paint| paint.0)));
    }
    eyes
}

#[test]
fn thousands_of_probes_are_answered_alike_both_ways_at_any_thread_count() {
    let alone = survey(1);
    assert!(alone.iter().filter(|eye| eye.paints.len() == 3).count() > 300);
    assert!(alone.iter().filter(|eye| eye.seen == [None; 3]).count() > 300);
    assert!(survey(2) == alone && survey(8) == alone);
}

#[system]
mod listen {
    use super::*;

    struct Outputs {
        eye: Required<Eye>,
    }

    fn on_answer(outputs: &mut Outputs, answer: &Answer) {
        outputs.eye.answers.push((answer.tag, answer.hit));
    }
}

#[test]
fn each_probe_has_an_answer_for_each_hit_or_one_with_none() {
    let mut rig = Rig::weightless();
    rig.game.add_system(listen);
    let (far, near, eye) = (rig.ball(4.0, 0.0), rig.ball(2.0, 0.0), rig.spawn(Eye::default()));
    let ray = |direction| Probe::ray(Vec3::ZERO, direction, 9.0);
    let probes = [
        ray(Vec3::X),
        ray(Vec3::X).piercing(),
        ray(DOWN).piercing(),
        Probe::overlap(ball(9.0), Vec3::ZERO),
        ray(Vec3::NAN),
    ];
    probes.into_iter().zip(0..).for_each(|(probe, tag)| rig.send(eye, probe.with_tag(tag)));
    rig.refuses(&["Probe", "direction"]);
    let answers = rig.get::<Eye>(eye).unwrap().answers.iter().map(|(tag, hit)| (*tag, hit.map(|hit| hit.collider)));
    let (near, far) = (Some(near), Some(far));
    assert_eq!(Vec::from_iter(answers), [(0, near), (1, near), (1, far), (2, None), (3, near), (3, far), (4, None)]);
}
