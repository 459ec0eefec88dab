use std::any::Any;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{Environment, FrameStats, Texture};
use leveret_core::World;
use leveret_core::math::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::RenderOptions;
use crate::error::{RenderError, Result};
use crate::frame::{Frame, Programs};
use crate::gpu::{Access, Adapter, Arena, Commands, Device, Image, ImageShape, Instance, Owned, PipelineCache, Timer};
use crate::graph::{Descriptors, Graph, Pipelines, Runner, Transients};
use crate::instances::Instances;
use crate::passes::{GuiFrame, GuiPass, Passes};
use crate::resident::Resident;
use crate::view::View;
use crate::window::{Presenter, Surface, surface_extensions};

/// What each frame in flight has to itself.
struct Flight {
    commands: Commands,
    /// Signalled when the window's image for this frame is free.
    acquired: Owned<vk::Semaphore>,
    descriptors: Descriptors,
    arena: Arena,
    timer: Timer,
}

impl Flight {
    fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            commands: Commands::new(device)?,
            acquired: device.semaphore()?,
            descriptors: Descriptors::new(device),
            arena: Arena::new(device),
            timer: Timer::default(),
        })
    }
}

/// Draws worlds through their enabled [`Camera`](leveret_assets::Camera)s.
///
/// A picture depends on the world alone, so it can draw every frame or only some.
pub struct Renderer {
    /// The next to be recorded comes first. The GPU may still be running the other.
    flights: [Flight; 2],
    /// The last frame, as bytes of sRGB. A window gets a copy, so screenshots work the same with or without one.
    picture: Option<Rc<Image>>,
    instances: Instances,
    pub(crate) resident: Resident,
    passes: Passes,
    gui: GuiPass,
    programs: Programs,
    pipelines: Pipelines,
    transients: Transients,
    pub(crate) presenter: Option<Presenter>,
    device: Rc<Device>,
    /// Last, because a driver may use the window's display connection until it is unloaded.
    _window: Option<Rc<dyn Any>>,
    samples: vk::SampleCountFlags,
    size: UVec2,
    /// Work that was cut short leaves the GPU's objects in no known state, so it is never resumed.
    failure: Option<RenderError>,
}

leveret_core::brief_debug!(Renderer { size });

impl Renderer {
    /// A renderer with no window, whose frames are read with [`Renderer::screenshot`].
    ///
    /// # Errors
    /// If there is no Vulkan 1.3 driver, the device cannot draw this size, or validation fails.
    pub fn offscreen(size: UVec2, options: RenderOptions) -> Result<Self, RenderError> {
        let instance = Instance::new(&[], options.validate)?;
        let adapter = Adapter::choose(&instance, None)?;
        adapter.check_size(size)?;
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
        let renderer = Self {
            flights: [Flight::new(&device)?, Flight::new(&device)?],
            picture: None,
            instances: Instances::new(&device),
            resident: Resident::default(),
            passes: Passes::default(),
            gui: GuiPass::default(),
            programs: Programs::default(),
            pipelines: Pipelines::new(&device, PipelineCache::new(&device, options.pipeline_cache)?),
            transients: Transients::default(),
            samples: device.adapter.samples(options.antialias.unwrap_or(!is_software_window)),
            presenter,
            device,
            _window: window,
            size,
            failure: None,
        };
        renderer.device.instance.log.check()?;
        Ok(renderer)
    }

    /// The name of the GPU, or of the software that stands in for one.
    pub fn device_name(&self) -> &str {
        &self.device.adapter.name
    }

    /// Sets the size of later frames. Call it when the window's size changes, even to zero.
    pub fn resize(&mut self, size: UVec2) {
        self.size = size;
    }

    /// Sets whether a window's later frames wait for the display, as they do at first. Some displays always wait.
    pub fn set_vsync(&mut self, vsync: bool) {
        if let Some(presenter) = &mut self.presenter {
            presenter.set_vsync(vsync);
        }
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
        self.draw_frame(world, None)
    }

    /// As [`Renderer::draw`], with egui on top. Its changes to textures are taken only if a frame is drawn.
    ///
    /// # Errors
    /// As [`Renderer::draw`].
    pub fn draw_with_gui(&mut self, world: &World, gui: GuiFrame) -> Result<Option<FrameStats>, RenderError> {
        self.draw_frame(world, Some(gui))
    }

    fn draw_frame(&mut self, world: &World, gui: Option<GuiFrame>) -> Result<Option<FrameStats>> {
        if self.presenter.is_none() {
            self.device.adapter.check_size(self.size)?;
        }
        self.with_views(world, |renderer, views| renderer.draw_views(world, views, gui))
    }

    /// Extracts, culls for each camera, batches and uploads as [`Renderer::draw`] does, but draws nothing, so that
    /// this work can be timed. Of the statistics it gives the counts of instances and the bytes uploaded.
    ///
    /// # Errors
    /// As [`Renderer::draw`].
    pub fn prepare(&mut self, world: &World) -> Result<FrameStats, RenderError> {
        self.with_views(world, |Self { flights, instances, .. }, views| {
            let (commands, mut stats) = (&mut flights[0].commands, FrameStats::default());
            for seen in views.iter().map(|view| instances.cull(world.pool(), &view.sight())) {
                stats.instances += seen.count();
                stats.culled += seen.culled;
            }
            commands.begin()?;
            stats.uploaded_instance_bytes = instances.upload(commands)?.uploaded_bytes;
            commands.submit(None)?;
            flights.rotate_left(1);
            Ok(stats)
        })
    }

