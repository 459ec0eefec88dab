//! Finding the entities that clips and masks name. It needs the whole world, so it is a command, sent only when there
//! is a new name or a new entity.

use std::collections::{BTreeSet, HashMap};

use leveret_assets::MorphWeights;
use leveret_core::prelude::*;

use super::rig::{AnimatedBone, AnimationRig, AnimationScope, Joint};
use super::symbol::Symbol;
use super::{Animator, RootMotion};

/// How many missing names a fault lists.
const MOST_LISTED: usize = 8;

/// Also does what the systems could not in this frame, so that no frame shows the rest pose or loses a stride.
pub(super) fn bind_and_pose(world: &mut World, owner: Entity) {
    let Some(layers) = world.get::<Animator>(owner).map(|animator| animator.layers.clone()) else { return };
    let Some(mut rig) = world.get_mut::<AnimationRig>(owner).map(std::mem::take) else { return };
    let mut root_motion = world.get::<RootMotion>(owner).cloned();

    // An earlier command may have replaced the animator.
    rig.played.clips.retain(|playing| playing.layer < layers.len());
    let channels = rig.played.clips.iter().flat_map(|playing| playing.clip.channels());
    let mut wanted = BTreeSet::from_iter(channels.map(|channel| Symbol::from(&*channel.target)));
    wanted.extend(layers.iter().flat_map(|layer| layer.mask.keys()).cloned());
    let root = root_motion.as_ref().map(|root| root.bone.clone());
    wanted.extend(root.clone());
    wanted.retain(|name| rig.names.insert(name.clone(), None).is_none());
    if root.as_ref().is_some_and(|name| name.as_str().is_empty() && rig.root.as_ref().is_none_or(|it| it.0 != *name)) {
        let path = world.path(owner);
        world.report(format_args!("the `RootMotion` on `{path}` needs `bone`, the name of the entity that travels"));
    }
    bind(world, owner, &mut rig, root);
    report_missing(world, owner, wanted.iter().filter(|name| rig.names[*name].is_none()));

    rig.pose(&layers, root_motion.as_mut(), world);
    for joint in &rig.joints {
        if let Some(transform) = world.get_mut::<Transform>(joint.entity) {
            *transform = joint.posed(*transform);
        }
        if let Some(weights) = world.get_mut::<MorphWeights>(joint.entity) {
            joint.morph(weights);
        }
    }
    if let Some((posed, transform)) = root_motion.as_ref().zip(world.get_mut::<Transform>(owner)) {
        *transform = posed.moved(*transform);
    }
    root_motion.zip(world.get_mut(owner)).into_iter().for_each(|(posed, place)| *place = posed);
    world.get_mut(owner).into_iter().for_each(|place| std::mem::swap(place, &mut rig));
}

fn bind(world: &mut World, owner: Entity, rig: &mut AnimationRig, root: Option<Symbol>) {
    let tree = Tree::below(world, owner);
    let found = Vec::from_iter(rig.names.keys().map(|name| tree.find(name.as_str())));
    let doubled = tree.named.values().filter(|namesakes| namesakes.len() > 1).flatten();
    let (doubled, nodes) = (BTreeSet::from_iter(doubled.copied()), tree.nodes);
    rig.doubled = found.iter().flatten().filter(|node| doubled.contains(node)).map(|&node| nodes[node].0).collect();
    let mut is_joint = vec![false; nodes.len()];
    found.iter().flatten().for_each(|&node| is_joint[node] = true);

    let mut earlier: HashMap<_, _> = rig.joints.drain(..).map(|joint| (joint.entity, joint)).collect();
    // For each node, the joint at it or nearest above it.
    let mut nearest: Vec<Option<u32>> = Vec::with_capacity(nodes.len());
    for (&(entity, above), is_joint) in nodes.iter().zip(is_joint) {
        let (parent, place) = (above.and_then(|above| nearest[above]), rig.joints.len() as u32);
        nearest.push(if is_joint { Some(place) } else { parent });
        if is_joint {
            let (transform, morph_weights) =
                earlier.remove(&entity).map(|joint| (joint.transform, joint.morph_weights)).unwrap_or_default();
            rig.joints.push(Joint { entity, parent, transform, morph_weights });
            world.insert(entity, AnimatedBone(place)).expect("it was just found");
        }
    }
    rig.names.values_mut().zip(found).for_each(|(place, node)| *place = node.and_then(|node| nearest[node]));
    rig.root = root.map(|name| {
        let bone = rig.names[&name].map(|joint| rig.joints[joint as usize].entity).filter(|&bone| bone != owner);
        let above = bone.into_iter().flat_map(|bone| world.ancestors(bone));
        let mut between = Vec::from_iter(above.take_while(|&entity| entity != owner));
        between.reverse();
        (name, between)
    });
    (rig.owner, rig.is_stale, rig.cache) = (Some(owner), false, Default::default());
}

