//! A game framework where a game is a tree of entities, and its systems run on all cores with no
//! locks and the same result at any thread count.
//!
//! This is the one crate that a game depends on. [`App`] parses the command line, opens a window
//! and runs the frames:
//!
//! ```no_run
//! use leveret::prelude::*;
//!
//! #[derive(Component)]
//! struct Spin(f32);
//!
//! #[system]
//! mod spin {
//!     use super::*;
//!
//!     struct Inputs {
//!         spin: Required<Spin, FromSelfOrParents>,
//!     }
//!
//!     struct Outputs {
//!         transform: Required<Transform>,
//!     }
//!
//!     fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
//!         outputs.transform.rotation *= Quat::from_rotation_y(inputs.spin.0 * cx.dt());
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     App::new("Spinning cube").run(|game| {
//!         game.add_system(spin);
//!         let world = game.world_mut();
//!         let cube = MeshRenderer::new(Mesh::cuboid(Vec3::ONE), Material::new(Color::hex(0xff8800)));
//!         world.spawn((cube, Spin(1.0)));
//!         world.spawn((Camera::default(), Transform::from_xyz(0.0, 0.0, 4.0)));
//!         Ok(())
//!     })
//! }
//! ```
//!
//! | Feature | Adds | Needs |
//! |---|---|---|
//! | `ai` | Navigation, steering and perception in the `ai` module, and behaviour trees | `physics` |
//! | `audio` (default) | The `audio` module, on kira | On Linux, ALSA's headers |
//! | `editor` | The editor, which `--editor` or F1 opens, and the `editor` module | |
//! | `gamepad` (default) | Gamepads in the window, on gilrs | On Linux, udev |
//! | `physics` (default) | The `physics` module, on PhysX | A C++ compiler |
//! | `render` (default) | The window, screenshots and the `render` module | Vulkan, to draw |
//! | `ui` (default, and part of `render`) | The `ui` module, on egui | |
//! | `xlsx` (default) | Narrative sheets in `.xlsx` workbooks | |
//! | `ink`, `yarn` | Narrative written in Ink, or in Yarn | |

#![warn(missing_debug_implementations)]

mod app;
#[cfg(feature = "audio")]
mod bus_check;
mod check;
mod crash;
mod destinations;
#[cfg(feature = "editor")]
mod editing;
mod error;
mod faults;
mod flags;
mod headless;
mod interrupt;
mod own_flags;
mod replaying;
mod session;
mod settings;
mod user_folders;
#[cfg(feature = "render")]
mod window;

pub use app::{App, SetupError};
/// For a game's own flags: `use leveret::clap;` and derive `clap::Args`.
pub use clap;
pub use flags::Flags;
#[cfg(feature = "ai")]
pub use leveret_ai as ai;
pub use leveret_assets as assets;
#[cfg(feature = "audio")]
pub use leveret_audio as audio;
pub use leveret_core::*;
#[cfg(feature = "editor")]
pub use leveret_editor as editor;
#[cfg(feature = "physics")]
pub use leveret_physics as physics;
#[cfg(feature = "render")]
pub use leveret_render_vulkan as render;
pub use leveret_systems as systems;
#[cfg(feature = "ui")]
pub use leveret_ui as ui;
pub use session::{Exit, RunStats};

/// What nearly every game uses.
pub mod prelude {
    #[cfg(feature = "ai")]
    pub use leveret_ai::prelude::*;
    pub use leveret_assets::prelude::*;
    #[cfg(feature = "audio")]
    pub use leveret_audio::prelude::*;
    pub use leveret_core::prelude::*;
    #[cfg(feature = "physics")]
    pub use leveret_physics::prelude::*;
    pub use leveret_systems::animation::{
        AnimationGraph, AnimationLayer, Animations, Animator, ClipEvent, ClipFinished, LayerMode, LookAt, Motion,
        RootMotion, TwoBoneIk,
    };
    #[cfg(feature = "ai")]
    pub use leveret_systems::behaviour::{
        BehaviourTree, BehaviourTrees, Branch, Condition, ConditionContext, GameBehaviour,
    };
    pub use leveret_systems::input::{Actions, Axis, GamepadButton, InputContexts, Key, MouseButton};
    pub use leveret_systems::microscenes::{
        ControlGraph, GameMicroscenes, GraphFinished, GraphState, GraphStatus, Listing, Microscene, Microscenes, Node,
        NodeContext, NodeTitle, Progress, Step, WorldMicroscenes, nodes, stacks,
    };
    pub use leveret_systems::narrative::{
        Archer, ArrowEnded, ArrowSent, Attempt, Attempted, ChoicesShown, Dialogue, FlagBundle, FlagChanged, Fletcher,
        GameNarrative, LineShown, LogBow, Narrative, NextLine, PickChoice, SetFlag, SubtitleBow, WorldNarrative,
    };
    pub use leveret_systems::particles::{
        ControlParticles, EmitParticles, EmitterShape, ParticleBlend, ParticleEmitter, ParticleState, Particles,
        ParticlesFinished,
    };
    pub use leveret_systems::scripts::{Access, Outcome};
    pub use leveret_systems::states::modes::{self, CurrentMode, GameModes, in_mode};
    pub use leveret_systems::states::{
        ControlMachine, GameStates, MachineStatus, SetVariable, State, StateChanged, StateChoice, StateContext,
        StateMachine, StateMachines, Variables, WorldStates,
    };
    pub use leveret_systems::tweens::Easing;
    pub use leveret_systems::{Preferences, SaveFolder, Transforms, Velocity};
    #[cfg(feature = "ui")]
    pub use leveret_ui::{
        DialogueBox, FrameTimesOverlay, Gui, Hud, HudBar, HudImage, HudText, LoadingScreen, Menu, MenuAction,
        MenuControl, MenuItem, MenuUsed, ShownIn, StartFade, Subtitles, WorldLabel, egui, gui_texture,
    };

    pub use crate::{App, Exit, RunStats, SetupError};
}

/// The manual's examples, run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/systems.md")]
#[doc = include_str!("../docs/hierarchy.md")]
#[doc = include_str!("../docs/events.md")]
#[doc = include_str!("../docs/frame.md")]
#[doc = include_str!("../docs/data.md")]
#[doc = include_str!("../docs/saves.md")]
#[doc = include_str!("../docs/input.md")]
#[doc = include_str!("../docs/replays.md")]
#[doc = include_str!("../docs/settings.md")]
#[doc = include_str!("../docs/assets.md")]
#[doc = include_str!("../docs/prefabs.md")]
#[doc = include_str!("../docs/animation.md")]
#[doc = include_str!("../docs/microscenes.md")]
#[doc = include_str!("../docs/states.md")]
#[cfg_attr(feature = "ai", doc = include_str!("../docs/behaviour.md"))]
#[cfg_attr(feature = "ai", doc = include_str!("../docs/navigation.md"))]
#[cfg_attr(feature = "ai", doc = include_str!("../docs/steering.md"))]
#[cfg_attr(feature = "ai", doc = include_str!("../docs/perception.md"))]
#[doc = include_str!("../docs/rendering.md")]
#[doc = include_str!("../docs/lights.md")]
#[doc = include_str!("../docs/sky.md")]
#[doc = include_str!("../docs/effects.md")]
#[cfg_attr(feature = "ui", doc = include_str!("../docs/hud.md"))]
#[cfg_attr(feature = "ui", doc = include_str!("../docs/menus.md"))]
#[cfg_attr(feature = "ui", doc = include_str!("../docs/languages.md"))]
#[cfg_attr(feature = "ui", doc = include_str!("../docs/gui.md"))]
#[doc = include_str!("../docs/particles.md")]
#[cfg_attr(feature = "editor", doc = include_str!("../docs/editor.md"))]
#[cfg_attr(feature = "editor", doc = include_str!("../docs/inspector.md"))]
#[doc = include_str!("../docs/graph-editor.md")]
#[cfg_attr(feature = "audio", doc = include_str!("../docs/sound.md"))]
#[doc = include_str!("../docs/narrative.md")]
#[doc = include_str!("../docs/scale.md")]
#[doc = include_str!("../docs/shaders.md")]
#[cfg_attr(feature = "physics", doc = include_str!("../docs/physics.md"))]
#[cfg_attr(feature = "physics", doc = include_str!("../docs/joints.md"))]
#[cfg_attr(feature = "physics", doc = include_str!("../docs/contacts.md"))]
#[cfg_attr(feature = "physics", doc = include_str!("../docs/vehicles.md"))]
#[cfg_attr(feature = "physics", doc = include_str!("../docs/characters.md"))]
#[cfg_attr(feature = "ink", doc = include_str!("../docs/ink.md"))]
#[cfg_attr(feature = "yarn", doc = include_str!("../docs/yarn.md"))]
mod manual {}
