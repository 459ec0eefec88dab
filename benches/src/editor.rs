//! What the editor costs: closed, with a large tree, and for one edit.

use std::fmt::Write;

use leveret_assets::{AssetServer, Prefabs, WorldAssets, WorldPrefabs};
use leveret_core::Error;
use leveret_core::prelude::*;
use leveret_core::reflect::{Subject, Value};
use leveret_editor::Editor;
use leveret_systems::Transforms;
use serde::{Deserialize, Serialize};

use crate::Contender;
use crate::measure::{Sampler, median, take_turns};

/// What the editor is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    /// Closed, over a game of 100,000 entities in which nothing moves.
    Closed,
    /// Open on that game, whose entities are all rows of the tree.
    Tree,
    /// As that, with a letter typed into the search or taken out in each frame.
    Searching,
    /// A value is set and committed in each frame, in a scene whose file has so many entities.
    Editing(usize),
}

impl Use {
    /// Those that are measured.
    pub const ALL: [Self; 6] =
        [Self::Closed, Self::Tree, Self::Searching, Self::Editing(100), Self::Editing(1_000), Self::Editing(10_000)];

    /// For a table.
    pub fn name(self) -> String {
        match self {
            Self::Closed => "Closed, 100,000 entities".into(),
            Self::Tree => "Open, 100,000 rows unfolded".into(),
            Self::Searching => "Typing a search of those".into(),
            Self::Editing(entities) => format!("An edit of a scene file of {entities}"),
        }
    }
}

struct Bench {
    game: Game,
    editor: Option<(Editor, Use)>,
    context: egui::Context,
    subject: Entity,
    frames: u64,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new(what: Use, has_editor: bool, threads: usize) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut game, folder) = (Game::with_settings(Settings::default().with_threads(threads)), tempfile::tempdir()?);
        game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(Transforms);
        let world = game.world_mut();
        let root = if let Use::Editing(entities) = what {
            let mut text = String::from("children:\n");
            for number in 0..entities {
                writeln!(text, "  rock {number}:\n    Transform: {{translation: [{number}, 0, 0]}}")?;
            }
            std::fs::write(folder.path().join("level.yaml"), text)?;
            let scene = world.load_now("level.yaml")?;
            world.load_scene(&scene)
        } else {
            let root = world.spawn(Name::new("level"));
            for number in 1..100_000 {
                world.spawn_child(root, (Name::new(format!("rock {number}")), Transform::default()))?;
            }
            root
        };
        let subject = world.children(root).last().ok_or("the level is empty")?;
        let mut editor = if what == Use::Closed { Editor::closed(&mut game) } else { Editor::open(&mut game) };
        editor.desk(&mut game).select([subject]);
        let (editor, context) = (has_editor.then_some((editor, what)), egui::Context::default());
        let mut bench = Self { game, editor, context, subject, frames: 0, _folder: folder };
        bench.time(3);
        Ok(bench)
    }

    /// Clicks the search field, which is at the top left, and then types.
    fn typing(&self) -> Vec<egui::Event> {
        let (pos, button, modifiers) = (egui::pos2(150.0, 66.0), egui::PointerButton::Primary, Default::default());
        let key = egui::Key::Backspace;
        match self.frames {
            ..2 => Vec::new(),
            2 => [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers }).into(),
            3 => vec![egui::Event::Text("rock".into())],
            frame if frame % 2 == 0 => vec![egui::Event::Text("s".into())],
            _ => vec![egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }],
        }
    }
}

impl Contender for Bench {
    fn step(&mut self) {
        self.frames += 1;
        let events = if matches!(self.editor, Some((_, Use::Searching))) { self.typing() } else { Vec::new() };
        let (game, play) = (&mut self.game, |game: &mut Game| game.frame(Time::DEFAULT_STEP));
        let Some((editor, what)) = &mut self.editor else { return play(game).expect("no system fails") };
        editor.frame::<Error>(game, play).expect("no system fails");
        if let Use::Editing(_) = what {
            let (subject, height) = (Subject::component::<Transform>(self.subject), Value::Float(self.frames as f64));
            let mut desk = editor.desk(game);
            desk.set(subject, &["translation", "y"], height).and_then(|()| desk.commit()).expect("any height will do");
        }
        if editor.is_open() {
            let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 900.0)));
            let input = egui::RawInput { screen_rect, events, ..Default::default() };
            let mut output = self.context.run_ui(input, |ui| editor.show(ui, game));
            output.textures_delta.clear();
            std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        }
    }

    /// Whether it did what it was meant to.
    fn result(&mut self) -> Vec<f32> {
        let did = match &mut self.editor {
            Some((_, Use::Searching)) => self.context.text_edit_focused(),
            Some((editor, Use::Editing(_))) => editor.desk(&mut self.game).has_unsaved_work(),
            Some((editor, what)) => editor.is_open() == (*what == Use::Tree),
            None => true,
        };
        vec![f32::from(did)]
    }
}

/// Microseconds for a frame with the editor and for one without, sampled in turn, and for the slowest of 30 with it.
///
/// # Errors
/// If the editor did not do what it was meant to.
pub fn measure(what: Use, threads: usize) -> Result<[f64; 3], Box<dyn std::error::Error>> {
    let (with, without) = (Bench::new(what, true, threads)?, Bench::new(what, false, threads)?);
    let [mut with, mut without] = [with, without].map(|bench| Sampler::new(Box::new(bench)));
    take_turns(vec![&mut with, &mut without]);
    let mut slowest = || (0..30).map(|_| with.contender.time(1).as_secs_f64() * 1e6).fold(0.0, f64::max);
    let slowest = median([slowest(), slowest(), slowest()]);
    match with.contender.result()[..] {
        [1.0] => Ok([with.micros(), without.micros(), slowest]),
        _ => Err(format!("the editor was not {what:?}").into()),
    }
}
