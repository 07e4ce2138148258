//! Turns a frame into the parts of the screen to send. There is no I/O here: both drivers and the
//! meter pull from an [`Update`], which draws the next band whenever it runs dry.

use bblit_bitmap::{Canvas, Rect};

use crate::area::Area;
use crate::colors::Colors;
use crate::digest::{self, BLOCK, REFRESH_FRAMES};
use crate::mode::{BAND_ROWS, Layout, Mode};
use crate::plan::Planner;
use crate::{Source, exact};

/// What is remembered between frames, apart from the caller's memory.
#[derive(Debug)]
pub(crate) struct Tracker {
    pub layout: Layout,
    colors: Colors,
    planner: Planner,
    refresh_phase: usize,
    /// Whether the panel matches the record. Only [`Update::finish`] sets it, so a bus error, a
    /// dropped future and a panic all lead to a whole frame next time.
    is_in_step: bool,
}

impl Tracker {
    pub fn new(layout: Layout) -> Self {
        let (colors, planner) = (Colors::new(), Planner::default());
        Self { layout, colors, planner, refresh_phase: 0, is_in_step: false }
    }

    /// Starts a frame. `memory` holds a band and the record, and is the same each time.
    pub fn begin<'a>(&'a mut self, source: &'a dyn Source, memory: &'a mut [u32]) -> Update<'a> {
        let (band, record) = memory.split_at_mut(self.layout.band_words());
        self.colors.update(source.palette());
        self.planner.clear();
        self.refresh_phase = (self.refresh_phase + 1) % REFRESH_FRAMES;
        let sends_all = !core::mem::take(&mut self.is_in_step);
        Update {
            tracker: self,
            source,
            band,
            record,
            sends_all,
            drawn: 0..0,
            rest: None,
            last: None,
        }
    }
}

/// Some whole rows of a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub area: Area,
    /// False when its pixels simply follow the last part's, with no command between.
    pub opens_window: bool,
}

/// One frame on its way to the panel.
pub(crate) struct Update<'a> {
    tracker: &'a mut Tracker,
    source: &'a dyn Source,
    band: &'a mut [u32],
    record: &'a mut [u32],
    sends_all: bool,
    /// The screen rows that `band` holds.
    drawn: core::ops::Range<usize>,
    /// What is left of a window too large for one part.
    rest: Option<Area>,
    last: Option<Area>,
}

impl Update<'_> {
    /// The next part to send, of at most `max_bytes`, which must allow for a row.
    pub fn next_part(&mut self, max_bytes: u32) -> Option<Part> {
        let mut area = self.rest.take().or_else(|| self.next_window())?;
        if area.bytes() > max_bytes {
            let cut = area.top + (max_bytes / (2 * area.width())) as u16;
            self.rest = Some(Area { top: cut, ..area });
            area.bottom = cut;
        }
        let continues = |last: Area| last.columns() == area.columns() && last.bottom == area.top;
        Some(Part { area, opens_window: !self.last.replace(area).is_some_and(continues) })
    }

    /// Writes the RGB565 pixels of the next part at the start of `out`.
    pub fn fill(&mut self, out: &mut [u8]) -> Option<Part> {
        let part = self.next_part(out.len() as u32)?;
        let Tracker { layout, colors, .. } = &*self.tracker;
        let (pixels, top): (&[u8], _) = match layout.mode {
            Mode::Exact => (bytemuck::cast_slice(self.record), 0),
            Mode::LowRam => (bytemuck::cast_slice(self.band), self.drawn.start),
        };
        let rows = out.chunks_exact_mut(2 * part.area.width() as usize);
        for (y, out) in part.area.rows().zip(rows) {
            colors.expand(&pixels[(y - top) * layout.stride() * 4..][part.area.columns()], out);
        }
        Some(part)
    }

    /// Records that every part has reached the panel.
    pub fn finish(self) {
        self.tracker.is_in_step = true;
    }

    fn next_window(&mut self) -> Option<Area> {
        loop {
            let window = self.tracker.planner.pop();
            if window.is_some() || self.drawn.end == self.tracker.layout.height {
                return window;
            }
            self.draw_next_band();
            self.plan_band();
        }
    }

    fn draw_next_band(&mut self) {
        let layout = self.tracker.layout;
        self.drawn = self.drawn.end..layout.height.min(self.drawn.end + BAND_ROWS);
        let (pixels, padding) = self.band.split_at_mut(self.drawn.len() * layout.stride());
        padding.fill(0);
        let band = Rect::from(Area::new(0..layout.width, self.drawn.clone()));
        let pixels = bytemuck::cast_slice_mut(pixels);
        let canvas = Canvas::with_stride(pixels, band.size(), layout.stride() * 4);
        self.source.draw(&mut canvas.expect("the band fits its rows").placed_at(band.top_left()));
    }

    fn plan_band(&mut self) {
        let Tracker { layout, colors, planner, refresh_phase, .. } = &mut *self.tracker;
        let (stride, top) = (layout.stride(), self.drawn.start);
        let band = &self.band[..self.drawn.len().next_multiple_of(BLOCK) * stride];
        let whole = Area::new(0..layout.width, self.drawn.clone());

        let report = &mut |patch: Area| {
            let (right, bottom) = (patch.right.min(whole.right), patch.bottom.min(whole.bottom));
            if patch.left < right && patch.top < bottom {
                planner.add(Area { right, bottom, ..patch });
            }
        };
        let recolored = colors.recolored();
        match layout.mode {
            Mode::Exact => {
                exact::scan(band, &mut self.record[top * stride..], stride, top, recolored, report);
            }
            Mode::LowRam => {
                let refresh = digest::due_for_refresh(layout.record_words(), *refresh_phase);
                digest::scan(band, self.record, stride, top, refresh, recolored, report);
            }
        }

        if self.sends_all {
            planner.send_whole(whole);
        } else {
            // Only the copy outlives the band.
            planner.end_band(whole, layout.mode == Mode::Exact && self.drawn.end < layout.height);
        }
    }
}
