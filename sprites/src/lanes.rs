//! Eight 7-bit numbers compared at once, inside an ordinary word.
//!
//! That is enough to sift sprites by their rough positions, and unlike a vector unit it needs no
//! dispatch and is there on a microcontroller.

use core::ops::BitAnd;

pub(crate) const LANES: usize = 8;
/// The top bit of each byte catches its borrow.
const TOP_BITS: u64 = u64::from_ne_bytes([0x80; LANES]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes(u64);

/// A yes or a no for each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answers(u64);

impl Lanes {
    pub const MAX: u8 = 127;

    #[inline]
    pub fn new(values: [u8; LANES]) -> Self {
        Self(u64::from_le_bytes(values))
    }

    #[inline]
    pub fn splat(value: u8) -> Self {
        Self(u64::from(value) * (TOP_BITS >> 7))
    }

    /// The differences, modulo 128.
    #[inline]
    pub fn wrapping_sub(self, other: Self) -> Self {
        Self(((self.0 | TOP_BITS) - other.0) & !TOP_BITS)
    }

    #[inline]
    pub fn at_most(self, other: Self) -> Answers {
        Answers(((other.0 | TOP_BITS) - self.0) & TOP_BITS)
    }
}

impl Answers {
    /// Whether each of the eight whole bytes of `word` is other than `value`.
    #[inline]
    pub fn differing(word: u64, value: u8) -> Self {
        let unlike = word ^ Lanes::splat(value).0;
        Self((((unlike & !TOP_BITS) + !TOP_BITS) | unlike) & TOP_BITS)
    }

    /// Bit `n` is lane `n`'s answer.
    #[inline]
    pub fn bits(self) -> u8 {
        // The product has a copy of each byte's top bit in its top byte, and no two copies meet.
        (self.0.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }
}

impl BitAnd for Answers {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
