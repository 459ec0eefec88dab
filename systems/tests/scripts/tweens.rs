//! Moving, turning and changing any field.

use std::time::Duration;

use leveret_core::reflect::ComponentField;
use leveret_systems::tweens::{Easing, Tween};

use crate::stage::*;

#[derive(Component, Debug, PartialEq)]
struct Gadget {
    count: u8,
    lit: bool,
    mood: Mood,
    aim: Quat,
    delay: Duration,
    dials: Vec<Dial>,
    spare: Option<f32>,
    #[data(set = Self::set_power)]
    power: f32,
    #[data(skip)]
    sets: u32,
}

#[derive(Data, Debug, PartialEq)]
enum Mood {
    Calm,
    Cross,
}

#[derive(Data, Debug, PartialEq)]
struct Dial(#[data(range(0.0, 1.0))] f32);

impl Gadget {
    fn set_power(&mut self, power: f32) -> Result<(), &'static str> {
        (self.power, self.sets) = (power, self.sets + 1);
        Ok(())
    }
}

/// Runs a node on the scene's root for half of its one second, and then to its end.
fn halves<T: Component, R>(components: &str, node: &str, read: impl Fn(&T) -> R) -> [R; 2] {
    let mut stage = Stage::new();
    let (name, fields) = node.split_once(": ").unwrap();
    let entity = stage.spawn(&format!("Microscene: [{name}: {{seconds: 1, {fields}}}, Print: end]\n{components}"));
    assert_eq!(stage.ticks(), ["", "", ""]);
    let half = read(stage.get(entity));
    stage.save_and_load();
    assert_eq!(stage.ticks(), ["", "end"]);
    [half, read(stage.get(entity))]
}

#[test]
fn an_entity_moves_to_by_and_onto() {
    let along = |node| {
        halves(
            "Transform: {translation: [2, 0, 0]}\nchildren: {mark: {Transform: {translation: [6, 0, 0]}}}",
            node,
            |it: &Transform| it.translation.x,
        )
    };
    assert_eq!(along("Move: to: [4, 0, 0]"), [3.0, 4.0]);
    assert_eq!(along("Move: by: [4, 0, 0], easing: In"), [3.0, 6.0]);
    assert_eq!(along("Move: onto: mark"), [5.0, 8.0]);
}

#[test]
fn an_entity_turns_to_by_and_toward() {
    let front =
        |node| halves("Transform:\nchildren: {mark: {Transform: {translation: [-5, 0, 0]}}}", node, Transform::forward);
    let (left, between) = (Vec3::NEG_X, Vec3::new(-1.0, 0.0, -1.0).normalize());
    for (node, expected) in [
        ("Turn: to: {yaw: 90}", [between, left]),
        ("Turn: toward: mark", [between, left]),
        ("Turn: by: {yaw: 540}", [Vec3::X, Vec3::Z]),
    ] {
        let found = front(node);
        assert!(
            found[0].abs_diff_eq(expected[0], 1e-5) && found[1].abs_diff_eq(expected[1], 1e-5),
            "{node}: {found:?}"
        );
    }
}

#[test]
fn a_mark_is_reached_through_a_turned_and_scaled_parent() {
    let mut stage = Stage::new();
    stage.spawn(
        "Microscene: [Move: {target: ship/cat, onto: mark}]\nchildren:\n  mark: {Transform: {translation: [1, 2, 3]}}\n  \
         ship: {Transform: {translation: 7, rotation: {yaw: 40}, scale: 2}, children: {cat: {Transform: }}}",
    );
    stage.tick();
    let cat = stage.find("ship/cat");
    assert!(stage.get::<WorldTransform>(cat).translation().abs_diff_eq(Vec3::new(1.0, 2.0, 3.0), 1e-5));
}

#[test]
fn fields_of_every_kind_change() {
    let field = |node: &str, read: fn(&Gadget) -> String| {
        halves("Gadget: {dials: [0, 1]}", &format!("Tween: field: Gadget.{node}"), read)
    };
    assert_eq!(field("count, to: 9", |it| it.count.to_string()), ["5", "9"]);
    assert_eq!(field("lit, to: true", |it| it.lit.to_string()), ["false", "true"]);
    assert_eq!(field("mood, to: Cross", |it| format!("{:?}", it.mood)), ["Calm", "Cross"]);
    assert_eq!(field("delay, to: 3", |it| format!("{:?}", it.delay)), ["1.5s", "3s"]);
    assert_eq!(field("spare, to: 3", |it| format!("{:?}", it.spare)), ["None", "Some(3.0)"]);
    assert_eq!(
        field("dials.1, to: 0", |it| format!("{:?}", it.dials)),
        ["[Dial(0.0), Dial(0.5)]", "[Dial(0.0), Dial(0.0)]"]
    );
    assert_eq!(
        field("aim, to: [0, 120, 0]", |it| format!("{:.0}", it.aim.to_axis_angle().1.to_degrees())),
        ["60", "120"]
    );
    assert_eq!(field("dials.0, to: 1, easing: BackOut", |it| (it.dials[0].0 <= 1.0).to_string()), ["true", "true"]);

    let colour =
        halves("PointLight: {color: '#000000'}", "Tween: field: PointLight.color, to: '#ff0000'", |it: &PointLight| {
            it.color
        });
    assert_eq!(colour, [Color::linear(0.5, 0.0, 0.0), Color::linear(1.0, 0.0, 0.0)]);
    assert_eq!(halves("Transform:", "Tween: field: Transform.scale, to: 3", |it: &Transform| it.scale.z), [2.0, 3.0]);
}

