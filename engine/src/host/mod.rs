//! What passes between a game and the program that runs it: a window, a web page or firmware.
//!
//! A game is a function of plain data. It touches no clock, file or device, so the same data gives
//! the same frames on every host.
//!
//! | When | In | Out |
//! |---|---|---|
//! | Before the first tick | A [`Start`], through [`Game::start`] | |
//! | On each tick | An [`Input`](crate::Input), through [`Game::tick`] | |
//! | After any tick | | The picture, from [`Game::frame`], and the sound, from [`Game::take_sounds`] |
//!
//! [`Devices`] merges what a host's keys and pads report, a [`Recorder`] writes a run down, and a
//! [`Replay`] plays it again. This host replays a run, and then hands over to the player:
//!
//! ```
//! use bblit::host::{Recording, Replay};
//! use bblit::prelude::*;
//! # let mut game = Game::with_assets(Slots::default(), Config::default(), ())?;
//! # let (elapsed, held) = (core::time::Duration::from_millis(50), Input::NONE);
//!
//! let recording = Recording::parse("bblit-input 2\nseed 7\n2 right")?;
//! game.start(recording.start(game.config()))?;
//! let mut replay = Replay::new(&recording);
//!
//! // For each frame:
//! game.schedule(elapsed, held);
//! while let Some(live) = game.next_due() {
//!     game.tick(replay.input_or(live))?;
//! }
//! let frame = game.frame();
//! # assert_eq!(game.ticks(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Game::start`]: crate::Game::start
//! [`Game::tick`]: crate::Game::tick
//! [`Game::take_sounds`]: crate::Game::take_sounds
//! [`Game::frame`]: crate::Game::frame

mod devices;
mod recording;
mod replay;
mod start;

pub use devices::{Devices, stick_buttons};
pub use recording::{Recorder, Recording, RecordingError};
pub use replay::Replay;
pub use start::Start;
