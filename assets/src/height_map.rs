//! Terrain as a grid of heights.

use leveret_core::Data;
use leveret_core::math::{UVec2, Vec2, Vec3};
use leveret_core::reflect::DataError;

use crate::handle::fingerprint;
use crate::texture::decode_image;
use crate::{Asset, LoadError, Loading, Mesh, MeshError, Vertex};

const MAX_SIDE: u32 = 8193;

/// A grid of heights, for terrain: rows run along X, and follow one another along Z.
///
/// It comes from code, or from a grey PNG of 8 or 16 bits or a JPEG, where black is 0 and white is 1.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(stored = HeightRows)]
pub struct HeightMap {
    size: UVec2,
    heights: Vec<f32>,
}

/// A [`HeightMap`] as a prefab writes it in place of a path: a list of rows.
#[derive(Data)]
struct HeightRows(Vec<Vec<f32>>);

/// Why some heights do not make a [`HeightMap`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeightMapError {
    /// The number of heights along X and along Z.
    #[error("a height map has from 2 to {MAX_SIDE} heights each way, and this has {0} by {1}")]
    Size(usize, usize),
    /// The row, counted from 1.
    #[error("row {0} of the height map is not as long as the first")]
    Ragged(usize),
    /// The row, counted from 1.
    #[error("row {0} of the height map has a height that is not a finite number")]
    NotFinite(usize),
}

impl HeightMap {
    /// A grid of `columns` heights along X by `rows` along Z, each from `height(column, row)`.
    ///
    /// # Errors
    /// If a side has fewer than 2 or more than 8193 heights, or one is not finite.
    pub fn from_fn(columns: u32, rows: u32, mut height: impl FnMut(u32, u32) -> f32) -> Result<Self, HeightMapError> {
        if ![columns, rows].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Err(HeightMapError::Size(columns as usize, rows as usize));
        }
        let heights: Vec<_> = (0..columns * rows).map(|index| height(index % columns, index / columns)).collect();
        match heights.iter().position(|height| !height.is_finite()) {
            Some(index) => Err(HeightMapError::NotFinite(index / columns as usize + 1)),
            None => Ok(Self { size: UVec2::new(columns, rows), heights }),
        }
    }

    /// How many heights it has along X and along Z.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// All of them, a row at a time.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// Its surface, centred in X and Z and `size` across, with each height multiplied by `size.y`.
    /// It has the same triangles as a height field collider of that size.
    ///
    /// # Errors
    /// If that makes a position that is not finite.
    pub fn mesh(&self, size: Vec3) -> Result<Mesh, MeshError> {
        let (columns, last) = (self.size.x, self.size - 1);
        let uv = |at: UVec2| at.as_vec2() / last.as_vec2();
        let position = |at: UVec2| {
            let Vec2 { x, y: z } = uv(at) - 0.5;
            Vec3::new(x, self.heights[(at.y * columns + at.x) as usize], z) * size
        };
        let grid = |size: UVec2| (0..size.y).flat_map(move |row| (0..size.x).map(move |x| UVec2::new(x, row)));
        let vertices = grid(self.size).map(|at| {
            let across = |axis: UVec2| position((at + axis).min(last)) - position(at.saturating_sub(axis));
            let normal = across(UVec2::Y).cross(across(UVec2::X)).normalize_or(Vec3::Y);
            Vertex { normal, uv: uv(at), ..Vertex::at(position(at)) }
        });
        let cell = [0, columns, 1, 1, columns, columns + 1];
        let indices = grid(last).flat_map(|at| cell.map(|corner| at.y * columns + at.x + corner));
        Mesh::new(vertices.collect(), indices.collect())
    }
}

impl From<&HeightMap> for HeightRows {
    fn from(map: &HeightMap) -> Self {
        Self(map.heights.chunks(map.size.x as usize).map(<[f32]>::to_vec).collect())
    }
}

impl TryFrom<HeightRows> for HeightMap {
    type Error = HeightMapError;

    fn try_from(HeightRows(rows): HeightRows) -> Result<Self, HeightMapError> {
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != columns) {
            return Err(HeightMapError::Ragged(row + 1));
        }
        let side = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        Self::from_fn(side(columns), side(rows.len()), |column, row| rows[row as usize][column as usize])
    }
}

impl Asset for HeightMap {
    type Content = Self;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        if let Some(label) = cx.label() {
            return Err(cx.error(format_args!("a HeightMap is a whole file, so leave out `#{label}`")));
        }
        let grey = decode_image(&cx.bytes(cx.path())?).map_err(|fault| cx.error(fault))?.into_luma16();
        let height = |x, y| f32::from(grey.get_pixel(x, y).0[0]) / f32::from(u16::MAX);
        Self::from_fn(grey.width(), grey.height(), height).map_err(|error| cx.error(error))
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(content: Self) -> Result<Self, DataError> {
        Ok(content)
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&[&self.size.x.to_le_bytes(), bytemuck::cast_slice(&self.heights)])
    }
}
