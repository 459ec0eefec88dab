//! The names by which a path such as `hero.glb#material/Steel` picks a part of a model.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Longer names are not used, since each primitive of a mesh repeats its name.
const MAX_NAME_BYTES: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Labels<T> {
    /// Each under the label that the model's nodes give.
    pub parts: Vec<(Arc<str>, T)>,
    index_of: BTreeMap<Arc<str>, usize>,
}

impl<T> Default for Labels<T> {
    fn default() -> Self {
        Self { parts: Vec::new(), index_of: BTreeMap::new() }
    }
}

impl<T> Labels<T> {
    /// Files `part` under both labels, and returns the first.
    pub(super) fn add(&mut self, label: String, by_index: String, part: T) -> Arc<str> {
        let label = Arc::<str>::from(label);
        self.index_of.extend([(label.clone(), self.parts.len()), (by_index.into(), self.parts.len())]);
        self.parts.push((label.clone(), part));
        label
    }

    pub fn get(&self, label: &str) -> Option<&T> {
        self.index_of.get(label).map(|&index| &self.parts[index].1)
    }
}

/// For each item its name, which outlasts a new export better than its index does; or the index,
/// where the name is missing or could be misread.
pub(super) fn keys<'a>(names: impl Iterator<Item = Option<&'a str>> + Clone) -> Vec<String> {
    let mut uses = HashMap::new();
    for name in names.clone().flatten() {
        *uses.entry(name).or_insert(0) += 1;
    }
    let is_plain = |name: &&str| {
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        uses[name] == 1 && name.len() <= MAX_NAME_BYTES && !is_number && !name.contains(['/', '\\', '#'])
    };
    let key = |(index, name): (usize, Option<&str>)| name.filter(is_plain).map_or(index.to_string(), str::to_owned);
    names.enumerate().map(key).collect()
}
