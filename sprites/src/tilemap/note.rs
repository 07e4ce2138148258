//! Telling a canvas that takes [notes](bblit_bitmap::Notes) what layers look like, without a note
//! for each tile.
//!
//! Stored tiles never change, so which map it is and where each layer lies stand for all of them.
//! Only the tiles that animate, or that the game has changed, get notes of their own.

use core::ops::Range;

use bblit_bitmap::{Canvas, Digest, Point, Rect};
use bblit_pack::map::Tile;

use super::TileMap;
use super::layer::Layer;
use crate::Slots;
use crate::bounds::Bounds;

/// One note for several layers, since a note costs in proportion to its area.
pub struct Summary {
    /// The map and the art of its tilesets.
    art: Digest,
    /// That, and the layers so far.
    layers: Digest,
    area: Bounds,
}

impl Summary {
    /// `None` if the canvas cannot tell when some tileset's pixels change.
    pub fn new(map: &TileMap, slots: &Slots) -> Option<Self> {
        let mut art = Digest::EMPTY.word(map.number);
        for tileset in &map.tilesets {
            art = match slots.get(tileset.sheet).and_then(|sheet| Some((sheet.cell(0)?, sheet))) {
                Some((cell, sheet)) => art.cell(&cell)?.style(&sheet.paint().into()),
                None => art.word(0),
            };
        }
        Some(Self { art, layers: art, area: Bounds::NOWHERE })
    }

    /// Adds the layer at `index`, whose top left is at `corner`, as it shows in `area`.
    pub fn add(
        &mut self,
        canvas: &mut Canvas,
        map: &TileMap,
        index: usize,
        corner: Point,
        area: &Bounds,
    ) {
        let layer = &map.layers[index];
        let [columns, rows] = layer.cells_over(area, corner, layer.reach);
        let wraps = u32::from(layer.settings.wrap_x) | u32::from(layer.settings.wrap_y) << 1;
        self.layers = self.layers.words([index as u32, corner.x as u32, corner.y as u32, wraps]);
        let covered = reach_of_cells(layer, corner, columns.clone(), rows.clone());
        self.area = self.area.union(&covered.intersection(area));

        if layer.changes.is_empty() && map.animated_ids.is_empty() {
            return;
        }
        for row in rows {
            layer.each_in_row(
                &map.bytes,
                row,
                columns.clone(),
                &map.animated_ids,
                |column, tile| {
                    note_cell(canvas, map, index, corner, Point::new(column, row), tile);
                },
            );
        }
    }

    /// Hands over the layers so far, before something else is drawn in front of them.
    pub fn flush(&mut self, canvas: &mut Canvas) {
        if !self.area.is_empty() {
            canvas.note_summary(self.area.rect(), self.layers);
        }
        (self.layers, self.area) = (self.art, Bounds::NOWHERE);
    }
}

/// Notes a cell's `tile` if it is animated, or is not the stored one.
#[inline(never)]
fn note_cell(
    canvas: &mut Canvas,
    map: &TileMap,
    index: usize,
    corner: Point,
    cell: Point,
    tile: Tile,
) {
    let (layer, animation) = (&map.layers[index], map.animation_of(tile));
    if animation.is_some() || tile != layer.stored_tile(&map.bytes, cell) {
        let shown = animation.map_or(tile.id(), |animation| animation.shown);
        let digest = Digest::EMPTY.words([index as u32, shown, tile.orientation().bits().into()]);
        let area = reach_of_cells(layer, corner, cell.x..cell.x + 1, cell.y..cell.y + 1);
        canvas.note_summary(area.rect(), digest);
    }
}

/// Covers the pictures of any tiles in those cells.
fn reach_of_cells(layer: &Layer, corner: Point, columns: Range<i32>, rows: Range<i32>) -> Bounds {
    let (size, Rect { x, y, w, h }) = (layer.tile_size(), layer.reach);
    Bounds {
        left: corner.x + columns.start * size.w + x,
        top: corner.y + rows.start * size.h + y,
        right: corner.x + (columns.end - 1) * size.w + x + w,
        bottom: corner.y + (rows.end - 1) * size.h + y + h,
    }
}
