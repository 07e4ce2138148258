//! Hiding a scene change behind one colour.

use bblit_bitmap::{Palette, Rgb};

/// How far the whole palette has gone toward one colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fade {
    color: Rgb,
    /// How long it takes each way.
    ticks: u32,
    /// From 0, the true colours, to `ticks`.
    level: u32,
}

impl Fade {
    pub(crate) const NONE: Self = Self::new(Rgb::BLACK, 0);

    pub(super) const fn new(color: Rgb, ticks: u32) -> Self {
        Self { color, ticks, level: 0 }
    }

    /// Takes on another fade's colour and pace, from the present depth.
    pub(super) fn become_like(&mut self, other: Self) {
        let level = u64::from(self.level) * u64::from(other.ticks) / u64::from(self.ticks.max(1));
        *self = Self { level: level as u32, ..other };
    }

    /// Goes one tick darker, unless the screen is already covered.
    pub(super) fn deepen(&mut self) -> bool {
        let deepens = self.level < self.ticks;
        self.level += u32::from(deepens);
        deepens
    }

    pub(super) fn lift(&mut self) {
        self.level = self.level.saturating_sub(1);
    }

    pub(crate) fn apply(&self, palette: &mut Palette) {
        if self.level > 0 {
            palette.fade(self.color, self.level as f32 / self.ticks as f32);
        }
    }
}
