//! What a slot holds, and the view of it that drawing uses.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use bblit_bitmap::{Bitmap, Canvas, Cell, ColorMap, Orientation, Paint, Point, Size, Style};
use bblit_pack::{AssetId, PaletteId, Sheet, SheetId};

use super::claim::{Claim, Source};
use super::holds::Owner;
use super::note::Note;
use super::screen::ScreenPalette;
use crate::{Error, Pack, Slot};

#[derive(Clone, Debug)]
pub(super) enum Pixels {
    /// The slot holds a palette.
    None,
    Stored(Sheet),
    /// In RAM, and in the screen's colours.
    Writable(Bitmap),
}

#[derive(Clone, Debug)]
pub(super) struct Loaded {
    pub slot: Slot,
    /// `None` for a bitmap of the game's own.
    pub asset: Option<AssetId>,
    pub palette: Option<PaletteId>,
    pub pixels: Pixels,
    pub cell_size: Size,
    pub cells: usize,
    /// Whether the game chose `cell_size`.
    pub has_grid: bool,
    pub claim: Claim,
    pub fit: Fit,
    /// Indices of its palette that it does not draw and a fill has needed, with their entries.
    pub extra_colors: Vec<(u8, u8)>,
    /// The oldest owner whose sprites or map name it.
    pub shown_by: Option<Owner>,
    /// Only drawing code has named it.
    pub is_for_drawing: bool,
    /// If so, the last frame that did.
    pub last_drawn: Note,
}

/// Whether a sheet has its own colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fit {
    Exact,
    /// There was no room for some, so the nearest stand in.
    Nearest,
    /// The same, and the user has been told.
    Reported,
}

impl Loaded {
    pub fn new(slot: Slot, cell_size: Size, cells: usize, pixels: Pixels) -> Self {
        Self {
            slot,
            asset: None,
            palette: None,
            pixels,
            cell_size,
            cells,
            has_grid: false,
            claim: Claim::default(),
            fit: Fit::Exact,
            extra_colors: Vec::new(),
            shown_by: None,
            is_for_drawing: false,
            last_drawn: Note::new(0),
        }
    }

    /// Reads a sheet, and claims nothing yet.
    pub fn sheet(slot: Slot, id: SheetId, pack: &Pack) -> Result<Self, Error> {
        let sheet = pack.sheet(id)?;
        let (palette, claim) = (Some(sheet.palette()), Claim::wanting(sheet.used()));
        let loaded = Self::new(slot, sheet.cell_size(), sheet.len(), Pixels::Stored(sheet));
        Ok(Self { asset: Some(id.into()), palette, claim, ..loaded })
    }

    /// Reads a palette, and claims nothing yet.
    pub fn palette(id: PaletteId, pack: &Pack) -> Result<Self, Error> {
        let claim = Claim::wanting((0..=u8::MAX).take(pack.palette(id)?.len()).collect());
        let loaded = Self::new(id.into(), Size::ZERO, 0, Pixels::None);
        Ok(Self { asset: Some(id.into()), palette: Some(id), claim, ..loaded })
    }

    /// The same asset from another build of the pack. It claims nothing yet, and will ask for the
    /// entries that this one has.
    pub fn reloaded(&self, pack: &Pack) -> Result<Self, Error> {
        let index = self.asset.map_or(0, AssetId::index);
        let mut new = match self.pixels {
            Pixels::None => Self::palette(PaletteId::new(index), pack)?,
            _ => Self::sheet(self.slot, SheetId::new(index), pack)?,
        };
        if self.has_grid {
            new.set_grid(self.cell_size)?;
        }
        new.claim.map.clone_from(&self.claim.map);
        let Self { fit, shown_by, is_for_drawing, .. } = *self;
        Ok(Self { fit, shown_by, is_for_drawing, ..new })
    }

    /// Whether it has its own colours, and can take other entries for them.
    pub fn is_movable(&self) -> bool {
        self.fit == Fit::Exact && !matches!(self.pixels, Pixels::Writable(_))
    }

    pub fn source(&self, pack: &Pack) -> Result<Source, Error> {
        Source::stored(pack, self.palette.ok_or(Error::SlotEmpty(self.slot))?, self.claim.sources)
    }

