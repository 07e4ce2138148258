//! The screen's 256 colours, shared out among whatever is loaded.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use bblit_bitmap::{ColorMap, Palette, Rgb};
use bblit_pack::{IndexSet, PaletteId};

use crate::Error;

/// The entries that one asset holds, and which of its own indices each stands for.
#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    /// Indices of the asset's palette.
    pub sources: IndexSet,
    /// Entries of the screen's.
    pub entries: IndexSet,
    /// From the one to the other; `None` while no colour has had to move.
    pub map: Option<Box<ColorMap>>,
}

impl Claim {
    pub fn entry(&self, source: u8) -> u8 {
        self.map.as_ref().map_or(source, |map| map[source])
    }
}

/// A palette to claim colours from.
pub(super) struct Source<'a> {
    pub color: &'a dyn Fn(u8) -> Rgb,
    /// Its cycling ranges, which only assets of the same palette share.
    pub cycles: Vec<(PaletteId, RangeInclusive<u8>)>,
}

/// Which entries new colours take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placing {
    /// Their own indices where possible, so that pixels are drawn with no table.
    InPlace,
    /// An equal entry, or else the lowest free one, so that no entry is spent on a duplicate.
    Packed,
}

/// A claimed cycling range.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub palette: PaletteId,
    source_start: u8,
    pub entries: RangeInclusive<u8>,
}

/// Why a claim failed.
pub(super) enum Shortage {
    Entries { needed: usize, free: usize },
    Run(usize),
}

