use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use leveret_assets::RenderLayers;
use leveret_assets::prelude::*;
use leveret_core::prelude::*;
use leveret_render_vulkan::RenderOptions;
use leveret_systems::particles::*;

use crate::stage::{Stage, *};

const SECOND: Duration = Duration::from_secs(1);
/// Half of the light, in sRGB.
const HALF: u8 = 188;

pub fn stage() -> Stage {
    stage_with(RenderOptions::default())
}

/// Orthographic, so that depth moves nothing.
fn stage_with(options: RenderOptions) -> Stage {
    let mut stage = Stage::with_options(options);
    let camera = stage.camera;
    stage.game.add_module(Particles).world_mut().get_mut::<Camera>(camera).unwrap().orthographic_height = Some(8.0);
    stage
}

/// One still, plain square of one metre. Its light is a half, which tone mapping leaves alone.
pub fn square(rgb: u32) -> ParticleEmitter {
    let one = ParticleEmitter::default().with_rate(0.0).with_bursts([Burst::new(1.0)]).with_lifetime(100.0);
    let still = one.with_shape(EmitterShape::Cone { angle: 0.0, radius: 0.0 }).with_speed(0.0).with_size(1.0);
    let plain = still.with_color_over_life(Curve::default()).with_texture(colors(1, &[0xffffffff]));
    plain.with_color(Color::hex(rgb)).with_brightness(0.5).with_softness(0.0)
}

/// Blocks of eight texels square, in rows.
fn colors(columns: u32, rgba: &[u32]) -> Handle<Texture> {
    let rows = rgba.len() as u32 / columns;
    Handle::new(Texture::from_fn(columns * 8, rows * 8, |x, y| rgba[(y / 8 * columns + x / 8) as usize].to_be_bytes()))
}

/// Red, green, blue and black.
fn quarters() -> Handle<Texture> {
    colors(2, &[0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x000000ff])
}

pub fn place(stage: &mut Stage, emitter: ParticleEmitter, at: [f32; 3]) -> Entity {
    stage.world().spawn((emitter, Transform::from_translation(at.into())))
}

#[test]
fn a_particle_has_its_size_and_its_picture_upright_and_turns_anticlockwise() {
    let mut stage = stage();
    let pictured = square(0xffffff).with_texture(quarters()).with_size(2.0);
    place(&mut stage, pictured.clone().with_aspect(1.5), [-2.0, 2.0, 0.0]);
    place(&mut stage, pictured.with_rotation(FRAC_PI_2), [2.0, 2.0, 0.0]);
    let mut dot = square(0x00ff00).with_size(3.0);
    dot.texture = None;
    place(&mut stage, dot, [0.0, -2.0, 0.0]);
    let picture = stage.last_picture();
    picture.expect(-3.4, 2.9, [HALF, 0, 0], "the picture's top left is at the top left, three metres by two");
    picture.expect(-0.6, 2.9, [0, HALF, 0], "and its top right at the top right");
    picture.expect(-3.6, 2.9, BACKGROUND, "it is no wider");
    picture.expect(-3.4, 3.1, BACKGROUND, "and no taller");
    picture.expect(1.5, 2.5, [0, HALF, 0], "a quarter turn brings the top right to the top left");
    assert!(picture.at(0.0, -2.0)[1].abs_diff(HALF) <= 2, "the middle of a dot is solid");
    assert!((100..150).contains(&picture.at(0.8, -2.0)[1]), "it fades outward");
    picture.expect(1.3, -0.7, BACKGROUND, "and has no corners");
}

#[test]
fn each_blend_mode_combines_with_what_is_behind_as_it_says() {
    let mut stage = stage();
    stage.card(8.0, unlit(0xbcbc00), [0.0, 0.0, -1.0]);
    let half = |rgb| square(0).with_color(Color::hex(rgb).with_alpha(0.5));
    place(&mut stage, half(0x0000ff), [-3.0, 0.0, 0.0]);
    place(&mut stage, half(0x0000ff).with_blend(ParticleBlend::Additive), [-1.0, 0.0, 0.0]);
    place(&mut stage, half(0xff0000).with_brightness(1.0).with_blend(ParticleBlend::Multiply), [1.0, 0.0, 0.0]);
    let glow_and_soot = square(0xffffff).with_texture(colors(2, &[0x0000ff00, 0x000000ff]));
    place(&mut stage, glow_and_soot.with_blend(ParticleBlend::Premultiplied), [3.0, 0.0, 0.0]);
    let picture = stage.last_picture();
    picture.expect(-3.0, 0.0, [137; 3], "alpha gives half of each, which is a quarter of the light");
    picture.expect(-1.0, 0.0, [HALF, HALF, 137], "additive takes nothing away");
    picture.expect(1.0, 0.0, [HALF, 137, 0], "multiplying by half-clear red keeps red and halves green");
    picture.expect(2.7, 0.0, [HALF; 3], "premultiplied colour with no alpha glows");
    picture.expect(3.3, 0.0, BLACK, "and alpha with no colour covers");
}

