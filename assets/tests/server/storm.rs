//! Random edits to a random web of files, racing the loaders.

use leveret_assets::prelude::*;
use leveret_core::Random;

use crate::fixture::*;

const FILES: usize = 12;

fn name(number: usize) -> String {
    format!("{number}.note")
}

/// A sound file needs only later ones, so that there is no cycle of needs. Any other may do anything.
fn contents(number: usize, sound: bool, random: &mut Random) -> String {
    let line = |_| match (random.below(8), random.below(FILES)) {
        (0..3, other) if other > number || !sound => format!("need {}\n", name(other)),
        (3..6, other) => format!("link {}\n", name(other)),
        (6, _) if !sound => ["oops\n", "link absent.note\n"][random.below(2)].into(),
        (_, word) => format!("say {word}\n"),
    };
    (0..3).map(line).collect()
}

fn summary(handle: &Handle<Note>) -> (String, Vec<String>) {
    assert_eq!(handle.error(), None);
    (text(handle), note(handle).links.iter().map(text).collect())
}

#[test]
fn after_any_edits_the_game_has_what_a_new_one_would_load() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut site = Site::with_threads(1 + random.below(4), &[]);
        site.assets().set_background(true);
        (0..FILES).for_each(|number| site.write(&name(number), contents(number, true, &mut random)));
        let mut held = vec![None; FILES];
        let mut unsound = [false; FILES];
        for _ in 0..60 {
            let number = random.below(FILES);
            unsound[number] = random.chance(0.3);
            site.edit(&name(number), &contents(number, !unsound[number], &mut random));
            let number = random.below(FILES);
            held[number] = random.chance(0.6).then(|| site.load(&name(number)));
            let mut arrived = held.iter().flatten().filter_map(Handle::get);
            assert!(arrived.all(|note| note.links.iter().all(Handle::is_ready)), "seed {seed}");
        }
        for number in (0..FILES).filter(|&number| unsound[number]) {
            site.edit(&name(number), &contents(number, true, &mut random));
        }
        site.assets().set_background(false);
        site.frame();

        let mut fresh = Site::new(&[]);
        (0..FILES).for_each(|number| {
            fresh.write(&name(number), std::fs::read(site.folder.path().join(name(number))).unwrap())
        });
        for handle in held.iter().flatten() {
            assert_eq!(summary(handle), summary(&fresh.load_now(handle.path().unwrap())), "seed {seed}");
        }
        let watches: Vec<_> = held.drain(..).flatten().map(|handle| note(&handle).downgrade()).collect();
        (0..2).for_each(|_| site.frame());
        assert!(watches.iter().all(|watch| !watch.is_alive()), "seed {seed}");
    }
}
