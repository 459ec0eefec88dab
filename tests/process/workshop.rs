//! A game to edit, which tells through files what it and the editor's panels hold.

use std::fs;

use leveret::assets::Framing;
use leveret::editor::GameEditors;
use leveret::prelude::*;

/// The camera looks straight at the crate.
pub const SCENE: &str = "children:
  camera: {Camera: {priority: 1}, Transform: {translation: [0, 0.5, 6]}}
  floor: {Body: {kind: Static}, Collider: {shape: Plane}}
  crate:
    Aerial:
    Body: {mass: 2} # in kilograms
    Collider:
    MeshRenderer:
    Transform: {translation: [0, 0.5, 0]}
";

pub fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_module(Physics).add_system(tell_state).add_editor(|ui, _: &mut Aerial| ui.add_plugin(TellWidgets));
    let scene = game.world_mut().load_now("workshop.yaml")?;
    game.world_mut().load_scene(&scene);
    game.world_mut().insert_resource(Beats(0));
    Ok(())
}

/// So that no reader finds half of it.
fn tell(file: &str, lines: impl IntoIterator<Item = String>) {
    fs::write("unfinished", String::from_iter(lines.into_iter().map(|line| line + "\n"))).unwrap();
    fs::rename("unfinished", file).unwrap();
}

/// Its editor is the way to the editor's egui context.
#[derive(Component, Default)]
struct Aerial(bool);

struct TellWidgets;

impl egui::Plugin for TellWidgets {
    fn debug_name(&self) -> &'static str {
        "tell widgets"
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        ui.enable_accesskit();
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let lines = nodes.filter_map(|(_, node)| {
            let bounds = node.bounds()?;
            Some(format!(
                "{}: {:.0} {:.0}",
                node.label()?,
                (bounds.x0 + bounds.x1) / 2.0,
                (bounds.y0 + bounds.y1) / 2.0
            ))
        });
        tell("widgets", lines);
    }
}

/// Counts idle frames too.
#[derive(Resource)]
#[data(transient)]
struct Beats(u64);

#[system]
mod tell_state {
    use super::*;

    fn frame_start(world: &mut World) {
        let beats = world.resource_mut::<Beats>().unwrap();
        beats.0 += 1;
        let (beats, entity) = (beats.0, world.find("workshop/crate").unwrap());
        let (actions, pair) = (world.resource::<Actions>().unwrap(), |pair: Vec2| format!("{} {}", pair.x, pair.y));
        let view = world.resource::<Framing>().map(|view| [view.corner, view.size].map(|it| pair(it.as_vec2())));
        let lines = [
            format!("beats: {beats}"),
            format!("has played: {}", world.time().frame() > 0),
            format!("view: {}", view.map_or("none".into(), |view| view.join(" "))),
            format!("mass: {}", world.resource::<Space>().unwrap().body(entity).map_or(0.0, |body| body.mass)),
            format!("window: {}", pair(actions.window_size().as_vec2())),
            format!("cursor: {}", actions.cursor().map_or("none".into(), pair)),
            format!("jumps: {}", actions.held("jump")),
        ];
        tell("state", lines);
    }
}
