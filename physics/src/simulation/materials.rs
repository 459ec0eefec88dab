//! Shares materials between colliders, as PhysX has room for only 65,535.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::native::{Material, Surface};
use crate::refusal::Cause;

#[derive(Default)]
pub(super) struct Materials(FxHashMap<Surface, Weak<Material>>);

impl Materials {
    pub(super) fn get(&mut self, surface: Surface) -> Result<Rc<Material>, Cause> {
        if let Some(material) = self.0.get(&surface).and_then(Weak::upgrade) {
            return Ok(material);
        }
        let material = Rc::new(Material::new(surface).ok_or(Cause::TooManyMaterials)?);
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, material| material.strong_count() > 0);
        }
        self.0.insert(surface, Rc::downgrade(&material));
        Ok(material)
    }
}
