//! Fetching a very large canvas ahead of the crowd that is drawn on it.
//!
//! A crowd that is sorted by y creeps down the screen, but meets each new row in no order, and would
//! wait for memory on every blit. Asking for a little of the rows below it between blits hides that.

use bblit_bitmap::{Canvas, Point, Rect};

use super::list::Placed;

/// A canvas of this many pixels does not stay in the cache from one frame to the next.
const UNCACHED_AREA: usize = 4 << 20;
/// The pixels asked for with each blit: about as many as memory can send while it is drawn.
const PIECE: i32 = 256;
/// How many rows below a sprite are asked for.
const LEAD: i32 = 8;

/// How far the fetching has got.
pub(super) struct Sweep {
    area: Rect,
    next: Point,
}

impl Sweep {
    /// `None` if `area` is small enough to be in the cache already, or [`Canvas::prefetch`] does nothing.
    #[inline]
    pub fn over(area: Rect) -> Option<Self> {
        let is_uncached = cfg!(target_arch = "x86_64") && area.size().area() >= UNCACHED_AREA;
        is_uncached.then_some(Self { area, next: area.top_left() })
    }

    /// Asks for the next piece, unless the sweep is far enough ahead of `placed`.
    #[inline(always)]
    pub fn lead(&mut self, canvas: &Canvas, placed: &Placed) {
        let foot = i32::from(placed.y) + i32::from(placed.h);
        if self.next.y >= foot + LEAD {
            return;
        }
        canvas.prefetch(Rect::at(self.next, (PIECE, 1).into()));
        self.next.x += PIECE;
        if self.next.x >= self.area.right() {
            self.next = Point::new(self.area.x, foot.max(self.next.y + 1));
        }
    }
}
