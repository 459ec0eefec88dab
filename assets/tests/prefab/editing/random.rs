//! Long series of edits to files in every style. A comment `# of X` belongs to the entity that is first called `X`.

use std::time::Duration;

use leveret_core::Random;

use super::*;

const BLOCKS: &str = r##"# of level
---
resources:
    Rules: {par: 3, hero: yard/fox}   # of level

children:
    # of level

    # of yard
    yard:    # of yard
        Transform:
            translation:
            - 1      # of yard
            - 2.50
            - 3
            # of yard
        Label: >-   # of yard
            folded, over
            two lines
        children:
            fox: &beast
                Health: &h
                    max: 0x20  # of fox
                    current: 3
                Target: ~/ship/turret
                Plot:
                    - Say: 'it''s me'  # of fox
                    # of fox
                    -   Chase:
                            prey: ~/hen
                            speed: 2
            "cub":
                <<: *beast
                Spin: &s 0.5
    hen:
        Guard:
            order: !!str Idle
            route: [
                [1, 1],   # of hen
                {x: 2},
            ]
            ? bag
            :   rope: 1
        Health: *h
        Spin: *s
        Label: plain, over
          two lines
        enabled: false

    ship:
        from: ship.yaml
        remove:
        - Spin  # of ship
        overrides:
            barrel:
                Target: ../../../hen
                children:
                    smoke:   # of smoke
overrides:
    turret: {Spin: 4}
    yard/fox:
        Player:
...
# of level
"##;

const BRACKETS: &str = r##"from: [ship.yaml]
remove: [Health]
Plot: {first: a, beats: {a: {deeds: [Pause: 1, Chase: {prey: pier/crane}], then: [b]}, b: Rest}}
children:
  pier: {Player, Transform: {scale: 2, rotation: [0, 30, 0]}, children: {crane: { Target: ../../sight , Player: }}}  # of pier
  sight: {Spin: 3, children: {lens: ~}}
  west: &lamp
    Transform: {translation: &spot [1, 2, 3]}
    children:
      flame: {MeshRenderer: &glow {mesh: {Sphere: {radius: 2}}, material: &paint {base_color: "#ffd890"}}, Transform: }
  east: {<<: [*lamp], Transform: {translation: *spot}}
  twin: *lamp
  raft: {"from":"armed.yaml","Transform":{},"MeshRenderer":{material: *paint}, events: [Give: {by: ../pier}]}
  buoy: {
    Transform: ,  # of buoy
    MeshRenderer: *glow
    }"##;

const ARMED: &str = "from: ship.yaml\nGuard: {bag: {shot: 3}, order: {Patrol: {posts: [sight]}}}\noverrides:\n  turret/barrel: {Plot: [Rest]}\nchildren:\n  boat: {from: ship.yaml, Spin: 2}\n";
const NAMES: [&str; 9] = ["a", "b", "turret", "barrel", "sight", "Spin", "no", "x, y: z/#", "é"];

fn deed(random: &mut Random, prey: Entity) -> Deed {
    match random.below(4) {
        0 => Deed::Rest,
        1 => Deed::Say((*random.pick(&NAMES).unwrap()).into()),
        2 => Deed::Pause(random.below(3) as f32),
        _ => Deed::Chase { prey, speed: random.below(2) as f32 },
    }
}

fn vary_list<T>(random: &mut Random, list: &mut Vec<T>, new: T) {
    let index = random.below(list.len() + 1);
    match random.below(5) {
        0 if index < list.len() => _ = list.remove(index),
        1 if index < list.len() => list[index] = new,
        2 => list.reverse(),
        _ => list.insert(index, new),
    }
}

fn vary_plot(random: &mut Random, plot: &mut Plot, prey: Entity) {
    let (name, deed) = (format!("b{}", random.below(3)), deed(random, prey));
    let mut deeds = Vec::from_iter(plot.beats.values().filter_map(|beat| beat.deed.clone()));
    match random.below(7) {
        0 => _ = plot.beats.remove(&name),
        1 => plot.beats.entry(name).or_default().deed = Some(deed).filter(|_| random.chance(0.8)),
        2 => vary_list(random, &mut plot.beats.entry(name).or_default().deeds, beat(deed, &[])),
        3 => vary_list(random, &mut plot.beats.entry(name.clone()).or_default().then.0, name),
        _ => {
            vary_list(random, &mut deeds, deed);
            *plot = deeds.into();
        }
    }
}

