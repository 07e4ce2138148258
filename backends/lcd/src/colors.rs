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
/// Rows shorter than this are expanded by a loop that is quick to start.
const NARROW: usize = 96;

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
    shown: Expander<u16>,
    pub flags: [u8; 256],
    changes: u8,
}

impl Colors {
    pub fn new() -> Self {
        Self { shown: Expander::new(&Palette::BLACK, on_the_wire), flags: [0; 256], changes: 0 }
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
            self.shown.colors_mut()[index] = on_the_wire(palette.0[index]);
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

    /// Fills `out` with the colours of rows that are `width` long and start `stride` apart.
    #[inline(never)]
    pub fn expand(&self, mut indices: &[u8], width: usize, stride: usize, mut out: &mut [u16]) {
        if width == stride {
            return self.shown.expand(indices, out);
        }
        while let Some((row, rest)) = out.split_at_mut_checked(width) {
            match width {
                ..NARROW => expand_narrow(self.shown.colors(), indices, row),
                _ => self.shown.expand(indices, row),
            }
            (indices, out) = (indices.get(stride..).unwrap_or_default(), rest);
        }
    }
}

/// On a Cortex-M0+ this starts 100 cycles sooner than the [`Expander`], and takes one more a pixel.
#[inline(never)]
fn expand_narrow(colors: &[u16; 256], indices: &[u8], out: &mut [u16]) {
    let color = |&index: &u8| colors[usize::from(index)];
    let ((fours, rest), (out_fours, out_rest)) =
        (indices[..out.len()].as_chunks(), out.as_chunks_mut());
    for ([a, b, c, d], [w, x, y, z]) in fours.iter().zip(out_fours) {
        (*w, *x) = (color(a), color(b));
        (*y, *z) = (color(c), color(d));
    }
    rest.iter().zip(out_rest).for_each(|(index, out)| *out = color(index));
}

/// RGB565 as it lies in memory for the bus, with the high byte first.
#[inline(always)]
fn on_the_wire(color: Rgb) -> u16 {
    color.to_rgb565().to_be()
}

#[inline(never)]
fn first_difference(shown: &[u16], colors: &[Rgb]) -> Option<usize> {
    shown.iter().zip(colors).position(|(&shown, color)| shown != on_the_wire(*color))
}
