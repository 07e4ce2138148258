//! Kernels that take eight samples at a time, into stereo.
//!
//! Four samples and their successors lie close together, unless the pitch is very high. So one load
//! of 16 bytes and one shuffle fetch them all, where a scalar kernel needs eight loads.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i32x8, u8x16};

use super::{FRACTION_BITS, Layout, PRODUCT_SHIFT, Run, UNIT_STEP};

const LANES: usize = 8;
/// The bytes that one shuffle can choose from.
const WINDOW: usize = 16;

/// Mixes as many whole vectors as it can, and returns how many frames that was.
pub(super) fn mix(run: &Run<'_>, sums: &mut [i32]) -> usize {
    if !run.output.stereo {
        return 0;
    }
    let level = Level::try_detect().unwrap_or(Level::baseline());
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = level.as_avx2() {
        return mix_with(simd, run, sums);
    }
    #[cfg(target_arch = "x86_64")]
    let simd = level.as_sse4_2();
    #[cfg(target_arch = "aarch64")]
    let simd = level.as_neon();
    #[cfg(target_arch = "wasm32")]
    let simd = level.as_wasm_simd128();
    simd.map_or(0, |simd| mix_with(simd, run, sums))
}

fn mix_with<S: Simd>(simd: S, run: &Run<'_>, sums: &mut [i32]) -> usize {
    simd.vectorize(
        #[inline(always)]
        || match (run.layout, run.interpolates()) {
            (Layout::Mono8 | Layout::Mono16, false) => kernel::<S, 1, false>(simd, run, sums),
            (Layout::Mono8 | Layout::Mono16, true) => kernel::<S, 1, true>(simd, run, sums),
            (_, false) => kernel::<S, 2, false>(simd, run, sums),
            (_, true) => kernel::<S, 2, true>(simd, run, sums),
        },
    )
}

/// `FROM` is the source's channels. A lane holds one sample of one of them.
#[inline(always)]
fn kernel<S: Simd, const FROM: usize, const INTERPOLATES: bool>(
    simd: S,
    run: &Run<'_>,
    sums: &mut [i32],
) -> usize {
    let Run { data, mut position, step, volumes, .. } = *run;
    let frame_bytes = run.layout.frame_bytes();
    let (sample_bytes, frames_in_half) = (frame_bytes / FROM, (LANES / 2 / FROM) as u32);
    let furthest = (UNIT_STEP - 1 + step * (frames_in_half - 1)) >> FRACTION_BITS;
    if (furthest as usize + 2) * frame_bytes > WINDOW {
        return 0;
    }

    // Each lane takes its sample into its low half, and the next frame's into its high half.
    let first_bytes = i32x8::from_fn(simd, |lane| {
        let low = lane % FROM * sample_bytes;
        let high = low + sample_bytes - 1;
        i32::from_le_bytes([low, high, low + frame_bytes, high + frame_bytes].map(|i| i as u8))
    });
    let sample_bits = i32x8::splat(simd, if sample_bytes == 1 { !0x00ff_00ff } else { !0 });
    let frame_stride = i32x8::splat(simd, 0x0101_0101 * frame_bytes as i32);
    let steps = i32x8::from_fn(simd, |lane| (step * (lane % (LANES / 2) / FROM) as u32) as i32);
    let volumes = i32x8::from_fn(simd, |lane| volumes[lane % 2]);

    let mut done = 0;
    for sums in sums.chunks_exact_mut(2 * LANES / FROM) {
        let starts = [position, position + step * frames_in_half];
        let window = |start: u32| {
            data.get((start >> FRACTION_BITS) as usize * frame_bytes..)?.first_chunk::<WINDOW>()
        };
        let (Some(low), Some(high)) = (window(starts[0]), window(starts[1])) else { break };
        let bytes = u8x16::load_array_ref(simd, low).combine(u8x16::load_array_ref(simd, high));
        let fraction = |start: u32| fearless_simd::i32x4::splat(simd, (start % UNIT_STEP) as i32);
        let positions = fraction(starts[0]).combine(fraction(starts[1])) + steps;
        let order = (positions >> FRACTION_BITS) * frame_stride + first_bytes;
        let pairs = bytes.swizzle_dyn_within_blocks(order.to_bytes()).bitcast::<i32x8<S>>();
        let pairs = pairs & sample_bits;

        let mut samples = (pairs << 16) >> 16;
        if INTERPOLATES {
            let fractions = (positions >> 1) & 0x7fff;
            samples += (((pairs >> 16) - samples) * fractions) >> 15;
        }
        let (first, second) =
            if FROM == 1 { samples.interleave(samples) } else { (samples, samples) };
        for (sums, samples) in sums.chunks_exact_mut(LANES).zip([first, second]) {
            (i32x8::from_slice(simd, sums) + ((samples * volumes) >> PRODUCT_SHIFT))
                .store_slice(sums);
        }
        position += 2 * step * frames_in_half;
        done += LANES / FROM;
    }
    done
}
