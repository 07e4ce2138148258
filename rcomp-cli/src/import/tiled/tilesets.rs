//! Tilesets, whether one image or a collection, and the global ids that stand for their tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use bblit_bitmap::{Orientation, Point, Size};
use glam::Vec2;

use super::pictures;
use super::reader::{Reader, tile_size};
use super::syntax::{self, Element};
use super::tiles::{Placing, Tiles};
use crate::Result;
use crate::import::picture;
use crate::report::Finding;
use crate::source::map::{Frame, MAX_TILE_ID, Properties, Tile, TileDetails};
use crate::source::{Grid, Image};

/// The tileset that is built into Tiled for its automapping rules. It has no file.
const AUTOMAP_TILES: &str = ":/automap-tiles.tsx";

/// The ids that a tileset's tiles were given.
pub type Ids = std::ops::Range<u32>;

/// What the global ids in one file mean. A map and each of its templates count differently.
#[derive(Default)]
pub struct Gids {
    /// Each tileset's first global id, in ascending order. Tiles with no ids are left out.
    tilesets: Vec<(u32, Option<Ids>)>,
}

impl Gids {
    /// Every id stands for an empty cell.
    pub fn all_empty() -> Self {
        Self { tilesets: vec![(1, None)] }
    }

    /// The tile that `gid` stands for. `user` is blamed if there is none.
    pub fn tile(&self, gid: u32, tiles: &Tiles, user: &Element) -> Result<Tile> {
        // The fourth bit from the top turns hexagons, and means nothing here.
        let (flips, gid) = (gid >> 29, gid & 0x0fff_ffff);
        if gid == 0 {
            return Ok(Tile::NONE);
        }
        let before = &self.tilesets[..self.tilesets.partition_point(|&(first, _)| first <= gid)];
        let id = match before.last() {
            Some((first, Some(ids))) => ids.clone().nth((gid - first) as usize),
            Some((_, None)) => return Ok(Tile::NONE),
            None => None,
        };
        let id = id.filter(|&id| tiles.has_picture(id)).ok_or_else(|| {
            let problem = user.problem(format!("this uses tile {gid}, which is in no tileset"));
            problem.help("a tileset has lost tiles; restore them, or erase the tile in Tiled")
        })?;
        Ok(Tile::new(id).turned(orientation(flips)))
    }
}

/// From the top, Tiled's bits flip, flop and transpose. It too transposes first.
fn orientation(flips: u32) -> Orientation {
    let turns = [(1, Orientation::TRANSPOSE), (4, Orientation::FLIP), (2, Orientation::FLOP)];
    let turns = turns.into_iter().filter(|(bit, _)| flips & bit != 0);
    turns.fold(Orientation::NORMAL, |so_far, (_, turn)| so_far.then(turn))
}

impl Reader {
    /// Adds the tilesets that a map or a template lists.
    pub fn add_tilesets(&mut self, owner: &Element) -> Result<Gids> {
        let mut gids = Gids::default();
        for tileset in owner.all("tileset") {
            let first_gid = tileset.required_int("firstgid", 1..=MAX_TILE_ID)?;
            // Tiles keep the ids that the editor shows, unless those are taken.
            let first = first_gid.max(self.tiles.next_id());
            let ids = match tileset.word("source") {
                Some(source) if source.ends_with(AUTOMAP_TILES) => {
                    let note = "it looks like a map of automapping rules, whose marks are left out";
                    self.findings.push(Finding::Note(note.into()));
                    None
                }
                Some(_) => Some(self.add_tileset_file(tileset, first)?),
                None => Some(self.add_tileset(tileset, first)?),
            };
            gids.tilesets.push((first_gid, ids));
        }
        gids.tilesets.sort_by_key(|&(first, _)| first);
        Ok(gids)
    }

    fn add_tileset_file(&mut self, reference: &Element, first: u32) -> Result<Ids> {
        let path = self.file(reference, "source")?;
        // A template reaches the map's tilesets by another path.
        let key = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(ids) = self.tileset_files.get(&key) {
            return Ok(ids.clone());
        }
        let ids = self.add_tileset(&syntax::read(&path, "tileset")?, first)?;
        self.tileset_files.insert(key, ids.clone());
        Ok(ids)
    }

