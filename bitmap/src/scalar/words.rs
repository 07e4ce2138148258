//! Copies a fixed number of pixels from whole words to any address.
//!
//! `memcpy` takes 11 cycles for each byte on a Cortex-M0+ when its two ends are not aligned alike,
//! and a load and a store for each pixel take 4. Shifting words into place takes about 2.

#![expect(unsafe_code, reason = "see above")]

use super::Processor;
use super::unroll::for_each_of;

/// The most pixels that one call copies.
const LONGEST: usize = 16;

/// Below this, finding how the target is aligned costs more than it saves.
const SHORTEST_SHIFTED: usize = 6;

/// Calls `$copy` with `$skew` as a constant: how far `$to` is past a word boundary, or `None` where
/// that does not matter for `$len` pixels. A loop inside `$copy` then decides only once.
macro_rules! with_skew {
    ($processor:expr, $to:expr, $len:expr, $flip:expr, $skew:ident => $copy:expr) => {
        if $processor.stores_unaligned() {
            const $skew: usize = words::ANY_SKEW;
            $copy
        } else if const { words::is_bytewise($len, $flip) } {
            const $skew: usize = words::BYTEWISE;
            $copy
        } else {
            match ($to.addr() & 2 == 0, $to.addr() & 1 == 0) {
                (true, true) => {
                    const $skew: usize = 0;
                    $copy
                }
                (true, false) => {
                    const $skew: usize = 1;
                    $copy
                }
                (false, true) => {
                    const $skew: usize = 2;
                    $copy
                }
                (false, false) => {
                    const $skew: usize = 3;
                    $copy
                }
            }
        }
    };
}
pub(super) use with_skew;

/// In place of a skew: the processor stores words anywhere.
pub(super) const ANY_SKEW: usize = 4;
/// In place of a skew: store single bytes.
pub(super) const BYTEWISE: usize = 5;

pub(super) const fn is_bytewise(len: usize, flip: bool) -> bool {
    len < SHORTEST_SHIFTED || (flip && !Processor::REVERSES_WORDS)
}

/// Copies `LEN` pixels to `to` and onward, in reverse order if `FLIP`.
///
/// # Safety
/// `from` must be aligned, with `LEN` bytes to read, rounded up to whole words. `to` must have
/// `LEN` bytes to write, and `SKEW` must be what [`with_skew`] gives for it.
#[inline(always)]
pub(super) unsafe fn copy<const LEN: usize, const FLIP: bool, const SKEW: usize>(
    from: *const u8,
    to: *mut u8,
) {
    debug_assert!(from.addr() % 4 == 0 && (SKEW >= ANY_SKEW || to.addr() % 4 == SKEW));
    if const { SKEW == BYTEWISE } {
        for_each_of!(I in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            if const { I < LEN } {
                // SAFETY: both are among the `LEN` bytes.
                unsafe { *to.add(I) = *from.add(if FLIP { LEN - 1 - I } else { I }) };
            }
        });
        return;
    }
    // SAFETY: the caller vouches for `from`.
    let line = unsafe { Line::<LEN, FLIP>::read(from) };
    // Each store is as wide as its address allows: a byte, two, whole words, two, a byte.
    let plan =
        const { Stores::plan(LEN, if SKEW == ANY_SKEW { padding(LEN, FLIP) } else { SKEW }) };
    // SAFETY: the plan covers the `LEN` bytes, and with a true skew each store is aligned.
    unsafe {
        if plan.first_half > 0 {
            *to = line.pixels_from(0, 1) as u8;
        }
        if plan.words > plan.first_half {
            let at = plan.first_half;
            store::<_, SKEW>(to.add(at), (line.pixels_from(at, 2) as u16).to_le());
        }
        for_each_of!(I in [0 4 8 12] {
            if const { I + 4 <= LEN } && plan.words + I < plan.last_half {
                let at = plan.words + I;
                store::<_, SKEW>(to.add(at), line.pixels_from(at, 4).to_le());
            }
        });
        if plan.last_byte > plan.last_half {
            let at = plan.last_half;
            store::<_, SKEW>(to.add(at), (line.pixels_from(at, 2) as u16).to_le());
        }
        if LEN > plan.last_byte {
            *to.add(plan.last_byte) = line.pixels_from(plan.last_byte, 1) as u8;
        }
    }
}

/// The spare bytes before the first pixel of a [`Line`].
const fn padding(len: usize, flip: bool) -> usize {
    if flip { len.wrapping_neg() % 4 } else { 0 }
}

/// The pixels of a copy as words, in the order that they are written.
struct Line<const LEN: usize, const FLIP: bool>([u32; LONGEST / 4 + 1]);

impl<const LEN: usize, const FLIP: bool> Line<LEN, FLIP> {
    /// # Safety
    /// As for the `from` of [`copy`].
    #[inline(always)]
    unsafe fn read(from: *const u8) -> Self {
        let mut words = [0; _];
        for_each_of!(I in [0 1 2 3] {
            if const { 4 * I < LEN } {
                // SAFETY: the word is aligned, and holds some of the `LEN` bytes.
                let word = u32::from_le(unsafe { *from.cast::<u32>().add(I) });
                if FLIP {
                    words[LEN.div_ceil(4) - 1 - I] = word.swap_bytes();
                } else {
                    words[I] = word;
                }
            }
        });
        Self(words)
    }

    /// A word whose low bytes are `count` pixels, from number `first` on.
    #[inline(always)]
    fn pixels_from(&self, first: usize, count: usize) -> u32 {
        let first = first + const { padding(LEN, FLIP) };
        let (word, skipped) = (first / 4, first % 4);
        let low = self.0[word] >> (8 * skipped);
        if skipped + count > 4 { low | self.0[word + 1] << (32 - 8 * skipped) } else { low }
    }
}

/// Where each kind of store starts. A kind is left out if the next starts in the same place.
struct Stores {
    first_half: usize,
    words: usize,
    last_half: usize,
    last_byte: usize,
}

impl Stores {
    const fn plan(len: usize, skew: usize) -> Self {
        let first_half = if skew % 2 == 1 && len >= 1 { 1 } else { 0 };
        let is_between_words = (skew + first_half) % 4 == 2 && len >= first_half + 2;
        let words = first_half + if is_between_words { 2 } else { 0 };
        let last_half = words + (len - words) / 4 * 4;
        Self { first_half, words, last_half, last_byte: last_half + (len - last_half) / 2 * 2 }
    }
}

/// # Safety
/// `to` must be writable, and aligned unless `SKEW` is [`ANY_SKEW`].
#[inline(always)]
unsafe fn store<T, const SKEW: usize>(to: *mut u8, value: T) {
    // SAFETY: as above.
    unsafe {
        if SKEW == ANY_SKEW { to.cast::<T>().write_unaligned(value) } else { *to.cast() = value }
    }
}
