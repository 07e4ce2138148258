//! A desktop window for bblit games, on X11, Wayland, Windows and macOS, with no SDL.
//!
//! [`run`] is all that most games need. [`Desktop`] has the settings.
//!
//! ```no_run
//! # fn game() -> Result<bblit::Game, bblit::Error> {
//! #     bblit::Game::with_assets(Default::default(), Default::default(), ())
//! # }
//! fn main() -> Result<(), bblit_desktop::Error> {
//!     bblit_desktop::run(game()?)
//! }
//! ```
//!
//! A debug build shows changed art while it runs. The `gamepad` feature adds gamepads; on Linux it
//! needs libudev's development package.

#![deny(unsafe_code)]

mod app;
mod capture;
mod desktop;
mod devices;
mod error;
#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
mod layout;
#[cfg(debug_assertions)]
mod live;
mod overlay;
mod pixels;
mod speaker;
mod view;
mod window;

pub use bblit_headless::{self as headless, Options};
pub use desktop::Desktop;
pub use error::Error;
pub use keys::{Action, Keys};
pub use winit::keyboard::KeyCode;

/// Plays `game` with the default settings, as the command line's flags say: see [`Desktop::run`].
///
/// # Errors
/// The game failed, a file could not be read or written, or no window could be opened.
#[doc(alias = "BDisplay")]
pub fn run<G>(game: bblit::Game<G>) -> Result<(), Error> {
    Desktop::new().run(game)
}
