//! Measures how long the GPU spends on each pass.

#![allow(unsafe_code, reason = "records and reads Vulkan timestamps")]

use std::time::Duration;

use ash::vk;
use leveret_assets::PassTime;

use super::{Commands, Owned};
use crate::error::{During, Result};

/// Belongs to one frame in flight. It has a timestamp before the first pass and one after each.
#[derive(Default)]
pub(crate) struct Timer {
    pool: Option<(Owned<vk::QueryPool>, u32)>,
    names: Vec<&'static str>,
}

impl Timer {
    /// Starts on a frame of at most so many passes. The one before it must have run.
    pub fn start(&mut self, commands: &Commands, passes: usize) -> Result<()> {
        let (device, needed) = (&commands.device, passes as u32 + 1);
        self.names.clear();
        if device.adapter.timestamp_bits == 0 {
            return Ok(());
        }
        let (pool, room) = match self.pool.take().filter(|(_, room)| *room >= needed) {
            Some(roomy) => roomy,
            None => {
                let room = needed.next_power_of_two();
                let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(room);
                // SAFETY: the count is not 0, and the pool is owned at once.
                let pool = unsafe {
                    device.own(device.create_query_pool(&info, None), ash::Device::destroy_query_pool, "create a timer")
                };
                (pool?, room)
            }
        };
        // SAFETY: `commands` is recording outside a pass, and no submitted work uses the pool.
        unsafe { device.cmd_reset_query_pool(commands.raw, pool.raw(), 0, room) };
        self.pool = Some((pool, room));
        self.stamp(commands);
        Ok(())
    }

    /// Puts the time since the last lap down to `name`.
    pub fn lap(&mut self, commands: &Commands, name: &'static str) {
        self.names.push(name);
        self.stamp(commands);
    }

    fn stamp(&self, commands: &Commands) {
        let Some((pool, room)) = &self.pool else { return };
        let (query, stage) = (self.names.len() as u32, vk::PipelineStageFlags2::ALL_COMMANDS);
        assert!(query < *room, "there are more passes than were announced");
        // SAFETY: the queue has timestamps, and this query was reset and has not been written since.
        unsafe { commands.device.cmd_write_timestamp2(commands.raw, stage, pool.raw(), query) };
    }

    /// The times of the frame that has just run, with the passes of one name added up.
    pub fn read(&self, commands: &Commands) -> Result<Vec<PassTime>> {
        let Some((pool, _)) = &self.pool else { return Ok(Vec::new()) };
        let (device, mut stamps) = (&commands.device, vec![0_u64; self.names.len() + 1]);
        // SAFETY: the pool has this many queries, and the frame wrote each.
        match unsafe { device.get_query_pool_results(pool.raw(), 0, &mut stamps, vk::QueryResultFlags::TYPE_64) } {
            // Times that a driver is late with are not worth waiting or failing for.
            Err(vk::Result::NOT_READY) => return Ok(Vec::new()),
            outcome => outcome.during("read its timers")?,
        }
        let valid = u64::MAX >> (64 - device.adapter.timestamp_bits);
        let mut times = Vec::<PassTime>::new();
        for (&name, &[before, after]) in self.names.iter().zip(stamps.array_windows()) {
            // The counter wraps, so a small step backwards looks like a huge one forwards.
            let ticks = Some(after.wrapping_sub(before) & valid).filter(|&ticks| ticks <= valid / 2).unwrap_or(0);
            let time = Duration::from_nanos((ticks as f64 * f64::from(device.adapter.limits.timestamp_period)) as u64);
            match times.iter_mut().find(|known| known.name == name) {
                Some(known) => known.time += time,
                None => times.push(PassTime::new(name, time)),
            }
        }
        Ok(times)
    }
}
