//! Drawing layers, alone or between sprites.

use core::ops::Range;

use bblit_bitmap::{Canvas, Point, Rect, Style};
use bblit_pack::map::Tile;
use glam::Vec2;

use super::layer::{Layer, near_pixel};
use super::{LayerKey, TileMap};
use crate::memo::Memo;
use crate::pixel::position_of;
use crate::{Slots, Sprites, Viewport};

/// How many of a row's tiles are read at once, onto the stack.
const RUN: i32 = 64;

impl TileMap {
    /// Draws every visible layer. The cost follows the visible area, whatever the map's size.
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        self.layers.iter().for_each(|layer| self.draw_tiles(layer, canvas, slots, viewport));
    }

    /// Draws the layers and `sprites` together by priority, in each viewport that the sprites
    /// were last settled for.
    pub fn draw_with(&self, canvas: &mut Canvas, slots: &Slots, sprites: &Sprites) {
        for view in sprites.views() {
            let mut drawn = i16::MIN;
            for layer in &self.layers {
                let priority = layer.settings.priority;
                if priority > drawn {
                    view.draw(canvas, slots, drawn..priority);
                    drawn = priority;
                }
                self.draw_tiles(layer, canvas, slots, view.viewport());
            }
            view.draw(canvas, slots, drawn..);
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
        if let Some(layer) = self.find_layer(layer) {
            self.draw_tiles(layer, canvas, slots, viewport);
        }
    }

    /// Where a layer's top left is, from the viewport's.
    fn corner_of(&self, layer: &Layer, viewport: &Viewport) -> Point {
        let middle = position_of(viewport.rect.w, viewport.rect.h) / 2.0;
        let lined_up = self.parallax_origin.map_or(Vec2::ZERO, |origin| origin - middle);
        let parallax = layer.settings.parallax;
        // In this order, a parallax of 1 rounds as sprites do, and one of 0 never trembles.
        near_pixel(layer.settings.offset - lined_up * (1.0 - parallax) - viewport.camera * parallax)
    }

    fn draw_tiles(&self, layer: &Layer, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        if !layer.settings.visible || layer.size.is_empty() {
            return;
        }
        let mut canvas = canvas.view(viewport.rect);
        let mut canvas = canvas.translated(self.corner_of(layer, viewport));
        let [columns, rows] = layer.cells_over(canvas.visible(), layer.reach);
        let runs = (columns.len() as u32).div_ceil(RUN as u32) as i32;

        let (infos, cell_size) = (self.infos(), layer.tile_size);
        let mut tiles = [Tile::NONE; RUN as usize];
        let mut pictures = Memo::new();
        for row in in_order(rows, self.upward) {
            for run in in_order(0..runs, self.leftward) {
                let first = columns.start + run * RUN;
                let count = (columns.end - first).min(RUN);
                layer.read_row(&self.bytes, Point::new(first, row), &mut tiles[..count as usize]);
                for n in in_order(0..count, self.leftward) {
                    let tile = tiles[n as usize];
                    if tile.is_none() {
                        continue;
                    }
                    let picture = pictures.get(tile.id(), || {
                        let (tileset, image) = self.picture(infos, tile)?;
                        let sheet = slots.get(tileset.sheet)?;
                        Some((tileset, sheet.cell(image)?, sheet.paint()))
                    });
                    let Some((tileset, cell, paint)) = picture else { continue };
                    let Rect { x, y, .. } = tileset.place(cell_size, tile.orientation());
                    let at = Point::new((first + n) * cell_size.w + x, row * cell_size.h + y);
                    canvas.blit(cell, at, Style::from(tile.orientation()).painted(*paint));
                }
            }
        }
    }
}

#[inline]
fn in_order(range: Range<i32>, reversed: bool) -> impl Iterator<Item = i32> {
    let sum = range.start + range.end - 1;
    range.map(move |n| if reversed { sum - n } else { n })
}
