//! The pairs of mesh and material in use, by number.
//!
//! Between frames they hold no asset, or drawing would change when a game's files are freed and loaded again. Each
//! pair finds its handles on one of the entities that use it.

use std::sync::OnceLock;

use leveret_assets::{
    AlphaMode, Asset, AssetId, AssetRef, DetailLevels, Handle, Material, Mesh, MeshRenderer, WeakAsset,
};
use leveret_core::Entity;
use leveret_core::math::Affine3A;
use rustc_hash::FxHashMap;

use super::bounds::{Extent, Hull};
use super::reach::Reach;
use super::sources::Sources;

type Key = (AssetId, AssetId);

/// An entity's own pair, or that of one of its levels of detail.
#[derive(Clone, Copy)]
pub(super) struct User {
    pub entity: Entity,
    pub level: Option<usize>,
}

impl User {
    fn handles<'w>(self, sources: &Sources<'w>) -> Option<(&'w Handle<Mesh>, &'w Handle<Material>)> {
        let renderer = sources.renderers.get(self.entity)?;
        let Some(level) = self.level else { return Some((&renderer.mesh, &renderer.material)) };
        let level = sources.details.get(self.entity)?.levels.get(level)?;
        Some((&level.mesh, level.material.as_ref().unwrap_or(&renderer.material)))
    }
}

/// Tells whether an asset is still the one that was seen, without keeping it.
pub(super) struct Version<T>(Option<(AssetId, WeakAsset<T>)>);

impl<T: Asset> Version<T> {
    pub const NONE: Self = Self(None);

    /// Returns whether it is another.
    pub fn update(&mut self, asset: Option<&AssetRef<T>>) -> bool {
        let is_new = self.0.as_ref().map(|(id, _)| *id) != asset.map(AssetRef::id);
        if is_new {
            self.0 = asset.map(|asset| (asset.id(), asset.downgrade()));
        }
        is_new
    }
}

struct Look {
    key: Key,
    user: User,
    versions: (Version<Mesh>, Version<Material>),
    /// Made when the mesh is first posed.
    reach: OnceLock<Option<Reach>>,
}

/// A box must stay finite to be drawn.
const MOST_MARGIN: f32 = 1e6;

/// What extraction and culling need of a pair.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub extent: Extent,
    /// How far the material's shader may move a vertex in the world.
    pub margin: f32,
    pub is_ready: bool,
    pub is_blended: bool,
    pub can_deform: bool,
    /// It arrived or was reloaded in this frame.
    pub is_new: bool,
}

impl Facts {
    const WAITING: Self = Self {
        extent: Extent::EMPTY,
        margin: 0.0,
        is_ready: false,
        is_blended: false,
        can_deform: false,
        is_new: false,
    };
}

#[derive(Default)]
pub(super) struct Looks {
    all: Vec<Option<Look>>,
    pub facts: Vec<Facts>,
    /// Held from `resolve` to `release`.
    assets: Vec<Option<(AssetRef<Mesh>, AssetRef<Material>)>>,
    numbers: FxHashMap<Key, u32>,
    /// The lowest is last.
    free: Vec<u32>,
}

impl Looks {
    pub fn number(&mut self, mesh: &Handle<Mesh>, material: &Handle<Material>, user: User) -> u32 {
        let key = (mesh.id(), material.id());
        *self.numbers.entry(key).or_insert_with(|| {
            let number = self.free.pop().unwrap_or_else(|| {
                self.all.push(None);
                self.facts.push(Facts::WAITING);
                self.all.len() as u32 - 1
            });
            let versions = (Version::NONE, Version::NONE);
            self.all[number as usize] = Some(Look { key, user, versions, reach: OnceLock::new() });
            number
        })
    }

