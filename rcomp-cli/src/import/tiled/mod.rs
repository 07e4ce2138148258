//! Tiled's maps, with the tilesets, templates and project that they depend on.
//!
//! The reader is written here, and is not the `tiled` crate, because that crate reads no JSON maps,
//! opens a layer that is too short and then panics on it, and does not say where in a file a fault
//! lies.

mod classes;
mod extent;
mod layers;
mod objects;
mod pictures;
mod properties;
mod reader;
mod sniff;
mod syntax;
#[cfg(test)]
mod tests;
mod tiles;
mod tilesets;

pub(crate) use self::classes::Projects;
pub(crate) use self::reader::read;
pub(crate) use self::sniff::is_map;
