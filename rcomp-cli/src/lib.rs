//! The asset compiler of bblit.

pub mod font;
pub mod import;
mod live;
pub mod map;
#[cfg(feature = "cli")]
pub mod new;
pub mod preview;
mod problem;
pub mod source;
#[cfg(feature = "cli")]
pub mod watch;

pub use problem::{Problem, Problems, Result};
