//! Real time belongs to the backend's [`Clock`]; game code counts ticks with a [`Timer`].

mod clock;
mod fps;
#[cfg(feature = "std")]
mod limiter;
mod pacer;
mod timer;

pub use clock::Clock;
pub use fps::FpsCounter;
#[cfg(feature = "std")]
pub use limiter::Limiter;
pub(crate) use pacer::Pacer;
pub use timer::Timer;
