//! What `rcomp inspect` says of a map.

use std::collections::BTreeMap;

use bblit_bitmap::Rect;
use bblit_pack::map::{Frame, Layer, List, Map, Object, Properties, Shape, Value};
use serde::Serialize;

/// The facts of a map.
#[derive(Clone, Debug, Serialize)]
pub struct MapFacts {
    /// Its width and height in pixels.
    pub size: [i32; 2],
    /// The editor's coordinates of its top left corner.
    pub origin: [i32; 2],
    /// The ids of the sheets that it is drawn from.
    pub tilesets: Vec<u16>,
    /// The ids of the levels that touch it.
    pub neighbours: Vec<u16>,
    /// Its own properties.
    pub properties: BTreeMap<String, Property>,
    /// Its layers, from back to front.
    pub layers: Vec<LayerFacts>,
    /// For each animated tile, the id and the milliseconds of each frame.
    pub animations: Vec<Vec<[u32; 2]>>,
}

/// The facts of one layer of a map.
#[derive(Clone, Debug, Serialize)]
pub struct LayerFacts {
    /// Its name in the editor.
    pub name: String,
    /// How fast it scrolls.
    pub parallax: [f32; 2],
    /// Its properties.
    pub properties: BTreeMap<String, Property>,
    /// Its objects.
    pub objects: Vec<ObjectFacts>,
}

/// The facts of one object on a map.
#[derive(Clone, Debug, Serialize)]
pub struct ObjectFacts {
    /// The number that other objects' properties know it by.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its top left corner.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Degrees clockwise.
    pub rotation: f32,
    /// The id of the tile that it shows.
    pub tile: Option<u32>,
    /// Its properties.
    pub properties: BTreeMap<String, Property>,
}

/// The value of a property. Unlike `serde_json::Value`, it prints the `f32` 0.1 as `0.1`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Property {
    /// A tick box.
    Bool(bool),
    /// A whole number, or the id of an object, a tile or a map.
    Int(i64),
    /// Any number.
    Float(f32),
    /// Text, or a colour as `#rrggbb` or `#rrggbbaa`.
    Text(String),
    /// A position.
    Point([f32; 2]),
}

pub(super) fn facts(map: &Map) -> MapFacts {
    let Rect { w, h, .. } = map.bounds();
    let frames = |frames: List<Frame>| frames.iter().map(|it| [it.tile, it.millis]).collect();
    MapFacts {
        size: [w, h],
        origin: [map.origin.x, map.origin.y],
        tilesets: map.tilesets.iter().map(|tileset| tileset.sheet.index()).collect(),
        neighbours: map.neighbours.iter().map(|neighbour| neighbour.map.index()).collect(),
        properties: properties(map.properties),
        layers: map.layers.iter().map(layer).collect(),
        animations: map.animations.iter().map(frames).collect(),
    }
}

fn layer(layer: Layer) -> LayerFacts {
    LayerFacts {
        name: layer.name.into(),
        parallax: layer.settings.parallax.into(),
        properties: properties(layer.properties),
        objects: layer.objects.iter().map(object).collect(),
    }
}

fn object(object: Object) -> ObjectFacts {
    ObjectFacts {
        id: object.id,
        name: object.name.into(),
        class: object.class.into(),
        position: object.position.into(),
        size: object.size.into(),
        rotation: object.rotation,
        tile: if let Shape::Tile(tile) = object.shape { Some(tile.id()) } else { None },
        properties: properties(object.properties),
    }
}

fn properties(properties: Properties) -> BTreeMap<String, Property> {
    let value = |value| match value {
        Value::Bool(value) => Property::Bool(value),
        Value::Int(value) => Property::Int(value.into()),
        Value::Float(value) => Property::Float(value),
        Value::Text(text) => Property::Text(text.into()),
        Value::Color([r, g, b, 255]) => Property::Text(format!("#{r:02x}{g:02x}{b:02x}")),
        Value::Color(color) => Property::Text(format!("#{:08x}", u32::from_be_bytes(color))),
        Value::Object(id) => Property::Int(id.into()),
        Value::Point(position) => Property::Point(position.into()),
        Value::Tile(tile) => Property::Int(tile.id().into()),
        Value::Map(id) => Property::Int(id.index().into()),
    };
    properties.iter().map(|property| (property.name.into(), value(property.value))).collect()
}
