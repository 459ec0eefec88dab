//! Every field and variant that a save could hold, private or not, whether or not the fixture's save has a value of it.

use std::any::TypeId;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;

use leveret::prelude::*;
use leveret::reflect::{Field, Kind, Role, Shape};

use crate::folders;

/// The first entry has the built-in components, resources and events. Each maps its parts' names to their entries.
type Names = Vec<BTreeMap<String, usize>>;

/// Its name, then the names that it once had, and its type.
type Part = (Vec<String>, &'static Shape);

fn roots() -> Vec<Part> {
    let types = Game::new().world().types();
    let all = [Role::Component, Role::Resource, Role::Event].into_iter().flat_map(|role| types.all(role));
    let built_in = all.map(|(_, of)| of).filter(|of| of.shape().full_name().starts_with("leveret"));
    built_in.map(|of| (names(&format!("{} ", of.role()), &of.to_string(), of.shape().was), of.shape())).collect()
}

fn names(prefix: &str, name: &str, was: &[&str]) -> Vec<String> {
    [name].iter().chain(was).map(|name| format!("{prefix}{name}")).collect()
}

/// Wrappers are looked through, as loading does.
fn parts(shape: &'static Shape) -> Vec<Part> {
    let of_field = |prefix: &str, field: &Field| (names(prefix, field.name, field.was), (field.shape)());
    match shape.kind {
        Kind::Option(inner) => parts(inner()),
        Kind::Shared(sharing) => parts((sharing.content)()),
        Kind::Struct([only]) if only.name == "0" => parts((only.shape)()),
        Kind::Struct(fields) => fields.iter().map(|field| of_field("", field)).collect(),
        Kind::List(item) | Kind::Array(item, _) => vec![(vec!["[]".into()], item())],
        Kind::Map(key, value) => vec![(vec!["[key]".into()], key()), (vec!["[value]".into()], value())],
        Kind::Enum(variants) => {
            let mut all = Vec::new();
            for variant in variants {
                let spellings = names("", variant.name, variant.was);
                for field in variant.fields {
                    let within = |variant| of_field(&format!("{variant}."), field).0;
                    all.push((spellings.iter().flat_map(within).collect(), (field.shape)()));
                }
                all.extend(variant.fields.is_empty().then_some((spellings, bool::SHAPE)));
            }
            all
        }
        _ => Vec::new(),
    }
}

fn add(parts_of_it: Vec<Part>, all: &mut Names, known: &mut HashMap<TypeId, usize>) {
    let entry = all.len();
    all.push(BTreeMap::new());
    for (mut names, shape) in parts_of_it {
        if let Entry::Vacant(entry) = known.entry(shape.id) {
            entry.insert(all.len());
            add(parts(shape), all, known);
        }
        all[entry].insert(names.swap_remove(0), known[&shape.id]);
    }
}

pub fn text() -> String {
    let mut all = Names::new();
    add(roots(), &mut all, &mut HashMap::new());
    let lines = Vec::from_iter(all.iter().map(|entry| serde_json::to_string(entry).unwrap()));
    format!("[\n{}\n]\n", lines.join(",\n"))
}

fn losses(then: &Names) -> Vec<String> {
    let (mut waiting, mut seen, mut lost) = (vec![(String::new(), 0, roots())], HashSet::new(), Vec::new());
    while let Some((path, entry, now)) = waiting.pop() {
        for (name, &inner) in &then[entry] {
            let path = format!("{path}/{name}");
            // A variant may have gained its first fields.
            let is_same = |known: &String| known.split('.').next() == Some(name) || known == name;
            match now.iter().find(|(names, _)| names.iter().any(is_same)) {
                Some((_, shape)) if seen.insert((inner, shape.id)) => waiting.push((path, inner, parts(shape))),
                Some(_) => {}
                None => lost.push(path),
            }
        }
    }
    lost
}

fn read(text: &str) -> Names {
    serde_json::from_str(text).unwrap()
}

#[test]
fn no_name_that_a_save_can_hold_is_lost() {
    for folder in folders() {
        let lost = losses(&read(&fs::read_to_string(folder.join("saved-names.json")).unwrap()));
        assert!(lost.is_empty(), "saves made with {} would lose: {lost:#?}", folder.display());
    }
}

#[test]
fn a_private_field_or_variant_that_is_renamed_is_noticed() {
    for private in ["earlier_runs", "Stalled"] {
        let lost = losses(&read(&text().replace(&format!("\"{private}"), "\"older")));
        assert!(!lost.is_empty() && lost.iter().all(|path| path.contains("/older")), "{private}: {lost:?}");
    }
}
