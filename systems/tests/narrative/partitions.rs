//! Partitions make choosing quick, and change nothing else.

use leveret_core::reflect::DataError;

use crate::stage::*;

const FLAGS: [&str; 3] = ["Concept", "Who", "Place"];
const SYMBOLS: [&str; 3] = ["X", "Y", "Z"];

fn random_row(random: &mut Random, index: usize) -> ArrowRow {
    let symbols = FLAGS.iter().filter_map(|flag| {
        let test = *random.pick(&[None, None, Some("="), Some("="), Some("="), Some("!=")])?;
        Some(format!("{flag} {} {}", test?, random.pick(&SYMBOLS)?))
    });
    let mut criteria = Vec::from_iter(symbols);
    let mut one_of = |texts: &[&str]| (*random.pick(texts).unwrap()).to_owned();
    criteria.extend(Some(one_of(&["", "", "Hp > 3", "Hp <= 5"])).filter(|text| !text.is_empty()));
    ArrowRow::new(format!("A{index}"), criteria.join(", "))
        .with_priority(one_of(&["0", "0", "1", "1", "2", "COND"]))
        .with_busy(one_of(&["", "QUEUE", "QUEUE", "FRONT_OF_QUEUE", "INTERRUPT", "INTERRUPT_CLEAR_QUEUE", "DELETE"]))
        .with_uses(one_of(&["", "", "", "2"]))
}

fn random_attempt(random: &mut Random) -> Attempt {
    FLAGS.into_iter().fold(Attempt::default(), |attempt, flag| match random.below(8) {
        0 => attempt,
        1 => attempt.with(flag, 1.0),
        2 | 3 => attempt.with_all(flag),
        _ => attempt.with(flag, *random.pick(&["x", "y", "z", "other"]).unwrap()),
    })
}

/// All that happens in the game of a seed.
fn play(seed: u64, partitions: &[&str]) -> (Vec<Delivery>, Vec<String>, Vec<ArrowId>) {
    let random = &mut Random::new(seed);
    let rows = Vec::from_iter((0..1 + random.below(30)).map(|index| random_row(random, index)));
    let archer = Archer::default()
        .with_ties(*random.pick(&[Ties::Queue, Ties::Stack, Ties::Random]).unwrap())
        .with_discard(random.chance(0.7))
        .with_loops(random.chance(0.5))
        .with_include_bundles(random.chance(0.5))
        .with_include_higher_priorities(random.chance(0.5))
        .with_avoid_last(random.below(3) as u32)
        .with_partitions(partitions.iter().copied())
        .with_seed(seed);
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let (world, count) = (game.add_bow::<NotingBow>().world_mut(), rows.len());
    let bow = NotingBow { is_slow: random.chance(0.5), ..NotingBow::default() };
    let barks = world.spawn((Fletcher::new(Quiver::from_rows(rows)), bow, archer));

    let mut deliveries = Vec::new();
    for _ in 0..60 {
        let one = ArrowBundle::new([format!("A{}", random.below(count))]);
        match random.below(12) {
            0 => world.dump_arrows(barks, &one),
            1 => world.drop_arrows(barks, &one),
            2 => world.set_flag(barks, "Hp", random.range(0.0..8.0)),
            3..6 => world.end_arrow(barks),
            _ => {
                // The report tests every rule in turn, with no help from the index.
                let attempt = random_attempt(random);
                let report = world.explain_attempt(barks, &attempt);
                let fits = |it: &&ArrowReport| matches!(it.verdict, ArrowVerdict::Won(_) | ArrowVerdict::Lost);
                if let Some(best) = report.arrows.iter().find(fits) {
                    let winner = report.winner().unwrap();
                    let is_drawn = matches!(winner.verdict, ArrowVerdict::Won(WinReason::Drawn(_)));
                    assert!(winner == best || is_drawn && winner.priority == best.priority, "seed {seed}: {report}");
                }
                deliveries.push(world.attempt(barks, &attempt));
            }
        }
    }
    assert_eq!(world.take_faults(), [""; 0]);
    (deliveries, world.get::<NotingBow>(barks).unwrap().notes.clone(), world.held_arrows(barks))
}

#[test]
fn partitions_never_change_the_choice() {
    let mut sent = 0;
    for seed in 0..120 {
        let expected = play(seed, &[]);
        for partitions in [&["Who"][..], &["Place", "Concept", "Who"], &["Hp", "Concept", "Unused", "concept"]] {
            assert_eq!(play(seed, partitions), expected, "seed {seed} with {partitions:?}");
        }
        sent += expected.1.len();
    }
    assert!(sent > 1000, "{sent}");
}

#[derive(Component)]
struct SilentBow;

impl Bow for SilentBow {
    type Payload = ();

    fn parse(_: &Arrow, _: &[&str]) -> Result<(), DataError> {
        Ok(())
    }

    fn send(world: &mut World, shot: &Shot, (): &()) {
        world.end_arrow(shot.fletcher);
    }
}

#[test]
fn steady_attempts_and_frames_allocate_nothing() {
    let rows = Vec::from_iter((0..60).map(|row| format!("A{row},{},\"Who = W{}, Hp > 1\"", row % 3, row % 2)));
    let archer = Archer::default()
        .with_loops(true)
        .with_include_higher_priorities(true)
        .with_avoid_last(2)
        .with_partitions(["Who"]);
    let mut stage = Stage::new(&Vec::from_iter(rows.iter().map(String::as_str)), archer);
    stage.game.add_bow::<SilentBow>().world_mut().remove::<NotingBow>(stage.barks).unwrap();
    stage.game.world_mut().insert(stage.barks, SilentBow).unwrap();
    stage.set("Hp", 2);
    stage.run(0.1);

    let attempts = ["W0", "W1", "Nobody"].map(|who| Attempt::default().with("Who", who));
    let mut round = || attempts.iter().cycle().take(300).filter(|it| stage.attempt(it).is_accepted()).count();
    round();
    assert_eq!(allocation_counter::measure(|| assert_eq!(round(), 200)).count_total, 0);
    stage.run(0.1);
    assert_eq!(allocation_counter::measure(|| stage.run(0.1)).count_total, 0);
}
