//! Sheets that nobody has asked for, and that are loaded because something shows them.

use alloc::vec::Vec;

use bblit_pack::{Kind, SheetId};

use super::note::Note;
use super::sheet::{Fit, Loaded};
use super::{Owner, Slots, holds};
use crate::tilemap::TileMap;
use crate::{Error, Slot, Sprites};

/// Loading on demand, as the engine does.
///
/// A sheet that is loaded this way has no owner. Once nothing shows it, it goes when its colours
/// are needed. If its own do not fit it takes the nearest, until they do.
impl Slots {
    /// Says that the present owner shows `sprites` and `map` and nothing else, and loads the sheets
    /// that they name. It takes one look at each sprite.
    ///
    /// # Errors
    /// If one of the sheets is damaged.
    pub fn show(&mut self, sprites: &Sprites, map: &TileMap) -> Result<(), Error> {
        self.replace_marks(self.owner, Some(Owner::UNCONFIRMED));
        self.missed().set(Slot::NONE.0);
        let mut last = Slot::NONE;
        // All that is there already is marked first, so that loading the rest cannot displace it.
        let mut missing = Vec::new();
        let mut mark = |slot: Slot| {
            if !self.mark(slot) && self.sheet_id(slot).is_some() && !missing.contains(&slot) {
                missing.push(slot);
            }
        };
        for (_, sprite) in sprites.iter() {
            if sprite.slot != last {
                last = sprite.slot;
                mark(last);
            }
        }
        map.sheets().for_each(|sheet| mark(sheet.into()));
        self.stop_showing(Owner::UNCONFIRMED);
        missing.into_iter().try_for_each(|slot| self.show_sheet(SheetId::new(slot.0)))
    }

    /// Adds one sheet to what the present owner shows, and loads it if need be.
    ///
    /// # Errors
    /// If it is damaged, or is not a sheet of this pack.
    pub fn show_sheet(&mut self, id: SheetId) -> Result<(), Error> {
        if !self.mark(id.into()) {
            let mut loaded = Loaded::sheet(id.into(), id, &self.pack)?;
            loaded.shown_by = Some(self.owner);
            loaded.is_for_drawing = self.owner == Owner::DRAWING;
            self.claim_or_approximate(&mut loaded)?;
            self.add(loaded);
        }
        Ok(())
    }

    /// Says that `owner` shows nothing now.
    pub fn stop_showing(&mut self, owner: Owner) {
        self.may_have_room |= self.replace_marks(owner, None);
    }

    /// Empties the slots that nothing holds or shows, and gives spare memory back.
    pub fn release_unused(&mut self) {
        self.evict();
        self.loaded.shrink_to_fit();
        self.screen.cycles.shrink_to_fit();
        self.holds.shrink();
    }

    /// Whether a sheet of the pack has been looked for in vain since [`show`](Self::show) or, during
    /// a frame, since [`load_missed`](Self::load_missed).
    pub fn has_missed(&self) -> bool {
        Slot(self.missed().get()) != Slot::NONE
    }

    /// Starts a frame, which lasts until the next [`set_owner`](Self::set_owner).
    ///
    /// Sheets that only drawing code has named are found during a frame and at no other time. Frames
    /// can be skipped, and a game that saw them could play differently from run to run.
    ///
    /// Returns whether there are any such sheets.
    pub fn begin_frame(&mut self) -> bool {
        self.owner = Owner::DRAWING;
        self.frame = self.frame.wrapping_add(1);
        self.replace_marks(Owner::DRAWING, None);
        self.loaded.iter().any(|loaded| loaded.is_for_drawing)
    }

    /// Follows a trial of the frame's drawing code, and loads the last sheet that was looked for in vain.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn load_missed(&mut self) -> Result<(), Error> {
        let is_crowded = self.loaded.iter().any(|loaded| loaded.fit != Fit::Exact);
        for loaded in self.loaded.iter_mut().filter(|loaded| loaded.is_for_drawing) {
            if loaded.last_drawn.get() == self.frame {
                loaded.shown_by = Some(Owner::DRAWING);
            }
            self.may_have_room |= is_crowded && loaded.shown_by.is_none();
        }
        let missed = Slot(self.missed().get());
        self.missed().set(Slot::NONE.0);
        self.sheet_id(missed).map_or(Ok(()), |id| self.show_sheet(id))
    }

    /// A count that changes whenever a sheet comes or goes, or its colours move to other entries.
    pub fn layout_revision(&self) -> u32 {
        self.layout_revision
    }

    pub(super) fn missed(&self) -> &Note {
        &self.missed[usize::from(self.owner == Owner::DRAWING)]
    }

    /// Unloads what nothing holds or shows.
    pub(super) fn evict(&mut self) {
        for place in (0..self.loaded.len()).rev() {
            let Loaded { slot, shown_by, .. } = self.loaded[place];
            // What a frame showed counts only during that frame.
            let is_shown = shown_by.is_some_and(|by| by != Owner::DRAWING || by == self.owner);
            if !is_shown && !self.holds.is_held(holds::Item::new(holds::Kind::Slot, slot.0)) {
                self.unload(slot);
            }
        }
    }

    /// The sheet whose own slot this is.
    pub(super) fn sheet_id(&self, slot: Slot) -> Option<SheetId> {
        let asset = self.pack.asset(slot.asset()?).ok()?;
        matches!(asset.kind, Kind::Image | Kind::Sheet).then_some(SheetId::new(slot.0))
    }

    /// Notes that the present owner shows what is in `slot`. Returns false if it is empty.
    #[inline]
    fn mark(&mut self, slot: Slot) -> bool {
        let Some(place) = self.hinted_place(slot).or_else(|| self.place_of(slot)) else {
            return false;
        };
        // The oldest owner keeps the mark. Each of the others shows its sheets again after it does.
        let loaded = &mut self.loaded[place];
        loaded.shown_by = Some(loaded.shown_by.map_or(self.owner, |by| by.min(self.owner)));
        if loaded.is_for_drawing && self.owner != Owner::DRAWING {
            self.reveal(place);
        }
        true
    }

    /// Returns whether there were any.
    fn replace_marks(&mut self, owner: Owner, new: Option<Owner>) -> bool {
        let mut has_any = false;
        for loaded in self.loaded.iter_mut().filter(|loaded| loaded.shown_by == Some(owner)) {
            (loaded.shown_by, has_any) = (new, true);
        }
        has_any
    }
}
