//! The palette as the panel sees it, and which of its entries change.

use bblit_bitmap::{Expander, Palette, Rgb};

/// An entry's flag: the latest palette changed it.
pub(crate) const CHANGED: u8 = 1;
/// An entry's flag: it changed lately, so cells are marked for whether they may show it.
pub(crate) const WATCHED: u8 = 2;
/// An entry's flag: it has changed since watched entries were last dropped.
const ACTIVE: u8 = 4;
/// An entry stops being watched once it has sat out this many changes of palette.
const WATCH_CHANGES: u8 = 8;

/// How a frame's palette differs from the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Recoloring {
    None,
    /// Only in entries that were being watched, as when colours go on cycling.
    Watched,
    /// In some entry that any cell may show.
    Unwatched,
}

#[derive(Debug)]
pub(crate) struct Colors {
    shown: Expander<[u8; 2]>,
    pub flags: [u8; 256],
    changes: u8,
}

impl Colors {
    pub fn new() -> Self {
        Self { shown: Expander::rgb565_be(&Palette::default()), flags: [0; 256], changes: 0 }
    }

    /// Takes a frame's palette. A change too fine for RGB565 is no change.
    #[inline(never)]
    pub fn update(&mut self, palette: &Palette) -> Recoloring {
        let mut recoloring = Recoloring::None;
        let mut index = 0;
        while let Some(skipped) =
            first_difference(&self.shown.colors()[index..], &palette.0[index..])
        {
            index += skipped;
            if recoloring == Recoloring::None {
                Self::start_change(&mut self.flags, &mut self.changes);
            }
            let is_watched = self.flags[index] & WATCHED != 0;
            recoloring = recoloring.max(if is_watched {
                Recoloring::Watched
            } else {
                Recoloring::Unwatched
            });
            self.shown.colors_mut()[index] = palette.0[index].to_rgb565().to_be_bytes();
            self.flags[index] = CHANGED | WATCHED | ACTIVE;
            index += 1;
        }
        recoloring
    }

    #[inline(never)]
    fn start_change(flags: &mut [u8; 256], changes: &mut u8) {
        *changes = (*changes + 1) % WATCH_CHANGES;
        for flags in flags {
            *flags = match *changes {
                0 if *flags & ACTIVE != 0 => WATCHED,
                0 => 0,
                _ => *flags & !CHANGED,
            };
        }
    }

    #[inline]
    pub fn expand(&self, indices: &[u8], out: &mut [u8]) {
        self.shown.expand(indices, out.as_chunks_mut().0);
    }
}

#[inline(never)]
fn first_difference(shown: &[[u8; 2]], colors: &[Rgb]) -> Option<usize> {
    shown
        .iter()
        .zip(colors)
        .position(|(&shown, color)| u16::from_be_bytes(shown) != color.to_rgb565())
}
