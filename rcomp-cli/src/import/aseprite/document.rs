//! What an Aseprite file holds. Pixels stay compressed, and borrowed from the file, until they are drawn.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use bblit_bitmap::{Point, Size};
use flate2::bufread::ZlibDecoder;

use super::blend::Blend;
use super::damaged;
use crate::Result;
use crate::source::{Rgba, Slice, Tag};

pub(super) struct Document<'a> {
    pub size: Size,
    pub mode: ColorMode,
    /// Bottom first, each group before its children.
    pub layers: Vec<Layer<'a>>,
    pub frames: Vec<Frame<'a>>,
    /// The first palette, and each change to it.
    pub palettes: Vec<Vec<Rgba>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColorMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

pub(super) struct Layer<'a> {
    pub name: Cow<'a, str>,
    pub kind: LayerKind,
    /// The groups around this layer that are drawn by themselves and then blended as one, outermost first.
    pub groups: Vec<usize>,
    /// The place among the layers that this one is drawn with, which a cel's z-index adds to.
    pub rank: i32,
    /// False for a hidden layer, one in a hidden group, and a reference layer.
    pub exported: bool,
    pub background: bool,
    pub blend: Blend,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// An index into [`Document::palettes`].
    pub palette: usize,
    /// In layer order.
    pub cels: Vec<Cel<'a>>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub layer: usize,
    pub at: Point,
    pub opacity: u8,
    /// How many layers up the cel is moved, for this frame.
    pub z_index: i16,
    /// Pixels, or with `tile_masks` 32-bit tile references.
    pub plane: Plane<'a>,
    pub tile_masks: Option<TileMasks>,
}

/// The meaning of each bit of a tile reference.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub number: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub transpose: u32,
}

pub(super) struct Tileset<'a> {
    pub name: Cow<'a, str>,
    pub tile: Size,
    /// Early files draw tile 0, and mark an empty place with all ones instead.
    pub first_is_empty: bool,
    /// The tiles in one column, unless another file has them.
    pub tiles: Option<Plane<'a>>,
}

/// Rows of equal items, as stored.
#[derive(Clone, Copy)]
pub(super) struct Plane<'a> {
    pub width: usize,
    pub height: usize,
    pub stored: &'a [u8],
    pub deflated: bool,
}

impl Plane<'_> {
    /// The bytes of every item. Memory grows with the data found, not with the size claimed.
    pub fn unpack(&self, item_bytes: usize) -> Result<Vec<u8>> {
        let length = self.width * self.height * item_bytes;
        let mut bytes = Vec::new();
        let read = if self.deflated {
            ZlibDecoder::new(self.stored).take(length as u64 + 1).read_to_end(&mut bytes)
        } else {
            self.stored.take(length as u64).read_to_end(&mut bytes)
        };
        match read {
            Ok(count) if count == length => Ok(bytes),
            _ => Err(damaged("the pixels of a cel or tileset cannot be unpacked")),
        }
    }
}
