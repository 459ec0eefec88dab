//! The floor, the walls and the light.

use std::f32::consts::FRAC_PI_2;

use leveret::WorldError;
use leveret::prelude::*;

/// The side of the square floor, in metres.
pub const WIDTH: f32 = 22.0;

pub fn spawn(world: &mut World) -> Result<(), WorldError> {
    let arena = world.spawn((Name::new("arena"), Body::STATIC));

    let slab = Collider::cuboid(Vec3::new(WIDTH + 4.0, 4.0, WIDTH + 4.0)).with_friction(0.7);
    world.spawn_child(arena, (Name::new("floor"), slab, Transform::from_xyz(0.0, -2.0, 0.0)))?;
    world.spawn_child(arena, MeshRenderer::new(Mesh::plane(Vec2::splat(WIDTH)), tiles()))?;
    let lawn = MeshRenderer::new(Mesh::plane(Vec2::splat(2000.0)), Material::new(Color::hex(0x6f9a68)));
    world.spawn_child(arena, (lawn, Transform::from_xyz(0.0, -0.1, 0.0)))?;

    // A low kerb is all that shows of each wall, so that the camera sees in and nothing flies out.
    let kerb = MeshRenderer::new(Mesh::cuboid(Vec3::new(WIDTH + 0.6, 1.4, 0.6)), Material::new(Color::hex(0x4c566a)));
    let wall = Collider::cuboid(Vec3::new(WIDTH + 4.0, 200.0, 2.0));
    for side in 0..4 {
        let facing = Transform::from_rotation(Quat::from_rotation_y(side as f32 * FRAC_PI_2));
        let side = world.spawn_child(arena, (Name::new("wall"), facing))?;
        world.spawn_child(side, (kerb.clone(), Transform::from_xyz(0.3, 0.0, WIDTH / 2.0 + 0.3)))?;
        world.spawn_child(side, (wall.clone(), Transform::from_xyz(0.0, 0.0, WIDTH / 2.0 + 1.0)))?;
    }

    let sun = DirectionalLight::default().with_shadow_distance(45.0);
    world.spawn((Name::new("sun"), sun, Transform::from_xyz(-4.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y)));
    Ok(())
}

/// Pale tiles, two metres wide, with thin joints.
fn tiles() -> Material {
    let pair = Texture::from_fn(256, 256, |x, y| match (x % 128 < 2 || y % 128 < 2, (x < 128) == (y < 128)) {
        (true, _) => [168, 160, 148, 255],
        (false, true) => [216, 208, 194, 255],
        (false, false) => [202, 194, 180, 255],
    });
    Material::default().with_texture(TextureMap::new(pair).with_tiling(Vec2::splat(WIDTH / 4.0)))
}
