//! The keys that are read, as the exporters write them.

use std::fmt;

use bblit_bitmap::{Point, Rect, Size};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// Strings are kept raw where an error may have to point at them.
#[derive(Deserialize)]
pub struct File<'a> {
    #[serde(borrow, default)]
    pub frames: Frames<'a>,
    /// Phaser's form, for several pages.
    #[serde(borrow, default)]
    pub textures: Vec<Texture<'a>>,
    /// Pixi's lists of frames, by name.
    #[serde(default)]
    pub animations: Value,
    #[serde(borrow, default)]
    pub meta: Meta<'a>,
}

#[derive(Deserialize)]
pub struct Texture<'a> {
    #[serde(borrow)]
    pub image: Option<&'a RawValue>,
    #[serde(borrow)]
    pub frames: Frames<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta<'a> {
    #[serde(borrow)]
    pub image: Option<&'a RawValue>,
    #[serde(borrow)]
    pub frame_tags: Vec<FrameTag<'a>>,
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame<'a> {
    #[serde(borrow)]
    pub filename: Option<&'a RawValue>,
    /// What some other packers call `filename`.
    #[serde(borrow)]
    pub name: Option<&'a RawValue>,
    pub frame: Bounds,
    pub rotated: Option<bool>,
    pub trimmed: Option<bool>,
    pub sprite_source_size: Option<Trim>,
    pub source_size: Option<Extent>,
    pub duration: Option<f64>,
    pub pivot: Option<Pair>,
    pub anchor: Option<Pair>,
    pub scale9_borders: Option<Bounds>,
    pub borders: Option<Borders>,
    /// Only a frame that was packed as a polygon has these.
    pub triangles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct FrameTag<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub from: f64,
    pub to: f64,
    #[serde(default)]
    pub direction: String,
    /// Aseprite writes the number as a string.
    #[serde(default)]
    pub repeat: Value,
}

#[derive(Deserialize)]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub struct SliceKey {
    pub frame: f64,
    pub bounds: Bounds,
    pub center: Option<Bounds>,
    pub pivot: Option<Pair>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Bounds {
    x: f64,
    y: f64,
    #[serde(alias = "width")]
    w: f64,
    #[serde(alias = "height")]
    h: f64,
}

/// The part of a frame that was kept. Some exporters give only its corner.
#[derive(Clone, Copy, Deserialize)]
pub struct Trim {
    pub x: f64,
    pub y: f64,
    pub w: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Extent {
    w: f64,
    h: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Pair {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Borders {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

/// The nearest whole number. It is held far beyond any image, so that sums cannot overflow.
pub fn whole(number: f64) -> i32 {
    (number.round() as i32).clamp(-(1 << 24), 1 << 24)
}

impl Bounds {
    pub fn rect(self) -> Rect {
        Rect::new(whole(self.x), whole(self.y), whole(self.w), whole(self.h))
    }
}

impl Extent {
    pub fn size(self) -> Size {
        Size::new(whole(self.w), whole(self.h))
    }
}

impl Pair {
    pub fn point(self) -> Point {
        Point::new(whole(self.x), whole(self.y))
    }
}

/// A list of frames, or a map of them by name. A map keeps its order and its repeated keys, as
/// tags count frames by their place in it.
#[derive(Default)]
pub struct Frames<'a>(pub Vec<Frame<'a>>);

impl<'de: 'a, 'a> Deserialize<'de> for Frames<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FramesVisitor)
    }
}

struct FramesVisitor;

impl<'de> Visitor<'de> for FramesVisitor {
    type Value = Frames<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a map of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let next = || list.next_element().transpose();
        std::iter::from_fn(next).collect::<Result<_, _>>().map(Frames)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let named = |(name, frame): (_, Frame<'de>)| Frame { filename: Some(name), ..frame };
        let next = || map.next_entry().map(|entry| entry.map(named)).transpose();
        std::iter::from_fn(next).collect::<Result<_, _>>().map(Frames)
    }
}
