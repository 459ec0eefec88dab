//! The glow around bright light: the scene is halved again and again, and the levels are summed on the way back up.

use leveret_assets::Bloom;
use leveret_core::math::UVec2;

use super::SCENE_FORMAT;
use super::filter::Filter;
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::{Group, ImageId};
use crate::view::View;

const SHADER: Source = ("bloom", &[include_str!("../shaders/fullscreen.wgsl"), include_str!("../shaders/bloom.wgsl")]);
const EXTRACT: Filter = Filter { name: "bloom", shader: SHADER, fragment: "extract" };
const SHRINK: Filter = Filter { fragment: "shrink", ..EXTRACT };
const GROW: Filter = Filter { fragment: "grow", ..EXTRACT };

/// The glow is shared evenly among blurs of this many doublings, which makes it fall off as a lens's glare does.
const OCTAVES: f32 = 5.0;
/// How far a level spreads light, in its own pixels.
const REACH: f32 = 2.0;
const MAX_INTENSITY: f32 = 16.0;

/// The camera's, if it would show.
pub(super) fn of(frame: &Frame, view: &View) -> Option<Bloom> {
    let shows = |bloom: &Bloom| bloom.intensity > 0.0 && bloom.radius > 0.0 && bloom.threshold < f32::INFINITY;
    frame.world.get(view.entity).copied().filter(shows)
}

/// Returns the light to add to `scene`, at half its size rounded up.
pub(super) fn add(frame: &mut Frame, view: &View, scene: ImageId) -> Result<Option<ImageId>> {
    let Some(bloom) = of(frame, view) else { return Ok(None) };
    let shares = shares(bloom.radius.min(1.0) * view.size.y as f32);
    let common = Group::default().with("bilinear", frame.clamping_sampler()?);
    let settings = frame.buffer(&[bloom.intensity.min(MAX_INTENSITY), bloom.threshold.max(0.0), 0.0, 0.0])?;

    let (mut levels, mut image, mut size) = (Vec::new(), scene, view.size);
    for share in shares {
        size = (size + UVec2::ONE) / 2;
        let inputs = common.clone().with("finer", image).with("settings", settings);
        image = if levels.is_empty() { EXTRACT } else { SHRINK }.image(frame, inputs, size, SCENE_FORMAT)?;
        levels.push((image, size, share));
    }
    let (mut glow, _, mut gathered) = levels.pop().expect("there is always one");
    for (level, size, share) in levels.into_iter().rev() {
        gathered += share;
        let inputs = common.clone().with("finer", level).with("coarser", glow);
        let inputs = inputs.with("share", frame.buffer(&[share / gathered, 0.0, 0.0, 0.0])?);
        glow = GROW.image(frame, inputs, size, SCENE_FORMAT)?;
    }
    Ok(Some(glow))
}

/// Each level's share of a glow that reaches so many pixels, from the finest level. They change smoothly with the
/// radius, so the glow is the same at any resolution. The first level stands in for those that would be finer.
fn shares(radius: f32) -> Vec<f32> {
    let widest = (radius / REACH).log2();
    let (mut shares, mut given) = (Vec::new(), 0.0);
    while given < 1.0 {
        let level = shares.len() as f32 + 1.0;
        let up_to_here = (1.0 + (level + 0.5 - widest) / OCTAVES).clamp(0.0, 1.0);
        shares.push(up_to_here - given);
        given = up_to_here;
    }
    shares
}

#[test]
fn shares_make_a_whole_and_move_one_level_when_the_radius_doubles() {
    for radius in [0.0, 1e-30, 1.0, 38.4, 324.0, 16384.0] {
        let shares = shares(radius);
        assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-5 && shares.len() <= 14, "{radius}: {shares:?}");
        assert!(shares.last() > Some(&0.0), "{radius}: {shares:?}");
    }
    let (narrow, wide) = (shares(300.0), shares(600.0));
    assert!(narrow.iter().zip(&wide[1..]).all(|(narrow, wide)| (narrow - wide).abs() < 1e-5));
}
