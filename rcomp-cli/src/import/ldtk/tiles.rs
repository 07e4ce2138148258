//! The tiles of one level: each a picture, with what the project says of whatever went into it.

use std::collections::HashMap;
use std::sync::Arc;

use bblit_bitmap::{Point, Size};

use super::int_grid::IntGridValue;
use super::paint::Picture;
use super::project::Project;
use super::schema::Int;
use crate::source::Image;
use crate::source::map::{MAX_TILE_ID, Tile, TileDetails, Value, cell_count};
use crate::{Problem, Result};

/// What makes one tile differ from another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Parts<'a> {
    /// Its place among the level's pictures.
    pub picture: Option<usize>,
    /// The tileset and the top left pixel of each tile in it that has tags or custom data.
    pub described: Vec<(Int, Point)>,
    pub value: Option<IntGridValue<'a>>,
}

#[derive(Default)]
pub struct Tiles<'a> {
    pub pictures: Vec<Arc<Picture>>,
    /// Those of tile 1 and on.
    pub parts: Vec<Parts<'a>>,
    picture_numbers: HashMap<Arc<Picture>, usize>,
    ids: HashMap<Parts<'a>, Tile>,
    pixels: u64,
}

impl<'a> Tiles<'a> {
    /// Checks that there is room for another picture of `size`, before it is painted.
    pub fn check_room(&self, size: Size) -> Result<()> {
        Image::check_size(size.w.max(0) as u64, size.h.max(0) as u64, 1)?;
        if self.pixels + cell_count(size) <= Image::MAX_PIXELS {
            return Ok(());
        }
        let limit = format!("the limit of {} Mi pixels", Image::MAX_PIXELS >> 20);
        Err(Problem::new(format!("with this, the level's different tiles are over {limit}"))
            .help("split the level, or keep more of its tiles on the grid"))
    }

    /// The number of `picture`, which is kept if it is new. A clear one has none.
    pub fn add_picture(&mut self, picture: Picture) -> Option<usize> {
        (!picture.is_clear()).then(|| {
            *self.picture_numbers.entry(Arc::new(picture)).or_insert_with_key(|picture| {
                self.pixels += cell_count(picture.size);
                self.pictures.push(picture.clone());
                self.pictures.len() - 1
            })
        })
    }

    /// The tile that has these parts, which is made if it is new.
    pub fn tile(&mut self, parts: &Parts<'a>) -> Result<Tile> {
        if *parts == Parts::default() {
            return Ok(Tile::NONE);
        }
        if let Some(&tile) = self.ids.get(parts) {
            return Ok(tile);
        }
        if self.parts.len() == MAX_TILE_ID as usize {
            let problem = format!("with this, the level is over the limit of {MAX_TILE_ID} tiles");
            return Err(Problem::new(problem).help("split the level"));
        }
        self.parts.push(parts.clone());
        let tile = Tile::new(self.parts.len() as u32);
        self.ids.insert(parts.clone(), tile);
        Ok(tile)
    }

    pub fn picture_of(&self, tile: Tile) -> Option<&Picture> {
        let parts = self.parts.get((tile.id() as usize).checked_sub(1)?)?;
        Some(&self.pictures[parts.picture?])
    }
}

impl Parts<'_> {
    /// The properties of them all. The class is the IntGrid value's, or else the topmost tile's.
    pub fn details(&self, project: &Project) -> Option<Arc<TileDetails>> {
        let mut all = TileDetails::default();
        let described = self.described.iter();
        for details in described.filter_map(|(uid, source)| project.tilesets[uid].details(*source))
        {
            all.properties.extend(details.properties.clone());
            if !details.class.is_empty() {
                all.class.clone_from(&details.class);
            }
        }
        if let Some(IntGridValue { layer, number, name, group }) = self.value {
            all.class = name.map_or_else(|| format!("{layer}_{number}"), str::to_owned);
            let names = [&*all.class].into_iter().chain(group);
            all.properties.extend(names.map(|name| (name.to_owned(), Value::Bool(true))));
            all.properties.entry("value".into()).or_insert(Value::Int(number));
        }
        (all != TileDetails::default()).then(|| Arc::new(all))
    }
}
