//! One stream of PCM on its way to the sums: its position, pitch, volume and loop.

use crate::kernels::{self, FRACTION_BITS, Layout, Run, UNIT_STEP};
use crate::{Output, Volume};

/// The highest pitch, in frames of the source for each of the output. It keeps a block's positions
/// within 32 bits.
pub(crate) const MAX_STEP: u32 = 48 * UNIT_STEP;

/// A sound that starts below this level needs no ramp, and so keeps its attack exactly.
const QUIET: u32 = 256;

/// The frames that a voice plays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub layout: Layout,
    /// The frame after the last.
    pub end: u32,
    /// The frame that follows the last. There is no loop unless it is before `end`.
    pub loop_start: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Off,
    /// It has made no output yet.
    Starting,
    Playing,
    /// It has run out, and holds its last frame while that fades.
    Ending,
}

/// A voice holds no bytes. Whoever owns it gives it the same ones each time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Voice {
    pub span: Span,
    pub frame: u32,
    fraction: u16,
    step: u32,
    /// The left and right volumes where the ramp began, and where it ends.
    from: [u16; 2],
    to: [u16; 2],
    ramp_left: u8,
    state: State,
}

impl Voice {
    /// A silent voice at `frame`, which is off if that is past the end.
    pub fn new(span: Span, frame: u32) -> Self {
        let state = if frame < span.end { State::Starting } else { State::Off };
        Self { span, frame, state, step: UNIT_STEP, ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.state != State::Off
    }

    /// Whether it is on, and has not run out.
    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Starting | State::Playing)
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    /// Plays `frequency` frames a second, with 16 bits below the point.
    pub fn set_frequency(&mut self, frequency: u64, output: Output) {
        if self.is_playing() {
            self.step = (frequency / u64::from(output.rate)).clamp(1, MAX_STEP.into()) as u32;
        }
    }

    /// Starts a ramp to the volumes for left and right.
    pub fn set_volumes(&mut self, [Volume(left), Volume(right)]: [Volume; 2], output: Output) {
        let to = if output.stereo { [left, right] } else { [left.midpoint(right), 0] };
        if self.is_playing() && to != self.to {
            self.ramp_to(to, output);
        }
    }

    fn ramp_to(&mut self, to: [u16; 2], output: Output) {
        let [left, right] = self.volumes(output);
        (self.from, self.to) = ([left as u16, right as u16], to);
        self.ramp_left = 1 << output.ramp_bits();
    }

    #[inline]
    fn volumes(&self, output: Output) -> [i32; 2] {
        let side = |i: usize| {
            let (from, to) = (i32::from(self.from[i]), i32::from(self.to[i]));
            to + (((from - to) * i32::from(self.ramp_left)) >> output.ramp_bits())
        };
        [side(0), side(1)]
    }

    /// Returns a copy that fades out over one ramp. If this voice goes on, it fades back in.
    pub fn hush(&mut self, output: Output) -> Self {
        let mut fading = *self;
        fading.ramp_to([0; 2], output);
        if self.state == State::Ending {
            self.state = State::Off;
        }
        (self.from, self.ramp_left) = ([0; 2], 1 << output.ramp_bits());
        fading
    }

    /// How many frames of its source it passes in `frames` of output.
    pub fn frames_passed(&self, frames: usize) -> u32 {
        (u32::from(self.fraction) + self.step * frames as u32) >> FRACTION_BITS
    }

    /// Adds its next frames to `sums`.
    pub fn mix(&mut self, data: &[u8], mut sums: &mut [i32], output: Output) {
        if self.state == State::Starting {
            self.state = State::Playing;
            let first = self.span.layout.frame(data, self.frame);
            if first.iter().all(|sample| sample.unsigned_abs() < QUIET) {
                self.ramp_left = 0;
            }
        }
        while self.is_on() && !sums.is_empty() {
            let wanted = output.frames(sums.len());
            // The last frame is interpolated towards the loop's first, which no kernel knows of.
            let plain_end = self.span.end - u32::from(output.interpolates);
            let frames = if self.ramp_left > 0 || self.frame >= plain_end {
                self.mix_singly(data, sums, output)
            } else {
                let frames = self.frames_before(plain_end, wanted);
                self.mix_run(data, &mut sums[..frames * output.channels()], output);
                self.advance(frames, output);
                frames
            };
            sums = &mut sums[frames * output.channels()..];
        }
    }

    /// How many of the next `wanted` frames of output come from before the frame `end`.
    fn frames_before(&self, end: u32, wanted: usize) -> usize {
        let left = end - self.frame;
        if self.frames_passed(wanted) < left {
            return wanted;
        }
        ((left << FRACTION_BITS) - u32::from(self.fraction)).div_ceil(self.step) as usize
    }

    fn mix_run(&self, data: &[u8], sums: &mut [i32], output: Output) {
        let layout = self.span.layout;
        let data = data.get((self.frame as usize).saturating_mul(layout.frame_bytes())..);
        if let (Some(data), false) = (data, self.to == [0; 2]) {
            let (position, volumes) = (self.fraction.into(), self.volumes(output));
            Run { data, layout, position, step: self.step, volumes, output }.mix(sums);
        }
    }

    /// Mixes the rest of a ramp, or else one frame, and returns how many frames it mixed.
    fn mix_singly(&mut self, data: &[u8], sums: &mut [i32], output: Output) -> usize {
        let Span { layout, end, loop_start } = self.span;
        let after_last = if loop_start < end { loop_start } else { end - 1 };
        let frames = usize::from(self.ramp_left.max(1)).min(output.frames(sums.len()));
        for index in 0..frames {
            let mut frame = layout.frame(data, self.frame);
            if output.interpolates {
                let next = if self.frame + 1 < end { self.frame + 1 } else { after_last };
                frame = kernels::between(frame, layout.frame(data, next), self.fraction);
            }
            let sums = &mut sums[index * output.channels()..][..output.channels()];
            kernels::add(sums, frame, self.volumes(output));
            self.ramp_left = self.ramp_left.saturating_sub(1);
            self.advance(1, output);
        }
        if self.state == State::Ending && self.ramp_left == 0 {
            self.state = State::Off;
        }
        frames
    }

    #[inline]
    fn advance(&mut self, frames: usize, output: Output) {
        let position = u32::from(self.fraction) + self.step * frames as u32;
        self.frame = self.frame.saturating_add(position >> FRACTION_BITS);
        self.fraction = position as u16;
        if self.frame >= self.span.end {
            self.pass_end(output);
        }
    }

    #[cold]
    fn pass_end(&mut self, output: Output) {
        let Span { end, loop_start, .. } = self.span;
        if loop_start < end {
            self.frame = loop_start + (self.frame - end) % (end - loop_start);
        } else {
            (self.frame, self.fraction, self.step) = (end - 1, 0, 0);
            self.state = State::Ending;
            self.ramp_to([0; 2], output);
        }
    }
}

/// Where `part` starts in `whole`, which it was cut from.
pub(crate) fn offset_in(whole: &[u8], part: &[u8]) -> u32 {
    (part.as_ptr().addr() - whole.as_ptr().addr()) as u32
}
