//! Tile, auto and IntGrid layers, each turned into one tile for each cell.

use std::collections::HashMap;

use bblit_bitmap::{Orientation, Point, Rect, Size};
use glam::Vec2;

use super::grid::{Grid, cells_over};
use super::int_grid::IntGrid;
use super::level::Reader;
use super::paint::{Picture, Stamp};
use super::schema::{self, LayerDefinition, LayerKind};
use super::tiles::Parts;
use super::tileset::Tileset;
use crate::Result;
use crate::report::Finding;
use crate::source::map::{Layer, Tile};

/// A grid finer than this serves to place tiles freely. Cells that small would be slow to draw.
const FINEST_GRID: i32 = 8;

/// Whether a tile's tags hold for a cell: one of the two has the middle of the other.
fn belongs_to(tile: Rect, cell: Rect) -> bool {
    let (outer, inner) = if tile.w >= cell.w { (tile, cell) } else { (cell, tile) };
    outer.contains((inner.x + inner.w / 2, inner.y + inner.h / 2))
}

/// Paints the cells of one layer.
struct Painter<'a> {
    image: &'a Picture,
    /// Where LDtk's first cell is in the level.
    offset: Point,
    parallax: Vec2,
    /// The picture that each set of stamps has made, and whether it is see-through.
    known: HashMap<Vec<Stamp>, (Option<usize>, bool)>,
    stamps: Vec<Stamp>,
}

impl Painter<'_> {
    /// The picture of a `cell` that has `stamps`, and which way it is turned.
    fn paint<'s>(
        &mut self,
        reader: &mut Reader,
        cell: Rect,
        stamps: impl Iterator<Item = &'s Stamp> + Clone,
    ) -> Result<(Option<usize>, Orientation)> {
        let Some(lowest) = stamps.clone().next() else { return Ok((None, Orientation::NORMAL)) };
        // The cell is turned as its lowest tile is, so that mirrored cells share a picture.
        let (orientation, size) = (lowest.orientation, cell.size());
        self.stamps.clear();
        self.stamps.extend(stamps.map(|stamp| {
            let target = stamp.target.translated(-cell.top_left());
            Stamp { target, ..*stamp }.mirrored(orientation, size)
        }));
        let painted = match self.known.get(&self.stamps) {
            Some(&painted) => painted,
            None => {
                reader.tiles.check_room(size)?;
                let picture = Picture::painted(size, self.image, &self.stamps);
                let is_see_through = picture.is_see_through();
                let painted = (reader.tiles.add_picture(picture), is_see_through);
                *self.known.entry(self.stamps.clone()).or_insert(painted)
            }
        };
        let (Some(number), true) = painted else { return Ok((painted.0, orientation)) };
        reader.tiles.check_room(size)?;
        let (picture, corner) = (&reader.tiles.pictures[number], cell.top_left() + self.offset);
        let blended = reader.blended(picture, orientation, corner, self.parallax);
        Ok((reader.tiles.add_picture(blended), Orientation::NORMAL))
    }
}

impl<'a> Reader<'a> {
    pub fn fill_cells(&mut self, json: &'a schema::Layer, layer: &mut Layer) -> Result<()> {
        let (tileset, definition) = (self.tileset_of(json)?, self.definition(json));
        let values = IntGrid::new(json, definition)?;
        let stamps = tileset.map_or(Vec::new(), |tileset| stamps(json, definition, tileset.side));
        let mut painter = self.image_for(json, tileset)?.map(|image| Painter {
            image,
            offset: Point::new(json.offset_x.0, json.offset_y.0),
            parallax: layer.parallax,
            known: HashMap::new(),
            stamps: Vec::new(),
        });
        let grid = self.grid(json, layer, tileset, stamps)?;
        layer.offset += Vec2::new(grid.cells.x as f32, grid.cells.y as f32) * grid.side as f32;
        (layer.tile_size, layer.columns) = (Size::new(grid.side, grid.side), grid.cells.w as usize);

        let (mut parts, mut orientation) = (Parts::default(), Orientation::NORMAL);
        layer.cells.reserve_exact(grid.cells.size().area());
        for (at, stamps) in grid.iter() {
            let cell = Rect::at(Point::new(at.x * grid.side, at.y * grid.side), layer.tile_size);
            parts.value = values.get(at);
            parts.described.clear();
            parts.described.extend(stamps.clone().filter_map(|stamp| {
                let tileset = tileset.filter(|tileset| tileset.details(stamp.source).is_some())?;
                belongs_to(stamp.target, cell).then_some((tileset.uid, stamp.source))
            }));
            if let Some(painter) = &mut painter {
                (parts.picture, orientation) = painter.paint(self, cell, stamps)?;
            }
            let tile = self.tiles.tile(&parts)?;
            layer.cells.push(if tile.is_none() { Tile::NONE } else { tile.turned(orientation) });
        }
        Ok(())
    }

