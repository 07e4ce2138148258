//! Asking for memory before it is needed.

use crate::canvas::Clipped;
use crate::{Canvas, Rect};

const CACHE_LINE: usize = 64;

/// Asks for `value` to be brought into the cache, and does not wait. Only x86-64 acts on it.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = core::ptr::from_ref(value).cast::<i8>();
    for line in 0..size_of_val(value).div_ceil(CACHE_LINE) {
        prefetch_line(start.wrapping_add(line * CACHE_LINE));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(_token: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(token) = fearless_simd::Level::baseline().as_sse2() {
        hint(token, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}

impl Canvas<'_> {
    /// Asks for `rect` to be brought into the processor's cache, and does not wait for it.
    ///
    /// On a canvas of several megabytes, a few hundred bytes asked for between one small blit and
    /// the next arrive while those are drawn. Only x86-64 acts on it.
    #[inline]
    pub fn prefetch(&self, rect: impl Into<Rect>) {
        let Some(Clipped { area, .. }) = self.clip_rect(rect.into()).filter(|_| !self.is_noting())
        else {
            return;
        };
        for y in area.y..area.bottom() {
            prefetch(&self.pixels[y as usize * self.stride + area.x as usize..][..area.w as usize]);
        }
    }
}
