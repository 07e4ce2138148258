//! The table of a map's tiles, and the sheets that hold their pictures.

use std::collections::HashMap;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::SheetId;
use bblit_pack::map::{self, Attributes, Frame, ListBuf, Tile, TileInfo};
use glam::{Vec2, Vec4};

use super::layers::plain_name;
use super::{Tileset, extent, pictures};
use crate::Result;
use crate::import::tiled::{Element, Properties, Value};
use crate::source::Image;

/// The highest tile id. The table has an entry for every id up to the last one.
pub const MAX_ID: u32 = 1 << 20;

/// Ticked properties of a layer that are its settings, and so no attributes.
const SETTINGS: [&str; 3] = ["collides", "wrapx", "wrapy"];

/// Tiles of one size, and how they are placed.
pub struct Sheet {
    pub tileset: Tileset,
    pub placing: Placing,
}

/// What a tileset says about where its tiles go.
#[derive(Clone, Copy, Default)]
pub struct Placing {
    /// How far they are moved when drawn.
    pub offset: Point,
    /// The point of a tile object that its position gives, as a share of its size.
    pub anchor: Vec2,
}

impl Sheet {
    fn record(&self) -> map::Tileset {
        let (tile_size, offset) = (self.tileset.image.size, self.placing.offset);
        map::Tileset { sheet: SheetId::new(0), tile_size, offset }
    }
}

#[derive(Default)]
pub struct Tiles {
    pub sheets: Vec<Sheet>,
    pub details: ListBuf,
    /// Each tile's class and properties, for the objects that inherit them.
    pub descriptions: HashMap<u32, (String, Properties)>,
    infos: Vec<TileInfo>,
    animations: Vec<Vec<Frame>>,
    /// The names of the attributes after the two that are built in.
    attribute_names: Vec<String>,
    attributes_overflowed: bool,
    pixels: u64,
}

/// [`Tiles`] as a map stores them.
pub struct Tables {
    pub tilesets: ListBuf,
    pub tiles: ListBuf,
    pub animations: ListBuf,
    pub attribute_names: ListBuf,
}

impl Tiles {
    /// The id after the last that is in use.
    pub fn next_id(&self) -> u32 {
        self.infos.len().max(1) as u32
    }

    /// The entry for a tile, which is made if it is new. `cause` is blamed if there are too many.
    pub fn entry(&mut self, id: u32, cause: &Element) -> Result<&mut TileInfo> {
        check_count(id as usize, MAX_ID as usize, "tiles", cause)?;
        self.infos.resize(self.infos.len().max(id as usize + 1), TileInfo::NONE);
        Ok(&mut self.infos[id as usize])
    }

    fn sheet_of(&self, id: u32) -> Option<&Sheet> {
        self.sheets.get(usize::from(self.infos.get(id as usize)?.tileset))
    }

    pub fn has_picture(&self, id: u32) -> bool {
        self.sheet_of(id).is_some()
    }

    pub fn size_of(&self, tile: Tile) -> Size {
        self.sheet_of(tile.id()).map_or(Size::new(0, 0), |sheet| sheet.tileset.image.size)
    }

    /// The way from a tile object's position in the editor to its top left corner.
    pub fn corner_from_anchor(&self, tile: Tile, size: Vec2) -> Vec2 {
        let placing = self.sheet_of(tile.id()).map(|sheet| sheet.placing).unwrap_or_default();
        Vec2::new(placing.offset.x as f32, placing.offset.y as f32) - placing.anchor * size
    }

    pub fn description(&self, tile: Tile) -> (&str, Properties) {
        let description = self.descriptions.get(&tile.id());
        description.map(|(class, properties)| (&**class, properties.clone())).unwrap_or_default()
    }

    /// Counts pixels that are about to be kept. All of a map's sheets have the limit of one image.
    pub fn count_pixels(&mut self, size: Size, tiles: usize, cause: &Element) -> Result<()> {
        self.pixels += extent::cells(size) * tiles as u64;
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
        let tileset = self.sheets.len() as u16;
        for (id, cell) in ids.into_iter().zip(0..=u16::MAX) {
            let info = self.entry(id, cause)?;
            *info = TileInfo { tileset, cell, ..*info };
        }
        self.sheets.push(Sheet { tileset: Tileset { name: name.into(), image }, placing });
        Ok(())
    }

    pub fn animate(&mut self, id: u32, frames: Vec<Frame>, cause: &Element) -> Result<()> {
        check_count(self.animations.len() + 1, u16::MAX.into(), "animated tiles", cause)?;
        self.entry(id, cause)?.animation = self.animations.len() as u16;
        self.animations.push(frames);
        Ok(())
    }

    /// The bits for the properties that are ticked. Each new name takes the next bit.
    pub fn attributes(&mut self, properties: &Properties) -> Attributes {
        let ticked = properties.iter().filter(|(_, value)| match value {
            // Properties had no types before Tiled 0.16, and string is still the default.
            Value::Text(text) => text.trim().eq_ignore_ascii_case("true"),
            value => **value == Value::Bool(true),
        });
        ticked.map(|(name, _)| self.attribute(name)).collect()
    }

