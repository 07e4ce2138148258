//! The inner loops: adding a stretch of PCM into the sums. Every kernel gives the same result.

mod scalar;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector;

/// A processor with no vector unit leaves everything to the scalar kernels.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
mod vector {
    pub fn mix(_: &super::Run<'_>, _: &mut [i32]) -> usize {
        0
    }
}

pub(crate) use self::scalar::{add, between, drain};
use crate::bus::SUM_BITS;
use crate::{Output, Volume};

/// The bits below the point in a position or a step.
pub(crate) const FRACTION_BITS: u32 = 16;

/// A step that plays every frame once.
pub(crate) const UNIT_STEP: u32 = 1 << FRACTION_BITS;

/// What turns a sample times a volume into a sum.
const PRODUCT_SHIFT: u32 = Volume::BITS - SUM_BITS;

/// How PCM frames are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    Mono8,
    Mono16,
    Stereo8,
    Stereo16,
}

impl Layout {
    pub fn new(sixteen_bits: bool, stereo: bool) -> Self {
        match (sixteen_bits, stereo) {
            (false, false) => Self::Mono8,
            (true, false) => Self::Mono16,
            (false, true) => Self::Stereo8,
            (true, true) => Self::Stereo16,
        }
    }

    pub fn frame_bytes(self) -> usize {
        match self {
            Self::Mono8 => 1,
            Self::Mono16 | Self::Stereo8 => 2,
            Self::Stereo16 => 4,
        }
    }

    /// The left and right samples of one frame, on a scale of 16 bits. Past the end they are 0.
    #[inline]
    pub fn frame(self, data: &[u8], index: u32) -> [i32; 2] {
        let index = index as usize;
        let frame = match self {
            Self::Mono8 => data.as_chunks().0.get(index).map(scalar::read::<1, 1>),
            Self::Mono16 => data.as_chunks().0.get(index).map(scalar::read::<2, 1>),
            Self::Stereo8 => data.as_chunks().0.get(index).map(scalar::read::<2, 2>),
            Self::Stereo16 => data.as_chunks().0.get(index).map(scalar::read::<4, 2>),
        };
        frame.unwrap_or_default()
    }
}

/// A stretch of a sound, over which nothing changes but the position.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub data: &'a [u8],
    pub layout: Layout,
    /// Where the first frame of output is taken from.
    pub position: u32,
    pub step: u32,
    pub volumes: [i32; 2],
    pub output: Output,
}

impl Run<'_> {
    /// Whether any position falls between two frames that are both heard.
    fn interpolates(&self) -> bool {
        self.output.interpolates && !(self.position | self.step).is_multiple_of(UNIT_STEP)
    }

    /// Adds itself to `sums`, unless its data is too short.
    pub fn mix(mut self, sums: &mut [i32]) {
        let done = vector::mix(&self, sums);
        self.position += self.step * done as u32;
        scalar::mix(&self, &mut sums[done * self.output.channels()..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_and_scalar_kernels_agree() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let data = [(); 1_600].map(|()| [0, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..5)]);
            let steps = [UNIT_STEP, rng.u32(..2 * UNIT_STEP), rng.u32(..6 * UNIT_STEP)];
            let positions = [0, rng.u32(..UNIT_STEP)];
            let mut run = Run {
                data: &data,
                layout: Layout::new(rng.bool(), rng.bool()),
                position: rng.choice(positions).unwrap(),
                step: rng.choice(steps).unwrap(),
                volumes: [rng.i32(0..65_536), rng.i32(0..65_536)],
                output: Output { interpolates: rng.bool(), ..Output::stereo(44_100) },
            };
            let (mut expected, mut found, len) = ([7; 128], [7; 128], 2 * rng.usize(..=64));
            let frames = (run.position + run.step * len as u32 / 2) / UNIT_STEP + 2;
            run.data = &data[..frames as usize * run.layout.frame_bytes()];
            scalar::mix(&run, &mut expected[..len]);
            run.mix(&mut found[..len]);
            assert_eq!(found, expected);
        }
    }
}
