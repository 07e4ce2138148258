//! Letting go of things, one at a time or an owner at a time.

use super::holds::{Item, Kind};
use super::{Owner, Slots};
use crate::{Slot, Sprites};

/// Letting go.
impl Slots {
    /// Lets go of a slot, cached or not. Unless another [`Owner`] holds it, that empties it and
    /// frees the colours that nothing else holds.
    #[doc(alias = "ReleaseBitmapSlot")]
    pub fn release(&mut self, slot: impl Into<Slot>) {
        let item = Item::new(Kind::Slot, slot.into().0);
        self.holds.remove(item, Owner::CACHE, u32::MAX);
        self.holds.remove(item, self.owner, u32::MAX);
        self.free_if_unheld(item);
    }

    /// Lets go of every slot that is not cached.
    #[doc(alias = "ReleaseBitmaps")]
    pub fn release_all(&mut self) {
        for place in (0..self.loaded.len()).rev() {
            let slot = self.loaded[place].slot;
            if !self.is_cached(slot) {
                self.release(slot);
            }
        }
    }

    /// Sets whether what is in a slot outlasts [`release_all`](Self::release_all), and its owners.
    #[doc(alias = "CacheBitmapSlot")]
    pub fn set_cached(&mut self, slot: impl Into<Slot>, is_cached: bool) {
        let slot = slot.into();
        if self.hold_slot(slot).is_ok() {
            let item = Item::new(Kind::Slot, slot.0);
            match is_cached {
                true => self.holds.add(item, Owner::CACHE),
                false => _ = self.holds.remove(item, Owner::CACHE, u32::MAX),
            }
        }
    }

    /// Whether a slot holds something that is cached.
    pub fn is_cached(&self, slot: impl Into<Slot>) -> bool {
        self.holds.is_held_by(Item::new(Kind::Slot, slot.into().0), Owner::CACHE)
    }
}

/// Sharing one `Slots` among several [`Owner`]s, as the engine does among its scenes.
impl Slots {
    /// An owner that holds nothing yet.
    pub fn new_owner(&mut self) -> Owner {
        self.last_owner = Owner(self.last_owner.0 % Owner::LAST.0 + 1);
        self.last_owner
    }

    /// Has `owner` hold all that is loaded, claimed or built from now on.
    pub fn set_owner(&mut self, owner: Owner) {
        self.owner = owner;
    }

    /// Lets go of all that `owner` holds, and frees the sheets and colours that no other does.
    ///
    /// Painters, tables and scripts wait for [`sweep`](Self::sweep), as sprites may still use them.
    pub fn release_owner(&mut self, owner: Owner) {
        for item in self.holds.remove_owner(owner) {
            self.free_if_unheld(item);
        }
    }

    /// Hands all that `from` holds to `to`.
    pub fn transfer(&mut self, from: Owner, to: Owner) {
        for item in self.holds.remove_owner(from) {
            self.holds.add(item, to);
        }
    }

    /// Has `owner` hold the [new](Sprites::new_effects) painters and tables of `sprites`, but for
    /// the first `skip`. Each table then keeps the palette entries that it names.
    pub fn adopt_effects(&mut self, owner: Owner, sprites: &mut Sprites, skip: usize) {
        while let Some((number, entries)) = sprites.effects.take_new(skip) {
            self.holds.add(Item::new(Kind::Effect, number), owner);
            for entry in entries.iter() {
                self.pin(entry, Owner::of_effect(number));
            }
        }
    }

    /// Frees the painters, tables and built scripts that have lost their owners, unless a sprite
    /// in one of `lists` uses them. It costs nothing while there are none.
    ///
    /// The lists must [share their effects](Sprites::sharing_effects).
    pub fn sweep<'a>(&mut self, lists: impl Iterator<Item = &'a Sprites>) {
        if !core::mem::take(&mut self.has_unheld) {
            return;
        }
        let mut effects = None;
        for list in lists {
            effects.get_or_insert(&list.effects);
            for (_, sprite) in list.iter() {
                list.effects.mark_used(sprite);
                self.scripts.mark_used(sprite.script());
            }
        }
        let (holds, has_unheld) = (&self.holds, &mut self.has_unheld);
        let mut keeps = |item, is_used: bool| {
            let is_held = holds.is_held(item);
            *has_unheld |= is_used && !is_held;
            is_used || is_held
        };
        self.scripts.retain(|number, is_used| keeps(Item::new(Kind::Script, number), is_used));
        let Some(effects) = effects else { return };
        for number in
            effects.retain(|number, is_used| keeps(Item::new(Kind::Effect, number), is_used))
        {
            self.release_owner(Owner::of_effect(number));
        }
    }

    /// Frees an item that has just lost an owner, if that was its last.
    pub(super) fn free_if_unheld(&mut self, item: Item) {
        if self.holds.is_held(item) {
            return;
        }
        self.may_have_room = true;
        match item.kind {
            Kind::Slot => self.unload(Slot(item.number as u16)),
            Kind::Color => self.screen.release_entry(item.number as u8),
            Kind::Script | Kind::Effect => self.has_unheld = true,
        }
    }
}
