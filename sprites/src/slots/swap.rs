//! Changing to a new build of the same assets.

use alloc::vec::Vec;
use core::mem::{replace, swap};

use super::Slots;
use super::claim::Placing;
use super::sheet::{Loaded, Pixels};
use crate::{Error, Pack};

impl Slots {
    /// Replaces the pack with a new build of the same assets, and loads again what is loaded.
    ///
    /// Sprites, the game's colours and writable copies all stay. A sprite whose script has changed
    /// starts it again.
    ///
    /// # Errors
    /// If the ids differ, or something no longer loads. Then the old art stays.
    pub fn swap_pack(&mut self, pack: Pack) -> Result<(), Error> {
        pack.check_ids(self.pack.fingerprint())?;
        self.evict();
        let mut reloaded = Vec::new();
        for (place, old) in self.loaded.iter().enumerate() {
            if !matches!(old.pixels, Pixels::Writable(_)) {
                reloaded.push((place, old.reloaded(&pack)?));
            }
        }
        let old_pack = replace(&mut self.pack, pack);
        // Each colour first asks for the entry that it had, so art that has not changed fits again.
        let outcome = (self.put_in(&mut reloaded, Placing::Own, Placing::Own))
            .or_else(|_| self.put_in(&mut reloaded, Placing::Lowest, Placing::Packed));
        if outcome.is_err() {
            self.pack = old_pack;
            return outcome;
        }
        self.approximate_again();
        self.may_have_room = true;
        self.note_layout();
        self.revision += 1;
        self.scripts.note_swap(&old_pack, &self.pack, self.revision);
        Ok(())
    }

    /// How many times the pack has been swapped. What was read from it before then is out of date.
    #[inline]
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Exchanges sheets for those in `others`, and claims their colours. On failure nothing has changed.
    fn put_in(
        &mut self,
        others: &mut [(usize, Loaded)],
        cycles: Placing,
        plain: Placing,
    ) -> Result<(), Error> {
        let screen = self.screen.clone();
        let unplaced: Vec<_> = others.iter().map(|(_, new)| new.claim.clone()).collect();
        for (place, other) in others.iter_mut() {
            swap(&mut self.loaded[*place], other);
            self.screen.release(&mut other.claim.clone());
        }
        let outcome = self.claim_movable(cycles, plain);
        if outcome.is_err() {
            self.screen = screen;
            for ((place, other), claim) in others.iter_mut().zip(unplaced) {
                swap(&mut self.loaded[*place], other);
                other.claim = claim;
            }
        }
        outcome
    }
}
