use std::any::Any;
use std::rc::Rc;

use ash::vk;
use leveret_assets::Texture;
use leveret_core::World;
use leveret_core::math::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::RenderOptions;
use crate::error::{RenderError, Result};
use crate::frame::Frame;
use crate::gpu::{Adapter, Device, Instance};
use crate::passes::Passes;
use crate::resident::Resident;
use crate::scene::Scene;
use crate::targets::{TargetFormat, Targets, check_size};
use crate::window::{Presenter, Surface, surface_extensions};

/// What it took to draw a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// One for each pair of mesh and material in view, or two if it is also seen mirrored.
    pub draw_calls: usize,
    /// The same count for the sun's shadow map.
    pub shadow_draw_calls: usize,
    /// Entities in view.
    pub instances: usize,
    /// Entities out of view.
    pub culled: usize,
    /// Triangles of the entities in view.
    pub triangles: u64,
    /// Memory that the renderer's buffers and images take.
    pub gpu_bytes: u64,
}

/// Draws worlds through their enabled [`Camera`](leveret_assets::Camera) of highest priority.
///
/// It keeps no state about a world between frames, so it can draw every frame or only some.
pub struct Renderer {
    /// The next to be recorded comes first. The GPU may still be running the other.
    frames: [Frame; 2],
    /// `None` until a frame has been drawn.
    targets: Option<Targets>,
    resident: Resident,
    passes: Passes,
    pub(crate) presenter: Option<Presenter>,
    device: Rc<Device>,
    /// Last, because a driver may use the window's display connection until it is unloaded.
    _window: Option<Rc<dyn Any>>,
    format: TargetFormat,
    size: UVec2,
    /// Work that was cut short leaves the GPU's objects in no known state, so it is never resumed.
    failure: Option<RenderError>,
}

impl Renderer {
    /// A renderer with no window, whose frames are read with [`Renderer::screenshot`].
    ///
    /// # Errors
    /// If there is no Vulkan 1.3 driver, the device cannot draw this size, or validation fails.
    pub fn offscreen(size: UVec2, options: RenderOptions) -> Result<Self, RenderError> {
        let instance = Instance::new(&[], options.validate)?;
        let adapter = Adapter::choose(&instance, None)?;
        check_size(&adapter, size)?;
        Self::new(Device::new(instance, adapter)?, None, None, size, options)
    }

    /// A renderer that shows its frames in `window`, in step with the display, and keeps the
    /// window alive. `size` is the window's, in pixels.
    ///
    /// # Errors
    /// If there is no Vulkan 1.3 driver that can draw to this window, or validation fails.
    pub fn windowed<W>(window: W, size: UVec2, options: RenderOptions) -> Result<Self, RenderError>
    where
        W: HasDisplayHandle + HasWindowHandle + 'static,
    {
        let window = Rc::new(window);
        let instance = Instance::new(surface_extensions(&window)?, options.validate)?;
        let surface = Surface::new(&instance, Rc::clone(&window))?;
        let adapter = Adapter::choose(&instance, Some(&surface))?;
        let device = Device::new(instance, adapter)?;
        let presenter = Presenter::new(&device, surface)?;
        Self::new(device, Some(presenter), Some(Rc::clone(&window) as _), size, options)
    }

    fn new(
        device: Rc<Device>,
        presenter: Option<Presenter>,
        window: Option<Rc<dyn Any>>,
        size: UVec2,
        options: RenderOptions,
    ) -> Result<Self> {
        let is_software_window = presenter.is_some() && device.adapter.kind == vk::PhysicalDeviceType::CPU;
        let format = TargetFormat {
            color: presenter.as_ref().map_or(vk::Format::R8G8B8A8_SRGB, Presenter::picture_format),
            samples: device.adapter.samples(options.antialias.unwrap_or(!is_software_window)),
        };
        let frames = [Frame::new(&device)?, Frame::new(&device)?];
        let passes = Passes::new(&device, format)?;
        device.instance.log.check()?;
        Ok(Self {
            frames,
            targets: None,
            resident: Resident::new(),
            passes,
            presenter,
            device,
            _window: window,
            format,
            size,
            failure: None,
        })
    }

    /// The name of the GPU, or of the software that stands in for one.
    pub fn device_name(&self) -> &str {
        &self.device.adapter.name
    }

    /// Sets the size of later frames. Call it when the window's size changes, even to zero.
    pub fn resize(&mut self, size: UVec2) {
        self.size = size;
    }

    /// Draws `world` as it is now, without waiting for the GPU to finish.
    ///
    /// `None` means that the window cannot take a frame at present, as when it is minimised. A
    /// later call will draw again; this one may not have waited for the display.
    ///
    /// # Errors
    /// After [`RenderError::Camera`], or [`RenderError::Size`] off screen, the renderer can still
    /// be used. After any other error it returns that error from every call.
    pub fn draw(&mut self, world: &World) -> Result<Option<FrameStats>, RenderError> {
        let scene = Scene::extract(world)?;
        if self.presenter.is_none() {
            check_size(&self.device.adapter, self.size)?;
        }
        self.unless_failed(|renderer| renderer.draw_scene(&scene))
    }

    fn draw_scene(&mut self, scene: &Scene) -> Result<Option<FrameStats>> {
        let frame = &mut self.frames[0];
        // This frees the frame's semaphore for the acquire below.
        frame.commands.wait()?;
        let mut window = None;
        if let Some(presenter) = &mut self.presenter {
            let Some(image) = presenter.acquire(self.size, frame.acquired.raw())? else { return Ok(None) };
            window = Some((presenter, image));
        }

        let size = window.as_ref().map_or(self.size, |(_, image)| image.size);
        let targets = match &mut self.targets {
            Some(targets) if targets.size() == size => targets,
            outdated => {
                self.device.wait_idle()?;
                *outdated = None;
                outdated.insert(Targets::new(&self.device, size, self.format)?)
            }
        };
        let stats = frame.record(scene, &mut self.resident, &self.passes, targets)?;
        match window {
            Some((presenter, image)) => presenter.present(&mut frame.commands, &targets.picture, image)?,
            None => frame.commands.submit(None)?,
        }
        self.frames.rotate_left(1);
        Ok(Some(stats))
    }

    /// Waits for the last frame that was drawn, and returns it.
    ///
    /// # Errors
    /// [`RenderError::NoFrame`] if there is none, and otherwise as [`Renderer::draw`].
    pub fn screenshot(&mut self) -> Result<Texture, RenderError> {
        let picture = self.unless_failed(|Self { targets, frames, .. }| {
            targets.as_ref().map(|targets| targets.read_picture(&mut frames[0].commands)).transpose()
        });
        picture?.ok_or(RenderError::NoFrame)
    }

    /// Shuts down, as dropping does, and reports what dropping cannot.
    ///
    /// # Errors
    /// If the renderer had failed, or the validation layer spoke at any time, teardown included.
    pub fn finish(mut self) -> Result<(), RenderError> {
        let log = self.device.instance.log.clone();
        self.unless_failed(|renderer| renderer.device.wait_idle())?;
        drop(self);
        log.check()
    }

    fn unless_failed<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let outcome = work(self);
        // The layer's account of a failure says more than its error code.
        let outcome = self.device.instance.log.check().and(outcome);
        self.failure = outcome.as_ref().err().cloned();
        outcome
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // A device that cannot be waited for is lost, and runs nothing that needs the resources.
        let _ = self.device.wait_idle();
    }
}
