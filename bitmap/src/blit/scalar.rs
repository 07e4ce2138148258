//! The kernels for cores with no vector unit, and for rows too near the end of their buffer.

use super::Transfer;
use crate::{Dither, Paint, Point, Rect};

pub(super) fn run(transfer: &mut Transfer<'_>) {
    let Transfer { source, style, .. } = *transfer;
    if style.orientation.transposes() || style.dither != Dither::SOLID {
        return pixel_by_pixel(transfer);
    }
    match (style.paint, source.key, style.orientation.flips()) {
        (Paint::Copy, None, false) => each_row(transfer, |from, to| to.copy_from_slice(from)),
        (Paint::Copy, Some(key), false) => each_row(transfer, |from, to| {
            let ((words, rest), (out, out_rest)) = (from.as_chunks(), to.as_chunks_mut());
            merge_words(words.iter().map(|&word| u32::from_le_bytes(word)), out, key);
            merge_pixels(rest.iter(), out_rest, Some(key), |pixel, _| pixel);
        }),
        (Paint::Copy, Some(key), true) => each_row(transfer, |from, to| {
            let ((rest, words), (out, out_rest)) = (from.as_rchunks(), to.as_chunks_mut());
            merge_words(words.iter().rev().map(|&word| u32::from_be_bytes(word)), out, key);
            merge_pixels(rest.iter().rev(), out_rest, Some(key), |pixel, _| pixel);
        }),
        (Paint::Copy, None, true) => paint_rows(transfer, |pixel, _| pixel),
        (Paint::Silhouette(color), ..) => paint_rows(transfer, |_, _| color),
        (Paint::Recolor(map), ..) => paint_rows(transfer, |pixel, _| map[pixel]),
        (Paint::Shade(map), ..) => paint_rows(transfer, |_, beneath| map[beneath]),
    }
}

/// Carries out only `part` of the target.
#[cold]
#[inline(never)]
pub(super) fn run_part(transfer: &mut Transfer<'_>, part: Rect) {
    let Transfer { source, stride, screen, style, .. } = *transfer;
    let whole = style.orientation.size(source.size);
    run(&mut Transfer {
        source: source.part(style.orientation.inverse().rect(part, whole)),
        target: &mut transfer.target[part.y as usize * stride + part.x as usize..],
        screen: Point::new(screen.x.wrapping_add(part.x), screen.y.wrapping_add(part.y)),
        stride,
        style,
    });
}

#[inline(always)]
fn each_row(transfer: &mut Transfer<'_>, draw: impl Fn(&[u8], &mut [u8])) {
    let Transfer { source, stride, style, .. } = *transfer;
    let (width, height) = (source.size.w as usize, source.size.h as usize);
    let (mut from, step) = if style.orientation.flops() {
        ((height - 1) * source.stride, source.stride.wrapping_neg())
    } else {
        (0, source.stride)
    };
    for y in 0..height {
        draw(&source.pixels[from..][..width], &mut transfer.target[y * stride..][..width]);
        from = from.wrapping_add(step);
    }
}

fn paint_rows(transfer: &mut Transfer<'_>, paint: impl Fn(u8, u8) -> u8 + Copy) {
    let key = transfer.source.key;
    if transfer.style.orientation.flips() {
        each_row(transfer, |from, to| merge_pixels(from.iter().rev(), to, key, paint));
    } else {
        each_row(transfer, |from, to| merge_pixels(from.iter(), to, key, paint));
    }
}

/// Draws four pixels at a time. Most words of a sprite are all clear or all opaque.
#[inline(always)]
fn merge_words(words: impl Iterator<Item = u32>, target: &mut [[u8; 4]], key: u8) {
    const LOW_BITS: u32 = 0x7f7f_7f7f;
    let keys = u32::from_ne_bytes([key; 4]);
    for (word, out) in words.zip(target) {
        let unlike = word ^ keys;
        if unlike != 0 {
            let top_bit_if_opaque = (((unlike & LOW_BITS) + LOW_BITS) | unlike) & !LOW_BITS;
            let opaque = (top_bit_if_opaque >> 7) * 0xff;
            *out = (word & opaque | u32::from_le_bytes(*out) & !opaque).to_le_bytes();
        }
    }
}

#[inline(always)]
fn merge_pixels<'a>(
    pixels: impl Iterator<Item = &'a u8>,
    target: &mut [u8],
    key: Option<u8>,
    paint: impl Fn(u8, u8) -> u8,
) {
    // No pixel equals 256, so one comparison serves with and without a key.
    let key = key.map_or(256, u32::from);
    for (&pixel, out) in pixels.zip(target) {
        if u32::from(pixel) != key {
            *out = paint(pixel, *out);
        }
    }
}

fn pixel_by_pixel(transfer: &mut Transfer<'_>) {
    let Transfer { source, stride, screen, style, .. } = *transfer;
    let size = style.orientation.size(source.size);
    let source_of = |x, y| style.orientation.inverse().point(Point::new(x, y), size);
    let step = source.index_of(source_of(1.min(size.w - 1), 0));
    let step = step.wrapping_sub(source.index_of(source_of(0, 0)));
    for y in 0..size.h {
        let mut from = source.index_of(source_of(0, y));
        let row = &mut transfer.target[y as usize * stride..][..size.w as usize];
        for (out, x) in row.iter_mut().zip(0..) {
            let pixel = source.pixels[from];
            from = from.wrapping_add(step);
            let covered = style.dither.covers(screen.x.wrapping_add(x), screen.y.wrapping_add(y));
            if covered && Some(pixel) != source.key {
                *out = match style.paint {
                    Paint::Copy => pixel,
                    Paint::Silhouette(color) => color,
                    Paint::Recolor(map) => map[pixel],
                    Paint::Shade(map) => map[*out],
                };
            }
        }
    }
}
