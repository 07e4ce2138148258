//! The screen's 256 colours, shared out among whatever is loaded.

use alloc::vec::Vec;

use bblit_bitmap::{Palette, Rgb};
use bblit_pack::{IndexSet, PaletteId};

use super::claim::{Claim, Placing, Run, Shortage, Source};

/// A claimed cycling range.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub palette: PaletteId,
    /// Where it is in that palette.
    indices: Run,
    pub entries: Run,
}

#[derive(Clone, Debug)]
pub(super) struct ScreenPalette {
    /// Free entries are black.
    pub colors: Palette,
    pub cycles: Vec<Cycle>,
    /// The entry that stands for black, until any entry is taken or freed.
    pub black: Option<u8>,
    /// How many claims hold each entry.
    holders: [u16; 256],
    /// The entries that an equal colour may not join: the cycles, and the key.
    unshared: IndexSet,
}

impl Default for ScreenPalette {
    fn default() -> Self {
        let (cycles, black, unshared) = Default::default();
        Self { colors: Palette::BLACK, cycles, black, holders: [0; 256], unshared }
    }
}

/// Single entries.
impl ScreenPalette {
    pub fn is_free(&self, entry: u8) -> bool {
        self.holders[usize::from(entry)] == 0
    }

    pub fn free_entries(&self) -> impl DoubleEndedIterator<Item = u8> {
        Run::ALL.iter().filter(|&entry| self.is_free(entry))
    }

    /// Whether `entry` shows `color`, and can be shared.
    pub fn shows(&self, entry: u8, color: Rgb) -> bool {
        self.colors[entry] == color && self.is_shared(entry)
    }

    pub fn find(&self, color: Rgb) -> Option<u8> {
        Run::ALL.iter().find(|&entry| self.shows(entry, color))
    }

    /// The entry nearest to `color` among those that can be shared, if there are any.
    pub fn nearest(&self, color: Rgb) -> Option<u8> {
        self.colors.nearest_among(color, Run::ALL.iter().filter(|&entry| self.is_shared(entry)))
    }

    /// The claimed entries that must stay if `entry` does: its whole cycling range, or itself.
    pub fn entries_tied_to(&self, entry: u8) -> impl Iterator<Item = u8> + use<> {
        let cycle = self.cycles.iter().find(|cycle| cycle.entries.contains(entry));
        let entries = cycle.map_or(Run { first: entry, last: entry }, |cycle| cycle.entries);
        entries.iter().take(if self.is_free(entry) { 0 } else { 256 })
    }

    /// Counts one more holder of `entry`, which is free or has that colour already.
    pub fn hold(&mut self, entry: u8, color: Rgb) {
        self.black.take_if(|_| self.holders[usize::from(entry)] == 0);
        self.colors[entry] = color;
        self.holders[usize::from(entry)] += 1;
    }

    pub fn release_entry(&mut self, entry: u8) {
        self.holders[usize::from(entry)] -= 1;
        if self.is_free(entry) {
            (self.colors[entry], self.black) = (Rgb::BLACK, None);
            self.unshared.remove(entry);
            self.cycles.retain(|cycle| cycle.entries.first != entry);
        }
    }

    fn is_shared(&self, entry: u8) -> bool {
        !self.is_free(entry) && !self.unshared.contains(entry)
    }
}

/// Whole claims.
impl ScreenPalette {
    /// Gives entries to a claim that holds none. On failure nothing has changed.
    pub fn claim(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        placing: Placing,
    ) -> Result<(), Shortage> {
        let mut attempt = claim.clone();
        let outcome = (self.claim_cycles(&mut attempt, source, placing))
            .and_then(|()| self.claim_plain(&mut attempt, source, placing));
        match outcome {
            Ok(()) => *claim = attempt,
            Err(_) => self.release(&mut attempt),
        }
        match outcome {
            Err(_) if placing == Placing::Own => self.claim(claim, source, Placing::Packed),
            _ => outcome,
        }
    }

    /// Gives a claim that holds no entries what room there is, and the nearest colours for the rest.
    pub fn approximate(&mut self, claim: &mut Claim, mut source: Source) {
        if self.claim_cycles(claim, &source, Placing::Packed).is_err() {
            self.release(claim);
            source.cycles.clear();
        }
        for index in self.place_plain(claim, &source, Placing::Packed).iter() {
            // With nothing but cycling ranges on the screen, its own index is as good as any.
            let entry = self.nearest(source.colors[index]).unwrap_or(index);
            self.entries_tied_to(entry).for_each(|entry| self.join(claim, entry));
            claim.set_entry(index, entry);
        }
    }

    pub fn release(&mut self, claim: &mut Claim) {
        core::mem::take(&mut claim.entries).iter().for_each(|entry| self.release_entry(entry));
    }

