//! What a slot holds, and the view of it that drawing uses.

use alloc::string::{String, ToString};

use bblit_bitmap::{Bitmap, Canvas, Cell, ColorMap, Orientation, Paint, Point, Size, Style};
use bblit_pack::{AssetId, IndexSet, PaletteId, Sheet, SheetId};

use super::screen::{Claim, Placing, ScreenPalette, Source};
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
    pub is_cached: bool,
}

impl Loaded {
    pub fn new(slot: Slot, cell_size: Size, cells: usize, pixels: Pixels) -> Self {
        let (asset, palette, claim, has_grid, is_cached) = Default::default();
        Self { slot, asset, palette, pixels, cell_size, cells, has_grid, claim, is_cached }
    }

    pub fn sheet(
        slot: Slot,
        id: SheetId,
        pack: &Pack,
        screen: &mut ScreenPalette,
    ) -> Result<Self, Error> {
        let sheet = pack.sheet(id)?;
        let (palette, used) = (sheet.palette(), sheet.used());
        let mut loaded = Self::new(slot, sheet.cell_size(), sheet.len(), Pixels::Stored(sheet));
        (loaded.asset, loaded.palette) = (Some(id.into()), Some(palette));
        loaded.claim_colors(used, Placing::InPlace, pack, screen)?;
        Ok(loaded)
    }

    pub fn palette(id: PaletteId, pack: &Pack, screen: &mut ScreenPalette) -> Result<Self, Error> {
        let all = (0..=u8::MAX).take(pack.palette(id)?.len()).collect();
        let mut loaded = Self::new(id.into(), Size::ZERO, 0, Pixels::None);
        (loaded.asset, loaded.palette) = (Some(id.into()), Some(id));
        loaded.claim_colors(all, Placing::InPlace, pack, screen)?;
        Ok(loaded)
    }

    /// Claims more indices of the asset's palette, if it has one.
    pub fn claim_colors(
        &mut self,
        wanted: IndexSet,
        placing: Placing,
        pack: &Pack,
        screen: &mut ScreenPalette,
    ) -> Result<(), Error> {
        let Some(id) = self.palette else { return Ok(()) };
        let colors = pack.palette(id)?;
        let cycles = colors.cycles().map(|range| (id, range)).collect();
        let source = Source { color: &|index| colors.get(index), cycles };
        screen
            .extend(&mut self.claim, &source, wanted, placing)
            .map_err(|shortage| shortage.into_error(self.name(pack)))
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
    #[inline(always)]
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
