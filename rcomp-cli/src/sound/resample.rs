//! Changing a recording's rate.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};

use crate::Result;
use crate::source::recording::{Recording, sample_from_float};

pub fn to_rate(recording: Recording, rate: u32) -> Result<Recording> {
    let (frames, channels) = (recording.frames(), recording.channels());
    if rate == recording.rate || frames == 0 {
        return Ok(Recording { rate, ..recording });
    }
    let ratio = f64::from(rate) / f64::from(recording.rate);
    let scale = |frame: usize| (frame as f64 * ratio).round() as usize;
    let new_frames = scale(frames).max(1);
    Recording::check_len(new_frames * channels)?;

    // Processors round a sum of products in different ways. In 64 bits that stays eleven digits
    // below what is stored, so every machine makes the same pack.
    let input: Vec<f64> = recording.samples.iter().map(|&it| f64::from(it) / 32_768.0).collect();
    let input = InterleavedSlice::new(&input, channels, frames).expect("it has that many samples");
    let taps = (64.0 / ratio.min(1.0)) as usize;
    let filter = SincInterpolationParameters::new(taps, WindowFunction::BlackmanHarris2);
    let output = Async::new_sinc(ratio, 1.0, &filter, 1024, channels, FixedAsync::Input)
        .expect("the ratio is positive")
        .process_all(&input, frames, None)
        .expect("the input is as stated");

    let mut samples: Vec<_> = output.take_data().into_iter().map(sample_from_float).collect();
    samples.resize(new_frames * channels, 0);
    let repeat = recording.repeat.map(|it| scale(it.start)..scale(it.end));
    Ok(Recording { rate, samples, repeat: repeat.filter(|it| !it.is_empty()), ..recording })
}
