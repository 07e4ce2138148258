//! Copies a fixed number of pixels from whole words to any address.
//!
//! `memcpy` takes 11 cycles for each byte on a Cortex-M0+ when its two ends are not aligned alike,
//! and a load and a store for each pixel take 4. Shifting words into place takes about 2.

#![expect(unsafe_code, reason = "see above")]

use super::unroll::for_each_of;

/// In place of a skew, which is how far a target is past a word boundary: it does not matter, since
/// the processor stores words anywhere.
pub(super) const ANY_SKEW: usize = 4;
/// In place of a skew: store single bytes.
pub(super) const BYTEWISE: usize = 5;

/// Copies `LEN` pixels, up to 16, to `to` and onward, in reverse order if `FLIP`.
///
/// # Safety
/// `from` must be aligned, with `LEN` bytes to read, rounded up to whole words. `to` must have
/// `LEN` bytes to write. `SKEW` must be its skew, or one of the two constants.
#[inline(always)]
pub(super) unsafe fn copy<const LEN: usize, const FLIP: bool, const SKEW: usize>(
    from: *const u8,
    to: *mut u8,
) {
    debug_assert!(from.addr().is_multiple_of(4) && (SKEW >= ANY_SKEW || to.addr() % 4 == SKEW));
    if const { SKEW == BYTEWISE || LEN == 1 } {
        for_each_of!(I in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            if const { I < LEN } {
                // SAFETY: both are among the `LEN` bytes.
                unsafe { *to.add(I) = *from.add(if FLIP { LEN - 1 - I } else { I }) };
            }
        });
        return;
    }
    let mut line = Line::<LEN, FLIP, SKEW> { from: from.cast(), to, words: [0; _], loaded: 0 };
    // Each store is as wide as its address allows: a byte, two, whole words, two, a byte.
    let plan = const { Plan::new(LEN, if SKEW == ANY_SKEW { padding(LEN, FLIP) } else { SKEW }) };
    // SAFETY: the plan covers the `LEN` bytes, and with a true skew each store is aligned.
    unsafe {
        if SKEW == ANY_SKEW {
            // With registers to spare, loading every word first takes one instruction.
            line.load_up_to(LEN - 1);
        }
        if plan.first_half > 0 {
            line.put(0, 1);
        }
        if plan.words > plan.first_half {
            line.put(plan.first_half, 2);
        }
        for_each_of!(I in [0 4 8 12] {
            if const { I + 4 <= LEN } && plan.words + I < plan.last_half {
                line.put(plan.words + I, 4);
            }
        });
        if plan.last_byte > plan.last_half {
            line.put(plan.last_half, 2);
        }
        if LEN > plan.last_byte {
            line.put(plan.last_byte, 1);
        }
    }
}

/// The spare bytes before the first pixel of a [`Line`]'s words.
const fn padding(len: usize, flip: bool) -> usize {
    if flip { len.wrapping_neg() % 4 } else { 0 }
}

/// A copy in progress. Every number in it is known when it is compiled.
///
/// Where stores must be aligned, all access is volatile. That keeps each load next to its stores,
/// and so a Cortex-M0+ within its registers. A tile then takes it 720 cycles against 1,042.
struct Line<const LEN: usize, const FLIP: bool, const SKEW: usize> {
    from: *const u32,
    to: *mut u8,
    /// The source's words, in the order that their pixels are written.
    words: [u32; 5],
    loaded: usize,
}

impl<const LEN: usize, const FLIP: bool, const SKEW: usize> Line<LEN, FLIP, SKEW> {
    /// Loads the words up to the one that holds `pixel`.
    ///
    /// # Safety
    /// As [`copy`], for a pixel below `LEN`.
    #[inline(always)]
    unsafe fn load_up_to(&mut self, pixel: usize) {
        let last = (pixel + padding(LEN, FLIP)) / 4;
        for_each_of!(I in [0 1 2 3] {
            if const { 4 * I < LEN } && I == self.loaded && self.loaded <= last {
                // SAFETY: the word is aligned, and holds some of the `LEN` bytes.
                let word = u32::from_le(unsafe {
                    let from = self.from.add(if FLIP { LEN.div_ceil(4) - 1 - I } else { I });
                    if SKEW == ANY_SKEW { *from } else { from.read_volatile() }
                });
                self.words[I] = if FLIP { word.swap_bytes() } else { word };
                self.loaded += 1;
            }
        });
    }

    /// Writes 1, 2 or 4 pixels with one store.
    ///
    /// # Safety
    /// As [`copy`], for pixels below `LEN` whose address is aligned for that store.
    #[inline(always)]
    unsafe fn put(&mut self, first: usize, count: usize) {
        // SAFETY: as above.
        unsafe { self.load_up_to(first + count - 1) };
        let (word, skipped) = ((first + padding(LEN, FLIP)) / 4, (first + padding(LEN, FLIP)) % 4);
        let mut pixels = self.words[word] >> (8 * skipped);
        if skipped + count > 4 {
            pixels |= self.words[word + 1] << (32 - 8 * skipped);
        }
        let to = self.to.wrapping_add(first);
        // SAFETY: as above.
        unsafe {
            match count {
                1 => Self::store(to, pixels as u8),
                2 => Self::store(to, (pixels as u16).to_le()),
                _ => Self::store(to, pixels.to_le()),
            }
        }
    }

    /// # Safety
    /// `to` must be writable, and aligned unless `SKEW` is [`ANY_SKEW`].
    #[inline(always)]
    unsafe fn store<T>(to: *mut u8, value: T) {
        let to = to.cast::<T>();
        // SAFETY: as above.
        unsafe {
            if SKEW == ANY_SKEW { to.write_unaligned(value) } else { to.write_volatile(value) }
        }
    }
}

/// Where each kind of store starts. A kind is left out if the next starts in the same place.
struct Plan {
    first_half: usize,
    words: usize,
    last_half: usize,
    last_byte: usize,
}

impl Plan {
    const fn new(len: usize, skew: usize) -> Self {
        let first_half = skew % 2;
        let is_between_words = (skew + first_half) % 4 == 2 && len >= first_half + 2;
        let words = first_half + if is_between_words { 2 } else { 0 };
        let last_half = words + (len - words) / 4 * 4;
        Self { first_half, words, last_half, last_byte: last_half + (len - last_half) / 2 * 2 }
    }
}
