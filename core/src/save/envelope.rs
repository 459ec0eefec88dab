//! The bytes of a save: a header that every version will keep, then names, shapes, shared values and the image.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::image::Image;
use super::{SaveError, SaveErrorKind, Snapshot};
use crate::reflect::{DataError, Packed, Reader, Role, Schema, ShapeId, Shared, Unmade, Writer};
use crate::{Data, World};

const MAGIC: &[u8; 12] = b"LeveretSave\n";
const FORMAT: u32 = 1;
/// The magic, then a checksum of all that follows it: the file's length, the format, and the body.
const HEADER: usize = MAGIC.len() + 8 + 8 + 4;
pub(super) const MOST_BYTES: u64 = 1 << 32;
/// Of shared values that hold one another, as a material holds a texture.
const LONGEST_CHAIN: u32 = 32;

#[derive(Data, Clone)]
pub(super) struct SavedType {
    pub role: Role,
    /// With its modules.
    pub name: String,
    pub shape: ShapeId,
    /// The components that it brought along, so that those it has come to require since can be told.
    pub requires: Vec<String>,
}

pub(super) struct Save {
    /// The game's own.
    pub version: u32,
    /// Those of the image, then the other resources that the game knew of.
    pub types: Vec<SavedType>,
    pub schema: Arc<Schema>,
    pub shared: Vec<Shared>,
    pub image: Image<Packed>,
}

#[derive(Default)]
struct Contents {
    schema: Schema,
    shapes: FxHashMap<std::any::TypeId, ShapeId>,
    /// Each comes after those that it holds.
    shared: Vec<(Shared, ShapeId, Packed)>,
    /// By address, the length of the longest chain that starts there.
    chains: FxHashMap<usize, u32>,
}

fn chain_too_long() -> DataError {
    DataError::new(format_args!("shared values hold one another more than {LONGEST_CHAIN} deep"))
}

impl Contents {
    fn add_shared(&mut self, holder: &Packed, depth: u32) -> Result<u32, DataError> {
        let mut longest = 0;
        for shared in &holder.shared {
            if !self.chains.contains_key(&shared.address()) {
                let (shape, content) =
                    if depth < LONGEST_CHAIN { shared.content()? } else { return Err(chain_too_long()) };
                let (chain, shape) = (self.add_shared(&content, depth + 1)?, self.schema.add(shape, &mut self.shapes));
                self.chains.insert(shared.address(), chain + 1);
                self.shared.push((shared.clone(), shape, content));
            }
            longest = longest.max(self.chains[&shared.address()]);
        }
        if longest <= LONGEST_CHAIN { Ok(longest) } else { Err(chain_too_long()) }
    }
}

pub(super) fn write(snapshot: Snapshot, world: &World, version: u32) -> Result<Vec<u8>, SaveError> {
    let (Snapshot { types: mut live, image, .. }, mut contents) = (snapshot, Contents::default());
    let mut size = 0;
    let image = image.convert(|number, _, packed: Packed| {
        contents.add_shared(&packed, 0).map_err(|error| SaveError::unfit(error.within(live[number as usize])))?;
        size += packed.bytes.len();
        Ok(Some((number, packed)))
    })?;
    let used: FxHashSet<_> = live.iter().copied().collect();
    live.extend(world.types().of_role(Role::Resource).filter(|of| !used.contains(of)));
    let describe = |of: &crate::reflect::StateType| SavedType {
        role: of.role(),
        name: of.shape().full_name().to_owned(),
        shape: contents.schema.add(of.shape(), &mut contents.shapes),
        requires: world.storage.required_by(*of).map(|other| other.shape().full_name().to_owned()).collect(),
    };
    let types: Vec<_> = live.iter().map(describe).collect();

    // Numbers the shared values in the order they are written.
    let mut out = Writer::default();
    contents.shared.iter().for_each(|(shared, ..)| shared.write_data(&mut out));
    out.bytes = Vec::with_capacity(size + image.frame.generations.len() * 20);
    out.bytes.resize(HEADER, 0);
    (version, types, contents.schema, contents.shared.len() as u32).write_data(&mut out);
    contents.shared.into_iter().for_each(|(_, shape, content)| (shape, content).write_data(&mut out));
    image.write_data(&mut out);
    if out.bytes.len() as u64 > MOST_BYTES {
        return Err(SaveError::unfit("it would be larger than 4 GiB, which is the limit"));
    }
    seal(&mut out.bytes);
    Ok(out.bytes)
}

fn seal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    let (magic, rest) = bytes.split_at_mut(MAGIC.len());
    let (checksum, covered) = rest.split_at_mut(8);
    magic.copy_from_slice(MAGIC);
    covered[..8].copy_from_slice(&length.to_le_bytes());
    covered[8..12].copy_from_slice(&FORMAT.to_le_bytes());
    checksum.copy_from_slice(&xxh3_64(covered).to_le_bytes());
}

fn unseal(bytes: &[u8]) -> Result<&[u8], SaveError> {
    let Some(rest) = bytes.strip_prefix(MAGIC).filter(|_| bytes.len() >= HEADER) else {
        return Err(match bytes.len() {
            0 => SaveError::damaged("it is empty"),
            length if bytes.iter().zip(MAGIC).all(|(a, b)| a == b) => {
                SaveError::damaged(format_args!("it is cut short, after {length} bytes"))
            }
            _ => SaveError::new(SaveErrorKind::Damaged, "it is not a Leveret save, or its start is damaged"),
        });
    };
    let (checksum, length, format) =
        <(u64, u64, u32)>::read_data(&mut Reader::new(rest, &[], &())).map_err(SaveError::damaged)?;
    if checksum != xxh3_64(&rest[8..]) {
        return Err(match bytes.len() as u64 {
            actual if actual < length && length <= MOST_BYTES => {
                SaveError::damaged(format_args!("it is cut short, to {actual} of its {length} bytes"))
            }
            _ => SaveError::damaged("its checksum does not match, so it has changed since it was written"),
        });
    }
    if format != FORMAT {
        let cause = format!("it has save format {format}, and this game reads only format {FORMAT}. Update the game");
        return Err(SaveError::new(SaveErrorKind::TooNew, cause));
    }
    Ok(&bytes[HEADER..])
}

pub(super) fn read(bytes: &[u8]) -> Result<Save, SaveError> {
    read_body(unseal(bytes)?).map_err(SaveError::damaged)
}

fn read_body(mut rest: &[u8]) -> Result<Save, DataError> {
    fn next<T: Data>(rest: &mut &[u8], shared: &[Shared]) -> Result<T, DataError> {
        let mut input = Reader::new(rest, shared, &());
        let (value, left) = (T::read_data(&mut input)?, input.remaining());
        *rest = &rest[rest.len() - left..];
        Ok(value)
    }
    let (version, types, schema, count): (_, _, Schema, u32) = next(&mut rest, &[])?;
    let (schema, mut shared, mut chains) = (Arc::new(schema), Vec::new(), FxHashMap::default());
    for _ in 0..count {
        let (shape, content): (_, Packed) = next(&mut rest, &shared)?;
        let chain = 1 + content.shared.iter().map(|held| chains[&held.address()]).max().unwrap_or(0);
        if chain > LONGEST_CHAIN {
            return Err(chain_too_long());
        }
        let unmade = Unmade::shared(Arc::clone(&schema), shape, content);
        chains.insert(unmade.address(), chain);
        shared.push(unmade);
    }
    let image = next(&mut rest, &shared)?;
    Reader::new(rest, &[], &()).finish().map(|()| Save { version, types, schema, shared, image })
}
