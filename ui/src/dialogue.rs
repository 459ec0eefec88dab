//! The box in which conversations are read and answered.

use std::collections::BTreeMap;

use egui::{Align, Pos2, Rect, pos2, vec2};
use leveret_core::prelude::*;
use leveret_systems::narrative::{Dialogue, ReadingPace, SubtitleBow, WorldNarrative};

use crate::canvas::{Canvas, Face, Laid, PADDING};
use crate::navigation::Controls;
use crate::place::shown;
use crate::scroll::{List, Scroll, Slot};
use crate::wording::Wording;
use crate::{Anchor, Subtitles, Text, speech};

const LEAST_ROWS: f32 = 2.0;
/// Without choices, the box grows to so many rows, and then scrolls.
const MOST_ROWS: f32 = 6.0;
const GAP: f32 = 14.0;
/// The box covers a piece of the HUD rather than be left with less height than this.
const LEAST_ROOM: f32 = 260.0;
const CHOICE_PADDING: egui::Vec2 = vec2(32.0, 6.0);
/// Left free at the right of the words, for the sign that there is more.
const SIGN_WIDTH: f32 = 22.0;

/// Shows the conversation of any bow, such as Ink's or Yarn's, and lets the player go on and choose.
#[derive(Clone, Debug, PartialEq, Component)]
#[non_exhaustive]
pub struct DialogueBox {
    /// Where it sits.
    pub anchor: Anchor,
    /// How wide it is, if there is room.
    #[data(range(200.0, 4000.0))]
    pub width: f32,
    /// What to show for each of these speakers' names.
    pub names: BTreeMap<String, Text>,
    /// The game's actions that still work while it has the input. The default is `pause`.
    pub passes: Vec<String>,
    /// Whether it keeps the input while a script waits for a command. It is hidden then either way.
    pub keeps_input: bool,
}

impl Default for DialogueBox {
    fn default() -> Self {
        let passes = vec!["pause".into()];
        Self { anchor: Anchor::Bottom, width: 880.0, names: BTreeMap::new(), passes, keeps_input: true }
    }
}

/// A dialogue, and the box that it shows in.
#[derive(Clone, Copy)]
pub(crate) struct Conversation<'a> {
    pub fletcher: Entity,
    dialogue: &'a Dialogue,
    entity: Entity,
    pub look: &'a DialogueBox,
}

impl Conversation<'_> {
    /// Whether it has nothing to show until its script goes on.
    pub fn is_held_up(&self) -> bool {
        self.dialogue.line.is_none() && self.dialogue.choices.is_empty()
    }
}

pub(crate) fn current(world: &World) -> Option<Conversation<'_>> {
    let (entity, look) = shown::<DialogueBox>(world).next()?;
    let has_subtitles = world.query::<&Subtitles>().next().is_some();
    let all =
        || world.query::<&Dialogue>().map(|(fletcher, dialogue)| Conversation { fletcher, dialogue, entity, look });
    let shows = |one: &Conversation| {
        let is_timed = has_subtitles && speech::is_timed(world, one.fletcher, one.dialogue);
        !one.is_held_up() && !is_timed && !world.has::<SubtitleBow>(one.fletcher)
    };
    let waits = |&Conversation { fletcher, .. }: &Conversation| {
        look.keeps_input && world.awaits_command(fletcher) && !(has_subtitles && world.has::<ReadingPace>(fletcher))
    };
    all().find(shows).or_else(|| all().find(waits))
}

/// What the player answered.
pub(crate) enum Reply {
    Next,
    Choice(usize),
}

/// How far the player has come with what shows.
#[derive(Default)]
pub(crate) struct Reading {
    /// Whose line it is, and what was written. A line stays when its choices come, and is not typed again.
    line: Option<(Entity, String)>,
    letters: f32,
    scroll: Scroll,
    choices: List,
}

struct Layout {
    panel: Rect,
    name: Option<(Laid, Rect)>,
    words: Laid,
    words_view: Rect,
    row_height: f32,
    choices: Vec<Laid>,
    slots: Vec<Slot>,
    choices_view: Rect,
}

/// The part of `area` that lies between the pieces of the HUD which are above and below the box.
fn clear_of(hud: &[Rect], look: &DialogueBox, area: Rect) -> Rect {
    let column = look.anchor.place(vec2(look.width, area.height()), Vec2::ZERO, area);
    hud.iter().filter(|piece| piece.intersects(column)).fold(area, |free, piece| {
        let rest = match piece.center().y < area.center().y {
            true => free.with_min_y(free.top().max(piece.bottom() + GAP)),
            false => free.with_max_y(free.bottom().min(piece.top() - GAP)),
        };
        // One in the middle, such as a sight, is at neither end.
        if rest.height() >= LEAST_ROOM && rest.contains(area.center()) { rest } else { free }
    })
}

