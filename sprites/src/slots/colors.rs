//! The game's view of the screen palette.

use alloc::string::ToString;
use core::ops::RangeInclusive;

use bblit_bitmap::{Palette, Rgb};
use bblit_pack::IndexSet;

use super::claim::{Claim, Placing, Run, Source};
use super::holds::{Item, Kind};
use super::{Owner, Slots};
use crate::{Error, Slot};

impl Slots {
    /// The colours as claimed, with free entries black. Fade or cycle a copy to get the palette to show.
    pub fn palette(&self) -> &Palette {
        &self.screen.colors
    }

    /// Whether an asset or the game holds an entry of the screen palette.
    pub fn is_claimed(&self, entry: u8) -> bool {
        !self.screen.is_free(entry)
    }

    /// Gives the game an entry of the screen palette that shows `color`, for text and shapes.
    ///
    /// # Errors
    /// If the colour is new, and 256 others are in use.
    pub fn claim_color(&mut self, color: Rgb) -> Result<u8, Error> {
        self.claim_color_for(self.owner, color)
    }

    /// Undoes one [`claim_color`](Self::claim_color). Any other entry is left alone.
    pub fn release_color(&mut self, entry: u8) {
        let item = Item::new(Kind::Color, entry);
        if self.holds.remove(item, self.owner, 1) {
            self.free_if_unheld(item);
        }
    }

    /// An entry that is black until the next one is claimed, so it costs the art none of its 256.
    /// If all are in use, it is the darkest.
    pub fn black(&mut self) -> u8 {
        if let Some(entry) = self.screen.black {
            return entry;
        }
        let entry = self.entry_for(Rgb::BLACK).ok();
        // The lowest such entry is the least likely to change from one frame to the next.
        let is_black = |&e: &u8| self.screen.is_free(e) || self.screen.shows(e, Rgb::BLACK);
        let entry =
            entry.and(Run::ALL.iter().find(is_black)).or_else(|| self.screen.nearest(Rgb::BLACK));
        *self.screen.black.insert(entry.unwrap_or(0))
    }

    /// Where each cycling range that is loaded lies in the screen palette, for [`Palette::cycle`].
    pub fn cycles(&self) -> impl Iterator<Item = RangeInclusive<u8>> {
        self.screen.cycles.iter().map(|cycle| cycle.entries.range())
    }

    /// Those of [`cycles`](Self::cycles) that belong to the palette of what is in `slot`.
    pub fn cycles_of(&self, slot: impl Into<Slot>) -> impl Iterator<Item = RangeInclusive<u8>> {
        let palette = self.loaded(slot.into()).and_then(|loaded| loaded.palette);
        let cycles = self.screen.cycles.iter().filter(move |cycle| Some(cycle.palette) == palette);
        cycles.map(|cycle| cycle.entries.range())
    }

    /// The screen entry for an index of a slot's own palette. It stays so for as long as the asset,
    /// which is loaded now if it is a sheet that is not yet.
    ///
    /// If the asset does not use that index, it is claimed now. If there is no room for it, the
    /// nearest colour on the screen stands in.
    pub fn screen_color(&mut self, slot: impl Into<Slot>, index: u8) -> u8 {
        let slot = slot.into();
        if let Some(id) = self.sheet_id(slot) {
            // A sheet that cannot be read has no entries, like an empty slot.
            _ = self.show_sheet(id);
        }
        if self.hold_slot(slot).is_err() {
            return index;
        }
        let entry = self.fill_color(slot, index);
        self.pin(entry, Owner::of_sheet(slot));
        entry
    }

    /// Like [`screen_color`](Self::screen_color), but the entry is good only until the
    /// [layout](Self::layout_revision) changes.
    pub(crate) fn fill_color(&mut self, slot: Slot, index: u8) -> u8 {
        let Some(loaded) = self.loaded(slot) else { return index };
        let Some(palette) = loaded.palette.filter(|_| !loaded.claim.sources.contains(index)) else {
            return loaded.claim.entry(index);
        };
        if let Some(&(_, entry)) = loaded.extra_colors.iter().find(|(known, _)| *known == index) {
            return entry;
        }
        let color = self.pack.palette(palette).map_or(Rgb::BLACK, |colors| colors.get(index));
        let entry = self.claim_color_for(Owner::of_sheet(slot), color).unwrap_or_else(|error| {
            self.report_shortage(error);
            self.screen.nearest(color).unwrap_or(index)
        });
        self.pin(entry, Owner::of_sheet(slot));
        match self.place_of(slot) {
            Some(place) => self.loaded[place].extra_colors.push((index, entry)),
            // Nothing showed the sheet, so it went to make room.
            None => self.release_owner(Owner::of_sheet(slot)),
        }
        entry
    }

    /// Keeps a claimed entry as it is, and where it is, for as long as `owner`.
    pub(super) fn pin(&mut self, entry: u8, owner: Owner) {
        for entry in self.screen.entries_tied_to(entry) {
            self.hold_color(entry, self.screen.colors[entry], owner);
        }
    }

    fn claim_color_for(&mut self, owner: Owner, color: Rgb) -> Result<u8, Error> {
        let entry = self.entry_for(color)?;
        self.hold_color(entry, color, owner);
        Ok(entry)
    }

    /// An entry that is free or shows `color`.
    fn entry_for(&mut self, color: Rgb) -> Result<u8, Error> {
        // One that the game has already comes first, since two that it knows of could never merge.
        let mut known = self.holds.numbers(Kind::Color).map(|entry| entry as u8);
        let entry = known.find(|&entry| self.screen.shows(entry, color));
        drop(known);
        // From the top, because assets want the low indices.
        let entry = entry.or_else(|| self.screen.find(color));
        if let Some(entry) = entry.or_else(|| self.screen.free_entries().next_back()) {
            return Ok(entry);
        }
        let mut claim = Claim::wanting(IndexSet::from_iter([u8::MAX]));
        let claimed = self.claim(&mut claim, &Source::plain(Palette([color; 256])), Placing::Own);
        claimed.map_err(|shortage| shortage.into_error(color.to_string()))?;
        let entry = claim.entry(u8::MAX);
        self.screen.release(&mut claim);
        Ok(entry)
    }

    /// All of an entry's owners count as one holder on the screen.
    fn hold_color(&mut self, entry: u8, color: Rgb, owner: Owner) {
        let item = Item::new(Kind::Color, entry);
        if !self.holds.is_held(item) {
            self.screen.hold(entry, color);
        }
        self.holds.add(item, owner);
    }
}
