//! Draws the game's UI, back to front, and gives the input to what is on top.
//!
//! That is done once a frame has settled for the last time, so it shows what the renderer draws. It reads the world,
//! and writes only what is not game state.

use std::mem::take;

use leveret_assets::{AssetServer, WorldAssets};
use leveret_core::prelude::*;
use leveret_systems::Preferences;
use leveret_systems::input::{Actions, InputActions};
use leveret_systems::microscenes::GameMicroscenes;
use leveret_systems::narrative::{LineShown, NextLine, PickChoice};

use crate::canvas::Canvas;
use crate::dialogue::{self, Reading, Reply};
use crate::language::{MissingMessages, follow_language};
use crate::menu::{Deed, Visits, close_menus, work_menus};
use crate::navigation::{self, Controls, Pointer, Repeat};
use crate::wording::Wording;
use crate::{
    DialogueBox, Font, Gui, GuiDrawing, Hud, LoadingScreen, Menu, Messages, ScreenFade, Subtitles, Theme, Translator,
    UiTheme, WorldLabel, fade, hud, labels, loading, subtitles,
};

/// The module that shows the HUD, labels, subtitles, dialogue, menus, fades and the loading screen. Every `App` has it.
///
/// It adds [`GuiDrawing`], input actions, and a default asset server if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameUi;

impl Module for GameUi {
    fn build(self, game: &mut Game) {
        game.add_module(AssetServer::default()).add_module(GuiDrawing).add_module(InputActions);
        game.add_system(follow_language).add_system(work_menus).add_system(close_menus);
        game.add_system(fade::run_fades)
            .add_system(show_game_ui)
            .add_system(retype_lines)
            .add_node::<fade::FadeScreen>();
        let world = game.world_mut();
        world.insert_resource(Screen::default());
        world.insert_resource(Translator::default());
        let assets = world.assets();
        assets.add_kind::<Theme>();
        assets.add_kind::<Font>();
        assets.add_kind::<Messages>();
        assets.add_check::<MissingMessages>();
    }
}

/// All that the UI remembers from one frame to the next.
#[derive(Default, Resource)]
#[data(transient)]
struct Screen {
    /// The menu or fletcher that has the input.
    owner: Option<Entity>,
    /// The top page of the menu that shows.
    menu: Option<Entity>,
    /// Whether that came up in a pause, behind a fade that the paused game may never lift.
    is_over_fade: bool,
    repeat: Repeat,
    visits: Visits,
    reading: Reading,
    wait: Option<loading::Wait>,
}

#[system(stage = Last)]
mod show_game_ui {
    use super::*;

    fn late_update(world: &mut World) {
        fn has<T: Component>(world: &World) -> bool {
            world.query::<&T>().next().is_some()
        }
        let kinds =
            [has::<Hud>, has::<WorldLabel>, has::<Subtitles>, has::<DialogueBox>, has::<Menu>, has::<LoadingScreen>];
        let is_wanted = kinds.iter().any(|has| has(world))
            || world.resource::<ScreenFade>().is_some()
            || world.resource::<Screen>().is_some_and(|screen| screen.owner.is_some() || screen.wait.is_some());
        if is_wanted {
            world.between_frames(|game| _ = show(game.world_mut()));
        }
    }
}

/// A line that is said twice running is typed twice.
#[system(stage = Last)]
mod retype_lines {
    use super::*;

    struct Outputs {
        screen: Res<Screen>,
    }

    fn on_line(outputs: &mut Outputs, shown: &LineShown) {
        outputs.screen.reading.forget(shown.fletcher);
    }
}

/// What came of drawing a frame.
#[derive(Default)]
struct Outcome {
    /// If the UI has the input, the game's actions that still work.
    passes: Option<Vec<String>>,
    has_menu: bool,
    deed: Option<Deed>,
    reply: Option<(Entity, Reply)>,
}

