//! The palette as the panel sees it, and which of its entries have just changed.

use bblit_bitmap::{Expander, Palette};

#[derive(Debug)]
pub(crate) struct Colors {
    shown: Expander<[u8; 2]>,
    /// 0xff for each entry that the last `update` changed, and 0 for the others.
    changed: [u8; 256],
    any_changed: bool,
}

impl Colors {
    pub fn new() -> Self {
        let shown = Expander::rgb565_be(&Palette::default());
        Self { shown, changed: [0; 256], any_changed: false }
    }

    /// Takes a frame's palette. A change too fine for RGB565 is no change.
    pub fn update(&mut self, palette: &Palette) {
        let next = Expander::rgb565_be(palette);
        let (old, new) = (self.shown.colors(), next.colors());
        self.any_changed = old != new;
        if self.any_changed {
            self.changed = core::array::from_fn(|i| if old[i] == new[i] { 0 } else { 0xff });
            self.shown = next;
        }
    }

    /// A finder of recoloured pixels, unless there can be none.
    pub fn recolored(&self) -> Option<Recolored<'_>> {
        self.any_changed.then(|| Recolored::new(&self.changed))
    }

    pub fn expand(&self, indices: &[u8], out: &mut [u8]) {
        self.shown.expand(indices, out.as_chunks_mut().0);
    }
}

/// Finds the pixels whose palette entry has changed, four at a time.
pub(crate) struct Recolored<'a> {
    changed: &'a [u8; 256],
    /// The last question and its answer: flat areas ask the same one over and over.
    last: (u32, u32),
}

impl<'a> Recolored<'a> {
    fn new(changed: &'a [u8; 256]) -> Self {
        Self { changed, last: (0, u32::from_ne_bytes([changed[0]; 4])) }
    }

    /// A word with 0xff in place of each of the four `pixels` that is recoloured.
    #[inline(always)]
    pub fn mask(&mut self, pixels: u32) -> u32 {
        if pixels != self.last.0 {
            let mask = pixels.to_ne_bytes().map(|index| self.changed[usize::from(index)]);
            self.last = (pixels, u32::from_ne_bytes(mask));
        }
        self.last.1
    }
}
