//! Runs bblit games with scripted input, and captures PNG, GIF and WAV.
//!
//! [`run`] plays a game with no window, as fast as it will go. [`Options`] are the flags that every
//! game takes. [`assert_replay`] turns a recorded game into a regression test.

#![deny(unsafe_code)]

mod error;
mod gif;
mod input;
mod options;
mod regression;
mod screenshot;
mod session;
mod wav;

use bblit::{Game, Input};

pub use self::gif::Gif;
pub use error::Error;
pub use options::Options;
pub use regression::assert_replay;
pub use screenshot::Screenshot;
#[doc(hidden)] // It is for the desktop backend.
pub use session::Session;

/// How long a headless game runs when nothing says.
const DEFAULT_FRAMES: u64 = 600;

/// Plays `game` until it quits, or for `--frames`, or else to the end of `--input`, or else for 600 ticks.
///
/// # Errors
/// The game failed, or a file could not be read or written.
pub fn run<G>(mut game: Game<G>, options: &Options) -> Result<(), Error> {
    let mut session = Session::new(&mut game, options, None)?;
    let frames = options.frames.or(session.replay_ticks()).unwrap_or(DEFAULT_FRAMES);
    while game.is_running() && session.ticks() < frames {
        session.tick(&mut game, Input::NONE)?;
    }
    session.finish(&mut game)
}
