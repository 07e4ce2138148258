//! What an asset asks of the screen palette, and what it gets.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use bblit_bitmap::{ColorMap, Palette};
use bblit_pack::{IndexSet, PaletteId};

use crate::{Error, Pack};

/// The indices that an asset uses, and the entries of the screen palette that stand for them.
#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    /// Indices of the asset's palette.
    pub sources: IndexSet,
    /// The entries that it holds.
    pub entries: IndexSet,
    /// From the one to the other; `None` while no colour has had to move. Once the entries are
    /// released, it says which the claim would like back.
    pub map: Option<Box<ColorMap>>,
}

impl Claim {
    /// A claim that holds nothing yet.
    pub fn wanting(sources: IndexSet) -> Self {
        Self { sources, ..Self::default() }
    }

    pub fn entry(&self, source: u8) -> u8 {
        self.map.as_ref().map_or(source, |map| map[source])
    }

    pub fn set_entry(&mut self, source: u8, entry: u8) {
        if self.entry(source) != entry {
            self.map.get_or_insert_default()[source] = entry;
        }
    }

    /// Drops the table if no colour needs it, since drawing without one is faster.
    pub fn drop_needless_map(&mut self) {
        if self.map.is_some() && self.sources.iter().all(|source| self.entry(source) == source) {
            self.map = None;
        }
    }
}

/// Indices or entries in a row.
///
/// It counts in `usize`, as a loop over a `RangeInclusive<u8>` takes several times the code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Run {
    pub first: u8,
    pub last: u8,
}

impl Run {
    pub const ALL: Self = Self { first: 0, last: u8::MAX };

    pub fn contains(self, index: u8) -> bool {
        self.first <= index && index <= self.last
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
        (usize::from(self.first)..usize::from(self.last) + 1).map(|index| index as u8)
    }

    pub fn range(self) -> RangeInclusive<u8> {
        self.first..=self.last
    }
}

/// A palette to claim colours from.
pub(super) struct Source {
    pub colors: Palette,
    /// The cycling ranges that the claim touches. Only assets of the same palette share one.
    pub cycles: Vec<(PaletteId, Run)>,
}

impl Source {
    pub fn plain(colors: Palette) -> Self {
        Self { colors, cycles: Vec::new() }
    }

    pub fn stored(pack: &Pack, id: PaletteId, used: IndexSet) -> Result<Self, Error> {
        let stored = pack.palette(id)?;
        let mut source = Self::plain(Palette::from_colors(stored.iter()));
        for range in stored.cycles() {
            let run = Run { first: *range.start(), last: *range.end() };
            let overlaps = run.iter().any(|index| source.is_cycled(index));
            if !overlaps && run.iter().any(|index| used.contains(index)) {
                source.cycles.push((id, run));
            }
        }
        Ok(source)
    }

    pub fn has_cycles(&self) -> bool {
        !self.cycles.is_empty()
    }

    pub fn is_cycled(&self, index: u8) -> bool {
        self.cycles.iter().any(|(_, run)| run.contains(index))
    }
}

/// Which entries a claim's colours take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placing {
    /// Their own where possible, even if the colour is on the screen already, so that pixels are
    /// drawn with no table.
    Own,
    /// An equal entry, so that none is spent on a duplicate; or else their own where possible.
    Packed,
    /// An equal entry, or else the lowest free one.
    Lowest,
}

/// Why a claim failed.
#[derive(Clone, Copy)]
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
