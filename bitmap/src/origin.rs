//! How to tell that borrowed pixels are those of an earlier frame, without keeping a copy.

#[cfg(feature = "alloc")]
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[cfg(feature = "alloc")]
use crate::{Bitmap, Digest};

/// Where a [`BitmapRef`](crate::BitmapRef)'s pixels come from.
#[derive(Clone, Copy, Default)]
pub(crate) enum Origin<'a> {
    /// Any slice, which may have been written since it was last drawn.
    #[default]
    Unknown,
    /// Memory that holds the same pixels whenever it has this version.
    Versioned(u32, core::marker::PhantomData<&'a [u8]>),
    #[cfg(feature = "alloc")]
    Owned(&'a Bitmap),
}

impl Origin<'_> {
    /// A number that changes whenever the pixels at an address do, if there is one.
    #[inline]
    pub fn version(self) -> Option<u32> {
        match self {
            Self::Unknown => None,
            Self::Versioned(version, _) => Some(version),
            #[cfg(feature = "alloc")]
            Self::Owned(bitmap) => Some(bitmap.version.of(bitmap.pixels())),
        }
    }
}

/// The digest of a [`Bitmap`]'s pixels, worked out when it is first asked for after a write.
///
/// A count of writes would not do: a new bitmap may have the address and the count of a dropped one.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub(crate) struct LazyVersion(AtomicU32);

#[cfg(feature = "alloc")]
impl LazyVersion {
    const UNKNOWN: u32 = 0;

    #[inline]
    pub fn forget(&mut self) {
        *self.0.get_mut() = Self::UNKNOWN;
    }

    #[inline(never)]
    fn of(&self, pixels: &[u8]) -> u32 {
        if self.0.load(Relaxed) == Self::UNKNOWN {
            self.0.store(Digest::EMPTY.bytes(pixels).value(), Relaxed);
        }
        self.0.load(Relaxed)
    }
}

#[cfg(feature = "alloc")]
impl Clone for LazyVersion {
    fn clone(&self) -> Self {
        Self::default()
    }
}
