//! Rows of a buffer whose bounds are checked once, and not once a row.
//!
//! With a checked slice for each row, on a Zen 5, `compare`
//! takes 11.6 ns for `keyed-8` against 9.4, and 40 ns for `rotated-32` against 18. Its mean ratio
//! falls from 4.0 to 3.1, and seven of its fifteen sprite cases fall under 3.

#![expect(unsafe_code, reason = "see above")]

use core::marker::PhantomData;
use core::ptr::NonNull;

/// How far `rows` strides reach, or `usize::MAX` if that overflows.
#[inline(always)]
pub(crate) const fn extent(rows: usize, stride: usize) -> usize {
    // Only a call to a 64-bit multiplication can tell a Cortex-M0+ of an overflow.
    #[cold]
    const fn large(rows: usize, stride: usize) -> usize {
        rows.saturating_mul(stride)
    }
    if (rows | stride) >> (usize::BITS / 2) == 0 { rows * stride } else { large(rows, stride) }
}

/// Whether `len` bytes hold `h` rows of `w` that start `stride` apart, and neither is 0.
#[inline(always)]
pub(crate) fn fits(len: usize, stride: usize, (w, h): (usize, usize)) -> bool {
    w > 0 && h > 0 && w <= len && extent(h - 1, stride) <= len - w
}

/// One or more rows of at least `N` bytes, in a slice that `Borrow` stands for.
///
/// For every index below `count`, `width` bytes of that slice start at `first + index * step`.
#[derive(Clone, Copy)]
pub(crate) struct Strided<Borrow, const N: usize> {
    first: NonNull<u8>,
    step: isize,
    count: usize,
    /// At least `N`.
    width: usize,
    borrow: PhantomData<Borrow>,
}

/// Rows to read.
pub(crate) type Rows<'a, const N: usize> = Strided<&'a [u8], N>;

/// Rows to write. They may overlap, since only one is lent at a time.
pub(crate) type RowsMut<'a, const N: usize> = Strided<&'a mut [u8], N>;

impl<Borrow, const N: usize> Strided<Borrow, N> {
    /// `bytes` must come from a `Borrow`.
    #[inline(always)]
    fn within(
        bytes: NonNull<[u8]>,
        stride: u32,
        (width, count): (usize, usize),
        upward: bool,
    ) -> Option<Self> {
        // With 32 bits of each, nothing below can overflow.
        let (width, count) = (width as u32, count as u32);
        let last = u64::from(count.checked_sub(1)?) * u64::from(stride);
        if (width as usize) < N || last + u64::from(width) > bytes.len() as u64 {
            return None;
        }
        // A stride too long for an `isize` fits no slice twice, and one row takes no step.
        let step = stride as isize;
        let (first, step) = if upward { (last as usize, step.wrapping_neg()) } else { (0, step) };
        // SAFETY: `first` is at most `last`, which is within the slice.
        let first = unsafe { bytes.cast::<u8>().add(first) };
        Some(Self {
            first,
            step,
            count: count as usize,
            width: width as usize,
            borrow: PhantomData,
        })
    }

    /// Row `index`, or the last one if there are fewer.
    #[inline(always)]
    fn start(&self, index: usize) -> NonNull<u8> {
        // SAFETY: the index is below the count, so that row is within the slice.
        unsafe { self.first.offset(index.min(self.count - 1) as isize * self.step) }
    }

    #[inline(always)]
    fn part<Reborrow>(&self, first: usize, count: usize) -> Option<Strided<Reborrow, N>> {
        let first = self.start(first.min(self.count.checked_sub(count)?));
        (count > 0).then_some(Strided {
            first,
            step: self.step,
            count,
            width: self.width,
            borrow: PhantomData,
        })
    }
}

impl<'a, const N: usize> Rows<'a, N> {
    /// `None` if there are no rows, or the last one passes the end of `bytes`. If `upward`, rows
    /// count from the bottom.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], stride: u32, count: usize, upward: bool) -> Option<Self> {
        Self::wide(bytes, stride, (N, count), upward)
    }

    /// [`new`](Self::new), for a width and a count. `None` if the width is under `N`.
    #[inline(always)]
    pub fn wide(bytes: &'a [u8], stride: u32, size: (usize, usize), upward: bool) -> Option<Self> {
        Self::within(bytes.into(), stride, size, upward)
    }

    /// `count` of these rows, from `first` on, or as near to there as they fit.
    #[inline(always)]
    pub fn window(self, first: usize, count: usize) -> Option<Self> {
        self.part(first, count)
    }

    /// Row `index`, or the last one if there are fewer.
    #[inline(always)]
    pub fn nearest(&self, index: usize) -> &'a [u8; N] {
        // SAFETY: `N` bytes of a slice that is borrowed for `'a` start there.
        unsafe { self.start(index).cast().as_ref() }
    }

    /// All of row `index`, or of the last one if there are fewer.
    #[inline(always)]
    pub fn whole(&self, index: usize) -> &'a [u8] {
        // SAFETY: `width` bytes of a slice that is borrowed for `'a` start there.
        unsafe { NonNull::slice_from_raw_parts(self.start(index), self.width).as_ref() }
    }

    /// Takes the first row off. The last row stays, and is given again and again.
    #[inline(always)]
    pub fn next_row(&mut self) -> &'a [u8; N] {
        // Left to itself, the compiler works out each row's address far ahead, and spills them all.
        #[cfg(all(target_arch = "x86_64", not(miri)))]
        // SAFETY: the template has no instructions, so the pointer comes back as it went in.
        unsafe {
            let mut first = self.first.as_ptr();
            core::arch::asm!("/* {} */", inout(reg) first, options(pure, readonly, nostack, preserves_flags));
            self.first = NonNull::new_unchecked(first);
        }
        let row = self.nearest(0);
        (self.first, self.count) = (self.start(1), (self.count - 1).max(1));
        row
    }
}

impl<'a, const N: usize> RowsMut<'a, N> {
    /// As [`Rows::new`].
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8], stride: u32, count: usize, upward: bool) -> Option<Self> {
        Self::wide(bytes, stride, (N, count), upward)
    }

    /// As [`Rows::wide`].
    #[inline(always)]
    pub fn wide(
        bytes: &'a mut [u8],
        stride: u32,
        size: (usize, usize),
        upward: bool,
    ) -> Option<Self> {
        Self::within(bytes.into(), stride, size, upward)
    }

    /// As [`Rows::window`].
    #[inline(always)]
    pub fn window(&mut self, first: usize, count: usize) -> Option<RowsMut<'_, N>> {
        self.part(first, count)
    }

    /// As [`Rows::whole`].
    #[inline(always)]
    pub fn whole(&mut self, index: usize) -> &mut [u8] {
        // SAFETY: `width` bytes of a slice that only `self` can reach start there.
        unsafe { NonNull::slice_from_raw_parts(self.start(index), self.width).as_mut() }
    }

    /// Row `index`, if there is one.
    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Option<&mut [u8; N]> {
        // SAFETY: `N` bytes of a slice that only `self` can reach start there.
        (index < self.count).then(|| unsafe { self.start(index).cast().as_mut() })
    }
}
