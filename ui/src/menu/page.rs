//! What one menu shows now, in the player's language.

use leveret_core::prelude::*;
use leveret_systems::Preferences;
use leveret_systems::input::Actions;

use super::controls::{self, Cell};
use super::{Menu, MenuControl, MenuItem, items, work};
use crate::wording::Wording;
use crate::{Text, Translator, buttons};

pub(super) struct Page<'a> {
    pub entity: Entity,
    pub menu: &'a Menu,
    pub title: Option<String>,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    pub entity: Entity,
    pub item: &'a MenuItem,
    pub label: String,
    pub widget: Widget,
    pub has_submenu: bool,
}

/// What a row looks like, and how it is worked.
pub(super) enum Widget {
    Heading,
    /// The titles of the columns of bindings.
    Columns(Vec<String>),
    Button,
    Toggle {
        is_on: bool,
        words: String,
    },
    Slider {
        value: f32,
        min: f32,
        max: f32,
        step: f32,
        words: String,
    },
    Choice {
        index: usize,
        count: usize,
        words: String,
    },
    Bindings {
        action: String,
        cells: Vec<Cell>,
    },
}

impl Widget {
    pub fn toggle(is_on: bool, translator: &Translator) -> Self {
        Self::Toggle { is_on, words: translator.word(if is_on { "leveret-on" } else { "leveret-off" }) }
    }

    /// Whether it has something to the right of its label.
    pub fn is_split(&self) -> bool {
        !matches!(self, Self::Heading | Self::Button)
    }
}

impl Row<'_> {
    pub fn takes_focus(&self) -> bool {
        self.item.available && !matches!(self.widget, Widget::Heading | Widget::Columns(_))
    }
}

impl<'a> Page<'a> {
    pub fn new(wording: Wording<'a>, entity: Entity, menu: &'a Menu) -> Self {
        let (world, no_actions) = (wording.world, Actions::default());
        let actions = world.resource::<Actions>().unwrap_or(&no_actions);
        let bound = |item: &'a MenuItem| match &item.control {
            MenuControl::Binding(action) => vec![action.as_str()],
            MenuControl::Controls => controls::game_actions(actions).collect(),
            _ => Vec::new(),
        };
        let columns =
            controls::columns(actions, &Vec::from_iter(items(world, entity).flat_map(|(_, item)| bound(item))));
        let mut titles = Some(&columns);
        let mut rows = Vec::new();
        for (entity, item) in items(world, entity) {
            let row = |label, widget| Row { entity, item, label, widget, has_submenu: world.has::<Menu>(entity) };
            rows.extend(widget(wording, entity, item).map(|widget| row(label(wording, entity, item), widget)));
            for action in bound(item) {
                buttons::check_action(wording, action);
                let titles = titles.take().map(|columns| columns.iter().map(|column| column.title(wording)).collect());
                rows.extend(titles.map(|titles| row(String::new(), Widget::Columns(titles))));
                let own = item.label.as_ref().filter(|_| matches!(item.control, MenuControl::Binding(_)));
                let label = own
                    .map_or_else(|| buttons::action_name(wording.translator, action), |own| wording.text(entity, own));
                let cells = columns.iter().map(|column| column.cell(wording, actions, action)).collect();
                rows.push(row(label, Widget::Bindings { action: action.into(), cells }));
            }
        }
        let title = menu.title.as_ref().map(|title| wording.text(entity, title));
        let title = title.or_else(|| Some(label(wording, entity, world.get(entity)?)));
        Self { entity, menu, title: title.filter(|title| !title.is_empty()), rows }
    }

    /// What to say below the menu while this row and column have the focus.
    pub fn hint(&self, wording: Wording, row: &Row, column: usize) -> Option<String> {
        let label = |action: &str| {
            let is_its = |row: &&Row| matches!(&row.widget, Widget::Bindings { action: own, .. } if own == action);
            let row = self.rows.iter().find(is_its);
            row.map_or_else(|| buttons::action_name(wording.translator, action), |row| row.label.clone())
        };
        match &row.widget {
            Widget::Bindings { action, cells } => {
                Some(wording.text(row.entity, &cells.get(column)?.hint(wording, action, label)))
            }
            _ => Some(wording.text(row.entity, row.item.hint.as_ref()?)),
        }
    }
}

fn label(wording: Wording, entity: Entity, item: &MenuItem) -> String {
    match (&item.label, &item.control) {
        (Some(label), _) => wording.text(entity, label),
        (_, MenuControl::Back) => wording.translator.word("leveret-back"),
        (_, MenuControl::ResetControls) => wording.translator.word("leveret-reset-controls"),
        (_, MenuControl::Setting(setting)) => setting.label(wording.translator),
        _ => wording.world.get::<Name>(entity).map_or("", Name::as_str).into(),
    }
}

/// `None` for bindings.
fn widget(wording: Wording, entity: Entity, item: &MenuItem) -> Option<Widget> {
    let (world, translator) = (wording.world, wording.translator);
    let preferences = world.resource::<Preferences>();
    let kept = item.preference.as_ref().zip(preferences);
    let kept =
        kept.and_then(|(name, kept)| kept.number(name).map(|number| number as f32).or(kept.bool(name).map(f32::from)));
    let value = kept.or_else(|| work::read(world, entity, item.field.as_ref()?)).or(item.control.value());
    let value = value.filter(|value| value.is_finite()).unwrap_or(0.0);
    Some(match &item.control {
        MenuControl::Binding(_) | MenuControl::Controls => return None,
        MenuControl::Button(_) | MenuControl::Back | MenuControl::ResetControls => Widget::Button,
        MenuControl::Heading => Widget::Heading,
        MenuControl::Setting(setting) => setting.widget(preferences?, translator),
        MenuControl::Toggle(_) => Widget::toggle(value != 0.0, translator),
        &MenuControl::Slider { min, max, step, .. } => {
            let words = translator.translate(&Text::from("{$value}").with("value", value));
            Widget::Slider { value, min, max, step, words }
        }
        MenuControl::Choice { options, .. } => {
            let index = (value as usize).min(options.len().saturating_sub(1));
            let words = options.get(index).map(|option| wording.text(entity, option)).unwrap_or_default();
            Widget::Choice { index, count: options.len(), words }
        }
    })
}
