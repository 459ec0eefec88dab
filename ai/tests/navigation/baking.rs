//! What a navmesh is baked from, and when.

use leveret_assets::{Handle, HeightMap, Mesh};

use crate::yard::*;

fn height_at(yard: &Yard, place: Vec3) -> Option<f32> {
    yard.ground().nearest(place, 0.2).map(|nearest| nearest.y)
}

#[test]
fn every_shape_is_ground_and_every_solid_an_obstacle() {
    let corners = (0..8).map(|bits| v((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32) * 4.0 - 2.0);
    let solids = [
        Collider::cuboid(Vec3::splat(4.0)),
        Collider::sphere(2.0),
        Collider::capsule(1.8, 4.0),
        Collider::cylinder(2.0, 4.0),
        Collider::convex(Hull::new(corners)),
        Collider::mesh_hull(Mesh::cuboid(Vec3::splat(4.0))),
    ];
    for (solid, mirror) in solids.into_iter().flat_map(|solid| [(solid.clone(), 1.0), (solid, -1.0)]) {
        let mut yard = Yard::new(10.0);
        let place = Transform::from_xyz(0.0, 0.5, 0.0).with_scale(v(1.25 * mirror, 1.25, 1.25));
        yard.fixture(solid.clone().with_offset(Vec3::Y * 0.4), place);
        assert!(yard.path(at(-4.0, 0.0), at(4.0, 0.0)).unwrap().length() > 9.5, "{solid:?}");
        assert_close(height_at(&yard, v(0.0, 3.5, 0.0)).unwrap(), 3.5, 0.12);
        assert_eq!(height_at(&yard, Vec3::ZERO), None, "there is a room inside {solid:?}");
    }
    for floor in [Collider::plane(), Collider::mesh(Mesh::plane(Vec2::splat(8.0)))] {
        let mut yard = Yard::empty();
        yard.fixture(floor, Transform::from_xyz(0.0, 2.0, 0.0));
        yard.spawn(NavMesh::default());
        assert_close(yard.path(v(-3.0, 2.0, 0.0), v(3.0, 2.0, 0.0)).unwrap().length(), 6.0, 0.01);
        assert_close(height_at(&yard, v(1.0, 2.0, 1.0)).unwrap(), 2.0, 0.07);
    }
}

#[test]
fn the_ground_follows_the_hills_of_a_height_field() {
    let mut yard = Yard::empty();
    let hills = HeightMap::from_fn(33, 33, |x, z| (x as f32 / 3.0).sin() * (z as f32 / 4.0).cos()).unwrap();
    yard.fixture(
        Collider::height_field(Handle::new(hills), v(24.0, 1.0, 24.0)),
        Transform::from_xyz(3000.0, 50.0, 0.0),
    );
    yard.spawn(NavMesh::default());
    yard.run(1);
    let mut random = Random::new(1);
    for _ in 0..200 {
        let above = v(3000.0 + random.range(-11.0..11.0), 60.0, random.range(-11.0..11.0));
        let surface = yard.resource::<Space>().unwrap().first(&Probe::ray(above, -Vec3::Y, 20.0)).unwrap().point;
        assert_near(yard.ground().nearest(surface, 1.0).unwrap(), surface, 0.25);
    }
}

#[test]
fn steps_slopes_and_headroom_are_those_of_the_walker() {
    let reaches = |build: &dyn Fn(&mut Yard) -> Vec3| {
        let mut yard = Yard::new(10.0);
        let goal = build(&mut yard);
        yard.path(at(-4.0, 0.0), goal).is_ok()
    };
    let step = |height| reaches(&|yard| (yard.block(at(3.0, 0.0), v(4.0, height, 10.0)), v(3.0, height, 0.0)).1);
    assert!(step(0.33) && !step(0.42));
    let beam = |height| reaches(&|yard| (yard.block(v(0.0, height, 0.0), v(1.0, 1.0, 10.0)), at(4.0, 0.0)).1);
    assert!(beam(1.95) && !beam(1.7));
    let slope = |degrees: f32| {
        reaches(&|yard| {
            let top = v(2.0, 3.0 * degrees.to_radians().tan(), 0.0);
            yard.ramp(at(-1.0, 0.0), top, 3.0);
            yard.block(at(3.5, 0.0), v(3.0, top.y, 3.0));
            top + Vec3::X * 1.5
        })
    };
    assert!(slope(44.0) && !slope(50.0));
}

#[test]
fn only_solid_static_colliders_in_its_mask_and_bounds_count() {
    const GLASS: Layer = Layer::new("glass");
    let mut yard = Yard::new(12.0);
    yard.insert_resource(Layers::new([GLASS]));
    let (wall, place) = (Collider::cuboid(v(0.4, 3.0, 12.0)), |x| Transform::from_xyz(x, 1.5, 0.0));
    yard.fixture(wall.clone().into_trigger(), place(-2.0));
    yard.fixture(wall.clone().with_layer(GLASS), place(-1.0));
    yard.spawn((Body::KINEMATIC, wall.clone(), place(0.0)));
    yard.spawn((Body::DYNAMIC, wall.clone(), place(1.0)));
    let disabled = yard.fixture(wall, place(2.0));
    yard.set_enabled(disabled, false).unwrap();
    let mut settings = NavMesh::default().with_bounds(v(20.0, 4.0, 4.0));
    settings.mask = Mask::except([GLASS]);
    let navmesh = yard.navmesh();
    yard.insert(navmesh, settings).unwrap();
    assert_close(yard.path(at(-4.0, 0.0), at(4.0, 0.0)).unwrap().length(), 8.0, 0.01);
    assert_eq!(height_at(&yard, at(4.0, 3.0)), None);
}

#[test]
fn an_edit_is_baked_once_it_stands_still_and_nothing_else_is() {
    let mut yard = Yard::new(12.0);
    let (wall, navmesh) = (yard.wall(-6.0, 6.0), yard.navmesh());
    assert_eq!(yard.path(at(-4.0, 4.0), at(4.0, 4.0)), Err(NoPath::Disconnected));
    let ball = yard.spawn((Body::DYNAMIC, Collider::sphere(0.5), Transform::from_xyz(3.0, 3.0, 0.0)));
    yard.run(30);
    yard.despawn(ball).unwrap();
    for _ in 0..10 {
        yard.get_mut::<Transform>(wall).unwrap().translation.z -= 0.4;
        yard.run(1);
    }
    assert_eq!(yard.bakes(), 1);
    assert!(yard.path(at(-4.0, 4.0), at(4.0, 4.0)).is_ok());
    yard.despawn(wall).unwrap();
    yard.run(2);
    assert!(yard.ground().is_straight_walk(at(-4.0, 0.0), at(4.0, 0.0)));
    assert_eq!(yard.words(navmesh), ["baked"; 3]);
}

#[test]
fn one_that_follows_no_edits_is_baked_when_asked() {
    let mut yard = Yard::new(12.0);
    let navmesh = yard.navmesh();
    yard.get_mut::<NavMesh>(navmesh).unwrap().follows_edits = false;
    yard.run(1);
    yard.wall(-6.0, 6.0);
    yard.run(3);
    let save = yard.game.save_to_bytes().unwrap();
    yard.game.load_from_bytes(&save).unwrap();
    assert!(yard.path(at(-4.0, 0.0), at(4.0, 0.0)).is_ok());
    yard.send(navmesh, BakeNavMesh);
    assert_eq!(yard.path(at(-4.0, 0.0), at(4.0, 0.0)), Err(NoPath::Disconnected));
}

#[test]
fn what_cannot_be_baked_is_refused_once_with_a_remedy() {
    let mut yard = Yard::new(5000.0);
    yard.refuses(&["`/navmesh` was not baked", "5000 by 5000 m", "`bounds`"]);
    assert_eq!(yard.path(Vec3::ZERO, Vec3::X), Err(NoPath::NoNavMesh));
    let navmesh = yard.navmesh();
    yard.insert(navmesh, NavMesh::default().with_bounds(Vec3::splat(8.0))).unwrap();
    yard.run(2);
    assert!(yard.path(Vec3::ZERO, Vec3::X).is_ok());

    let mut yard = Yard::new(6.0);
    yard.block(v(0.0, 9000.0, 0.0), Vec3::ONE);
    yard.refuses(&["m high", "`cell_size`"]);
    Yard::new(0.5).refuses(&["`/navmesh` is empty"]);
    for odd in [f32::NAN, 0.0, -1.0, f32::INFINITY] {
        let person = NavMesh::default;
        let all = [NavMesh::new(odd, 1.8), NavMesh::new(0.3, odd), person().with_cell_size(odd)];
        for (settings, name) in all.into_iter().zip(["radius", "height", "cell_size"]) {
            let mut yard = Yard::empty();
            yard.block(Vec3::ZERO, Vec3::splat(3.0));
            yard.spawn(settings);
            yard.refuses(&[name, "must be from"]);
        }
    }
}
