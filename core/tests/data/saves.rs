//! A game that is saved and loaded goes on as if it had not been.

use std::time::Duration;

use super::*;

#[derive(Component)]
#[component(on_add = Self::born, on_remove = Self::died)]
pub struct Cell {
    energy: u32,
    friend: Entity,
    song: Arc<Song>,
}

impl Cell {
    fn born(&mut self, hook: &mut Hook) {
        self.energy += hook.random().below(50) as u32;
        hook.resource_mut::<Log>().unwrap().add("born");
    }

    fn died(&mut self, hook: &mut Hook) {
        hook.send_after(Duration::from_millis(300), self.friend, Feed(self.energy % 7));
        hook.resource_mut::<Log>().unwrap().add("died");
    }
}

#[derive(Component, Clone)]
pub struct Soil(u32);

#[derive(Component, Default)]
pub struct Noticed(u32);

#[derive(Component)]
pub struct Old;

#[derive(Event)]
pub struct Feed(u32);

#[derive(Resource, Default)]
pub struct Census {
    order: u64,
    #[data(skip)]
    window: u32,
}

#[system]
mod live {
    use super::*;

    struct Outputs {
        cell: Required<Cell>,
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        let me = cx.entity();
        outputs.cell.energy += 1;
        match cx.random().below(100) {
            0 => cx.despawn(me),
            1 | 2 => {
                let cell = Cell { energy: 0, friend: me, song: outputs.cell.song.clone() };
                outputs.cell.energy = 0;
                cx.spawn_child(me, (cell, Noticed(0)));
            }
            3 => cx.insert(me, Old),
            4 => cx.remove::<Old>(me),
            5 => cx.insert(me, Soil(outputs.cell.energy)),
            6 => cx.send(To::Descendants, Feed(2)),
            7 => cx.set_enabled(outputs.cell.friend, !outputs.cell.energy.is_multiple_of(4)),
            8 => cx.reparent(me, None, Keep::Local),
            _ => {}
        }
    }

    fn on_feed(outputs: &mut Outputs, feed: &Feed, cx: &mut Context) {
        outputs.cell.energy += feed.0 + cx.random().below(3) as u32;
    }
}

/// Runs early in the frame, so it has changes left to see at each frame's end.
#[system(stage = First)]
mod notice {
    use super::*;

    struct Inputs {
        soil: Changed<Required<Soil, FromSelfOrParents>>,
        _young: Without<Old>,
    }

    struct Outputs {
        noticed: Required<Noticed>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.noticed.0 += 1 + inputs.soil.0;
    }

    fn on_match(outputs: &mut Outputs) {
        outputs.noticed.0 += 1000;
    }
}

#[system]
mod count {
    use super::*;

    struct Inputs {
        _cell: Required<Cell>,
    }

    struct Outputs {
        census: Res<Census>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.census.order = outputs.census.order.wrapping_mul(31).wrapping_add(cx.entity().to_bits());
    }
}

#[system]
mod sow {
    use super::*;

    fn late_update(world: &mut World) {
        if world.random().chance(0.3) {
            let song = Arc::new(Song { notes: vec![world.len() as u16], after: None });
            world.spawn((Cell { energy: 0, friend: Entity::NONE, song }, Soil(1), Noticed(0)));
        }
    }

    fn after_load(world: &mut World) {
        world.resource::<Log>().unwrap().add("loaded");
    }
}

pub fn garden(settings: Settings) -> (Game, Log) {
    let mut game = Game::with_settings(settings);
    game.add_system(live).add_system(notice).add_system(count).add_system(sow);
    game.world_mut().insert_resource(Census::default());
    let log = Log::of(&mut game);
    (game, log)
}

/// Leaves events and a command waiting, and match hooks with work to do.
pub fn meddle(world: &mut World) {
    let cells: Vec<_> = world.query::<&Cell>().map(|(entity, _)| entity).collect();
    world.send(To::Everyone, Feed(5));
    world.insert(cells[0], Old).unwrap();
    world.remove::<Old>(cells[1]).unwrap();
    world.despawn(cells[cells.len() - 1]).unwrap();
}

#[test]
fn half_a_run_a_save_and_another_half_are_the_whole_run() {
    let (mut straight, _) = garden(Settings::default().with_threads(1).with_seed(5));
    run(&mut straight, 300);
    let bytes = straight.save_to_bytes().unwrap();
    let (mut unsaved, _) = garden(Settings::default().with_threads(1).with_seed(5));
    run(&mut unsaved, 600);
    assert!(unsaved.world().len() > 50 && unsaved.world().dropped_messages() > 0);
    for threads in [1, 2, 8] {
        // It has a past of its own, with other tables in another order.
        let (mut loaded, log) = garden(Settings::default().with_threads(threads).with_seed(6).with_stress(threads > 1));
        loaded.world_mut().spawn((Old, Noticed(1)));
        run(&mut loaded, 40);
        log.take();
        loaded.load_from_bytes(&bytes).unwrap();
        assert_eq!(log.take(), ["loaded"], "no hook runs");
        assert_eq!(
            (loaded.world().state_hash(), loaded.world_mut().take_faults()),
            (straight.world().state_hash(), vec![])
        );
        run(&mut loaded, 300);
        assert_eq!(loaded.world().state_hash(), unsaved.world().state_hash());
    }
}

#[test]
fn a_snapshot_rolls_back_any_number_of_times_with_all_that_was_waiting() {
    let (mut game, _) = garden(Settings::default().with_threads(2).with_stress(true));
    run(&mut game, 100);
    meddle(game.world_mut());
    let snapshot = game.snapshot().unwrap();
    let mut futures = Vec::new();
    for _ in 0..3 {
        run(&mut game, 60);
        futures.push(game.world().state_hash());
        game.restore(&snapshot).unwrap();
    }
    assert_eq!(futures, [futures[0]; 3]);
}