    fn attribute(&mut self, name: &str) -> Attributes {
        let names = &mut self.attribute_names;
        let index = match (&*plain_name(name), names.iter().position(|known| known == name)) {
            ("solid", _) => return Attributes::SOLID,
            ("oneway", _) => return Attributes::ONE_WAY,
            (plain, _) if SETTINGS.contains(&plain) => return Attributes::empty(),
            (_, Some(index)) => index,
            _ if names.len() == 30 => {
                self.attributes_overflowed = true;
                return Attributes::empty();
            }
            _ => {
                names.push(name.into());
                names.len() - 1
            }
        };
        Attributes::from_bits_retain(4 << index)
    }

    pub fn attribute_loss(&self) -> Option<String> {
        let last = self.attribute_names.last().filter(|_| self.attributes_overflowed)?;
        Some(format!("all 32 attributes are taken, so ticked properties after `{last}` get none"))
    }

    /// The tiles that may show in place of this one.
    fn frames_of(&self, id: u32) -> &[Frame] {
        let animation = self.infos.get(id as usize).map(|info| usize::from(info.animation));
        animation.and_then(|index| self.animations.get(index)).map_or(&[], Vec::as_slice)
    }

    /// The ids of `tiles` and of their animations' frames, in order and once each.
    fn shown_by(&self, tiles: &[Tile]) -> Vec<u32> {
        let mut used = vec![false; self.next_id() as usize];
        tiles.iter().for_each(|tile| used[tile.id() as usize] = true);
        let mut ids: Vec<u32> = (1..self.next_id()).filter(|&id| used[id as usize]).collect();
        let mut next = 0;
        while let Some(&id) = ids.get(next) {
            let frames = self.frames_of(id).iter().map(|frame| frame.tile);
            ids.extend(frames.filter(|&id| !std::mem::replace(&mut used[id as usize], true)));
            next += 1;
        }
        ids.sort_unstable();
        ids
    }

    /// A box around any of these tiles' pictures, from the top left of its cell.
    pub fn reach(&self, tiles: &[Tile], cell_size: Size) -> Rect {
        let sheets = self.shown_by(tiles).into_iter().filter_map(|id| self.sheet_of(id));
        let reaches = sheets.map(|sheet| sheet.record().reach(cell_size));
        reaches.fold(Rect::new(0, 0, cell_size.w, cell_size.h), Rect::union)
    }

    /// Replaces `tiles` with new ones that differ only in colour. Only those in use are copied,
    /// since their colours take room in the palette.
    pub fn tint(&mut self, tiles: &mut [Tile], tint: Vec4, layer: &Element) -> Result<()> {
        let (originals, first) = (self.shown_by(tiles), self.next_id());
        let copy_of = |id| originals.binary_search(&id).map_or(0, |n| first + n as u32);
        for &id in &originals {
            *self.entry(copy_of(id), layer)? = self.infos[id as usize];
            let frames = self.frames_of(id).iter();
            let frames = frames.map(|&frame| Frame { tile: copy_of(frame.tile), ..frame });
            let frames: Vec<Frame> = frames.collect();
            if !frames.is_empty() {
                self.animate(copy_of(id), frames, layer)?;
            }
        }

        let mut copies: Vec<_> =
            originals.iter().map(|&id| (self.infos[id as usize], copy_of(id))).collect();
        copies.sort_by_key(|(info, _)| info.tileset);
        for copies in copies.chunk_by(|(a, _), (b, _)| a.tileset == b.tileset) {
            let index = usize::from(copies[0].0.tileset);
            self.count_pixels(self.sheets[index].tileset.image.size, copies.len(), layer)?;
            let Sheet { tileset: Tileset { name, image }, placing } = &self.sheets[index];
            let image = pictures::tinted(image, copies.iter().map(|(info, _)| info.cell), tint);
            let (name, placing) = (format!("{name} tinted"), *placing);
            self.add_sheet((&name, image, placing), copies.iter().map(|&(_, id)| id), layer)?;
        }
        for tile in tiles {
            *tile = Tile::new(copy_of(tile.id())).turned(tile.orientation());
        }
        Ok(())
    }

    pub fn encode(&self) -> Tables {
        let animations = self.animations.iter().map(|frames| frames.iter().copied().collect());
        let animations: Vec<ListBuf> = animations.collect();
        let names = self.attribute_names.iter().map(String::as_str);
        Tables {
            tilesets: self.sheets.iter().map(Sheet::record).collect(),
            tiles: self.infos.iter().copied().collect(),
            animations: animations.iter().map(ListBuf::list::<Frame>).collect(),
            attribute_names: ["solid", "one_way"].into_iter().chain(names).collect(),
        }
    }
}

fn check_count(count: usize, limit: usize, what: &str, cause: &Element) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let problem = cause.problem(format!("with this, the map is over the limit of {limit} {what}"));
    Err(problem.help("use fewer or smaller tilesets"))
}
