//! A shape that cannot be simulated is refused by name, and changes nothing.

use leveret_assets::Topology;

use crate::kit::*;

fn named_grounds() -> impl Iterator<Item = (Collider, &'static str)> {
    grounds().map(Collider::new).into_iter().zip(["a plane", "a triangle mesh", "a height field"])
}

#[test]
fn a_dynamic_body_takes_no_shape_without_volume() {
    for (collider, name) in named_grounds() {
        let mut rig = Rig::weightless();
        let body = rig.spawn((Name::new("raft"), Body::DYNAMIC, collider.clone()));
        rig.refuses(&["Collider of `/raft`", name, "dynamic body"]);
        assert_eq!(rig.ray(Vec3::Y, DOWN), None);

        *rig.collider(body) = Collider::sphere(2.0);
        rig.run(1);
        *rig.collider(body) = collider;
        rig.refuses(&["Collider of `/raft`", name]);
        assert_close(rig.top(0.0, 0.0), 2.0, 1e-4);

        rig.get_mut::<Body>(body).unwrap().kind = BodyKind::Static;
        rig.run(1);
        assert_close(rig.top(0.1, 0.2), 0.0, 1e-4);
    }
}

#[test]
fn ground_that_is_turned_dynamic_stays_as_it_was_until_mended() {
    for (collider, name) in named_grounds() {
        let mut rig = Rig::new();
        let body = rig.spawn((Name::new("land"), Body::STATIC));
        let part = rig.spawn_child(body, collider).unwrap();
        let cube = rig.cube(3.0, 0.5);
        rig.run(60);
        rig.get_mut::<Body>(body).unwrap().kind = BodyKind::Dynamic;
        rig.refuses(&["Body of `/land`", name, "dynamic body"]);
        assert_eq!(rig.space().body(body).unwrap().kind, BodyKind::Static);
        assert!(rig.is_asleep(cube) && rig.ended(cube).is_empty());

        *rig.collider(part) = Collider::sphere(0.5);
        rig.run(30);
        assert!(rig.position(body).y < -1.0 && rig.position(cube).y < 0.0);
    }
}

#[test]
fn a_trigger_needs_a_volume() {
    for (collider, name) in named_grounds() {
        let mut rig = Rig::new();
        rig.spawn((Name::new("zone"), Body::STATIC, collider.into_trigger()));
        rig.refuses(&["Collider of `/zone`", name, "a trigger"]);
        assert_eq!(rig.found(&Probe::ray(Vec3::Y, DOWN, 9.0).with_triggers()), []);
    }
}

#[test]
fn meshes_with_no_surface_are_refused() {
    let mesh = |topology, points: &[Vec3]| {
        let vertices = points.iter().copied().map(Vertex::at).collect();
        Mesh::from_topology(topology, vertices, (0..points.len() as u32).collect()).unwrap()
    };
    for (collider, reason) in [
        (Collider::mesh(mesh(Topology::Lines, &[Vec3::X, Vec3::Y])), "points or lines"),
        (Collider::mesh(mesh(Topology::Triangles, &[Vec3::X, Vec3::X * 2.0, Vec3::X * 3.0])), "has an area"),
        (Collider::mesh(mesh(Topology::Triangles, &[Vec3::X; 3])), "has an area"),
        (Collider::mesh(mesh(Topology::Triangles, &[Vec3::ZERO; 3])), "has an area"),
        (Collider::mesh_hull(Mesh::plane(Vec2::ONE)), "hull is flat"),
    ] {
        let mut rig = Rig::new();
        let body = rig.spawn((Name::new("rock"), Body::STATIC, Collider::sphere(2.0)));
        rig.run(1);
        *rig.collider(body) = collider;
        rig.refuses(&["Collider of `/rock`", reason]);
        assert_close(rig.top(0.0, 0.0), 2.0, 1e-4);
    }
}

#[test]
fn a_mesh_may_have_some_triangles_with_no_area_and_some_that_are_vast() {
    let corners = [v(-2e3, 0.0, -2e3), v(0.0, 0.0, 2e3), v(2e3, 0.0, -2e3)].map(Vertex::at);
    let mut rig = Rig::new();
    rig.fixture(Collider::mesh(Mesh::new(corners.into(), vec![0, 0, 1, 0, 1, 2]).unwrap()), at(0.0, 0.0, 0.0));
    let cube = rig.cube(0.0, 1.0);
    rig.run(60);
    assert_close(rig.position(cube).y, 0.5, 0.01);
}

#[test]
fn a_mirrored_height_field_is_refused() {
    let [.., terrain] = grounds();
    let mut rig = Rig::new();
    rig.spawn((
        Name::new("land"),
        Body::STATIC,
        Collider::new(terrain),
        at(0.0, 0.0, 0.0).with_scale(v(1.0, 1.0, -1.0)),
    ));
    rig.refuses(&["Collider of `/land`", "mirrored"]);
}

#[test]
fn a_shape_with_a_size_that_is_no_size_is_refused() {
    for (collider, property) in [
        (Collider::capsule(0.0, 1.0), "radius"),
        (Collider::capsule(1.0, -1.0), "height"),
        (Collider::cylinder(f32::NAN, 1.0), "radius"),
        (Collider::cylinder(1.0, f32::INFINITY), "height"),
        (Collider::sphere(1.0).with_offset(Vec3::NAN), "distance"),
    ] {
        let mut rig = Rig::new();
        rig.spawn((Name::new("post"), Body::STATIC, collider));
        rig.refuses(&["Collider of `/post`", property]);
    }
}
