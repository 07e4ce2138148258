use bblit_bitmap::{Point, Rect};

use crate::{Problem, Result};

/// A slice that moves is written out for every frame, and costs its file a few bytes.
const MAX_PLACES: usize = 1 << 18;

/// A named rectangle of a picture, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The artist's name for it.
    pub name: String,
    /// In ascending order of frame.
    pub keys: Vec<SliceKey>,
}

/// A slice as it is from one frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SliceKey {
    /// The first frame that has it so.
    pub frame: u16,
    /// Its place in the frame.
    pub bounds: Rect,
    /// Its middle as a nine-patch, from the top left of `bounds`.
    pub center: Option<Rect>,
    /// The point that it is placed by, from the top left of `bounds`.
    pub pivot: Option<Point>,
}

impl Slice {
    /// Its place, if that is the same in every frame.
    pub fn fixed_place(&self) -> Option<Rect> {
        match self.keys[..] {
            [SliceKey { frame: 0, bounds, .. }] => Some(bounds),
            _ => None,
        }
    }

    /// Its place in `frame`. It is empty before the first key.
    pub fn at(&self, frame: u16) -> Rect {
        self.key(frame).map_or(Rect::ZERO, |key| key.bounds)
    }

    /// Its pivot in `frame`, from the frame's top left.
    pub fn pivot(&self, frame: u16) -> Option<Point> {
        let key = self.key(frame).filter(|key| !key.bounds.is_empty())?;
        Some(key.bounds.top_left() + key.pivot?)
    }

    fn key(&self, frame: u16) -> Option<&SliceKey> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()
    }

    /// Refuses more moving slices than can be written out for so many `frames`.
    pub fn check_count(slices: &[Self], frames: usize) -> Result<()> {
        let moving = slices.iter().filter(|slice| slice.fixed_place().is_none()).count();
        if moving.saturating_mul(frames) <= MAX_PLACES {
            return Ok(());
        }
        Err(Problem::new("its moving slices times its frames are over the limit of 256 Ki")
            .help("remove some slices, or split the frames over several files"))
    }
}
