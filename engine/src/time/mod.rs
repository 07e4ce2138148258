//! Real time belongs to the backend's [`Clock`]; game code counts ticks with a [`Timer`].

mod clock;
mod timer;

#[cfg(feature = "std")]
pub use clock::Limiter;
pub use clock::{Clock, FpsCounter};
pub use timer::Timer;