    /// Gives its claim, which holds nothing, the nearest colours that there is room for.
    pub fn approximate(&mut self, pack: &Pack, screen: &mut ScreenPalette) {
        if let Ok(source) = self.source(pack) {
            screen.approximate(&mut self.claim, source);
        }
    }

    pub fn set_grid(&mut self, cell: Size) -> Result<(), Error> {
        self.cells = match &mut self.pixels {
            Pixels::None => return Err(Error::SlotEmpty(self.slot)),
            Pixels::Stored(sheet) if sheet.cell_size() == cell => return Ok(()),
            Pixels::Stored(sheet) => {
                *sheet = sheet.clone().with_grid(cell)?;
                sheet.len()
            }
            Pixels::Writable(bitmap) => {
                let image = bitmap.size();
                bitmap
                    .view()
                    .grid_cell(cell, 0)
                    .ok_or(bblit_pack::Error::NoCellFits { cell, image })?;
                Size::new(image.w / cell.w, image.h / cell.h).area()
            }
        };
        (self.cell_size, self.has_grid) = (cell, true);
        Ok(())
    }

    pub fn name(&self, pack: &Pack) -> String {
        let asset = self.asset.and_then(|id| pack.asset(id).ok());
        asset.map_or("a bitmap of the game's own", |asset| asset.name).to_string()
    }
}

/// A loaded sheet, from [`Slots::get`](crate::Slots::get). Each method takes constant time.
#[derive(Clone, Copy, Debug)]
pub struct SheetRef<'a> {
    pub(super) loaded: &'a Loaded,
    pub(super) pack: &'a Pack,
}

impl<'a> SheetRef<'a> {
    /// Cell `image`, or `None` past the last. Its indices go through [`paint`](Self::paint).
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn cell(self, image: u16) -> Option<Cell<'a>> {
        match &self.loaded.pixels {
            Pixels::Stored(sheet) => sheet.cell(self.pack, image),
            Pixels::Writable(bitmap) if usize::from(image) < self.len() => {
                bitmap.view().grid_cell(self.cell_size(), image.into()).map(Cell::from)
            }
            _ => None,
        }
    }

    /// The greatest width and height among its cells. In most sheets, every cell is of that size.
    #[inline]
    pub fn cell_size(self) -> Size {
        self.loaded.cell_size
    }

    /// The size of cell `image`, or `None` past the last.
    pub fn size_of(self, image: u16) -> Option<Size> {
        match &self.loaded.pixels {
            Pixels::Stored(sheet) => sheet.size_of(self.pack, image),
            _ => (usize::from(image) < self.len()).then(|| self.cell_size()),
        }
    }

    /// The point of cell `image` that a sprite is placed by, if its source gave one.
    pub fn pivot(self, image: u16) -> Option<Point> {
        let Pixels::Stored(sheet) = &self.loaded.pixels else { return None };
        sheet.pivot(self.pack, image)
    }

    /// Whether all its cells are of one size, and none has a pivot.
    #[inline(always)]
    pub fn is_uniform(self) -> bool {
        !matches!(&self.loaded.pixels, Pixels::Stored(sheet) if !sheet.is_uniform())
    }

    /// How many cells there are.
    #[inline]
    pub fn len(self) -> usize {
        self.loaded.cells
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The table from its cells' indices to the screen's, or `None` if they are the same.
    #[inline]
    pub fn color_map(self) -> Option<&'a ColorMap> {
        self.loaded.claim.map.as_deref().filter(|_| matches!(self.loaded.pixels, Pixels::Stored(_)))
    }

    /// How to blit its cells so that they come out in their own colours.
    #[inline]
    pub fn paint(self) -> Paint<'a> {
        self.color_map().map_or(Paint::Copy, Paint::Recolor)
    }

    /// Draws one cell with its top left `at` a point, or nothing if there is no such cell.
    #[inline(always)]
    pub fn draw(
        self,
        canvas: &mut Canvas,
        image: u16,
        at: impl Into<Point>,
        orientation: Orientation,
    ) {
        if let Some(cell) = self.cell(image) {
            canvas.blit(cell, at, Style::from(orientation).painted(self.paint()));
        }
    }
}
