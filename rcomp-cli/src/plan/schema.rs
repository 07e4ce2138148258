//! The keys of `rcomp.toml`, as they are written.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use bblit_bitmap::{Point, Rect, Size};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Value};

use super::sound::{MusicEntry, SoundEntry};
use crate::color::opacity::Transparent;
use crate::names::parse_size;
use crate::source::parse_rgb;

pub type Files = Spanned<OneOrMany<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub ignore: Option<Files>,
    pub tick_rate: Option<Whole<1, 1000>>,
    pub compress: bool,
    pub used_tiles_only: bool,
    pub sheet: Vec<SheetEntry>,
    pub palette: Vec<Spanned<PaletteEntry>>,
    pub font: Vec<FontEntry>,
    pub sound: Vec<SoundEntry>,
    pub music: Vec<MusicEntry>,
    pub raw: Vec<RawEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheetEntry {
    pub files: Files,
    pub cell: Option<Spanned<Cell>>,
    pub spacing: Option<Spanned<Pixels>>,
    pub margin: Option<Spanned<Pixels>>,
    pub transparent: Option<Hole>,
    pub dither_alpha: Option<bool>,
    pub rects: Option<Spanned<BTreeMap<Spanned<String>, RectEntry>>>,
    pub frames: Option<bool>,
    pub name: Option<Spanned<String>>,
    pub ticks: Option<Spanned<Ticks>>,
    pub pivots: Option<bool>,
    pub hitbox: Option<Spanned<String>>,
    pub compress: Option<bool>,
    #[serde(default)]
    pub animations: BTreeMap<Spanned<String>, AnimationEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimationEntry {
    pub frames: Option<Frames>,
    pub ticks: Option<OneOrMany<Ticks>>,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub flip: bool,
    #[serde(default)]
    pub flop: bool,
    pub ops: Option<Vec<Spanned<Vec<Value>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteEntry {
    pub files: Option<Files>,
    pub colors: Option<Spanned<Whole<1, 256>>>,
    pub fixed: Option<Spanned<String>>,
    #[serde(default)]
    pub dither: bool,
    #[serde(default)]
    pub keep_order: bool,
    #[serde(default)]
    pub cycles: Vec<Spanned<[Whole<0, 255>; 2]>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FontEntry {
    pub files: Files,
    pub name: Option<Spanned<String>>,
    pub size: Option<Number>,
    pub chars: Option<String>,
    #[serde(default)]
    pub proportional: bool,
    pub cell: Option<Cell>,
    #[serde(default)]
    pub spacing: Pixels,
    #[serde(default)]
    pub margin: Pixels,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawEntry {
    pub files: Files,
    pub compress: Option<bool>,
}

/// A whole number in a range. A plain integer would complain in Rust's words, as "expected u16".
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Whole<const MIN: u16, const MAX: u16>(pub u16);

pub type Pixels = Whole<0, { u16::MAX }>;
pub type Ticks = Whole<1, { u16::MAX }>;

impl<const MIN: u16, const MAX: u16> TryFrom<Value> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.as_integer().and_then(|number| number.try_into().ok());
        let number = number.filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

/// A number, whole or not.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Number(pub f32);

impl TryFrom<Value> for Number {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.map(|number| Self(number as f32)).ok_or("expected a number")
    }
}

/// A size, such as `"16x16"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Cell(pub Size);

impl TryFrom<Value> for Cell {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        value.as_str().and_then(parse_size).map(Self).ok_or("a cell is a size such as \"16x16\"")
    }
}

/// `[x, y, w, h]`, or a table that has that as `at`, with a `pivot` or a `center`.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct RectEntry {
    pub at: Rect,
    pub pivot: Option<Point>,
    pub center: Option<Rect>,
}

impl TryFrom<Value> for RectEntry {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        fn numbers<const N: usize>(list: &Value) -> Option<[i32; N]> {
            let number = |value: &Value| i16::try_from(value.as_integer()?).ok().map(i32::from);
            list.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
        }
        let rect = |list| {
            numbers(list).map(|[x, y, w, h]| Rect { x, y, w, h }).filter(|rect| !rect.is_empty())
        };
        let entry = || {
            let at = rect(value.get("at").unwrap_or(&value))?;
            let mut entry = Self { at, pivot: None, center: None };
            for (key, list) in value.as_table().into_iter().flatten() {
                match key.as_str() {
                    "at" => {}
                    "pivot" => entry.pivot = Some(numbers(list).map(|[x, y]| Point::new(x, y))?),
                    "center" => entry.center = Some(rect(list)?),
                    _ => return None,
                }
            }
            Some(entry)
        };
        entry().ok_or("expected [x, y, w, h], or { at = [x, y, w, h], pivot = [x, y], center = [x, y, w, h] }")
    }
}

/// A list of cells, by number or by name, or a range of them such as `"4..7"`.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Frames {
    /// All 0 if there are `names`.
    pub cells: Vec<u16>,
    pub names: Vec<String>,
}

impl TryFrom<Value> for Frames {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let range = |text: &str| {
            let (first, last) = text.split_once("..")?;
            let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            Some(if first <= last {
                (first..=last).collect()
            } else {
                (last..=first).rev().collect()
            })
        };
        let cell = |value: &Value| u16::try_from(value.as_integer()?).ok();
        let names: Vec<String> = value.clone().try_into().unwrap_or_default();
        let cells: Option<Vec<_>> = match &value {
            _ if !names.is_empty() => Some(vec![0; names.len()]),
            Value::String(text) => range(text),
            Value::Array(list) => list.iter().map(cell).collect(),
            _ => None,
        };
        let cells = cells.filter(|cells| !cells.is_empty());
        cells
            .map(|cells| Self { cells, names })
            .ok_or("expected cells, as in { frames = [0, 1, 2] } or { frames = \"0..2\" }")
    }
}

/// The value of `transparent`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Hole(pub Transparent);

impl TryFrom<Value> for Hole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let from_text = |text: &str| match text.trim().to_lowercase().as_str() {
            "none" => Some(Transparent::None),
            "alpha" => Some(Transparent::Alpha),
            other => parse_rgb(other.strip_prefix('#')?).map(Transparent::Color),
        };
        let index = value.as_integer().and_then(|index| index.try_into().ok());
        let hole = index.map(Transparent::Index).or_else(|| from_text(value.as_str()?));
        hole.map(Self)
            .ok_or("expected a colour such as \"#00ff00\", an index to 255, \"alpha\" or \"none\"")
    }
}

/// A value, or a list of them. An untagged enum would do, but could not say what is wrong.
pub struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData)).map(Self)
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        T::deserialize(text.into_deserializer()).map(|one| vec![one])
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<T>, E> {
        T::deserialize(number.into_deserializer()).map(|one| vec![one])
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Vec<T>, E> {
        T::deserialize(number.into_deserializer()).map(|one| vec![one])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
