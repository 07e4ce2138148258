//! Entities as objects, and fields as properties.

use bblit_bitmap::{Point, Rect};
use glam::Vec2;
use serde::Deserialize;
use serde_json::Value as Json;

use super::background::as_vector;
use super::level::Reader;
use super::project::RESAVE;
use super::schema::{self, Color, Entity, EntityDefinition, Field, Int, TileRect};
use crate::report::Finding;
use crate::source::Pixels;
use crate::source::map::{Object, Properties, Shape, Tile, Value};
use crate::{Problem, Result};

/// The value of a Point field: a cell of its owner's layer.
#[derive(Deserialize)]
struct GridPoint {
    cx: Int,
    cy: Int,
}

/// The cells that Point fields count.
#[derive(Clone, Copy)]
struct Cells {
    side: i32,
    offset: Point,
}

impl Reader<'_> {
    pub fn objects(&mut self, layer: &schema::Layer) -> Result<Vec<Object>> {
        let offset = Point::new(layer.offset_x.0, layer.offset_y.0);
        let cells = Cells { side: layer.grid.0, offset };
        layer.entity_instances.iter().map(|entity| self.object(entity, cells)).collect()
    }

    fn object(&mut self, entity: &Entity, cells: Cells) -> Result<Object> {
        let undefined = EntityDefinition::default();
        let definition = entity.def_uid.and_then(|uid| self.project.entities.get(&uid));
        let &EntityDefinition { width, height, pivot_x, pivot_y, .. } =
            definition.unwrap_or(&undefined);
        let size = Point::new(entity.width.unwrap_or(width).0, entity.height.unwrap_or(height).0);
        let pivot =
            Vec2::from(entity.pivot.unwrap_or([pivot_x, pivot_y])).clamp(Vec2::ZERO, Vec2::ONE);
        let tile = entity.tile.as_ref().map(|rect| self.tile_of(rect)).transpose();
        let tile = tile.map_err(|problem| entity.identifier.mark(&self.level.file, problem))?;
        self.next_object += 1;
        Ok(Object {
            id: self.next_object - 1,
            name: entity.identifier.value.clone(),
            class: entity.identifier.value.clone(),
            position: as_vector(entity.px.0 + cells.offset) - pivot * as_vector(size),
            size: as_vector(size),
            rotation: 0.0,
            visible: true,
            shape: tile.flatten().map_or(Shape::Rectangle, Shape::Tile),
            properties: self.properties(&entity.field_instances, cells.side, cells.offset)?,
        })
    }

    /// The tile for a picture that stands for an entity or a field. Such art is often meant for
    /// the editor alone, so the build goes on without an image that it cannot read.
    fn tile_of(&mut self, rect: &TileRect) -> Result<Option<Tile>> {
        let [x, y, w, h] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]).map(|n| n.0);
        let part = Rect::new(x, y, w, h);
        let tileset = self.project.tilesets.get(&rect.tileset_uid).filter(|_| !part.is_empty());
        let Some(tileset) = tileset else { return Ok(None) };
        let images = &self.project.images;
        if let Some(cause) = tileset.path.as_ref().and_then(|path| images.fault(&path.value)) {
            let name = &tileset.name;
            self.report(Finding::Dropped(format!("entities get no tiles from `{name}`: {cause}")));
            return Ok(None);
        }
        Ok(Some(self.cut_tile(tileset, part)?).filter(|tile| !tile.is_none()))
    }

    /// Points count cells of `side` pixels from `offset`. A field with no value is left out.
    pub fn properties(&mut self, fields: &[Field], side: i32, offset: Point) -> Result<Properties> {
        let (mut properties, cells) = (Properties::new(), Cells { side, offset });
        for Field { identifier: name, kind, value } in fields {
            let kind =
                kind.strip_prefix("Array<").map_or(&**kind, |item| item.trim_end_matches('>'));
            let items = match &value.value {
                Json::Array(items) => {
                    (0..).zip(items).map(|(n, item)| (format!("{name}.{n}"), item)).collect()
                }
                single => vec![(name.clone(), single)],
            };
            for (name, item) in items.into_iter().filter(|(_, item)| !item.is_null()) {
                let added = self.add_property(name, kind, item, cells, &mut properties);
                added.map_err(|problem| value.mark(&self.level.file, problem))?;
            }
        }
        Ok(properties)
    }

    fn add_property(
        &mut self,
        name: String,
        kind: &str,
        json: &Json,
        cells: Cells,
        properties: &mut Properties,
    ) -> Result<()> {
        let wrong = || {
            let message = format!("`{name}` is a field of type {kind:.40}, which cannot hold this");
            Problem::new(message).help(RESAVE)
        };
        let value = match kind {
            "Int" | "Integer" => {
                let number = json.as_f64().filter(|&number| f64::from(number as i32) == number);
                Value::Int(number.ok_or_else(wrong)? as i32)
            }
            "Float" => Value::Float(json.as_f64().ok_or_else(wrong)? as f32),
            "Bool" | "Boolean" => Value::Bool(json.as_bool().ok_or_else(wrong)?),
            "Color" => {
                Value::Color(Pixels::opaque(Color::deserialize(json).map_err(|_| wrong())?.0))
            }
            "Point" => {
                let GridPoint { cx, cy } = GridPoint::deserialize(json).map_err(|_| wrong())?;
                let cell = as_vector(Point::new(cx.0, cy.0));
                Value::Point(cell * cells.side as f32 + as_vector(cells.offset))
            }
            "Tile" => match self.tile_of(&TileRect::deserialize(json).map_err(|_| wrong())?)? {
                Some(tile) => Value::Tile(tile),
                None => return Ok(()),
            },
            "EntityRef" => {
                let iid = json.get("entityIid").and_then(Json::as_str).ok_or_else(wrong)?;
                let Some(&(level, id)) = self.project.entity_places.get(iid) else {
                    self.report(Finding::Note(format!("a field `{name}` names a deleted entity")));
                    return Ok(());
                };
                if level != self.level.number {
                    properties.insert(format!("{name}.map"), Value::Map(level));
                }
                Value::Object(id)
            }
            // Strings of one line or many, paths and enums.
            _ => Value::Text(json.as_str().ok_or_else(wrong)?.into()),
        };
        properties.insert(name, value);
        Ok(())
    }
}
