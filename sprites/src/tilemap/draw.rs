//! Drawing layers, alone or between sprites.
//!
//! An LCD draws a frame in many small pieces, so what each call costs before its first tile matters.

use core::ops::Range;

use bblit_bitmap::{Canvas, Cell, Paint, Point, Rect, Style};
use bblit_pack::map::{Tile, Tileset};
use glam::Vec2;

use super::layer::{Layer, near};
use super::note::Summary;
use super::{LayerKey, TileMap};
use crate::bounds::Bounds;
use crate::memo::Memo;
use crate::pixel::{is_same, position_of};
use crate::projection::Projection;
use crate::{Slots, SpriteView, Sprites, Viewport};

/// How many of a row's tiles are read at once, onto the stack.
const RUN: i32 = if cfg!(target_os = "none") { 16 } else { 64 };
/// How many layers, from the front, can hide those behind them.
const HIDING_LAYERS: usize = 12;
/// A layer with cells of this many pixels is a backdrop, whose few blits are each worth a note.
const BACKDROP_CELL: i32 = 64 * 64;

impl TileMap {
    /// Draws every visible layer. The cost follows the visible area, whatever the map's size.
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        Drawing::new(self, slots, viewport).draw_layers(canvas, 0..self.layers.len(), None);
    }

    /// Draws the layers and `sprites` together by priority, in each viewport that the sprites
    /// were last settled for.
    pub fn draw_with(&self, canvas: &mut Canvas, slots: &Slots, sprites: &Sprites) {
        if self.layers.is_empty() {
            return sprites.draw(canvas, slots);
        }
        for view in sprites.views() {
            Drawing::new(self, slots, view.viewport()).draw_layers(
                canvas,
                0..self.layers.len(),
                Some(view),
            );
        }
    }

    /// Draws one layer, if it is visible.
    pub fn draw_layer(
        &self,
        layer: impl LayerKey,
        canvas: &mut Canvas,
        slots: &Slots,
        viewport: &Viewport,
    ) {
        if let Some(index) = layer.index_in(self) {
            Drawing::new(self, slots, viewport).draw_layers(canvas, index..index + 1, None);
        }
    }
}

/// What a tile looks like.
struct Picture<'a> {
    tileset: &'a Tileset,
    cell: Cell<'a>,
    paint: Paint<'a>,
}

/// One call's drawing of a map through a viewport.
struct Drawing<'a> {
    map: &'a TileMap,
    slots: &'a Slots,
    viewport: &'a Viewport,
    pictures: Memo<Picture<'a>>,
}

impl<'a> Drawing<'a> {
    #[inline(always)]
    fn new(map: &'a TileMap, slots: &'a Slots, viewport: &'a Viewport) -> Self {
        let (camera, size) = map.drawn_view.replace((viewport.camera, viewport.rect.size()));
        if !is_same(camera, viewport.camera) || size != viewport.rect.size() {
            map.layers.iter().for_each(|layer| layer.drawn_corner.set(None));
        }
        Self { map, slots, viewport, pictures: Memo::new() }
    }

    fn draw_layers(
        &mut self,
        canvas: &mut Canvas,
        indices: Range<usize>,
        sprites: Option<SpriteView>,
    ) {
        let (map, visible) = (self.map, Bounds::of(canvas.visible()));
        if canvas.visible().is_empty() {
            // This is how the engine learns which sheets a map of the game's own needs.
            return map.sheets().for_each(|sheet| _ = self.slots.get(sheet));
        }
        let area = visible.intersection(&Bounds::of(self.viewport.rect));
        let mut summary = canvas.is_noting().then(|| Summary::new(map, self.slots)).flatten();
        let layers = map.layers.get(indices.clone()).unwrap_or_default();
        let horizons = self.horizons(if summary.is_some() { &[] } else { layers }, &area);
        let flush = |summary: &mut Option<Summary>, canvas: &mut Canvas| {
            summary.iter_mut().for_each(|summary| summary.flush(canvas));
        };
        let mut tiles = [Tile::NONE; RUN as usize];
        let mut drawn = i16::MIN;
        for (index, layer) in indices.clone().zip(layers) {
            if let Some(sprites) = sprites.filter(|_| layer.settings.priority > drawn) {
                flush(&mut summary, canvas);
                sprites.draw(canvas, self.slots, drawn..layer.settings.priority);
                drawn = layer.settings.priority;
            }
            let in_front = (indices.end - 1 - index).min(HIDING_LAYERS);
            let open = Bounds { bottom: horizons[in_front], ..area };
            if !is_drawn(layer) || open.is_empty() {
                continue;
            }
            let size = layer.tile_size();
            if let Some(summary) = summary.as_mut().filter(|_| size.w * size.h < BACKDROP_CELL) {
                summary.add(
                    &mut canvas.clipped(open.rect()),
                    map,
                    index,
                    self.corner_of(layer),
                    &open,
                );
                continue;
            }
            flush(&mut summary, canvas);
            match open == visible {
                true => self.draw_tiles(canvas, layer, &open, &mut tiles),
                false => {
                    self.draw_tiles(&mut canvas.clipped(open.rect()), layer, &open, &mut tiles)
                }
            }
        }
        flush(&mut summary, canvas);
        if let Some(sprites) = sprites {
            sprites.draw(canvas, self.slots, drawn..);
        }
    }

