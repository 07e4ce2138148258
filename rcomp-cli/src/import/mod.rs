//! One reader for each file format. None of them knows about the pack.

pub(crate) mod adobe_swatches;
pub mod aseprite;
pub(crate) mod atlas;
pub mod bdf;
pub(crate) mod bmfont;
mod gpos;
pub mod grid_font;
mod json;
pub(crate) mod ldtk;
mod lines;
mod linked_file;
pub mod outline_font;
pub mod palette_file;
pub(crate) mod picture;
pub mod raster;
mod tags;
pub mod tiled;
