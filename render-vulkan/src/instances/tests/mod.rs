//! Extraction and culling with arrays in the place of the GPU's buffers.

mod churn;
mod poses;

use bytemuck::{Zeroable, cast};
use leveret_assets::prelude::*;
use leveret_core::math::camera::rh::proj::vulkan::orthographic;
use leveret_core::prelude::*;
use leveret_systems::Transforms;

use super::store::Ranges;
use super::*;

struct Rehearsal {
    game: Game,
    store: Store,
    culler: Culler,
    records: Vec<Record>,
    poses: Vec<Quad>,
    slots: Vec<u32>,
    /// Records, items of poses and slots, in the last frame.
    uploaded: [usize; 3],
}

fn patch<T: Copy>(buffer: &mut [T], places: &Ranges, staged: &[T]) {
    places.each.iter().cloned().flatten().zip(staged).for_each(|(place, item)| buffer[place] = *item);
}

/// Looks down -Z from 100 at a cube around `center`.
fn sight(center: Vec3, reach: f32) -> Sight {
    let clip_from_world = orthographic(-reach, reach, -reach, reach, reach, -reach) * Mat4::from_translation(-center);
    Sight { clip_from_world, eye: center + Vec3::Z * 100.0, layers: RenderLayers::only(0), is_shadow: false }
}

impl Rehearsal {
    fn new(threads: usize) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        game.add_module(Transforms);
        let (store, culler, records, poses, slots, uploaded) = Default::default();
        Self { game, store, culler, records, poses, slots, uploaded }
    }

    fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    fn frame(&mut self, sights: &[Sight]) -> Vec<Seen> {
        self.game.frame(Time::DEFAULT_STEP).unwrap();
        self.draw(sights)
    }

    fn draw(&mut self, sights: &[Sight]) -> Vec<Seen> {
        let Self { game, store, culler, .. } = self;
        culler.begin_frame();
        store.survey(game.world());
        let plan = store.plan();
        let (mut records, mut poses) =
            (vec![Record::zeroed(); plan.records.items], vec![[f32::NAN; 4]; plan.poses.items]);
        store.write(game.world(), &plan.jobs, &mut records, &mut poses);
        self.records.resize(store.record_space, Record::zeroed());
        self.poses.resize(store.pose_space, [f32::NAN; 4]);
        patch(&mut self.records, &plan.records, &records);
        patch(&mut self.poses, &plan.poses, &poses);

        let seen = Vec::from_iter(sights.iter().map(|sight| culler.cull(game.world().pool(), store, sight)));
        culler.slots.trim();
        let changes = culler.slots.take_changes();
        self.slots.resize(culler.slots.values.len(), u32::MAX);
        let slots = Vec::from_iter(changes.each.iter().cloned().flatten().map(|slot| culler.slots.values[slot]));
        patch(&mut self.slots, &changes, &slots);
        self.uploaded = [records.len(), poses.len(), slots.len()];
        seen
    }

    fn instances(&self, draws: &[Draw]) -> impl Iterator<Item = (Batch, Record)> {
        draws.iter().flat_map(|draw| {
            let records = draw.instances.clone().map(|slot| self.records[self.slots[slot as usize] as usize]);
            records.map(|record| (Batch::of(&self.store, draw.batch), record))
        })
    }
}

fn transform_of(record: Record) -> Affine3A {
    Affine3A::from_cols_array_2d(&record.0.map(|[x, y, z, _]| cast([x, y, z])))
}

/// 20,000 cubes of 10 colours, two metres apart, which is enough for several jobs of every kind.
fn field(threads: usize) -> (Rehearsal, Vec<Entity>) {
    let mut rehearsal = Rehearsal::new(threads);
    let parts = Vec::from_iter((0..10).map(|rgb| {
        let mut material = Material::new(Color::hex(rgb));
        material.alpha_mode = if rgb == 0 { leveret_assets::AlphaMode::Blend } else { material.alpha_mode };
        MeshRenderer::new(MeshRenderer::default().mesh, material)
    }));
    let place = |number: usize| Transform::from_xyz((number % 200 * 2) as f32, (number / 200 * 2) as f32, 0.0);
    let cubes = rehearsal.world().spawn_batch((0..20_000).map(|number| (parts[number % 10].clone(), place(number))));
    let cubes = cubes.to_vec();
    (rehearsal, cubes)
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let sights = [sight(Vec3::new(200.0, 100.0, 0.0), 91.0), Sight { is_shadow: true, ..sight(Vec3::ZERO, 500.0) }];
    let [one, four] = [1, 4].map(|threads| {
        let (mut rehearsal, _) = field(threads);
        (rehearsal.frame(&sights), rehearsal.records, rehearsal.slots)
    });
    assert!(one == four);
    assert_eq!([one.0[0].culled, one.0[1].culled, one.0[1].solid.len()], [20_000 - 91 * 91, 0, 10]);
}

