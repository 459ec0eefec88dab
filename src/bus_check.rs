//! Has `--check` find the buses that prefabs name and the game lacks. Only here do sound and menus meet.

use std::collections::BTreeSet;

use leveret_assets::{Checking, GameCheck, Prefab};
use leveret_audio::{SoundBus, SoundBuses};
use leveret_core::reflect::{StateType, Value};

#[derive(Default)]
pub(crate) struct MissingBuses {
    known: BTreeSet<String>,
    /// Each bus, and the file and entity that name it.
    uses: Vec<(String, String)>,
}

impl MissingBuses {
    fn learn(&mut self, buses: Option<&SoundBuses>) {
        self.known.extend(buses.into_iter().flat_map(SoundBuses::names).map(String::from));
    }
}

impl GameCheck for MissingBuses {
    fn prefab(&mut self, prefab: &Prefab, _: &mut Checking<'_>) {
        self.learn(prefab.resource().as_ref());
        for entity in prefab.entities() {
            let own = entity.value(StateType::of_component::<SoundBus>()).and_then(|bus| bus.to::<SoundBus>().ok());
            let named =
                own.map(|SoundBus(bus)| bus.to_string()).into_iter().chain(volume_setting(|of| entity.value(of)));
            self.uses.extend(named.map(|bus| (bus, format!("{}: `{}`", prefab.path(), entity.path()))));
        }
    }

    /// They are warnings, since a game may add a bus as it runs.
    fn finish(&mut self, cx: &mut Checking<'_>) {
        self.learn(cx.world().resource());
        let all = Vec::from_iter(self.known.iter().map(String::as_str)).join(", ");
        for (bus, place) in self.uses.iter().filter(|(bus, _)| !self.known.contains(bus)) {
            cx.warn(format_args!("{place}: there is no bus `{bus:.80}`. `SoundBuses` has {all}"));
        }
    }
}

#[cfg(feature = "ui")]
fn volume_setting<'a>(component: impl FnOnce(StateType) -> Option<&'a Value>) -> Option<String> {
    use leveret_ui::{MenuControl, MenuItem, Setting};

    match component(StateType::of_component::<MenuItem>())?.to::<MenuItem>().ok()?.control {
        MenuControl::Setting(Setting::Volume(bus)) => Some(bus),
        _ => None,
    }
}

#[cfg(not(feature = "ui"))]
fn volume_setting<'a>(_: impl FnOnce(StateType) -> Option<&'a Value>) -> Option<String> {
    None
}
