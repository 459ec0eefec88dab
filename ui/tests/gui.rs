//! The GUI with no window or renderer: what it asks to have drawn.

use std::time::Duration;

use leveret_assets::{Handle, Texture};
use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_ui::egui::{self, Color32, ColorImage, ImageData, TextureId, TextureOptions, pos2};
use leveret_ui::{FrameTimes, FrameTimesOverlay, Gui, GuiDrawing, GuiOutput, gui_texture};

fn game() -> Game {
    let mut game = Game::new();
    game.add_module(GuiDrawing);
    game
}

fn gui(game: &mut Game) -> &mut Gui {
    game.world_mut().resource_mut().unwrap()
}

/// Runs a frame, and draws at the very end of it.
fn frame<R>(game: &mut Game, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
    game.frame(Time::DEFAULT_STEP).unwrap();
    draw(gui(game).ui())
}

fn events(events: impl IntoIterator<Item = egui::Event>) -> egui::RawInput {
    egui::RawInput { events: events.into_iter().collect(), ..Default::default() }
}

fn button(pos: egui::Pos2, pressed: bool) -> egui::Event {
    let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
    egui::Event::PointerButton { pos, button, pressed, modifiers }
}

/// The place and pixels of the one update to a texture.
fn update(output: &GuiOutput, id: TextureId) -> (Option<[usize; 2]>, Vec<Color32>) {
    let [delta] = &output.textures.set[&id][..] else { panic!("{:?}", output.textures) };
    let ImageData::Color(image) = &delta.image;
    (delta.pos, image.pixels.clone())
}

#[test]
fn egui_sleeps_until_a_system_draws_and_is_no_part_of_the_state() {
    let (mut game, mut bare) = (game(), Game::new());
    gui(&mut game).context().set_theme(egui::Theme::Light);
    for _ in 0..3 {
        gui(&mut game).feed(events([egui::Event::Text("unheard".into())]));
        game.frame(Time::DEFAULT_STEP).unwrap();
        assert!(gui(&mut game).output().is_none() && !gui(&mut game).covers(Vec2::ONE));
    }
    assert_eq!(gui(&mut game).context().cumulative_pass_nr(), 0);

    gui(&mut game).feed(events([egui::Event::Text("heard".into())]));
    let heard = frame(&mut game, |ui| ui.label("Hello").ctx.input(|input| input.events.clone()));
    assert_eq!(heard, [egui::Event::Text("heard".into())]);
    assert!(!gui(&mut game).output().unwrap().primitives.is_empty());

    game.frame(Time::DEFAULT_STEP).unwrap();
    assert!(gui(&mut game).output().unwrap().primitives.is_empty(), "what a frame does not draw is gone");
    (0..5).for_each(|_| bare.frame(Time::DEFAULT_STEP).unwrap());
    assert_eq!(game.world().state_hash(), bare.world().state_hash());
}

#[test]
fn changes_to_textures_merge_until_they_are_drawn() {
    let mut game = game();
    let (black, red, green) = (Color32::BLACK, Color32::RED, Color32::GREEN);
    let (dot, options) = (|color| ColorImage::filled([1, 1], color), TextureOptions::NEAREST);
    let mut strip = frame(&mut game, |ui| ui.load_texture("strip", ColorImage::filled([4, 1], black), options));
    for _ in 0..20 {
        frame(&mut game, |ui| {
            strip.set_partial([3, 0], dot(red), options);
            drop(ui.load_texture("fleeting", dot(red), options));
        });
    }
    frame(&mut game, |_| ());
    let output = gui(&mut game).output().unwrap();
    assert_eq!(update(&output, strip.id()), (None, vec![black, black, black, red]));
    assert_eq!((output.textures.set.len(), output.textures.free.len()), (2, 0), "the font and the strip");
    assert_eq!(gui(&mut game).output().unwrap().textures, output.textures, "nothing was drawn yet");
    gui(&mut game).mark_drawn();

    frame(&mut game, |_| strip.set_partial([1, 0], dot(green), options));
    frame(&mut game, |_| strip.set_partial([2, 0], dot(red), options));
    assert_eq!(update(&gui(&mut game).output().unwrap(), strip.id()), (Some([1, 0]), vec![green, red]));
    gui(&mut game).mark_drawn();

    let id = strip.id();
    frame(&mut game, |_| drop(strip));
    assert!(gui(&mut game).output().unwrap().textures.is_empty(), "this frame's shapes may still use it");
    frame(&mut game, |_| ());
    assert_eq!(Vec::from_iter(gui(&mut game).output().unwrap().textures.free.clone()), [id]);
}