#[derive(Resource)]
struct Boss(u32);

#[test]
fn resources_come_and_go_with_the_save_and_keep_their_skipped_fields() {
    let (mut game, _) = garden(Settings::default().with_threads(1));
    let without_boss = (game.snapshot().unwrap(), game.save_to_bytes().unwrap());
    game.world_mut().insert_resource(Boss(3));
    game.world_mut().insert_resource(Census { order: 1, window: 7 });
    let with_boss = game.save_to_bytes().unwrap();
    let state = |game: &Game| {
        let census = game.world().resource::<Census>().unwrap();
        (game.world().resource::<Boss>().map(|boss| boss.0), census.order, census.window)
    };
    game.restore(&without_boss.0).unwrap();
    assert_eq!(state(&game), (None, 0, 7));
    game.load_from_bytes(&with_boss).unwrap();
    assert_eq!(state(&game), (Some(3), 1, 7));
    game.load_from_bytes(&without_boss.1).unwrap();
    assert_eq!(state(&game), (None, 0, 7));
}

#[test]
fn what_was_shared_is_saved_once_and_shared_again() {
    let (mut game, _) = garden(Settings::default().with_threads(1));
    let intro = Arc::new(Song { notes: vec![7; 50_000], after: None });
    let song = Arc::new(Song { notes: vec![1], after: Some(intro.clone()) });
    let cells =
        [song.clone(), song, intro].map(|song| game.world_mut().spawn(Cell { energy: 0, friend: Entity::NONE, song }));
    let bytes = game.save_to_bytes().unwrap();
    assert!((100_000..110_000).contains(&bytes.len()));
    game.load_from_bytes(&bytes).unwrap();
    let [first, second, intro] = cells.map(|cell| &game.world().get::<Cell>(cell).unwrap().song);
    assert!(Arc::ptr_eq(first, second) && Arc::ptr_eq(first.after.as_ref().unwrap(), intro));
}

#[derive(Resource, Default)]
#[data(transient)]
struct Slot(Option<Vec<u8>>);

/// Saves in frame 3 and loads in frame 5, once.
#[system]
mod menu {
    use super::*;

    fn update(cx: &mut Context) {
        match cx.time().frame() {
            3 => cx.between_frames(|game| {
                let bytes = game.save_to_bytes().unwrap();
                game.world_mut().insert_resource(Slot(Some(bytes)));
            }),
            5 => cx.between_frames(|game| {
                if let Some(bytes) = game.world_mut().resource_mut::<Slot>().unwrap().0.take() {
                    game.load_from_bytes(&bytes).unwrap();
                }
            }),
            _ => {}
        }
    }
}

#[test]
fn a_handler_saves_and_loads_between_frames() {
    let mut game = game();
    game.add_system(menu);
    let frames = [(); 8].map(|()| {
        run(&mut game, 1);
        game.world().time().frame()
    });
    assert_eq!(frames, [1, 2, 3, 4, 3, 4, 5, 6]);
}

#[test]
fn a_deep_chain_is_saved_and_loaded() {
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let world = game.add_system(notice).world_mut();
    let root = world.spawn(Soil(1));
    let leaf = (0..100_000).fold(root, |parent, _| world.spawn_child(parent, Noticed(0)).unwrap());
    let bytes = game.save_to_bytes().unwrap();
    game.load_from_bytes(&bytes).unwrap();
    run(&mut game, 1);
    assert_eq!(game.world().get::<Noticed>(leaf).unwrap().0, 1002);
}

#[derive(Resource)]
pub struct Tally<T>(T);

#[system]
mod tally {
    use super::*;

    struct Outputs {
        tally: Option<Res<Tally<u8>>>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.tally.iter_mut().for_each(|tally| tally.0 += 1);
    }
}

#[test]
fn a_generic_resource_that_a_system_uses_needs_no_registering() {
    let [mut saved, mut fresh] = [game(), game()];
    saved.add_system(tally).world_mut().insert_resource(Tally(4u8));
    fresh.add_system(tally).load_from_bytes(&saved.save_to_bytes().unwrap()).unwrap();
    run(&mut fresh, 1);
    assert_eq!(fresh.world().resource::<Tally<u8>>().unwrap().0, 5);
}

#[derive(Resource)]
struct Angry(#[data(skip)] bool);

impl Drop for Angry {
    fn drop(&mut self) {
        assert!(!self.0, "it will not go");
    }
}

#[test]
fn a_resource_whose_destructor_panics_does_not_keep_the_others_from_being_restored() {
    let mut game = game();
    game.world_mut().insert_resource(Boss(1));
    let snapshot = game.snapshot().unwrap();
    game.world_mut().insert_resource(Boss(2));
    game.world_mut().insert_resource(Angry(true));
    game.restore(&snapshot).unwrap();
    assert_eq!(game.world().resource::<Boss>().unwrap().0, 1);
    assert_eq!(game.world_mut().take_faults(), ["a destructor panicked while the game was restored: it will not go"]);
}

/// Its types' full names end with those of the outer module's.
mod data {
    pub mod saves {
        #[derive(leveret_core::Resource)]
        pub struct Boss;
    }
}

#[test]
fn a_type_is_not_mistaken_for_one_whose_path_ends_with_its_own() {
    let [mut saved, mut fresh] = [game(), game()];
    saved.world_mut().insert_resource(Boss(4));
    fresh.load_from_bytes(&saved.save_to_bytes().unwrap()).unwrap();
    assert_eq!(fresh.world().resource::<Boss>().unwrap().0, 4);
    assert!(fresh.world().resource::<data::saves::Boss>().is_none());
}
