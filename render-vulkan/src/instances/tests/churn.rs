//! Random changes of every kind, checked against what a plain loop over the world finds.

use std::time::Duration;

use leveret_assets::{AlphaMode, AssetId, DetailLevel, DetailLevels, NoShadow, RenderLayers};
use leveret_core::{Random, StepMotion};

use super::*;
use crate::instances::record::PackedTint;

type Shown = (AssetId, AssetId, bool, Record);

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    random.pick(items).unwrap()
}

fn place(random: &mut Random) -> Transform {
    let scale = *pick(random, &[Vec3::ONE, Vec3::ONE, Vec3::ONE, Vec3::new(-1.0, 1.5, 0.5)]);
    let rotation = Quat::from_axis_angle(random.direction(), random.range(0.0..3.0));
    Transform { translation: random.direction() * random.range(0.0..15.0), rotation, scale }
}

fn change(world: &mut World, random: &mut Random, parts: &[MeshRenderer]) {
    let entities = Vec::from_iter(world.entities());
    let (entity, other, part) = (*pick(random, &entities), *pick(random, &entities), pick(random, parts).clone());
    let kind = random.below(20);
    match kind {
        0 => _ = world.spawn_batch((0..random.below(100)).map(|_| (part.clone(), place(random)))),
        1 => _ = world.spawn_child(entity, (part, place(random))),
        2 => _ = world.spawn_child(entity, ()),
        3 => entities.iter().take(random.below(70)).for_each(|&entity| _ = world.despawn(entity)),
        4 => _ = world.insert(entity, place(random)),
        5 => _ = world.insert(entity, part),
        6 => _ = world.insert(entity, MeshRenderer::new(Mesh::cuboid(Vec3::ONE), Material::default())),
        7 => _ = world.insert(entity, Tint(Color::hex(random.below(0xffffff) as u32))),
        8 => {
            _ = world.insert(
                entity,
                RenderLayers::try_from([&[][..], &[0], &[1], &[0, 1]][random.below(4)].to_vec()).unwrap(),
            )
        }
        9 => _ = world.insert(entity, NoShadow),
        10 => _ = world.insert(entity, StepMotion::new(random.direction(), Quat::IDENTITY, world.time())),
        11 | 12 => _ = world.reparent(entity, Some(other).filter(|_| random.chance(0.75)), Keep::Local),
        13 => _ = world.set_enabled(entity, random.chance(0.5)),
        14 => {
            let far = DetailLevel::new(105.0, part.mesh.clone()).with_material(part.material);
            let levels = DetailLevels::default().with_level(far).with_level(DetailLevel::new(95.0, part.mesh));
            _ = world.insert(entity, levels.with_cull_distance(110.0));
        }
        15 => _ = world.insert(entity, Transform::from_xyz(*pick(random, &[f32::NAN, f32::INFINITY]), 0.0, 0.0)),
        16 => _ = world.remove::<MeshRenderer>(entity),
        17 => _ = world.remove::<Transform>(entity),
        // These are rare enough that a change to one entity would seldom find any.
        _ => {
            for &entity in entities.iter().skip(kind % 2).step_by(2) {
                match random.below(8) {
                    0 => _ = world.remove::<Tint>(entity),
                    1 => _ = world.remove::<RenderLayers>(entity),
                    2 => _ = world.remove::<NoShadow>(entity),
                    3 => _ = world.remove::<DetailLevels>(entity),
                    _ => {}
                }
            }
        }
    }
    if world.entities().next().is_none() {
        world.spawn(());
    }
}

fn shown(world: &World, entity: Entity, part: &MeshRenderer, sight: &Sight, view: Aabb) -> Option<Shown> {
    let transform = world.drawn_transform(entity)?.affine();
    let details = world.get::<DetailLevels>(entity);
    let levels = details.map_or(&[][..], |details| &details.levels);
    let meshes = levels.iter().map(|level| &level.mesh).chain([&part.mesh]);
    let bounds = meshes.map(|mesh| mesh.get().unwrap().bounds().transformed(transform)).fold(Aabb::EMPTY, Aabb::union);
    let distance = bounds.center().distance(sight.eye);
    let lineage = || std::iter::once(entity).chain(world.ancestors(entity));
    let is_seen = bounds.is_finite()
        && bounds.max.cmpge(view.min).all()
        && bounds.min.cmple(view.max).all()
        && lineage().find_map(|entity| world.get::<RenderLayers>(entity)).map_or(1, |layers| layers.bits())
            & sight.layers.bits()
            != 0
        && !(sight.is_shadow && lineage().any(|entity| world.has::<NoShadow>(entity)))
        && details.is_none_or(|_| distance <= 110.0);
    let level = levels.iter().find(|level| level.distance <= distance);
    let mesh = level.map_or(&part.mesh, |level| &level.mesh).get()?;
    let material = level.and_then(|level| level.material.as_ref()).unwrap_or(&part.material).get()?;
    let tint = PackedTint::new(world.get::<Tint>(entity).map_or(Color::WHITE, |tint| tint.0));
    let record = Record::new(transform, tint, [u32::MAX; 2]);
    is_seen.then_some((mesh.id(), material.id(), transform.matrix3.determinant() < 0.0, record))
}

