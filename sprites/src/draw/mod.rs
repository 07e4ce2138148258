//! Drawing a settled list, whole or in bands.

mod effects;
mod rows;
mod settle;
mod sort;

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use bblit_bitmap::{Canvas, Orientation, Paint, Point, Rect, Style};

use crate::arena::make_room;
use crate::{Slot, Slots, Sprites, Viewport};
pub(crate) use effects::Effects;
pub use effects::{Painter, Recolor};
use rows::Rows;
use settle::Projection;
use sort::Key;
pub(crate) use sort::Sorter;

/// How many sprites are fetched at a time.
const BATCH: usize = 32;

/// What a sprite looked like when its list settled.
#[derive(Clone, Copy, Debug)]
enum Look {
    Cell {
        slot: Slot,
        image: u16,
        orientation: Orientation,
        fill: Option<u8>,
    },
    Recolored {
        slot: Slot,
        image: u16,
        orientation: Orientation,
        table: Recolor,
    },
    /// Holds the sprite's index in the arena.
    Painted(u32),
}

/// A sprite on the screen.
#[derive(Clone, Copy, Debug)]
struct Placed {
    x: i16,
    y: i16,
    h: u16,
    is_fixed: bool,
    look: Look,
}

impl Placed {
    #[inline]
    fn top_left(&self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

/// The sprites that one viewport shows.
#[derive(Debug)]
pub(crate) struct DrawList {
    viewport: Viewport,
    projection: Projection,
    /// In the order added, as `keys` is.
    placed: Vec<Placed>,
    keys: Vec<Key>,
    /// Indices of `placed`, in drawing order.
    order: Vec<u32>,
    rows: Rows,
}

impl Default for DrawList {
    fn default() -> Self {
        let (projection, placed, keys, order, rows) = Default::default();
        Self { viewport: Viewport::new(Rect::ZERO), projection, placed, keys, order, rows }
    }
}

impl DrawList {
    fn reset(&mut self, viewport: Viewport, capacity: usize) {
        (self.viewport, self.projection) = (viewport, Projection::of(&viewport));
        self.placed.clear();
        self.keys.clear();
        make_room(&mut self.placed, capacity);
        make_room(&mut self.keys, capacity);
        make_room(&mut self.order, capacity);
        self.rows.reserve(capacity);
    }

    fn finish(&mut self, sorter: &mut Sorter) {
        sorter.sort(&self.keys, &mut self.order);
        self.rows.reset(self.order.len(), self.projection.area.bottom());
        for (place, &index) in self.order.iter().enumerate() {
            let Placed { y, h, .. } = self.placed[index as usize];
            self.rows.set(place, y.into()..i32::from(y) + i32::from(h));
        }
    }

    /// The part of `order` that has those priorities.
    fn places(&self, priorities: impl RangeBounds<i16>) -> Range<usize> {
        let count_below = |priority: i32| {
            self.order.partition_point(|&index| {
                i32::from(self.keys[index as usize].priority()) < priority
            })
        };
        let start = match priorities.start_bound() {
            Bound::Included(&first) => count_below(first.into()),
            Bound::Excluded(&before) => count_below(i32::from(before) + 1),
            Bound::Unbounded => 0,
        };
        let end = match priorities.end_bound() {
            Bound::Included(&last) => count_below(i32::from(last) + 1),
            Bound::Excluded(&after) => count_below(after.into()),
            Bound::Unbounded => self.order.len(),
        };
        start..end
    }
}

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

    fn draw_places(self, canvas: &mut Canvas, slots: &Slots, places: Range<usize>) {
        let (list, band) = (self.list, canvas.visible());
        let Some(&filler) = list.placed.first() else { return };
        let (mut near, mut batch) =
            (list.rows.near(places, band.y..band.bottom()), [filler; BATCH]);
        loop {
            // These reads are scattered. Made together they overlap, where between blits each waits.
            let fetched = batch.iter_mut().zip(&mut near);
            let len =
                fetched.map(|(out, place)| *out = list.placed[list.order[place] as usize]).count();
            for run in batch[..len].chunk_by(|a, b| a.is_fixed == b.is_fixed) {
                let canvas =
                    &mut canvas.clipped(if run[0].is_fixed { band } else { list.projection.area });
                run.iter().for_each(|placed| _ = self.draw_one(canvas, slots, placed));
            }
            if len < BATCH {
                return;
            }
        }
    }

    #[inline(always)]
    fn draw_one(self, canvas: &mut Canvas, slots: &Slots, placed: &Placed) -> Option<()> {
        let (effects, at) = (&self.sprites.effects, placed.top_left());
        match placed.look {
            Look::Cell { slot, image, orientation, fill } => {
                let sheet = slots.get(slot)?;
                let paint = fill.map_or(sheet.paint(), Paint::Silhouette);
                canvas.blit(sheet.cell(image)?, at, Style::from(orientation).painted(paint));
            }
            Look::Recolored { slot, image, orientation, table } => {
                let (sheet, table) = (slots.get(slot)?, effects.recolor(table)?);
                let composed = sheet.color_map().map(|to_screen| to_screen.then(table));
                let paint = Paint::Recolor(composed.as_ref().unwrap_or(table));
                canvas.blit(sheet.cell(image)?, at, Style::from(orientation).painted(paint));
            }
            Look::Painted(index) => {
                let sprite = &self.sprites.arena.entries()[index as usize].sprite;
                effects.painter(sprite.painter?)?(
                    &mut canvas.view(Rect::at(at, sprite.size())),
                    sprite,
                );
            }
        }
        Some(())
    }
}