/// One that has no children may be waiting for its prefab.
fn report_missing<'a>(world: &mut World, owner: Entity, names: impl Iterator<Item = &'a Symbol>) {
    let mut names = Vec::from_iter(names.map(Symbol::as_str));
    if !names.is_empty() && world.children(owner).next().is_some() {
        names.sort_unstable();
        let more = if names.len() > MOST_LISTED { " and others" } else { "" };
        let (path, listed) = (world.path(owner), names[..names.len().min(MOST_LISTED)].join("`, `"));
        world.report(format_args!("the `Animator` on `{path}` has no entity below it called `{listed}`{more}"));
    }
}

/// An animator's entities, by depth.
struct Tree<'a> {
    /// Each with its parent's index.
    nodes: Vec<(Entity, Option<usize>)>,
    named: HashMap<&'a str, Vec<usize>>,
    child: HashMap<(usize, &'a str), usize>,
}

impl<'a> Tree<'a> {
    fn below(world: &'a World, owner: Entity) -> Self {
        let mut tree = Self { nodes: vec![(owner, None)], named: HashMap::new(), child: HashMap::new() };
        let mut parent = 0;
        while let Some(&(entity, _)) = tree.nodes.get(parent) {
            for child in world.children(entity).filter(|&child| !world.has::<AnimationRig>(child)) {
                if let Some(name) = world.get::<Name>(child).map(Name::as_str) {
                    tree.named.entry(name).or_default().push(tree.nodes.len());
                    tree.child.entry((parent, name)).or_insert(tree.nodes.len());
                }
                tree.nodes.push((child, Some(parent)));
            }
            parent += 1;
        }
        tree
    }

    /// The shallowest with this name, or else at the end of this path.
    fn find(&self, name: &str) -> Option<usize> {
        if name.is_empty() {
            return Some(0);
        }
        let Some((first, rest)) = name.split_once('/').filter(|_| !self.named.contains_key(name)) else {
            return self.named.get(name)?.first().copied();
        };
        let follow = |&top: &usize| rest.split('/').try_fold(top, |node, step| self.child.get(&(node, step)).copied());
        self.named.get(first)?.iter().find_map(follow)
    }
}

/// Has a rig look again when an entity arrives that it may want, as when a model loads late or is edited,
/// or one character hands something to another.
#[system(stage = Last)]
pub(super) mod notice_bones {
    use super::*;

    struct Inputs {
        name: Changed<Required<Name>>,
        _scope: Changed<Required<AnimationScope, FromParents>>,
        rig: Required<AnimationRig, FromParents>,
        bone: Optional<AnimatedBone>,
    }

    fn frame_start(inputs: &Inputs, cx: &mut Context) {
        let (AnimationRig { names, joints, owner, .. }, name) = (inputs.rig, inputs.name.as_str());
        let joint = inputs.bone.and_then(|bone| joints.get(bone.0 as usize));
        let is_bound = joint.is_some_and(|joint| joint.entity == cx.entity());
        let is_meant = |wanted: &Symbol| {
            wanted.as_str().strip_suffix(name).is_some_and(|above| above.is_empty() || above.ends_with('/'))
        };
        if let Some(owner) = owner.filter(|_| !is_bound && names.keys().any(is_meant)) {
            cx.apply(owner, |world, owner| {
                world.get_mut::<AnimationRig>(owner).into_iter().for_each(|rig| rig.is_stale = true)
            });
        }
    }
}
