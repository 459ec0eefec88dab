//! A game in a folder of its own, and a player who reads its screen and works its devices.

use std::time::Duration;

use leveret_assets::prelude::*;
use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_systems::input::{Actions, Button, InputEvent, MouseButton};
use leveret_systems::microscenes::Microscenes;
use leveret_systems::narrative::Narrative;
use leveret_systems::states::StateMachines;
use leveret_systems::states::modes::CurrentMode;
use leveret_systems::{Preferences, Transforms};
use leveret_ui::egui::epaint::{ClippedShape, RectShape};
use leveret_ui::egui::{self, Color32, Event, Id, LayerId, Order, Pos2, Rect, Shape};
use leveret_ui::{GameUi, Gui};
use tempfile::TempDir;

/// The default theme's.
pub const ACCENT: Color32 = Color32::from_rgb(0xf4, 0xbd, 0x5a);
pub const ON_ACCENT: Color32 = Color32::from_rgb(0x1d, 0x1a, 0x20);

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Stats {
    pub coins: u32,
    pub health: f32,
    pub name: String,
    pub is_hardy: bool,
    pub mood: Mood,
}

#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub enum Mood {
    #[default]
    Calm,
    Cross,
    Merry,
}

/// Text on the screen, in pixels.
#[derive(Clone, Debug)]
pub struct Words {
    pub text: String,
    pub rect: Rect,
    pub color: Color32,
    /// The letters that no clipping hides.
    pub visible: String,
    pub font: egui::FontId,
}

pub struct Player {
    pub game: Game,
    pub folder: TempDir,
    pub scene: Entity,
}

impl Player {
    /// Writes the files, and loads none.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let (mut game, folder) = (Game::new(), tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(Transforms);
        game.add_module(StateMachines).add_module(Microscenes).add_module(Narrative).add_module(GameUi);
        Self { game, folder, scene: Entity::NONE }
    }

    pub fn new(scene: &str, files: &[(&str, &str)]) -> Self {
        Self::with_files(files).start(scene)
    }

    pub fn start(mut self, scene: &str) -> Self {
        std::fs::write(self.folder.path().join("scene.yaml"), scene).unwrap();
        let scene = self.world().load_now("scene.yaml").unwrap();
        self.scene = self.world().load_scene(&scene);
        self.frames(2);
        self
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn resource<R: Resource>(&mut self) -> &mut R {
        self.world().resource_mut().unwrap()
    }

    pub fn preferences(&mut self) -> &mut Preferences {
        self.resource()
    }

    pub fn entity(&self, path: &str) -> Entity {
        self.game.world().find_from(self.scene, path).unwrap_or_else(|| panic!("there is no `{path}`"))
    }

    pub fn get<T: Component>(&mut self, path: &str) -> &mut T {
        let entity = self.entity(path);
        self.world().get_mut(entity).unwrap()
    }

    pub fn set_enabled(&mut self, path: &str, is_enabled: bool) {
        let entity = self.entity(path);
        self.world().set_enabled(entity, is_enabled).unwrap();
        self.frames(1);
    }

    pub fn mode(&mut self) -> &'static str {
        self.resource::<CurrentMode>().current().unwrap().name()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.game.frame(Time::DEFAULT_STEP).unwrap());
    }

    pub fn wait(&mut self, seconds: f32) {
        self.game.frame(Duration::from_secs_f32(seconds)).unwrap();
    }

    pub fn edit(&mut self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), content).unwrap();
        self.world().assets().reload(name);
        self.frames(2);
    }

    /// `scale` is the display's.
    pub fn resize(&mut self, [width, height]: [u32; 2], scale: f32) {
        let mut input = egui::RawInput::default();
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        self.resource::<Gui>().resize(UVec2::new(width, height));
        self.resource::<Gui>().feed(input);
        self.frames(1);
    }

    pub fn feed(&mut self, event: InputEvent) {
        self.resource::<Actions>().feed(event);
    }

    /// Presses it for a frame. What that picks has arrived by the end.
    pub fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        for event in [InputEvent::Pressed(button), InputEvent::Released(button)] {
            self.feed(event);
            self.frames(1);
        }
    }

    pub fn mouse(&mut self, event: Event) {
        self.resource::<Gui>().feed(egui::RawInput { events: vec![event], ..Default::default() });
        self.frames(1);
    }

    /// As a window does, it tells both the GUI and the actions.
    pub fn mouse_button(&mut self, pos: Pos2, pressed: bool) {
        self.feed(if pressed { InputEvent::Pressed } else { InputEvent::Released }(MouseButton::Left.into()));
        self.mouse(Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        });
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.mouse(Event::PointerMoved(place));
        self.mouse_button(place, true);
        self.mouse_button(place, false);
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let place = self.find(text).rect.center();
        self.click_at(place);
    }

    pub fn wheel(&mut self, notches: f32) {
        let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
        self.mouse(Event::MouseWheel { unit, delta: egui::vec2(0.0, notches), phase, modifiers: Default::default() });
    }

    /// What the last frame painted, from back to front.
    pub fn shapes(&mut self) -> Vec<ClippedShape> {
        let layer = LayerId::new(Order::Background, Id::new("leveret game"));
        let all = |list: &egui::layers::PaintList| list.all_entries().cloned().collect();
        self.resource::<Gui>().context().graphics(|layers| layers.get(layer).map(all).unwrap_or_default())
    }

    /// Each filled rectangle of this colour, as far as it is not clipped.
    pub fn fills(&mut self, color: Color32) -> Vec<Rect> {
        let filled = self.shapes().into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Rect(RectShape { rect, fill, .. }) if fill == color => Some(rect.intersect(clipped.clip_rect)),
            _ => None,
        });
        filled.collect()
    }

    /// Text that is stamped several times over, for its outline or weight, comes once.
    pub fn words(&mut self) -> Vec<Words> {
        let scale = self.resource::<Gui>().context().pixels_per_point();
        let mut all = Vec::<Words>::new();
        for ClippedShape { clip_rect, shape } in self.shapes() {
            let Shape::Text(shape) = shape else { continue };
            let galley = &shape.galley;
            let letters = galley.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph)));
            let letters = letters.filter(|(row, glyph)| {
                clip_rect.contains(shape.pos + row.pos.to_vec2() + glyph.logical_rect().center().to_vec2())
            });
            let words = Words {
                text: galley.text().into(),
                rect: galley.rect.translate(shape.pos.to_vec2()) * scale,
                color: shape.fallback_color,
                visible: letters.map(|(_, glyph)| glyph.chr).collect(),
                font: galley.job.sections[0].format.font_id.clone(),
            };
            if !words.visible.is_empty() {
                all.pop_if(|last| last.text == words.text && last.rect.min.distance(words.rect.min) < 20.0 * scale);
                all.push(words);
            }
        }
        all
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.words().into_iter().map(|words| words.text).collect()
    }

    pub fn sees(&mut self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    #[track_caller]
    pub fn find(&mut self, text: &str) -> Words {
        let Some(words) = self.words().into_iter().find(|words| words.text == text) else {
            panic!("`{text}` is not among {:?}", self.texts());
        };
        words
    }

    /// The words that stand on the accent, but for a speaker's name.
    pub fn focus(&mut self) -> String {
        let focused = self.words().into_iter().filter(|words| words.color == ON_ACCENT && words.text != "Ann");
        Vec::from_iter(focused.map(|words| words.text)).join(": ")
    }

    pub fn faults(&mut self) -> String {
        self.world().take_faults().join("\n")
    }
}
