//! Where a loaded asset is, as scripts and sprites name it.

use core::fmt;

use crate::{AssetId, PaletteId, SheetId};

/// The number of a place that holds one loaded asset. An asset's own slot has the same number as its id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u16);

impl Slot {
    /// The slot of a sprite that has no sheet.
    pub const NONE: Self = Self(Self::numbered(u8::MAX).0 - 1);

    /// A sheet's own slot.
    pub const fn of(sheet: SheetId) -> Self {
        Self(sheet.index())
    }

    /// The asset whose own slot this is; `None` for a numbered one.
    pub const fn asset(self) -> Option<AssetId> {
        if self.0 < Self::NONE.0 { Some(AssetId::new(self.0)) } else { None }
    }

    /// The game's `n`th slot of its own. These count down from the top, away from the assets' ids.
    pub const fn numbered(n: u8) -> Self {
        Self(u16::MAX - n as u16)
    }
}

impl From<SheetId> for Slot {
    fn from(sheet: SheetId) -> Self {
        Self::of(sheet)
    }
}

impl From<PaletteId> for Slot {
    fn from(palette: PaletteId) -> Self {
        Self(palette.index())
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u8::try_from(u16::MAX - self.0) {
            Ok(n) => write!(f, "numbered slot {n}"),
            Err(_) => write!(f, "slot {}", self.0),
        }
    }
}
