//! What is kept about one chunk of the world's entities, and how its records are written.

use bytemuck::Zeroable;
use leveret_assets::{Aabb, MeshRenderer};
use leveret_core::math::Affine3A;
use leveret_core::{Chunk, ChunkId, Entity};

use super::bounds::{Boxes, Extent, Hull};
use super::cache::{Stream, prefetch};
use super::looks::{Facts, Ladder, Looks, User};
use super::motion::Motion;
use super::pose::{Placed, Pose, Quad, Rig};
use super::record::{PackedTint, Record, UNPOSED};
use super::rows::{self, ROWS};
use super::sources::{Sources, values};

/// What all pages read.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub sources: &'a Sources<'a>,
    pub looks: &'a Looks,
    pub motion: &'a Motion,
}

/// Each `u64` is a set of [`rows`].
pub(super) struct Page {
    pub id: ChunkId,
    /// Its rows have the records from here on.
    pub first_record: usize,
    pub entities: Vec<Entity>,
    /// Rows whose entity came in this frame.
    pub newcomers: u64,
    /// Rows whose record is yet to be written.
    pub dirty: u64,
    /// Rows whose assets have arrived and whose box is finite.
    pub drawn: u64,
    pub mirrored: u64,
    pub posed: u64,
    pub casters: u64,
    /// The layers that every row is in.
    pub common_layers: u32,
    /// Every row casts shadows, and is in the default layer alone.
    pub is_unmasked: bool,
    pub bounds: Aabb,
    /// Empty, or one for each row.
    pub ladders: Vec<Ladder>,
    /// Empty, or one for each row.
    pub poses: Vec<Pose>,
    pub looks: [u32; ROWS],
    pub layers: [u32; ROWS],
    tints: [PackedTint; ROWS],
    pub boxes: Boxes,
}

impl Page {
    pub fn new(id: ChunkId, first_record: usize) -> Self {
        Self {
            id,
            first_record,
            entities: Vec::new(),
            newcomers: 0,
            dirty: 0,
            drawn: 0,
            mirrored: 0,
            posed: 0,
            casters: 0,
            common_layers: 0,
            is_unmasked: false,
            bounds: Aabb::EMPTY,
            ladders: Vec::new(),
            poses: Vec::new(),
            looks: [0; ROWS],
            layers: [0; ROWS],
            tints: [PackedTint::WHITE; ROWS],
            boxes: Boxes::EMPTY,
        }
    }

    /// Asks for what culling reads first.
    #[inline]
    pub fn prefetch_summary(&self) {
        prefetch(&self.drawn);
        prefetch(&self.bounds);
        prefetch(&self.ladders);
    }

    pub fn all_rows(&self) -> u64 {
        rows::first(self.entities.len())
    }

    /// Takes on the entities that its chunk has now.
    pub fn regroup(&mut self, entities: &[Entity]) {
        if self.entities == entities {
            return;
        }
        let stayed = rows::those(self.entities.iter().zip(entities).map(|(old, new)| old == new));
        if entities.len() < self.entities.len() {
            (entities.len()..ROWS).for_each(|row| self.boxes.set(row, Extent::EMPTY));
            // Only a page that is written finds its bounds anew.
            self.dirty |= 1;
        }
        entities.clone_into(&mut self.entities);
        self.newcomers = self.all_rows() & !stayed;
        self.dirty &= self.all_rows();
    }

