//! Which scenes hold which assets, so that each is released with the last of them.

use alloc::vec::Vec;

use bblit_bitmap::Rgb;
use bblit_pack::AssetId;
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Slot, Slots};

use crate::Error;

/// One entry for each scene that holds a slot, sorted.
#[derive(Default)]
pub(crate) struct Holders(Vec<Slot>);

impl Holders {
    fn add(&mut self, slot: Slot) {
        self.0.insert(self.0.partition_point(|&held| held < slot), slot);
    }

    fn remove(&mut self, slot: Slot, assets: &mut Slots) {
        if let Ok(place) = self.0.binary_search(&slot) {
            self.0.remove(place);
        }
        if self.0.binary_search(&slot).is_err() && !assets.is_cached(slot) {
            assets.release(slot);
        }
    }
}

#[derive(Clone, Copy)]
struct Held {
    slot: Slot,
    /// It passes to the scene that replaces this one.
    preloaded: bool,
}

/// What one scene has loaded, and has still to load.
#[derive(Default)]
pub(crate) struct Holdings {
    /// Sorted by slot.
    slots: Vec<Held>,
    colors: Vec<u8>,
    /// Claimed apart from `colors`, so that a new one can take its place.
    background: Option<u8>,
    pub(super) to_preload: Vec<AssetId>,
    /// How many of `to_preload` are done.
    pub(super) preloaded: usize,
}

impl Holdings {
    fn find(&self, slot: Slot) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&slot, |held| held.slot)
    }

    pub(super) fn holds(&self, slot: Slot) -> bool {
        self.find(slot).is_ok()
    }

    pub(super) fn hold(&mut self, slot: Slot, preloaded: bool, holders: &mut Holders) {
        match self.find(slot) {
            Ok(place) => self.slots[place].preloaded |= preloaded,
            Err(place) => {
                self.slots.insert(place, Held { slot, preloaded });
                holders.add(slot);
            }
        }
    }

    pub(crate) fn hold_map(&mut self, map: &TileMap, holders: &mut Holders) {
        map.sheets().for_each(|sheet| self.hold(sheet.into(), false, holders));
    }

    pub(super) fn claim_color(&mut self, color: Rgb, assets: &mut Slots) -> Result<u8, Error> {
        let index = assets.claim_color(color)?;
        match self.colors.contains(&index) {
            true => assets.release_color(index),
            false => self.colors.push(index),
        }
        Ok(index)
    }

    pub(crate) fn background(&self) -> Option<u8> {
        self.background
    }

    pub(crate) fn set_background(
        &mut self,
        color: Option<Rgb>,
        assets: &mut Slots,
    ) -> Result<(), Error> {
        let new = color.map(|color| assets.claim_color(color)).transpose()?;
        if let Some(old) = core::mem::replace(&mut self.background, new) {
            assets.release_color(old);
        }
        Ok(())
    }

    pub(super) fn release(&mut self, slot: Slot, assets: &mut Slots, holders: &mut Holders) {
        if let Ok(place) = self.find(slot) {
            self.slots.remove(place);
            holders.remove(slot, assets);
        }
    }

    pub(crate) fn release_all(&mut self, assets: &mut Slots, holders: &mut Holders) {
        self.slots.drain(..).rev().for_each(|held| holders.remove(held.slot, assets));
        let colors = self.colors.drain(..).chain(self.background.take());
        colors.for_each(|color| assets.release_color(color));
    }

    /// Moves the preloaded assets out, for the next scene to hold as its own.
    pub(crate) fn take_preloaded(&mut self) -> Self {
        let preloaded = self.slots.extract_if(.., |held| held.preloaded);
        let slots = preloaded.map(|held| Held { preloaded: false, ..held }).collect();
        Self { slots, ..Self::default() }
    }

    pub(crate) fn progress(&self) -> f32 {
        match self.to_preload.len() {
            0 => 1.0,
            total => self.preloaded as f32 / total as f32,
        }
    }
}
