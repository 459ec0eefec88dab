//! What the renderer makes of the view, with validation on.

use egui::{Color32, ColorImage, TextureOptions};
use leveret_assets::prelude::*;
use leveret_core::math::UVec2;
use leveret_render_vulkan::{GuiFrame, RenderOptions, Renderer};
use leveret_systems::Transforms;
use leveret_ui::{Gui, GuiDrawing};

use super::*;

const SIZE: UVec2 = UVec2::new(200, 100);
const CORNER: UVec2 = UVec2::new(100, 40);
const AREA: UVec2 = UVec2::new(80, 40);
const RED: [u8; 4] = [255, 0, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Each context's first texture of its own, which has the same id in both.
fn patch(ui: &egui::Ui, color: Color32, rect: Rect) {
    let texture = ui.load_texture("patch", ColorImage::filled([1, 1], color), TextureOptions::NEAREST);
    ui.painter().image(texture.id(), rect, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
}

#[test]
fn the_game_and_its_gui_are_drawn_inside_the_view_with_their_own_textures_and_zoom() {
    let mut game = Game::new();
    let world = game.add_module(Transforms).add_module(GuiDrawing).world_mut();
    let mut red = Material::new(Color::hex(0xff0000));
    red.unlit = true;
    world.insert_resource(Environment::default().with_clear_color(Color::hex(0x0000ff)));
    world.spawn(MeshRenderer::new(Mesh::cuboid(Vec3::ONE), red));
    let camera = world.spawn((Camera::default().with_orthographic_height(2.0), Transform::from_xyz(0.0, 0.0, 5.0)));
    world.insert_resource(Framing::new(CORNER, AREA));
    let gui = world.resource_mut::<Gui>().unwrap();
    gui.resize(AREA);
    gui.context().set_zoom_factor(2.0);
    game.frame(Time::DEFAULT_STEP).unwrap();
    let gui = game.world_mut().resource_mut::<Gui>().unwrap();
    patch(gui.ui(), Color32::GREEN, Rect::from_min_max(pos2(-9.0, -9.0), pos2(5.0, 5.0)));
    gui.set_held(true);
    game.idle_frame().unwrap();

    let mut tool = Gui::for_tool();
    tool.resize(SIZE);
    tool.run(|ui| patch(ui, Color32::YELLOW, Rect::from_min_max(Pos2::ZERO, pos2(20.0, 20.0))));
    let output = tool.output().unwrap().around(game.world_mut().resource_mut().and_then(Gui::output), CORNER, AREA);
    let mut renderer = Renderer::offscreen(SIZE, RenderOptions::default().with_validation(true)).unwrap();
    let gui = GuiFrame::new(&output.primitives, output.pixels_per_point, &output.textures);
    renderer.draw_with_gui(game.world(), gui).unwrap();
    let picture = renderer.screenshot().unwrap();
    assert_eq!([picture.pixel(10, 10), picture.pixel(109, 49)], [[255, 255, 0, 255], [0, 255, 0, 255]]);
    assert_eq!([picture.pixel(111, 49), picture.pixel(98, 45)], [BLUE, BLACK]);
    assert_eq!([(131, 51), (148, 68)].map(|(x, y)| picture.pixel(x, y)), [RED; 2]);
    assert_eq!([(128, 60), (151, 60), (140, 48), (140, 71)].map(|(x, y)| picture.pixel(x, y)), [BLUE; 4]);

    // From above, where the cube hides the grid's axes. A camera that is being edited may be wrong for a while.
    let mut viewpoint = Viewpoint::default();
    viewpoint.transform = Transform::from_xyz(0.0, 3.0, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z);
    game.world_mut().get_mut::<Camera>(camera).unwrap().near = 0.0;
    renderer.draw(game.world()).unwrap();
    for grid in [false, true] {
        viewpoint.grid = grid;
        game.world_mut().resource_mut::<Framing>().unwrap().viewpoint = Some(viewpoint);
        renderer.draw(game.world()).unwrap();
        let picture = renderer.screenshot().unwrap();
        assert_eq!([picture.pixel(140, 60), picture.pixel(164, 68), picture.pixel(90, 60)], [RED, BLUE, BLACK]);
        assert_eq!(picture.pixel(164, 60) != BLUE, grid);
    }
    renderer.finish().unwrap();
}
