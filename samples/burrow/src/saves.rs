//! The one save: writing it, and continuing from it.

use leveret::SaveError;
use leveret::prelude::*;
use leveret::ui::ScreenFade;

const FILE: &str = "burrow.save";

pub struct Saves;

impl Module for Saves {
    fn build(self, game: &mut Game) {
        game.add_system(save_and_load).add_system(offer_to_continue);
    }
}

/// Saves when the frame has ended.
#[derive(Event)]
#[event(everyone)]
struct SaveGame;

/// Loads the save when the frame has ended.
#[derive(Event)]
#[event(everyone)]
struct LoadGame;

// These tell everyone how that went. The menus show them as notices.
#[derive(Event)]
struct Saved;

#[derive(Event)]
struct SaveFailed;

#[derive(Event)]
struct LoadFailed;

/// A menu item that is there only if there is a save.
#[derive(Component)]
struct NeedsSave;

#[system]
mod save_and_load {
    use super::*;

    struct Inputs {
        folder: Res<SaveFolder>,
    }

    fn on_save(inputs: &Inputs, _: &SaveGame, cx: &mut Context) {
        let file = inputs.folder.file(FILE);
        cx.between_frames(|game| match game.save(file) {
            Ok(()) => game.world_mut().send(To::Everyone, Saved),
            Err(error) => fail(game.world_mut(), error, SaveFailed),
        });
    }

    fn on_load(inputs: &Inputs, _: &LoadGame, cx: &mut Context) {
        let file = inputs.folder.file(FILE);
        cx.between_frames(|game| match game.load(file) {
            Ok(()) => fade_in(game.world_mut()),
            Err(error) => fail(game.world_mut(), error, LoadFailed),
        });
    }

    fn fail(world: &mut World, error: SaveError, notice: impl Event) {
        world.report(error);
        world.send(To::Everyone, notice);
    }

    /// The save brought back a clear screen, which would be a jolt after the title's fade.
    fn fade_in(world: &mut World) {
        if let Some(fade) = world.resource_mut::<ScreenFade>() {
            fade.opacity = 1.0;
        }
        world.send(To::Everyone, StartFade::new(0.0, 0.8));
    }
}

/// It knows before the menu shows, so that the focus starts on it.
#[system]
mod offer_to_continue {
    use super::*;

    struct Inputs {
        _needs_save: Required<NeedsSave>,
        folder: Res<SaveFolder>,
    }

    struct Outputs {
        item: Required<MenuItem>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.item.available = inputs.folder.file(FILE).exists();
    }

    /// The first save was written while there was none.
    fn after_load(outputs: &mut Outputs) {
        outputs.item.available = true;
    }

    fn on_saved(outputs: &mut Outputs, _: &Saved) {
        outputs.item.available = true;
    }
}