fn show(world: &mut World) -> Option<()> {
    let context = world.resource_mut::<Gui>()?.ui().ctx().clone();
    let (mut screen, translator) = (take(world.resource_mut::<Screen>()?), take(world.resource_mut::<Translator>()?));
    let translator = translator.renewed(world.resource(), world.resource()).unwrap_or(translator);
    let had_input = screen.owner.is_some();
    let outcome = screen.draw(&context, Wording { world, translator: &translator });

    match outcome.has_menu {
        true => screen.visits.carry_out(outcome.deed, world, &translator),
        false => screen.visits.end(world.resource_mut()),
    }
    if let Some(actions) = world.resource_mut::<Actions>() {
        match outcome.reply {
            Some((fletcher, Reply::Next)) => actions.pick(fletcher, NextLine),
            Some((fletcher, Reply::Choice(index))) => actions.pick(fletcher, PickChoice(index)),
            None => {}
        }
        match outcome.passes {
            Some(passes) => navigation::take_input(actions, &passes),
            None if had_input => actions.resume(),
            None => {}
        }
    }
    translator.take_complaints().into_iter().for_each(|fault| world.report(fault));
    (*world.resource_mut()?, *world.resource_mut()?) = (screen, translator);
    Some(())
}

impl Screen {
    fn draw(&mut self, context: &egui::Context, wording: Wording) -> Outcome {
        let world = wording.world;
        let (theme, plain) = (world.resource::<UiTheme>().and_then(|UiTheme(theme)| theme.get()), Theme::default());
        let scale = world.resource::<Preferences>().map_or(1.0, |preferences| preferences.ui_scale);
        let canvas = Canvas::new(context, theme.as_deref().unwrap_or(&plain), scale);

        let (trail, conversation) = (Menu::trail(world), dialogue::current(world));
        self.follow_menu(world, trail.first().map(|&(entity, _)| entity));
        let owner = trail.last().map(|(entity, menu)| (*entity, &menu.passes));
        let owner = owner.or(conversation.map(|conversation| (conversation.fletcher, &conversation.look.passes)));
        let controls = self.controls(world, context, canvas.unit, owner.map(|(entity, _)| entity));
        let mut outcome = Outcome { passes: owner.map(|(_, passes)| passes.clone()), ..Outcome::default() };

        let fade = world.resource::<ScreenFade>().filter(|fade| fade.opacity > 0.0);
        let is_over_fade = self.is_over_fade;
        let draw_fade = |covers_all: bool| {
            let fade = fade.filter(|fade| (fade.covers_all && !is_over_fade) == covers_all);
            fade.inspect(|fade| canvas.cover(fade.color.with_alpha(fade.color.a * fade.opacity)));
        };
        labels::draw(&canvas, wording);
        let hud = hud::draw(&canvas, wording);
        draw_fade(false);
        if !trail.is_empty() {
            subtitles::draw(&canvas, wording, None);
            (outcome.has_menu, outcome.deed) = (true, self.visits.show(&canvas, wording, &trail, &controls));
        } else if let Some(conversation) = conversation.filter(|conversation| !conversation.is_held_up()) {
            let (panel, reply) = self.reading.show(&canvas, wording, conversation, &hud, &controls);
            subtitles::draw(&canvas, wording, Some(panel));
            outcome.reply = reply.map(|reply| (conversation.fletcher, reply));
        } else {
            subtitles::draw(&canvas, wording, None);
        }
        draw_fade(true);
        loading::draw(&canvas, wording, &mut self.wait);
        outcome
    }

    fn follow_menu(&mut self, world: &World, menu: Option<Entity>) {
        if std::mem::replace(&mut self.menu, menu) != menu {
            self.is_over_fade = menu.is_some() && world.time().is_paused();
        }
        self.is_over_fade &= world.resource().is_some_and(ScreenFade::hides_menus);
    }

    /// Nothing, for what is covered, and for what has only now appeared: the press that opened it is not meant for it.
    fn controls(&mut self, world: &World, context: &egui::Context, unit: f32, owner: Option<Entity>) -> Controls {
        let is_new = std::mem::replace(&mut self.owner, owner) != owner;
        let is_faded = world.resource().is_some_and(ScreenFade::hides_menus) && !self.is_over_fade;
        let is_covered = is_faded || loading::current(world).is_some();
        match world.resource::<Actions>().zip(world.resource::<Gui>()) {
            Some((actions, gui)) if !is_new && !is_covered => {
                Controls::read(actions, Pointer::read(gui, context, unit), &mut self.repeat, world.time().real_dt())
            }
            _ => {
                self.repeat = Repeat::default();
                Controls::default()
            }
        }
    }
}
