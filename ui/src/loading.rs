//! The screen that shows while files load.

use egui::{Align, Rect, pos2, vec2};
use leveret_assets::{Assets, Color, Handle, Texture};
use leveret_core::prelude::*;
use leveret_systems::states::modes::{CurrentMode, Loading};

use crate::canvas::{Canvas, Face};
use crate::place::shown;
use crate::wording::Wording;
use crate::{ShownIn, Text};

const BAR: egui::Vec2 = vec2(460.0, 10.0);
const GAP: f32 = 22.0;
/// In seconds. Words that came at once would only flash during a quick load.
const FADE_IN: f32 = 0.4;

/// Covers everything in the `Loading` mode, with a bar of the files that have arrived.
///
/// Under a [`ShownIn`] it follows that instead. In a game with no modes it shows whenever files are loading.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[non_exhaustive]
pub struct LoadingScreen {
    /// The default is "Loading".
    pub title: Option<Text>,
    /// Words below the bar.
    pub hint: Option<Text>,
    /// A picture that fills the screen, cut to its shape.
    pub image: Option<Handle<Texture>>,
}

pub(crate) fn current(world: &World) -> Option<(Entity, &LoadingScreen)> {
    let is_loading = match world.resource::<CurrentMode>().filter(|mode| mode.root() != Entity::NONE) {
        Some(mode) => mode.is_in::<Loading>(),
        None => world.resource::<Assets>().is_some_and(|assets| assets.progress().fraction() < 1.0),
    };
    shown::<LoadingScreen>(world).find(|&(entity, _)| is_loading || ShownIn::nearest(world, entity).is_some())
}

/// How a loading screen has gone since it appeared.
#[derive(Default)]
pub(crate) struct Wait {
    seconds: f32,
    reached: f32,
}

pub(crate) fn draw(canvas: &Canvas, wording: Wording, wait: &mut Option<Wait>) {
    let Some((entity, screen)) = current(wording.world) else { return *wait = None };
    let progress = wording.world.resource::<Assets>().map(Assets::progress).unwrap_or_default();
    let (is_new, wait) = (wait.is_none(), wait.get_or_insert_default());
    wait.seconds += wording.world.time().real_dt();
    // The total grows, but the bar does not go back.
    wait.reached = wait.reached.max(progress.done as f32 / progress.total.max(1) as f32);
    // What the first frame asked for is not counted yet.
    let part = if progress.total == 0 && !is_new { 1.0 } else { wait.reached };

    let (theme, area) = (canvas.theme, canvas.safe_area());
    canvas.cover(theme.panel.with_alpha(1.0));
    let canvas = &canvas.faded((wait.seconds / FADE_IN).min(1.0).powi(2));
    let image = screen.image.as_ref().and_then(|image| Some((image, image.get()?.size().as_vec2())));
    if let Some((image, size)) = image {
        let size = vec2(size.x, size.y) * (canvas.screen.size() / vec2(size.x, size.y)).max_elem();
        canvas.image(Rect::from_center_size(canvas.screen.center(), size), image, Color::WHITE);
    }
    let lay = |text: &Text, face| canvas.lay(&wording.text(entity, text), face, area.width().min(760.0), Align::Center);
    let title = lay(screen.title.as_ref().unwrap_or(&Text::message("leveret-loading")), Face::Title(theme.title_size));
    let hint = screen.hint.as_ref().map(|hint| lay(hint, Face::Text(theme.text_size * 0.85)));
    let height = title.size.y + GAP + BAR.y + hint.as_ref().map_or(0.0, |hint| GAP + hint.size.y);
    let top = if image.is_some() { area.bottom() - GAP - height } else { area.center().y - height / 2.0 };
    let (middle, text) = (area.center().x, if image.is_some() { Canvas::outlined_text } else { Canvas::text });

    text(canvas, pos2(middle - title.size.x / 2.0, top), &title, theme.accent);
    let bar = Rect::from_center_size(pos2(middle, top + title.size.y + GAP + BAR.y / 2.0), BAR.min(area.size() * 0.8));
    canvas.bar(bar, part, theme.border.with_alpha(0.6), theme.accent);
    if let Some(hint) = hint {
        let color = if image.is_some() { theme.text } else { theme.muted };
        text(canvas, pos2(middle - hint.size.x / 2.0, bar.bottom() + GAP), &hint, color);
    }
}
