//! A steady frame allocates nothing. The count is each thread's own, and this game has one.
#![allow(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::studio::*;

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: passes everything on to the system's allocator. The default `realloc` calls `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[test]
fn thousands_of_moving_emitters_and_the_music_allocate_only_the_buffer() {
    let mut studio = Studio::new();
    let piece = studio.load("stairs.ogg", STAIRS).unwrap();
    studio.world().send(To::Everyone, PlayMusic::new(piece).with_fade(9.0));
    studio.world().send(To::Everyone, SetBusVolume::new("effects", 0.5).with_fade(9.0));
    let hive = studio.spawn((Transform::IDENTITY, SoundBus::new("effects")));
    let bee = SoundEmitter::new(tone(200.0, 0.05)).with_looping(true);
    for index in 0..3_000_u16 {
        let place = Transform::from_xyz(f32::from(index) * 0.1, 0.0, 0.0);
        studio.world().spawn_child(hive, (bee.clone().with_autoplay(index % 3 > 0), place)).unwrap();
    }
    for frame in 0..20 {
        studio.world().get_mut::<Transform>(hive).unwrap().translation.y += 0.01;
        let before = ALLOCATIONS.get();
        studio.game.frame(FRAME).unwrap();
        assert_eq!(studio.output().take_samples().len(), 125);
        let count = ALLOCATIONS.get() - before;
        assert!(frame < 5 || count == 1, "frame {frame} made {count} allocations");
    }
    assert_eq!(studio.output().voices(), 48);
}
