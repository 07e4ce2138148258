use crate::notes::Call;
use crate::{Canvas, Cell, Point, Rect, Style};

impl Canvas<'_> {
    /// Tiles `target` with `source`, so that its pixel `scroll` is at the target's top left.
    ///
    /// It costs one blit for each visible repeat.
    pub fn blit_wrapped<'s>(
        &mut self,
        source: impl Into<Cell<'s>>,
        target: impl Into<Rect>,
        scroll: impl Into<Point>,
        style: impl Into<Style<'s>>,
    ) {
        self.view(target).tile(source.into(), scroll.into(), style.into());
    }

    fn tile(&mut self, cell: Cell<'_>, scroll: Point, style: Style<'_>) {
        if self.is_noting() {
            // The canvas is a view of the target, so neither `left` nor `top` is past an `i32`.
            let place = [self.left as u32, self.top as u32, scroll.x as u32, scroll.y as u32];
            let digest = self.with_cell(Call::Wrapped.digest().words(place), &cell).style(&style);
            return self.note_box((0, 0), self.size, digest, false);
        }
        let tile = style.orientation.size(cell.size());
        if tile.is_empty() {
            return;
        }
        let starts = |first_visible: i64, scroll: i32, tile: i32, visible: i32| {
            let phase = (first_visible + i64::from(scroll)).rem_euclid(tile.into());
            (-phase..visible.into()).step_by(tile as usize)
        };
        for y in starts(self.top, scroll.y, tile.h, self.size.h) {
            for x in starts(self.left, scroll.x, tile.w, self.size.w) {
                self.blit_located(&cell, (x, y), style);
            }
        }
    }
}
