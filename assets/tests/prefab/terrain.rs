use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma};
use leveret_assets::HeightMapError;

use crate::stage::*;

#[derive(Component)]
struct Terrain {
    map: Handle<HeightMap>,
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn heights(stage: &Stage, entity: Entity) -> ([u32; 2], Vec<f32>) {
    let map = stage.get::<Terrain>(entity, "").map.get().unwrap();
    (map.size().into(), map.heights().to_vec())
}

#[test]
fn a_grey_picture_gives_heights_from_zero_to_one_with_all_its_bits() {
    let mut stage = Stage::new(&[("8.yaml", "Terrain: {map: 8.png}"), ("16.yaml", "Terrain: {map: 16.png}")]);
    stage.write("8.png", png(ImageBuffer::<Luma<u8>, _>::from_vec(3, 2, vec![0, 51, 102, 153, 204, 255]).unwrap()));
    stage.write("16.png", png(ImageBuffer::<Luma<u16>, _>::from_vec(2, 2, vec![0, 1, 13_107, 65_535]).unwrap()));
    let [coarse, fine] = ["8.yaml", "16.yaml"].map(|path| stage.spawn(path));
    assert_eq!(heights(&stage, coarse), ([3, 2], vec![0.0, 0.2, 0.4, 0.6, 0.8, 1.0]));
    assert_eq!(heights(&stage, fine), ([2, 2], vec![0.0, 1.0 / 65_535.0, 0.2, 1.0]));
}

#[test]
fn rows_written_in_a_prefab_survive_a_save() {
    let files = [("hill.yaml", "Terrain: {map: [[0, 1, 2], [3, -4, 5.5]]}")];
    let ((mut stage, hill), mut loaded) = (Stage::spawned(&files), Stage::new(&files));
    let made = HeightMap::from_fn(2, 3, |column, row| (column + 10 * row) as f32).unwrap();
    let made = stage.world().spawn(Terrain { map: Handle::new(made) });
    loaded.game.load_from_bytes(&stage.game.save_to_bytes().unwrap()).unwrap();
    for stage in [&stage, &loaded] {
        assert_eq!(heights(stage, hill), ([3, 2], vec![0.0, 1.0, 2.0, 3.0, -4.0, 5.5]));
        assert_eq!(heights(stage, made), ([2, 3], vec![0.0, 1.0, 10.0, 11.0, 20.0, 21.0]));
    }
    assert_eq!(stage.world().state_hash(), loaded.world().state_hash());
}

#[test]
fn heights_that_make_no_grid_are_refused_where_they_are_written() {
    for (rows, fault) in [
        ("[[0, 1], [2, 3], [4]]", "hill.yaml:2:9: …row 3 of the height map is not as long as the first"),
        ("[[0, 1]]", "hill.yaml:2:9: …from 2 to 8193 heights each way, and this has 2 by 1"),
        ("[]", "hill.yaml:2:8: …this has 0 by 0"),
    ] {
        assert_lines(&faults(&[("hill.yaml", &format!("Terrain:\n  map: {rows}"))]), &[fault]);
    }
    let mut stage = Stage::new(&[]);
    stage.write("strip.png", png(ImageBuffer::<Luma<u8>, _>::new(1, 4)));
    let error = stage.world().load_now::<HeightMap>("strip.png").unwrap_err();
    assert_lines(&[error.to_string()], &["cannot load strip.png: …this has 1 by 4"]);
    assert_eq!(HeightMap::from_fn(2, 2, |_, row| 1.0 / (1.0 - row as f32)), Err(HeightMapError::NotFinite(2)));
}

#[test]
fn the_mesh_of_a_slope_has_its_size_and_faces_up() {
    let slope = HeightMap::from_fn(3, 5, |column, row| (column + row) as f32).unwrap();
    let mesh = slope.mesh(Vec3::new(2.0, 0.5, 8.0)).unwrap();
    assert_eq!(mesh.bounds(), Aabb { min: Vec3::new(-1.0, 0.0, -4.0), max: Vec3::new(1.0, 3.0, 4.0) });
    assert_eq!(mesh.indices().len(), 2 * 4 * 6);
    let normal = Vec3::new(-0.5, 1.0, -0.25).normalize();
    for triangle in mesh.indices().as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.vertices()[index as usize]);
        let wound = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!([wound, a.normal, b.normal, c.normal].iter().all(|found| found.abs_diff_eq(normal, 1e-5)));
    }
}
