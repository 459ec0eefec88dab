//! Whole pictures, compared loosely with the ones in `references/`. They catch what no assertion on a pixel thought of.

use std::path::Path;

use leveret_assets::Texture;

use crate::stage::Picture;

/// Drivers place edges and filter textures differently, so squares of this side are averaged.
const BLOCK: u32 = 4;
/// How far a channel of a square may be off, and the share of squares that may be off by more.
const TOLERANCE: f32 = 8.0;
const OUTLIERS: f32 = 0.005;

impl Picture {
    /// Leaves a picture that differs in Cargo's folder for tests' files, to be looked at and perhaps copied over.
    #[track_caller]
    pub fn resembles(&self, name: &str) {
        let file = Path::new(name).with_extension("png");
        let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/references").join(&file);
        let complaint = match Texture::load(&reference) {
            Ok(expected) if expected.size() != self.0.size() => format!("the reference is {expected:?}"),
            Ok(expected) => match share_that_differs(&expected, &self.0) {
                share if share <= OUTLIERS => return,
                share => format!("{:.1}% of it differs from {}", share * 100.0, reference.display()),
            },
            Err(error) => error.to_string(),
        };
        let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
        self.0.save_png(&found).unwrap();
        panic!("{complaint}. The picture is in {}", found.display());
    }
}

fn share_that_differs(first: &Texture, second: &Texture) -> f32 {
    let blocks = first.size() / BLOCK;
    let differs = |&block: &u32| {
        let (left, top) = (block % blocks.x * BLOCK, block / blocks.x * BLOCK);
        let places = (0..BLOCK * BLOCK).map(move |at| (left + at % BLOCK, top + at / BLOCK));
        (0..3).any(|channel| {
            let gaps = places
                .clone()
                .map(|(x, y)| f32::from(first.pixel(x, y)[channel]) - f32::from(second.pixel(x, y)[channel]));
            gaps.sum::<f32>().abs() > TOLERANCE * (BLOCK * BLOCK) as f32
        })
    };
    (0..blocks.element_product()).filter(differs).count() as f32 / blocks.element_product() as f32
}

#[test]
fn a_slight_shift_of_colour_passes_and_a_small_missing_thing_does_not() {
    let grey =
        |level, has_spot| Texture::from_fn(128, 128, |x, y| [if has_spot && x.max(y) < 12 { 0 } else { level }; 4]);
    assert_eq!(share_that_differs(&grey(100, true), &grey(104, true)), 0.0);
    assert!(share_that_differs(&grey(100, true), &grey(100, false)) > OUTLIERS);
}
