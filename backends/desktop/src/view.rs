//! What the window shows: the game's latest frame, and what is laid over it.

use std::mem;
use std::time::{Duration, Instant};

use bblit::Game;
use bblit::bitmap::Rgb;
use bblit_headless::{Options, Screenshot};

use crate::overlay::Overlay;
use crate::pixels::Pixels;
use crate::window::Window;
use crate::{Desktop, Error};

pub(crate) struct View {
    shot: Screenshot,
    /// Exposing or resizing the window shows the kept frame, so the game's `prepare` hooks don't run for it.
    is_stale: bool,
    border: Rgb,
    options: Options,
    overlay: Option<Overlay>,
    tick_time: Duration,
    draw_time: Duration,
    pub scanlines: bool,
}

impl View {
    pub fn new<G>(game: &mut Game<G>, settings: &Desktop, options: &Options) -> Self {
        let mut view = Self {
            shot: Screenshot::of(game),
            is_stale: false,
            border: settings.border,
            options: options.clone(),
            overlay: None,
            tick_time: Duration::ZERO,
            draw_time: Duration::ZERO,
            scanlines: settings.scanlines,
        };
        if settings.overlay {
            view.toggle_overlay();
        }
        view
    }

    pub fn toggle_overlay(&mut self) {
        self.overlay =
            self.overlay.is_none().then(|| Overlay::new(self.shot.bitmap.size(), &self.options));
        self.is_stale = true;
    }

    /// Notes that the game has changed, which took `tick_time`.
    pub fn invalidate(&mut self, tick_time: Duration) {
        self.tick_time = tick_time;
        self.is_stale = true;
    }

    /// The game's frame, drawn again only if it has changed.
    pub fn shot<G>(&mut self, game: &mut Game<G>) -> &Screenshot {
        if mem::take(&mut self.is_stale) {
            let started = Instant::now();
            self.shot.retake(game);
            self.draw_time = started.elapsed();
            if let Some(overlay) = &mut self.overlay {
                overlay.find_hitboxes(&game.frame());
                #[cfg(feature = "lcd")]
                overlay.measure(&self.shot);
            }
        }
        &self.shot
    }

    pub fn show<G>(&mut self, game: &mut Game<G>, window: &mut Window) -> Result<(), Error> {
        self.shot(game);
        let started = Instant::now();
        window.present(|buffer, layout| {
            let mut pixels = Pixels::new(buffer, layout.window);
            pixels.frame(self.shot.bitmap.view(), &self.shot.palette, layout, self.border);
            if self.scanlines {
                pixels.scanlines(layout);
            }
            if let Some(overlay) = &mut self.overlay {
                overlay.draw(&mut pixels, layout, game, &self.shot.palette);
            }
        })?;
        if let Some(overlay) = &mut self.overlay {
            overlay.add_times([self.tick_time, self.draw_time, started.elapsed()]);
        }
        Ok(())
    }
}
