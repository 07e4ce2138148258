//! Finding room for colours on a crowded screen palette.

use alloc::vec::Vec;

use bblit_pack::IndexSet;

use super::Slots;
use super::claim::{Claim, Placing, Shortage, Source};
use super::sheet::{Fit, Loaded, Pixels};
use crate::Error;

impl Slots {
    /// Gives exact colours to each sheet that has had to take the nearest, if there is room now,
    /// and logs those for which there is not. It costs nothing while there are none.
    pub fn review_colors(&mut self) {
        let is_inexact = |loaded: &Loaded| loaded.fit != Fit::Exact;
        if !core::mem::take(&mut self.may_have_room) || !self.loaded.iter().any(is_inexact) {
            return;
        }
        self.evict();
        let inexact = self.loaded.iter().filter(|loaded| is_inexact(loaded));
        for slot in inexact.map(|loaded| loaded.slot).collect::<Vec<_>>() {
            let Some(place) = self.place_of(slot) else { continue };
            let is_reported = self.loaded[place].fit == Fit::Reported;
            self.loaded[place].fit = Fit::Reported;
            if let (Err(error), false) = (self.make_exact(place), is_reported) {
                self.report_shortage(error);
            }
        }
        self.may_have_room = false;
    }

    /// Why some art was first shown in the nearest colours and not its own, if any has been.
    pub fn shortage(&self) -> Option<&Error> {
        self.shortage.as_deref()
    }

    pub(super) fn report_shortage(&mut self, error: Error) {
        log::warn!("{error}; the nearest colours stand in");
        self.shortage.get_or_insert_with(|| error.into());
    }

    /// Tries again to claim the colours of a sheet that has the nearest ones.
    pub(super) fn make_exact(&mut self, place: usize) -> Result<(), Error> {
        if self.loaded[place].fit == Fit::Exact {
            return Ok(());
        }
        let mut loaded = self.loaded.remove(place);
        self.screen.release(&mut loaded.claim);
        let outcome = self.claim_exactly(&mut loaded);
        if outcome.is_err() {
            loaded.approximate(&self.pack, &mut self.screen);
        }
        self.add(loaded);
        outcome
    }

    pub(super) fn claim_exactly(&mut self, loaded: &mut Loaded) -> Result<(), Error> {
        let source = loaded.source(&self.pack)?;
        let claimed = self.claim(&mut loaded.claim, &source, Placing::Own);
        claimed.map_err(|shortage| shortage.into_error(loaded.name(&self.pack)))?;
        loaded.fit = Fit::Exact;
        Ok(())
    }

    /// The shortage is not reported yet, since other art may go before the next frame.
    pub(super) fn claim_or_approximate(&mut self, loaded: &mut Loaded) -> Result<(), Error> {
        match self.claim_exactly(loaded) {
            Err(Error::PaletteFull { .. } | Error::NoRoomForCycle { .. }) => {
                (loaded.fit, self.may_have_room) = (Fit::Nearest, true);
                loaded.approximate(&self.pack, &mut self.screen);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Claims colours, by ever more drastic means. It fails only if what is in use leaves no room.
    pub(super) fn claim(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        placing: Placing,
    ) -> Result<(), Shortage> {
        if self.screen.claim(claim, source, placing).is_ok() {
            return Ok(());
        }
        self.evict();
        // Stand-ins keep entries that no exact art may need any longer.
        self.release_claims(|loaded| loaded.fit != Fit::Exact);
        let outcome = self.screen.claim(claim, source, placing);
        let outcome = outcome.or_else(|shortage| self.repack(claim, source, shortage));
        self.approximate_again();
        outcome
    }

    /// Merges equal entries and moves colours out of the way of cycling ranges, so as to fit a new
    /// claim that met with `shortage`. Entries that the game knows of stay where they are.
    ///
    /// On failure nothing has changed.
    fn repack(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        shortage: Shortage,
    ) -> Result<(), Shortage> {
        let screen = self.screen.clone();
        let claims: Vec<_> = self.loaded.iter().map(|loaded| loaded.claim.clone()).collect();
        let mut in_pixels = self.hold_entries_in_pixels();
        self.release_claims(Loaded::is_movable);

        let mut new = claim.clone();
        let cycles = if source.has_cycles() { Placing::Lowest } else { Placing::Packed };
        let outcome = (self.screen.claim_cycles(&mut new, source, cycles))
            .and_then(|()| self.claim_movable(cycles, Placing::Packed).map_err(|_| shortage))
            .and_then(|()| self.screen.claim_plain(&mut new, source, Placing::Packed));
        if outcome.is_ok() {
            *claim = new;
            self.screen.release(&mut in_pixels);
            self.note_layout();
        } else {
            self.screen = screen;
            self.loaded.iter_mut().zip(claims).for_each(|(loaded, claim)| loaded.claim = claim);
        }
        outcome
    }

    /// Holds the claimed entries that bitmaps in RAM use, as other sheets may have been drawn on them.
    fn hold_entries_in_pixels(&mut self) -> Claim {
        let mut held = Claim::default();
        for loaded in &self.loaded {
            let Pixels::Writable(bitmap) = &loaded.pixels else { continue };
            for entry in IndexSet::of(bitmap.pixels()).iter().filter(|&e| Some(e) != bitmap.key()) {
                self.screen.entries_tied_to(entry).for_each(|e| self.screen.join(&mut held, e));
            }
        }
        held
    }

    pub(super) fn release_claims(&mut self, is_chosen: fn(&Loaded) -> bool) {
        for loaded in self.loaded.iter_mut().filter(|loaded| is_chosen(loaded)) {
            self.screen.release(&mut loaded.claim);
        }
    }

    /// Claims the colours of every movable sheet again. Cycling ranges go first, as they need runs.
    pub(super) fn claim_movable(&mut self, cycles: Placing, plain: Placing) -> Result<(), Error> {
        for is_for_cycles in [true, false] {
            for loaded in self.loaded.iter_mut().filter(|loaded| loaded.is_movable()) {
                let source = loaded.source(&self.pack)?;
                let claimed = match is_for_cycles {
                    true => self.screen.claim_cycles(&mut loaded.claim, &source, cycles),
                    false => self.screen.claim_plain(&mut loaded.claim, &source, plain),
                };
                claimed.map_err(|shortage| shortage.into_error(loaded.name(&self.pack)))?;
            }
        }
        Ok(())
    }

    /// Gives stand-ins to the inexact sheets, whose claims have been released.
    pub(super) fn approximate_again(&mut self) {
        for loaded in self.loaded.iter_mut().filter(|loaded| loaded.fit != Fit::Exact) {
            loaded.approximate(&self.pack, &mut self.screen);
            self.layout_revision = self.layout_revision.wrapping_add(1);
        }
    }
}
