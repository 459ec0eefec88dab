//! A game with an editor over it, and a pointer and keys to work it.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::rc::Rc;

use egui::{Event, Modifiers, PointerButton, Pos2, TexturesDelta, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, TestRenderer};
use leveret_assets::prelude::*;
use leveret_assets::{AssetServer, DebugDrawing, Prefabs};
use leveret_core::Error;
use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_editor::{Desk, Editor, Tab};
use leveret_render_vulkan::{GuiFrame, RenderOptions, Renderer};
use leveret_systems::Transforms;
use leveret_systems::input::InputActions;
use leveret_systems::microscenes::Microscenes;
use leveret_systems::narrative::Narrative;
use leveret_systems::particles::Particles;
use leveret_systems::states::StateMachines;
use tempfile::TempDir;

pub const SCENE: &str = "level.yaml";
const SIZE: UVec2 = UVec2::new(1600, 900);

pub struct Running {
    pub game: Game,
    pub editor: Editor,
    /// All that the game has logged.
    pub log: Vec<String>,
}

/// It derefs to egui_kittest's harness.
pub struct Rig {
    harness: Harness<'static, Running>,
    folder: Rc<TempDir>,
    textures: Rc<RefCell<TexturesDelta>>,
}

struct Textures(Rc<RefCell<TexturesDelta>>);

impl TestRenderer for Textures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.borrow_mut().append(std::mem::take(delta));
    }
}

impl Drop for Textures {
    /// egui panics at a delta that is dropped.
    fn drop(&mut self) {
        self.0.borrow_mut().clear();
    }
}

impl Rig {
    /// A stopped game with this scene.
    pub fn new(scene: &str) -> Self {
        Self::with(&[(SCENE, scene)], |_| {})
    }

    /// `set_up` runs before [`SCENE`] is loaded, if that is among the files.
    pub fn with(files: &[(&str, &str)], set_up: impl FnOnce(&mut Game)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self::start(Rc::new(folder), set_up)
    }

    /// Another run of the game, on the files as they are now.
    pub fn restart(&self, set_up: impl FnOnce(&mut Game)) -> Self {
        Self::start(self.folder.clone(), set_up)
    }

    fn start(folder: Rc<TempDir>, set_up: impl FnOnce(&mut Game)) -> Self {
        let mut game = Game::with_settings(Settings::default().with_threads(2));
        game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(InputActions);
        game.add_module(Transforms).add_module(DebugDrawing).add_module(Particles);
        game.add_module(StateMachines).add_module(Microscenes).add_module(Narrative);
        let editor = Editor::open(&mut game);
        set_up(&mut game);
        if folder.path().join(SCENE).exists() {
            let scene = game.world_mut().load_now(SCENE).unwrap();
            game.world_mut().load_scene(&scene);
        }
        let textures = Rc::<RefCell<TexturesDelta>>::default();
        let frame = |ui: &mut egui::Ui, Running { game, editor, log }: &mut Running| {
            editor.frame::<Error>(game, |game| game.frame(Time::DEFAULT_STEP)).unwrap();
            let messages = game.world_mut().take_log();
            editor.log(game, &messages);
            log.extend(messages.into_iter().map(|entry| entry.message));
            // The harness's own `ui` has a margin.
            let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ui.ctx().content_rect());
            editor.show(&mut egui::Ui::new(ui.ctx().clone(), "editor".into(), whole), game);
        };
        let builder = Harness::builder().with_size(vec2(SIZE.x as f32, SIZE.y as f32)).with_step_dt(1.0 / 60.0);
        let builder = builder.with_max_steps(1).renderer(Textures(textures.clone()));
        Self { harness: builder.build_ui_state(frame, Running { game, editor, log: Vec::new() }), folder, textures }
    }

    pub fn world(&mut self) -> &mut World {
        self.state_mut().game.world_mut()
    }

    pub fn desk(&mut self) -> Desk<'_> {
        let Running { game, editor, .. } = self.state_mut();
        editor.desk(game)
    }

    /// Such as `rig.control(Editor::play)`.
    pub fn control<T>(&mut self, call: impl FnOnce(&mut Editor, &mut Game) -> T) -> T {
        let Running { game, editor, .. } = self.state_mut();
        call(editor, game)
    }

    /// By its path from the scene's root.
    pub fn find(&self, path: &str) -> Entity {
        self.state().game.world().find(&format!("level/{path}")).unwrap_or_else(|| panic!("there is no `{path}`"))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    pub fn frames(&mut self, count: usize) {
        self.run_steps(count);
    }

    /// Selects an entity, and brings a panel to the front.
    pub fn inspect(&mut self, path: &str, tab: Tab) -> Entity {
        let entity = self.find(path);
        self.desk().select([entity]);
        self.desk().reveal(tab);
        self.frames(2);
        entity
    }

    /// Clicks the one widget with this label.
    pub fn click(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.frames(2);
    }

    pub fn shows(&self, part_of_label: &str) -> bool {
        self.query_all_by_label_contains(part_of_label).next().is_some()
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.event(Event::PointerMoved(from));
        self.event(press(from, true));
        (1..=3).for_each(|part| self.event(Event::PointerMoved(from.lerp(to, part as f32 / 3.0))));
        self.event(press(to, false));
        self.frames(2);
    }

    /// Writes the game and the editor as `NAME.png` in the folder that `LEVERET_PICTURES` names, if it is set.
    pub fn picture(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("LEVERET_PICTURES") else { return };
        let mut renderer = Renderer::offscreen(SIZE, RenderOptions::default()).unwrap();
        let primitives = self.ctx.tessellate(self.output().shapes.clone(), 1.0);
        let textures = self.textures.borrow();
        renderer.draw_with_gui(self.state().game.world(), GuiFrame::new(&primitives, 1.0, &textures)).unwrap();
        renderer.screenshot().unwrap().save_png(PathBuf::from(folder).join(name).with_extension("png")).unwrap();
    }
}

impl Deref for Rig {
    type Target = Harness<'static, Running>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}
