use super::{GATHER, gather_pieces};
use crate::cell::Pixels;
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

        let stored = |x, y| style.orientation.inverse().point(Point::new(x, y), kept.size());
        let upright = style.oriented(Orientation::NORMAL);
        let mut columns = [0; GATHER];
        let mut row = [0; GATHER + SLACK];
        for piece in gather_pieces(clipped.area) {
            let columns = &mut columns[..piece.w as usize];
            for (column, x) in columns.iter_mut().zip(i64::from(piece.x) - left..) {
                *column = (across.sample(x) - kept.x) as u16;
            }
            let mut y = piece.y;
            while y < piece.bottom() {
                let source_y = down.sample(i64::from(y) - top);
                let end =
                    (top + down.first_showing(source_y + 1)).min(piece.bottom().into()) as i32;
                let (area, source_y) = (Rect { y, h: end - y, ..piece }, source_y - kept.y);
                match cell.pixels() {
                    Pixels::Dense(bitmap) => {
                        let start = bitmap.index_of(stored(0, source_y));
                        let step = match kept.w {
                            1 => 0,
                            _ => bitmap.index_of(stored(1, source_y)).wrapping_sub(start),
                        };
                        for (pixel, &column) in row.iter_mut().zip(&*columns) {
                            let at = start.wrapping_add(step.wrapping_mul(column.into()));
                            *pixel = bitmap.pixels[at];
                        }
                        self.repeat_row(&row, bitmap.key, area, upright);
                    }
                    Pixels::Spans(spans) => {
                        let pixels =
                            columns.iter().map(|&x| spans.pixel(stored(x.into(), source_y)));
                        self.repeat_runs(pixels, &mut row, area, upright);
                    }
                }
                y = end;
            }
        }
    }

    /// As [`repeat_row`](Self::repeat_row), for `pixels` that have no key to spare for their holes.
    fn repeat_runs(
        &mut self,
        pixels: impl Iterator<Item = Option<u8>>,
        buffer: &mut [u8],
        area: Rect,
        style: Style<'_>,
    ) {
        let mut w = 0;
        for (pixel, x) in pixels.chain([None]).zip(area.x..) {
            if let Some(pixel) = pixel {
                buffer[w as usize] = pixel;
                w += 1;
            } else if w > 0 {
                self.repeat_row(buffer, None, Rect { x: x - w, w, ..area }, style);
                w = 0;
            }
        }
    }
}