#[test]
fn only_the_setter_of_the_field_that_changes_is_called() {
    let mut stage = Stage::new();
    let gadget = stage.spawn("Gadget:");
    let before = stage.get::<Gadget>(gadget).sets;
    for (field, sets) in [("Gadget.count", 0), ("Gadget.power", 1)] {
        Tween::field(ComponentField::new(field).unwrap(), 2).start(stage.world(), gadget).unwrap();
        assert_eq!(stage.get::<Gadget>(gadget).sets - before, sets);
    }
    let error = Tween::field(ComponentField::new("Camera.near").unwrap(), 2).start(stage.world(), gadget).unwrap_err();
    assert_eq!(error.to_string(), "`/scene` has no `Camera`");
}

#[test]
fn a_skip_stops_a_tween_and_exit_can_finish_it() {
    for (exit, end) in [("Empty", 1.0), ("{Move: {to: [4, 0, 0]}}", 4.0)] {
        let mut stage = Stage::new();
        let steps = format!("go: {{Move: {{by: [4, 0, 0], seconds: 1}}}}, end: {exit}");
        let door = stage.spawn(&format!("Transform:\nMicroscene: {{entry: go, exit: end, steps: {{{steps}}}}}"));
        stage.ticks::<2>();
        stage.world().skip_graph(door).unwrap();
        stage.ticks::<4>();
        assert_eq!(stage.get::<Transform>(door).translation.x, end);
    }
}

#[test]
fn a_tween_that_is_not_waited_for_outlives_its_graph_until_another_takes_over() {
    let mut stage = Stage::new();
    let door = stage.spawn("Transform:\nMicroscene: [Move: {by: [8, 0, 0], seconds: 2, wait: false}, Print: on]");
    assert_eq!(stage.ticks::<5>()[0], "on");
    assert_eq!((stage.state(door), stage.get::<Transform>(door).translation.x), (GraphState::Finished, 4.0));
    Tween::move_to(Vec3::ZERO).over(TICK * 2).start(stage.world(), door).unwrap();
    stage.ticks::<6>();
    assert_eq!(stage.get::<Transform>(door).translation, Vec3::ZERO);
}

#[test]
fn every_easing_runs_from_0_to_1_without_a_jump() {
    use Easing::*;
    for easing in [Linear, In, Out, InOut, BackIn, BackOut, Bounce, Elastic] {
        let curve = Vec::from_iter((0..=1000).map(|step| easing.at(step as f32 / 1000.0)));
        assert_eq!((curve[0], curve[1000], easing.at(f32::NAN)), (0.0, 1.0, 0.0));
        assert!(curve.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{easing:?}");
        let overshoots = curve.iter().any(|way| !(0.0..=1.0).contains(way));
        assert_eq!(overshoots, matches!(easing, BackIn | BackOut | Elastic), "{easing:?}");
    }
}

/// Where `x` is once a graph with these fields has had two seconds.
fn outcome(graph: &str) -> Transform {
    let mut stage = Stage::new();
    stage.spawn(&format!("Microscene: {graph}\nchildren: {{x: {{Transform: }}}}"));
    assert_eq!(stage.ticks(), [""; 8]);
    let x = stage.find("x");
    *stage.get(x)
}

#[test]
fn a_tween_ends_those_of_a_part_or_the_whole_of_its_field() {
    for (first, second) in [
        ("Tween: {field: Transform.translation, to: [8, 0, 0]", "Move: {to: [0, 0, 0]"),
        ("Move: {to: [8, 0, 0]", "Tween: {field: Transform.translation.x, to: 0"),
        ("Tween: {field: Transform.scale.y, to: 8", "Tween: {field: Transform.scale, to: 1"),
    ] {
        let graph = format!("[{first}, target: x, seconds: 1, wait: false}}, Wait: 0.25, {second}, target: x}}]");
        assert_eq!(outcome(&graph), Transform::default(), "{graph}");
    }
}

#[test]
fn a_cancelled_node_spares_an_equal_tween_of_another() {
    let go = "Move: {target: x, to: [4, 0, 0], seconds: 1}";
    let steps = format!("a: {{stack: First, nodes: [{go}, Wait: 0.5]}}, b: {{nodes: [Empty, {go}]}}");
    assert_eq!(outcome(&format!("{{entry: [a, b], steps: {{{steps}}}}}")).translation.x, 4.0);
}

#[test]
fn a_node_whose_target_goes_says_so_and_finishes() {
    let mut stage = Stage::new();
    let go = "Move: {target: x, by: [1, 0, 0], seconds: 9}";
    stage.spawn(&format!(
        "Microscene: [{go}, Print: A, {go}, Print: B]\nchildren: {{x: {{Transform: , Microscene: [Wait: 0.25, Despawn]}}}}"
    ));
    assert_eq!(stage.ticks(), ["", "", "error A error B"]);
}
