//! From the title to an adventure and back, with its pauses and cutscenes.

use leveret::prelude::*;
use leveret::ui::MenuUsed;

pub struct Flow;

impl Module for Flow {
    fn build(self, game: &mut Game) {
        game.add_state::<Cutscene>().add_state::<Ending>();
        game.add_system(begin_and_end).add_system(pause).add_system(skip).add_system(tick_menus);
    }
}

/// The mode in which a microscene has the hero and the camera.
#[derive(State)]
struct Cutscene;

impl State for Cutscene {}

/// The mode of the last screen.
#[derive(State)]
struct Ending;

impl State for Ending {}

/// Holds all that changes in play, so that a new game is a new copy.
#[derive(Component)]
struct Adventure {
    prefab: Handle<Prefab>,
    #[data(internal)]
    current: Option<Entity>,
}

/// Spawns the adventure.
#[derive(Event)]
struct Begin;

/// Despawns it.
#[derive(Event)]
struct End;

/// The player may skip this microscene.
#[derive(Component)]
struct Skippable;

/// Sounds its emitter when a menu below it is used.
#[derive(Component)]
struct MenuTick;

#[system]
mod begin_and_end {
    use super::*;

    struct Outputs {
        adventure: Required<Adventure>,
    }

    fn on_begin(outputs: &mut Outputs, _: &Begin, cx: &mut Context) {
        let adventure = cx.spawn_prefab_child(cx.entity(), &outputs.adventure.prefab, ());
        cx.notify_spawned(adventure);
    }

    fn on_spawned(outputs: &mut Outputs, &Spawned(adventure): &Spawned) {
        outputs.adventure.current = Some(adventure);
    }

    fn on_end(outputs: &mut Outputs, _: &End, cx: &mut Context) {
        if let Some(adventure) = outputs.adventure.current.take() {
            cx.despawn(adventure);
        }
    }
}

#[system(run_if = in_mode::<modes::Playing>)]
mod pause {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
        mode: Res<CurrentMode>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        if inputs.actions.pressed("pause") {
            cx.send(inputs.mode.root(), ControlMachine::change_to::<modes::Paused>());
        }
    }
}

#[system(run_if = in_mode::<Cutscene>)]
mod skip {
    use super::*;

    struct Inputs {
        _skippable: Required<Skippable>,
        actions: Res<Actions>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        if inputs.actions.pressed("skip") {
            cx.send(To::Itself, ControlGraph::Skip);
        }
    }
}

#[system]
mod tick_menus {
    use super::*;

    struct Inputs {
        _tick: Required<MenuTick>,
    }

    fn on_used(_: &MenuUsed, cx: &mut Context) {
        cx.send(To::Itself, PlaySound::default());
    }
}