#[test]
fn a_flipbook_shows_its_frames_in_rows_with_nothing_of_their_neighbours() {
    let mut stage = stage();
    let book = |rate| Flipbook::new(2, 2).with_frame_rate(rate);
    let flipping = |flipbook| square(0xffffff).with_texture(quarters()).with_flipbook(flipbook);
    for (x, rate) in [(-3.0, 0.5), (-1.0, 1.5), (1.0, 2.5)] {
        place(&mut stage, flipping(book(rate).with_smooth(false)), [x, 0.0, 0.0]);
    }
    place(&mut stage, flipping(book(0.5)), [3.0, 0.0, 0.0]);
    let picture = stage.picture_after(SECOND);
    picture.expect(-2.52, -0.48, [HALF, 0, 0], "the first frame is the top left, right to its corner");
    picture.expect(-1.0, 0.0, [0, HALF, 0], "the second is beside it");
    picture.expect(1.0, 0.0, [0, 0, HALF], "the third starts the next row");
    picture.expect(3.0, 0.0, [137, 137, 0], "a smooth one is halfway from the first to the second");
    stage.renderer.finish().unwrap();
}

#[test]
fn particles_are_drawn_from_far_to_near_and_hidden_by_what_is_solid() {
    let mut stage = stage();
    // Red ages to green, and the older is nearer on the left and farther on the right.
    let aging = Curve::new([(0.004, Color::hex(0xff0000)), (0.006, Color::hex(0x00ff00))]);
    let pair =
        square(0xffffff).with_bursts([Burst::new(1.0), Burst::new(1.0).with_at(0.9)]).with_color_over_life(aging);
    place(&mut stage, pair.clone().with_acceleration(Vec3::Z), [-3.0, 2.0, 0.0]);
    place(&mut stage, pair.with_acceleration(Vec3::NEG_Z), [3.0, 2.0, 0.0]);
    place(&mut stage, square(0xff0000).with_size(2.0), [-2.0, -2.0, 0.0]);
    stage.card(1.0, unlit(0xffffff), [-2.5, -2.0, 1.0]);
    stage.card(1.0, unlit(0xffffff), [-1.5, -2.0, -1.0]);
    place(&mut stage, square(0x00ff00), [2.0, -2.0, 1.0]);
    place(&mut stage, square(0xff0000).with_size(2.0), [2.0, -2.0, -1.0]);
    let mut glass = unlit(0x000000);
    (glass.alpha_mode, glass.base_color.a) = (leveret_assets::AlphaMode::Blend, 0.5);
    stage.card(2.0, glass, [2.0, -2.0, 0.0]);
    let picture = stage.picture_after(SECOND);
    picture.expect(-3.0, 2.0, [0, HALF, 0], "the nearer particle covers, though it is older");
    picture.expect(3.0, 2.0, [HALF, 0, 0], "and so it does when it is younger");
    picture.expect(-2.5, -2.0, WHITE, "a card in front hides a particle");
    picture.expect(-1.5, -2.0, [HALF, 0, 0], "one behind does not");
    picture.expect(2.0, -2.0, [0, HALF, 0], "an emitter in front of glass is not dimmed");
    picture.expect(2.8, -2.0, [137, 0, 0], "and one behind it is");
    stage.renderer.finish().unwrap();
}

#[test]
fn a_soft_particle_fades_as_it_nears_a_surface() {
    for (antialias, orthographic_height) in [(true, None), (false, Some(8.0))] {
        let mut stage = stage_with(RenderOptions::default().with_anti_aliasing(antialias));
        let camera = stage.camera;
        stage.world().get_mut::<Camera>(camera).unwrap().orthographic_height = orthographic_height;
        place(&mut stage, square(0xff0000).with_size(8.0).with_softness(0.25), [0.0; 3]);
        for (x, z) in [(-3.0, -0.5), (-1.0, -1.0), (1.0, -2.5)] {
            stage.card(1.5, unlit(0x000000), [x, 0.0, z]);
        }
        let picture = stage.last_picture();
        picture.expect(-3.0, 0.0, [99, 0, 0], "a quarter shows at a quarter of the two metres that it fades over");
        picture.expect(-1.0, 0.0, [137, 0, 0], "half at half");
        picture.expect(1.0, 0.0, [HALF, 0, 0], "all beyond that");
        picture.expect(3.0, 0.0, [HALF, 0, 0], "and all against the background");
    }
}

