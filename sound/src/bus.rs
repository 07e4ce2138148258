//! The sums that voices are added into, and their way out as samples.

use crate::kernels;

/// The bits below the point in a sum.
pub(crate) const SUM_BITS: u32 = 8;

/// How many sums there are. A microcontroller trades a little speed for RAM.
const SUMS: usize = if cfg!(target_os = "none") { 128 } else { 1024 };

/// The form of the samples that a mixer makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    pub(crate) rate: u32,
    pub(crate) stereo: bool,
    pub(crate) interpolates: bool,
}

impl Output {
    /// Left and right in turn, at `rate` frames a second: from 4,000 to 384,000.
    pub const fn stereo(rate: u32) -> Self {
        Self { stereo: true, ..Self::mono(rate) }
    }

    /// One channel, at `rate` samples a second: from 4,000 to 384,000.
    pub const fn mono(rate: u32) -> Self {
        let rate = match rate {
            ..4_000 => 4_000,
            384_000.. => 384_000,
            _ => rate,
        };
        Self { rate, stereo: false, interpolates: true }
    }

    /// Repeats or skips samples to change a pitch, where the default draws lines between them. That
    /// sounds rougher, and on a microcontroller takes about half the time.
    #[must_use]
    pub const fn without_interpolation(self) -> Self {
        Self { interpolates: false, ..self }
    }

    /// Frames a second.
    pub const fn rate(self) -> u32 {
        self.rate
    }

    /// The samples in a frame: 1 or 2.
    pub const fn channels(self) -> usize {
        1 << self.stereo as u32
    }

    /// How many whole frames `samples` make. This spares a division where there is no divider.
    pub(crate) fn frames(self, samples: usize) -> usize {
        samples >> u32::from(self.stereo)
    }

    /// A change of volume is spread over 2 to the power of this many frames, about 1.5 ms.
    pub(crate) fn ramp_bits(self) -> u32 {
        match self.rate {
            ..16_000 => 4,
            16_000..32_000 => 5,
            _ => 6,
        }
    }
}

/// The next frames of the output, so far as they are known.
pub(crate) struct Bus {
    pub output: Output,
    sums: [i32; SUMS],
    /// How many sums may not be 0.
    used: usize,
}

impl Bus {
    pub const fn new(output: Output) -> Self {
        Self { output, sums: [0; SUMS], used: 0 }
    }

    /// The most frames that it holds.
    pub fn capacity(&self) -> usize {
        self.output.frames(SUMS)
    }

    /// The sums of the next `frames` frames.
    pub fn sums(&mut self, frames: usize) -> &mut [i32] {
        let len = frames * self.output.channels();
        self.used = self.used.max(len);
        &mut self.sums[..len]
    }

    /// The sums that a voice fades out into when it is stopped. It does so at once, ahead of the
    /// others, so that its place is free for the next sound.
    pub fn ramp_sums(&mut self) -> &mut [i32] {
        self.sums(1 << self.output.ramp_bits())
    }

    /// Moves the first sums into `out`. Those that are too loud are clipped.
    pub fn drain(&mut self, out: &mut [i16]) {
        kernels::drain(&mut self.sums[..out.len()], out);
        let ahead = self.used.saturating_sub(out.len());
        for index in 0..ahead {
            self.sums[index] = core::mem::take(&mut self.sums[out.len() + index]);
        }
        self.used = ahead;
    }
}
