//! One channel of a song: its notes, and the voice that plays them.

use bblit_pack::music::{Cell, Effect, Note, Op, Rules};
use bblit_pack::sound::{Codec, Sound};

use super::effects::Memory;
use super::waves::{Oscillator, Progress};
use super::{MAX_VOLUME, Tick, pitch};
use crate::bus::Bus;
use crate::kernels::Layout;
use crate::voice::{Span, Voice, offset_in};
use crate::{Output, Volume};

/// Stands for no sample. No song has so many.
const NO_SAMPLE: u16 = u16::MAX;

/// A side's share of the volume, in 256ths, by how far the pan is from the other side. It is a square
/// root, so that the power stays the same.
static SHARES: [u8; 256] = {
    let (mut table, mut pan) = ([0; 256], 0);
    while pan < 256 {
        table[pan] = (256 * pan).isqrt() as u8;
        pan += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Channel {
    voice: Voice,
    /// Where the voice's samples start in the payload.
    start: u32,
    pub cell: Cell,
    /// The instrument that the next note gets.
    next_instrument: u8,
    /// What the last note was played with.
    pub instrument: u8,
    sample: u16,
    key: u8,
    pub finetune: i8,
    /// Whether the voice is to go over to the loop of `sample`, when it gets to its own.
    is_swapping: bool,
    /// 0 until there has been a note.
    pub period: u16,
    /// Where a portamento is going, or 0.
    pub goal: u16,
    pub volume: u8,
    pub pan: u8,
    /// What this tick's effects add to the period and the volume, for this tick alone.
    pub period_change: i16,
    pub volume_change: i8,
    pub vibrato: Oscillator,
    pub tremolo: Oscillator,
    pub progress: Progress,
    pub memory: Memory,
    /// The volume and pan with everything in the channel applied.
    heard_volume: u16,
    heard_pan: u8,
}

impl Channel {
    pub fn new(rules: Rules, index: usize) -> Self {
        // An Amiga has its channels left, right, right and left. Halfway is kinder to headphones.
        let pan = match rules {
            Rules::XmLinear | Rules::XmAmiga => 128,
            Rules::Mod | Rules::ProTracker => [64, 192, 192, 64][index % 4],
        };
        Self { pan, sample: NO_SAMPLE, ..Self::default() }
    }

    /// Acts on the cell's note and instrument.
    pub fn strike(&mut self, tick: &mut Tick<'_>) {
        let Cell { note, instrument, column, effect } = self.cell;
        if instrument != 0 {
            self.next_instrument = instrument;
        }
        let slides = column.0 == Op::Portamento
            || matches!(effect.0, Op::Portamento | Op::PortamentoAndVolumeSlide);
        let is_release = note == Note::Release || effect == Effect(Op::Release, 0);
        let is_played = matches!(note, Note::Key(_)) && !slides;
        if tick.is_mod() && instrument != 0 && !is_played {
            self.change_sample(tick);
        }
        match note {
            _ if is_release => self.release(tick),
            // With no note to slide from, a MOD plays this one, and an XM stays silent.
            Note::Key(key) if slides && (self.period != 0 || !tick.is_mod()) => {
                self.aim_at(key, tick)
            }
            Note::Key(key) => self.play(key, tick),
            _ => {}
        }
        if instrument != 0 {
            if let Some((sample, _)) = tick.song.sample(self.sample) {
                self.volume = sample.volume.min(MAX_VOLUME);
                self.pan = sample.pan.unwrap_or(self.pan);
            }
            if !is_release && !tick.is_mod() {
                self.restart_instrument();
            }
        }
    }

    /// Starts the envelopes and the oscillators again.
    pub fn restart_instrument(&mut self) {
        self.progress = Progress::default();
        self.vibrato.restart();
        self.tremolo.restart();
        self.memory.restart_counts();
    }

    pub fn release(&mut self, tick: &Tick<'_>) {
        self.progress.is_released = true;
        if tick.song.instrument(self.instrument).is_none_or(|it| it.volume.levels.is_empty()) {
            self.volume = 0;
        }
    }

    fn choose_sample(&mut self, tick: &Tick<'_>) {
        self.instrument = self.next_instrument;
        let instrument = tick.song.instrument(self.instrument);
        self.sample = instrument.and_then(|it| it.sample_for(self.key)).unwrap_or(NO_SAMPLE);
    }

    /// In a MOD, an instrument with no new note takes over the channel at once.
    fn change_sample(&mut self, tick: &Tick<'_>) {
        let old = self.sample;
        self.choose_sample(tick);
        self.finetune = tick.song.sample(self.sample).map_or(0, |(sample, _)| sample.finetune);
        self.is_swapping |= tick.rules() == Rules::ProTracker && self.sample != old;
    }

    fn aim_at(&mut self, key: u8, tick: &Tick<'_>) {
        let transpose = tick.song.sample(self.sample).map_or(0, |(sample, _)| sample.transpose);
        self.goal =
            pitch::period(tick.rules(), i32::from(key) + i32::from(transpose), self.finetune);
    }

    fn play(&mut self, key: u8, tick: &mut Tick<'_>) {
        self.key = key;
        self.choose_sample(tick);
        let Some((sample, sound)) = tick.song.sample(self.sample) else {
            return self.stop(tick);
        };
        let key = i32::from(key) + i32::from(sample.transpose);
        if !(0..120).contains(&key) {
            return;
        }
        let Effect(op, value) = self.cell.effect;
        self.finetune = if op == Op::Finetune { value as i8 } else { sample.finetune };
        self.period = pitch::period(tick.rules(), key, self.finetune);
        if tick.is_mod() {
            self.vibrato.restart();
            self.tremolo.restart();
        }
        let offset = if op == Op::Offset { 256 * u32::from(self.memory.offset(value)) } else { 0 };
        let frame = match offset < sample.frames {
            true => offset,
            false if tick.is_mod() => sound.header.loop_start,
            false => u32::MAX,
        };
        self.start_voice(sound, frame, tick);
    }

    /// Plays the last key again.
    pub fn replay(&mut self, tick: &mut Tick<'_>) {
        if self.period != 0 {
            let period = self.period;
            self.play(self.key, tick);
            // A MOD restarts only the sample, and keeps any slide.
            if tick.is_mod() {
                self.period = period;
            }
        }
    }

    fn start_voice(&mut self, Sound { header, data }: Sound<'_>, frame: u32, tick: &mut Tick<'_>) {
        self.stop(tick);
        let layout = Layout::new(header.codec != Codec::Pcm8, header.stereo);
        let span = Span { layout, end: header.loop_end, loop_start: header.loop_start };
        (self.voice, self.start) = (Voice::new(span, frame), offset_in(tick.payload, data));
    }

    fn stop(&mut self, tick: &mut Tick<'_>) {
        self.hush(tick.payload, tick.bus);
        (self.voice, self.is_swapping) = (Voice::default(), false);
    }

    /// Applies the instrument and this tick's passing changes, and sets the voice's pitch.
    pub fn finish_tick(&mut self, tick: &mut Tick<'_>) {
        let is_in_loop = !self.voice.is_playing() || self.voice.frame >= self.voice.span.loop_start;
        if self.is_swapping && is_in_loop && self.period != 0 {
            match tick.song.sample(self.sample) {
                Some((_, sound)) => self.start_voice(sound, sound.header.loop_start, tick),
                None => self.stop(tick),
            }
        }
        let period_change = i32::from(core::mem::take(&mut self.period_change));
        let volume = self.volume.saturating_add_signed(core::mem::take(&mut self.volume_change));
        let volume = if self.memory.is_silenced { 0 } else { volume };
        if self.period == 0 {
            return;
        }
        let shaping =
            self.progress.advance(&tick.song.instrument(self.instrument).unwrap_or_default());
        self.heard_volume = (u32::from(volume.min(MAX_VOLUME)) * shaping.volume / 128) as u16;
        let room = i32::from(self.pan.min(255 - self.pan));
        self.heard_pan = (i32::from(self.pan) + shaping.pan * room / 64) as u8;
        let period = (i32::from(self.period) + period_change + shaping.period).clamp(1, 32_000);
        self.voice.set_frequency(pitch::frequency(tick.rules(), period as u16), tick.bus.output);
    }

    /// Sets the voice's volumes, with `volume` on top of the channel's own.
    pub fn update_volume(&mut self, volume: Volume, output: Output) {
        let volume = volume.times(Volume(self.heard_volume));
        let side = |pan: u8| volume.scaled(SHARES[usize::from(pan)].into(), 8);
        let mirrored = self.heard_pan.max(1).wrapping_neg();
        self.voice.set_volumes([side(mirrored), side(self.heard_pan)], output);
    }

    /// Fades out into the bus. If it is mixed again, it fades back in from where it was.
    pub fn hush(&mut self, payload: &[u8], bus: &mut Bus) {
        let (output, data) = (bus.output, self.data(payload));
        if self.voice.is_on() {
            self.voice.hush(output).mix(data, bus.ramp_sums(), output);
        }
    }

    pub fn mix(&mut self, payload: &[u8], sums: &mut [i32], output: Output) {
        self.voice.mix(self.data(payload), sums, output);
    }

    fn data<'a>(&self, payload: &'a [u8]) -> &'a [u8] {
        payload.get(self.start as usize..).unwrap_or_default()
    }
}