    fn add_tileset(&mut self, tileset: &Element, first: u32) -> Result<Ids> {
        let name = tileset.word("name").unwrap_or("tiles");
        let placing = placing(tileset)?;
        match tileset.child("image") {
            Some(image) => self.add_grid(tileset, image, (name, placing), first)?,
            None => self.add_collection(tileset, (name, placing), first)?,
        }
        let ids = first..self.tiles.next_id().max(first);
        for tile in tileset.all("tile") {
            self.describe(tile, &ids)?;
        }
        Ok(ids)
    }

    /// Makes a sheet of a tileset that is one image.
    fn add_grid(
        &mut self,
        tileset: &Element,
        image: &Element,
        (name, placing): (&str, Placing),
        first: u32,
    ) -> Result<()> {
        let gap = |name| tileset.int(name, 0..=i16::MAX.into()).map(Option::unwrap_or_default);
        let grid =
            Grid { cell: tile_size(tileset)?, spacing: gap("spacing")?, margin: gap("margin")? };
        let whole = self.read_image(image)?;
        let mut tiles = whole.cut(grid).map_err(|problem| {
            let problem = tileset.problem_with("tilewidth", problem.message());
            problem.help("check the tileset's tile size, margin and image in Tiled")
        })?;

        // Ids count along the rows that the image had when the map was painted.
        let (columns, _) = grid.count(whole.size);
        let saved = saved_columns(tileset, image, grid, whole.size)?.unwrap_or(columns);
        let kept = (0..tiles.frames).filter(|frame| frame % columns < saved);
        if saved != columns {
            tiles = tiles.select(kept.clone());
            self.findings.push(Finding::Note(format!(
                "tileset `{name}` was saved with {saved} columns and its image now has {columns}, \
                so tiles are counted as they were; open the map in Tiled to bring it up to date"
            )));
        }
        let ids = kept.map(|frame| frame / columns * saved + frame % columns);
        let ids = ids.map(|id| first.saturating_add(id as u32));
        let tiles = self.scaled(tiles, tileset)?;
        self.tiles.add_sheet((name, tiles, placing), ids, tileset)
    }

    /// Makes a sheet for each size of image in a collection.
    fn add_collection(
        &mut self,
        tileset: &Element,
        (name, placing): (&str, Placing),
        first: u32,
    ) -> Result<()> {
        // Thousands of tiles may be parts of one image, which is decoded once for them all.
        let mut by_image = BTreeMap::new();
        for tile in tileset.all("tile") {
            let Some(image) = tile.child("image") else { continue };
            let key = (image.word("source"), image.word("trans"));
            by_image.entry(key).or_insert((image, Vec::new())).1.push(tile);
        }
        let mut sheets: BTreeMap<_, BTreeMap<u32, Image>> = BTreeMap::new();
        for (image, tiles) in by_image.into_values() {
            let whole = self.read_image(image)?;
            for tile in tiles {
                let id = first + tile.required_int("id", 0..=MAX_TILE_ID)?;
                let image = self.scaled(pictures::part(&whole, tile)?, tileset)?;
                // A faint image is dithered only if all of its sheet is faint.
                let key = (image.size.w, image.size.h, pictures::is_faint(&image));
                sheets.entry(key).or_default().insert(id, image);
            }
        }
        for ((w, h, _), tiles) in sheets {
            let (ids, images): (Vec<_>, Vec<_>) = tiles.into_iter().unzip();
            let sheet = pictures::joined(Size::new(w, h), images);
            self.tiles.add_sheet((&format!("{name} {w}x{h}"), sheet, placing), ids, tileset)?;
        }
        Ok(())
    }

    /// Adds the picture of an image layer, as one large tile.
    pub fn add_picture(&mut self, name: &str, image: &Element) -> Result<Tile> {
        let (picture, id) = (self.read_image(image)?, self.tiles.next_id());
        self.tiles.count_pixels(picture.size, 1, image)?;
        self.tiles.add_sheet((name, picture, Placing::default()), [id], image)?;
        Ok(Tile::new(id))
    }

