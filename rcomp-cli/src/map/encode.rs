//! Writing a map as the records of the pack.

use std::collections::HashMap;

use bblit_bitmap::Rect;
use bblit_pack::MapId;
use bblit_pack::map::{self as stored, CellsBuf, Frame, LayerSettings, ListBuf, TileInfo, Tileset};

use super::AttributeNames;
use crate::source::map::{Layer, Map, Object, Properties, Shape, TileDetails, Value, ids_shown_by};

/// The payload of `map`. `group` is what the tilesets of its group became, and `first_map` is the
/// id of the first map of its world.
pub fn encode(map: &Map, group: &[Tileset], first_map: MapId) -> Vec<u8> {
    let encoder = Encoder { map, group, first_map, attributes: AttributeNames::of(map) };
    let tables = encoder.tile_tables();
    let mut layers = ListBuf::default();
    map.layers.iter().for_each(|layer| encoder.add_layer(layer, &mut layers));
    let neighbours = ListBuf::from_iter(map.neighbours.iter().map(|neighbour| stored::Neighbour {
        map: encoder.map_id(neighbour.map),
        bounds: neighbour.bounds,
        depth: neighbour.depth,
    }));
    stored::Map {
        size: map.size,
        tile_size: map.tile_size,
        origin: map.origin,
        parallax_origin: Some(map.parallax_origin),
        background: map.background,
        leftward: map.leftward,
        upward: map.upward,
        tilesets: tables.tilesets.list(),
        tiles: tables.tiles.list(),
        details: tables.details.list(),
        animations: tables.animations.list(),
        attribute_names: ListBuf::from_iter(encoder.attributes.names().iter().copied()).list(),
        layers: layers.list(),
        properties: encoder.properties(&map.properties).list(),
        name: map.name.as_deref().unwrap_or_default(),
        pixel_size: map.pixel_size,
        depth: map.depth,
        neighbours: neighbours.list(),
    }
    .encode()
}

struct Encoder<'a> {
    map: &'a Map,
    group: &'a [Tileset],
    first_map: MapId,
    attributes: AttributeNames<'a>,
}

/// A map's tiles, and the lists that they point into.
#[derive(Default)]
struct TileTables {
    tilesets: ListBuf,
    tiles: ListBuf,
    details: ListBuf,
    animations: ListBuf,
}

impl Encoder<'_> {
    fn tile_tables(&self) -> TileTables {
        // A map lists only the tilesets that it draws from, since loading it loads them all.
        let pictures = self.map.tiles.iter().filter_map(|tile| tile.picture);
        let mut used: Vec<usize> = pictures.map(|picture| picture.tileset).collect();
        used.sort_unstable();
        used.dedup();
        let tilesets = used.iter().map(|&index| self.group[index]).collect();
        let mut tables = TileTables { tilesets, ..TileTables::default() };

        let (mut animations, mut known_details) = (0, HashMap::new());
        for tile in &self.map.tiles {
            let mut info = TileInfo::NONE;
            if let Some(picture) = tile.picture {
                info.tileset = used.partition_point(|&index| index < picture.tileset) as u16;
                info.cell = picture.frame;
            }
            if !tile.animation.is_empty() {
                let frames = ListBuf::from_iter(tile.animation.iter().copied());
                tables.animations.push(&frames.list::<Frame>());
                info.animation = animations;
                animations += 1;
            }
            if let Some(TileDetails { class, properties, shapes }) = tile.details.as_deref() {
                info.attributes = self.attributes.bits(properties);
                let parts = (class, self.properties(properties), self.objects(shapes));
                info.details = *known_details.entry(parts).or_insert_with_key(|parts| {
                    let (class, properties, shapes) = (parts.0, parts.1.list(), parts.2.list());
                    tables.details.push(&stored::TileDetails { class, properties, shapes })
                });
            }
            tables.tiles.push(&info);
        }
        tables
    }

    fn add_layer(&self, layer: &Layer, layers: &mut ListBuf) {
        let &Layer { visible, collides, priority, offset, parallax, wrap_x, wrap_y, .. } = layer;
        let attributes = self.attributes.bits_of_layer(layer);
        layers.push(&stored::Layer {
            name: &layer.name,
            is_image: layer.is_image,
            settings: LayerSettings {
                visible,
                collides,
                attributes,
                priority,
                offset,
                parallax,
                wrap_x,
                wrap_y,
            },
            tile_size: layer.tile_size,
            reach: self.reach(layer),
            cells: CellsBuf::new(layer.columns, &layer.cells).cells(),
            objects: self.objects(&layer.objects).list(),
            properties: self.properties(&layer.properties).list(),
        });
    }

    /// A box around the picture of any of a layer's tiles, from the top left of its cell.
    fn reach(&self, layer: &Layer) -> Rect {
        let ids = ids_shown_by(layer.cells.iter().copied(), &self.map.tiles);
        let pictures = ids.into_iter().filter_map(|id| self.map.tiles[id as usize].picture);
        let reaches = pictures.map(|picture| self.group[picture.tileset].reach(layer.tile_size));
        reaches.fold(layer.tile_size.into(), Rect::union)
    }

    fn objects(&self, objects: &[Object]) -> ListBuf {
        let mut list = ListBuf::default();
        for object in objects {
            let corners = match &object.shape {
                Shape::Polygon(corners) | Shape::Polyline(corners) => &corners[..],
                _ => &[],
            };
            let corners = ListBuf::from_iter(corners.iter().copied());
            list.push(&stored::Object {
                id: object.id,
                name: &object.name,
                class: &object.class,
                position: object.position,
                size: object.size,
                rotation: object.rotation,
                visible: object.visible,
                shape: match &object.shape {
                    Shape::Rectangle => stored::Shape::Rectangle,
                    Shape::Ellipse => stored::Shape::Ellipse,
                    Shape::Capsule => stored::Shape::Capsule,
                    Shape::Point => stored::Shape::Point,
                    Shape::Polygon(_) => stored::Shape::Polygon(corners.list()),
                    Shape::Polyline(_) => stored::Shape::Polyline(corners.list()),
                    &Shape::Tile(tile) => stored::Shape::Tile(tile),
                    Shape::Text(text) => stored::Shape::Text(text),
                },
                properties: self.properties(&object.properties).list(),
            });
        }
        list
    }

    fn properties(&self, properties: &Properties) -> ListBuf {
        let property = |(name, value)| stored::Property {
            name: String::as_str(name),
            value: match value {
                &Value::Bool(value) => stored::Value::Bool(value),
                &Value::Int(value) => stored::Value::Int(value),
                &Value::Float(value) => stored::Value::Float(value),
                Value::Text(value) => stored::Value::Text(value),
                &Value::Color(value) => stored::Value::Color(value),
                &Value::Object(id) => stored::Value::Object(id),
                &Value::Point(position) => stored::Value::Point(position),
                &Value::Tile(tile) => stored::Value::Tile(tile),
                &Value::Map(number) => stored::Value::Map(self.map_id(number)),
            },
        };
        properties.iter().map(property).collect()
    }

    fn map_id(&self, number: usize) -> MapId {
        // A number that does not fit is in a pack of too many assets, which the writer refuses.
        MapId::new(self.first_map.index().wrapping_add(number as u16))
    }
}
