//! `leveret view`: one model, framed, lit and playing.

mod clips;
mod measure;
mod orbit;
mod panel;
mod studio;
mod subject;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use leveret::assets::LoadError;
use leveret::prelude::*;
use leveret::{Flags, clap};

use self::subject::Subject;

pub const CONTROLS: &str = "\
Drag or use the arrow keys to orbit, the wheel to zoom, and the right button or Shift to pan.
F frames the model again, Space pauses, and Escape quits.";

#[derive(clap::Args)]
pub struct Options {
    /// The model.
    file: PathBuf,

    /// Play this clip alone (default: the first, with all that move other nodes).
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,

    /// Start this far round to the right of the model's +Z side.
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| angle(text, 360.0), allow_negative_numbers = true)]
    yaw: Option<f32>,

    /// Start this far above the horizon.
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| angle(text, 90.0), allow_negative_numbers = true)]
    pitch: Option<f32>,

    /// Show the panel of clips and figures even with --headless.
    #[arg(long)]
    panel: bool,

    #[command(flatten)]
    flags: Flags,
}

/// From degrees to radians.
fn angle(text: &str, most: f32) -> Result<f32, String> {
    let degrees = text.parse().ok().filter(|degrees: &f32| degrees.abs() <= most);
    degrees.map(f32::to_radians).ok_or_else(|| format!("expected a number from -{most} to {most}"))
}

pub fn run(mut options: Options) -> ExitCode {
    if std::mem::take(&mut options.flags.check) {
        let outcome = check(&options.file, options.clip.as_deref());
        if options.flags.schema.is_none() || outcome != ExitCode::SUCCESS {
            return outcome;
        }
    }
    let name = options.file.file_name().unwrap_or_default().to_string_lossy();
    let folder = options.file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let app = App::new(format!("{name} - Leveret")).with_folder_name("leveret-view");
    app.with_flags(options.flags.clone()).with_assets(folder).run(|game| set_up(game, &options))
}

/// The app would check the model's whole folder.
fn check(file: &Path, clip: Option<&str>) -> ExitCode {
    match Model::load(file).and_then(|model| clip.map(|name| model.clip(name)).transpose()) {
        Ok(_) => _ = writeln!(io::stdout(), "checked {}: no faults", file.display()),
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn set_up(game: &mut Game, options: &Options) -> Result<(), SetupError> {
    game.add_system(subject::follow_file).add_system(orbit::move_camera).add_system(heed_keys);
    if options.panel || !options.flags.headless {
        game.add_system(panel::show_panel);
    }

    let world = game.world_mut();
    let mut actions = Actions::default();
    orbit::bind(actions.bind("quit", Key::Escape).bind("pause", Key::Space));
    world.insert_resource(actions);
    world.insert_resource(studio::environment());

    let model = open(world, &options.file)?;
    let subject = Subject::show(world, model, options.clip.as_deref(), [options.yaw, options.pitch])?;
    world.insert_resource(subject);
    Ok(())
}

/// Through the asset server, which follows edits, unless no asset could have such a path.
fn open(world: &mut World, file: &Path) -> Result<Handle<Model>, LoadError> {
    match file.file_name().and_then(|name| name.to_str()) {
        Some(name) if file.is_file() && !name.contains(['#', '\\']) => world.load_now(name),
        _ => Model::load(file).map(Handle::new),
    }
}

#[system]
mod heed_keys {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        exit: Res<Exit>,
        subject: Res<Subject>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.actions.pressed("quit") {
            outputs.exit.request();
        }
        outputs.subject.paused ^= inputs.actions.pressed("pause");
    }
}
