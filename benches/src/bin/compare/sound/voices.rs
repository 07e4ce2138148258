//! Eight looping voices of 16-bit noise, each with its own length, pan and pitch.

use bblit::sound::{Output, wav};

pub const RATE: u32 = 44_100;
pub const VOICES: usize = 8;

/// The key of an XM that plays a sample at nearly [`RATE`].
const PLAIN_KEY: u8 = 77;

pub fn samples(voice: usize) -> Vec<i16> {
    let mut rng = fastrand::Rng::with_seed(voice as u64);
    (0..5_000 + 1_777 * voice).map(|_| rng.i16(-8_000..8_000)).collect()
}

/// From 0, on the left, to 255.
pub fn pan(voice: usize) -> u8 {
    16 + 31 * voice as u8
}

/// From 17 semitones below the plain key to 11 above.
fn key(voice: usize) -> u8 {
    PLAIN_KEY - 17 + 4 * voice as u8
}

/// The speed at which its key plays it.
pub fn pitch(voice: usize) -> f32 {
    8_363.0 * libm::exp2f((f32::from(key(voice)) - 48.0) / 12.0) / RATE as f32
}

pub fn as_wav(voice: usize) -> Vec<u8> {
    let samples = samples(voice);
    let header = wav::header(Output::mono(RATE), samples.len() as u32);
    header.into_iter().chain(samples.into_iter().flat_map(i16::to_le_bytes)).collect()
}

/// A song that holds them all, with the longest ticks and rows, so that it has little else to do.
pub fn as_xm() -> Vec<u8> {
    let padded = |len: usize, parts: &[&[u8]]| {
        let mut bytes = parts.concat();
        bytes.resize(len, 0);
        bytes
    };
    let count = VOICES as u8;
    let mut file = padded(37, &[b"Extended Module: "]);
    file.extend(padded(21, &[b"\x1aFastTracker v2.00   "]));
    file.extend(padded(
        278,
        &[&[4, 1, 20, 1, 0, 0, 1, 0, 0, 0, count, 0, 1, 0, count, 0, 1, 0, 31, 0, 32]],
    ));
    let empty_rows = [0x80; 255 * VOICES];
    file.extend([9, 0, 0, 0, 0, 0, 1]);
    file.extend(((5 * VOICES + empty_rows.len()) as u16).to_le_bytes());
    file.extend((0..VOICES).flat_map(|voice| [key(voice) + 1, voice as u8 + 1, 0, 0, 0]));
    file.extend(empty_rows);
    for voice in 0..VOICES {
        let samples = samples(voice);
        let bytes = (2 * samples.len() as u32).to_le_bytes();
        file.extend(padded(263, &[&[7, 1], &[0; 25], &[1, 0, 40]]));
        // At half volume, in 16 bits, and looping all the way round.
        file.extend(padded(40, &[&bytes, &[0; 4], &bytes, &[32, 0, 0x11, pan(voice)]]));
        let before = [0].into_iter().chain(samples.iter().copied());
        file.extend(
            samples.iter().zip(before).flat_map(|(now, before)| (now - before).to_le_bytes()),
        );
    }
    file
}
