//! From the title to the evening, and back.

use leveret::prelude::*;

/// On the game's root. The evening is named by its path, so that it loads only when it is wanted.
#[derive(Component)]
struct Evening {
    file: String,
    #[data(internal)]
    current: Option<Entity>,
}

/// Loads the guests and the traveller.
#[derive(Event)]
struct Begin;

/// Sends them all home.
#[derive(Event)]
struct End;

#[system]
pub mod begin_and_end {
    use super::*;

    struct Inputs {
        assets: Res<Assets>,
    }

    struct Outputs {
        evening: Required<Evening>,
    }

    fn on_begin(inputs: &Inputs, outputs: &mut Outputs, _: &Begin, cx: &mut Context) {
        let evening =
            cx.spawn_prefab_child(cx.entity(), &inputs.assets.load(&outputs.evening.file), Name::new("evening"));
        cx.notify_spawned(evening);
    }

    fn on_spawned(outputs: &mut Outputs, &Spawned(evening): &Spawned) {
        outputs.evening.current = Some(evening);
    }

    fn on_end(outputs: &mut Outputs, _: &End, cx: &mut Context) {
        if let Some(evening) = outputs.evening.current.take() {
            cx.despawn(evening);
        }
    }
}
