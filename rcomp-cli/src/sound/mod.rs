//! From recordings and modules to the payloads that games play.

mod order;
#[cfg(feature = "tools")]
pub mod render;
mod resample;
pub mod song;

use bblit_pack::sound::{Codec, FULL_VOLUME, Header, Sound};

use crate::source::Place;
use crate::source::recording::Recording;
use crate::{Problem, Result};

/// A recording of more seconds than this is compressed, unless the manifest names a codec.
const LONG_SECONDS: usize = 5;

/// The highest rate that is kept. More adds nothing that can be heard.
const HIGHEST_RATE: u32 = 48_000;

/// What the manifest can say about a sound.
#[derive(Clone, Default)]
pub struct Options {
    pub rate: Option<u32>,
    pub codec: Option<Codec>,
    pub mono: bool,
    pub volume: Option<f32>,
    /// The loop's start and end, in seconds.
    pub repeat: Option<(f64, Option<f64>, Place)>,
}

/// A sound's payload.
pub fn encode(mut recording: Recording, options: &Options) -> Result<Vec<u8>> {
    if let Some((start, end, place)) = &options.repeat {
        recording.repeat = Some(find_loop(&recording, *start, *end).map_err(|it| place.mark(it))?);
    }
    let frames = recording.samples.as_chunks().0;
    if recording.stereo && (options.mono || frames.iter().all(|[left, right]| left == right)) {
        recording.samples =
            frames.iter().map(|&[left, right]| i16::midpoint(left, right)).collect();
        recording.stereo = false;
    }
    let is_long = recording.frames() > LONG_SECONDS * recording.rate as usize;
    let codec = options.codec.unwrap_or(if is_long { Codec::Qoa } else { exact_codec(&recording) });
    let rate = options.rate.unwrap_or(recording.rate.min(HIGHEST_RATE));
    let recording = resample::to_rate(recording, rate)?;
    let volume = stored_volume(options.volume.unwrap_or(1.0));
    let mut header = Header { volume, ..header(&recording, codec) };
    if recording.repeat.is_none() {
        header.loop_start = 0;
    }
    Ok(Sound::encode(&header, &recording.samples))
}

fn find_loop(
    recording: &Recording,
    start: f64,
    end: Option<f64>,
) -> Result<std::ops::Range<usize>> {
    let (frames, rate) = (recording.frames(), f64::from(recording.rate));
    let frame = |seconds: f64| (seconds * rate).round() as usize;
    let repeat = frame(start)..end.map_or(frames, frame);
    // An end that was rounded up to a whole millisecond is the end.
    if start >= 0.0 && repeat.start < repeat.end.min(frames) && repeat.end <= frames + frame(0.001)
    {
        return Ok(repeat.start..repeat.end.min(frames));
    }
    let seconds = frames as f64 / rate;
    Err(Problem::new(format!("the loop does not lie within the sound, which lasts {seconds:.3} s"))
        .help("give its start, and then any end, in seconds"))
}

/// The smaller codec that loses nothing.
fn exact_codec(recording: &Recording) -> Codec {
    if recording.samples.iter().all(|sample| sample % 256 == 0) {
        Codec::Pcm8
    } else {
        Codec::Pcm16
    }
}

fn stored_volume(volume: f32) -> u16 {
    (volume * f32::from(FULL_VOLUME)).round() as u16
}

/// A recording with no loop gets an empty one at its end.
fn header(recording: &Recording, codec: Codec) -> Header {
    let frames = recording.frames();
    let repeat = recording.repeat.clone().unwrap_or(frames..frames);
    Header {
        codec,
        stereo: recording.stereo,
        rate: recording.rate,
        frames: frames as u32,
        loop_start: repeat.start as u32,
        loop_end: repeat.end as u32,
        volume: FULL_VOLUME,
    }
}
