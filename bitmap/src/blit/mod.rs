//! Blits. Each is clipped to a [`Transfer`], which one set of kernels carries out.

mod brush;
mod displaced;
mod ink;
mod kernels;
mod scalar;
mod scaled;
mod stencil;
mod transfer;
mod turned;
mod upright;
mod words;
mod wrapped;

pub use displaced::Displacements;
pub(crate) use stencil::{Insets, STENCIL_SIDE};

use self::ink::{Effect, Ink};
use self::transfer::Transfer;
use crate::{BitmapRef, Canvas, Cell, Point, Rect, Style};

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
        self.blit_located(&source.into(), self.locate(at.into()), style.into());
    }

    /// Inlined, so that the cell and the canvas stay in the caller's registers.
    #[inline(always)]
    pub(crate) fn blit_located(&mut self, cell: &Cell<'_>, at: (i64, i64), style: Style<'_>) {
        if self.is_noting() {
            return self.note_blit(*cell, at, style);
        }
        let (simd, screen, key) = (self.simd, self.screen, cell.bitmap.key);
        let Some((mut transfer, top_left)) = Transfer::clip(self, cell, at, style.orientation)
        else {
            return;
        };
        let level = simd.vector().filter(|_| style.copies());
        if level.is_none_or(|level| kernels::copy(level, &mut transfer, key).is_err()) {
            let effect = Effect { key, paint: style.paint, dither: style.dither, screen };
            kernels::paint(simd, &mut transfer, &effect.moved(top_left));
        }
    }

    /// Draws `row` on every row of `area`, which is as wide as it.
    pub(crate) fn repeat_row(&mut self, row: &[u8], key: Option<u8>, area: Rect, style: Style<'_>) {
        let source =
            BitmapRef { pixels: row, stride: 0, size: area.size(), key, ..BitmapRef::default() };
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