    /// Has `claim` hold `entry` as it is.
    pub fn join(&mut self, claim: &mut Claim, entry: u8) {
        if !claim.entries.contains(entry) {
            claim.entries.insert(entry);
            self.hold(entry, self.colors[entry]);
        }
    }

    /// Adds to `claim` the one entry that is kept clear of colours, so that bitmaps in RAM can use
    /// it for their holes. If there is none yet, that is `preferred` or else the highest free one.
    pub fn claim_key(&mut self, claim: &mut Claim, preferred: u8) -> Option<u8> {
        let is_cycled = |entry| self.cycles.iter().any(|cycle| cycle.entries.contains(entry));
        let kept = self.unshared.iter().find(|&entry| !is_cycled(entry));
        let free = self.is_free(preferred).then_some(preferred);
        let entry = kept.or(free).or_else(|| self.free_entries().next_back())?;
        self.join(claim, entry);
        self.unshared.insert(entry);
        Some(entry)
    }

    /// The first half of a claim: its cycling ranges. On failure it keeps those that it got.
    pub fn claim_cycles(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        placing: Placing,
    ) -> Result<(), Shortage> {
        for &(palette, indices) in &source.cycles {
            let entries = match self.find_cycle(palette, indices, source) {
                Some(entries) => entries,
                None => {
                    let own =
                        if placing == Placing::Lowest { 0 } else { claim.entry(indices.first) };
                    let entries = self.free_run(own, indices.last - indices.first);
                    let entries = entries.ok_or(Shortage::Run(indices.iter().len()))?;
                    self.cycles.push(Cycle { palette, indices, entries });
                    entries
                }
            };
            for index in indices.iter() {
                let entry = entries.first + (index - indices.first);
                claim.sources.insert(index);
                self.place(claim, index, entry, source);
                self.unshared.insert(entry);
            }
        }
        Ok(())
    }

    /// The second half: its other colours. On failure it keeps those that it got.
    pub fn claim_plain(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        placing: Placing,
    ) -> Result<(), Shortage> {
        let free = self.free_entries().count();
        let homeless = self.place_plain(claim, source, placing);
        let is_first_of_its_color = |&index: &u8| {
            homeless.iter().find(|&other| source.colors[other] == source.colors[index])
                == Some(index)
        };
        match homeless.iter().filter(is_first_of_its_color).count() {
            0 => Ok(()),
            excess => Err(Shortage::Entries { needed: free + excess, free }),
        }
    }

    /// Returns the indices for which there was no room.
    fn place_plain(&mut self, claim: &mut Claim, source: &Source, placing: Placing) -> IndexSet {
        let mut homeless = IndexSet::default();
        // Colours that can have their own entries go first, so that no other takes one.
        for index in claim.sources.iter().filter(|&index| !source.is_cycled(index)) {
            let (own, color) = (claim.entry(index), source.colors[index]);
            let takes_own = match placing {
                Placing::Own => self.shows(own, color) || self.is_free(own),
                Placing::Packed => {
                    self.shows(own, color) || self.is_free(own) && self.find(color).is_none()
                }
                Placing::Lowest => false,
            };
            match takes_own {
                true => self.place(claim, index, own, source),
                false => homeless.insert(index),
            }
        }
        for index in homeless.iter() {
            if let Some(entry) =
                self.find(source.colors[index]).or_else(|| self.free_entries().next())
            {
                self.place(claim, index, entry, source);
                homeless.remove(index);
            }
        }
        claim.drop_needless_map();
        homeless
    }

    /// Makes `entry`, which is free or has the colour already, stand for `index`.
    fn place(&mut self, claim: &mut Claim, index: u8, entry: u8, source: &Source) {
        self.colors[entry] = source.colors[index];
        self.join(claim, entry);
        claim.set_entry(index, entry);
    }

    /// Where a cycling range is already, in the same colours.
    fn find_cycle(&self, palette: PaletteId, indices: Run, source: &Source) -> Option<Run> {
        let is_this = |cycle: &&Cycle| {
            let entry = |index: u8| cycle.entries.first + (index - indices.first);
            (cycle.palette, cycle.indices) == (palette, indices)
                && indices.iter().all(|index| self.colors[entry(index)] == source.colors[index])
        };
        Some(self.cycles.iter().find(is_this)?.entries)
    }

    /// `more` + 1 free entries in a row: those from `preferred`, or else the lowest.
    fn free_run(&self, preferred: u8, more: u8) -> Option<Run> {
        let free_from = |first: u8| {
            let run = Run { first, last: first.checked_add(more)? };
            run.iter().all(|entry| self.is_free(entry)).then_some(run)
        };
        free_from(preferred).or_else(|| Run::ALL.iter().find_map(free_from))
    }
}
