//! What buttons and actions are called on the screen.

use leveret_assets::Assets;
use leveret_core::reflect::nearest;
use leveret_systems::input::{Actions, Axis, Binding, Button, Control};

use crate::Translator;
use crate::navigation::is_menu_action;
use crate::wording::Wording;

/// What to tell the player to press for an action.
pub(crate) fn prompt(wording @ Wording { world, translator }: Wording, action: &str) -> String {
    check_action(wording, action);
    let binding = world.resource::<Actions>().and_then(|actions| actions.prompt(action));
    binding.map_or_else(|| translator.word("leveret-unbound"), |binding| binding_name(translator, binding))
}

/// Warns of a misspelt name, once any file of bindings has arrived.
pub(crate) fn check_action(Wording { world, translator }: Wording, action: &str) {
    let Some(actions) = world.resource::<Actions>().filter(|_| !is_menu_action(action)) else { return };
    let is_loading = || world.resource::<Assets>().is_some_and(|assets| assets.progress().fraction() < 1.0);
    if actions.names().all(|name| name != action) && !is_loading() {
        let hint = nearest(action, actions.names()).map_or(String::new(), |near| format!(". Did you mean `{near}`?"));
        translator.complain(format!("a `Binding` names `{action:.80}`, which is no action of the game's{hint}"));
    }
}

pub(crate) fn binding_name(translator: &Translator, binding: &Binding) -> String {
    let name = |control: Control| {
        let plain = Binding::from(control);
        let id = format!("leveret-button-{}", String::from(&plain).to_lowercase());
        translator.find(&id).unwrap_or_else(|| plain.to_string())
    };
    let join = |buttons: &[Button]| Vec::from_iter(buttons.iter().map(|&one| name(Control::Button(one)))).join(" / ");
    let translated = match binding.control {
        Control::Axis(Axis::Buttons(negative, positive)) => join(&[negative, positive]),
        Control::Axis(Axis::Cross(buttons)) => join(&buttons),
        control => name(control),
    };
    let (whole, plain) = (binding.to_string(), Binding::from(binding.control).to_string());
    format!("{}{translated}", whole.strip_suffix(&plain).unwrap_or_default())
}

pub(crate) fn action_name(translator: &Translator, action: &str) -> String {
    translator.find(&format!("leveret-action-{action}")).unwrap_or_else(|| in_words(action))
}

/// `look_around` as `Look around`.
pub(crate) fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
