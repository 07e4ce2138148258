//! Plain and keyed copies a word at a time, for cores with no vector unit.
//!
//! They walk down strips of a constant width, so a row has no loop and no bounds check. Copying
//! twice does no harm, so the last strip overlaps the one before, and there is no tail.

use super::transfer::Transfer;
use crate::rows::{Rows, RowsMut};

/// Whether one instruction loads a word from any address. Where it takes ten, bytes are cheaper.
pub(super) const ARE_CHEAP: bool = !cfg!(any(
    target_arch = "riscv32",
    target_arch = "xtensa",
    all(target_arch = "arm", not(target_has_atomic = "32")),
));

/// The fewest columns that [`copy`] takes.
pub(super) const NARROWEST: usize = 4;

/// Draws an upright blit with no effect.
pub(super) fn copy(transfer: &mut Transfer<'_>, key: Option<u8>) {
    match (key, transfer.orientation.flips()) {
        (None, false) => in_strips(transfer, Opaque),
        (None, true) => in_strips(transfer, Flipped(Opaque)),
        (Some(key), false) => in_strips(transfer, Keyed::new(key)),
        (Some(key), true) => in_strips(transfer, Flipped(Keyed::new(key))),
    }
}

#[inline(always)]
fn in_strips<C: Copier>(transfer: &mut Transfer<'_>, copier: C) {
    let (w, mut done) = (transfer.w, 0);
    while done < w {
        done += match w - done {
            64.. if C::IS_TINY => strip::<64, C>(transfer, done, copier),
            9.. if w >= 16 => strip::<16, C>(transfer, done, copier),
            5.. if w >= 8 => strip::<8, C>(transfer, done, copier),
            _ => strip::<NARROWEST, C>(transfer, done, copier),
        };
    }
}

/// Draws `N` columns from `x`, or the last `N` if fewer are left, and returns `N`.
#[inline(never)]
fn strip<const N: usize, C: Copier>(transfer: &mut Transfer<'_>, x: usize, copier: C) -> usize {
    let Transfer { source, source_stride, stride, w, h, orientation, .. } = *transfer;
    let x = x.min(w - N);
    let source = &source[if C::FLIPS { w - N - x } else { x }..];
    let from = Rows::<N>::new(source, source_stride, h, orientation.flops());
    let to = RowsMut::<N>::new(&mut transfer.target[x..], stride, h, false);
    let (from, mut to) = from.zip(to).expect("a transfer lies within its buffers");
    for y in 0.. {
        let Some(row) = to.get(y) else { break };
        let (words, out) = (from.nearest(y).as_chunks().0, row.as_chunks_mut().0);
        for (i, out) in out.iter_mut().enumerate() {
            copier.put(words[if C::FLIPS { N / 4 - 1 - i } else { i }], out);
            // This keeps the compiler from calling `memcpy`, which on a Cortex-M takes 15
            // instructions for each unaligned word, and from unrolling rows until it spills.
            core::hint::black_box(());
        }
    }
    N
}

/// What four source pixels do to the four beneath them.
trait Copier: Copy {
    const FLIPS: bool = false;
    /// Whether its code is short enough to write out 16 times.
    const IS_TINY: bool = false;

    fn put(self, pixels: [u8; 4], beneath: &mut [u8; 4]);
}

#[derive(Clone, Copy)]
struct Opaque;

impl Copier for Opaque {
    const IS_TINY: bool = true;

    #[inline(always)]
    fn put(self, pixels: [u8; 4], beneath: &mut [u8; 4]) {
        *beneath = pixels;
    }
}

#[derive(Clone, Copy)]
struct Keyed {
    keys: u32,
}

impl Keyed {
    fn new(key: u8) -> Self {
        Self { keys: u32::from_ne_bytes([key; 4]) }
    }
}

impl Copier for Keyed {
    /// Most words of a sprite are all clear or all opaque.
    #[inline(always)]
    fn put(self, pixels: [u8; 4], beneath: &mut [u8; 4]) {
        const LOW_BITS: u32 = 0x7f7f_7f7f;
        let word = u32::from_ne_bytes(pixels);
        let unlike = word ^ self.keys;
        if unlike == 0 {
            return;
        }
        let top_bit_if_clear = !(((unlike & LOW_BITS) + LOW_BITS) | unlike | LOW_BITS);
        if top_bit_if_clear == 0 {
            return *beneath = pixels;
        }
        let clear = (top_bit_if_clear >> 7) * 0xff;
        *beneath = (word & !clear | u32::from_ne_bytes(*beneath) & clear).to_ne_bytes();
    }
}

#[derive(Clone, Copy)]
struct Flipped<C>(C);

impl<C: Copier> Copier for Flipped<C> {
    const FLIPS: bool = true;

    #[inline(always)]
    fn put(self, pixels: [u8; 4], beneath: &mut [u8; 4]) {
        self.0.put(u32::from_le_bytes(pixels).to_be_bytes(), beneath);
    }
}