fn check(rehearsal: &Rehearsal, sight: &Sight, view: Aabb, seen: &Seen) -> usize {
    let world = rehearsal.game.world();
    let parts = world.query::<&MeshRenderer>();
    let mut expected = Vec::from_iter(parts.filter_map(|(entity, part)| shown(world, entity, part, sight, view)));
    let count = expected.len();
    for (batch, record) in rehearsal.instances(&seen.solid).chain(rehearsal.instances(&seen.blended)) {
        let found = (batch.mesh.id(), batch.material.id(), batch.is_mirrored, record);
        expected.remove(expected.iter().position(|shown| *shown == found).expect("it should not be drawn so"));
    }
    assert_eq!(expected, [], "these are missing");
    let batches = std::collections::HashSet::<u32>::from_iter(seen.solid.iter().map(|draw| draw.batch));
    assert_eq!(batches.len(), seen.solid.len(), "each batch is one draw");
    let is_blended = |(batch, _): (Batch, Record)| batch.material.alpha_mode == AlphaMode::Blend;
    assert!(sight.is_shadow || !rehearsal.instances(&seen.solid).any(is_blended));
    let heights = rehearsal.instances(&seen.blended).map(|(_, record)| transform_of(record).translation.z);
    assert!(heights.is_sorted_by(|far, near| *far <= near + 1e-3));
    count
}

#[test]
fn what_is_kept_between_frames_always_matches_the_world() {
    let mut glass = Material::default();
    glass.alpha_mode = AlphaMode::Blend;
    let materials = [Material::default(), glass].map(Handle::new);
    let meshes = [1.0, 2.0, 3.0].map(|length| Handle::new(Mesh::cuboid(Vec3::new(length, 1.0, 1.0))));
    let parts = Vec::from_iter((0..6).map(|n| MeshRenderer::new(meshes[n % 3].clone(), materials[n % 2].clone())));
    let view = Aabb { min: Vec3::splat(-12.0), max: Vec3::splat(12.0) };
    let camera = sight(Vec3::ZERO, 12.0);
    let sights = [camera, Sight { is_shadow: true, ..camera }, Sight { layers: RenderLayers::only(1), ..camera }];
    let mut totals = [0; 3];
    for seed in 0..4 {
        let (mut rehearsal, mut random) = (Rehearsal::new(2), Random::new(seed));
        rehearsal.world().spawn(());
        let mut snapshot = rehearsal.game.snapshot().unwrap();
        for frame in 0..150 {
            (0..random.below(5)).for_each(|_| change(rehearsal.world(), &mut random, &parts));
            match frame {
                60 => snapshot = rehearsal.game.snapshot().unwrap(),
                100 => rehearsal.game.restore(&snapshot).unwrap(),
                _ => {}
            }
            rehearsal.game.frame(Duration::from_millis(random.below(9) as u64)).unwrap();
            let first = *pick(&mut random, &[0, 0, 0, 0, 1, 2]);
            let seen = rehearsal.draw(&sights[first..]);
            for (number, seen) in (first..).zip(&seen) {
                totals[number] += check(&rehearsal, &sights[number], view, seen);
            }
        }
        let listed = |rehearsal: &mut Rehearsal| {
            let Seen { solid, blended, .. } = rehearsal.draw(&[camera]).remove(0);
            Vec::from_iter(rehearsal.instances(&[solid, blended].concat()).map(|(_, record)| record))
        };
        let after_all_that = listed(&mut rehearsal);
        (rehearsal.store, rehearsal.culler, rehearsal.slots) = Default::default();
        assert_eq!(listed(&mut rehearsal), after_all_that, "the order depends on the world alone");
    }
    assert!(totals.iter().all(|&total| total > 100), "{totals:?}");
}
