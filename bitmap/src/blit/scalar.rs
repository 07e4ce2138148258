//! The kernels for cores with no vector unit, and for rows too near the end of their buffer.

use super::ink::{Effect, Ink};
use super::transfer::{Transfer, walk};
use crate::{Dither, Paint};

pub(super) fn run(transfer: &mut Transfer<'_>, effect: &Effect<'_>) {
    if transfer.orientation.transposes() || effect.dither != Dither::SOLID {
        return pixel_by_pixel(transfer, effect);
    }
    match (effect.paint, effect.key, transfer.orientation.flips()) {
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
        (Paint::Copy, None, true) => paint_rows(transfer, None, |pixel, _| pixel),
        (Paint::Silhouette(color), key, _) => paint_rows(transfer, key, |_, _| color),
        (Paint::Recolor(map), key, _) => paint_rows(transfer, key, |pixel, _| map[pixel]),
        (Paint::Shade(map), key, _) => paint_rows(transfer, key, |_, beneath| map[beneath]),
    }
}

#[inline(always)]
fn each_row(transfer: &mut Transfer<'_>, draw: impl Fn(&[u8], &mut [u8])) {
    let Transfer { source, source_stride, stride, w, h, orientation, .. } = *transfer;
    let (mut at, step) = walk(h, source_stride as usize, orientation.flops());
    for y in 0..h {
        draw(&source[at..][..w], &mut transfer.target[y * stride as usize..][..w]);
        at = at.wrapping_add(step);
    }
}

fn paint_rows(transfer: &mut Transfer<'_>, key: Option<u8>, paint: impl Fn(u8, u8) -> u8 + Copy) {
    if transfer.orientation.flips() {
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

fn pixel_by_pixel(transfer: &mut Transfer<'_>, effect: &Effect<'_>) {
    let Transfer { source, source_stride, stride, w, h, orientation, .. } = *transfer;
    let source_stride = source_stride as usize;
    let (across, down) =
        if orientation.transposes() { (source_stride, 1) } else { (1, source_stride) };
    let (first_column, step) = walk(w, across, orientation.flips());
    let (first_row, row_step) = walk(h, down, orientation.flops());
    for y in 0..h {
        let mut at = (first_column + first_row).wrapping_add(y.wrapping_mul(row_step));
        let screen = effect.moved((0, y)).screen;
        for (out, x) in transfer.target[y * stride as usize..][..w].iter_mut().zip(0..) {
            let pixel = source[at];
            at = at.wrapping_add(step);
            if Some(pixel) != effect.key && effect.dither.covers(screen.x.wrapping_add(x), screen.y)
            {
                *out = match effect.paint {
                    Paint::Copy => pixel,
                    Paint::Silhouette(color) => color,
                    Paint::Recolor(map) => map[pixel],
                    Paint::Shade(map) => map[*out],
                };
            }
        }
    }
}
