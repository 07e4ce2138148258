//! The crate through its public interface.

mod animation;
mod collisions;
mod drawing;
mod list;
mod memory;
mod particles;
mod pivots;
mod slots;
mod stage;
mod viewports;
