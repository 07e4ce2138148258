//! Drawing a settled list, whole or in bands.

mod effects;
mod rows;
mod settle;
mod sort;

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use bblit_bitmap::{Canvas, Cell, ColorMap, Orientation, Paint, Point, Rect, Style};

use crate::arena::make_room;
use crate::memo::Memo;
use crate::{Slot, Slots, Sprites, Viewport};
pub(crate) use effects::Effects;
pub use effects::{Painter, Recolor};
use rows::Rows;
use settle::Projection;
use sort::Key;
pub(crate) use sort::Sorter;

/// How many sprites are fetched at a time. A microcontroller has no cache misses to hide.
const BATCH: usize = if cfg!(target_os = "none") { 8 } else { 32 };

/// What a sprite looked like when its list settled.
#[derive(Clone, Copy, Debug)]
enum Look {
    Cell(Slot, u16, Ink),
    /// Holds the sprite's index in the arena.
    Painted(u32),
}

/// The colours that a cell is drawn in.
#[derive(Clone, Copy, Debug)]
enum Ink {
    Own,
    Fill(u8),
    Table(Recolor),
}

/// A sprite on the screen.
#[derive(Clone, Copy, Debug)]
struct Placed {
    x: i16,
    y: i16,
    h: u16,
    is_fixed: bool,
    orientation: Orientation,
    look: Look,
}

/// Cells and their sheets' colour tables, by slot and image.
type Cells<'a> = Memo<(Cell<'a>, Option<&'a ColorMap>)>;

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
        self.rows.index(&self.order, self.projection.area.bottom(), |index| {
            let Placed { y, h, .. } = self.placed[index as usize];
            y.into()..i32::from(y) + i32::from(h)
        });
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
        let mut near = list.rows.near(places, band.y..band.bottom());
        let fetch = |place: usize| list.placed[list.order[place] as usize];
        let Some(first) = near.clone().next() else { return };
        let mut batch = [fetch(first); BATCH];
        let mut cells = Cells::new();
        loop {
            // These reads are scattered. Made together they overlap, where between blits each waits.
            let len =
                batch.iter_mut().zip(&mut near).map(|(out, place)| *out = fetch(place)).count();
            for run in batch[..len].chunk_by(|a, b| a.is_fixed == b.is_fixed) {
                let area = if run[0].is_fixed { band } else { list.projection.area };
                let canvas = &mut canvas.clipped(area);
                run.iter().for_each(|placed| _ = self.draw_one(canvas, slots, &mut cells, placed));
            }
            if len < BATCH {
                return;
            }
        }
    }

    #[inline(always)]
    fn draw_one<'s>(
        self,
        canvas: &mut Canvas,
        slots: &'s Slots,
        cells: &mut Cells<'s>,
        placed: &Placed,
    ) -> Option<()> {
        let at = Point::new(placed.x.into(), placed.y.into());
        let (slot, image, ink) = match placed.look {
            Look::Cell(slot, image, ink) => (slot, image, ink),
            Look::Painted(index) => return self.paint(canvas, index, at),
        };
        let (cell, to_screen) = cells.get(u32::from(slot.0) << 16 | u32::from(image), || {
            slots.get(slot).and_then(|sheet| Some((sheet.cell(image)?, sheet.color_map())))
        })?;
        let composed;
        let paint = match (ink, to_screen) {
            (Ink::Own, None) => Paint::Copy,
            (Ink::Own, Some(to_screen)) => Paint::Recolor(to_screen),
            (Ink::Fill(color), _) => Paint::Silhouette(color),
            (Ink::Table(table), None) => Paint::Recolor(self.sprites.effects.recolor(table)?),
            (Ink::Table(table), Some(to_screen)) => {
                composed = to_screen.then(self.sprites.effects.recolor(table)?);
                Paint::Recolor(&composed)
            }
        };
        canvas.blit(cell, at, Style::from(placed.orientation).painted(paint));
        Some(())
    }

    #[inline(never)]
    fn paint(self, canvas: &mut Canvas, index: u32, at: Point) -> Option<()> {
        let sprite = &self.sprites.arena.entries()[index as usize].sprite;
        let painter = self.sprites.effects.painter(sprite.painter?)?;
        painter(&mut canvas.view(Rect::at(at, sprite.size())), sprite);
        Some(())
    }
}