    /// Notes the rows whose own components changed, their transforms aside.
    pub fn survey(&mut self, chunk: &Chunk<'_, MeshRenderer>, sources: &Sources<'_>, looks: &mut Looks) {
        let (id, count) = (self.id, self.entities.len());
        let details = values(sources.details, id);
        self.ladders.resize_with(details.len(), Ladder::default);
        let can_pose = sources.skins.chunk(id).is_some() || sources.weights.chunk(id).is_some();
        self.poses.resize_with(if can_pose { count } else { 0 }, || Pose::NONE);

        let restyled = self.newcomers | chunk.changes(sources.since) | sources.changed_rows(sources.details, id);
        for row in rows::each(restyled) {
            let (entity, renderer) = (self.entities[row], &chunk.values()[row]);
            self.looks[row] = looks.number(&renderer.mesh, &renderer.material, User { entity, level: None });
            if let Some(details) = details.get(row) {
                self.ladders[row] = Ladder::new(entity, renderer, details, looks);
            }
        }
        let (tints, tinted) = (values(sources.tints, id), restyled | sources.changed_rows(sources.tints, id));
        for row in rows::each(tinted) {
            self.tints[row] = tints.get(row).map_or(PackedTint::WHITE, |tint| PackedTint::new(tint.0));
        }
        self.dirty |= tinted;
        if can_pose {
            self.dirty |= sources.changed_rows(sources.skins, id) | sources.changed_rows(sources.weights, id);
        }
    }

    /// Notes the rows that other entities have moved: their joints, or what carries them in fixed steps.
    pub fn survey_followers(&mut self, shared: Shared<'_>, may_move: bool) {
        if !shared.motion.is_still() {
            let moved = |&row: &usize| shared.motion.has_changed(self.entities[row]);
            self.dirty |= rows::each(self.all_rows() & !self.dirty).filter(moved).fold(0, |all, row| all | 1 << row);
        }
        for (row, pose) in self.poses.iter_mut().enumerate() {
            let rig = shared.rig(self.id, row, pairs(&self.looks, &self.ladders, row));
            self.dirty |= u64::from(pose.survey(rig, rows::has(self.dirty, row), may_move)) << row;
        }
    }

    /// Notes the rows whose assets arrived or were reloaded.
    pub fn survey_assets(&mut self, looks: &Looks) {
        let is_new = |row| pairs(&self.looks, &self.ladders, row).any(|pair| looks.facts[pair as usize].is_new);
        self.dirty |= rows::those((0..self.entities.len()).map(is_new));
    }

    pub fn users(&self) -> impl Iterator<Item = (u32, User)> {
        self.entities.iter().enumerate().flat_map(|(row, &entity)| {
            let levels = pairs(&self.looks, &self.ladders, row).enumerate();
            levels.map(move |(index, pair)| (pair, User { entity, level: index.checked_sub(1) }))
        })
    }

    pub fn dirty_poses(&self) -> impl Iterator<Item = &Pose> {
        rows::each(self.dirty).map_while(|row| self.poses.get(row))
    }

    /// Adds the dirty rows to `records`, and takes the front of `poses` for them.
    pub fn write(&mut self, shared: Shared<'_>, records: &mut Stream<'_>, poses: &mut &mut [Quad]) {
        let dirty = std::mem::take(&mut self.dirty);
        let transforms = values(shared.sources.transforms, self.id);
        (self.mirrored, self.posed) = (self.mirrored & !dirty, self.posed & !dirty);
        if transforms.is_empty() {
            // A game has removed them, so there is nowhere to draw.
            self.boxes = Boxes::EMPTY;
            rows::each(dirty).for_each(|_| records.push(Record::zeroed()));
            take_front(poses, rows::each(dirty).map_while(|row| self.poses.get(row)).map(Pose::len).sum());
        } else if !self.poses.is_empty() || !self.ladders.is_empty() {
            let mut matrices = Vec::new();
            for row in rows::each(dirty) {
                let transform = shared.motion.now.apply(self.entities[row], &transforms[row]);
                let placed = self.pose(row, shared, &transform, &mut matrices, poses);
                records.push(Record::new(transform, self.tints[row], placed.places));
                let is_ready = shared.looks.facts[self.looks[row] as usize].is_ready;
                let margins =
                    pairs(&self.looks, &self.ladders, row).map(|pair| shared.looks.facts[pair as usize].margin);
                let margin = margins.fold(0.0, f32::max);
                self.boxes.set(row, if is_ready { placed.extent.widened(margin) } else { Extent::EMPTY });
                self.mirrored |= u64::from(placed.is_mirrored) << row;
                self.posed |= u64::from(placed.places != [UNPOSED; 2]) << row;
            }
        } else if shared.motion.now.is_empty() {
            self.write_rigid(dirty, &shared.looks.facts, records, |_, row| {
                prefetch(transforms.as_ptr().wrapping_add(row + ROWS / 2));
                transforms[row].affine()
            });
        } else {
            let drawn = |page: &Self, row| shared.motion.now.apply(page.entities[row], &transforms[row]);
            self.write_rigid(dirty, &shared.looks.facts, records, drawn);
        }
        // One box that is not finite would otherwise spoil the shadows of all.
        (self.drawn, self.bounds) = self.boxes.finite();
    }