fn vary<T: Component + Clone + Default>(
    desk: &mut Desk,
    entity: Entity,
    change: impl FnOnce(&mut T),
) -> Result<(), String> {
    let mut component = desk.world().get::<T>(entity).cloned().unwrap_or_default();
    change(&mut component);
    desk.attempt_to_set(entity, &component)
}

fn set_something(desk: &mut Desk, random: &mut Random, entity: Entity, other: Entity) -> Result<(), String> {
    let (small, name) = (random.below(4) as u8, *random.pick(&NAMES).unwrap());
    let number = f32::from(small);
    match random.below(13) {
        0 => desk.attempt_to_set(entity, &Spin(number)),
        1 | 2 => desk.attempt_to_set(entity, &Target(other)),
        3 => desk.attempt_to_set(entity, &Label(name.repeat(small.into()))),
        4 => vary(desk, entity, |it: &mut Health| {
            *[&mut it.max, &mut it.current][random.below(2)] = [3, 80, 100, 7][usize::from(small)]
        }),
        5 | 6 => vary(desk, entity, |it: &mut Transform| match random.below(3) {
            0 => it.translation[random.below(3)] = number,
            1 => it.rotation = Quat::from_rotation_y(random.range(-1.0..1.0) * number),
            _ => it.scale = Vec3::splat(number),
        }),
        7 | 8 => vary(desk, entity, |it: &mut Guard| match random.below(6) {
            0 => it.order = Order::Wait(Duration::from_millis(small.into())),
            1 => it.order = Order::Go(small as i8, -1),
            2 if let Order::Patrol { posts, .. } = &mut it.order => vary_list(random, posts, other),
            2 => it.order = Order::Patrol { speed: number, posts: vec![other] },
            3 => _ = it.bag.insert(name.into(), small),
            4 => _ = it.bag.pop_first(),
            _ => vary_list(random, &mut it.route, Vec2::splat(number)),
        }),
        9 if desk.world().has::<Transform>(entity) => {
            vary(desk, entity, |it: &mut MeshRenderer| match random.below(2) {
                0 => it.mesh = Mesh::sphere(number + 0.5).into(),
                _ => it.material = Material::clone(&it.material.get().unwrap()).with_metallic(number / 4.0).into(),
            })
        }
        _ => vary(desk, entity, |it: &mut Plot| vary_plot(random, it, other)),
    }
}

/// Checks that a copy is as its original, with paths into that now leading into the copy.
fn duplicate(desk: &mut Desk, entity: Entity, name: &str) -> Result<(), String> {
    let (before, original) = (desk.describe(), desk.world().path(entity));
    desk.attempt(PrefabEdit::Duplicate { entity, name })?;
    let world = desk.stage.game.world();
    let copy = world
        .children(world.parent(entity).unwrap())
        .find(|&it| world.get::<Name>(it).unwrap().as_str() == name)
        .unwrap();
    let [one, other] = [entity, copy].map(|top| Vec::from_iter([top].into_iter().chain(world.descendants(top))));
    assert_eq!(one.len(), other.len(), "{original}\n{}", desk.file.text());
    for (&from, &to) in one.iter().zip(&other) {
        for of in world
            .component_types(from)
            .filter(|of| ["Target", "Plot", "Guard", "Spin", "Health"].contains(&&*of.to_string()))
        {
            let mut value = world.value(from, of).unwrap();
            value.map_entities(&mut |it| *it = one.iter().position(|own| own == it).map_or(*it, |index| other[index]));
            assert_eq!(Some(value), world.value(to, of), "{original} as {name}\n{}", desk.file.text());
        }
    }
    let prefix = format!("{}/", world.path(copy));
    assert_alike(
        &Vec::from_iter(desk.describe().into_iter().filter(|line| !line.starts_with(&prefix))),
        &before,
        desk.file.text(),
    );
    Ok(())
}

