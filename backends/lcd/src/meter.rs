//! What frames would cost on a panel, without one.

use core::fmt;
use std::vec::Vec;

use bblit_bitmap::{Rect, Size};

use crate::mode::Layout;
use crate::update::Tracker;
use crate::{Cost, Setup, SetupError, Source};

/// Plans frames exactly as the drivers do, and counts instead of sending.
#[derive(Debug)]
pub struct Meter {
    tracker: Tracker,
    memory: Vec<u32>,
    windows: Vec<Rect>,
    summary: Summary,
    has_started: bool,
}

impl Meter {
    /// A meter for frames of size `screen`.
    pub fn new(setup: Setup, screen: Size) -> Result<Self, SetupError> {
        let panel = setup.panel.size();
        let fits = |w, h| (1..=panel.w).contains(&w) && (1..=panel.h).contains(&h);
        if !fits(screen.w, screen.h) && !fits(screen.h, screen.w) {
            return Err(SetupError::DoesNotFit { screen, panel });
        }
        let layout = Layout::new(screen, setup.mode);
        Ok(Self {
            tracker: Tracker::new(layout, setup.board),
            memory: std::vec![0; layout.tracking_words()],
            windows: Vec::new(),
            summary: Summary { setup, frames: 0, bytes: 0, windows: 0, worst_bytes: 0 },
            has_started: false,
        })
    }

    /// Prices the next frame. The first is always a whole one.
    pub fn measure(&mut self, source: &impl Source) -> Cost {
        self.windows.clear();
        let mut bytes = 0;
        let mut update = self.tracker.begin(source, &mut self.memory);
        while let Some(part) = update.next_part(usize::MAX) {
            bytes += part.area.bytes() as u32;
            match self.windows.last_mut() {
                Some(window) if !part.opens_window => window.h += part.area.height() as i32,
                _ => self.windows.push(part.area.into()),
            }
        }
        update.finish();

        let windows = self.windows.len() as u32;
        let cost = Cost::new(bytes, windows, self.setup().board);
        if core::mem::replace(&mut self.has_started, true) {
            self.summary.add(cost);
        }
        cost
    }

    /// The windows of the last frame, in the order sent.
    pub fn windows(&self) -> &[Rect] {
        &self.windows
    }

    /// What it prices frames for.
    pub fn setup(&self) -> Setup {
        self.summary.setup
    }

    /// The totals so far, without the first frame.
    pub fn summary(&self) -> Summary {
        self.summary
    }
}

/// What a run of frames costs on the bus. It displays as a short report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// What they were priced for.
    pub setup: Setup,
    /// How many there were.
    pub frames: u64,
    /// Their bytes in all.
    pub bytes: u64,
    /// Their windows in all.
    pub windows: u64,
    /// The bytes of the dearest.
    pub worst_bytes: u32,
}

impl Summary {
    fn add(&mut self, cost: Cost) {
        self.frames += 1;
        self.bytes += u64::from(cost.bytes);
        self.windows += u64::from(cost.windows);
        self.worst_bytes = self.worst_bytes.max(cost.bytes);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { setup, frames, bytes, windows, worst_bytes: worst } = *self;
        write!(f, "LCD {setup}, {frames} frames after the first:")?;
        if bytes == 0 {
            return write!(f, " nothing to send");
        }
        let (mean, windows) = (bytes.div_ceil(frames) as u32, windows as f64 / frames as f64);
        let ms = |bytes| setup.board.bus_time(bytes).as_secs_f64() * 1e3;
        writeln!(
            f,
            "\n  mean  {mean:>6} bytes in {windows:.1} windows; {:.1} ms on the bus",
            ms(mean)
        )?;
        writeln!(f, "  worst {worst:>6} bytes; {:.1} ms on the bus", ms(worst))?;
        write!(f, "  The processor's time is not counted, and is often the longer.")
    }
}
