//! Collisions: hits on each sprite, and the contacts behind them.
//!
//! Each sprite that takes part becomes a [`body`], which the [`index`] files in a [`grid`]. A
//! [`search`] finds the bodies that overlap a box, and [`exact`] compares two sprites' pixels.
//! [`lookup`] uses an index of its own, to say what is in a rectangle between collisions.

mod body;
mod contacts;
mod exact;
mod grid;
mod index;
mod kinds;
mod lookup;
mod search;

use alloc::boxed::Box;

use bblit_bitmap::Point;

use crate::pixel::WORLD_LIMIT;
use crate::{Flags, Slots, Sprite, Sprites};
use body::{Body, Seeker};
pub use contacts::{Contact, Contacts};
use contacts::{Refusal, refusals_from};
pub(crate) use lookup::Lookup;

/// Where fixed sprites meet each other until a camera has put them over the world.
const OUT_OF_THE_WAY: Point = Point::new(0, WORLD_LIMIT / 8 * 7);

pub(crate) type ContactFilter = Box<dyn FnMut(&Sprite, &Sprite) -> bool>;

impl Sprites {
    /// Sets a hook that can refuse contacts: `filter(sprite, other)` says whether `sprite` is told
    /// about `other`. It is asked about every overlap that the sprite's mask lets through.
    pub fn set_contact_filter(&mut self, filter: impl FnMut(&Sprite, &Sprite) -> bool + 'static) {
        self.contact_filter = Some(Box::new(filter));
    }

    /// Takes the contact filter away.
    pub fn clear_contact_filter(&mut self) {
        self.contact_filter = None;
    }

    /// Tests the sprites that have [`Flags::CHECK`], adds to their hits, and replaces `contacts`.
    ///
    /// The cost follows the number of sprites, whether they are spread out or in a heap. A contact
    /// filter adds a cost for each overlap, and [`Flags::PIXEL_EXACT`] for each with that sprite.
    pub fn collide(&mut self, slots: &Slots, contacts: &mut Contacts) {
        self.collide_after(|_| {}, slots, contacts);
    }

    /// Collides, doing `prepare` to each sprite first, which spares that a pass of its own.
    #[inline(always)]
    pub(crate) fn collide_after(
        &mut self,
        prepare: impl Fn(&mut Sprite),
        slots: &Slots,
        contacts: &mut Contacts,
    ) {
        contacts.list = self.arena.list();
        contacts.refusals.clear();
        contacts.index.reset(self.arena.room());
        let world_under_screen = self.world_under_screen.unwrap_or(OUT_OF_THE_WAY);
        for entry in self.arena.entries_mut() {
            prepare(&mut entry.sprite);
            let mut body = None;
            if entry.sprite.flags.contains(Flags::CHECK) {
                entry.sprite.look_up_sheet(slots);
                body = Body::of(entry, world_under_screen);
            }
            contacts.index.add(body, entry.sprite.flags.contains(Flags::PIXEL_EXACT));
        }
        contacts.index.finish();
        self.tell_all(slots, contacts);
    }

    fn tell_all(&mut self, slots: &Slots, contacts: &mut Contacts) {
        if self.contact_filter.is_none() {
            let entries = self.arena.entries_mut();
            let tell = |index: u32, hits| entries[index as usize].sprite.hits |= hits;
            contacts.index.each_plain_hit(tell);
        }
        if self.contact_filter.is_some() || contacts.index.grids.iter().any(|grid| grid.is_exact) {
            self.tell_pair_by_pair(slots, contacts);
        }
    }

    /// Looks at each overlap that the filter or a sprite's pixels could refuse.
    #[inline(never)]
    fn tell_pair_by_pair(&mut self, slots: &Slots, contacts: &mut Contacts) {
        let Contacts { index: bodies, refusals, .. } = contacts;
        let entries = self.arena.entries_mut();
        for (index, body) in (0..).zip(&bodies.bodies).filter(|(_, body)| body.takes_part()) {
            let sprite = &entries[index as usize].sprite;
            let is_plain =
                self.contact_filter.is_none() && !sprite.flags.contains(Flags::PIXEL_EXACT);
            let mut hits = 0;
            for other_index in bodies.search(Seeker::for_body(index, body)).only_exact(is_plain) {
                let other = &entries[other_index as usize].sprite;
                let other_body = &bodies.bodies[other_index as usize];
                // Touching is mutual, so without a filter the answer from the other's side stands.
                let is_known = self.contact_filter.is_none()
                    && other_index < index
                    && other.mask & body.kind != 0;
                let known = is_known.then(|| was_told(refusals, other_index, index)).flatten();
                let is_told = known
                    .unwrap_or_else(|| exact::touch([(sprite, body), (other, other_body)], slots))
                    && self.contact_filter.as_mut().is_none_or(|filter| filter(sprite, other));
                if is_told {
                    hits |= other.kind;
                } else {
                    refusals.push(Refusal { not_told: index, about: other_index });
                }
            }
            entries[index as usize].sprite.hits |= hits;
        }
    }
}

/// Whether the body at `index` was told about one that it overlaps. It is `None` if that body has
/// so many refusals that comparing pixels again is quicker than reading them.
fn was_told(refusals: &[Refusal], index: u32, other: u32) -> Option<bool> {
    const MOST_READ: usize = 64;

    let own = refusals_from(refusals, index).iter().take_while(|it| it.not_told == index);
    for (count, refusal) in own.enumerate() {
        if refusal.about == other || count == MOST_READ {
            return (refusal.about == other).then_some(false);
        }
    }
    Some(true)
}
