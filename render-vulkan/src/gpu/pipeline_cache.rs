//! What the driver has compiled, kept in a file so that a later run starts sooner.

#![allow(unsafe_code, reason = "creates and reads a Vulkan pipeline cache")]

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ash::vk;
use xxhash_rust::xxh64::Xxh64;

use super::{Adapter, Device, Owned};
use crate::error::Result;

/// Edited shaders add to a cache for ever, so one beyond this size is begun again.
const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct PipelineCache {
    cache: Owned<vk::PipelineCache>,
    device: Rc<Device>,
    file: Option<PathBuf>,
}

impl PipelineCache {
    /// A file that is missing, damaged or another driver's only means an empty cache.
    pub fn new(device: &Rc<Device>, file: Option<PathBuf>) -> Result<Self> {
        let kept = file.as_deref().and_then(|file| read(file, &device.adapter)).unwrap_or_default();
        let info = vk::PipelineCacheCreateInfo::default().initial_data(&kept);
        // SAFETY: the data is empty or, by its seal, just what this driver gave for this device.
        let cache = unsafe {
            let created = device.create_pipeline_cache(&info, None);
            device.own(created, ash::Device::destroy_pipeline_cache, "create a pipeline cache")
        }?;
        Ok(Self { cache, device: Rc::clone(device), file })
    }

    pub fn raw(&self) -> vk::PipelineCache {
        self.cache.raw()
    }

    /// Replaces the file in one step, since several games may share it.
    pub fn save(&self) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        // SAFETY: the cache is alive.
        let data = unsafe { self.device.get_pipeline_cache_data(self.raw()) }.map_err(io::Error::other)?;
        let folder = file.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&[&seal(&data, &self.device.adapter)[..], &data].concat())?;
        draft.persist(file)?;
        Ok(())
    }
}

fn read(file: &Path, adapter: &Adapter) -> Option<Vec<u8>> {
    fs::metadata(file).ok().filter(|found| found.is_file() && found.len() <= MAX_BYTES)?;
    let bytes = fs::read(file).ok()?;
    let (found, data) = bytes.split_first_chunk()?;
    (*found == seal(data, adapter)).then(|| data.to_vec())
}

/// Some drivers crash on a damaged cache, or on one from another version of themselves.
fn seal(data: &[u8], adapter: &Adapter) -> [u8; 8] {
    let mut hasher = Xxh64::new(adapter.driver_version.into());
    hasher.update(&adapter.cache_uuid);
    hasher.update(adapter.name.as_bytes());
    hasher.update(data);
    hasher.digest().to_le_bytes()
}

#[test]
fn only_an_intact_file_reaches_the_driver() {
    let (device, folder) = (super::tests::device(), tempfile::tempdir().unwrap());
    let file = folder.path().join("new/pipelines");
    PipelineCache::new(&device, Some(file.clone())).unwrap().save().unwrap();
    let data = read(&file, &device.adapter).unwrap();
    assert_eq!(data[16..32], device.adapter.cache_uuid, "it starts with Vulkan's header");
    PipelineCache::new(&device, Some(file.clone())).unwrap();

    let intact = fs::read(&file).unwrap();
    let mut flipped = intact.clone();
    flipped[20] ^= 1;
    for damaged in [&intact[..intact.len() - 1], &flipped, &[]] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(read(&file, &device.adapter), None);
    }
    device.instance.log.check().unwrap();
}
