//! Each shape is where it says, however it is placed, and bears weight.

use std::f32::consts::FRAC_PI_2;

use crate::kit::*;

/// Scaled, turned, and mirrored in each way.
fn placements() -> impl Iterator<Item = Transform> {
    let scales = [
        v(1.0, 1.0, 1.0),
        v(2.0, 0.5, 3.0),
        v(-2.0, 1.0, 1.5),
        v(1.0, -2.0, 1.0),
        v(1.0, 2.0, -0.5),
        -v(1.0, 2.0, 3.0),
    ];
    let turns = [Quat::IDENTITY, Quat::from_axis_angle(v(1.0, 2.0, -2.0) / 3.0, 1.1)];
    scales.into_iter().flat_map(move |scale| turns.map(|turn| at(3.0, -2.0, 1.0).with_rotation(turn).with_scale(scale)))
}

/// Rays find the middle of each triangle, and near each of its corners, facing the way that it is drawn.
#[track_caller]
fn assert_surface(rig: &Rig, mesh: &Mesh, offset: Vec3, place: Transform) {
    let affine = place.to_affine();
    for triangle in mesh.indices().as_chunks::<3>().0 {
        let [a, b, c] =
            triangle.map(|index| affine.transform_point3(mesh.vertices()[index as usize].position + offset));
        let normal = (b - a).cross(c - a).normalize() * affine.matrix3.determinant().signum();
        for [u, w] in [[0.33, 0.33], [0.1, 0.1], [0.8, 0.1], [0.1, 0.8], [0.49, 0.49]] {
            let point = a + (b - a) * u + (c - a) * w;
            let hit = rig.ray(point + normal * 0.01, -normal).unwrap_or_else(|| panic!("no {point} at {place:?}"));
            assert!(hit.point.abs_diff_eq(point, 1e-3) && hit.normal.abs_diff_eq(normal, 2e-3), "{hit:?} at {place:?}");
        }
    }
}

fn hills() -> HeightMap {
    let mut random = Random::new(3);
    HeightMap::from_fn(7, 4, |_, _| random.range(-0.3..1.0)).unwrap()
}

#[test]
fn meshes_and_hulls_have_the_surface_that_is_drawn() {
    let corners = [v(0.2, 0.1, 0.3), v(2.0, 0.0, 0.0), v(0.0, 1.0, 0.0), v(0.0, 0.0, 3.0)];
    let wedge = Mesh::new(corners.map(Vertex::at).into(), vec![0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]).unwrap();
    let size = v(1.0, 2.0, 3.0);
    let cases = [
        (Collider::mesh(wedge.clone()), wedge.clone()),
        (Collider::mesh_hull(wedge.clone()), wedge.clone()),
        (Collider::convex(Hull::new(corners)), wedge),
        (Collider::cuboid(size), Mesh::cuboid(size)),
        (Collider::cylinder(2.0, 3.0), Mesh::cylinder(32, 2.0, 3.0)),
        (Collider::plane(), Mesh::plane(Vec2::splat(30.0))),
    ];
    for (collider, mesh) in cases {
        let (mut rig, offset) = (Rig::new(), v(0.5, -1.0, 2.0));
        let body = rig.fixture(collider.with_offset(offset), Transform::default());
        for place in placements() {
            *rig.transform(body) = place;
            rig.run(1);
            assert_surface(&rig, &mesh, offset, place);
        }
    }
}

#[test]
fn a_height_field_has_the_triangles_of_its_mesh() {
    let (mut rig, size, offset) = (Rig::new(), v(12.0, 1.5, 9.0), v(1.0, 2.0, 3.0));
    let terrain =
        rig.fixture(Collider::height_field(Handle::new(hills()), size).with_offset(offset), at(0.0, 0.0, 0.0));
    for place in placements().filter(|place| place.scale.element_product() > 0.0) {
        *rig.transform(terrain) = place;
        rig.run(1);
        assert_surface(&rig, &hills().mesh(size).unwrap(), offset, place);
    }
}