    #[inline]
    fn write_rigid(
        &mut self,
        dirty: u64,
        facts: &[Facts],
        records: &mut Stream<'_>,
        drawn: impl Fn(&Self, usize) -> Affine3A,
    ) {
        let mut signs = 0;
        for row in rows::each(dirty) {
            let transform = drawn(self, row);
            records.push(Record::new(transform, self.tints[row], [UNPOSED; 2]));
            let Facts { extent, margin, .. } = facts[self.looks[row] as usize];
            self.boxes.set(row, extent.transformed(&transform).widened(margin));
            signs |= transform.matrix3.determinant().to_bits();
        }
        // Mirrors are rare, and noting them row by row would slow the loop above.
        if f32::from_bits(signs).is_sign_negative() {
            let mirrored = rows::each(dirty).filter(|&row| drawn(self, row).matrix3.determinant() < 0.0);
            self.mirrored |= mirrored.fold(0, |all, row| all | 1 << row);
        }
    }

    /// Its box holds every level of detail.
    fn pose(
        &mut self,
        row: usize,
        shared: Shared<'_>,
        transform: &Affine3A,
        matrices: &mut Vec<Affine3A>,
        poses: &mut &mut [Quad],
    ) -> Placed {
        let pairs = pairs(&self.looks, &self.ladders, row);
        if let Some(pose) = self.poses.get_mut(row) {
            let out = take_front(poses, pose.len());
            return pose.write(shared.rig(self.id, row, pairs), transform, matrices, out);
        }
        let mut hull = Hull::EMPTY;
        pairs.for_each(|pair| shared.looks.add_rigid(pair, transform, &mut hull));
        Placed { extent: hull.extent(), is_mirrored: transform.matrix3.determinant() < 0.0, places: [UNPOSED; 2] }
    }
}

impl<'a> Shared<'a> {
    fn rig<Pairs>(self, id: ChunkId, row: usize, pairs: Pairs) -> Rig<'a, Pairs> {
        let Self { sources, looks, motion } = self;
        let (skinned, weights) = (values(sources.skins, id).get(row), values(sources.weights, id).get(row));
        Rig { skinned, weights, pairs, looks, sources, motion }
    }
}

/// A row's own pair of mesh and material, then those of its levels of detail.
fn pairs<'a>(looks: &[u32; ROWS], ladders: &'a [Ladder], row: usize) -> impl Iterator<Item = u32> + use<'a> {
    let steps = ladders.get(row).map_or(&[][..], |ladder| &ladder.steps);
    std::iter::once(looks[row]).chain(steps.iter().map(|&(_, pair)| pair))
}

/// Asks for the page after the one at `index`. Each is an allocation of its own, so the processor cannot foresee it.
#[inline]
pub(super) fn prefetch_next(pages: &[Box<Page>], index: usize) {
    if let Some(next) = pages.get(index + 1) {
        prefetch::<Page>(&**next);
    }
}

pub(super) fn take_front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    items.split_off_mut(..count).expect("the plan made room")
}
