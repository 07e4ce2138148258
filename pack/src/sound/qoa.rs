//! The codec of long recordings: the slices of QOA, the Quite OK Audio format, without its frames.
//!
//! A slice is a big-endian `u64`: four bits that choose a scale, and then three bits for each of 20
//! samples, which correct what a [`Predictor`] expects. The channels' slices take turns. Before them
//! stands each channel's predictor as it is at the start of the loop, so that looping costs nothing.

/// The samples in a slice.
pub const SLICE_SAMPLES: usize = 20;
const SLICE_BYTES: usize = 8;
const PREDICTOR_BYTES: usize = 16;

/// The correction for each scale and code.
const CORRECTIONS: [[i16; 8]; 16] = {
    // (n + 1) to the power of 2.75.
    let scales = [1, 7, 21, 45, 84, 138, 211, 304, 421, 562, 731, 928, 1157, 1419, 1715, 2048];
    let quarters = [3, 10, 18, 28];
    let mut table = [[0; 8]; 16];
    let mut i = 0;
    while i < 16 * 8 {
        let (scale, code) = (i / 8, i % 8);
        let size: i32 = (scales[scale] * quarters[code / 2] + 2) / 4;
        table[scale][code] = if code % 2 == 0 { size } else { -size } as i16;
        i += 1;
    }
    table
};

/// How many bytes one channel takes.
pub(super) fn channel_len(frames: usize) -> usize {
    PREDICTOR_BYTES + frames.div_ceil(SLICE_SAMPLES) * SLICE_BYTES
}

/// Guesses a channel's next sample from its last four, and learns from each mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Predictor {
    history: [i16; 4],
    /// In 8,192ths.
    weights: [i16; 4],
}

impl Predictor {
    /// How every channel starts: by extending the line through its last two samples.
    pub const START: Self = Self { history: [0; 4], weights: [0, 0, -(1 << 13), 1 << 14] };

    /// A channel's predictor at the start of the loop, from a sound's data.
    pub fn at_loop_start(data: &[u8], channel: usize) -> Self {
        let Some(bytes) = data.as_chunks::<PREDICTOR_BYTES>().0.get(channel) else {
            return Self::START;
        };
        let field = |i: usize| i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
        Self { history: [0, 1, 2, 3].map(field), weights: [4, 5, 6, 7].map(field) }
    }

    #[inline(always)]
    fn guess(&self) -> i32 {
        let term = |i: usize| i32::from(self.history[i]) * i32::from(self.weights[i]);
        term(0).wrapping_add(term(1)).wrapping_add(term(2)).wrapping_add(term(3)) >> 13
    }

    /// Returns the corrected guess.
    #[inline(always)]
    fn learn(&mut self, guess: i32, correction: i16) -> i16 {
        let sample = (guess + i32::from(correction)).clamp(-32_768, 32_767) as i16;
        let change = correction >> 4;
        for i in 0..4 {
            let change = if self.history[i] < 0 { -change } else { change };
            self.weights[i] = self.weights[i].wrapping_add(change);
        }
        self.history = [self.history[1], self.history[2], self.history[3], sample];
        sample
    }
}

/// Decodes whole frames from `first` on into `out`, as 16-bit PCM. There is a predictor for each
/// channel, which must have seen the frames before. Frames past the end of `data` are left alone.
pub fn decode(data: &[u8], predictors: &mut [Predictor], first: u32, out: &mut [[u8; 2]]) {
    let channels = predictors.len();
    let slices = data.get(channels * PREDICTOR_BYTES..).unwrap_or_default().as_chunks().0;
    let (first_slice, skipped) = (first as usize / SLICE_SAMPLES, first as usize % SLICE_SAMPLES);
    for (channel, stored) in predictors.iter_mut().enumerate() {
        let mut predictor = *stored;
        let (mut at, mut skipped) = (channel, skipped);
        let mut index = first_slice * channels + channel;
        while let (Some(&slice), true) = (slices.get(index), at < out.len()) {
            let bits = u64::from_be_bytes(slice);
            let corrections = &CORRECTIONS[(bits >> 60) as usize];
            let mut codes = bits << (4 + 3 * skipped);
            for _ in skipped..SLICE_SAMPLES {
                let Some(sample) = out.get_mut(at) else { break };
                let correction = corrections[(codes >> 61) as usize];
                *sample = predictor.learn(predictor.guess(), correction).to_le_bytes();
                (codes, at) = (codes << 3, at + channels);
            }
            (index, skipped) = (index + channels, 0);
        }
        *stored = predictor;
    }
}

