//! Saving a mixer's samples as a WAV file.

use crate::Output;

/// The form in which `rcomp extract` and `--record` save sound.
pub const OUTPUT: Output = Output::stereo(44_100);

/// The most frames that a file can hold.
pub const MAX_FRAMES: u32 = (u32::MAX - 36) / 4;

/// What comes before `frames` frames, whose samples follow as little-endian bytes.
///
/// ```
/// use bblit_sound::wav;
///
/// let samples: [i16; 4] = [0, 0, 900, -900];
/// let mut file = wav::header(wav::OUTPUT, 2).to_vec();
/// file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
/// assert_eq!(file.len(), 52);
/// ```
pub fn header(output: Output, frames: u32) -> [u8; 44] {
    const PCM: u32 = 1;
    let (channels, tag) = (output.channels() as u32, |name: &[u8; 4]| u32::from_le_bytes(*name));
    let (frame_bytes, data_bytes) = (2 * channels, 2 * channels * frames.min(MAX_FRAMES));
    let words = [
        tag(b"RIFF"),
        36 + data_bytes,
        tag(b"WAVE"),
        tag(b"fmt "),
        16,
        PCM | channels << 16,
        output.rate,
        output.rate * frame_bytes,
        frame_bytes | i16::BITS << 16,
        tag(b"data"),
        data_bytes,
    ];
    core::array::from_fn(|index| words[index / 4].to_le_bytes()[index % 4])
}