impl Layout {
    fn new(canvas: &Canvas, wording: Wording, conversation: Conversation, hud: &[Rect]) -> Self {
        let (Conversation { fletcher, dialogue, entity, look }, whole) = (conversation, canvas.safe_area());
        let (mut area, size, line) = (clear_of(hud, look, whole), canvas.theme.text_size, dialogue.line.as_ref());
        let inner = look.width.min(area.width()) - 2.0 * PADDING;
        let lay = |text, tags, width| {
            canvas.lay(&speech::words(wording, fletcher, text, tags), Face::Text(size), width, Align::Min)
        };
        let name = line.and_then(|line| speech::speaker(wording, entity, &look.names, line));
        let name = name.map(|name| canvas.lay(&name, Face::Title(size * 0.9), inner - 2.0 * GAP, Align::Min));
        let tab = name.as_ref().map_or(egui::Vec2::ZERO, |name| name.size + vec2(2.0 * GAP, 8.0));
        area.min.y += tab.y / 2.0;

        let words = lay(line.map_or("", |line| &line.text), line.map_or(&[], |line| &line.tags), inner - SIGN_WIDTH);
        let choices =
            dialogue.choices.iter().map(|choice| lay(&choice.text, &choice.tags, inner - CHOICE_PADDING.x - GAP));
        let choices = Vec::from_iter(choices);
        let slots = Vec::from_iter(choices.iter().zip(&dialogue.choices).map(|(laid, choice)| Slot {
            height: laid.size.y + 2.0 * CHOICE_PADDING.y,
            takes_focus: choice.available,
        }));

        let (row_height, top) = (words.size.y / words.galley.rows.len().max(1) as f32, PADDING + tab.y / 5.0);
        let gap = if line.is_some() && !slots.is_empty() { GAP } else { 0.0 };
        // It leaves some of the scene in sight, where it can.
        let room = ((whole.height() - tab.y / 2.0) * 0.62).max(340.0).min(area.height()) - top - gap - PADDING;
        let whole_rows = |height: f32| (height / row_height).floor().clamp(1.0, MOST_ROWS) * row_height;
        let words_height = match line {
            None => 0.0,
            Some(_) if slots.is_empty() => words.size.y.max(LEAST_ROWS * row_height).min(whole_rows(room)),
            Some(_) => words.size.y.min(whole_rows((room - List::height(&slots)).max(room * 0.4))),
        };
        let choices_height = List::height(&slots).min(room - words_height).max(0.0);
        let size = vec2(inner + 2.0 * PADDING, top + words_height + gap + choices_height + PADDING);
        let panel = look.anchor.place(size, Vec2::ZERO, area);
        let words_view = Rect::from_min_size(panel.min + vec2(PADDING, top), vec2(inner, words_height));
        let choices_view = Rect::from_min_size(words_view.left_bottom() + vec2(0.0, gap), vec2(inner, choices_height));
        let name = name.map(|name| (name, Rect::from_min_size(panel.min + vec2(PADDING, -tab.y / 2.0), tab)));
        Self { panel, name, words, words_view, row_height, choices, slots, choices_view }
    }

    /// The row that holds the letter after so many, from that letter on, and from the corner of the words.
    fn untyped(&self, mut letters: usize, unit: f32) -> Option<Rect> {
        self.words.galley.rows.iter().find_map(|row| {
            let rest = row.glyphs.get(letters).map(|glyph| row.rect().with_min_x(row.pos.x + glyph.pos.x) / unit);
            letters = letters.saturating_sub(row.glyphs.len());
            rest
        })
    }
}

impl Reading {
    /// Has the next line of this fletcher typed from its start.
    pub fn forget(&mut self, fletcher: Entity) {
        self.line.take_if(|(own, _)| *own == fletcher);
    }

    /// Returns where the box is, and what the player answered.
    pub fn show(
        &mut self,
        canvas: &Canvas,
        wording: Wording,
        conversation: Conversation,
        hud: &[Rect],
        controls: &Controls,
    ) -> (Rect, Option<Reply>) {
        let written = conversation.dialogue.line.as_ref().map_or("", |line| &line.text);
        if self
            .line
            .as_ref()
            .is_none_or(|(fletcher, text)| (*fletcher, text.as_str()) != (conversation.fletcher, written))
        {
            *self = Self { line: Some((conversation.fletcher, written.into())), ..Self::default() };
        }
        let layout = Layout::new(canvas, wording, conversation, hud);
        let speed = Some(canvas.theme.letters_per_second).filter(|&speed| speed > 0.0 && layout.slots.is_empty());
        self.letters = speed.map_or(f32::INFINITY, |speed| self.letters + speed * wording.world.time().real_dt());
        let reply = match layout.slots.is_empty() {
            true => self.read(&layout, controls, canvas.unit).then_some(Reply::Next),
            false => self.choose(&layout, controls).map(Reply::Choice),
        };
        self.draw(canvas, &layout, wording.world.time().frame());
        (layout.name.map_or(layout.panel, |(_, tab)| tab.union(layout.panel)), reply)
    }

