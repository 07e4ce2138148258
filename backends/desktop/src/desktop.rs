//! The window's settings, and the flags that override them.

use bblit::Game;
use bblit::bitmap::Rgb;
use clap::Parser;

use crate::{Error, Keys, Options, app};

/// Warnings only, and not the window libraries' remarks about themes and monitors.
const DEFAULT_LOG: &str = "warn,winit=error,calloop=error,sctk_adwaita=off";

/// How a game's window looks and behaves.
///
/// ```no_run
/// # fn play(game: bblit::Game) -> Result<(), bblit_desktop::Error> {
/// use bblit::prelude::*;
/// use bblit_desktop::Desktop;
///
/// Desktop::new().scale(3).border(Rgb::hex(0x1a1c2c)).scanlines(true).run(game)
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Desktop {
    pub(crate) title: Option<String>,
    pub(crate) scale: Option<u8>,
    pub(crate) border: Rgb,
    pub(crate) fullscreen: bool,
    pub(crate) scanlines: bool,
    pub(crate) overlay: bool,
    pub(crate) pause_unfocused: bool,
    pub(crate) keys: Keys,
}

#[derive(Parser)]
#[command(about = None, long_about = None)]
struct Flags {
    #[command(flatten)]
    options: Options,
    /// Open the window at N times the game's size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    scale: Option<u8>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Draw scanlines
    #[arg(long)]
    scanlines: bool,
    /// Show frame times, hitboxes, palette use and the LCD cost
    #[arg(long)]
    overlay: bool,
}

impl Desktop {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            title: None,
            scale: None,
            border: Rgb::BLACK,
            fullscreen: false,
            scanlines: false,
            overlay: false,
            pause_unfocused: true,
            keys: Keys::default(),
        }
    }

    /// The window's title, in place of the one in the game's `Config`.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The first scale, which a high-DPI display multiplies and a small one limits.
    ///
    /// By default the window takes up to four fifths of the monitor.
    pub fn scale(self, scale: u8) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// The colour around the picture; black by default.
    pub fn border(self, border: Rgb) -> Self {
        Self { border, ..self }
    }

    /// Whether to start in fullscreen.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Whether to start with scanlines. They show from scale 2 up.
    pub fn scanlines(self, scanlines: bool) -> Self {
        Self { scanlines, ..self }
    }

    /// Whether to start with the overlay of frame times, hitboxes, palette use and LCD cost.
    pub fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    /// Whether time stops while another window has the focus, as it does by default.
    pub fn pause_unfocused(self, pause_unfocused: bool) -> Self {
        Self { pause_unfocused, ..self }
    }

    /// The key bindings.
    pub fn keys(self, keys: Keys) -> Self {
        Self { keys, ..self }
    }

    /// Plays `game` until it quits or its window is closed, then runs its scenes' exit hooks.
    ///
    /// It reads the command line: the [`Options`] of every game, and `--scale`, `--fullscreen`,
    /// `--scanlines` and `--overlay`. On a mistake there, or `--help`, it prints and exits.
    ///
    /// # Errors
    /// The game failed, a file could not be read or written, or no window could be opened.
    ///
    /// # Panics
    /// If it opens a window off the main thread.
    pub fn run<G>(mut self, game: Game<G>) -> Result<(), Error> {
        let flags = Flags::parse();
        self.scale = flags.scale.or(self.scale);
        self.fullscreen |= flags.fullscreen;
        self.scanlines |= flags.scanlines;
        self.overlay |= flags.overlay;
        self.run_with(game, &flags.options)
    }

    /// Like [`run`](Self::run), for a program that reads its command line itself.
    ///
    /// # Errors
    /// As for that. A program can open a window only once.
    pub fn run_with<G>(self, game: Game<G>, options: &Options) -> Result<(), Error> {
        // This fails, rightly, if the game has set a logger of its own.
        let _ =
            env_logger::try_init_from_env(env_logger::Env::new().default_filter_or(DEFAULT_LOG));
        if options.headless {
            Ok(bblit_headless::run(game, options)?)
        } else {
            app::run(self, game, options)
        }
    }
}

impl Default for Desktop {
    fn default() -> Self {
        Self::new()
    }
}
