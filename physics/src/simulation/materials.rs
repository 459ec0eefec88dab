//! Shares materials between colliders, as PhysX has room for only 65,535.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::native::Material;
use crate::refusal::Refusal;

#[derive(Default)]
pub(super) struct Materials(FxHashMap<[u32; 2], Weak<Material>>);

impl Materials {
    pub(super) fn get(&mut self, friction: f32, restitution: f32) -> Result<Rc<Material>, Refusal> {
        let key = [friction, restitution].map(f32::to_bits);
        if let Some(material) = self.0.get(&key).and_then(Weak::upgrade) {
            return Ok(material);
        }
        let material = Material::new(friction, restitution).ok_or(Refusal::TooManyMaterials)?;
        let material = Rc::new(material);
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, material| material.strong_count() > 0);
        }
        self.0.insert(key, Rc::downgrade(&material));
        Ok(material)
    }
}