    /// The image that a layer's tiles are of, if it has any and they have a file.
    fn image_for(
        &mut self,
        json: &schema::Layer,
        tileset: Option<&Tileset>,
    ) -> Result<Option<&'a Picture>> {
        let mut image = None;
        if let Some(tileset) = tileset.filter(|_| json.tiles().next().is_some()) {
            image = self.image_of(tileset)?;
            self.tilesets.extend(tileset.path.as_ref().map(|path| path.value.clone()));
        }
        let bounds = image.map_or(Rect::ZERO, |image| image.size.into());
        if json.tiles().any(|tile| !bounds.contains(tile.src.0)) {
            let layer = &json.identifier.value;
            let cause =
                if image.is_some() { "are outside its image" } else { "have no image file" };
            let loss = format!("layer `{layer}` is drawn without the tiles that {cause}");
            self.report(Finding::Dropped(loss));
        }
        Ok(image)
    }

    fn grid(
        &self,
        json: &schema::Layer,
        layer: &Layer,
        tileset: Option<&Tileset>,
        stamps: Vec<Stamp>,
    ) -> Result<Grid> {
        let own = Rect::new(0, 0, json.columns.0 * json.grid.0, json.rows.0 * json.grid.0);
        let side = match tileset {
            Some(tileset) if json.grid.0 < FINEST_GRID && json.kind != LayerKind::IntGrid => {
                tileset.side.max(json.grid.0)
            }
            _ => json.grid.0,
        };
        let level = Rect::at(Point::new(-json.offset_x.0, -json.offset_y.0), self.level.size());
        // Parallax can bring any part of a layer into view.
        let visible = match layer.parallax == Vec2::ONE {
            true => level.union(own),
            false => stamps.iter().map(|stamp| stamp.target).fold(own, Rect::union),
        };
        Grid::new(side, cells_over(own, side).size(), stamps, visible)
    }
}

/// A layer's tiles from back to front, each `side` pixels square.
fn stamps(json: &schema::Layer, definition: Option<&LayerDefinition>, side: i32) -> Vec<Stamp> {
    // The pivot lines up a tile with a cell of another size.
    let definition = definition.filter(|_| json.kind == LayerKind::Tiles);
    let pivot = definition.map_or([0.0; 2], |layer| [layer.tile_pivot_x, layer.tile_pivot_y]);
    let [x, y] = pivot.map(|share| (share.clamp(0.0, 1.0) * (json.grid.0 - side) as f32) as i32);
    let stamp = |tile: &schema::Tile| {
        let opacity = tile.a.unwrap_or(1.0) * json.opacity.unwrap_or(1.0);
        let turns =
            [Orientation::NORMAL, Orientation::FLIP, Orientation::FLOP, Orientation::FLIP_FLOP];
        Stamp {
            source: tile.src.0,
            target: Rect::new(tile.px.0.x + x, tile.px.0.y + y, side, side),
            orientation: turns[tile.f.0 as usize % 4],
            opacity: (opacity * 255.0 + 0.5) as u8,
        }
    };
    json.tiles().map(stamp).collect()
}