#[test]
fn streaks_and_trails_lie_behind_their_particle() {
    let mut stage = stage();
    let rising = square(0xffffff).with_speed(4.0);
    let streak = rising.clone().with_texture(quarters()).with_facing(ParticleFacing::Velocity { stretch: 0.5 });
    let leftward = Transform::from_xyz(2.0, 3.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    stage.world().spawn((streak, leftward));
    let ribbon = Trail::default().with_duration(0.75).with_color_along(Curve::default());
    let ribbon = ribbon.with_texture(colors(2, &[0xff0000ff, 0x00ff00ff]));
    place(&mut stage, rising.with_trail(ribbon), [0.0, -3.0, 0.0]);
    let stats = stage.draw_after(SECOND);
    assert_eq!((stats.draw_calls, stats.particles), (2, 2), "a trail is in its emitter's one draw");
    let picture = stage.picture_after(Duration::ZERO);
    picture.expect(-2.4, 3.3, [0, HALF, 0], "the top of a streak leads, half its size ahead");
    picture.expect(0.4, 3.3, BLACK, "its bottom is two metres farther back than usual");
    picture.expect(0.6, 3.3, BACKGROUND, "and no more");
    picture.expect(0.0, 0.7, [HALF; 3], "a particle covers its trail");
    picture.expect(0.25, 0.2, [HALF, 0, 0], "the left of the trail's picture is at its head");
    picture.expect(0.0, -1.2, [0, HALF, 0], "and the right at its tail");
    picture.expect(0.25, -1.2, BACKGROUND, "toward which it narrows");
    picture.expect(0.0, -2.2, BACKGROUND, "it reaches three metres back");
    stage.renderer.finish().unwrap();
}

#[test]
fn seen_from_above_flat_particles_show_and_upright_ones_are_edge_on() {
    let mut stage = stage();
    let (camera, above) = (stage.camera, Transform::from_xyz(0.0, 20.0, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z));
    stage.world().insert(camera, above).unwrap();
    for (x, facing) in [(-2.0, ParticleFacing::Camera), (0.0, ParticleFacing::Flat), (2.0, ParticleFacing::Upright)] {
        place(&mut stage, square(0xffffff).with_texture(quarters()).with_facing(facing), [x, 0.0, 0.0]);
    }
    let picture = stage.picture();
    picture.expect(-2.3, 0.3, [HALF, 0, 0], "one that faces the camera follows it");
    picture.expect(-0.3, 0.3, [HALF, 0, 0], "a flat one has its top toward -Z");
    picture.expect(1.7, 0.3, BACKGROUND, "an upright one is edge on");
    stage.world().insert(camera, Transform::from_xyz(0.0, 0.0, 20.0)).unwrap();
    let picture = stage.last_picture();
    picture.expect(-0.3, 0.3, BACKGROUND, "from the side, the flat one is edge on");
    picture.expect(1.7, 0.3, [HALF, 0, 0], "and the upright one shows");
}

#[test]
fn local_particles_move_and_grow_with_their_emitter() {
    let mut stage = stage();
    let emitters = [(ParticleSpace::World, 2.0), (ParticleSpace::Local, -2.0)]
        .map(|(space, y)| place(&mut stage, square(0xff0000).with_space(space), [-2.0, y, 0.0]));
    stage.draw();
    for emitter in emitters {
        let transform = stage.world().get_mut::<Transform>(emitter).unwrap();
        (transform.translation.x, transform.scale.y) = (5.0, 4.0);
    }
    let picture = stage.last_picture();
    picture.expect(-2.0, 2.0, [HALF, 0, 0], "a particle in the world stays, though its emitter is out of view");
    picture.expect(-2.0, -2.0, BACKGROUND, "a local one leaves");
    picture.expect(3.2, -2.0, [HALF, 0, 0], "and is large enough to reach back into view");
}

#[test]
fn lit_particles_take_the_scenes_light() {
    let mut stage = stage();
    place(&mut stage, square(0xffffff).with_lit(true).with_size(4.0), [0.0; 3]);
    stage.picture().expect(0.0, 0.0, BLACK, "there is no light");
    stage.sun([1.0, 0.0, 0.0]);
    let picture = stage.last_picture();
    assert!(picture.at(1.5, 0.0)[0] > 160, "the side toward the sun is lit");
    picture.expect(-1.5, 0.0, BLACK, "and the other is not");
}

#[test]
fn fog_hides_particles_of_every_blend_mode() {
    let mut stage = stage();
    let environment = stage.world().resource_mut::<Environment>().unwrap();
    (environment.clear_color, environment.fog) = (Color::linear(0.0, 0.0, 0.5), Some(leveret_assets::Fog::new(20.0)));
    for (x, blend) in [(-2.0, ParticleBlend::Alpha), (0.0, ParticleBlend::Additive), (2.0, ParticleBlend::Multiply)] {
        place(&mut stage, square(0xff0000).with_blend(blend), [x, 0.0, 0.0]);
    }
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.0, [137, 0, 137], "what covers is half its own colour and half the fog's");
    picture.expect(0.0, 0.0, [137, 0, HALF], "light is halved, and adds no fog");
    picture.expect(2.0, 0.0, [0, 0, 137], "a stain takes half as much away");
}

