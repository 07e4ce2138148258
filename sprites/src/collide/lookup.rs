//! Asking a list what is in a rectangle now, between collisions.
//!
//! The answer always comes from the sprites themselves. When a long list is asked again and again,
//! an index narrows down which to look at: those that it has near the rectangle, and those that the
//! game could have changed since it was made.

use bblit_bitmap::{Point, Rect};

use super::body::{Body, Seeker};
use super::index::Index;
use crate::blocks::BlockSet;
use crate::bounds::Bounds;
use crate::{Sprite, SpriteId, Sprites};

/// A list with room for fewer sprites than this is never indexed.
const LONG_LIST: usize = 128;
/// Making the index takes about as long as looking at every sprite this many times.
const COST_OF_INDEX: usize = 4;

#[derive(Default)]
pub(crate) struct Lookup {
    index: Index,
    /// How many sprites have been looked at only because the index was out of date.
    wasted: usize,
}

impl Sprites {
    /// The sprites whose hitboxes share a pixel with a `rect` of the world now, whatever their
    /// flags and kinds, in the order of [`iter`](Self::iter).
    ///
    /// A long list that is asked several times in a tick makes an index, of about 35 bytes a sprite,
    /// so that the cost follows what is near `rect`.
    pub fn in_rect(&self, rect: Rect) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        let (area, entries) = (Bounds::of(rect), self.arena.entries());
        self.candidates(area).indices(entries.len()).filter_map(move |index| {
            let body = self.body_at(index)?;
            body.bounds()
                .overlaps(&area)
                .then(|| (self.arena.id(index as u32), &entries[index].sprite))
        })
    }

    /// [`in_rect`](Self::in_rect) for one pixel.
    pub fn at_point(&self, point: impl Into<Point>) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        let Point { x, y } = point.into();
        self.in_rect(Rect::new(x, y, 1, 1))
    }

    fn candidates(&self, area: Bounds) -> BlockSet {
        let (mut changed, len) = (self.arena.changed().borrow_mut(), self.arena.entries().len());
        if self.arena.room() < LONG_LIST {
            return *changed;
        }
        let Lookup { index, wasted } = &mut *self.lookup.borrow_mut();
        *wasted += changed.count(len);
        if *wasted > COST_OF_INDEX * len {
            index.reset(self.arena.room());
            // They are all given one kind, so that one mask finds them.
            let body = |index| self.body_at(index).map(|body| Body { kind: 1, ..body });
            (0..len).for_each(|n| index.add(body(n), false));
            index.finish();
            changed.clear();
            *wasted = 0;
        }
        let mut candidates = *changed;
        index.search(Seeker::for_area(area, 1)).for_each(|found| candidates.insert(found as usize));
        candidates
    }

    #[inline]
    fn body_at(&self, index: usize) -> Option<Body> {
        let entry = Some(&self.arena.entries()[index]).filter(|entry| entry.is_occupied())?;
        Body::of(entry, self.world_under_screen.unwrap_or_default())
    }
}