    fn draw_tiles(
        &mut self,
        canvas: &mut Canvas,
        layer: &Layer,
        area: &Bounds,
        tiles: &mut [Tile; RUN as usize],
    ) {
        let (map, corner, size) = (self.map, self.corner_of(layer), layer.tile_size());
        let [columns, rows] = layer.cells_over(area, corner, layer.reach);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let runs = (columns.len() as u32).div_ceil(RUN as u32) as i32;
        for row in in_order(rows, map.upward) {
            for run in in_order(0..runs, map.leftward) {
                let first = columns.start + run * RUN;
                let tiles = &mut tiles[..(columns.end - first).min(RUN) as usize];
                layer.read_row(&map.bytes, Point::new(first, row), tiles);
                for n in in_order(0..tiles.len() as i32, map.leftward) {
                    let tile = tiles[n as usize];
                    let Some(picture) = self.picture(tile) else { continue };
                    let Rect { x, y, .. } = picture.tileset.place(size, tile.orientation());
                    let at = (corner.x + (first + n) * size.w + x, corner.y + row * size.h + y);
                    let style = Style::from(tile.orientation()).painted(picture.paint);
                    canvas.blit(&picture.cell, at, style);
                }
            }
        }
    }

    /// Item `n` is the row of the screen from which the front `n` layers hide the rest of `area`.
    ///
    /// Ground and backdrops are solid from some row down, so that is the one shape looked for.
    fn horizons(&mut self, layers: &[Layer], area: &Bounds) -> [i32; HIDING_LAYERS + 1] {
        let mut horizons = [area.bottom; HIDING_LAYERS + 1];
        let mut open = *area;
        for (horizon, layer) in horizons[1..].iter_mut().zip(layers.iter().skip(1).rev()) {
            while is_drawn(layer)
                && !open.is_empty()
                && let Some(top) = self.solid_from(layer, &open)
            {
                open.bottom = top;
            }
            *horizon = open.bottom;
        }
        horizons
    }

    /// The first row from which one row of `layer`'s tiles hides all the rest of `area`, if any.
    fn solid_from(&mut self, layer: &Layer, area: &Bounds) -> Option<i32> {
        let (corner, size) = (self.corner_of(layer), layer.tile_size());
        let last_row = Bounds { top: area.bottom - 1, ..*area };
        let [columns, rows] = layer.cells_over(&last_row, corner, size.into());
        let spans_area = corner.x + columns.start * size.w <= area.left
            && corner.x + columns.end * size.w >= area.right;
        if rows.is_empty() || !spans_area {
            return None;
        }
        let (cell_top, mut top) = (corner.y + rows.start * size.h, area.top);
        for column in layer.axes[0].once_round(columns) {
            let tile = layer.get(&self.map.bytes, Point::new(column, rows.start));
            let Picture { tileset, cell, .. } = self.picture(tile)?;
            let (rows, place) = (cell.solid_rows(), tileset.place(size, tile.orientation()));
            let solid = Rect::new(0, rows.start, cell.size().w, rows.end - rows.start);
            let solid = tile.orientation().rect(solid, cell.size());
            let solid = Bounds::placed(solid, Point::new(place.x, cell_top + place.y));
            if solid.left > 0 || solid.right < size.w || !solid.span(1).contains(&last_row.top) {
                return None;
            }
            top = top.max(solid.top);
        }
        Some(top)
    }

    #[inline(always)]
    fn picture(&mut self, tile: Tile) -> Option<&Picture<'a>> {
        if tile.is_none() {
            return None;
        }
        let (map, slots) = (self.map, self.slots);
        self.pictures.get(tile.id(), || {
            let (tileset, image) = map.picture(tile)?;
            let sheet = slots.get(tileset.sheet)?;
            Some(Picture { tileset, cell: sheet.cell(image)?, paint: sheet.paint() })
        })
    }

    /// Where a layer's top left is on the screen.
    #[inline(always)]
    fn corner_of(&self, layer: &Layer) -> Point {
        let in_view = layer.drawn_corner.get().unwrap_or_else(|| self.place(layer));
        let Point { x, y } = near(self.viewport.rect.top_left());
        Point::new(x + in_view.x, y + in_view.y)
    }

    /// Works out where a layer's top left is from the viewport's, and keeps that for later calls.
    /// Without an FPU it takes about a thousand cycles.
    #[inline(never)]
    fn place(&self, layer: &Layer) -> Point {
        let (mut camera, mut offset) = (self.viewport.camera, layer.settings.offset);
        let parallax = layer.settings.parallax;
        if !is_same(parallax, Vec2::ONE) {
            let middle = position_of(self.viewport.rect.w, self.viewport.rect.h) * 0.5;
            let lined_up = self.map.parallax_origin.map_or(Vec2::ZERO, |origin| origin - middle);
            // In this order, an axis with a parallax of 0 never trembles.
            (camera, offset) = (camera * parallax, offset - lined_up * (1.0 - parallax));
        }
        let corner = near(Projection::new(camera, Point::ZERO).pixel(offset));
        layer.drawn_corner.set(Some(corner));
        corner
    }
}

#[inline(always)]
fn is_drawn(layer: &Layer) -> bool {
    layer.settings.visible && layer.has_cells()
}

#[inline(always)]
fn in_order(range: Range<i32>, reversed: bool) -> impl Iterator<Item = i32> {
    let (first, step) = if reversed { (range.end - 1, -1) } else { (range.start, 1) };
    (0..range.end - range.start).map(move |n| first + n * step)
}