#[cfg(feature = "writer")]
pub(super) use encoder::encode;

#[cfg(feature = "writer")]
mod encoder {
    use alloc::vec::Vec;

    use super::{CORRECTIONS, PREDICTOR_BYTES, Predictor, SLICE_SAMPLES, decode};
    use crate::sound::Header;

    /// Appends a sound's data to `out`.
    pub fn encode(header: &Header, samples: &[i16], out: &mut Vec<u8>) {
        let (channels, start) = (header.channels(), out.len());
        out.resize(start + channels * PREDICTOR_BYTES, 0);
        let mut best = [Slice::FIRST; 2];
        for frames in samples.chunks(channels * SLICE_SAMPLES) {
            for (channel, best) in best[..channels].iter_mut().enumerate() {
                *best = best.next(&frames[channel..], channels);
                out.extend(best.bits.to_be_bytes());
            }
        }

        let predictors = &mut [Predictor::START; 2][..channels];
        let mut before_loop = alloc::vec![[0; 2]; header.loop_start as usize * channels];
        decode(&out[start..], predictors, 0, &mut before_loop);
        let fields = predictors.iter().flat_map(|it| it.history.into_iter().chain(it.weights));
        for (bytes, field) in out[start..].as_chunks_mut().0.iter_mut().zip(fields) {
            *bytes = field.to_le_bytes();
        }
    }

    /// One way to store a slice, and the predictor that it leaves.
    #[derive(Clone, Copy)]
    struct Slice {
        bits: u64,
        predictor: Predictor,
        cost: u64,
    }

    impl Slice {
        const FIRST: Self = Self { bits: 0, predictor: Predictor::START, cost: 0 };

        /// The best slice to follow this one, for every `stride`th sample.
        fn next(&self, samples: &[i16], stride: usize) -> Self {
            // The last scale is likely to be good, and a good first try cuts the others short.
            let last_scale = (self.bits >> 60) as usize;
            let mut best = Self { cost: u64::MAX, ..*self };
            for scale in (0..16).map(|i| (last_scale + i) % 16) {
                best = self.next_at(scale, samples, stride, best.cost).unwrap_or(best);
            }
            best
        }

        /// The slice to follow this one at `scale`, unless it costs `limit` or more.
        fn next_at(
            &self,
            scale: usize,
            samples: &[i16],
            stride: usize,
            limit: u64,
        ) -> Option<Self> {
            let corrections = &CORRECTIONS[scale];
            let halfway =
                [0, 2, 4].map(|i| i32::from(corrections[i]) + i32::from(corrections[i + 2]));
            let mut next = Self { bits: (scale as u64) << 60, cost: 0, ..*self };
            let mut shift = 60;
            for &sample in samples.iter().step_by(stride) {
                let guess = next.predictor.guess();
                let miss = i32::from(sample) - guess;
                let size = halfway.iter().filter(|&&sum| 2 * miss.abs() > sum).count();
                let code = 2 * size + usize::from(miss < 0);
                let heard = next.predictor.learn(guess, corrections[code]);
                // Large weights are charged for, since they make the predictor unstable.
                let squares = next.predictor.weights.map(|w| u64::from(w.unsigned_abs()).pow(2));
                let excess = (squares.iter().sum::<u64>() >> 18).saturating_sub(0x8ff);
                next.cost += u64::from(sample.abs_diff(heard)).pow(2) + excess.pow(2);
                if next.cost >= limit {
                    return None;
                }
                shift -= 3;
                next.bits |= (code as u64) << shift;
            }
            Some(next)
        }
    }
}
