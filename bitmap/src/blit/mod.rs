//! Blits. Each is clipped to a [`Transfer`], which one set of kernels carries out.

mod displaced;
mod ink;
mod scalar;
mod scaled;
mod strips;
mod turned;
mod wrapped;

pub use displaced::Displacements;

use fearless_simd::{Level, dispatch};

use self::ink::{Effect, Ink, Keyed, Opaque};
use crate::vector::can_shuffle;
use crate::{BitmapRef, Canvas, Cell, Paint, Point, Rect, Style};

/// A blit after clipping: all of `source` lands on `target`, and neither is empty.
struct Transfer<'a> {
    /// Its stride is 0 when one row is repeated.
    source: BitmapRef<'a>,
    /// From the top left pixel written to the end of the buffer.
    target: &'a mut [u8],
    stride: usize,
    /// The screen coordinates of that pixel.
    screen: Point,
    style: Style<'a>,
}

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
        let (x, y) = self.locate(at.into());
        self.blit_located(source.into(), x, y, style.into());
    }

    #[inline]
    pub(crate) fn blit_located(&mut self, cell: Cell<'_>, x: i64, y: i64, style: Style<'_>) {
        let placed = style.orientation.rect(cell.bounds(), cell.size());
        let (x, y) = (x + i64::from(placed.x), y + i64::from(placed.y));
        if let Some(clipped) = self.clip(x, y, placed.size()) {
            let part = style.orientation.inverse().rect(clipped.part, placed.size());
            self.transfer(cell.bitmap.part(part), clipped.area.top_left(), style);
        }
    }

    /// Draws `row` on every row of `area`, which is visible and as wide as it.
    pub(crate) fn repeat_row(&mut self, row: &[u8], key: Option<u8>, area: Rect, style: Style<'_>) {
        let source = BitmapRef { pixels: row, stride: 0, size: area.size(), key };
        self.transfer(source, area.top_left(), style);
    }

    #[inline]
    fn transfer(&mut self, source: BitmapRef<'_>, at: Point, style: Style<'_>) {
        let (stride, screen, simd) = (self.stride, self.on_screen(at), self.simd);
        let transfer =
            &mut Transfer { source, target: self.pixels_from(at), stride, screen, style };
        let Some(level) = simd.vector() else { return scalar::run(transfer) };
        match source.key {
            _ if !style.copies() => run_effect(level, transfer),
            Some(key) => run_keyed(level, transfer, key),
            None => run_opaque(level, transfer),
        }
    }
}

// These three are not generic, so that the kernels are compiled in this crate, and only once.

fn run_keyed(level: Level, transfer: &mut Transfer<'_>, key: u8) {
    run(level, transfer, Keyed(key));
}

fn run_opaque(level: Level, transfer: &mut Transfer<'_>) {
    run(level, transfer, Opaque);
}

fn run_effect(level: Level, transfer: &mut Transfer<'_>) {
    let Style { paint, dither, .. } = transfer.style;
    run(level, transfer, Effect { key: transfer.source.key, paint, dither });
}

#[inline(always)]
fn run(level: Level, transfer: &mut Transfer<'_>, ink: impl Ink) {
    let Style { orientation, paint, .. } = transfer.style;
    let looks_up = matches!(paint, Paint::Recolor(_) | Paint::Shade(_));
    if !can_shuffle(level) && (looks_up || orientation.flips() && !orientation.transposes()) {
        scalar::run(transfer);
    } else if orientation.transposes() {
        dispatch!(level, simd => turned::run(simd, transfer, ink));
    } else {
        dispatch!(level, simd => strips::run(simd, transfer, ink));
    }
}

/// The pixels of a row that a gathering blit works on at once, on the stack.
pub(crate) const GATHER: usize = 256;

/// Cuts `area` into upright pieces of at most [`GATHER`] columns.
pub(crate) fn gather_pieces(area: Rect) -> impl Iterator<Item = Rect> {
    let columns = (area.x..area.right()).step_by(GATHER);
    columns.map(move |x| Rect { x, w: (area.right() - x).min(GATHER as i32), ..area })
}
