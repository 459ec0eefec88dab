//! The level, played from the keyboard.

use leveret::assets::DebugLines;

use super::*;

struct Session(Game);

impl Session {
    fn new() -> Self {
        let game = leveret_samples::start(app(), |game| {
            set_up(game, Options { lines: false, overview: false, tour_only: false })
        });
        let mut session = Self(game);
        session.hold(&[], 2);
        session
    }

    fn hold(&mut self, keys: &[Key], frames: u32) {
        leveret_samples::hold(&mut self.0, keys, frames);
    }

    fn find(&self, path: &str) -> Entity {
        self.0.world().find(&format!("level/{path}")).unwrap()
    }

    fn place(&self, path: &str) -> Vec3 {
        self.0.world().get::<WorldTransform>(self.find(path)).unwrap().translation()
    }

    fn move_hero(&mut self, to: Vec3) {
        let hero = self.find("hero");
        self.0.world_mut().send(hero, Teleport::to(to));
        self.hold(&[], 2);
    }

    fn is_driving(&self) -> bool {
        self.0.world().query::<&player::Player>().all(|(_, player)| player.is_driving)
    }
}

#[test]
fn a_key_ends_the_tour_and_walks_the_way_that_the_camera_looks() {
    let mut session = Session::new();
    let start = session.place("hero");
    session.hold(&[Key::W], 30);
    session.hold(&[], 120);
    let ahead = session.0.world().get::<FollowCamera>(session.find("camera")).unwrap().forward();
    assert!(session.place("hero").distance(start + ahead * 2.25) < 0.2, "{}", session.place("hero"));
}

#[test]
fn the_car_is_entered_from_beside_it_driven_each_way_and_left() {
    let mut session = Session::new();
    session.hold(&[Key::E], 1);
    assert!(!session.is_driving());
    let garage = session.place("car");
    session.move_hero(garage.with_y(0.0) + Vec3::X * 2.0);
    session.hold(&[Key::E], 1);
    assert!(session.is_driving());

    session.hold(&[Key::W], 90);
    assert!(session.place("car").z > garage.z + 4.0);
    session.hold(&[Key::S], 180);
    assert!(session.place("car").z < garage.z + 2.0, "{}", session.place("car"));
    session.hold(&[Key::R], 30);
    assert!(session.place("car").distance(garage) < 0.5, "{}", session.place("car"));

    session.hold(&[Key::E], 30);
    assert!(!session.is_driving());
    assert!((1.5..2.5).contains(&session.place("hero").distance(garage)), "{}", session.place("hero"));
}

#[test]
fn a_dropped_weight_breaks_the_bridge_and_a_key_mends_it() {
    let mut session = Session::new();
    let broken = |session: &Session| session.0.world().query::<&Joint>().filter(|(_, joint)| joint.broken).count();
    let weight = (Body::DYNAMIC.with_mass(1000.0), Collider::sphere(0.5), Transform::from_xyz(0.0, 2.0, -22.0));
    session.0.world_mut().spawn(weight);
    session.hold(&[Key::Space], 120);
    assert!(broken(&session) > 0);

    session.hold(&[Key::R], 30);
    session.move_hero(Vec3::new(0.0, 0.5, -22.0));
    session.hold(&[], 60);
    session.hold(&[Key::Space], 120);
    assert_eq!(broken(&session), 0);
    assert!(session.place("hero").y > -0.7, "{}", session.place("hero"));
}

#[test]
fn a_hero_who_falls_in_the_river_is_brought_back() {
    let mut session = Session::new();
    session.hold(&[Key::Space], 1);
    session.move_hero(Vec3::new(8.0, 0.0, -22.0));
    session.hold(&[], 60);
    assert!(session.place("hero").y < -2.0);
    session.hold(&[], 120);
    assert!(session.place("hero").distance(Vec3::new(-4.0, 0.0, -15.0)) < 0.2, "{}", session.place("hero"));
}

#[test]
fn a_key_switches_the_lines_on_and_off() {
    let mut session = Session::new();
    for is_shown in [true, false] {
        session.hold(&[Key::L], 3);
        assert_eq!(!session.0.world().resource::<DebugLines>().unwrap().lines().is_empty(), is_shown);
    }
}
