//! One number for all game state.

use xxhash_rust::xxh3::Xxh3;

use super::World;
use crate::Data;
use crate::reflect::Writer;

impl World {
    /// A hash of all game state: entities in order with their hierarchy and components, the ids to be given out
    /// next, shared resources, time, the random stream, and events on their way.
    ///
    /// One build, seed and input give one hash, at any thread count.
    pub fn state_hash(&self) -> u64 {
        let (mut hasher, out) = (Xxh3::new(), &mut Writer::for_hashing());
        for (id, table) in (0..).zip(&self.storage.tables).skip(1).filter(|(_, table)| !table.entities.is_empty()) {
            table.entities.write_data(out);
            for entity in &table.entities {
                let links = self.tree.links(entity.index);
                (links.parent, links.next).write_data(out);
            }
            for &kind in &table.by_name {
                out.text(self.storage.state_type(kind).shape().full_name());
                self.storage.write_column(kind, id, out);
                hasher.update(&out.bytes);
                out.bytes.clear();
            }
        }
        for &index in &self.storage.slots.free {
            self.storage.slots.entity(index).write_data(out);
        }
        for (of, resource) in self.resources.state() {
            out.text(of.shape().full_name());
            resource.write(out);
        }
        self.time.write_data(out);
        self.random.write_data(out);
        let mut write_letter = |letter: crate::mail::Letter<'_>| {
            out.text(letter.payload.shape().full_name());
            letter.postmark.write_data(out);
            letter.payload.write(out);
        };
        self.mail.each_waiting(&mut write_letter);
        self.delayed.each_waiting(&mut write_letter);
        hasher.update(&out.bytes);
        hasher.digest()
    }
}