    /// Extracts the world's instances for the length of `work`.
    fn with_views<T>(&mut self, world: &World, work: impl FnOnce(&mut Self, Vec<View>) -> Result<T>) -> Result<T> {
        let outcome = self.unless_failed(|renderer| renderer.instances.extract(world)).and_then(|()| {
            // A bad camera must show before a window's image is taken. Only then is the picture's size certain.
            let views = self.views(world, self.size)?;
            self.unless_failed(|renderer| work(renderer, views))
        });
        self.instances.release();
        outcome
    }

    fn views(&self, world: &World, size: UVec2) -> Result<Vec<View>> {
        View::all(world, &self.instances, size, self.device.adapter.max_size())
    }

    fn draw_views(&mut self, world: &World, mut views: Vec<View>, gui: Option<GuiFrame>) -> Result<Option<FrameStats>> {
        // This frees the frame's semaphore for the acquire below.
        self.flights[0].commands.wait()?;
        let (mut shape, mut window_image) = (ImageShape::new(self.size, vk::Format::R8G8B8A8_UNORM), None);
        if let Some(presenter) = &mut self.presenter {
            let Some(image) = presenter.acquire(self.size, self.flights[0].acquired.raw())? else { return Ok(None) };
            shape = ImageShape::new(image.size, presenter.picture_format());
            window_image = Some(image);
        }
        if shape.size != self.size {
            views = self.views(world, shape.size)?;
        }
        self.device.adapter.check_size(shape.size)?;
        let picture = match self.picture.take().filter(|picture| picture.shape == shape) {
            Some(picture) => picture,
            None => Image::new(&self.device, shape, Access::DRAW_COLOR.usage() | Access::COPY_FROM.usage())?,
        };
        self.picture = Some(Rc::clone(&picture));

        let stats = self.record(world, &views, gui, &picture)?;
        match self.presenter.as_mut().zip(window_image) {
            Some((presenter, image)) => presenter.present(&mut self.flights[0].commands, &picture, image)?,
            None => self.flights[0].commands.submit(None)?,
        }
        self.flights.rotate_left(1);
        Ok(Some(stats))
    }

    fn record(
        &mut self,
        world: &World,
        views: &[View],
        gui: Option<GuiFrame>,
        picture: &Rc<Image>,
    ) -> Result<FrameStats> {
        let Self { flights: [flight, _], instances, resident, programs, pipelines, transients, .. } = self;
        let Flight { commands, descriptors, arena, timer, .. } = flight;
        let mut stats = FrameStats::default();
        stats.passes = timer.read(commands)?;
        commands.begin()?;
        arena.reset();
        resident.retire_unused(commands);

        let environment = world.resource::<Environment>().cloned().unwrap_or_default();
        let (graph, samples, drawn_textures) = (Graph::default(), self.samples, Default::default());
        let mut frame = Frame {
            world,
            environment,
            graph,
            commands,
            arena,
            resident,
            instances,
            programs,
            samples,
            stats,
            drawn_textures,
        };
        self.passes.describe(&mut frame, views, picture)?;
        if let Some(gui) = gui {
            self.gui.add(&mut frame, gui, picture)?;
        }
        let Frame { graph, mut stats, .. } = frame;
        Runner { commands, descriptors, timer, pipelines, transients }.run(&graph)?;
        stats.gpu_bytes = self.device.allocated_bytes();
        Ok(stats)
    }

    /// Takes what was found wrong while drawing but did not stop it, such as a parameter that a shader lacks. Each is
    /// told once for each version of the shader.
    pub fn take_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.resident.shaders.faults)
    }

    /// Waits for the last frame that was drawn, and returns it.
    ///
    /// # Errors
    /// [`RenderError::NoFrame`] if there is none, and otherwise as [`Renderer::draw`].
    pub fn screenshot(&mut self) -> Result<Texture, RenderError> {
        let picture = self.unless_failed(|Self { picture, flights, .. }| {
            picture.as_ref().map(|picture| Ok((picture.shape, flights[0].commands.read_image(picture)?))).transpose()
        });
        let (shape, mut pixels) = picture?.ok_or(RenderError::NoFrame)?;
        if shape.format == vk::Format::B8G8R8A8_UNORM {
            pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Texture::new(shape.size.x, shape.size.y, pixels).expect("they are the picture's"))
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
        let outcome = match work(self) {
            lost @ Err(RenderError::DeviceLost) => lost,
            // The layer's account of a failure says more than its error code.
            outcome => self.device.instance.log.check().and(outcome),
        };
        self.failure = outcome.as_ref().err().cloned();
        outcome
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // A device that cannot be waited for is lost, and runs nothing that needs the resources.
        if self.device.wait_idle().is_ok() {
            // Without the file the next start is slower, and no more.
            let _ = self.pipelines.cache.save();
        }
    }
}

#[test]
fn a_lost_device_fails_every_later_call_with_one_message_and_waits_for_nothing() {
    let game = leveret_core::Game::new();
    let mut renderer = Renderer::offscreen(UVec2::splat(8), RenderOptions::default().with_validation(true)).unwrap();
    renderer.draw(game.world()).unwrap();
    renderer.device.fakes_loss.set(true);
    let log = renderer.device.instance.log.clone();
    let [first, second, third] = [(); 3].map(|()| renderer.draw(game.world()).unwrap_err());
    for error in [first, second, third, renderer.screenshot().unwrap_err(), renderer.finish().unwrap_err()] {
        assert!(error.to_string().starts_with("the GPU was lost"), "{error}");
    }
    log.check().unwrap();
}