fn edit_something(desk: &mut Desk, random: &mut Random) -> Result<(), String> {
    let (root, world) = (desk.root, desk.stage.game.world());
    let all = Vec::from_iter([root].into_iter().chain(world.descendants(root)));
    let ([entity, other], name) = ([(); 2].map(|()| *random.pick(&all).unwrap()), *random.pick(&NAMES).unwrap());
    let from = *random.pick(&[None, Some("ship.yaml"), Some("armed.yaml")]).unwrap();
    let edit = match random.below(22) {
        _ if all.len() > 40 => PrefabEdit::Delete { entity },
        0 => PrefabEdit::Delete { entity },
        1 => PrefabEdit::Add { parent: entity, name, from },
        2 => return duplicate(desk, entity, name),
        3 | 4 => PrefabEdit::Rename { entity, name },
        5 | 6 => PrefabEdit::Move { entity, parent: other, before: None },
        7 if entity != other => {
            PrefabEdit::Move { entity, parent: world.parent(other).unwrap_or(root), before: Some(other) }
        }
        8 => PrefabEdit::Enable { entity, enabled: random.chance(0.5) },
        9 | 10 => {
            let types = Vec::from_iter(world.component_types(entity).filter(|of| of.to_string() != "MeshRenderer"));
            PrefabEdit::Remove { entity, of: *random.pick(&types).unwrap() }
        }
        _ => return set_something(desk, random, entity, other),
    };
    desk.attempt(edit)
}

fn edit_at_random(text: &str, seed: u64) {
    // Each comment is numbered, and its owner noted.
    let mut desk = Desk::with(&[("level.yaml", text), ("ship.yaml", SHIP), ("armed.yaml", ARMED)]);
    let (mut pieces, mut comments) = (text.split("# of "), Vec::new());
    let mut numbered = pieces.next().unwrap().to_owned();
    for (number, piece) in pieces.enumerate() {
        let (world, name) = (desk.stage.game.world(), piece.lines().next().unwrap());
        let owner = world.descendants(desk.root).find(|&it| world.get::<Name>(it).unwrap().as_str() == name);
        comments.push((format!("# {number} of "), owner.unwrap_or(desk.root)));
        numbered += &format!("# {number} of {piece}");
    }
    desk.file.set_text(numbered);

    let (mut random, mut made) = (Random::new(seed), 0);
    for _ in 0..EDITS {
        let before = desk.file.text().to_owned();
        match edit_something(&mut desk, &mut random) {
            Ok(()) => made += 1,
            Err(reason) => assert!(REASONS.iter().any(|known| reason.contains(known)), "{reason}\n{before}"),
        }
        for (comment, _) in comments.iter().filter(|(_, owner)| desk.stage.game.world().contains(*owner)) {
            assert!(desk.file.text().contains(comment), "`{comment}` of\n{before}\nis not in\n{}", desk.file.text());
        }
    }
    assert!(made > EDITS / 2, "only {made} edits were made");
}

const EDITS: usize = 120;
const REASONS: [&str; 12] = [
    "comes from",
    "is inherited",
    "already",
    "the root of a file",
    "into itself",
    "is no child",
    "that a file can set",
    "requires",
    "would break the path",
    "from outside it",
    "Override that field too",
    "can only be removed there",
];

#[test]
fn the_samples_keep_every_character_that_an_edit_is_not_about() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/assets");
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let world = game.add_module(AssetServer::new(samples)).add_module(Prefabs).world_mut();
    world.assets().set_tolerant(true);
    for path in ["cutscene/level.yaml", "inn/inn.yaml", "inn/room.yaml", "lanterns/scene.yaml", "sandbox/level.yaml"] {
        let (root, mut file) = (world.spawn(()), PrefabFile::open(world, path).unwrap());
        let text = file.text().to_owned();
        file.edit(world, root, PrefabEdit::Rename { entity: root, name: "renamed" }).unwrap();
        assert_eq!(file.text().replacen("name: renamed\n", "", 1), text);
    }
}

fn seeds() -> std::ops::Range<u64> {
    std::env::var("SEED").map_or(0..1, |seed| seed.parse().map(|seed| seed..seed + 1).unwrap())
}

#[test]
fn a_file_in_blocks_stays_true() {
    seeds().for_each(|seed| edit_at_random(BLOCKS, seed));
}

#[test]
fn a_file_in_brackets_stays_true() {
    seeds().for_each(|seed| edit_at_random(BRACKETS, seed));
}
