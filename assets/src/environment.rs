//! What surrounds a scene.

use leveret_core::prelude::*;

use crate::{Color, Handle, Panorama};

/// The background, the ambient light and fog. A world without this resource gets a pale blue day.
#[derive(Clone, Debug, PartialEq, Resource)]
#[non_exhaustive]
pub struct Environment {
    /// What shows where nothing is drawn and no sky shows.
    pub clear_color: Color,
    /// Ambient light on surfaces that face up, if there is no sky.
    pub sky_light: Color,
    /// Ambient light on surfaces that face down, if there is no sky.
    pub ground_light: Color,
    /// Lights the scene from all around, is reflected in it, and shows behind it.
    pub sky: Option<Sky>,
    /// Hides what is far away.
    pub fog: Option<Fog>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            clear_color: Color::linear(0.45, 0.62, 0.85),
            sky_light: Color::linear(0.30, 0.36, 0.48),
            ground_light: Color::linear(0.17, 0.15, 0.14),
            sky: None,
            fog: None,
        }
    }
}

impl Environment {
    /// Sets [`Environment::clear_color`].
    #[must_use]
    pub fn with_clear_color(self, clear_color: Color) -> Self {
        Self { clear_color, ..self }
    }

    /// Sets [`Environment::sky_light`].
    #[must_use]
    pub fn with_sky_light(self, sky_light: Color) -> Self {
        Self { sky_light, ..self }
    }

    /// Sets [`Environment::ground_light`].
    #[must_use]
    pub fn with_ground_light(self, ground_light: Color) -> Self {
        Self { ground_light, ..self }
    }

    /// Sets [`Environment::sky`].
    #[must_use]
    pub fn with_sky(self, sky: Sky) -> Self {
        Self { sky: Some(sky), ..self }
    }

    /// Sets [`Environment::fog`].
    #[must_use]
    pub fn with_fog(self, fog: Fog) -> Self {
        Self { fog: Some(fog), ..self }
    }
}

/// All that is infinitely far away. The default is [`Sky::daylight`]. A file may give its look alone.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(SkyLook))]
#[non_exhaustive]
pub struct Sky {
    /// What it looks like.
    pub look: SkyLook,
    /// Multiplies its light.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// Turns a panorama about +Y, in radians.
    pub rotation: f32,
    /// Whether it is the background. If not, it still lights the scene.
    pub visible: bool,
}

/// What a [`Sky`] looks like.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum SkyLook {
    /// A clear sky that shows the sun where its [`DirectionalLight`](crate::DirectionalLight) is, and goes from day
    /// through dusk to night as that sets.
    Daylight,
    /// Three colours that run into one another.
    Gradient {
        /// Straight up.
        zenith: Color,
        /// All around.
        horizon: Color,
        /// Below the horizon.
        ground: Color,
    },
    /// A picture. Until it has arrived there is no sky.
    Panorama(Handle<Panorama>),
}

impl Default for Sky {
    fn default() -> Self {
        Self::daylight()
    }
}

impl From<SkyLook> for Sky {
    fn from(look: SkyLook) -> Self {
        Self { look, ..Self::daylight() }
    }
}

impl Sky {
    /// A visible [`SkyLook::Daylight`].
    pub fn daylight() -> Self {
        Self { look: SkyLook::Daylight, intensity: 1.0, rotation: 0.0, visible: true }
    }

    /// A visible [`SkyLook::Gradient`].
    pub fn gradient(zenith: Color, horizon: Color, ground: Color) -> Self {
        Self { look: SkyLook::Gradient { zenith, horizon, ground }, ..Self::daylight() }
    }

    /// A visible [`SkyLook::Panorama`], from a handle or a panorama to make a new handle of.
    pub fn panorama(panorama: impl Into<Handle<Panorama>>) -> Self {
        Self { look: SkyLook::Panorama(panorama.into()), ..Self::daylight() }
    }

    /// Sets [`Sky::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`Sky::rotation`].
    #[must_use]
    pub fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`Sky::visible`].
    #[must_use]
    pub fn with_visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }
}

/// Air that hides more of a thing the more of it lies in between.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Fog {
    /// The metres of it that hide half of what is behind them.
    #[data(positive)]
    pub half_distance: f32,
    /// How far from the camera it begins.
    #[data(positive_or_zero)]
    pub start: f32,
    /// Its colour, in which it hides the background too. Without one, things fade into the background.
    pub color: Option<Color>,
    /// Makes it half as thick with every so many metres of height.
    #[data(positive)]
    pub half_height: Option<f32>,
    /// The height at which `half_distance` holds, if it thins.
    pub base_height: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self::new(100.0)
    }
}

impl Fog {
    /// The same at every height, and of the background's colour.
    pub fn new(half_distance: f32) -> Self {
        Self { half_distance, start: 0.0, color: None, half_height: None, base_height: 0.0 }
    }

    /// Sets [`Fog::start`].
    #[must_use]
    pub fn with_start(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// Sets [`Fog::color`].
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets [`Fog::half_height`].
    #[must_use]
    pub fn with_half_height(self, half_height: f32) -> Self {
        Self { half_height: Some(half_height), ..self }
    }

    /// Sets [`Fog::base_height`].
    #[must_use]
    pub fn with_base_height(self, base_height: f32) -> Self {
        Self { base_height, ..self }
    }
}
