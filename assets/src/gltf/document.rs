use gltf_json::buffer::{Buffer, View};
use gltf_json::{Index, Root};

use super::container::{self, Container};
use super::extras::AllExtras;
use super::limits::Budget;
use super::{Neighbour, lookup, uri};
use crate::error::{At, Fault, refuse};
use crate::handle::fingerprint;

/// A parsed file with its buffers in memory.
pub(super) struct Document {
    pub json: Root,
    pub extras: AllExtras,
    pub geometry: Budget,
    /// Of everything but the images.
    pub fingerprint: u64,
    /// One for each of `json.buffers`.
    buffers: Vec<Vec<u8>>,
}

impl Document {
    pub fn open(bytes: &[u8], neighbour: Neighbour) -> Result<Self, Fault> {
        let Container { json, text, mut binary_chunk, fingerprint: mut so_far } = container::parse(bytes)?;
        let budget = Budget::buffers();
        let mut buffers = Vec::new();
        for (index, buffer) in json.buffers.iter().enumerate() {
            // The chunk belongs to the first buffer only.
            let data = read_buffer(buffer, neighbour, binary_chunk.take(), &budget);
            let data = data.at(format_args!("buffers[{index}]"))?;
            so_far = fingerprint(&[&so_far.to_le_bytes(), &data[..buffer.byte_length.0 as usize]]);
            buffers.push(data);
        }
        let input_bytes = bytes.len() + buffers.iter().map(Vec::len).sum::<usize>();
        let geometry = Budget::geometry(input_bytes as u64);
        Ok(Self { json, extras: AllExtras::find(text)?, geometry, fingerprint: so_far, buffers })
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), Fault> {
        let view = lookup(&self.json.buffer_views, index, "bufferViews")?;
        let bytes = lookup(&self.json.buffers, view.buffer, "buffers").and_then(|_| {
            let offset = view.byte_offset.map_or(0, |offset| offset.0);
            slice(&self.buffers[view.buffer.value()], offset, view.byte_length.0, "buffer")
        });
        // Older exporters write a stride of 0 for tightly packed data.
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride != 0);
        Ok((bytes.at(format_args!("bufferViews[{index}]"))?, stride))
    }
}

fn read_buffer(
    buffer: &Buffer,
    neighbour: Neighbour,
    binary_chunk: Option<&[u8]>,
    budget: &Budget,
) -> Result<Vec<u8>, Fault> {
    let check = |data: Vec<u8>| {
        budget.spend(data.len())?;
        if (data.len() as u64) < buffer.byte_length.0 {
            refuse!("it is cut short: byteLength is {}, but it has {} bytes", buffer.byte_length.0, data.len());
        }
        Ok(data)
    };
    match (&buffer.uri, binary_chunk) {
        (Some(uri), _) => uri::read(neighbour, uri, check),
        (None, Some(chunk)) => check(chunk.to_vec()),
        (None, None) => refuse!("it has no uri, and no GLB binary chunk belongs to it"),
    }
}

/// `length` bytes from `offset` on, in the thing that is called `owner`.
pub(super) fn slice<'a>(bytes: &'a [u8], offset: u64, length: u64, owner: &str) -> Result<&'a [u8], Fault> {
    match offset.checked_add(length) {
        Some(end) if end <= bytes.len() as u64 => Ok(&bytes[offset as usize..end as usize]),
        _ => refuse!("{length} bytes at offset {offset} do not fit in its {owner} of {} bytes", bytes.len()),
    }
}
