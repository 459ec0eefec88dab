//! Real windows, each on a virtual X server of its own.

#![allow(unsafe_code, reason = "calls Xlib")]

use std::ffi::{CString, c_ulong};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::ptr::NonNull;
use std::rc::Rc;

use leveret_assets::prelude::*;
use leveret_core::math::{UVec2, Vec3};
use leveret_core::{Game, Time, Transform};
use leveret_systems::Transforms;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XlibDisplayHandle, XlibWindowHandle,
};
use x11_dl::xlib::{Display, Xlib, ZPixmap};

use super::swapchain::Swapchain;
use super::{Surface, surface_extensions};
use crate::gpu::{Adapter, Device, Instance};
use crate::{RenderError, RenderOptions, Renderer};

const SIZE: UVec2 = UVec2::new(64, 48);
const ORANGE: u32 = 0xf08020;

struct Window {
    xlib: Xlib,
    display: NonNull<Display>,
    id: c_ulong,
    server: Child,
}

impl Window {
    fn open() -> Rc<Self> {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-terminate"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("window tests need Xvfb (Debian and Ubuntu: xvfb)");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let name = CString::new(format!(":{number}")).unwrap();
        let xlib = Xlib::open().unwrap();
        // SAFETY: the display is checked before it is used, and only this thread uses it.
        unsafe {
            (xlib.XInitThreads)();
            let display = NonNull::new((xlib.XOpenDisplay)(name.as_ptr())).unwrap();
            let root = (xlib.XDefaultRootWindow)(display.as_ptr());
            let id = (xlib.XCreateSimpleWindow)(display.as_ptr(), root, 0, 0, SIZE.x, SIZE.y, 0, 0, 0);
            (xlib.XMapWindow)(display.as_ptr(), id);
            (xlib.XSync)(display.as_ptr(), 0);
            Rc::new(Self { xlib, display, id, server })
        }
    }

    fn resize(&self, size: UVec2) {
        // SAFETY: the display and the window are open.
        unsafe {
            (self.xlib.XResizeWindow)(self.display.as_ptr(), self.id, size.x, size.y);
            (self.xlib.XSync)(self.display.as_ptr(), 0);
        }
    }

    /// What the X server shows at `place`, as `0xRRGGBB`.
    fn pixel(&self, place: UVec2) -> u32 {
        let (x, y) = (place.x as i32, place.y as i32);
        // SAFETY: the display and the window are open, and the image is checked and freed once.
        unsafe {
            let image = (self.xlib.XGetImage)(self.display.as_ptr(), self.id, x, y, 1, 1, 0xff_ffff, ZPixmap);
            assert!(!image.is_null());
            let pixel = (self.xlib.XGetPixel)(image, 0, 0);
            (self.xlib.XDestroyImage)(image);
            pixel as u32
        }
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the display stays open for as long as `self` is borrowed.
        Ok(unsafe { DisplayHandle::borrow_raw(XlibDisplayHandle::new(Some(self.display.cast()), 0).into()) })
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window stays open for as long as `self` is borrowed.
        Ok(unsafe { WindowHandle::borrow_raw(XlibWindowHandle::new(self.id).into()) })
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the display any more.
        unsafe { (self.xlib.XCloseDisplay)(self.display.as_ptr()) };
        // `-terminate` ends the server with its last client.
        let _ = self.server.wait();
    }
}

/// A window, its renderer, and a game in which an orange box fills the view.
fn start() -> (Rc<Window>, Renderer, Game) {
    let window = Window::open();
    let renderer =
        Renderer::windowed(Rc::clone(&window), SIZE, RenderOptions::default().with_validation(true)).unwrap();
    let mut material = Material::new(Color::hex(ORANGE));
    material.unlit = true;
    let mut game = Game::new();
    game.add_module(Transforms);
    game.world_mut().spawn(MeshRenderer::new(Mesh::cuboid(Vec3::splat(2.0)), material));
    game.world_mut().spawn((Camera::default(), Transform::from_xyz(0.0, 0.0, 1.5)));
    game.frame(Time::DEFAULT_STEP).unwrap();
    (window, renderer, game)
}

