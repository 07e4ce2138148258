use crate::rows::extent;
use crate::{MAX_SIDE, Size, Spans};

/// Why a bitmap, canvas, cell or font could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is negative, or over [`MAX_SIDE`].
    #[error("a bitmap cannot be {0}: each side must be from 0 to {MAX_SIDE}")]
    Size(Size),
    /// Rows would overlap, or lie 4 GiB apart.
    #[error("a stride of {stride} must be at least the width of {width}, and under 4 GiB")]
    Stride {
        /// The distance between rows.
        stride: usize,
        /// The length of a row.
        width: usize,
    },
    /// The buffer ends before the last pixel.
    #[error("the picture needs {needed} pixels, but the buffer holds {found}")]
    ShortBuffer {
        /// The length that would do.
        needed: usize,
        /// The buffer's length.
        found: usize,
    },
    /// Trimmed pixels stick out of their cell.
    #[error("the trimmed pixels do not lie inside their {0} cell")]
    OutsideCell(Size),
    /// The bytes are not what [`Spans::encode`] makes of a picture of this size.
    #[error("the bytes are not the spans of a {0} picture")]
    Spans(Size),
    /// The picture has more than [`Spans::MAX_HEIGHT`] rows.
    #[error("a {0} picture is too tall for spans, which take up to {max} rows", max = Spans::MAX_HEIGHT)]
    TooTallForSpans(Size),
    /// A grid's cell is empty, or larger than its bitmap.
    #[error("no {cell} cell fits in a {bitmap} bitmap")]
    Grid {
        /// The size of one cell.
        cell: Size,
        /// The size of the bitmap.
        bitmap: Size,
    },
}

/// Checks that `len` pixels hold a picture of `size` whose rows are `stride` apart.
#[inline]
pub(crate) const fn check_layout(len: usize, size: Size, stride: usize) -> Result<(), Error> {
    if !size.is_valid() {
        return Err(Error::Size(size));
    }
    let width = size.w as usize;
    if stride < width || stride > u32::MAX as usize {
        return Err(Error::Stride { stride, width });
    }
    if size.is_empty() {
        return Ok(());
    }
    let needed = extent(size.h as usize - 1, stride).saturating_add(width);
    if len < needed { Err(Error::ShortBuffer { needed, found: len }) } else { Ok(()) }
}
