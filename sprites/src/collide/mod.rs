//! Collisions: hits on each sprite, and the contacts behind them.

mod exact;
mod grid;
mod group;
mod search;

use alloc::boxed::Box;
use alloc::vec::Vec;

use bblit_bitmap::{Point, Rect};

use crate::arena::Entry;
use crate::pixel::WORLD_LIMIT;
use crate::{Flags, Slots, Sprite, SpriteId, Sprites};
use grid::{Body, Bounds, Grid};

pub(crate) type ContactFilter = Box<dyn FnMut(&Sprite, &Sprite) -> bool>;

/// A sprite that was touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contact {
    /// Which sprite. The game may have removed it since.
    pub other: SpriteId,
    /// Its kind at the time.
    pub kind: u32,
}

/// What touched what, when a list last [collided](Sprites::collide).
///
/// It is a value apart from the list, so a game can change sprites while it reads their contacts.
/// It holds an index of the hitboxes as they were, and finds a sprite's contacts when asked: memory
/// does not grow with their number, and those that nobody asks for cost nothing.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    list: u32,
    grid: Grid,
    /// The overlaps that are not contacts, as indices of the sprite told and the other, in order.
    refused: Vec<(u32, u32)>,
}

impl Contacts {
    /// No contacts. It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sprites that `id` was told about, in an order that is the same on every run.
    #[inline]
    pub fn of(&self, id: SpriteId) -> impl Iterator<Item = Contact> + '_ {
        let body = self.grid.bodies.get(id.index as usize);
        let body = body.filter(|body| id.list == self.list && id.generation == body.generation);
        let is_told = move |&other: &u32| self.refused.binary_search(&(id.index, other)).is_err();
        let others = self.grid.overlapping(body.copied().unwrap_or_default());
        others.filter(is_told).map(|index| self.contact(index))
    }

    /// The colliding sprites, of the kinds in `mask`, whose hitboxes shared a pixel with `rect`.
    ///
    /// The cost follows how many sprites are near `rect`.
    pub fn in_rect(&self, rect: Rect, mask: u32) -> impl Iterator<Item = Contact> + '_ {
        let mask = if rect.is_empty() { 0 } else { mask };
        let seeker = Body { bounds: Bounds::of(rect), mask, place: u32::MAX, ..Body::default() };
        self.grid.overlapping(seeker).map(|index| self.contact(index))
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
        self.grid.reset(0);
        self.refused.clear();
    }

    #[inline]
    fn contact(&self, index: u32) -> Contact {
        let Body { kind, generation, .. } = self.grid.bodies[index as usize];
        Contact { other: SpriteId { list: self.list, index, generation }, kind }
    }
}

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
    /// filter or [`Flags::PIXEL_EXACT`] adds a cost for each overlap.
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
        let Contacts { list, grid, refused } = contacts;
        *list = self.arena.list();
        grid.reset(self.arena.room());
        refused.clear();
        let entries = self.arena.entries_mut();
        let mut exact_kinds = None;
        grid.build(entries.iter_mut().map(|entry| {
            prepare(&mut entry.sprite);
            if entry.sprite.flags.contains(Flags::PIXEL_EXACT) {
                *exact_kinds.get_or_insert(0) |= entry.sprite.kind;
            }
            entry.body(slots)
        }));
        self.tell_all(slots, contacts, exact_kinds);
    }

    /// Adds to every sprite's hits. `exact_kinds` are those of the pixel-exact sprites, if there are any.
    fn tell_all(&mut self, slots: &Slots, contacts: &mut Contacts, exact_kinds: Option<u32>) {
        let Contacts { grid, refused, .. } = contacts;
        let entries = self.arena.entries_mut();
        let bodies = (0..).zip(&grid.bodies).filter(|(_, body)| body.mask != 0);
        for (index, &body) in bodies {
            let sprite = &entries[index as usize].sprite;
            let is_exact =
                |kinds| body.mask & kinds != 0 || sprite.flags.contains(Flags::PIXEL_EXACT);
            if self.contact_filter.is_none() && !exact_kinds.is_some_and(is_exact) {
                entries[index as usize].sprite.hits |= grid.hits(body);
                continue;
            }
            let (mut hits, first_refusal) = (0, refused.len());
            grid.overlapping(body).for_each(|other_index| {
                let other = &entries[other_index as usize].sprite;
                let was_tested = other_index < index && other.mask & body.kind != 0;
                let is_told = match &mut self.contact_filter {
                    Some(filter) => exact::touch(sprite, other, slots) && filter(sprite, other),
                    // Touching is mutual, so the answer from the other's side stands.
                    None if was_tested => {
                        refused[..first_refusal].binary_search(&(other_index, index)).is_err()
                    }
                    None => exact::touch(sprite, other, slots),
                };
                if is_told {
                    hits |= other.kind;
                } else {
                    refused.push((index, other_index));
                }
            });
            refused[first_refusal..].sort_unstable();
            entries[index as usize].sprite.hits |= hits;
        }
    }
}

impl Entry {
    #[inline(always)]
    fn body(&mut self, slots: &Slots) -> Body {
        let sprite = &mut self.sprite;
        // A comparison with NaN is false, so such a position is outside the world too.
        let in_world = sprite.position.abs().cmplt(glam::Vec2::splat(WORLD_LIMIT as f32)).all();
        if !sprite.flags.contains(Flags::CHECK) || !in_world {
            return Body::default();
        }
        sprite.look_up_sheet(slots);
        let hitbox = sprite.world_hitbox();
        if hitbox.is_empty() {
            return Body::default();
        }
        let (kind, mask) = (sprite.kind, sprite.mask);
        let Rect { x, y, w, h } = hitbox;
        let bounds = Bounds { left: x, top: y, right: x + w, bottom: y + h };
        Body { bounds, kind, mask, generation: self.generation, place: 0 }
    }
}