    /// A press finishes typing the page, or turns it, or else is done with the line.
    fn read(&mut self, layout: &Layout, controls: &Controls, unit: f32) -> bool {
        let (view, height) = (layout.words_view, layout.words.size.y);
        self.scroll.offset += controls.step.y as f32 * layout.row_height;
        self.scroll.work(controls, view, height);
        let foot = self.scroll.offset + view.height();
        let rows = layout.words.galley.rows.iter();
        let in_view = rows.filter(|row| row.rect().center().y / unit < foot).map(|row| row.glyphs.len()).sum::<usize>();
        let was_typed = self.letters >= in_view as f32;
        let is_pressed = controls.confirm || controls.pointer.click.is_some() && !self.scroll.is_dragged;
        if is_pressed && was_typed && foot < height - 1.0 {
            self.scroll.offset = foot.min(height - view.height());
            self.letters = in_view as f32;
        } else if is_pressed || was_typed {
            self.letters = in_view as f32;
        }
        is_pressed && was_typed && foot >= height - 1.0
    }

    fn choose(&mut self, layout: &Layout, controls: &Controls) -> Option<usize> {
        self.scroll.offset += controls.step.x as f32 * layout.row_height;
        self.scroll.work(controls, layout.words_view, layout.words.size.y);
        let click = self.choices.work(controls, layout.choices_view, &layout.slots);
        let chosen = self.choices.focus.filter(|_| controls.confirm || click.is_some());
        chosen.inspect(|_| self.choices = List::default())
    }

    fn draw(&self, canvas: &Canvas, layout: &Layout, frame: u64) {
        let (theme, view) = (canvas.theme, layout.words_view);
        canvas.panel(layout.panel);
        if let Some((name, tab)) = &layout.name {
            canvas.fill(*tab, theme.corner_radius * 0.6, theme.accent);
            canvas.text(tab.center() - name.size / 2.0, name, theme.on_accent);
        }
        let corner = view.min - vec2(0.0, self.scroll.offset);
        let words = |clip: Rect| {
            canvas.clipped(clip.intersect(view.expand2(vec2(4.0, 0.0)))).text(corner, &layout.words, theme.text)
        };
        let untyped = layout.untyped(self.letters as usize, canvas.unit).map(|rest| rest.translate(corner.to_vec2()));
        match untyped.filter(|rest| rest.center().y < view.bottom()) {
            Some(rest) => {
                words(Rect::everything_above(rest.top()));
                words(Rect::from_x_y_ranges(f32::NEG_INFINITY..=rest.left(), rest.y_range()));
            }
            None => {
                words(view.expand(4.0));
                if layout.slots.is_empty() {
                    let bob = (frame as f32 / 9.0).sin() * 2.0;
                    canvas.chevron(view.right_bottom() + vec2(-8.0, bob - 6.0), vec2(0.0, 7.0), theme.accent);
                }
            }
        }
        self.scroll.draw(canvas, view, layout.words.size.y);

        let list = canvas.clipped(layout.choices_view);
        for (index, rect) in self.choices.rects(layout.choices_view, &layout.slots).enumerate() {
            let (is_focused, bullet) = (self.choices.focus == Some(index), bullet_of(rect, layout.row_height));
            let color = match layout.slots[index].takes_focus {
                true if is_focused => theme.on_accent,
                true => theme.text,
                false => theme.muted.with_alpha(theme.muted.a * 0.55),
            };
            if is_focused {
                list.fill(rect, theme.corner_radius * 0.6, theme.accent);
                list.chevron(bullet, vec2(6.0, 0.0), color);
            } else {
                list.disc(bullet, 3.0, if layout.slots[index].takes_focus { theme.accent } else { color });
            }
            list.text(rect.min + CHOICE_PADDING, &layout.choices[index], color);
        }
        self.choices.scroll.draw(canvas, layout.choices_view, List::height(&layout.slots));
    }
}

fn bullet_of(choice: Rect, row_height: f32) -> Pos2 {
    pos2(choice.left() + CHOICE_PADDING.x / 2.0, choice.top() + CHOICE_PADDING.y + row_height / 2.0)
}
