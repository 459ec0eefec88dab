//! Hills and a gorge around a level field, and what grows on them.

use std::f32::consts::TAU;

use leveret::prelude::*;

pub struct Landscape;

impl Module for Landscape {
    fn build(self, game: &mut Game) {
        game.add_system(raise_terrain).add_system(scatter);
    }
}

/// Heights along each side, which are two metres apart.
const POINTS: u32 = 65;
const SIDE: f32 = 2.0 * (POINTS - 1) as f32;
const GORGE_Z: f32 = -22.0;

/// Gets a height field, and a mesh of the same triangles.
#[derive(Component)]
struct Terrain {
    meadow: Color,
    hilltop: Color,
    cliff: Color,
}

/// Stands copies of a prefab on the hills.
#[derive(Component)]
struct Scatter {
    prefab: Handle<Prefab>,
    #[data(range(0, 10_000))]
    count: u32,
}

fn ramp(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn beyond_field(x: f32, z: f32) -> f32 {
    (x.abs() - 18.0).max(z - 12.0).max(-z - 32.0)
}

fn height(x: f32, z: f32) -> f32 {
    let beyond = beyond_field(x, z);
    let bumps = ramp(beyond / 6.0) * 0.6 * (1.0 + (0.37 * x).sin() * (0.41 * z).cos());
    let hills = ramp((beyond - 10.0) / 26.0) * (8.0 + 3.0 * (0.11 * x + 1.0).sin() + 2.5 * (0.17 * z).cos());
    let gorge = ramp((4.0 - (z - GORGE_Z).abs()) / 2.2) * ramp((36.0 - x.abs()) / 14.0);
    (bumps + hills) * (1.0 - gorge) - 2.6 * gorge
}

#[system]
mod raise_terrain {
    use super::*;

    struct Inputs {
        terrain: Required<Terrain>,
    }

    fn on_match(inputs: &Inputs, cx: &mut Context) {
        match shape(inputs.terrain, cx.random()) {
            Ok(parts) => cx.insert(cx.entity(), parts),
            Err(error) => {
                let fault = error.to_string();
                cx.defer(|world| world.report(fault));
            }
        }
    }

    fn shape(terrain: &Terrain, random: &mut Random) -> Result<(Collider, MeshRenderer), SetupError> {
        let (size, metres) = (Vec3::new(SIDE, 1.0, SIDE), |index: u32| 2.0 * index as f32 - SIDE / 2.0);
        let map = HeightMap::from_fn(POINTS, POINTS, |column, row| height(metres(column), metres(row)))?;
        let smooth = map.mesh(size)?;
        let faceted = Mesh::flat_shaded(smooth.vertices().to_vec(), smooth.indices().to_vec())?;
        let mut corners = faceted.vertices().to_vec();
        for facet in corners.chunks_mut(3) {
            let lowest = facet.iter().map(|corner| corner.position.y).fold(f32::MAX, f32::min);
            let grass = terrain.meadow.lerp(terrain.hilltop, ramp(lowest / 10.0));
            let color = if lowest < -0.2 || facet[0].normal.y < 0.8 { terrain.cliff } else { grass };
            let color = color.lerp(Color::BLACK, random.range(0.0..0.1)).to_array();
            facet.iter_mut().for_each(|corner| corner.color = color);
        }
        let mesh = Mesh::new(corners, faceted.indices().to_vec())?;
        Ok((Collider::height_field(map, size), MeshRenderer::new(mesh, Material::default().with_roughness(1.0))))
    }
}

#[system]
mod scatter {
    use super::*;

    struct Inputs {
        scatter: Required<Scatter>,
    }

    fn on_match(inputs: &Inputs, cx: &mut Context) {
        let mut planted = 0;
        while planted < inputs.scatter.count {
            let [x, z] = [(); 2].map(|()| cx.random().range(-0.45 * SIDE..0.45 * SIDE));
            // The nearest bumps are left clear to drive on, except those across the gorge.
            let clearing = if z < GORGE_Z { 0.0 } else { 11.0 };
            if beyond_field(x, z) > clearing && (z - GORGE_Z).abs() > 5.0 {
                let place = Transform::from_xyz(x, height(x, z), z)
                    .with_rotation(Quat::from_rotation_y(cx.random().range(0.0..TAU)))
                    .with_scale(Vec3::splat(cx.random().range(0.7..1.3)));
                cx.spawn_prefab_child(cx.entity(), &inputs.scatter.prefab, place);
                planted += 1;
            }
        }
    }
}