    /// Takes the assets for this frame and forgets the pairs that none of `users` has. Returns whether any is new.
    pub fn resolve(&mut self, sources: &Sources<'_>, users: impl Iterator<Item = (u32, User)>) -> bool {
        self.replace_users(sources, users);
        self.assets.clear();
        let mut any_is_new = false;
        for (look, facts) in self.all.iter_mut().zip(&mut self.facts) {
            let handles = look.as_ref().and_then(|look| look.user.handles(sources));
            let assets = handles.and_then(|(mesh, material)| mesh.get().zip(material.get()));
            let (mesh, material) = assets.as_ref().map(|(mesh, material)| (mesh, material)).unzip();
            facts.is_new = false;
            if let Some(look) = look
                && look.versions.0.update(mesh) | look.versions.1.update(material)
            {
                let known = assets.as_ref().map_or(Facts::WAITING, |(mesh, material)| Facts {
                    extent: Extent::of(mesh.bounds()),
                    margin: if material.bounds_margin > 0.0 { material.bounds_margin.min(MOST_MARGIN) } else { 0.0 },
                    is_ready: true,
                    is_blended: material.alpha_mode == AlphaMode::Blend,
                    can_deform: mesh.deformation().is_some(),
                    is_new: true,
                });
                (*facts, look.reach, any_is_new) = (Facts { is_new: true, ..known }, OnceLock::new(), true);
            }
            self.assets.push(assets);
        }
        any_is_new
    }

    fn replace_users(&mut self, sources: &Sources<'_>, mut users: impl Iterator<Item = (u32, User)>) {
        let has_left = |look: &Look| {
            look.user.handles(sources).is_none_or(|(mesh, material)| (mesh.id(), material.id()) != look.key)
        };
        let mut is_deserted = Vec::from_iter(self.all.iter().map(|look| look.as_ref().is_some_and(has_left)));
        let mut deserted = is_deserted.iter().filter(|&&is_deserted| is_deserted).count();
        while deserted > 0
            && let Some((number, user)) = users.next()
        {
            if std::mem::take(&mut is_deserted[number as usize])
                && let Some(look) = &mut self.all[number as usize]
            {
                (look.user, deserted) = (user, deserted - 1);
            }
        }
        if deserted > 0 {
            self.forget(&is_deserted);
        }
    }

    fn forget(&mut self, is_unused: &[bool]) {
        for ((look, facts), &is_unused) in self.all.iter_mut().zip(&mut self.facts).zip(is_unused) {
            if let Some(look) = look.take_if(|_| is_unused) {
                self.numbers.remove(&look.key);
                *facts = Facts::WAITING;
            }
        }
        let count = self.all.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.all.truncate(count);
        self.facts.truncate(count);
        self.free = (0..count as u32).rev().filter(|&number| self.all[number as usize].is_none()).collect();
    }

    pub fn release(&mut self) {
        self.assets.clear();
    }

    pub fn assets(&self, number: u32) -> Option<&(AssetRef<Mesh>, AssetRef<Material>)> {
        self.assets.get(number as usize)?.as_ref()
    }

    /// `None` unless its mesh has arrived and can be posed.
    pub fn reach(&self, number: u32) -> Option<&Reach> {
        let (mesh, _) = self.assets(number)?;
        self.all[number as usize].as_ref()?.reach.get_or_init(|| mesh.deformation().map(Reach::new)).as_ref()
    }

    /// Adds a pair's mesh as it is when not posed, if it has arrived.
    pub fn add_rigid(&self, number: u32, transform: &Affine3A, hull: &mut Hull) {
        let facts = &self.facts[number as usize];
        if facts.is_ready {
            hull.add(facts.extent.transformed(transform));
        }
    }
}

/// An entity's levels of detail, in its component's order.
#[derive(Clone, Default)]
pub(super) struct Ladder {
    /// The distance from which each is drawn, and its pair.
    pub steps: Vec<(f32, u32)>,
    end: Option<f32>,
}

impl Ladder {
    pub fn new(entity: Entity, renderer: &MeshRenderer, details: &DetailLevels, looks: &mut Looks) -> Self {
        let steps = details.levels.iter().enumerate().map(|(index, level)| {
            let material = level.material.as_ref().unwrap_or(&renderer.material);
            (level.distance, looks.number(&level.mesh, material, User { entity, level: Some(index) }))
        });
        Self { steps: steps.collect(), end: details.cull_distance }
    }

    /// The pair to draw from so far away, if any. `own` is the one of the entity's `MeshRenderer`.
    #[inline]
    pub fn choose(&self, own: u32, distance: f32, facts: &[Facts]) -> Option<u32> {
        if self.end.is_some_and(|end| distance > end) {
            return None;
        }
        let reached = self.steps.iter().filter(|&&(from, look)| from <= distance && facts[look as usize].is_ready);
        Some(reached.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(own, |&(_, look)| look))
    }
}
