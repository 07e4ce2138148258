//! What importers produce, and the reading of files that they share.

mod file;
mod file_set;
mod image;
pub(crate) mod map;
mod text_file;

use bblit_bitmap::{Rect, Rgb};

pub(crate) use self::file::{
    cure_for_missing, extension, is_build_folder, lossy_text, near_match, start_of,
};
pub use self::file::{read, text};
pub(crate) use self::file_set::FileSet;
pub(crate) use self::image::{BLACK, HALF_OPAQUE};
pub use self::image::{CLEAR, Grid, Image, Pixels, Rgba};
pub(crate) use self::text_file::{Place, TextFile};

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

/// A named run of frames, with any direction and repeats already written out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// The artist's name for it.
    pub name: String,
    /// What is shown, in order.
    pub frames: Vec<Frame>,
    /// Whether it starts again at the end.
    pub looping: bool,
}

impl Animation {
    /// The name of an animation that the artist did not name.
    pub const UNNAMED: &str = "play";
}

/// One step of an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Which frame of the image.
    pub cell: u16,
    /// For how long.
    pub millis: u32,
}

/// A named rectangle, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The artist's name for it.
    pub name: String,
    /// Each place, with the first frame that has it, in ascending order of frame.
    pub keys: Vec<(u16, Rect)>,
}

impl Slice {
    /// Its place, if that is the same in every frame.
    pub fn fixed_place(&self) -> Option<Rect> {
        match self.keys[..] {
            [(0, rect)] => Some(rect),
            _ => None,
        }
    }

    /// Its place in `frame`. It is empty before the first key.
    pub fn at(&self, frame: u16) -> Rect {
        let keys = &self.keys[..self.keys.partition_point(|&(first, _)| first <= frame)];
        keys.last().map_or(Rect::ZERO, |&(_, rect)| rect)
    }
}

/// Reads `rrggbb`.
pub(crate) fn parse_rgb(digits: &str) -> Option<Rgb> {
    let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_color).map(Rgb::hex)
}
