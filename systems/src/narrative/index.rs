//! The arrows that an archer holds, arranged for choosing.
//!
//! Arrows hang in a tree with a level for each partition flag. A branch for each symbol has the arrows that demand
//! it, and one more has the rest. Each leaf keeps its arrows best first, so a scan stops at the first that fits, and
//! taking that one out costs no more than finding it did. With no partitions the tree is one leaf.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use leveret_core::Random;
use rustc_hash::FxHashMap;

use super::library::Imported;
use super::value::{Demand, Reading};
use super::{ArrowId, Ties, Word};

/// Any more are ignored, which cannot change a choice.
const MOST_PARTITIONS: usize = 8;

#[derive(Default)]
pub(super) struct Index {
    pub ties: Ties,
    pub partitions: Vec<Word>,
    /// The root first.
    nodes: Vec<Node>,
    /// Every arrow that it has held.
    known: Vec<Known>,
    by_id: FxHashMap<ArrowId, u32>,
    /// The criteria of all known arrows, each with its flag's position in `flags`.
    checks: Vec<(u32, Demand)>,
    flags: Flags,
    len: usize,
    /// How many of those held have a use limit.
    limited: usize,
    /// Kept from one choice to the next, for their memory.
    unvisited: Vec<(u32, usize)>,
    tied: Vec<(i64, Spot)>,
}

#[derive(Default)]
struct Node {
    by_symbol: FxHashMap<u64, u32>,
    others: Option<u32>,
    held: VecDeque<Held>,
}

struct Known {
    imported: Arc<Imported>,
    leaf: u32,
    checks: Range<u32>,
}

/// One copy of an arrow.
struct Held {
    priority: u32,
    known: u32,
    /// Of equal priorities, the lowest wins. It is the order of adding, or for a stack its negative.
    rank: i64,
    checks: Range<u32>,
}

impl Held {
    fn key(&self) -> (Reverse<u32>, i64) {
        (Reverse(self.priority), self.rank)
    }
}

/// The flags that the arrows ask about. Each is looked up at most once for a choice.
#[derive(Default)]
struct Flags {
    names: Vec<Word>,
    by_name: FxHashMap<Word, u32>,
    /// Each with the choice that it was read for.
    readings: Vec<(u64, Reading)>,
    choice: u64,
}

impl Flags {
    fn slot(&mut self, name: &Word) -> u32 {
        *self.by_name.entry(name.clone()).or_insert_with(|| {
            self.names.push(name.clone());
            self.readings.push((self.choice, Reading::Missing));
            self.names.len() as u32 - 1
        })
    }

    #[inline]
    fn get(&mut self, slot: u32, read: &impl Fn(&Word) -> Reading) -> Reading {
        let (choice, reading) = &mut self.readings[slot as usize];
        if *choice != self.choice {
            (*choice, *reading) = (self.choice, read(&self.names[slot as usize]));
        }
        *reading
    }
}

/// Where a copy is, until the index next changes.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    leaf: u32,
    position: usize,
}

/// What is known of an arrow beyond its rule.
pub(super) enum Standing {
    Free,
    Barred,
    /// It is chosen only if nothing else fits. The lowest was played longest ago.
    Recent(usize),
}

impl Index {
    pub fn new(ties: Ties, partitions: &[Word]) -> Self {
        Self { ties, partitions: partitions.to_vec(), nodes: vec![Node::default()], ..Self::default() }
    }

    fn levels(&self) -> usize {
        self.partitions.len().min(MOST_PARTITIONS)
    }

    /// Turns an order of adding into a rank, and back.
    fn flip(&self, order: i64) -> i64 {
        if self.ties == Ties::Stack { -order } else { order }
    }

    fn know(&mut self, imported: &Arc<Imported>) -> u32 {
        if let Some(&known) = self.by_id.get(&imported.id) {
            return known;
        }
        let (demands, mut leaf) = (&imported.arrow().demands, 0);
        for partition in &self.partitions[..self.levels()] {
            let new = self.nodes.len() as u32;
            let node = &mut self.nodes[leaf as usize];
            leaf = match demands.iter().find(|(flag, _)| flag == partition) {
                Some(&(_, Demand::Symbol(symbol))) => *node.by_symbol.entry(symbol).or_insert(new),
                _ => *node.others.get_or_insert(new),
            };
            self.nodes.extend((leaf == new).then(Node::default));
        }
        // Reaching its leaf proves what it asks of the partitions.
        let (start, partitions) = (self.checks.len() as u32, &self.partitions[..self.levels()]);
        let is_proved = |flag, demand| matches!(demand, Demand::Symbol(_)) && partitions.contains(flag);
        let unproved = demands.iter().filter(|(flag, demand)| !is_proved(flag, *demand));
        self.checks.extend(unproved.map(|(flag, demand)| (self.flags.slot(flag), *demand)));

        let known = self.known.len() as u32;
        self.known.push(Known { imported: Arc::clone(imported), leaf, checks: start..self.checks.len() as u32 });
        self.by_id.insert(imported.id.clone(), known);
        known
    }

    fn count(&mut self, known: u32, change: isize) {
        self.len = self.len.strict_add_signed(change);
        if self.known[known as usize].imported.arrow().limits.uses.is_some() {
            self.limited = self.limited.strict_add_signed(change);
        }
    }

    fn new_copy(&mut self, order: i64, imported: &Arc<Imported>) -> (u32, Held) {
        let known = self.know(imported);
        self.count(known, 1);
        let Known { leaf, checks, .. } = &self.known[known as usize];
        (*leaf, Held { priority: imported.arrow().priority, known, rank: self.flip(order), checks: checks.clone() })
    }

