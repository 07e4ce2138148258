//! Drawing what a list recorded when it settled.

use core::ops::{Range, RangeBounds};

use bblit_bitmap::{Canvas, Paint, Point, Rect, Style};

use super::list::{DrawList, Look, Placed};
use crate::bounds::Bounds;
use crate::memo::{CellMemo, Found};
use crate::{Slots, Sprites, Viewport};

impl Sprites {
    /// Draws every viewport as the list last [settled](Self::settle). The canvas has the screen's
    /// coordinates, and may be a band of it; sprites that miss the band cost next to nothing.
    #[doc(alias = "Render")]
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots) {
        self.views().for_each(|view| view.draw(canvas, slots, ..));
    }

    /// What each viewport shows, for drawing something of the game's own between priorities.
    pub fn views(&self) -> impl ExactSizeIterator<Item = SpriteView<'_>> {
        self.draw_lists.iter().map(|list| SpriteView { sprites: self, list })
    }
}

/// The sprites that one viewport shows, from [`Sprites::views`].
#[derive(Clone, Copy, Debug)]
pub struct SpriteView<'a> {
    sprites: &'a Sprites,
    list: &'a DrawList,
}

impl<'a> SpriteView<'a> {
    /// The viewport, with its camera interpolated if the sprites are.
    pub fn viewport(self) -> &'a Viewport {
        &self.list.viewport
    }

    /// Draws the sprites whose priorities are in a range, such as `..0` or `0..`.
    pub fn draw(self, canvas: &mut Canvas, slots: &Slots, priorities: impl RangeBounds<i16>) {
        self.draw_places(canvas, slots, self.list.places(priorities));
    }

    fn draw_places(self, canvas: &mut Canvas, slots: &Slots, mut places: Range<usize>) {
        if places.is_empty() {
            return;
        }
        let area = Bounds::of(canvas.visible());
        let mut next = self.list.next_in(&mut places, &area);
        if next.is_none() {
            return;
        }
        let mut cells = CellMemo::new();
        // Fixed sprites are not clipped to the viewport, so each run of them has its own canvas.
        while let Some(&Placed { is_fixed, .. }) = next {
            let clip = if is_fixed { area.rect() } else { self.list.viewport.rect };
            let canvas = &mut canvas.clipped(clip);
            while let Some(placed) = next.filter(|placed| placed.is_fixed == is_fixed) {
                next = self.list.next_in(&mut places, &area);
                self.draw_one(canvas, slots, &mut cells, placed);
            }
        }
    }

    #[inline(always)]
    fn draw_one<'s>(
        self,
        canvas: &mut Canvas,
        slots: &'s Slots,
        cells: &mut CellMemo<'s>,
        placed: &Placed,
    ) -> Option<()> {
        let at = Point::new(placed.x.into(), placed.y.into());
        let (slot, image) = match placed.look {
            Look::Plain(slot, image)
            | Look::Filled(slot, image, _)
            | Look::Recolored(slot, image, _) => (slot, image),
            Look::Painted(index, generation) => return self.paint(canvas, index, generation, at),
        };
        let key = u32::from(slot.0) << 16 | u32::from(image);
        let Found { cell, to_screen, .. } =
            cells.get(key, || Some((slots.get(slot)?, image, 0)))?;
        let (table, composed);
        let paint = match placed.look {
            Look::Filled(.., color) => Paint::Silhouette(color),
            Look::Recolored(.., recolor) => {
                table = self.sprites.effects.recolor(recolor);
                match (table.as_deref(), to_screen) {
                    (Some(table), Some(to_screen)) => {
                        composed = to_screen.then(table);
                        Paint::Recolor(&composed)
                    }
                    // A table that has gone leaves the sprite in its own colours.
                    (table, _) => table.or(to_screen).map_or(Paint::Copy, Paint::Recolor),
                }
            }
            _ => to_screen.map_or(Paint::Copy, Paint::Recolor),
        };
        canvas.blit(cell, at, Style::from(placed.orientation).painted(paint));
        Some(())
    }

    #[inline(never)]
    fn paint(self, canvas: &mut Canvas, index: u32, generation: u16, at: Point) -> Option<()> {
        let entry = &self.sprites.arena.entries()[index as usize];
        let sprite = (entry.generation as u16 == generation).then_some(&entry.sprite)?;
        let painter = self.sprites.effects.painter(sprite.painter?)?;
        painter(&mut canvas.view(Rect::at(at, sprite.size())), sprite);
        Some(())
    }
}
