//! Reads a strip's spans with no checks, since [`Spans`] has made them all.
//!
//! A Cortex-M0+ takes about 25 cycles to start a span, and has no register to spare for a bound.

#![expect(unsafe_code, reason = "see above")]

use core::marker::PhantomData;
use core::ops::Range;

use crate::Spans;
use crate::spans::{Header, Strip};

/// The spans of some rows. Stepping from `place` by [`Header::advance`] comes to `end`, and every
/// place before that holds a span of those rows, within the strip's width.
#[derive(Clone, Copy)]
pub(super) struct SpanStream<'a> {
    pub place: *const u8,
    pub end: *const u8,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> SpanStream<'a> {
    /// The spans of `rows` in the first strip.
    ///
    /// # Safety
    /// `spans` must not be empty, and `rows` must be among its rows. If `ALIGNED`, its bytes must
    /// start on a word.
    #[inline(always)]
    pub unsafe fn new<const ALIGNED: bool>(spans: Spans<'a>, rows: Range<usize>) -> Self {
        let table = spans.bytes().as_ptr();
        let place_of = |y| {
            // SAFETY: the table has an entry for each row and for the end, which is a place.
            unsafe {
                let entry = table.cast::<u16>().add(Strip::FIRST_ROW + y);
                let words = if ALIGNED { *entry } else { entry.read_unaligned() };
                table.add(4 * usize::from(u16::from_le(words)))
            }
        };
        Self { place: place_of(rows.start), end: place_of(rows.end), borrow: PhantomData }
    }
}

/// The row, column and length of a span.
///
/// # Safety
/// `place` must be one of a [`SpanStream`], before its end.
#[inline(always)]
pub(super) unsafe fn header_at(place: *const u8) -> (usize, usize, usize) {
    // Plain reads would be joined into one number and taken apart again, at twice the cost.
    // SAFETY: a span's place holds its header.
    let field = |n| usize::from(unsafe { place.add(Header::OFFSET + n).read_volatile() });
    (field(0), field(1), field(2))
}
