//! What a game asks about the last collisions.

use alloc::vec::Vec;

use bblit_bitmap::{Point, Rect};

use super::body::{Body, Seeker};
use super::index::Index;
use crate::SpriteId;
use crate::bounds::Bounds;

/// A sprite that was touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contact {
    /// Which sprite. The game may have removed it since.
    pub other: SpriteId,
    /// Its kind at the time.
    pub kind: u32,
}

/// What touched what, when a list last [collided](crate::Sprites::collide).
///
/// It is a value apart from the list, so a game can change sprites while it reads their contacts.
/// It holds an index of the hitboxes as they were, and finds a sprite's contacts when asked: memory
/// does not grow with their number, and those that nobody asks for cost nothing.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pub(super) list: u32,
    pub(super) index: Index,
    /// In order of the sprite that is not told, and then in the order that its search finds them.
    pub(super) refusals: Vec<Refusal>,
}

/// An overlap that is not a contact, as two indices of bodies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Refusal {
    pub not_told: u32,
    pub about: u32,
}

/// The part of `refusals` that starts with those of the body at `index`.
pub(super) fn refusals_from(refusals: &[Refusal], index: u32) -> &[Refusal] {
    &refusals[refusals.partition_point(|refusal| refusal.not_told < index)..]
}

impl Contacts {
    /// No contacts. It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sprites that `id` was told about, in an order that is the same on every run.
    pub fn of(&self, id: SpriteId) -> impl Iterator<Item = Contact> + '_ {
        let body = self.index.bodies.get(id.index as usize);
        let body = body.filter(|body| id.list == self.list && id.generation == body.generation);
        let seeker = Seeker::for_body(id.index, &body.copied().unwrap_or_default());
        let mut refusals = refusals_from(&self.refusals, id.index).iter().peekable();
        let is_told = move |&other: &u32| {
            refusals.next_if(|it| (it.not_told, it.about) == (id.index, other)).is_none()
        };
        self.index.search(seeker).filter(is_told).map(|index| self.contact(index))
    }

    /// The colliding sprites, of the kinds in `mask`, whose hitboxes shared a pixel with a `rect`
    /// of the world.
    ///
    /// The cost follows how many sprites are near `rect`.
    pub fn in_rect(&self, rect: Rect, mask: u32) -> impl Iterator<Item = Contact> + '_ {
        self.index.search(Seeker::for_area(Bounds::of(rect), mask)).map(|index| self.contact(index))
    }

    /// [`in_rect`](Self::in_rect) for one pixel.
    pub fn at_point(
        &self,
        point: impl Into<Point>,
        mask: u32,
    ) -> impl Iterator<Item = Contact> + '_ {
        let Point { x, y } = point.into();
        self.in_rect(Rect::new(x, y, 1, 1), mask)
    }

    /// Forgets every contact, and keeps the memory.
    pub fn clear(&mut self) {
        self.index.reset(0);
        self.refusals.clear();
    }

    #[inline]
    fn contact(&self, index: u32) -> Contact {
        let Body { kind, generation, .. } = self.index.bodies[index as usize];
        Contact { other: SpriteId { list: self.list, index, generation }, kind }
    }
}
