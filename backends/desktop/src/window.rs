//! The operating system's window, and the surface that fills it.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use bblit::Config;
use bblit::bitmap::Size;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::Fullscreen;

use crate::layout::{Layout, comfortable_scale};
use crate::{Desktop, Error};

type Handle = Rc<winit::window::Window>;

/// Stands in for a monitor whose size the system doesn't tell.
const USUAL_MONITOR: Size = Size::new(1920, 1080);

pub(crate) struct Window {
    handle: Handle,
    surface: Option<Surface<Handle, Handle>>,
    title: String,
    /// Kept from resize events, since asking X11 for the size is a round trip.
    pub layout: Layout,
    /// The time between the monitor's frames.
    pub refresh_time: Duration,
    occluded: bool,
}

impl Window {
    pub fn open(
        events: &ActiveEventLoop,
        config: &Config,
        settings: &Desktop,
    ) -> Result<Self, Error> {
        let (title, screen) =
            (settings.title.clone().unwrap_or_else(|| title(config)), config.size);
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let room = monitor_size(monitor);
        let scale = match settings.scale {
            Some(scale) => ((f64::from(scale) * density).round() as i32)
                .clamp(1, Layout::new(screen, room).scale),
            None => comfortable_scale(screen, room),
        };
        // Wayland learns a window's density only once it is shown, and until then takes it to be 1.
        let size: LogicalSize<f64> = scaled(screen, scale).to_logical(density);
        let attributes = winit::window::Window::default_attributes()
            .with_title(&title)
            .with_inner_size(size)
            .with_min_inner_size(scaled(screen, 1))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        let handle = Rc::new(events.create_window(attributes).map_err(Error::window)?);
        let layout = Layout::new(screen, to_size(handle.inner_size()));
        let mut window = Self {
            handle,
            surface: None,
            title,
            layout,
            refresh_time: Duration::ZERO,
            occluded: false,
        };
        window.find_refresh_time();
        Ok(window)
    }

    pub fn find_refresh_time(&mut self) {
        let millihertz =
            self.handle.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_time =
            Duration::from_secs(1000) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000);
    }

    pub fn set_occluded(&mut self, occluded: bool) {
        self.occluded = occluded;
        self.request_redraw();
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.layout = Layout::new(self.layout.screen, to_size(size));
        self.find_refresh_time();
        self.request_redraw();
    }

    /// Grows or shrinks the window by whole scales, as far as its monitor allows.
    pub fn step_scale(&mut self, step: i32) {
        if self.handle.fullscreen().is_some() {
            return;
        }
        let Layout { screen, scale, .. } = self.layout;
        let largest = Layout::new(screen, monitor_size(self.handle.current_monitor())).scale;
        self.handle.set_maximized(false);
        // Where the change is immediate, no resize event follows.
        if let Some(size) =
            self.handle.request_inner_size(scaled(screen, (scale + step).clamp(1, largest)))
        {
            self.resized(size);
        }
    }

    pub fn toggle_fullscreen(&self) {
        self.handle.set_fullscreen(
            self.handle.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
        );
    }

    /// Shows a state, such as "paused", after the title.
    pub fn set_status(&self, status: Option<&str>) {
        match status {
            Some(status) => self.handle.set_title(&format!("{} ({status})", self.title)),
            None => self.handle.set_title(&self.title),
        }
    }

    /// Minimising shows as no size on Windows and as occlusion on macOS. Wayland just stops asking for frames.
    pub fn is_hidden(&self) -> bool {
        self.occluded || self.layout.window.is_empty() || self.handle.is_minimized() == Some(true)
    }

    pub fn request_redraw(&self) {
        self.handle.request_redraw();
    }

    /// Has `paint` fill the window's XRGB pixels, and shows them. A lost surface is made again, once.
    pub fn present(&mut self, mut paint: impl FnMut(&mut [u32], Layout)) -> Result<(), Error> {
        self.try_present(&mut paint)
            .or_else(|_| self.try_present(&mut paint))
            .map_err(Error::window)
    }

    fn try_present(
        &mut self,
        paint: &mut impl FnMut(&mut [u32], Layout),
    ) -> Result<(), SoftBufferError> {
        let Size { w, h } = self.layout.window;
        let (Some(width), Some(height)) = (NonZeroU32::new(w as u32), NonZeroU32::new(h as u32))
        else {
            return Ok(());
        };
        // Taken out and put back, so that any failure drops it.
        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => Surface::new(&Context::new(self.handle.clone())?, self.handle.clone())?,
        };
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        paint(&mut buffer, self.layout);
        self.handle.pre_present_notify();
        buffer.present()?;
        self.surface = Some(surface);
        Ok(())
    }
}

/// The game's title, or else the program's name.
fn title(config: &Config) -> String {
    let program = std::env::current_exe().unwrap_or_default();
    match config.title {
        "" => program.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        title => title.to_owned(),
    }
}

fn monitor_size(monitor: Option<MonitorHandle>) -> Size {
    // winit makes up a monitor of one pixel for an X server that lists none.
    monitor
        .map(|monitor| to_size(monitor.size()))
        .filter(|size| size.w > 1)
        .unwrap_or(USUAL_MONITOR)
}

fn scaled(screen: Size, scale: i32) -> PhysicalSize<i32> {
    PhysicalSize::new(screen.w * scale, screen.h * scale)
}

fn to_size(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width as i32, size.height as i32)
}