#[test]
fn panels_and_windows_cover_the_pointer_at_any_scale_and_overlays_do_not() {
    let mut game = game();
    game.add_module(FrameTimesOverlay);
    gui(&mut game).resize(UVec2::new(1600, 800));
    let mut input = events([]);
    input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(2.0);
    gui(&mut game).feed(input);
    for _ in 0..3 {
        frame(&mut game, |ui| {
            egui::Panel::left("side").exact_size(100.0).show(ui, |_| ());
            egui::Window::new("Window").fixed_pos([300.0, 200.0]).show(ui, |ui| ui.label("Text"));
        });
    }
    assert_eq!(gui(&mut game).output().unwrap().pixels_per_point, 2.0);
    let covered = [[190.0, 700.0], [220.0, 700.0], [620.0, 420.0], [580.0, 380.0], [1500.0, 40.0]];
    assert_eq!(covered.map(|pixel| gui(&mut game).covers(pixel.into())), [true, false, true, false, false]);
}

#[test]
fn a_click_is_heard_once_and_a_dropped_payload_is_forgotten() {
    let mut game = game();
    let mut clicks = Vec::new();
    let on_it = pos2(10.0, 10.0);
    for input in
        [vec![], vec![egui::Event::PointerMoved(on_it), button(on_it, true)], vec![button(on_it, false)], vec![]]
    {
        gui(&mut game).feed(events(input));
        clicks.push(frame(&mut game, |ui| {
            if ui.input(|input| input.pointer.any_pressed()) {
                egui::DragAndDrop::set_payload(ui, 7);
            }
            (ui.button("Press").clicked(), egui::DragAndDrop::has_any_payload(ui))
        }));
    }
    assert_eq!(clicks, [(false, false), (false, true), (true, true), (false, false)]);
}

#[test]
fn a_games_texture_is_held_only_while_it_shows() {
    let mut game = game();
    let [first, second] = [3, 5].map(|width| Handle::new(Texture::from_fn(width, 2, |_, _| [255; 4])));
    let named = frame(&mut game, |ui| [&first, &second, &first].map(|texture| gui_texture(ui, texture)));
    assert_eq!(named.map(|texture| texture.id), [0, 1, 0].map(TextureId::User));
    assert_eq!(named[1].size, egui::vec2(5.0, 2.0));
    assert_eq!(gui(&mut game).output().unwrap().images, [first, second]);
    frame(&mut game, |_| ());
    assert_eq!(gui(&mut game).output().unwrap().images, []);
}

#[test]
fn the_overlay_shows_the_mean_of_recent_frames_and_what_was_drawn() {
    let mut game = game();
    let mut stats = leveret_assets::FrameStats::default();
    stats.triangles = 1_002_003;
    game.add_module(FrameTimesOverlay).world_mut().insert_resource(stats);
    for millis in [10, 20, 30] {
        let mut times = FrameTimes::default();
        (times.frame, times.simulation) = (Duration::from_millis(millis), Duration::from_millis(3));
        game.world_mut().insert_resource(times);
        game.frame(Time::DEFAULT_STEP).unwrap();
    }
    let layer = egui::LayerId::new(egui::Order::Foreground, egui::Id::new("frame times"));
    let texts: Vec<_> = gui(&mut game).context().graphics(|layers| {
        let shapes = layers.get(layer).unwrap().all_entries();
        let text = |shape: &egui::Shape| {
            if let egui::Shape::Text(text) = shape { text.galley.text().to_owned() } else { String::new() }
        };
        shapes.map(|clipped| text(&clipped.shape)).filter(|text| !text.is_empty()).collect()
    });
    for pair in [["Frame, 50 a second", "20.00 ms"], ["Simulation", "3.00 ms"], ["Triangles", "1,002,003"]] {
        assert!(texts.windows(2).any(|found| found == pair), "{pair:?} is not in {texts:?}");
    }
}
