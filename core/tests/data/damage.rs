//! Saves that are cut short or altered.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use leveret_core::SaveErrorKind;

use super::saves::{garden, meddle};
use super::*;

thread_local! {
    static LARGEST_ALLOCATION: Cell<usize> = const { Cell::new(0) };
}

struct Measuring;

#[allow(unsafe_code, reason = "an allocator")]
// SAFETY: it passes every call on.
unsafe impl GlobalAlloc for Measuring {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST_ALLOCATION.set(LARGEST_ALLOCATION.get().max(layout.size()));
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Measuring = Measuring;

/// With the checksum that its bytes now have, so that the reader goes on to them.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[20..]);
    bytes[12..20].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn small_garden() -> (Game, Vec<u8>) {
    let (mut game, _) = garden(Settings::default().with_threads(1));
    run(&mut game, 45);
    meddle(game.world_mut());
    let bytes = game.save_to_bytes().unwrap();
    (game, bytes)
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused_and_changes_nothing() {
    let (mut game, bytes) = small_garden();
    run(&mut game, 1);
    let before = game.world().state_hash();
    let mut refusal = |bytes: &[u8]| {
        let error = game.load_from_bytes(bytes).unwrap_err();
        assert_eq!(error.kind(), SaveErrorKind::Damaged);
        error.to_string()
    };
    (1..bytes.len()).for_each(|length| assert!(refusal(&bytes[..length]).contains("cut short")));
    let mut flipped = bytes.clone();
    for bit in 0..bytes.len() * 8 {
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(refusal(&flipped).contains("damaged"));
        flipped[bit / 8] = bytes[bit / 8];
    }
    assert_eq!(refusal(&[]), "cannot load the save: it is damaged: it is empty");
    assert_eq!(game.world().state_hash(), before);
}

#[test]
fn a_later_format_is_told_from_damage() {
    let (mut game, mut bytes) = small_garden();
    bytes[28] = 2;
    assert_eq!(game.load_from_bytes(&resealed(bytes)).unwrap_err().kind(), SaveErrorKind::TooNew);
}

fn mutated(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..1 + random.below(3) {
        let at = 32 + random.below(bytes.len() - 48);
        match random.below(7) {
            0 => bytes[at] = random.u64() as u8,
            1 => bytes[at] = bytes[at].wrapping_add(1),
            2 => bytes[at] = random.below(12) as u8,
            3 => bytes[at..at + 1 + random.below(8)].fill(0xff),
            4 => _ = bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            5 => _ = bytes.remove(at),
            _ => {
                let from = 32 + random.below(bytes.len() - 48);
                bytes.copy_within(from..from + 8, at);
            }
        }
    }
    resealed(bytes)
}

/// The checksum is made to match, as if the writer had had a bug. `LEVERET_MUTATIONS` asks for more.
#[test]
fn mutations_cause_no_panic_no_unsound_world_and_no_outsized_allocation() {
    let count = std::env::var("LEVERET_MUTATIONS").map_or(6000, |count| count.parse().unwrap());
    let (saves, mut random, mut loaded) = ([small_garden().1, super::migrations::old_save().0], Random::new(1), 0);
    let mut games = [false, true].map(|migrates| {
        let (mut game, _) = garden(Settings::default().with_threads(1));
        migrates.then(|| game.add_migration(1, |_| Ok(())));
        game
    });
    for round in 0..count {
        let (game, bytes) = (&mut games[round % 3 / 2], mutated(&saves[round % 5 / 4], &mut random));
        let before = game.world().state_hash();
        LARGEST_ALLOCATION.set(0);
        let outcome = game.load_from_bytes(&bytes);
        assert!(LARGEST_ALLOCATION.get() < 4 << 20, "round {round} allocated {} bytes", LARGEST_ALLOCATION.get());
        match outcome {
            Ok(()) => {
                loaded += 1;
                game.world().audit();
                // The garden grows with each step, and its own sums may overflow now.
                game.world_mut().time_mut().set_max_steps(2);
                let failure = game.frame(Time::DEFAULT_STEP).err().map(|error| error.to_string());
                assert!(failure.as_ref().is_none_or(|text| text.contains("overflow")), "{failure:?}");
                game.world().audit();
            }
            Err(error) => {
                assert!(!error.to_string().contains("panicked"), "round {round}: {error}");
                assert_eq!(game.world().state_hash(), before, "round {round}: {error}");
            }
        }
    }
    assert!((count / 20..count * 19 / 20).contains(&loaded), "both outcomes are tried");
}
