//! A game that never stops spawning and despawning, from prefabs that it keeps loading and freeing.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use leveret::clap;
use leveret::prelude::*;

pub const FOLDER: &str = "tests/process/assets";

#[derive(clap::Args)]
struct Options {
    /// Save after every frame.
    #[arg(long)]
    autosave: Option<PathBuf>,
    /// Keep a handle to this prefab.
    #[arg(long)]
    hold: Option<PathBuf>,
    /// Print each fountain's period in every frame.
    #[arg(long)]
    tell: bool,
    /// Wait in every frame for a line of input.
    #[arg(long)]
    step: bool,
    /// Obey a player.
    #[arg(long)]
    controls: bool,
    /// Play the game that is for editing.
    #[arg(long)]
    workshop: bool,
}

pub fn play() -> ExitCode {
    // Many runs have no last frame. This turns one that is never stopped into a failure.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(180));
        std::process::exit(3);
    });
    App::new("Fountains").with_assets(asset_folder!(FOLDER)).run_with(|game, options: Options| {
        game.add_system(spout).add_system(drift).add_system(oversee);
        if options.controls {
            game.add_module(crate::controls::Controls);
        }
        game.world_mut().insert_resource(Tools { autosave: options.autosave, tell: options.tell, step: options.step });
        #[cfg(all(target_os = "linux", feature = "editor", feature = "physics"))]
        if options.workshop {
            return crate::workshop::set_up(game);
        }
        let world = game.world_mut();
        world.insert_resource(Held(options.hold.map(|path| world.assets().load(path))));
        let level = world.load_now("level.yaml")?;
        world.load_scene(&level);
        Ok(())
    })
}

#[derive(Resource)]
#[data(transient)]
struct Tools {
    autosave: Option<PathBuf>,
    tell: bool,
    step: bool,
}

#[derive(Resource)]
struct Held(Option<Handle<Prefab>>);

#[derive(Component)]
struct Fountain {
    period: u64,
    prefab: Handle<Prefab>,
    #[data(default = 0)]
    returned: u64,
}

#[derive(Component, Default)]
struct Mote {
    life: u32,
    velocity: Vec3,
    picture: Option<Handle<Texture>>,
}

#[derive(Event)]
struct Returned(Entity);

#[system]
mod spout {
    use super::*;

    struct Inputs {
        assets: Res<Assets>,
        tools: Res<Tools>,
    }

    struct Outputs {
        fountain: Required<Fountain>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (fountain, frame) = (&outputs.fountain, cx.time().frame());
        if inputs.tools.tell {
            println!("period {}", fountain.period);
        }
        if frame % fountain.period == 0 {
            let grey = cx.random().below(256) as u8;
            let picture = Some(Texture::from_fn(8, 8, |_, _| [grey; 4]).into());
            let mote = Mote { life: 40 + u32::from(grey), velocity: cx.random().direction(), picture };
            cx.spawn_prefab_child(cx.entity(), &fountain.prefab, mote);
        }
        // Sparks die out between these, so their file is read each time, and frame 300 ends with it on its way.
        if frame % 50 == 0 {
            cx.spawn_prefab_child(cx.entity(), &inputs.assets.load("spark.yaml"), ());
        }
    }

    fn on_match(outputs: &mut Outputs, cx: &mut Context) {
        outputs.fountain.returned = cx.random().below(1 << 30) as u64;
    }

    fn on_event(outputs: &mut Outputs, returned: &Returned) {
        outputs.fountain.returned = outputs.fountain.returned.rotate_left(1) ^ returned.0.to_bits();
    }
}

#[system]
mod drift {
    use super::*;

    struct Outputs {
        mote: Required<Mote>,
        transform: Required<Transform>,
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.transform.translation += (outputs.mote.velocity + cx.random().direction()) * cx.dt();
        outputs.mote.life = outputs.mote.life.saturating_sub(1);
        if outputs.mote.life == 0 {
            cx.send_after(Duration::from_millis(700), To::Everyone, Returned(cx.entity()));
            cx.despawn(cx.entity());
        }
    }
}

#[system]
mod oversee {
    use super::*;

    struct Inputs {
        tools: Res<Tools>,
    }

    fn late_update(inputs: &Inputs, cx: &mut Context) {
        if inputs.tools.step {
            println!("waiting");
            std::io::stdin().read_line(&mut String::new()).unwrap();
        }
        let Some(path) = inputs.tools.autosave.clone() else { return };
        cx.between_frames(move |game| match game.save(path) {
            Ok(()) => println!("saved"),
            Err(error) => game.world_mut().report(error),
        });
    }
}
