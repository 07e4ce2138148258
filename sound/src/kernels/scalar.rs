//! Kernels that take a frame at a time. Microcontrollers use nothing else.
//!
//! `BYTES` is the size of a source frame, `FROM` its channels, and `TO` those of the output.
//!
//! A run's bounds are checked once. Checking each frame took 227 cycles a sample for eight 8-bit
//! voices on a Cortex-M0+, where this takes 194.

#![expect(unsafe_code, reason = "see above")]

use super::{FRACTION_BITS, Layout, PRODUCT_SHIFT, Run};
use crate::bus::SUM_BITS;

pub(super) fn mix(run: &Run<'_>, sums: &mut [i32]) {
    match run.layout {
        Layout::Mono8 => mix_from::<1, 1>(run, sums),
        Layout::Mono16 => mix_from::<2, 1>(run, sums),
        Layout::Stereo8 => mix_from::<2, 2>(run, sums),
        Layout::Stereo16 => mix_from::<4, 2>(run, sums),
    };
}

fn mix_from<const BYTES: usize, const FROM: usize>(run: &Run<'_>, sums: &mut [i32]) -> Option<()> {
    match (run.output.stereo, run.interpolates()) {
        (false, false) => kernel::<BYTES, FROM, 1, false>(run, sums),
        (false, true) => kernel::<BYTES, FROM, 1, true>(run, sums),
        (true, false) => kernel::<BYTES, FROM, 2, false>(run, sums),
        (true, true) => kernel::<BYTES, FROM, 2, true>(run, sums),
    }
}

/// Never inlined, so that the loop has the few registers of a Cortex-M0+ to itself.
#[inline(never)]
fn kernel<const BYTES: usize, const FROM: usize, const TO: usize, const INTERPOLATES: bool>(
    run: &Run<'_>,
    sums: &mut [i32],
) -> Option<()> {
    let Run { mut position, step, volumes, .. } = *run;
    let (frames, sums) = (run.data.as_chunks::<BYTES>().0, sums.as_chunks_mut::<TO>().0);
    // The mixer keeps within these limits, under which the product cannot overflow.
    let steps = sums.len().checked_sub(1).filter(|&steps| steps < 1 << 10 && step < 1 << 22)?;
    let last = (step * steps as u32).checked_add(position)? >> FRACTION_BITS;
    frames.get(last as usize + usize::from(INTERPOLATES))?;

    // SAFETY: positions only grow, and the furthest frame that they reach has just been found.
    let frame_at = |index: usize| read::<BYTES, FROM>(unsafe { frames.get_unchecked(index) });
    for sums in sums {
        let index = (position >> FRACTION_BITS) as usize;
        let mut frame = frame_at(index);
        if INTERPOLATES {
            frame = between(frame, frame_at(index + 1), position as u16);
        }
        add(sums, frame, volumes);
        position = position.wrapping_add(step);
    }
    Some(())
}

/// A frame's left and right samples, on a scale of 16 bits.
#[inline(always)]
pub(super) fn read<const BYTES: usize, const FROM: usize>(frame: &[u8; BYTES]) -> [i32; 2] {
    let sample = |channel: usize| match BYTES / FROM {
        1 => i32::from(frame[channel] as i8) << 8,
        _ => i16::from_le_bytes([frame[2 * channel], frame[2 * channel + 1]]).into(),
    };
    [sample(0), sample(FROM - 1)]
}

/// The frame that lies `fraction` of the way from one to the next.
#[inline(always)]
pub(crate) fn between(from: [i32; 2], to: [i32; 2], fraction: u16) -> [i32; 2] {
    // The fraction gives up a bit, so that its product with any difference fits.
    let side = |i: usize| from[i] + (((to[i] - from[i]) * i32::from(fraction >> 1)) >> 15);
    [side(0), side(1)]
}

/// Adds a frame to the one or two sums of a frame of output. One sum takes the first volume.
#[inline(always)]
pub(crate) fn add(sums: &mut [i32], [left, right]: [i32; 2], volumes: [i32; 2]) {
    let add = |sum: &mut i32, sample: i32, volume: i32| {
        *sum = sum.wrapping_add((sample * volume) >> PRODUCT_SHIFT);
    };
    match sums {
        [sum] => add(sum, if left == right { left } else { (left + right) >> 1 }, volumes[0]),
        [left_sum, right_sum, ..] => {
            add(left_sum, left, volumes[0]);
            add(right_sum, right, volumes[1]);
        }
        [] => {}
    }
}

/// Turns sums into samples, clipping those that are too loud, and clears them.
pub(crate) fn drain(sums: &mut [i32], out: &mut [i16]) {
    for (sum, out) in sums.iter_mut().zip(out) {
        *out = (core::mem::take(sum) >> SUM_BITS).clamp(-32_768, 32_767) as i16;
    }
}
