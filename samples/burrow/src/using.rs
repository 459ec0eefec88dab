//! Things that the player walks up to and uses. What then happens is in their microscenes.

use leveret::prelude::*;

pub struct Using;

impl Module for Using {
    fn build(self, game: &mut Game) {
        game.add_system(offer_use);
    }
}

/// On a trigger that notices only the hero.
#[derive(Component)]
struct Usable {
    /// What tells the player so. It is enabled while she is near.
    prompt: Entity,
    #[data(internal)]
    is_near: bool,
    #[data(internal)]
    is_prompting: bool,
}

/// Goes to the trigger and all above it.
#[derive(Event)]
struct Used;

#[system]
mod offer_use {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
        dialogue: Optional<Dialogue, FromParents>,
    }

    struct Outputs {
        usable: Required<Usable>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let usable = &mut *outputs.usable;
        let is_talking = inputs.dialogue.is_some_and(|dialogue| *dialogue != Dialogue::default());
        let is_offered = usable.is_near && !is_talking;
        if std::mem::replace(&mut usable.is_prompting, is_offered) != is_offered {
            cx.set_enabled(usable.prompt, is_offered);
        }
        if is_offered && inputs.actions.pressed("use") {
            cx.send(To::Itself | To::Ancestors, Used);
        }
    }

    fn on_near(outputs: &mut Outputs, _: &TriggerBegan) {
        outputs.usable.is_near = true;
    }

    fn on_far(outputs: &mut Outputs, _: &TriggerEnded) {
        outputs.usable.is_near = false;
    }
}
