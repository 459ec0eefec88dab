//! A save from an older build of a game. That build's types have an `X` in their names, which is struck out.

use std::time::Duration;

use leveret_core::{SaveData, SaveErrorKind};

use super::damage::resealed;
use super::*;

#[derive(Component)]
struct PlayerX {
    hp: u8,
    obsolete: String,
    mood: MoodX,
    friend: Entity,
}

#[derive(Data)]
enum MoodX {
    Calm,
    Cross { at: u8 },
}

#[derive(Component)]
struct PurseX(u32);

#[derive(Component)]
struct CapeX;

#[derive(Event)]
struct AlarmX {
    level: u8,
}

#[derive(Resource)]
struct WeatherX(f32);

/// Moved to this module, with a field added, one removed and one renamed, and a new requirement.
mod now {
    use super::*;

    #[derive(Component, Debug, PartialEq)]
    #[component(requires(Stamina))]
    pub struct Player1 {
        pub friend: Option<Entity>,
        #[data(was = "hp")]
        pub health: f32,
        #[data(default = 5)]
        pub level: u32,
        pub mood: Mood,
    }

    #[derive(Data, Debug, PartialEq)]
    pub enum Mood {
        Sleepy,
        #[data(was = "Cross")]
        Angry {
            at: u64,
        },
        Calm,
    }

    #[derive(Component, Debug, PartialEq)]
    pub struct Stamina(pub u32);

    impl Default for Stamina {
        fn default() -> Self {
            Self(100)
        }
    }

    #[derive(Component, Debug, PartialEq)]
    #[data(was = "Purse1")]
    pub struct Wallet(pub u32);

    #[derive(Event)]
    pub struct Alarm1 {
        pub level: u32,
        pub loud: bool,
    }

    #[derive(Resource)]
    pub struct Difficulty(pub u32);

    #[derive(Component, Debug, PartialEq)]
    pub struct Gems {
        pub count: u32,
    }

    #[system]
    pub mod hear {
        use super::*;

        struct Outputs {
            player: Required<Player1>,
        }

        fn on_alarm(outputs: &mut Outputs, alarm: &Alarm1) {
            outputs.player.level += alarm.level + u32::from(alarm.loud);
        }
    }
}
use now::*;

fn replace(bytes: &mut [u8], old: &str, new: &str) {
    let starts: Vec<_> = (0..bytes.len()).filter(|&start| bytes[start..].starts_with(old.as_bytes())).collect();
    starts.into_iter().for_each(|start| bytes[start..][..old.len()].copy_from_slice(new.as_bytes()));
}

pub fn old_save() -> (Vec<u8>, [Entity; 2]) {
    let mut game = game();
    let world = game.world_mut();
    let player = |hp, mood, friend| PlayerX { hp, obsolete: "gone".into(), mood, friend };
    let first = world.spawn((player(9, MoodX::Calm, Entity::NONE), PurseX(30), CapeX));
    let second = world.spawn_child(first, (player(4, MoodX::Cross { at: 2 }, first), PurseX(250))).unwrap();
    world.send_after(Duration::from_millis(20), second, AlarmX { level: 10 });
    world.insert_resource(WeatherX(0.5));
    let mut bytes = game.save_to_bytes().unwrap();
    for name in ["Player", "Purse", "Cape", "Alarm", "Weather"] {
        replace(&mut bytes, &format!("{name}X"), &format!("{name}1"));
    }
    (resealed(bytes), [first, second])
}

fn check_upgrade(game: &mut Game, [first, second]: [Entity; 2]) {
    run(game, 2);
    let world = game.world();
    let expected = Player1 { friend: Some(first), health: 4.0, level: 15, mood: Mood::Angry { at: 2 } };
    assert_eq!((world.get(second), world.parent(second)), (Some(&expected), Some(first)));
    assert_eq!((&world.get::<Player1>(first).unwrap().mood, world.get(first)), (&Mood::Calm, Some(&Stamina(100))));
}

#[test]
fn added_removed_and_renamed_fields_and_types_keep_a_save_loading() {
    let ((bytes, entities), mut game) = (old_save(), game());
    game.add_system(hear).world_mut().insert_resource(Difficulty(2));
    // The older build knew of no such resource.
    let mut bytes = bytes;
    replace(&mut bytes, "Difficulty", "Diffidenty");
    game.load_from_bytes(&resealed(bytes)).unwrap();
    let expected = [
        "the save's component `data::migrations::Cape1` is not in the game, so it was dropped. If it was renamed, mark it `#[data(was = \"Cape1\")]`",
        "the save's field `Player1.obsolete` is not in the game, so it was dropped",
        "the save's resource `data::migrations::Weather1` is not in the game, so it was dropped. If it was renamed, mark it `#[data(was = \"Weather1\")]`",
    ];
    assert_eq!(game.world_mut().take_faults(), expected);
    assert_eq!(game.world().get(entities[1]), Some(&Wallet(250)));
    assert_eq!(game.world().resource::<Difficulty>().unwrap().0, 2);
    check_upgrade(&mut game, entities);
}

