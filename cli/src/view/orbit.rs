//! A camera that circles the model.

use std::f32::consts::FRAC_PI_2;

use leveret::prelude::*;

/// A longer lens than a game's, which distorts less.
const VERTICAL_FOV: f32 = 0.55;
/// How much of the picture the model's box may fill, from edge to edge.
const FILL: f32 = 0.92;
const RADIANS_PER_PIXEL: f32 = 0.008;
/// Radians a second.
const KEY_SPEED: f32 = 1.5;
const ZOOM_PER_NOTCH: f32 = 0.88;
const MIN_ZOOM: f32 = 0.01;
const MAX_ZOOM: f32 = 20.0;

/// Where a camera is around a box at the origin.
#[derive(Component)]
#[component(requires(Camera))]
pub struct Orbit {
    /// Half the size of the box.
    pub reach: Vec3,
    /// The yaw and pitch that it starts with, and at which the box fits the picture.
    home: Vec2,
    angles: Vec2,
    target: Vec3,
    /// Its distance, as a multiple of that at which the box fits.
    zoom: f32,
}

impl Orbit {
    pub fn new(reach: Vec3, home: Vec2) -> Self {
        Self { reach, home, angles: home, target: Vec3::ZERO, zoom: 1.0 }
    }

    /// How far away every corner of the box is in a picture of this shape.
    fn fitting_distance(&self, aspect: f32) -> f32 {
        let slopes = Vec2::new(aspect, 1.0) * (VERTICAL_FOV * 0.5).tan() * FILL;
        let to_view = rotation(self.home).inverse();
        let corners =
            (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })));
        let distances = corners.map(|signs| to_view * (signs * self.reach));
        let distances = distances.map(|corner| corner.z + (corner.truncate().abs() / slopes).max_element());
        // A needle that points at the camera would fit at its very tip.
        distances.fold(self.reach.length() * 1.2, f32::max).max(0.1)
    }
}

/// The yaw and pitch that show a box of this shape best: a sheet from its front, and anything deeper from a corner.
pub fn best_angles(size: Vec3) -> Vec2 {
    let is_thin = |side: f32, other: f32, third: f32| side < 0.05 * other.min(third);
    if is_thin(size.y, size.x, size.z) {
        Vec2::new(0.0, 1.0)
    } else if is_thin(size.x, size.y, size.z) {
        Vec2::new(1.3, 0.1)
    } else {
        let depth = size.z / size.x.max(f32::MIN_POSITIVE);
        Vec2::new(0.6, 0.3) * ((depth - 0.15) * 4.0).clamp(0.0, 1.0)
    }
}

fn rotation(angles: Vec2) -> Quat {
    Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(-angles.y)
}

pub fn bind(actions: &mut Actions) {
    actions
        .bind("orbit", MouseButton::Left)
        .bind("pan", MouseButton::Right)
        .bind("pan", MouseButton::Middle)
        .bind("shift", Key::ShiftLeft)
        .bind("shift", Key::ShiftRight)
        .bind("frame", Key::F)
        .bind_axis("drag x", Axis::MouseX)
        .bind_axis("drag y", Axis::MouseY)
        .bind_axis("turn", Axis::buttons(Key::ArrowLeft, Key::ArrowRight))
        .bind_axis("tilt", Axis::buttons(Key::ArrowDown, Key::ArrowUp))
        .bind_axis("zoom", Axis::Wheel);
}

#[system(stage = Presentation)]
pub mod move_camera {
    use super::*;

    pub struct Inputs {
        actions: Res<Actions>,
        gui: Res<Gui>,
    }

    pub struct Outputs {
        orbit: Required<Orbit>,
        camera: Required<Camera>,
        transform: Required<Transform>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (actions, orbit, size) = (inputs.actions, &mut *outputs.orbit, inputs.gui.size().as_vec2());
        if actions.pressed("frame") {
            *orbit = Orbit::new(orbit.reach, orbit.home);
        }
        orbit.zoom = (orbit.zoom * ZOOM_PER_NOTCH.powf(actions.axis("zoom"))).clamp(MIN_ZOOM, MAX_ZOOM);
        let distance = orbit.fitting_distance(size.x / size.y) * orbit.zoom;

        // A slow frame may hold the end of a drag, or the way to its start.
        let is_dragging = |name| (actions.held(name) || actions.released(name)) && !actions.pressed(name);
        let drag = Vec2::new(-actions.axis("drag x"), actions.axis("drag y"));
        if is_dragging("pan") || (is_dragging("orbit") && actions.held("shift")) {
            let pixel = 2.0 * distance * (VERTICAL_FOV * 0.5).tan() / size.y;
            orbit.target += rotation(orbit.angles) * drag.extend(0.0) * pixel;
        } else if is_dragging("orbit") {
            orbit.angles += drag * RADIANS_PER_PIXEL;
        }
        orbit.angles += Vec2::new(actions.axis("turn"), actions.axis("tilt")) * KEY_SPEED * cx.dt();
        orbit.angles.y = orbit.angles.y.clamp(-FRAC_PI_2, FRAC_PI_2);

        let rotation = rotation(orbit.angles);
        let position = orbit.target + rotation * Vec3::Z * distance;
        *outputs.transform = Transform::from_translation(position).with_rotation(rotation);
        *outputs.camera = Camera::default().with_vertical_fov(VERTICAL_FOV).with_near(distance * 0.02);
    }
}