#[test]
fn a_height_field_has_no_cracks_and_ends_at_its_edges() {
    let (mut rig, size) = (Rig::new(), v(12.0, 1.5, 9.0));
    rig.fixture(Collider::height_field(Handle::new(hills()), size), at(0.0, 0.0, 0.0));
    rig.run(1);
    let mesh = hills().mesh(size).unwrap();
    for triangle in mesh.indices().as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.vertices()[index as usize].position);
        for point in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            let inside = point.clamp(-size / 2.0 + 1e-4, size / 2.0 - 1e-4);
            assert_close(rig.top(inside.x, inside.z), point.y, 1e-3);
        }
    }
    for (x, z) in [(6.01, 0.0), (-6.01, 0.0), (0.0, 4.51), (0.0, -4.51)] {
        assert_eq!(rig.ray(v(x, 9.0, z), DOWN), None);
    }
}

#[test]
fn a_capsule_is_upright_and_stays_round() {
    let lying = at(0.0, 0.0, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    let scaled = |x, y, z| at(0.0, 0.0, 0.0).with_scale(v(x, y, z));
    for (place, reach) in [
        (scaled(1.0, 1.0, 1.0), [0.5, 1.5, 0.5]),
        (lying, [0.5, 0.5, 1.5]),
        (scaled(-1.0, 2.0, 3.0), [1.5, 3.0, 1.5]),
        (scaled(2.0, 0.1, 2.0), [1.0, 1.0, 1.0]),
    ] {
        let mut rig = Rig::new();
        rig.fixture(Collider::capsule(0.5, 3.0), place);
        rig.run(1);
        assert_near(Vec3::AXES.map(|axis| rig.ray(axis * 9.0, -axis).unwrap().point.dot(axis)).into(), reach, 1e-3);
    }
}

#[test]
fn each_solid_comes_to_rest_on_each_ground() {
    for kind in [Body::STATIC, Body::KINEMATIC] {
        for (ground, scale) in grounds().into_iter().zip([-2.0, -2.0, 2.0]) {
            let mut rig = Rig::new();
            rig.spawn((kind.clone(), Collider::new(ground.clone()), at(0.0, 1.0, 0.0).with_scale(v(scale, 3.0, 1.0))));
            // A capsule would topple.
            let upright = Body::DYNAMIC.with_locks(leveret_physics::Axes::NONE, leveret_physics::Axes::ALL);
            let dropped = Vec::from_iter(solids().into_iter().zip(-3..).map(|(shape, place)| {
                rig.spawn((upright.clone(), Collider::new(shape), at(place as f32 * 3.0, 2.5, 0.3)))
            }));
            rig.run(120);
            for body in dropped {
                assert_close(rig.position(body).y, 2.0, 0.01);
                assert!(rig.is_asleep(body) && rig.began(body).len() == 1, "on {ground:?}");
            }
        }
    }
}

#[test]
fn a_body_rests_on_its_offset_collider_and_balances_there() {
    let mut rig = Rig::new();
    rig.floor();
    let collider = Collider::cylinder(0.5, 1.0).with_offset(v(1.0, -1.0, 0.0));
    let body = rig.spawn((Body::DYNAMIC, collider, at(0.0, 3.2, 0.0).with_scale(v(-2.0, 2.0, 2.0))));
    rig.run(90);
    assert_near(rig.position(body), [0.0, 3.0, 0.0], 0.01);
    assert_near(rig.space().body(body).unwrap().center_of_mass, [-2.0, 1.0, 0.0], 0.01);
}

#[test]
fn a_ball_rolls_to_the_bottom_of_a_bowl() {
    let bowl = HeightMap::from_fn(9, 5, |x, z| (x as f32 - 6.0).abs() + (z as f32 - 1.0).abs()).unwrap();
    let size = v(16.0, 0.5, 8.0);
    for collider in [Collider::mesh(bowl.mesh(size).unwrap()), Collider::height_field(Handle::new(bowl), size)] {
        let mut rig = Rig::new();
        rig.fixture(collider, at(0.0, 0.0, 0.0));
        let ball = rig.spawn((Body::DYNAMIC.with_damping(0.5, 1.0), Collider::sphere(0.5), at(1.0, 2.5, 0.5)));
        rig.run(600);
        assert_near(rig.position(ball), [4.0, 0.5 * 1.125_f32.sqrt(), -2.0], 0.03);
    }
}