/// Every hundred coins become a gem, and the weather becomes the difficulty.
pub fn mint_gems(save: &mut SaveData) -> Result<(), Box<dyn std::error::Error>> {
    let mut rich = Vec::new();
    for (entity, purse) in save.components("Purse1") {
        let coins: u32 = purse.get("0").ok_or("a purse has no coins")?.to()?;
        *purse = Value::of(&(coins % 100));
        rich.extend((coins >= 100).then_some((entity, coins / 100)));
    }
    rich.into_iter().for_each(|(entity, gems)| save.insert(entity, "Jewels", fields([("count", Value::of(&gems))])));
    let weather = save.remove_resource("Weather1").ok_or("there is no weather")?;
    save.insert_resource(
        "Difficulty",
        Value::Int((weather.get("0").and_then(Value::as_f64).unwrap_or(0.0) * 10.0) as i128),
    );
    Ok(())
}

#[test]
fn a_games_migrations_run_in_order_and_only_on_older_saves() {
    let ((bytes, entities), mut game) = (old_save(), game());
    game.add_system(hear).add_migration(2, |save| {
        save.rename("Jewels", "Gems");
        save.components("Gems").for_each(|(_, gems)| {
            *gems = fields([("count", Value::Int(gems.to::<Gems>().unwrap().count as i128 * 10))])
        });
        Ok(())
    });
    game.add_migration(1, mint_gems).load_from_bytes(&bytes).unwrap();
    let newer = game.save_to_bytes().unwrap();
    game.load_from_bytes(&newer).unwrap();
    let world = game.world();
    assert_eq!((world.get(entities[1]), world.get(entities[1])), (Some(&Wallet(50)), Some(&Gems { count: 20 })));
    assert_eq!((world.has::<Gems>(entities[0]), world.resource::<Difficulty>().unwrap().0), (false, 5));
    check_upgrade(&mut game, entities);

    let refusal = super::game().load_from_bytes(&newer).unwrap_err();
    assert_eq!(refusal.kind(), SaveErrorKind::TooNew);
    assert!(
        refusal.to_string().ends_with("it has version 2 of the game's saves, and this game has 0. Update the game")
    );
}

#[test]
fn a_migration_that_goes_wrong_says_how_and_changes_nothing() {
    type Step = fn(&mut SaveData) -> Result<(), Box<dyn std::error::Error>>;
    let cases: [(Step, &str); 4] = [
        (|_| Err("no".into()), "the migration to version 1 failed: no"),
        (|_| panic!("oh"), "game code panicked: oh"),
        (mint_gems, "a migration names a type wrongly: there is no component `Jewels`"),
        (
            |save| {
                save.components("Purse1").for_each(|(_, purse)| *purse = Value::Int(-1));
                Ok(())
            },
            "`Wallet.0`: expected a whole number from 0 to 4294967295, but found -1. The type has changed, and the game needs a migration",
        ),
    ];
    for (step, expected) in cases {
        let mut game = game();
        game.add_migration(1, step).world_mut().spawn(Wallet(1));
        let before = game.world().state_hash();
        let error = game.load_from_bytes(&old_save().0).unwrap_err();
        assert_eq!(error.to_string(), format!("cannot load the save: {expected}"));
        assert_eq!(game.world().state_hash(), before);
    }
}

#[test]
fn in_a_migration_a_games_type_hides_the_built_in_one_of_its_name() {
    mod own {
        #[derive(leveret_core::Component)]
        pub struct Name(pub u8);

        #[derive(leveret_core::Component)]
        pub struct Rank(pub u8);
    }
    let migrated = |is_in_save: bool, step: fn(&mut SaveData, Entity)| {
        let mut old = Game::new();
        let hare = old.world_mut().spawn(Name::new("hare"));
        is_in_save.then(|| old.world_mut().insert(hare, own::Name(1)).unwrap());
        let mut new = Game::new();
        new.add_migration(1, move |save| {
            step(save, hare);
            Ok(())
        });
        new.load_from_bytes(&old.save_to_bytes().unwrap()).unwrap();
        let world = new.world();
        (world.has::<Name>(hare), world.get(hare).map(|own::Name(it)| *it), world.has::<own::Rank>(hare))
    };
    assert_eq!(migrated(true, |save, hare| _ = save.remove(hare, "Name")), (true, None, false));
    assert_eq!(migrated(true, |save, hare| _ = save.remove(hare, "leveret::Name")), (false, Some(1), false));
    assert_eq!(migrated(true, |save, _| save.rename("Name", "Rank")), (true, None, true));
    assert_eq!(migrated(false, |save, hare| save.insert(hare, "Name", Value::Int(2))), (true, Some(2), false));

    let field = leveret_core::reflect::ComponentField::of::<Name>("").unwrap();
    assert_eq!(Value::of(&field).to(), Ok(field), "a saved field comes back as the same type's");
}

