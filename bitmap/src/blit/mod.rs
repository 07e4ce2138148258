//! Blits. Each is clipped to a [`Transfer`], which one set of kernels carries out.

mod brush;
mod displaced;
mod ink;
mod kernels;
mod placement;
mod scaled;
mod stencil;
mod transfer;
mod turned;
mod upright;
mod wrapped;

pub use displaced::Displacements;
pub(crate) use stencil::{Insets, STENCIL_SIDE};

pub(crate) use self::ink::Effect;
pub(crate) use self::placement::Placement;
pub(crate) use self::transfer::Transfer;
use crate::{BitmapRef, Canvas, Cell, Orientation, Point, Rect, SimdLevel, Style, scalar};

impl Canvas<'_> {
    /// Draws `source` with its top left `at` a point, leaving out its transparent pixels.
    ///
    /// For a part of a bitmap, pass [`BitmapRef::crop`]. The cost follows the visible area.
    ///
    /// ```
    /// # use bblit_bitmap::{Bitmap, Orientation, Paint, Style};
    /// # let (mut screen, hero) = (Bitmap::new((320, 240))?, Bitmap::new((32, 16))?);
    /// # let mut canvas = screen.canvas();
    /// canvas.blit(&hero, (10, 20), Style::PLAIN);
    /// canvas.blit(hero.crop((16, 0, 16, 16)), (50, 20), Orientation::FLIP);
    /// canvas.blit(&hero, (90, 20), Style::from(Orientation::FLIP).painted(Paint::Silhouette(7)));
    /// # Ok::<(), bblit_bitmap::Error>(())
    /// ```
    #[inline]
    #[doc(alias = "DrawBitmap", alias = "DrawBitmapTransparent", alias = "DrawSprite")]
    pub fn blit<'s>(
        &mut self,
        source: impl Into<Cell<'s>>,
        at: impl Into<Point>,
        style: impl Into<Style<'s>>,
    ) {
        let (cell, at, style) = (source.into(), at.into(), style.into());
        if SimdLevel::HAS_VECTORS {
            self.blit_located(&cell, self.locate(at), style);
        } else if self.is_direct {
            // If these wrap, the cell is far out of sight either way.
            let (x, y) = (at.x.wrapping_sub(self.left as i32), at.y.wrapping_sub(self.top as i32));
            scalar::blit(self, &cell, x, y, style);
        } else {
            self.blit_indirectly(&cell, at.x, at.y, &{ style });
        }
    }

    #[inline(never)]
    fn blit_indirectly(&mut self, cell: &Cell<'_>, x: i32, y: i32, style: &Style<'_>) {
        self.blit_located(cell, self.locate(Point::new(x, y)), *style);
    }

    /// Inlined, so that the cell and the canvas stay in the caller's registers.
    #[inline(always)]
    pub(crate) fn blit_located(&mut self, cell: &Cell<'_>, at: (i64, i64), style: Style<'_>) {
        if self.is_noting() {
            return self.note_blit(*cell, at, style);
        }
        if !SimdLevel::HAS_VECTORS {
            return self.blit_scalar(cell, at, style);
        }
        let (Some(level), Some(bitmap)) = (self.simd.vector(), cell.bitmap()) else {
            return self.blit_without_vectors(*cell, at, style);
        };
        let Some(placement) = self.place(cell, at, style.orientation) else { return };
        let effect = Effect { key: bitmap.key, ..Effect::new(&style, self, &placement) };
        let mut transfer = Transfer::new(self, bitmap, &placement);
        if !style.copies() || kernels::copy(level, &mut transfer, bitmap.key).is_err() {
            kernels::paint(level, &mut transfer, &{ effect });
        }
    }

    /// The cell comes by value, so that a caller that takes the vector path keeps it in registers.
    #[cold]
    #[inline(never)]
    fn blit_without_vectors(&mut self, cell: Cell<'_>, at: (i64, i64), style: Style<'_>) {
        self.blit_scalar(&cell, at, style);
    }

    #[inline(always)]
    fn blit_scalar(&mut self, cell: &Cell<'_>, at: (i64, i64), style: Style<'_>) {
        if let (Ok(x), Ok(y)) = (at.0.try_into(), at.1.try_into()) {
            scalar::blit(self, cell, x, y, style);
        }
    }

    #[inline(always)]
    fn place(
        &self,
        cell: &Cell<'_>,
        at: (i64, i64),
        orientation: Orientation,
    ) -> Option<Placement> {
        // Further off nothing shows, and sums could overflow 32 bits.
        let narrow = |at: i64| (isize::BITS == 64 || at.abs() < 1 << 20).then_some(at as isize);
        Placement::of(cell, (narrow(at.0)?, narrow(at.1)?), orientation, self.size)
    }

    /// Draws `row` on every row of `area`, which is as wide as it.
    pub(crate) fn repeat_row(&mut self, row: &[u8], key: Option<u8>, area: Rect, style: Style<'_>) {
        let source =
            BitmapRef { pixels: row, stride: 0, size: area.size(), key, ..BitmapRef::default() };
        assert!(source.holds_its_pixels());
        self.blit_located(&source.into(), (area.x.into(), area.y.into()), style);
    }
}

/// The pixels of a row that a gathering blit works on at once, on the stack.
pub(crate) const GATHER: usize = 256;

/// Cuts `area` into upright pieces of at most [`GATHER`] columns.
pub(crate) fn gather_pieces(area: Rect) -> impl Iterator<Item = Rect> {
    let columns = (area.x..area.right()).step_by(GATHER);
    columns.map(move |x| Rect { x, w: (area.right() - x).min(GATHER as i32), ..area })
}
