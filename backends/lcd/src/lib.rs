//! An SPI LCD backend for bblit that sends only what changed.
//!
//! Whole 320x240 frames on a 40 MHz bus stop at 32.6 fps. This backend finds the regions whose
//! drawing calls have changed, draws only those, compares them with what the panel holds, and sends
//! merged windows round the differences. The game does nothing to help, and needs no framebuffer.
//!
//! Describe the [`Panel`], choose a [`Mode`], and give memory to an [`Lcd`] or an [`AsyncLcd`]. Then
//! present any [`Source`]: an engine's frame, a finished [`Picture`], or your own drawing.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `Meter`, which prices frames on a desktop |
//! | `engine` | [`Source`] for the engine's frames, and buttons read from pins |
//! | `model` | `model::Model`, a software panel to test against |
//!
//! Without `std` it is `no_std`, and allocates nothing.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod area;
mod band;
mod blocking;
mod board;
mod bus;
mod colors;
mod digest;
mod driver;
#[cfg(feature = "engine")]
mod engine;
mod error;
mod exact;
#[cfg(feature = "std")]
mod meter;
mod mode;
#[cfg(feature = "model")]
pub mod model;
pub mod odroid_go;
mod panel;
mod plan;
mod recolored;
mod regions;
#[cfg(feature = "std")]
mod setup;
mod source;
mod start;
mod update;

pub use blocking::Lcd;
pub use board::{Board, Cost, WINDOW_BYTES};
pub use driver::AsyncLcd;
#[cfg(feature = "engine")]
pub use engine::{Debouncer, read_buttons};
pub use error::Error;
#[cfg(feature = "std")]
pub use meter::{Meter, Summary};
pub use mode::Mode;
pub use panel::{ColorOrder, Controller, Panel, Rotation};
#[cfg(feature = "std")]
pub use setup::{Setup, SetupError};
pub use source::{Picture, Source};
pub use start::reset;
pub use update::REFRESH_FRAMES;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/lcd.md")]
struct Manual;
