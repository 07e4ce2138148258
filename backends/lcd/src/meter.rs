//! What frames would cost on a panel, without one.

use core::fmt;
use std::vec::Vec;

use bblit_bitmap::{Point, Rect, Size};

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
        let memory = setup.controller.memory();
        let fits = |glass| setup.controller.holds(glass, Point::new(0, 0));
        if !fits(screen) && !fits(Size::new(screen.h, screen.w)) {
            return Err(SetupError::DoesNotFit { screen, memory });
        }
        let layout = Layout::new(screen, setup.mode);
        Ok(Self {
            tracker: Tracker::new(layout),
            memory: std::vec![0; layout.band_words() + layout.record_words()],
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
        while let Some(part) = update.next_part(u32::MAX) {
            bytes += part.area.bytes();
            match self.windows.last_mut() {
                Some(window) if !part.opens_window => window.h += part.area.height() as i32,
                _ => self.windows.push(part.area.into()),
            }
        }
        update.finish();

        let windows = self.windows.len() as u32;
        let cost = Cost::new(bytes, windows);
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

/// The cost of a run of frames. It displays as a short report.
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
        let (mean_fps, worst_fps) = (setup.fps(mean), setup.fps(worst));
        write!(
            f,
            "\n  mean  {mean:>6} bytes in {windows:.1} windows; the bus allows {mean_fps:.1} fps"
        )?;
        write!(f, "\n  worst {worst:>6} bytes; the bus allows {worst_fps:.1} fps")
    }
}
