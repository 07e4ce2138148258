//! What a project says about the tiles of a tileset.

use std::collections::BTreeMap;
use std::sync::Arc;

use bblit_bitmap::Point;

use super::project::RESAVE;
use super::schema::{self, Int, Placed};
use crate::source::TextFile;
use crate::source::map::{TileDetails, Value};
use crate::{Problem, Result};

pub struct Tileset {
    pub uid: Int,
    pub name: String,
    /// Its image. LDtk's own icons have none.
    pub path: Option<Placed<String>>,
    /// The width and height of a tile.
    pub side: i32,
    /// The tiles with enum tags or custom data, by the row and column of their top left pixel.
    details: BTreeMap<(i32, i32), TileDetails>,
    /// The first tile of each class.
    pub examples: Vec<Point>,
}

impl Tileset {
    pub fn new(json: schema::Tileset, file: &Arc<TextFile>) -> Result<Self> {
        let (side, spacing, padding) = (json.tile_grid_size.0, json.spacing.0, json.padding.0);
        if !(1..=i16::MAX.into()).contains(&side) || spacing < 0 {
            let problem = Problem::new(format!("this has tiles of {side} pixels, {spacing} apart"));
            return Err(json.identifier.mark(file, problem.help(RESAVE)));
        }
        let step = side + spacing;
        let columns = (json.px_wid.0 - 2 * padding + step - 1) / step;
        let columns = json.columns.map_or(columns, |stated| stated.0).max(1);
        let along = |n: i32| n.saturating_mul(step).saturating_add(padding);
        let key = |Int(id)| (along(id / columns), along(id % columns));

        let mut details = BTreeMap::<_, TileDetails>::new();
        let mut examples = Vec::new();
        for tag in json.enum_tags {
            let mut example = None;
            for (y, x) in tag.tile_ids.into_iter().map(key) {
                let tile = details.entry((y, x)).or_default();
                tile.properties.insert(tag.enum_value_id.clone(), Value::Bool(true));
                if tile.class.is_empty() {
                    tile.class.clone_from(&tag.enum_value_id);
                    example.get_or_insert(Point::new(x, y));
                }
            }
            examples.extend(example);
        }
        for schema::CustomData { tile_id, data } in json.custom_data {
            let tile = details.entry(key(tile_id)).or_default();
            tile.properties.insert("data".into(), Value::Text(data));
        }
        let (uid, name, path) = (json.uid, json.identifier.value, json.rel_path);
        Ok(Self { uid, name, path, side, details, examples })
    }

    /// The tags and custom data of the tile whose top left pixel is `source`.
    pub fn details(&self, source: Point) -> Option<&TileDetails> {
        self.details.get(&(source.y, source.x))
    }
}
