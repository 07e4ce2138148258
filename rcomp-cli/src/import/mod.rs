//! One reader for each file format. None of them knows about the pack.

pub mod adobe_swatches;
pub mod aseprite;
pub mod atlas;
pub mod audio;
pub mod bdf;
pub mod bmfont;
#[cfg(test)]
mod corpus;
mod gpos;
pub mod grid_font;
mod json;
pub mod ldtk;
mod lines;
mod linked_file;
pub mod outline_font;
pub mod palette_file;
pub mod picture;
pub mod raster;
mod tags;
pub mod tiled;
pub mod tracker;
