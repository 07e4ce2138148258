//! Turns a frame into the parts of the screen to send. There is no I/O here: both drivers and the
//! meter pull from an [`Update`].
//!
//! The frame is first drawn on a canvas that only takes notes, which shows the regions whose drawing
//! calls have changed. Each region is then drawn a band at a time, and the band is scanned for the
//! pixels that really differ.

use bblit_bitmap::{Canvas, Notes, Rect, TextExtent};

use crate::area::{Area, Areas};
use crate::band::Band;
use crate::colors::{Colors, Recoloring};
use crate::mode::{Buffers, CELL, Layout, Mode};
use crate::plan::Planner;
use crate::regions::{self, WatchBits};
use crate::{Board, Source, digest, exact, recolored};

/// Every cell is drawn again within this many frames, changed or not, so that a collision of digests
/// heals. [`Mode::LowRam`] sends it again too.
pub const REFRESH_FRAMES: usize = 600;
/// Cells are refreshed on one frame in this many, since each start of drawing has a cost.
const REFRESH_INTERVAL: usize = 10;

/// What is remembered between frames, apart from the caller's memory.
#[derive(Debug)]
pub(crate) struct Tracker {
    pub layout: Layout,
    colors: Colors,
    planner: Planner,
    /// The regions that this frame has yet to draw.
    regions: Areas,
    frame: u32,
    /// Whether the panel matches the record. Only [`Update::finish`] sets it, so a bus error, a
    /// dropped future and a panic all lead to a whole frame next time.
    is_in_step: bool,
}

impl Tracker {
    pub fn new(layout: Layout, board: Board) -> Self {
        let (colors, planner, regions) = (Colors::new(), Planner::new(board), Areas::new());
        Self { layout, colors, planner, regions, frame: 0, is_in_step: false }
    }

    pub fn set_board(&mut self, board: Board) {
        self.planner.board = board;
    }

    /// Starts a frame. `memory` holds the [`Buffers`], and is the same each time.
    #[inline(never)]
    pub fn begin<'a>(&'a mut self, source: &'a dyn Source, memory: &'a mut [u32]) -> Update<'a> {
        let mut buffers = self.layout.split(memory);
        let sends_all = !core::mem::take(&mut self.is_in_step);
        let mut recoloring = self.colors.update(source.palette());
        if sends_all {
            // The first palette changes every entry, and says nothing about which will go on changing.
            (recoloring, self.colors.flags) = (Recoloring::None, [0; 256]);
        }
        self.frame = self.frame.wrapping_add(1);
        self.planner.clear();
        let text_extent = self.find_regions(source, &mut buffers, recoloring, sends_all);
        Update {
            tracker: self,
            source,
            buffers,
            text_extent,
            sends_all,
            is_recolored: recoloring != Recoloring::None,
            undrawn: Area::default(),
            band: Area::default(),
            is_scanned: true,
            unsent: Area::default(),
            last_sent: None,
        }
    }

    fn find_regions(
        &mut self,
        source: &dyn Source,
        Buffers { scratch, calls, watch_bits, record }: &mut Buffers,
        recoloring: Recoloring,
        sends_all: bool,
    ) -> TextExtent {
        let Self { layout, frame, .. } = *self;
        let notes = Notes::take(scratch, layout.size(), frame, |canvas| source.draw(canvas));
        self.regions.clear();
        if sends_all || recoloring == Recoloring::Unwatched {
            calls.copy_from_slice(notes.cells());
            watch_bits.fill(u32::MAX);
            self.regions.push(layout.padded());
            return notes.text_extent();
        }
        let watch_bits = &mut WatchBits(watch_bits);
        if recoloring == Recoloring::Watched {
            watch_bits.spoil_calls(calls, notes.cells());
        }
        for cell in due_for_refresh(layout.cells(), frame) {
            calls[cell] = !notes.cells()[cell];
            if layout.mode == Mode::LowRam {
                record[cell] = !record[cell];
            }
        }
        self.regions = regions::find(layout, calls, notes, watch_bits);
        if regions::outweigh_screen(&self.regions, layout, self.planner.window_bytes()) {
            self.regions.clear();
            self.regions.push(layout.padded());
        }
        notes.text_extent()
    }
}

/// Which of `cells` are refreshed in `frame`.
fn due_for_refresh(cells: usize, frame: u32) -> core::ops::Range<usize> {
    let phase = frame as usize % REFRESH_FRAMES;
    match phase % REFRESH_INTERVAL {
        0 => cells * phase / REFRESH_FRAMES..cells * (phase + REFRESH_INTERVAL) / REFRESH_FRAMES,
        _ => 0..0,
    }
}

/// Some whole rows of a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub area: Area,
    /// False when its pixels simply follow the last part's, with no command between.
    pub opens_window: bool,
}