    fn read_image(&mut self, image: &Element) -> Result<Image> {
        if image.child("data").is_some() {
            let problem = image.problem("this image is embedded, and not in a file");
            return Err(problem.help("save it as a PNG, and point Tiled at that"));
        }
        let path = self.file(image, "source")?;
        let picture = picture::open(&path, &mut self.findings)?.image;
        Ok(pictures::keyed(picture, image.color("trans")?))
    }

    /// Tiles at the size that their tileset has them drawn.
    fn scaled(&mut self, tiles: Image, tileset: &Element) -> Result<Image> {
        let to_grid = tileset.word("tilerendersize") == Some("grid");
        let size = if to_grid { self.extent.tile_size } else { tiles.size };
        self.tiles.count_pixels(size, tiles.frames, tileset)?;
        let keep_shape = tileset.word("fillmode") == Some("preserve-aspect-fit");
        Ok(if size == tiles.size { tiles } else { pictures::resized(&tiles, size, keep_shape) })
    }

    /// Reads a tile's class, properties, collision shapes and animation.
    fn describe(&mut self, tile: &Element, ids: &Ids) -> Result<()> {
        let id_of = |tiles: &Tiles, element: &Element, name| -> Result<Option<u32>> {
            let id = ids.clone().nth(element.required_int(name, 0..=u32::MAX)? as usize);
            Ok(id.filter(|&id| tiles.has_picture(id)))
        };
        // Tiled keeps what it knew about tiles that a smaller image no longer has.
        let Some(id) = id_of(&self.tiles, tile, "id")? else { return Ok(()) };

        let frame = |frame: &Element| {
            let tile = id_of(&self.tiles, frame, "tileid")?.ok_or_else(|| {
                let problem =
                    frame.problem_with("tileid", "this frame's tile is not in the tileset");
                problem.help("remove the frame in Tiled's animation editor")
            })?;
            Ok(Frame { tile, millis: frame.required_int("duration", 0..=u32::MAX)? })
        };
        let frames = tile.all("animation").flat_map(|animation| animation.all("frame"));
        let frames: Vec<Frame> = frames.map(frame).collect::<Result<_>>()?;
        self.tiles.animate(id, frames, tile)?;

        let shapes = tile.child("objectgroup").map(|group| self.read_shapes(group));
        let details = TileDetails {
            class: tile.class().unwrap_or_default().into(),
            properties: self.classes.properties(tile.class(), [tile], Properties::new())?,
            shapes: shapes.transpose()?.unwrap_or_default(),
        };
        if details != TileDetails::default() {
            self.tiles.entry(id, tile)?.details = Some(Arc::new(details));
            self.tiles.descriptions.insert(id, tile.clone());
        }
        Ok(())
    }
}

/// How many columns a tileset had when it was saved, unless its image is known to be as wide now.
fn saved_columns(
    tileset: &Element,
    image: &Element,
    grid: Grid,
    now: Size,
) -> Result<Option<usize>> {
    let width = image.int("width", 0..=i32::MAX)?.filter(|&width| width > 0);
    if width == Some(now.w) {
        return Ok(None);
    }
    // Versions before 0.15 saved only the width.
    let of_width = width.map(|width| grid.count(Size::new(width, now.h)).0);
    let columns = tileset.int("columns", 0..=usize::from(u16::MAX))?.filter(|&columns| columns > 0);
    Ok(columns.or(of_width.filter(|&columns| (1..=u16::MAX.into()).contains(&columns))))
}

fn placing(tileset: &Element) -> Result<Placing> {
    let offset = |name| -> Result<i32> {
        let offset =
            tileset.child("tileoffset").map(|offset| offset.int(name, i16::MIN..=i16::MAX));
        Ok(offset.transpose()?.flatten().unwrap_or(0).into())
    };
    let alignment = tileset.word("objectalignment").filter(|&name| name != "unspecified");
    let alignment = alignment.unwrap_or("bottomleft");
    let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    let anchor = Vec2::new(share("left", "right"), share("top", "bottom"));
    Ok(Placing { offset: Point::new(offset("x")?, offset("y")?), anchor })
}