#[track_caller]
fn assert_shows_the_box(window: &Window, renderer: &mut Renderer, game: &Game, size: UVec2) {
    // More frames than images, so that every semaphore is reused and the first frame is on screen.
    for _ in 0..8 {
        assert_eq!(renderer.draw(game.world()).unwrap().unwrap().instances, 1);
    }
    let screenshot = renderer.screenshot().unwrap();
    assert_eq!(screenshot.size(), size);
    let [_, r, g, b] = ORANGE.to_be_bytes();
    let [_, shown @ ..] = window.pixel(size - 1).to_be_bytes();
    assert_eq!(shown, screenshot.pixel(size.x - 1, size.y - 1)[..3]);
    assert!(shown.iter().zip([r, g, b]).all(|(shown, wanted)| shown.abs_diff(wanted) <= 1), "{shown:?}");
}

#[test]
fn two_frames_in_flight_share_three_or_more_images() {
    let (window, mut renderer, game) = start();
    assert_shows_the_box(&window, &mut renderer, &game, SIZE);
    assert!(renderer.presenter.as_ref().unwrap().image_count() >= 3);
    renderer.finish().unwrap();
}

#[test]
fn resizing_works_even_with_frames_drawn_before_the_game_hears_of_it() {
    let (window, mut renderer, game) = start();
    for size in [UVec2::new(200, 100), UVec2::ONE, UVec2::new(33, 177)] {
        window.resize(size);
        renderer.draw(game.world()).unwrap();
        renderer.resize(size);
        assert_shows_the_box(&window, &mut renderer, &game, size);
    }
    renderer.finish().unwrap();
}

#[test]
fn a_minimised_window_waits_then_recovers() {
    let (window, mut renderer, game) = start();
    renderer.resize(UVec2::ZERO);
    assert_eq!(renderer.draw(game.world()).unwrap(), None);
    assert!(matches!(renderer.screenshot(), Err(RenderError::NoFrame)));
    for _ in 0..2 {
        renderer.resize(SIZE);
        assert_shows_the_box(&window, &mut renderer, &game, SIZE);
        renderer.resize(UVec2::ZERO);
        assert_eq!(renderer.draw(game.world()).unwrap(), None);
        assert_eq!(renderer.screenshot().unwrap().size(), SIZE);
    }
    renderer.finish().unwrap();
}

#[test]
fn out_of_date_once_costs_no_frame_and_twice_running_costs_one() {
    let (window, mut renderer, game) = start();
    for (times, is_drawn) in [(1, true), (2, false)] {
        renderer.presenter.as_mut().unwrap().out_of_date_to_fake = times;
        assert_eq!(renderer.draw(game.world()).unwrap().is_some(), is_drawn);
        assert_shows_the_box(&window, &mut renderer, &game, SIZE);
    }
    renderer.finish().unwrap();
}

#[test]
fn a_wrong_extent_fails_validation_unless_the_window_was_just_resized() {
    let window = Window::open();
    let instance = Instance::new(surface_extensions(&window).unwrap(), true).unwrap();
    let surface = Rc::new(Surface::new(&instance, Rc::clone(&window)).unwrap());
    let adapter = Adapter::choose(&instance, Some(&surface)).unwrap();
    let device = Device::new(instance, adapter).unwrap();
    let format = surface.formats(&device.adapter).unwrap()[0].format;
    let measure = || surface.capabilities(&device.adapter).unwrap();
    let validate = |offer| {
        Swapchain::new(&device, &surface, &offer, SIZE, format, true, None).unwrap();
        device.instance.log.check()
    };

    let before = measure();
    window.resize(SIZE * 2);
    let after = measure();
    validate(before).unwrap();
    assert!(validate(after).unwrap_err().to_string().contains("imageExtent"));
}
