use super::{GATHER, gather_pieces};
use crate::notes::Call;
use crate::{Canvas, Cell, Orientation, Point, Rect, SLACK, Size, Style};

/// Nearest-neighbour sampling along one axis, at pixel centres.
#[derive(Clone, Copy)]
struct Scale {
    source: i64,
    target: i64,
}

impl Scale {
    /// The source pixel that `target` shows.
    fn sample(self, target: i64) -> i32 {
        ((2 * target + 1) * self.source / (2 * self.target)) as i32
    }

    /// The first target pixel that shows `source` or a later one.
    fn first_showing(self, source: i32) -> i64 {
        (2 * i64::from(source) * self.target + self.source - 1) / (2 * self.source)
    }
}

impl Canvas<'_> {
    /// Stretches `source` over `target` by nearest neighbour, after turning it.
    ///
    /// Each source row is sampled once, however many rows it fills.
    pub fn blit_scaled<'s>(
        &mut self,
        source: impl Into<Cell<'s>>,
        target: impl Into<Rect>,
        style: impl Into<Style<'s>>,
    ) {
        self.stretch(source.into(), target.into(), style.into());
    }

    fn stretch(&mut self, cell: Cell<'_>, target: Rect, style: Style<'_>) {
        if self.is_noting() {
            let digest = self.with_cell(Call::Scaled.digest(), &cell).style(&style);
            return self.note_box(self.locate(target.top_left()), target.size(), digest, false);
        }
        let kept = style.orientation.rect(cell.bounds(), cell.size());
        if kept.is_empty() || target.is_empty() {
            return;
        }
        let whole = style.orientation.size(cell.size());
        let across = Scale { source: whole.w.into(), target: target.w.into() };
        let down = Scale { source: whole.h.into(), target: target.h.into() };
        let (left, top) = self.locate(target.top_left());
        let (x, y) = (across.first_showing(kept.x), down.first_showing(kept.y));
        let (w, h) =
            (across.first_showing(kept.right()) - x, down.first_showing(kept.bottom()) - y);
        let Some(clipped) = self.clip(left + x, top + y, Size::new(w as i32, h as i32)) else {
            return;
        };

        let index_of = |x: i32, y: i32| {
            cell.bitmap.index_of(style.orientation.inverse().point(Point::new(x, y), kept.size()))
        };
        let upright = style.oriented(Orientation::NORMAL);
        let mut steps = [0; GATHER];
        let mut row = [0; GATHER + SLACK];
        for piece in gather_pieces(clipped.area) {
            let steps = &mut steps[..piece.w as usize];
            for (step, x) in steps.iter_mut().zip(i64::from(piece.x) - left..) {
                *step = index_of(across.sample(x) - kept.x, 0).wrapping_sub(index_of(0, 0));
            }
            let mut y = piece.y;
            while y < piece.bottom() {
                let source_y = down.sample(i64::from(y) - top);
                let start = index_of(0, source_y - kept.y);
                for (pixel, &step) in row.iter_mut().zip(&*steps) {
                    *pixel = cell.bitmap.pixels[start.wrapping_add(step)];
                }
                let end =
                    (top + down.first_showing(source_y + 1)).min(piece.bottom().into()) as i32;
                self.repeat_row(&row, cell.bitmap.key, Rect { y, h: end - y, ..piece }, upright);
                y = end;
            }
        }
    }
}