    /// `order` tells when it was added, and differs from that of every other copy.
    pub fn insert(&mut self, order: i64, imported: &Arc<Imported>) {
        let (leaf, copy) = self.new_copy(order, imported);
        let held = &mut self.nodes[leaf as usize].held;
        held.insert(held.partition_point(|other| other.key() < copy.key()), copy);
    }

    /// As [`Self::insert`] for each, but sorts once.
    pub fn extend<'a>(&mut self, arrows: impl IntoIterator<Item = (i64, &'a Arc<Imported>)>) {
        self.unvisited.clear();
        for (order, imported) in arrows {
            let (leaf, copy) = self.new_copy(order, imported);
            let held = &mut self.nodes[leaf as usize].held;
            if held.back().is_some_and(|last| last.key() > copy.key()) {
                self.unvisited.push((leaf, 0));
            }
            held.push_back(copy);
        }
        self.unvisited.sort_unstable();
        self.unvisited.dedup();
        for &(leaf, _) in &self.unvisited {
            self.nodes[leaf as usize].held.make_contiguous().sort_unstable_by_key(Held::key);
        }
    }

    pub fn at(&self, spot: Spot) -> &Arc<Imported> {
        &self.known[self.nodes[spot.leaf as usize].held[spot.position].known as usize].imported
    }

    pub fn order_at(&self, spot: Spot) -> i64 {
        self.flip(self.nodes[spot.leaf as usize].held[spot.position].rank)
    }

    pub fn remove(&mut self, spot: Spot) {
        if let Some(copy) = self.nodes[spot.leaf as usize].held.remove(spot.position) {
            self.count(copy.known, -1);
        }
    }

    /// The copy that would be chosen first.
    pub fn find(&self, id: &ArrowId) -> Option<Spot> {
        let known = *self.by_id.get(id)?;
        let leaf = self.known[known as usize].leaf;
        Some(Spot { leaf, position: self.nodes[leaf as usize].held.iter().position(|copy| copy.known == known)? })
    }

    pub fn clear(&mut self) {
        if self.len > 0 {
            self.nodes.iter_mut().for_each(|node| node.held.clear());
            (self.len, self.limited) = (0, 0);
        }
    }

    /// Each copy with its order, in no order.
    pub fn copies(&self) -> impl Iterator<Item = (i64, &Arc<Imported>)> {
        let copies = self.nodes.iter().flat_map(|node| &node.held);
        copies.map(|copy| (self.flip(copy.rank), &self.known[copy.known as usize].imported))
    }

    /// Whether it holds nothing but arrows that are used up.
    pub fn is_spent(&self, is_used_up: impl Fn(&Imported) -> bool) -> bool {
        self.len == 0 || self.len == self.limited && self.copies().all(|(_, imported)| is_used_up(imported))
    }

    /// The best that fits. Neither the choice nor the numbers drawn depend on the partitions.
    pub fn choose(
        &mut self,
        read: impl Fn(&Word) -> Reading,
        standing: impl Fn(&Imported) -> Standing,
        random: &mut Random,
    ) -> Option<Spot> {
        let levels = self.levels();
        let mut branches = [Reading::Missing; MOST_PARTITIONS];
        branches.iter_mut().zip(&self.partitions).for_each(|(branch, flag)| *branch = read(flag));
        self.flags.choice += 1;
        self.tied.clear();
        self.unvisited.clear();
        self.unvisited.push((0, 0));

        // A copy whose key is beyond this can neither win nor tie.
        let mut worst = (Reverse(0), i64::MAX);
        let mut recent: Option<((usize, i64), Spot)> = None;
        while let Some((leaf, level)) = self.unvisited.pop() {
            let node = &self.nodes[leaf as usize];
            if level < levels {
                let below = |&child: &u32| (child, level + 1);
                self.unvisited.extend(node.others.as_ref().map(below));
                match branches[level] {
                    Reading::Anything => self.unvisited.extend(node.by_symbol.values().map(below)),
                    Reading::Symbol(symbol) => self.unvisited.extend(node.by_symbol.get(&symbol).map(below)),
                    _ => {}
                }
                continue;
            }
            for (position, copy) in node.held.iter().enumerate() {
                if copy.key() > worst {
                    break;
                }
                let checks = &self.checks[copy.checks.start as usize..copy.checks.end as usize];
                if !checks.iter().all(|&(slot, demand)| demand.is_met_by(self.flags.get(slot, &read))) {
                    continue;
                }
                let spot = Spot { leaf, position };
                match standing(&self.known[copy.known as usize].imported) {
                    Standing::Free => {
                        let is_drawn = copy.priority == 0 || self.ties == Ties::Random;
                        if !is_drawn || Reverse(copy.priority) != worst.0 {
                            self.tied.clear();
                        }
                        self.tied.push((copy.rank, spot));
                        worst = (Reverse(copy.priority), if is_drawn { i64::MAX } else { copy.rank });
                    }
                    Standing::Recent(age) if recent.is_none_or(|(oldest, _)| (age, copy.rank) < oldest) => {
                        recent = Some(((age, copy.rank), spot));
                    }
                    Standing::Recent(_) | Standing::Barred => {}
                }
            }
        }
        match self.tied[..] {
            [] => recent.map(|(_, spot)| spot),
            [(_, only)] => Some(only),
            _ => {
                let drawn = random.below(self.tied.len());
                Some(self.tied.select_nth_unstable_by_key(drawn, |&(rank, _)| rank).1.1)
            }
        }
    }
}
