//! The kernels for processors with no vector unit.
//!
//! Other processors use them for [`Spans`](crate::Spans), and for rows too near the end of their
//! buffer to take a whole vector. Whole sprites and tiles are copied by words; everything else goes
//! a pixel at a time through [`paints`].

mod expand;
mod fill;
mod opaque;
mod paints;
mod pin;
mod processor;
mod runs;
mod span_stream;
mod target;
mod unroll;
mod whole_spans;
mod words;

pub(crate) use self::expand::expand;
pub(crate) use self::fill::fill;
use self::paints::Pattern;
use self::pin::pin;
pub(crate) use self::processor::Processor;
use self::runs::SpanRuns;
use self::target::Target;
use crate::blit::{Effect, Placement, Transfer};
use crate::cell::Pixels;
use crate::spans::Strip;
use crate::{Canvas, Cell, Dither, Orientation, Paint, Point, Spans, Style};

/// Draws a cell whose top left is at `x`, `y` from the canvas's first visible pixel.
#[inline(always)]
pub(crate) fn blit(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32, style: Style<'_>) {
    match style.orientation {
        Orientation::NORMAL if style.copies() => copy::<false>(canvas, cell, x, y),
        Orientation::FLIP if style.copies() => copy::<true>(canvas, cell, x, y),
        _ => paint(canvas, cell, x, y, &{ style }),
    }
}

#[inline(always)]
fn copy<const FLIP: bool>(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32) {
    match cell.pixels() {
        Pixels::Spans(_) => whole_spans::copy::<FLIP>(canvas, cell, x, y),
        Pixels::Dense(_) => opaque::copy_cell::<FLIP>(canvas, cell, x, y),
    }
}

/// Takes what the two quick kernels hand on.
#[inline(never)]
fn copy_slowly<const FLIP: bool>(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32) {
    paint(canvas, cell, x, y, &const { Style::PLAIN.oriented(Orientation::from_bits(FLIP as u8)) });
}

/// Whether any of `len` pixels from `start` lie outside `0..limit`. No sum here can overflow.
#[inline(always)]
fn is_cut(start: i32, len: i32, limit: i32) -> bool {
    start < 0 || start > limit - len
}

/// Of `len` pixels from `start`: how many are cut off before 0, where the rest start, and how many
/// of those lie below `limit`.
#[inline(always)]
fn clip(start: i32, len: i32, limit: i32) -> Option<(usize, usize, usize)> {
    let (cut, start, len) =
        if start < 0 { (start.unsigned_abs(), 0, len + start) } else { (0, start, len) };
    let len = len.min(limit - start);
    (len > 0).then_some((cut as usize, start as usize, len as usize))
}

/// Draws any cell in any style.
#[inline(never)]
fn paint(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32, style: &Style<'_>) {
    // No side is over 32,767, so from further off nothing shows.
    let (Ok(x), Ok(y)) = (i16::try_from(x), i16::try_from(y)) else { return };
    let Some(placement) = Placement::of(cell, (x.into(), y.into()), style.orientation, canvas.size)
    else {
        return;
    };
    let (processor, effect) = (canvas.simd.processor(), Effect::new(style, canvas, &placement));
    match cell.pixels() {
        Pixels::Dense(bitmap) => {
            let effect = Effect { key: bitmap.key, ..effect };
            paint_dense(processor, &mut Transfer::new(canvas, bitmap, &placement), &effect);
        }
        Pixels::Spans(spans) if spans.size().w as usize <= Strip::WIDTH => {
            paint_strip(canvas, spans, &placement, &effect);
        }
        Pixels::Spans(spans) => {
            let (left, size) = (placement.skipped.0, placement.size);
            let w = if style.orientation.transposes() { size.1 } else { size.0 };
            for (left, strip) in spans.strips_over(left..left + w) {
                let offset = cell.bounds().top_left() + Point::new(left as i32, 0);
                if let Ok(part) = Cell::of_spans(strip, offset, cell.size()) {
                    blit(canvas, &part, x.into(), y.into(), *style);
                }
            }
        }
    }
}

/// Carries out a transfer.
#[inline(always)]
pub(crate) fn paint_dense(processor: Processor, transfer: &mut Transfer<'_>, effect: &Effect<'_>) {
    let Transfer { source, orientation, .. } = *transfer;
    let (size, stride) = (transfer.size(), transfer.source_stride as usize);
    let Some(target) = Target::new(transfer.target, transfer.stride as usize, size, orientation)
    else {
        return;
    };
    match (effect.key, effect.paint, pattern(effect, size, orientation)) {
        (None, Paint::Copy, None) if !orientation.transposes() => {
            opaque::copy_to(processor, source, stride, &target);
        }
        (key, paint, pattern) => paints::paint_rows(source, stride, key, &target, paint, pattern),
    }
}

#[inline(always)]
fn paint_strip(canvas: &mut Canvas<'_>, strip: Spans<'_>, at: &Placement, effect: &Effect<'_>) {
    let Placement { corner, size, skipped: (left, top), orientation } = *at;
    let (stride, pattern) = (canvas.stride, pattern(effect, size, orientation));
    let pixels = &mut canvas.pixels[corner.1 * stride + corner.0..];
    let Some(mut whole) = Target::new(pixels, stride, size, orientation) else { return };
    let mut y = 0;
    while let Some(block) = whole.rows(y, Strip::BLOCK_HEIGHT - (top + y) % Strip::BLOCK_HEIGHT) {
        let (runs, pattern) =
            (SpanRuns { strip, left, top: top + y }, pattern.map(|it| it.below(y)));
        y += block.size().1;
        paints::paint_spans(&runs, &block, effect.paint, pattern);
    }
}

#[inline(always)]
fn pattern(effect: &Effect<'_>, size: (usize, usize), orientation: Orientation) -> Option<Pattern> {
    (effect.dither != Dither::SOLID)
        .then(|| Pattern::new(effect.dither, effect.screen, size, orientation))
}
