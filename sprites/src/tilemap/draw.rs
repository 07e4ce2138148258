//! Drawing layers, alone or between sprites.
//!
//! An LCD draws a frame in many small pieces, so what each call costs before its first tile matters.

use core::ops::Range;

use bblit_bitmap::{Canvas, Cell, Paint, Point, Rect, Size, Style};
use bblit_pack::map::{Tile, TileInfo, Tileset};
use glam::Vec2;

use super::layer::{Layer, near};
use super::note::Summary;
use super::{LayerKey, TileMap};
use crate::bounds::Bounds;
use crate::memo::{CellMemo, Found};
use crate::pixel::{is_same, position_of};
use crate::projection::Projection;
use crate::{Slots, SpriteView, Sprites, Viewport};

/// The id of every tile but [`Tile::NONE`].
const ALL_IDS: Range<u32> = 1..u32::MAX;
/// How many layers, from the front, can hide those behind them.
const HIDING_LAYERS: usize = 12;
/// A layer with cells of this many pixels is a backdrop, whose few blits are each worth a note.
const BACKDROP_CELL: i32 = 64 * 64;

impl TileMap {
    /// Draws every visible layer. The cost follows the visible area, whatever the map's size.
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        self.draw_layers(0..self.layers.len(), canvas, slots, viewport, None);
    }

    /// Draws the layers and `sprites` together by priority, in each viewport that the sprites
    /// were last settled for.
    pub fn draw_with(&self, canvas: &mut Canvas, slots: &Slots, sprites: &Sprites) {
        if self.layers.is_empty() {
            return sprites.draw(canvas, slots);
        }
        for view in sprites.views() {
            self.draw_layers(0..self.layers.len(), canvas, slots, view.viewport(), Some(view));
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
            self.draw_layers(index..index + 1, canvas, slots, viewport, None);
        }
    }

    fn draw_layers(
        &self,
        indices: Range<usize>,
        canvas: &mut Canvas,
        slots: &Slots,
        viewport: &Viewport,
        sprites: Option<SpriteView>,
    ) {
        if canvas.visible().is_empty() {
            // This is how the engine learns which sheets a map of the game's own needs.
            return self.sheets().for_each(|sheet| _ = slots.get(sheet));
        }
        let pictures = &mut CellMemo::new();
        let mut drawing = Drawing::new(self, slots, viewport, pictures);
        match canvas.is_noting().then(|| Summary::new(self, slots)).flatten() {
            Some(summary) => drawing.note_layers(canvas, indices, sprites, summary),
            None => drawing.draw_layers(canvas, &self.layers[indices], sprites),
        }
    }
}

/// What a tile looks like.
struct Picture<'m, 'a> {
    tileset: &'a Tileset,
    cell: &'m Cell<'a>,
    paint: Paint<'a>,
}

/// One call's drawing of a map through a viewport.
pub(super) struct Drawing<'a, 'm> {
    map: &'a TileMap,
    slots: &'a Slots,
    viewport: &'a Viewport,
    /// The viewport's top left.
    origin: Point,
    pictures: &'m mut CellMemo<'a>,
}

impl<'a, 'm> Drawing<'a, 'm> {
    #[inline(always)]
    pub fn new(
        map: &'a TileMap,
        slots: &'a Slots,
        viewport: &'a Viewport,
        pictures: &'m mut CellMemo<'a>,
    ) -> Self {
        let (camera, size) = map.drawn_view.replace((viewport.camera, viewport.rect.size()));
        if !is_same(camera, viewport.camera) || size != viewport.rect.size() {
            map.layers.iter().for_each(|layer| layer.drawn_corner.set(None));
        }
        Self { map, slots, viewport, origin: near(viewport.rect.top_left()), pictures }
    }

    fn draw_layers(&mut self, canvas: &mut Canvas, layers: &[Layer], sprites: Option<SpriteView>) {
        let visible = Bounds::of(canvas.visible());
        let area = visible.intersection(&Bounds::of(self.viewport.rect));
        let horizons = self.horizons(layers, &area);
        let mut sprites = Interleaved { sprites, drawn: i16::MIN };
        for (index, layer) in layers.iter().enumerate() {
            if sprites.are_behind(layer) {
                sprites.draw_behind(layer, canvas, self.slots);
            }
            let in_front = (layers.len() - 1 - index).min(HIDING_LAYERS);
            let open = Bounds { bottom: horizons[in_front], ..area };
            if is_drawn(layer) && open == visible {
                self.draw_tiles(canvas, layer, &open);
            } else if is_drawn(layer) && !open.is_empty() {
                self.draw_tiles(&mut canvas.clipped(open.rect()), layer, &open);
            }
        }
        sprites.draw_rest(canvas, self.slots);
    }