/// One frame on its way to the panel. The work comes in short steps, so that a driver can do each
/// during a transfer, and start the next transfer in good time.
pub(crate) struct Update<'a> {
    tracker: &'a mut Tracker,
    source: &'a dyn Source,
    buffers: Buffers<'a>,
    text_extent: TextExtent,
    sends_all: bool,
    is_recolored: bool,
    /// What is left of the current region.
    undrawn: Area,
    /// What the scratch memory holds.
    band: Area,
    is_scanned: bool,
    /// What is left of the current window.
    unsent: Area,
    last_sent: Option<Area>,
}

impl Update<'_> {
    /// Whether a part can be taken with no more work.
    pub fn has_part(&mut self) -> bool {
        if self.unsent.is_empty() {
            self.unsent = self.tracker.planner.pop().unwrap_or_default();
        }
        !self.unsent.is_empty()
    }

    /// Draws or scans one band, and answers whether there was one. No part may be waiting.
    #[inline(never)]
    pub fn work(&mut self) -> bool {
        if !core::mem::replace(&mut self.is_scanned, true) {
            self.scan_band();
            return true;
        }
        if self.undrawn.is_empty() {
            let Some(region) = self.tracker.regions.pop() else { return false };
            self.undrawn = region;
        }
        self.draw_band();
        self.is_scanned = false;
        true
    }

    /// Works until there is a part, of at most `max_bytes`, which must allow for a row.
    #[inline(never)]
    pub fn next_part(&mut self, max_bytes: usize) -> Option<Part> {
        while !self.has_part() {
            self.work().then_some(())?;
        }
        let mut rows = self.unsent.height();
        if self.unsent.bytes() > max_bytes {
            // Equal parts, so that each transfer lasts long enough to hide a step.
            rows /= rows.div_ceil(max_bytes / (2 * self.unsent.width()));
        }
        let area = self.unsent.take_rows(rows);
        let continues = |last: Area| last.columns() == area.columns() && last.bottom == area.top;
        Some(Part { area, opens_window: !self.last_sent.replace(area).is_some_and(continues) })
    }

    /// Writes the RGB565 pixels of the next part at the start of `out`.
    #[inline(never)]
    pub fn fill(&mut self, out: &mut [u16]) -> Option<Part> {
        let part @ Part { area, .. } = self.next_part(size_of_val(out))?;
        let Tracker { layout, colors, .. } = &*self.tracker;
        let (words, whole) = match layout.mode {
            Mode::Exact => (&*self.buffers.record, layout.padded()),
            Mode::LowRam => (&*self.buffers.scratch, self.band),
        };
        let (stride, width) = (whole.width(), area.width());
        let first =
            usize::from(area.top - whole.top) * stride + usize::from(area.left - whole.left);
        let pixels: &[u8] = &bytemuck::cast_slice(words)[first..];
        colors.expand(pixels, width, stride, &mut out[..area.pixels()]);
        Some(part)
    }

    /// Records that every part has reached the panel.
    pub fn finish(self) {
        self.tracker.is_in_step = true;
    }

    fn draw_band(&mut self) {
        let (scratch, stride) = (&mut *self.buffers.scratch, self.undrawn.width());
        let fits = self.undrawn.pixels() <= 4 * scratch.len();
        let rows = if fits { usize::MAX } else { 4 * scratch.len() / stride / CELL * CELL };
        self.band = self.undrawn.take_rows(rows);
        let visible = self.tracker.layout.unpadded(self.band);
        if visible != self.band {
            // Nothing draws on the padding, and it must not seem to change.
            scratch.fill(0);
        }
        let visible = Rect::from(visible);
        let canvas = Canvas::with_stride(bytemuck::cast_slice_mut(scratch), visible.size(), stride);
        let canvas = canvas.expect("the band fits").placed_at(visible.top_left());
        self.source.draw(&mut canvas.with_text_extent(self.text_extent));
    }

    fn scan_band(&mut self) {
        let Tracker { layout, colors, planner, .. } = &mut *self.tracker;
        let Buffers { scratch, watch_bits, record, .. } = &mut self.buffers;
        let band = Band { area: self.band, words: &scratch[..self.band.pixels() / 4] };
        planner.start_band(layout.unpadded(band.area));
        if self.is_recolored {
            recolored::scan(band, *layout, &colors.flags, &mut WatchBits(watch_bits), planner);
        }
        match layout.mode {
            Mode::Exact => exact::scan(band, *layout, record, planner),
            Mode::LowRam => digest::scan(band, *layout, record, planner),
        }
        if self.sends_all {
            planner.send_whole();
        } else {
            // Only the copy outlives the band.
            planner.end_band(layout.mode == Mode::Exact && !self.undrawn.is_empty());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rotation_reaches_every_cell_once() {
        for cells in [1, 320, 599, 1200, 2401] {
            let order = (0..REFRESH_FRAMES as u32).flat_map(|frame| due_for_refresh(cells, frame));
            assert!(order.eq(0..cells));
        }
    }
}
