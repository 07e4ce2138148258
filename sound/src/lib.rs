//! The mixer and tracker music player of bblit.
//!
//! A [`Mixer`] takes [`Command`]s and fills buffers with samples. It reads sounds and songs where
//! they lie in the pack, needs no heap, and works in integers, so the same commands give the same
//! samples on every machine. A game on the engine needs only `cx.sound`; a program with a loop of its
//! own calls [`Mixer::fill`] whenever its speaker wants more.
//!
//! ```
//! use bblit_pack::{Pack, SoundId};
//! use bblit_sound::{Effect, Mixer, Output};
//! # use bblit_pack::sound::{Codec, FULL_VOLUME, Header, Sound};
//! # let header = Header { codec: Codec::Pcm16, stereo: false, rate: 44_100, frames: 4,
//! #     loop_start: 0, loop_end: 4, volume: FULL_VOLUME };
//! # let beep = bblit_pack::Content::Sound(Sound::encode(&header, &[0, 8_000, 0, -8_000]));
//! # let mut writer = bblit_pack::Writer::new();
//! # writer.add("beep.wav", "BEEP", beep);
//! # let bytes = writer.finish()?;
//! # const BEEP: SoundId = SoundId::new(0);
//!
//! let mut mixer = Mixer::new(Pack::open(bytes)?, Output::stereo(44_100));
//! mixer.play(Effect::new(BEEP).volume(0.5).pan(-1.0))?;
//!
//! let mut samples = [0; 8];
//! mixer.fill(&mut samples);
//! assert_eq!(samples, [0, 0, 4_000, 0, 0, 0, -4_000, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//! - `std` (default): picks the instruction set at run time.

#![no_std]

mod bus;
mod command;
mod effects;
mod error;
mod kernels;
mod level;
mod mixer;
mod music;
mod recording;
mod song;
mod voice;
pub mod wav;

pub use bus::Output;
pub use command::{Command, Effect, Group, Handle, Music, Source};
pub use error::Error;
pub use level::{Pan, Pitch, Volume};
pub use mixer::Mixer;