#[test]
fn uploads_follow_what_changed() {
    let (mut rehearsal, cubes) = field(2);
    let all = [sight(Vec3::ZERO, 500.0)];
    rehearsal.frame(&all);
    let revision = rehearsal.store.revision;
    rehearsal.frame(&all);
    assert_eq!((rehearsal.uploaded, rehearsal.store.revision), ([0; 3], revision), "nothing is even culled again");
    rehearsal.frame(&[sight(Vec3::X, 500.0)]);
    assert_eq!(rehearsal.uploaded, [0; 3], "a camera that moves, and sees the same");

    for cube in [1, 11, 15_001] {
        rehearsal.world().get_mut::<Transform>(cubes[cube]).unwrap().translation.z = 1.0;
    }
    rehearsal.frame(&all);
    assert_eq!(rehearsal.uploaded, [3, 0, 0]);
    rehearsal.world().get_mut::<Transform>(cubes[11]).unwrap().translation.z = 1e4;
    rehearsal.frame(&all);
    assert!(matches!(rehearsal.uploaded, [1, 0, 1..=2048]), "only its own draw is listed again");
    rehearsal.world().despawn(cubes[7]).unwrap();
    rehearsal.frame(&all);
    assert!(rehearsal.uploaded[0] <= 2, "{:?}", rehearsal.uploaded);
}

#[test]
fn a_tint_is_uploaded_once() {
    let mut rehearsal = Rehearsal::new(1);
    let cube = rehearsal.world().spawn((MeshRenderer::default(), Tint(Color::WHITE)));
    rehearsal.frame(&[]);
    rehearsal.world().get_mut::<Tint>(cube).unwrap().0 = Color::linear(f32::NAN, f32::INFINITY, 0.5);
    let uploads = [(); 2].map(|()| {
        rehearsal.frame(&[]);
        rehearsal.uploaded[0]
    });
    assert_eq!(uploads, [1, 0]);
    let [red_green, blue_alpha, ..] = rehearsal.records[0].0.map(|column| column[3]);
    assert_eq!([red_green, blue_alpha], [0x7bff_0000, 0x3c00_3800], "0, the largest half float, 0.5 and 1");
}

#[test]
fn a_paused_mover_is_not_uploaded_again() {
    let mut rehearsal = Rehearsal::new(1);
    rehearsal.frame(&[]);
    let motion = leveret_core::StepMotion::new(Vec3::X, Quat::IDENTITY, rehearsal.world().time());
    rehearsal.world().spawn((MeshRenderer::default(), motion));
    let uploads = [0, 0, 1].map(|milliseconds| {
        rehearsal.game.frame(std::time::Duration::from_millis(milliseconds)).unwrap();
        rehearsal.draw(&[]);
        rehearsal.uploaded[0]
    });
    assert_eq!(uploads, [1, 0, 1]);
}

#[test]
fn room_and_assets_are_given_back() {
    let (mut rehearsal, cubes) = field(1);
    let all = [sight(Vec3::ZERO, 500.0)];
    rehearsal.frame(&all);
    rehearsal.store.looks.release();
    let material = rehearsal.world().get::<MeshRenderer>(cubes[9]).unwrap().material.get().unwrap().downgrade();
    cubes[2..].iter().for_each(|&cube| rehearsal.world().despawn(cube).unwrap());
    assert!(!material.is_alive(), "it goes with its last entity, and not with the next frame");
    rehearsal.frame(&all);
    assert_eq!([rehearsal.records.len(), rehearsal.slots.len(), rehearsal.store.looks.facts.len()], [64, 32, 2]);
}

#[test]
fn more_than_the_device_takes_is_an_error() {
    let (mut rehearsal, cubes) = field(1);
    let mut instances = Instances::new(&crate::gpu::tests::device());
    instances.most_bytes = 1 << 20;
    rehearsal.game.settle().unwrap();
    let error = instances.extract(rehearsal.game.world()).unwrap_err().to_string();
    assert_eq!(error, "cannot make room for 20032 meshes in the world: this device takes 16384");
    cubes[100..].iter().for_each(|&cube| rehearsal.world().despawn(cube).unwrap());
    instances.extract(rehearsal.game.world()).unwrap();
    assert_eq!(instances.bounds(), Aabb { min: Vec3::splat(-0.5), max: Vec3::new(198.5, 0.5, 0.5) });
}