    #[inline(never)]
    fn note_layers(
        &mut self,
        canvas: &mut Canvas,
        indices: Range<usize>,
        sprites: Option<SpriteView>,
        mut summary: Summary,
    ) {
        let mut sprites = Interleaved { sprites, drawn: i16::MIN };
        for index in indices {
            let layer = &self.map.layers[index];
            if sprites.are_behind(layer) {
                summary.flush(canvas);
                sprites.draw_behind(layer, canvas, self.slots);
            }
            let canvas = &mut canvas.clipped(self.viewport.rect);
            let (area, size) = (Bounds::of(canvas.visible()), layer.tile_size());
            if !is_drawn(layer) || area.is_empty() {
                continue;
            }
            if size.w * size.h < BACKDROP_CELL {
                summary.add(canvas, self.map, index, self.corner_of(layer), &area);
            } else {
                summary.flush(canvas);
                self.draw_tiles(canvas, layer, &area);
            }
        }
        summary.flush(canvas);
        sprites.draw_rest(canvas, self.slots);
    }

    fn draw_tiles(&mut self, canvas: &mut Canvas, layer: &Layer, area: &Bounds) {
        let (map, corner, size) = (self.map, self.corner_of(layer), layer.tile_size());
        let [columns, rows] = layer.cells_over(area, corner, layer.reach);
        // A row is read rightward, so the few maps that are drawn leftward take a cell at a time.
        let (runs, run) =
            if map.leftward { (columns.len(), 1) } else { (1, columns.end - columns.start) };
        for n in 0..rows.end - rows.start {
            let row = if map.upward { rows.end - 1 - n } else { rows.start + n };
            let (y, mut end) = (corner.y + row * size.h, columns.end);
            for _ in 0..runs {
                layer.each_in_row(&map.bytes, row, end - run..end, &ALL_IDS, |column, tile| {
                    self.draw_tile(canvas, tile, Point::new(corner.x + column * size.w, y), size);
                });
                end -= run;
            }
        }
    }

    /// Draws `tile` in the cell of `size` whose top left is `at`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn draw_tile(&mut self, canvas: &mut Canvas, tile: Tile, at: Point, size: Size) {
        let Some(picture) = self.picture(tile) else { return };
        let Rect { x, y, .. } = picture.tileset.place(size, tile.orientation());
        let style = Style::from(tile.orientation()).painted(picture.paint);
        canvas.blit(picture.cell, (at.x + x, at.y + y), style);
    }

    /// Item `n` is the row of the screen from which the front `n` layers hide the rest of `area`.
    ///
    /// Ground and backdrops are solid from some row down, so that is the one shape looked for.
    pub fn horizons(&mut self, layers: &[Layer], area: &Bounds) -> [i32; HIDING_LAYERS + 1] {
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

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn picture(&mut self, tile: Tile) -> Option<Picture<'_, 'a>> {
        if tile.is_none() {
            return None;
        }
        let (map, slots) = (self.map, self.slots);
        let Found { cell, to_screen, tileset } = self.pictures.get(tile.id(), || {
            let TileInfo { tileset, cell, .. } = map.info(map.shown_id(tile))?;
            Some((slots.get(map.tilesets.get(usize::from(tileset))?.sheet)?, cell, tileset))
        })?;
        let paint = to_screen.map_or(Paint::Copy, Paint::Recolor);
        Some(Picture { tileset: &map.tilesets[usize::from(tileset)], cell, paint })
    }

    /// Where a layer's top left is on the screen.
    #[inline(always)]
    fn corner_of(&self, layer: &Layer) -> Point {
        let in_view = layer.drawn_corner.get().unwrap_or_else(|| self.place(layer));
        Point::new(self.origin.x + in_view.x, self.origin.y + in_view.y)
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

/// The sprites that go between a map's layers, and the priority that they are drawn up to.
struct Interleaved<'a> {
    sprites: Option<SpriteView<'a>>,
    drawn: i16,
}

impl Interleaved<'_> {
    /// Whether any that are still to be drawn could be behind `layer`.
    #[inline(always)]
    fn are_behind(&self, layer: &Layer) -> bool {
        layer.settings.priority > self.drawn
    }

    fn draw_behind(&mut self, layer: &Layer, canvas: &mut Canvas, slots: &Slots) {
        let priorities = self.drawn..layer.settings.priority;
        self.drawn = priorities.end;
        self.sprites.inspect(|sprites| sprites.draw(canvas, slots, priorities));
    }

    fn draw_rest(self, canvas: &mut Canvas, slots: &Slots) {
        self.sprites.inspect(|sprites| sprites.draw(canvas, slots, self.drawn..));
    }
}