#[test]
fn only_emitters_that_a_camera_can_see_are_drawn() {
    let mut stage = stage();
    let many = square(0xff0000).with_bursts([Burst::new(600.0)]);
    let [_, disabled, hidden, _] = [-3.0, -1.0, 1.0, 9.0].map(|x| place(&mut stage, many.clone(), [x, 0.0, 0.0]));
    let picture = stage.picture();
    [-3.0, -1.0, 1.0].into_iter().for_each(|x| picture.expect(x, 0.0, [HALF, 0, 0], "several threads' work all shows"));
    let (camera, world) = (stage.camera, stage.world());
    world.get_mut::<Camera>(camera).unwrap().layers = RenderLayers::only(0);
    world.set_enabled(disabled, false).unwrap();
    let group = world.spawn(RenderLayers::only(3));
    world.reparent(hidden, Some(group), Keep::Local).unwrap();
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.particles, stats.culled), (1, 600, 1));
    stage.world().get_mut::<Camera>(camera).unwrap().layers = RenderLayers::only(3);
    let picture = stage.last_picture();
    picture.expect(1.0, 0.0, [HALF, 0, 0], "an emitter is on its parent's layer");
    picture.expect(-3.0, 0.0, BACKGROUND, "and the camera now sees no other");
}

#[test]
fn more_light_than_the_scene_can_hold_is_white() {
    let mut stage = stage();
    let blinding = square(0xffffff).with_brightness(1e6).with_blend(ParticleBlend::Additive);
    place(&mut stage, blinding.with_bursts([Burst::new(500.0)]), [0.0; 3]);
    stage.last_picture().expect(0.0, 0.0, WHITE, "half floats must not overflow into black");
}

#[test]
fn the_effects_in_the_manual_look_as_they_should() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    stage.game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(Particles);
    let (camera, world) = (stage.camera, stage.world());
    world.insert(camera, Transform::from_xyz(0.0, 3.0, 12.0).looking_at(Vec3::Y * 2.0, Vec3::Y)).unwrap();
    world.resource_mut::<Environment>().unwrap().clear_color = Color::hex(0x101820);
    world.spawn(MeshRenderer::new(Mesh::plane(Vec2::splat(8.0)), unlit(0x303828)));
    for (block, x) in include_str!("../../../docs/particles.md").split("```yaml").skip(1).zip([-1.2, 1.0]) {
        let file = format!("{x}.yaml");
        std::fs::write(folder.path().join(&file), block.split("```").next().unwrap()).unwrap();
        let effect = world.load_now(&file).unwrap();
        world.spawn_prefab(&effect, Transform::from_xyz(x, 0.1, 0.0));
    }
    stage.sun([1.0, 2.0, 2.0]);
    stage.picture_after(SECOND / 2).resembles("particles");
    stage.renderer.finish().unwrap();
}

#[test]
fn particles_that_are_not_lit_are_still_exposed() {
    let mut stage = stage();
    place(&mut stage, square(0xff0000).with_brightness(0.125), [0.0; 3]);
    let camera = stage.camera;
    stage.world().insert(camera, Exposure::new(2.0)).unwrap();
    stage.last_picture().expect(0.0, 0.0, [HALF, 0, 0], "an eighth becomes a half");
}
