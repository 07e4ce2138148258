//! A recorded sound that is playing, as an effect or as the music.

use bblit_pack::sound::qoa::{self, Predictor};
use bblit_pack::sound::{Codec, Sound};

use crate::bus::Bus;
use crate::kernels::{FRACTION_BITS, Layout};
use crate::voice::{MAX_STEP, Span, Voice, offset_in};
use crate::{Output, Pan, Pitch, Volume};

/// How many samples are decoded at a time, onto the stack.
const DECODED: usize = if cfg!(target_os = "none") { 128 } else { 1024 };
const _: () = assert!(DECODED / 2 > (MAX_STEP >> FRACTION_BITS) as usize + 4);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recording {
    voice: Voice,
    /// Where the samples start in the payload.
    start: u32,
    rate: u32,
    /// In 256ths.
    own_volume: u16,
    decoder: Option<Decoder>,
}

impl Recording {
    /// Starts the sound in `payload`, silent and at its own pitch.
    pub fn new(payload: &[u8], looping: bool, output: Output) -> Result<Self, bblit_pack::Error> {
        let Sound { header, data } = Sound::parse(payload)?;
        let layout = Layout::new(header.codec != Codec::Pcm8, header.stereo);
        let span = match looping && header.loop_start < header.loop_end {
            true => Span { layout, end: header.loop_end, loop_start: header.loop_start },
            false => Span { layout, end: header.frames, loop_start: header.frames },
        };
        let mut recording = Self {
            voice: Voice::new(span, 0),
            start: offset_in(payload, data),
            rate: header.rate,
            own_volume: header.volume,
            decoder: (header.codec == Codec::Qoa).then(|| Decoder::new(data, span)),
        };
        recording.set_pitch(Pitch::NORMAL, output);
        Ok(recording)
    }

    pub fn is_on(&self) -> bool {
        self.voice.is_on()
    }

    pub fn set_pitch(&mut self, pitch: Pitch, output: Output) {
        self.voice.set_frequency(u64::from(self.rate) * u64::from(pitch.0), output);
    }

    pub fn set_volume(&mut self, volume: Volume, pan: Pan, output: Output) {
        self.voice.set_volumes(pan.split(volume.scaled(self.own_volume, 8)), output);
    }

    /// Fades out into the bus. If it is mixed again, it fades back in from where it was.
    pub fn hush(&mut self, payload: &[u8], bus: &mut Bus) {
        let output = bus.output;
        Self { voice: self.voice.hush(output), ..*self }.mix(payload, bus.ramp_sums(), output);
    }

    /// Adds its next frames to `sums`.
    pub fn mix(&mut self, payload: &[u8], sums: &mut [i32], output: Output) {
        let data = payload.get(self.start as usize..).unwrap_or_default();
        match &mut self.decoder {
            Some(decoder) => decoder.mix(&mut self.voice, data, sums, output),
            None => self.voice.mix(data, sums, output),
        }
    }
}

/// Turns QOA into the PCM that a voice is about to need, following the loop itself.
#[derive(Clone, Copy, Debug)]
struct Decoder {
    predictors: [Predictor; 2],
    /// The next frame to decode.
    frame: u32,
    /// The frame that the voice is at and the one after it, which have been decoded already.
    current: [[u8; 2]; 4],
}

impl Decoder {
    fn new(data: &[u8], span: Span) -> Self {
        let mut current = [[0; 2]; 4];
        let mut decoder = Self { predictors: [Predictor::START; 2], frame: 0, current };
        decoder.decode(data, span, &mut current[..2 * channels(span)]);
        Self { current, ..decoder }
    }

    /// Fills `out` with the next frames. Those past the end are left alone.
    fn decode(&mut self, data: &[u8], span: Span, mut out: &mut [[u8; 2]]) {
        let predictors = &mut self.predictors[..channels(span)];
        while !out.is_empty() {
            if self.frame >= span.end {
                if span.loop_start >= span.end {
                    return;
                }
                self.frame = span.loop_start;
                for (channel, predictor) in predictors.iter_mut().enumerate() {
                    *predictor = Predictor::at_loop_start(data, channel);
                }
            }
            let frames = (out.len() / predictors.len()).min((span.end - self.frame) as usize);
            let (now, later) = out.split_at_mut(frames * predictors.len());
            qoa::decode(data, predictors, self.frame, now);
            (self.frame, out) = (self.frame + frames as u32, later);
        }
    }

    /// Points `voice` at one piece of decoded PCM after another.
    #[inline(never)]
    fn mix(&mut self, voice: &mut Voice, data: &[u8], sums: &mut [i32], output: Output) {
        let (span, channels) = (voice.span, channels(voice.span));
        let loops = span.loop_start < span.end;
        let room = (DECODED / channels - 3) as u32;
        let frames_at_once = ((room << FRACTION_BITS) / voice.step().max(1)).min(1024) as usize;
        let mut decoded = [[0; 2]; DECODED];
        for sums in sums.chunks_mut(frames_at_once * output.channels()) {
            let frames = voice.frames_passed(output.frames(sums.len())) + 2;
            let (current, ahead) = decoded[..frames as usize * channels].split_at_mut(2 * channels);
            current.copy_from_slice(&self.current[..2 * channels]);
            self.decode(data, span, ahead);

            // In a loop, only the decoder knows the place.
            let before = if loops { 0 } else { voice.frame };
            let end = if loops { frames } else { frames.min(span.end - before) };
            (voice.span, voice.frame) = (Span { end, loop_start: end, ..span }, 0);
            voice.mix(decoded.as_flattened(), sums, output);
            let reached = &decoded[voice.frame as usize * channels..];
            self.current[..2 * channels].copy_from_slice(&reached[..2 * channels]);
            (voice.span, voice.frame) = (span, before + voice.frame);
        }
    }
}

fn channels(span: Span) -> usize {
    if span.layout == Layout::Stereo16 { 2 } else { 1 }
}
