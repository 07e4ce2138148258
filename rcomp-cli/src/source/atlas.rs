//! Frames that lie packed on pages, as a side file or the manifest describes them.

use bblit_bitmap::{Point, Rect, Size};

use super::{Animation, Place, Slice};

/// All that an atlas's side file says.
#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<Page>,
    /// In the file's order, which is that of the sheet's cells.
    pub regions: Vec<Region>,
    /// The animations that it gives with their timing.
    pub animations: Vec<Animation>,
    /// The animations that it gives as lists of frames.
    pub sequences: Vec<Sequence>,
    pub slices: Vec<Slice>,
    /// What it describes that cannot be built.
    pub losses: Vec<String>,
}

/// A named list of cells.
pub type Sequence = (String, Vec<u16>);

/// An image that a side file names.
#[derive(Clone)]
pub struct Page {
    /// Its path as it is written there, which may be empty.
    pub file: String,
    pub place: Place,
    /// Its colours have been multiplied by their alpha.
    pub premultiplied: bool,
}

/// Where one frame is to be found.
#[derive(Clone, Default)]
pub struct Region {
    pub name: String,
    /// Its number in a run of frames, where that is kept apart from its name.
    pub index: Option<u32>,
    /// Where it is described, if in a text.
    pub place: Option<Place>,
    pub page: usize,
    /// Which frame of the page, for a page that has several.
    pub frame: usize,
    /// Its pixels, as they lie on the page.
    pub source: Rect,
    pub turn: Turn,
    /// Its size, upright and before trimming.
    pub size: Size,
    /// Where its pixels go within `size`, once they are upright.
    pub offset: Point,
    pub pivot: Option<Point>,
    /// Its middle as a nine-patch.
    pub center: Option<Rect>,
    pub millis: Option<u32>,
}

/// How a packer turned a frame to fit it on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    #[default]
    None,
    Clockwise,
    Anticlockwise,
    Half,
}

impl Region {
    /// A frame that is `source` and no more, on the first page.
    pub fn new(name: impl Into<String>, source: Rect, turn: Turn) -> Self {
        Self { name: name.into(), source, turn, size: turn.size(source.size()), ..Self::default() }
    }
}

impl Turn {
    /// `size` after the turn, or before it.
    pub fn size(self, size: Size) -> Size {
        match self {
            Self::None | Self::Half => size,
            Self::Clockwise | Self::Anticlockwise => Size::new(size.h, size.w),
        }
    }

    /// Where the turn took the pixel at `x`, `y` of an `upright` picture.
    pub fn point(self, x: i32, y: i32, upright: Size) -> Point {
        let (from_right, from_bottom) = (upright.w - 1 - x, upright.h - 1 - y);
        match self {
            Self::None => Point::new(x, y),
            Self::Clockwise => Point::new(from_bottom, x),
            Self::Anticlockwise => Point::new(y, from_right),
            Self::Half => Point::new(from_right, from_bottom),
        }
    }
}
