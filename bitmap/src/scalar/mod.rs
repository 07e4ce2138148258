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
use self::runs::{DenseRuns, SpanRuns};
use self::target::Target;
use crate::blit::{Effect, Placement, Transfer};
use crate::cell::Pixels;
use crate::spans::Strip;
use crate::{Canvas, Cell, Dither, Orientation, Paint, Spans, Style};

/// Draws a cell whose top left is at `x`, `y` from the canvas's first visible pixel.
#[inline(always)]
pub(crate) fn blit(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32, style: Style<'_>) {
    let is_drawn = match style.orientation {
        Orientation::NORMAL if style.copies() => copy::<false>(canvas, cell, x, y),
        Orientation::FLIP if style.copies() => copy::<true>(canvas, cell, x, y),
        _ => false,
    };
    if !is_drawn {
        paint(canvas, cell, x, y, &{ style });
    }
}

/// Draws the usual sprite or tile by the shortest way, and answers whether the cell was one.
#[inline(always)]
fn copy<const FLIP: bool>(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32) -> bool {
    match cell.pixels() {
        Pixels::Spans(_) => whole_spans::copy::<FLIP>(canvas, cell, x, y),
        Pixels::Dense(_) => opaque::copy_cell::<FLIP>(canvas, cell, x, y),
    }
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
        Pixels::Spans(spans) => paint_spans(canvas, spans, &placement, &effect),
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
    let opaque = DenseRuns::opaque(source, stride);
    match (effect.key, effect.paint, pattern(effect, size, orientation)) {
        (None, Paint::Copy, None) if !orientation.transposes() => {
            opaque::copy_to(processor, source, stride, target);
        }
        (None, Paint::Copy, None) => paints::copy(opaque, target, None),
        (None, Paint::Recolor(map), None) => paints::copy(opaque, target, Some(map)),
        (key, paint, pattern) => {
            paints::paint(DenseRuns::keyed(source, stride, key), target, paint, pattern);
        }
    }
}

#[inline(always)]
fn paint_spans(canvas: &mut Canvas<'_>, spans: Spans<'_>, at: &Placement, effect: &Effect<'_>) {
    let Placement { size, skipped: (left, top), orientation, .. } = *at;
    let w = if orientation.transposes() { size.1 } else { size.0 };
    let (stride, pattern) = (canvas.stride, pattern(effect, size, orientation));
    let start = at.corner.1 * stride + at.corner.0;

    for (strip_left, strip) in spans.strips_over(left..left + w) {
        let (cut, x) = (left.saturating_sub(strip_left), strip_left.saturating_sub(left));
        let (strip_w, corner) = (strip.size().w as usize, at.corner);
        // A picture of one strip has been offered to the quicker kernel already.
        if spans.size().w as usize > Strip::WIDTH
            && matches!((effect.paint, pattern), (Paint::Copy, None))
        {
            let y = corner.1 as i32 - top as i32;
            let x = if orientation.flips() {
                (corner.0 + w + left) as i32 - (strip_left + strip_w) as i32
            } else {
                (corner.0 + strip_left) as i32 - left as i32
            };
            let is_drawn = match orientation {
                Orientation::NORMAL => whole_spans::copy::<false>(canvas, &strip.into(), x, y),
                Orientation::FLIP => whole_spans::copy::<true>(canvas, &strip.into(), x, y),
                _ => false,
            };
            if is_drawn {
                continue;
            }
        }
        let Some(mut whole) = Target::new(&mut canvas.pixels[start..], stride, size, orientation)
        else {
            return;
        };
        let mut y = 0;
        while let Some(target) = whole
            .part((x, y), (strip_w - cut, Strip::BLOCK_HEIGHT - (top + y) % Strip::BLOCK_HEIGHT))
        {
            let (runs, pattern) =
                (SpanRuns { strip, left: cut, top: top + y }, pattern.map(|it| it.moved((x, y))));
            y += target.size().1;
            paints::paint(runs, target, effect.paint, pattern);
        }
    }
}

#[inline(always)]
fn pattern(effect: &Effect<'_>, size: (usize, usize), orientation: Orientation) -> Option<Pattern> {
    (effect.dither != Dither::SOLID)
        .then(|| Pattern::new(effect.dither, effect.screen, size, orientation))
}
