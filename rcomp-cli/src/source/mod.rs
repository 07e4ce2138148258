//! What importers produce, and the reading of files that they share.

mod animation;
mod atlas;
mod file;
mod file_set;
mod image;
pub mod map;
pub mod module;
pub mod recording;
mod slice;
mod text_file;

use bblit_bitmap::Rgb;

pub use self::animation::{Animation, Frame, Tag};
pub use self::atlas::{Atlas, Page, Region, Sequence, Turn};
pub use self::file::{
    cure_for_missing, extension, is_build_folder, lossy_text, near_match, read, start_of, text,
};
pub use self::file_set::FileSet;
pub use self::image::{BLACK, CLEAR, Cell, Cells, Grid, HALF_OPAQUE, Image, Pixels, Rgba};
pub use self::slice::{Slice, SliceKey};
pub use self::text_file::{Place, TextFile};

/// Everything in one picture file.
#[derive(Clone, Debug)]
pub struct Art {
    /// Its frames.
    pub image: Image,
    /// The orders in which they play.
    pub animations: Vec<Animation>,
    /// Its named rectangles.
    pub slices: Vec<Slice>,
}

impl From<Image> for Art {
    fn from(image: Image) -> Self {
        Self { image, animations: Vec::new(), slices: Vec::new() }
    }
}

/// Reads `rrggbb`.
pub fn parse_rgb(digits: &str) -> Option<Rgb> {
    let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_color).map(Rgb::hex)
}