impl Shortage {
    pub fn into_error(self, name: String) -> Error {
        match self {
            Self::Entries { needed, free } => Error::PaletteFull { name, needed, free },
            Self::Run(len) => Error::NoRoomForCycle { name, len },
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct ScreenPalette {
    pub colors: Palette,
    pub cycles: Vec<Cycle>,
    /// How many claims hold each entry.
    holders: [u16; 256],
    /// The entries that an equal colour may not join: the cycles, and the key.
    unshared: IndexSet,
}

impl Default for ScreenPalette {
    fn default() -> Self {
        Self {
            colors: Palette::BLACK,
            cycles: Vec::new(),
            holders: [0; 256],
            unshared: IndexSet::default(),
        }
    }
}

impl ScreenPalette {
    pub fn is_free(&self, entry: u8) -> bool {
        self.holders[usize::from(entry)] == 0
    }

    pub fn free_entries(&self) -> impl DoubleEndedIterator<Item = u8> {
        (0..=u8::MAX).filter(|&entry| self.is_free(entry))
    }

    pub fn shared_entries(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&entry| self.is_shared(entry))
    }

    pub fn find(&self, color: Rgb) -> Option<u8> {
        (0..=u8::MAX).find(|&entry| self.colors[entry] == color && self.is_shared(entry))
    }

    /// Adds the indices `wanted` of `source` to `claim`. On failure nothing has changed.
    pub fn extend(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        wanted: IndexSet,
        placing: Placing,
    ) -> Result<(), Shortage> {
        let mut attempt = |placing| {
            let mut extended = claim.clone();
            let outcome = self.try_extend(&mut extended, source, wanted, placing);
            match outcome {
                Ok(()) => *claim = extended,
                Err(_) => {
                    self.release(extended.entries.iter().filter(|&e| !claim.entries.contains(e)))
                }
            }
            outcome
        };
        attempt(placing).or_else(|_| attempt(Placing::Packed))
    }

    /// Makes `entry`, which is free or has that colour already, stand for `index` in `claim`.
    pub fn place(&mut self, claim: &mut Claim, index: u8, entry: u8, color: Rgb) {
        if !claim.entries.contains(entry) {
            claim.entries.insert(entry);
            self.hold(entry, color);
        }
        claim.sources.insert(index);
        if index != entry {
            claim.map.get_or_insert_default()[index] = entry;
        }
    }

    /// Counts one more holder of `entry`, which is free or has that colour already.
    pub fn hold(&mut self, entry: u8, color: Rgb) {
        self.colors[entry] = color;
        self.holders[usize::from(entry)] += 1;
    }

    /// Adds to `claim` the one entry that is kept clear of colours, so that bitmaps in RAM can use
    /// it for their holes. If there is none yet, that is `preferred` or else the highest free one.
    pub fn claim_key(&mut self, claim: &mut Claim, preferred: u8) -> Option<u8> {
        let is_cycled = |entry| self.cycles.iter().any(|cycle| cycle.entries.contains(&entry));
        let kept = self.unshared.iter().find(|&entry| !is_cycled(entry));
        let free = self.is_free(preferred).then_some(preferred);
        let entry = kept.or(free).or_else(|| self.free_entries().next_back())?;
        claim.entries.insert(entry);
        self.hold(entry, self.colors[entry]);
        self.unshared.insert(entry);
        Some(entry)
    }

    pub fn release(&mut self, entries: impl IntoIterator<Item = u8>) {
        for entry in entries {
            self.holders[usize::from(entry)] -= 1;
            if self.is_free(entry) {
                self.unshared.remove(entry);
            }
        }
        self.cycles.retain(|cycle| self.unshared.contains(*cycle.entries.start()));
    }

    fn is_shared(&self, entry: u8) -> bool {
        !self.is_free(entry) && !self.unshared.contains(entry)
    }

    fn try_extend(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        wanted: IndexSet,
        placing: Placing,
    ) -> Result<(), Shortage> {
        let free = self.free_entries().count();
        for (palette, range) in &source.cycles {
            let is_new = !range.clone().any(|index| claim.sources.contains(index));
            if is_new && range.clone().any(|index| wanted.contains(index)) {
                self.claim_cycle(claim, source, *palette, range.clone())?;
            }
        }
        for index in wanted.iter().filter(|_| placing == Placing::InPlace) {
            let color = (source.color)(index);
            let is_equal = self.is_shared(index) && self.colors[index] == color;
            if !claim.sources.contains(index) && (self.is_free(index) || is_equal) {
                self.place(claim, index, index, color);
            }
        }
        let mut homeless = Vec::new();
        for index in wanted.iter() {
            let color = (source.color)(index);
            if claim.sources.contains(index) || homeless.contains(&color) {
                continue;
            }
            match self.find(color).or_else(|| self.free_entries().next()) {
                Some(entry) => self.place(claim, index, entry, color),
                None => homeless.push(color),
            }
        }
        match homeless.len() {
            0 => Ok(()),
            excess => Err(Shortage::Entries { needed: free + excess, free }),
        }
    }

    fn claim_cycle(
        &mut self,
        claim: &mut Claim,
        source: &Source,
        palette: PaletteId,
        range: RangeInclusive<u8>,
    ) -> Result<(), Shortage> {
        let (source_start, last) = (*range.start(), range.end() - range.start());
        let is_this = |cycle: &&Cycle| {
            let colors = cycle.entries.clone().map(|entry| self.colors[entry]);
            (cycle.palette, cycle.source_start) == (palette, source_start)
                && colors.eq(range.clone().map(source.color))
        };
        let entries = match self.cycles.iter().find(is_this) {
            Some(cycle) => cycle.entries.clone(),
            None => {
                let starts = core::iter::once(source_start).chain(0..=u8::MAX - last);
                let mut runs = starts.map(|start| start..=start + last);
                let run = runs.find(|run| run.clone().all(|entry| self.is_free(entry)));
                let entries = run.ok_or(Shortage::Run(range.len()))?;
                self.cycles.push(Cycle { palette, source_start, entries: entries.clone() });
                entries
            }
        };
        for (index, entry) in range.zip(entries) {
            self.place(claim, index, entry, (source.color)(index));
            self.unshared.insert(entry);
        }
        Ok(())
    }
}
