//! The readers that fuzz targets call directly, which is far quicker than building a folder.

pub use crate::font::{Options as FontOptions, encode as encode_font};
pub use crate::import::aseprite::read as read_aseprite;
pub use crate::import::audio::read as read_audio;
pub use crate::import::bdf::read as read_bdf;
pub use crate::import::palette_file::read as read_palette;
pub use crate::import::raster::read as read_image;
pub use crate::import::tracker::read as read_module;
pub use crate::sound::song::encode as encode_song;
pub use crate::source::{Pixels, text};
