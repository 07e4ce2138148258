//! The table of a map's tiles, and the sheets that hold their pictures.

use std::collections::HashMap;

use bblit_bitmap::{Point, Size};
use glam::{Vec2, Vec4};

use super::pictures;
use super::syntax::Element;
use crate::Result;
use crate::source::Image;
use crate::source::map::{
    Frame, MAX_TILE_ID, Picture, Tile, TileKind, Tileset, cell_count, ids_shown_by,
};

/// What a tileset says about where its tiles go.
#[derive(Clone, Copy, Default)]
pub struct Placing {
    /// How far they are moved when drawn.
    pub offset: Point,
    /// The point of a tile object that its position gives, as a share of its size.
    pub anchor: Vec2,
}

/// Tiles of one size, and how they are placed.
struct Sheet {
    name: String,
    image: Image,
    placing: Placing,
}

#[derive(Default)]
pub struct Tiles {
    /// What describes each tile, for the objects that inherit its class and properties.
    pub descriptions: HashMap<u32, Element>,
    kinds: Vec<TileKind>,
    sheets: Vec<Sheet>,
    animations: usize,
    pixels: u64,
}

impl Tiles {
    /// The id after the last that is in use.
    pub fn next_id(&self) -> u32 {
        self.kinds.len().max(1) as u32
    }

    /// The entry for a tile, which is made if it is new. `cause` is blamed if there are too many.
    pub fn entry(&mut self, id: u32, cause: &Element) -> Result<&mut TileKind> {
        check_count(id as usize, MAX_TILE_ID as usize, "tiles", cause)?;
        self.kinds.resize(self.kinds.len().max(id as usize + 1), TileKind::default());
        Ok(&mut self.kinds[id as usize])
    }

    fn sheet_of(&self, id: u32) -> Option<&Sheet> {
        self.sheets.get(self.kinds.get(id as usize)?.picture?.tileset)
    }

    pub fn has_picture(&self, id: u32) -> bool {
        self.sheet_of(id).is_some()
    }

    pub fn size_of(&self, tile: Tile) -> Size {
        self.sheet_of(tile.id()).map_or(Size::new(0, 0), |sheet| sheet.image.size)
    }

    /// The way from a tile object's position in the editor to its top left corner.
    pub fn corner_from_anchor(&self, tile: Tile, size: Vec2) -> Vec2 {
        let placing = self.sheet_of(tile.id()).map(|sheet| sheet.placing).unwrap_or_default();
        Vec2::new(placing.offset.x as f32, placing.offset.y as f32) - placing.anchor * size
    }

    /// Counts pixels that are about to be kept. All of a map's sheets have the limit of one image.
    pub fn count_pixels(&mut self, size: Size, tiles: usize, cause: &Element) -> Result<()> {
        self.pixels += cell_count(size) * tiles as u64;
        if self.pixels <= Image::MAX_PIXELS {
            return Ok(());
        }
        let limit = format!("the limit of {} Mi pixels", Image::MAX_PIXELS >> 20);
        let problem = cause.problem(format!("with this, the map's tilesets are over {limit}"));
        Err(problem.help("remove the tilesets that the map does not use"))
    }

    /// Adds a sheet whose frames are the pictures of the tiles `ids`.
    pub fn add_sheet(
        &mut self,
        (name, image, placing): (&str, Image, Placing),
        ids: impl IntoIterator<Item = u32>,
        cause: &Element,
    ) -> Result<()> {
        check_count(self.sheets.len() + 1, u16::MAX.into(), "sheets", cause)?;
        check_count(image.frames, 1 << 16, "tiles in one tileset", cause)?;
        let tileset = self.sheets.len();
        for (id, frame) in ids.into_iter().zip(0..=u16::MAX) {
            self.entry(id, cause)?.picture = Some(Picture { tileset, frame });
        }
        self.sheets.push(Sheet { name: name.into(), image, placing });
        Ok(())
    }

    pub fn animate(&mut self, id: u32, frames: Vec<Frame>, cause: &Element) -> Result<()> {
        self.animations += usize::from(!frames.is_empty());
        check_count(self.animations, u16::MAX.into(), "animated tiles", cause)?;
        self.entry(id, cause)?.animation = frames;
        Ok(())
    }

    /// Replaces `tiles` with new ones that differ only in colour. Only those in use are copied,
    /// since their colours take room in the palette.
    pub fn tint(&mut self, tiles: &mut [Tile], tint: Vec4, layer: &Element) -> Result<()> {
        let (originals, first) = (ids_shown_by(tiles.iter().copied(), &self.kinds), self.next_id());
        let copy_of = |id| originals.binary_search(&id).map_or(0, |n| first + n as u32);
        let mut copies = Vec::new();
        for &id in &originals {
            let TileKind { picture, mut animation, details } = self.kinds[id as usize].clone();
            animation.iter_mut().for_each(|frame| frame.tile = copy_of(frame.tile));
            self.animate(copy_of(id), animation, layer)?;
            self.entry(copy_of(id), layer)?.details = details;
            copies.extend(picture.map(|picture| (picture, copy_of(id))));
        }

        copies.sort_by_key(|(picture, _)| picture.tileset);
        for copies in copies.chunk_by(|(a, _), (b, _)| a.tileset == b.tileset) {
            let index = copies[0].0.tileset;
            self.count_pixels(self.sheets[index].image.size, copies.len(), layer)?;
            let Sheet { name, image, placing } = &self.sheets[index];
            let originals = image.select(copies.iter().map(|(picture, _)| picture.frame.into()));
            let (name, image) = (format!("{name} tinted"), pictures::tinted(originals, tint));
            self.add_sheet((&name, image, *placing), copies.iter().map(|&(_, id)| id), layer)?;
        }
        for tile in tiles {
            *tile = Tile::new(copy_of(tile.id())).turned(tile.orientation());
        }
        Ok(())
    }

    pub fn finish(self) -> (Vec<TileKind>, Vec<Tileset>) {
        let tileset =
            |Sheet { name, image, placing }| Tileset { name, image, offset: placing.offset };
        (self.kinds, self.sheets.into_iter().map(tileset).collect())
    }
}

fn check_count(count: usize, limit: usize, what: &str, cause: &Element) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let problem = cause.problem(format!("with this, the map is over the limit of {limit} {what}"));
    Err(problem.help("use fewer or smaller tilesets"))
}