#[test]
fn a_requirement_that_the_game_removed_stays_removed() {
    let mut game = game();
    let player = game.world_mut().spawn(Player1 { friend: None, health: 1.0, level: 1, mood: Mood::Sleepy });
    game.world_mut().remove::<Stamina>(player).unwrap();
    let bytes = game.save_to_bytes().unwrap();
    game.load_from_bytes(&bytes).unwrap();
    assert!(!game.world().has::<Stamina>(player));
}

#[derive(Component)]
struct ShipX {
    speed: u8,
    flag: u8,
    berth: (u8, u8),
    hull: HullX,
    song: Arc<Song>,
}

#[derive(Data)]
struct HullX {
    planks: u8,
}

#[derive(Component)]
struct CrateX<T>(T);

#[derive(Component)]
struct Ship1 {
    #[data(was = "speed")]
    top_speed: u8,
    speed: u8,
    berth: Berth,
    hull: Hull,
    song: Arc<Song>,
}

#[derive(Data)]
struct Berth((u8, u8));

#[derive(Data)]
struct Hull(#[data(was = "planks")] u8);

#[derive(Component)]
#[data(was = "Crate1")]
struct Chest<T>(T);

#[test]
fn a_name_that_is_used_again_new_wrappers_and_a_renamed_generic_type_keep_their_values() {
    let [mut old, mut new] = [game(), game()];
    let song = Arc::new(Song { notes: vec![1], after: None });
    let ship = ShipX { speed: 9, flag: 1, berth: (2, 3), hull: HullX { planks: 4 }, song };
    let entity = old.world_mut().spawn((ship, CrateX(5u8)));
    let mut bytes = old.save_to_bytes().unwrap();
    for (old, new) in [("ShipX", "Ship1"), ("CrateX", "Crate1"), ("notes", "tones")] {
        replace(&mut bytes, old, new);
    }
    new.world_mut().set_up::<Chest<u16>>();
    new.world_mut().set_up::<Chest<u8>>();
    new.load_from_bytes(&resealed(bytes)).unwrap();
    let (ship, chest) = (new.world().get::<Ship1>(entity).unwrap(), new.world().get::<Chest<u8>>(entity).unwrap());
    assert_eq!((ship.top_speed, ship.speed, ship.berth.0, ship.hull.0, chest.0), (9, 0, (2, 3), 4, 5));
    let lost = |field| format!("the save's field `{field}` is not in the game, so it was dropped");
    assert_eq!(new.world_mut().take_faults(), ["Ship1.flag", "Song.tones"].map(lost));
}

#[derive(Component)]
struct SwordX;

#[derive(Component)]
struct SpearX;

#[derive(Component)]
#[data(was = "Sword1", was = "Spear1")]
struct Weapon;

#[derive(Component)]
#[data(was = "Lance1")]
struct Pike;

#[derive(Component)]
#[data(was = "Lance1")]
struct Halberd;

#[derive(Component)]
struct LanceX;

#[test]
fn types_that_were_merged_or_split_matter_only_if_an_entity_has_them() {
    let [mut old, mut new] = [game(), game()];
    let [gone, armed] = [old.world_mut().spawn((SwordX, SpearX, LanceX)), old.world_mut().spawn(SpearX)];
    let mut load = |old: &mut Game| {
        let mut bytes = old.save_to_bytes().unwrap();
        for name in ["Sword", "Spear", "Lance"] {
            replace(&mut bytes, &format!("{name}X"), &format!("{name}1"));
        }
        new.load_from_bytes(&resealed(bytes))
    };
    assert!(load(&mut old).unwrap_err().to_string().contains("more than one component could be what was"));
    old.world_mut().despawn(gone).unwrap();
    load(&mut old).unwrap();
    assert!(new.world().has::<Weapon>(armed));
}
