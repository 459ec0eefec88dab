//! Lines that move on by themselves.

use std::collections::BTreeMap;

use egui::{Align, Rect, pos2, vec2};
use leveret_core::prelude::*;
use leveret_systems::Preferences;
use leveret_systems::narrative::{Dialogue, SubtitleBow};

use crate::canvas::{Canvas, Face};
use crate::place::shown;
use crate::wording::Wording;
use crate::{Text, speech};

const MOST_WIDTH: f32 = 820.0;
const PADDING: egui::Vec2 = vec2(18.0, 8.0);
const GAP: f32 = 8.0;

/// Shows the timed lines of every bow at the foot of the picture, unless the player has turned subtitles off.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[non_exhaustive]
pub struct Subtitles {
    /// What to show for each of these speakers' names.
    pub names: BTreeMap<String, Text>,
    /// Whether the words of each `SubtitleBow`'s arrows are the ids of messages.
    pub messages: bool,
    /// How far above the margin they stand, to clear a HUD.
    #[data(positive_or_zero)]
    pub raise: f32,
}

/// They stand above a dialogue box that is in their way, and those that find no room are left out.
pub(crate) fn draw(canvas: &Canvas, wording: Wording, dialogue_box: Option<Rect>) {
    let (world, theme, area) = (wording.world, canvas.theme, canvas.safe_area());
    let is_wanted = world.resource::<Preferences>().is_none_or(|preferences| preferences.subtitles);
    let Some((entity, subtitles)) = shown::<Subtitles>(world).next().filter(|_| is_wanted) else { return };
    let is_low =
        |rect: &Rect| area.bottom() - rect.bottom() < (area.height() * 0.2).max((rect.top() - area.top()) / 2.0);
    let floor = dialogue_box.filter(is_low).map(|rect| rect.top() - GAP);
    let mut bottom = (area.bottom() - subtitles.raise).min(floor.unwrap_or(f32::INFINITY));
    let mut taken = dialogue_box;
    let width = MOST_WIDTH.min(area.width() - 2.0 * PADDING.x);
    for (fletcher, dialogue) in world.query::<&Dialogue>() {
        let Some(line) = dialogue.line.as_ref().filter(|_| speech::is_timed(world, fletcher, dialogue)) else {
            continue;
        };
        let words = match subtitles.messages && world.has::<SubtitleBow>(fletcher) {
            true => wording.line(fletcher, &line.text, ""),
            false => speech::words(wording, fletcher, &line.text, &line.tags),
        };
        let words = canvas.lay(&words, Face::Text(theme.text_size), width, Align::Center);
        let name = speech::speaker(wording, entity, &subtitles.names, line);
        let name = name.map(|name| canvas.lay(&name, Face::Title(theme.text_size * 0.8), width, Align::Center));
        let heading = name.as_ref().map_or(egui::Vec2::ZERO, |name| name.size);
        let size = vec2(words.size.x.max(heading.x), words.size.y + heading.y) + 2.0 * PADDING;
        let rect = Rect::from_min_size(pos2(area.center().x - size.x / 2.0, (bottom - size.y).max(area.top())), size);
        if taken.is_some_and(|taken| taken.intersects(rect)) {
            break;
        }
        canvas.fill(rect, theme.corner_radius, theme.panel.with_alpha(theme.panel.a * 0.85));
        let top = rect.top() + PADDING.y;
        name.inspect(|name| canvas.text(pos2(rect.center().x - heading.x / 2.0, top), name, theme.accent));
        canvas.text(pos2(rect.center().x - words.size.x / 2.0, top + heading.y), &words, theme.text);
        (bottom, taken) = (rect.top() - GAP, Some(rect));
    }
}
