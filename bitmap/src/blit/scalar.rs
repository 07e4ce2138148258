//! The kernels for cores with no vector unit, and for rows too near the end of their buffer.

use super::ink::{Effect, Ink};
use super::transfer::{Transfer, walk};
use super::words;
use crate::{Dither, Paint};

pub(super) fn run(transfer: &mut Transfer<'_>, effect: &Effect<'_>) {
    if transfer.orientation.transposes() || effect.dither != Dither::SOLID {
        return pixel_by_pixel(transfer, effect);
    }
    match (effect.paint, effect.key) {
        (Paint::Copy, key) if words::ARE_CHEAP && transfer.w >= words::NARROWEST => {
            words::copy(transfer, key);
        }
        (Paint::Copy, None) if !transfer.orientation.flips() => {
            each_row(transfer, |from, to| to.copy_from_slice(from));
        }
        (Paint::Copy, key) => paint_rows(transfer, key, |pixel, _| pixel),
        (Paint::Silhouette(color), key) => paint_rows(transfer, key, |_, _| color),
        (Paint::Recolor(map), key) => paint_rows(transfer, key, |pixel, _| map[pixel]),
        (Paint::Shade(map), key) => paint_rows(transfer, key, |_, beneath| map[beneath]),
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

#[inline(never)]
fn paint_rows(transfer: &mut Transfer<'_>, key: Option<u8>, paint: impl Fn(u8, u8) -> u8 + Copy) {
    if transfer.orientation.flips() {
        each_row(transfer, |from, to| merge_pixels(from.iter().rev(), to, key, paint));
    } else {
        each_row(transfer, |from, to| merge_pixels(from.iter(), to, key, paint));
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

#[inline(never)]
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
