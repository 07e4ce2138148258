//! The game's view of the screen palette.

use alloc::string::ToString;
use core::ops::RangeInclusive;

use bblit_bitmap::{Palette, Rgb};

use super::screen::{Placing, Shortage};
use crate::{Error, Slot, Slots};

impl Slots {
    /// The colours as claimed. Fade or cycle a copy to get the palette to show.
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
    /// If the colour is new and no entry is free.
    pub fn claim_color(&mut self, color: Rgb) -> Result<u8, Error> {
        // From the top, because assets want the low indices.
        let entry = self.screen.find(color).or_else(|| self.screen.free_entries().next_back());
        let full = || Shortage::Entries { needed: 1, free: 0 }.into_error(color.to_string());
        let entry = entry.ok_or_else(full)?;
        match self.game_colors.iter_mut().find(|(held, _)| *held == entry) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => {
                self.screen.hold(entry, color);
                self.game_colors.push((entry, 1));
            }
        }
        Ok(entry)
    }

    /// Undoes one [`claim_color`](Self::claim_color). Any other entry is left alone.
    pub fn release_color(&mut self, entry: u8) {
        let Some(place) = self.game_colors.iter().position(|&(held, _)| held == entry) else {
            return;
        };
        self.game_colors[place].1 -= 1;
        if self.game_colors[place].1 == 0 {
            self.game_colors.swap_remove(place);
            self.screen.release([entry]);
        }
    }

    /// Where each cycling range that is loaded lies in the screen palette, for [`Palette::cycle`].
    pub fn cycles(&self) -> impl Iterator<Item = RangeInclusive<u8>> {
        self.screen.cycles.iter().map(|cycle| cycle.entries.clone())
    }

    /// Those of [`cycles`](Self::cycles) that belong to the palette of what is in `slot`.
    pub fn cycles_of(&self, slot: impl Into<Slot>) -> impl Iterator<Item = RangeInclusive<u8>> {
        let palette = self.loaded(slot.into()).and_then(|loaded| loaded.palette);
        let cycles = self.screen.cycles.iter().filter(move |cycle| Some(cycle.palette) == palette);
        cycles.map(|cycle| cycle.entries.clone())
    }

    /// The screen entry for an index of a slot's own palette.
    ///
    /// If the asset does not use that index, it is claimed now and stays claimed with the asset.
    /// If there is no room for it, the nearest colour on the screen stands in.
    pub fn screen_color(&mut self, slot: impl Into<Slot>, index: u8) -> u8 {
        let Some(place) = self.find(slot.into()) else { return index };
        let loaded = &mut self.loaded[place];
        let wanted = [index].into_iter().collect();
        if loaded.claim.sources.contains(index)
            || loaded.claim_colors(wanted, Placing::InPlace, &self.pack, &mut self.screen).is_ok()
        {
            return loaded.claim.entry(index);
        }
        let colors = loaded.palette.and_then(|id| self.pack.palette(id).ok());
        let color = colors.map_or(Rgb::BLACK, |colors| colors.get(index));
        let nearest = self.screen.colors.nearest_among(color, self.screen.shared_entries());
        let Some(entry) = nearest else { return index };
        log::warn!(
            "the screen palette is full, so {} stands in for {color}",
            self.screen.colors[entry]
        );
        self.screen.place(&mut loaded.claim, index, entry, self.screen.colors[entry]);
        entry
    }
}
