//! What the panels have in common.

use egui::Ui;

use crate::Desk;

/// One of the editor's panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Tab {
    /// The tree of entities.
    Scene,
    /// The prefabs and models that can be placed.
    Prefabs,
    /// The game's picture.
    View,
    /// The selected entity's components and systems, or the resources.
    Inspector,
    /// The selected entity's microscene.
    Graph,
    /// The selected entity's behaviour tree.
    #[cfg(feature = "ai")]
    Behaviour,
    /// Flags, archers and attempts.
    Narrative,
    /// Jobs, times and events.
    Frame,
    /// Messages and faults.
    Log,
}

impl Tab {
    pub(crate) const ALL: &[Self] = &[
        Self::Scene,
        Self::Prefabs,
        Self::View,
        Self::Inspector,
        Self::Graph,
        #[cfg(feature = "ai")]
        Self::Behaviour,
        Self::Narrative,
        Self::Frame,
        Self::Log,
    ];
}

/// Something that happens to the whole editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// The stopped game is about to be copied and played, so previews must be taken out of it.
    Playing,
    /// The game was put back, and entities that a panel remembers may now be others.
    Stopped,
    /// The editor was closed, and must cost nothing from now on.
    Closed,
}

/// None of these is called while the editor is closed.
pub(crate) trait Panel {
    /// Called in each frame in which its tab shows. It scrolls by itself.
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk);

    /// Whether or not its tab shows. `runs` is false for a frame in which the game stands still.
    fn before_frame(&mut self, _desk: &mut Desk, _runs: bool) {}

    /// As [`Self::before_frame`].
    fn after_frame(&mut self, _desk: &mut Desk, _ran: bool) {}

    fn hear(&mut self, _desk: &mut Desk, _turn: Turn) {}
}

#[derive(Default)]
pub(crate) struct Panels {
    pub tree: crate::tree::TreePanel,
    pub prefabs: crate::prefabs::PrefabsPanel,
    pub view: crate::view::ViewPanel,
    pub inspector: crate::inspector::InspectorPanel,
    pub graph: crate::graph::GraphPanel,
    #[cfg(feature = "ai")]
    pub behaviour: crate::behaviour::BehaviourPanel,
    pub narrative: crate::narrative::NarrativePanel,
    pub frame: crate::frame::FramePanel,
    pub log: crate::log::LogPanel,
}

impl Panels {
    pub fn get(&mut self, tab: Tab) -> &mut dyn Panel {
        match tab {
            Tab::Scene => &mut self.tree,
            Tab::Prefabs => &mut self.prefabs,
            Tab::View => &mut self.view,
            Tab::Inspector => &mut self.inspector,
            Tab::Graph => &mut self.graph,
            #[cfg(feature = "ai")]
            Tab::Behaviour => &mut self.behaviour,
            Tab::Narrative => &mut self.narrative,
            Tab::Frame => &mut self.frame,
            Tab::Log => &mut self.log,
        }
    }

    pub fn each(&mut self, mut visit: impl FnMut(&mut dyn Panel)) {
        Tab::ALL.iter().for_each(|&tab| visit(self.get(tab)));
    }
}
