//! The `narrative` row: choosing among arrows with partitions, without them, and by a plain loop.

use leveret_core::prelude::*;
use leveret_core::reflect::DataError;
use leveret_systems::narrative::{
    Archer, Arrow, ArrowRow, Attempt, Bow, FlagBundle, Fletcher, GameNarrative, Quiver, Shot, WorldNarrative,
};

use crate::contender::{Contender, Entry, Side};

const CONCEPTS: usize = 20;
const SPEAKERS: usize = 10;
/// The flags that the other three criteria ask to be above some bound, with their values.
const NUMBERS: [(&str, u8); 3] = [("Health", 3), ("Hour", 4), ("Gold", 5)];
/// A step asks for each pair of a concept and a speaker once.
const ATTEMPTS: usize = CONCEPTS * SPEAKERS;

/// This many arrows.
#[derive(Clone, Copy)]
pub struct Barks(pub usize);

struct Rule {
    concept: usize,
    speaker: usize,
    bounds: [u8; 3],
    priority: usize,
}

impl Barks {
    fn rules(self) -> Vec<Rule> {
        let mut random = Random::new(11);
        let rule = |_| Rule {
            concept: random.below(CONCEPTS),
            speaker: random.below(SPEAKERS),
            bounds: [(); 3].map(|()| random.below(10) as u8),
            priority: 1 + random.below(10),
        };
        (0..self.0).map(rule).collect()
    }

    pub fn ours(self, threads: usize) -> Entry {
        Entry::new(Side::Ours, "", move || Box::new(Speaker::new(self, &["Concept", "Who"], threads)))
    }

    pub fn baseline(self, threads: usize) -> Entry {
        Entry::new(Side::Baseline, "no partitions", move || Box::new(Speaker::new(self, &[], threads)))
    }

    pub fn floor(self) -> Entry {
        Entry::new(Side::Floor, "", move || Box::new(Plain { rules: self.rules(), tally: Tally::default() }))
    }
}

/// A bow that only keeps a checksum of the rows that it is sent.
#[derive(Component, Default)]
struct Tally(u32);

impl Tally {
    fn add(&mut self, row: u32) {
        // A prime below 2^24, so that a result holds it exactly.
        self.0 = (self.0 * 31 + row + 1) % 16_777_213;
    }
}

impl Bow for Tally {
    type Payload = u32;

    const CELLS: usize = 1;

    fn parse(_: &Arrow, cells: &[&str]) -> Result<u32, DataError> {
        cells[0].parse().map_err(|_| DataError::new("it is no row"))
    }

    fn send(world: &mut World, shot: &Shot, row: &u32) {
        world.get_mut::<Self>(shot.fletcher).expect("it is the bow").add(*row);
        world.end_arrow(shot.fletcher);
    }
}

struct Speaker {
    game: Game,
    entity: Entity,
    attempts: Vec<Attempt>,
}

impl Speaker {
    fn new(barks: Barks, partitions: &[&str], threads: usize) -> Self {
        let rows = barks.rules().into_iter().enumerate().map(|(row, Rule { concept, speaker, bounds, priority })| {
            let numbers = NUMBERS.iter().zip(bounds).map(|((flag, _), bound)| format!(", {flag} > {bound}"));
            ArrowRow::new(
                format!("Row{row}"),
                format!("Concept = C{concept}, Who = W{speaker}{}", String::from_iter(numbers)),
            )
            .with_priority(priority.to_string())
            .with_payload([row.to_string()])
        });
        let mut archer = Archer::default();
        (archer.discard, archer.partitions) = (false, partitions.iter().map(|&flag| flag.into()).collect());

        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        let world = game.add_bow::<Tally>().world_mut();
        let fletcher = Fletcher::new(Quiver::from_rows(Vec::from_iter(rows)));
        let entity = world.spawn((fletcher, Tally::default(), archer, FlagBundle::default()));
        NUMBERS.iter().for_each(|&(flag, value)| world.set_bundle_flag(entity, flag, f32::from(value)));
        game.frame(Time::DEFAULT_STEP).expect("no system fails");

        let attempt = |pair| {
            let (concept, speaker) = (format!("C{}", pair % CONCEPTS), format!("W{}", pair / CONCEPTS));
            Attempt::default().with("Concept", &*concept).with("Who", &*speaker)
        };
        Self { game, entity, attempts: (0..ATTEMPTS).map(attempt).collect() }
    }
}

impl Contender for Speaker {
    fn step(&mut self) {
        for attempt in &self.attempts {
            self.game.world_mut().attempt(self.entity, attempt);
        }
        self.game.frame(Time::DEFAULT_STEP).expect("no system fails");
    }

    fn result(&mut self) -> Vec<f32> {
        Vec::from_iter(self.game.world().get::<Tally>(self.entity).map(|tally| tally.0 as f32))
    }

    fn parts(&self) -> u32 {
        ATTEMPTS as u32
    }
}

struct Plain {
    rules: Vec<Rule>,
    tally: Tally,
}

impl Plain {
    fn choices(&self) -> impl Iterator<Item = u32> {
        (0..ATTEMPTS).filter_map(|pair| {
            let fits = |(rule, _): &(&Rule, u32)| {
                (rule.concept, rule.speaker) == (pair % CONCEPTS, pair / CONCEPTS)
                    && NUMBERS.iter().zip(rule.bounds).all(|(&(_, value), bound)| value > bound)
            };
            let fitting = self.rules.iter().zip(0..).filter(fits);
            fitting.min_by_key(|(rule, _)| std::cmp::Reverse(rule.priority)).map(|(_, row)| row)
        })
    }
}

impl Contender for Plain {
    fn step(&mut self) {
        self.catch_up(1);
    }

    fn catch_up(&mut self, steps: u64) {
        let choices = Vec::from_iter(self.choices());
        (0..steps).flat_map(|_| &choices).for_each(|&row| self.tally.add(row));
    }

    fn result(&mut self) -> Vec<f32> {
        vec![self.tally.0 as f32]
    }

    fn parts(&self) -> u32 {
        ATTEMPTS as u32
    }
}
