//! Typed arrays inside buffers. Opening one checks its extent, and elements are decoded on demand,
//! so primitives that share one large array pay only for the vertices that they use.

use gltf_json::Index;
use gltf_json::accessor::sparse::Sparse;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::View;
use leveret_core::math::Vec3;

use super::document::{Document, slice};
use super::{known, lookup};
use crate::error::{At, Fault, refuse};

pub(super) struct Accessor<'a> {
    pub count: usize,
    component: ComponentType,
    /// Components in an element.
    width: usize,
    normalized: bool,
    /// `None` where every element starts as zero.
    dense: Option<Elements<'a>>,
    /// Elements that replace dense ones, by ascending index.
    sparse: Vec<(u32, &'a [u8])>,
}

impl<'a> Accessor<'a> {
    /// Opens an accessor whose type must be one of `types`.
    pub fn open(document: &'a Document, index: Index<gltf_json::Accessor>, types: &[Type]) -> Result<Self, Fault> {
        let json = lookup(&document.json.accessors, index, "accessors")?;
        Self::new(document, json, types).at(format_args!("accessors[{index}]"))
    }

    fn new(document: &'a Document, json: &gltf_json::Accessor, types: &[Type]) -> Result<Self, Fault> {
        let component = known(json.component_type, "componentType")?.0;
        let kind = known(json.type_, "type")?;
        if !types.contains(&kind) {
            let [found, wanted] = [kind, types[0]].map(|kind| format!("{kind:?}").to_uppercase());
            refuse!("its type is {found}, where {wanted} is needed");
        }
        let Ok(count) = u32::try_from(json.count.0) else {
            refuse!("a count of {} is more than 32 bits hold", json.count.0);
        };
        let size = component.size() * kind.multiplicity();
        let offset = json.byte_offset.map_or(0, |offset| offset.0);
        let dense = json.buffer_view.map(|view| Elements::new(document, view, offset, count.into(), size));
        let sparse = json.sparse.as_ref().map(|sparse| read_sparse(document, sparse, count, size));
        Ok(Self {
            count: count as usize,
            component,
            width: kind.multiplicity(),
            normalized: json.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose().at("sparse")?.unwrap_or_default(),
        })
    }

    /// Reads integers as fractions, as colours and weights must be even where the flag was left out.
    pub fn normalized(self) -> Self {
        Self { normalized: true, ..self }
    }

    fn element(&self, index: usize) -> Option<&[u8]> {
        match self.sparse.binary_search_by_key(&index, |&(replaced, _)| replaced as usize) {
            Ok(found) => Some(self.sparse[found].1),
            Err(_) => self.dense.as_ref().map(|dense| dense.get(index)),
        }
    }

    /// The components of element `index`, which is less than `count`, padded with ones.
    pub fn floats<const N: usize>(&self, index: usize) -> [f32; N] {
        let zeros = [0; 64];
        let element = self.element(index).unwrap_or(&zeros[..self.width * self.component.size()]);
        let mut floats = [1.0; N];
        for (float, bytes) in floats.iter_mut().zip(element.chunks_exact(self.component.size())) {
            let bits = unsigned(bytes);
            let (value, greatest) = match self.component {
                ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
                ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
                ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
                ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
                ComponentType::U32 => (bits as f32, u32::MAX as f32),
                ComponentType::F32 => {
                    *float = f32::from_bits(bits);
                    continue;
                }
            };
            *float = if self.normalized { (value / greatest).max(-1.0) } else { value };
        }
        floats
    }

    pub fn vec3(&self, index: usize) -> Vec3 {
        self.floats(index).into()
    }

    /// Every component of every element, which has at most four.
    pub fn all_finite(&self) -> Result<Vec<f32>, Fault> {
        let all: Vec<_> =
            (0..self.count).flat_map(|index| self.floats::<4>(index).into_iter().take(self.width)).collect();
        match all.iter().position(|float| !float.is_finite()) {
            Some(broken) => refuse!("element {} is not finite", broken / self.width),
            None => Ok(all),
        }
    }

    /// Every element of a scalar accessor, as indices.
    pub fn indices(&self) -> Result<Vec<u32>, Fault> {
        check_unsigned(self.component)?;
        Ok((0..self.count).map(|index| self.element(index).map_or(0, unsigned)).collect())
    }
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn check_unsigned(component: ComponentType) -> Result<(), Fault> {
    match component {
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => Ok(()),
        other => refuse!("indices must be unsigned integers, not {other:?}"),
    }
}

fn read_sparse<'a>(
    document: &'a Document,
    sparse: &Sparse,
    count: u32,
    size: usize,
) -> Result<Vec<(u32, &'a [u8])>, Fault> {
    let Sparse { indices, values, .. } = sparse;
    let component = known(indices.component_type, "componentType")?.0;
    check_unsigned(component)?;
    let open = |view, offset, size| Elements::new(document, view, offset, sparse.count.0, size);
    let indices = open(indices.buffer_view, indices.byte_offset.0, component.size()).at("indices")?;
    let values = open(values.buffer_view, values.byte_offset.0, size).at("values")?;
    let length = sparse.count.0 as usize;
    document.geometry.spend(length)?;
    let mut replacements: Vec<_> = (0..length).map(|i| (unsigned(indices.get(i)), values.get(i))).collect();
    replacements.sort_by_key(|&(index, _)| index);
    match replacements.last() {
        Some(&(index, _)) if index >= count => refuse!("index {index} is out of range for {count} elements"),
        _ => Ok(replacements),
    }
}

/// Evenly spaced runs of bytes, all known to lie inside their view.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    size: usize,
}

impl<'a> Elements<'a> {
    fn new(document: &'a Document, view: Index<View>, offset: u64, count: u64, size: usize) -> Result<Self, Fault> {
        let (bytes, stride) = document.view(view)?;
        let stride = stride.unwrap_or(size);
        if stride < size {
            refuse!("bufferViews[{view}]: a byteStride of {stride} is less than an element's {size} bytes");
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        Ok(Self { bytes: slice(bytes, offset, length, "buffer view")?, stride, size })
    }

    fn get(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..][..self.size]
    }
}
