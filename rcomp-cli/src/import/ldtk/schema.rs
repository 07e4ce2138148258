//! The parts of LDtk's JSON that a game needs. A key is optional only if some version lacks it.

use std::ops::Range;
use std::sync::Arc;

use bblit_bitmap::{Point, Rgb};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::Problem;
use crate::source::{TextFile, parse_rgb};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub world_layout: Option<Layout>,
    /// These have the levels if the project has several worlds.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<Layout>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
#[serde(expecting = "a project's definitions")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub uid: Int,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
    pub tileset_def_uid: Option<Int>,
    pub auto_tileset_def_uid: Option<Int>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct IntGridValue {
    /// Before 0.8, values counted from 1 through the list.
    pub value: Option<Int>,
    pub identifier: Option<String>,
    pub group_uid: Option<Int>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub struct IntGridGroup {
    pub uid: Int,
    pub identifier: Option<String>,
}

/// What entities did not say for themselves before 0.8.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub struct EntityDefinition {
    pub uid: Int,
    pub width: Int,
    pub height: Int,
    pub pivot_x: f32,
    pub pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub struct Tileset {
    pub uid: Int,
    pub identifier: Placed<String>,
    /// LDtk's own icons have none.
    pub rel_path: Option<Placed<String>>,
    pub tile_grid_size: Int,
    #[serde(default)]
    pub spacing: Int,
    #[serde(default)]
    pub padding: Int,
    #[serde(rename = "__cWid")]
    pub columns: Option<Int>,
    #[serde(default)]
    pub px_wid: Int,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an enum tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Int>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
pub struct CustomData {
    pub tile_id: Int,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct Level {
    pub identifier: Placed<String>,
    #[serde(default)]
    pub uid: Int,
    pub iid: Option<String>,
    pub px_wid: Int,
    pub px_hei: Int,
    #[serde(default)]
    pub world_x: Int,
    #[serde(default)]
    pub world_y: Int,
    #[serde(default)]
    pub world_depth: Int,
    #[serde(default, rename = "__neighbours")]
    pub neighbours: Vec<Neighbour>,
    #[serde(rename = "__bgColor")]
    pub color: Option<Color>,
    pub bg_rel_path: Option<Placed<String>>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: Option<f32>,
    pub bg_pivot_y: Option<f32>,
    #[serde(rename = "__bgPos")]
    pub bg_placing: Option<BackgroundPlacing>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From front to back. They are not here if the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<Placed<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a neighbour")]
pub struct Neighbour {
    pub level_iid: Option<String>,
    /// Before 1.0.
    pub level_uid: Option<Int>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background")]
pub struct BackgroundPlacing {
    pub top_left_px: Pair,
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: Placed<String>,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: Int,
    #[serde(rename = "__cHei")]
    pub rows: Int,
    #[serde(rename = "__gridSize")]
    pub grid: Int,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Int,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Int,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Int>,
    pub layer_def_uid: Option<Int>,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<Int>>,
    /// Before 0.8.
    pub int_grid: Option<Vec<OldIntGridCell>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    /// From back to front.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub struct OldIntGridCell {
    pub coord_id: Int,
    /// The value, less one.
    pub v: Int,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct Tile {
    pub px: Pair,
    pub src: Pair,
    /// Bit 0 mirrors it left to right, and bit 1 top to bottom.
    #[serde(default)]
    pub f: Int,
    pub a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: Placed<String>,
    pub iid: Option<String>,
    pub def_uid: Option<Int>,
    /// Where its pivot is.
    pub px: Pair,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f32; 2]>,
    pub width: Option<Int>,
    pub height: Option<Int>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

/// Any part of a tileset's image.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a rectangle of a tileset")]
pub struct TileRect {
    pub tileset_uid: Int,
    pub x: Int,
    pub y: Int,
    pub w: Int,
    pub h: Int,
    /// The four above, before 1.0.
    pub src_rect: Option<[Int; 4]>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Placed<serde_json::Value>,
}

/// A whole number, small enough that a few can be added up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Int(pub i32);

impl TryFrom<f64> for Int {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        const LIMIT: i32 = 1 << 27;
        match number.fract() == 0.0 && number.abs() <= LIMIT.into() {
            true => Ok(Self(number as i32)),
            false => Err(format!("{number:?} is not a whole number within {LIMIT} of 0")),
        }
    }
}

/// A position in pixels. LDtk sometimes saves a fraction, and drops it when it reads it back.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub struct Pair(pub Point);

impl TryFrom<[f64; 2]> for Pair {
    type Error = String;

    fn try_from([x, y]: [f64; 2]) -> Result<Self, String> {
        Ok(Self(Point::new(Int::try_from(x.trunc())?.0, Int::try_from(y.trunc())?.0)))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub Rgb);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let color = parse_rgb(text.trim().trim_start_matches('#')).map(Self);
        color.ok_or_else(|| format!("`{text:.20}` is not a colour such as #ff8000"))
    }
}

/// A value that knows where it was read, so that a later problem can point there.
pub struct Placed<T> {
    pub value: T,
    addresses: Range<usize>,
}

impl<T> Placed<T> {
    /// Points `problem` at this value in the `file` that it was read from.
    pub fn mark(&self, file: &Arc<TextFile>, problem: Problem) -> Problem {
        let start = file.text.as_ptr().addr();
        file.place(self.addresses.start - start..self.addresses.end - start).mark(problem)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Placed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let value = serde_json::from_str(text);
        let value =
            value.map_err(|_| Error::custom(format!("`{text:.40}` is of the wrong kind")))?;
        let start = text.as_ptr().addr();
        Ok(Self { value, addresses: start..start + text.len() })
    }
}
