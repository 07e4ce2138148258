//! What each effect command does, on the first tick of its row and on the others.

use bblit_pack::music::{Effect, Note, Op};

use super::channel::Channel;
use super::{MAX_VOLUME, Tick, pitch};

/// The periods in one unit of a slide, which is one of an Amiga's.
const SLIDE_UNIT: i32 = 4;

/// The commands that reuse their last value when they are given 0.
const REMEMBERED: [Op; 15] = [
    Op::SlideUp,
    Op::SlideDown,
    Op::Portamento,
    Op::Offset,
    Op::VolumeSlide,
    Op::FineSlideUp,
    Op::FineSlideDown,
    Op::FineVolumeUp,
    Op::FineVolumeDown,
    Op::GlobalVolumeSlide,
    Op::PanSlide,
    Op::MultiRetrigger,
    Op::Tremor,
    Op::ExtraFineSlideUp,
    Op::ExtraFineSlideDown,
];

/// What a channel's effects keep from one row to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memory {
    values: [u8; REMEMBERED.len()],
    is_glissando: bool,
    ticks_since_retrigger: u8,
    /// Whether the tremor is in the part of its cycle that sounds, and for how many more ticks.
    is_tremor_on: bool,
    tremor_ticks_left: u8,
    /// A tremor that ends in silence leaves the channel so, until its volume is next changed.
    pub is_silenced: bool,
}

impl Memory {
    /// The value that `op` acts with when it is given `value`.
    fn recall(&mut self, op: Op, value: u8) -> u8 {
        let op = match op {
            Op::PortamentoAndVolumeSlide | Op::VibratoAndVolumeSlide => Op::VolumeSlide,
            _ => op,
        };
        let Some(index) = REMEMBERED.iter().position(|&it| it == op) else { return value };
        // The halves of this one are remembered apart.
        let parts: &[u8] = if op == Op::MultiRetrigger { &[0xf0, 0x0f] } else { &[0xff] };
        for part in parts.iter().filter(|&part| value & part != 0) {
            self.values[index] = self.values[index] & !part | value & part;
        }
        self.values[index]
    }

    fn step_tremor(&mut self, value: u8) {
        self.tremor_ticks_left = self.tremor_ticks_left.checked_sub(1).unwrap_or_else(|| {
            self.is_tremor_on ^= true;
            if self.is_tremor_on { value >> 4 } else { value & 15 }
        });
        self.is_silenced = !self.is_tremor_on;
    }

    pub fn offset(&mut self, value: u8) -> u8 {
        self.recall(Op::Offset, value)
    }

    pub fn restart_counts(&mut self) {
        (self.ticks_since_retrigger, self.tremor_ticks_left) = (0, 0);
        (self.is_tremor_on, self.is_silenced) = (false, false);
    }
}

/// `level`, moved up by the high half of `value`, or else down by the low half.
fn slide_level(level: u8, value: u8, max: u8) -> u8 {
    match value >> 4 {
        0 => level.saturating_sub(value),
        up => level.saturating_add(up).min(max),
    }
}

impl Channel {
    /// Plays the first tick of the row that is in `cell`.
    pub fn start_row(&mut self, tick: &mut Tick<'_>) {
        if self.cell == Default::default() {
            return;
        }
        let Effect(op, value) = &mut self.cell.effect;
        *value = self.memory.recall(*op, *value);
        if !matches!(self.cell.effect, Effect(Op::Delay, 1..)) {
            self.strike(tick);
            self.act_once(self.cell.column, tick);
            self.act_once(self.cell.effect, tick);
        }
    }

    /// Plays any other tick.
    pub fn continue_row(&mut self, tick: &mut Tick<'_>) {
        self.act_again(self.cell.column, tick);
        self.act_again(self.cell.effect, tick);
    }

    fn act_once(&mut self, Effect(op, value): Effect, tick: &mut Tick<'_>) {
        let amount = i32::from(value);
        match op {
            Op::Volume => self.set_volume(value),
            Op::FineVolumeUp => self.set_volume(self.volume.saturating_add(value)),
            Op::FineVolumeDown => self.set_volume(self.volume.saturating_sub(value)),
            Op::Pan => self.pan = value,
            Op::FineSlideUp => self.slide(-SLIDE_UNIT * amount, tick),
            Op::FineSlideDown => self.slide(SLIDE_UNIT * amount, tick),
            Op::ExtraFineSlideUp => self.slide(-amount, tick),
            Op::ExtraFineSlideDown => self.slide(amount, tick),
            Op::Portamento => {
                self.memory.recall(op, value);
                self.keep_to_semitones(tick);
            }
            Op::PortamentoAndVolumeSlide => self.keep_to_semitones(tick),
            Op::Glissando => self.memory.is_glissando = value != 0,
            Op::Vibrato => {
                self.vibrato.set(value);
                self.apply_vibrato();
            }
            Op::VibratoAndVolumeSlide => self.apply_vibrato(),
            Op::VibratoSpeed => self.vibrato.set(value << 4),
            Op::VibratoWave => self.vibrato.wave = value,
            Op::Tremolo => {
                self.tremolo.set(value);
                self.apply_tremolo();
            }
            Op::TremoloWave => self.tremolo.wave = value,
            Op::Cut if value == 0 => self.volume = 0,
            // In a MOD every value restarts the sample now. In an XM only 0 does.
            Op::Retrigger if self.cell.note == Note::None && tick.is_mod() == (value != 0) => {
                self.replay(tick);
            }
            Op::MultiRetrigger if self.cell.note == Note::None => self.count_retrigger(value, tick),
            Op::EnvelopePosition => {
                self.progress
                    .seek(value, &tick.song.instrument(self.instrument).unwrap_or_default());
            }
            Op::RowDelay => tick.globals.row_delay = value,
            Op::Speed => tick.globals.speed = value.max(1),
            Op::Tempo => tick.globals.tempo = value,
            Op::GlobalVolume => tick.globals.volume = value.min(MAX_VOLUME),
            _ => {}
        }
    }

    fn act_again(&mut self, Effect(op, value): Effect, tick: &mut Tick<'_>) {
        let is_due = tick.number == value;
        match op {
            Op::Arpeggio => self.arpeggio(value, tick),
            Op::SlideUp => self.slide(-SLIDE_UNIT * i32::from(value), tick),
            Op::SlideDown => self.slide(SLIDE_UNIT * i32::from(value), tick),
            Op::Portamento | Op::PortamentoAndVolumeSlide => self.portamento(tick),
            Op::Vibrato | Op::VibratoAndVolumeSlide => {
                self.apply_vibrato();
                self.vibrato.advance();
            }
            Op::Tremolo => {
                self.apply_tremolo();
                self.tremolo.advance();
            }
            Op::Tremor => self.memory.step_tremor(value),
            Op::PanSlide => self.pan = slide_level(self.pan, value, u8::MAX),
            Op::GlobalVolumeSlide => {
                tick.globals.volume = slide_level(tick.globals.volume, value, MAX_VOLUME);
            }
            Op::Retrigger if value != 0 && tick.number.is_multiple_of(value) => {
                self.replay(tick);
                self.restart_instrument();
            }
            Op::MultiRetrigger => self.count_retrigger(value, tick),
            Op::Cut if is_due => self.volume = 0,
            Op::Release if is_due => self.release(tick),
            Op::Delay if is_due && value != 0 => self.strike_late(tick),
            _ => {}
        }
        if matches!(op, Op::VolumeSlide | Op::PortamentoAndVolumeSlide | Op::VibratoAndVolumeSlide)
        {
            self.set_volume(slide_level(self.volume, value, MAX_VOLUME));
        }
    }

    fn strike_late(&mut self, tick: &mut Tick<'_>) {
        // FastTracker 2 plays the last note again if there is none to delay.
        if self.cell.note == Note::None && !tick.is_mod() {
            self.replay(tick);
        }
        self.strike(tick);
        if self.cell.note != Note::Release {
            self.restart_instrument();
        }
        self.act_once(self.cell.column, tick);
        // A row that is itself delayed has this tick again.
        self.cell.effect = Effect::default();
    }

    fn slide(&mut self, change: i32, tick: &Tick<'_>) {
        if self.period != 0 {
            self.period = pitch::slide(tick.rules(), self.period, change);
        }
    }

    fn portamento(&mut self, tick: &Tick<'_>) {
        if self.goal != 0 && self.period != 0 {
            let speed = SLIDE_UNIT as u16 * u16::from(self.memory.recall(Op::Portamento, 0));
            self.period = self.goal.clamp(self.period.saturating_sub(speed), self.period + speed);
            // A MOD forgets a goal that it has reached.
            if self.period == self.goal && tick.is_mod() {
                self.goal = 0;
            }
            self.keep_to_semitones(tick);
        }
    }

    fn keep_to_semitones(&mut self, tick: &Tick<'_>) {
        if self.memory.is_glissando {
            self.sound_above(0, tick);
        }
    }

    /// For this tick, plays the key `semitones` above the nearest.
    fn sound_above(&mut self, semitones: u8, tick: &Tick<'_>) {
        let key =
            pitch::nearest_key(tick.rules(), self.period, self.finetune) + i32::from(semitones);
        let period = pitch::period(tick.rules(), key, self.finetune);
        self.period_change = period as i16 - self.period as i16;
    }

    fn arpeggio(&mut self, value: u8, tick: &Tick<'_>) {
        // FastTracker 2 counts a row's ticks down, and its table of notes has 16 entries.
        let ticks_left = tick.globals.speed.saturating_sub(tick.number);
        let turn = match (tick.is_mod(), ticks_left) {
            (true, _) => tick.number % 3,
            (false, _) if tick.number == 0 => 0,
            (false, ..16) => ticks_left % 3,
            (false, 16) => 0,
            (false, _) => 2,
        };
        match turn {
            0 => {}
            1 => self.sound_above(value >> 4, tick),
            _ => self.sound_above(value & 15, tick),
        }
    }

    fn apply_vibrato(&mut self) {
        self.period_change = (self.vibrato.value() / 32) as i16;
    }

    fn apply_tremolo(&mut self) {
        self.volume_change = (self.tremolo.value() / 64) as i8;
    }

    fn set_volume(&mut self, volume: u8) {
        (self.volume, self.memory.is_silenced) = (volume.min(MAX_VOLUME), false);
    }

    fn count_retrigger(&mut self, value: u8, tick: &mut Tick<'_>) {
        self.memory.ticks_since_retrigger += 1;
        if self.memory.ticks_since_retrigger < value & 15 {
            return;
        }
        self.memory.ticks_since_retrigger = 0;
        let volume = self.volume;
        let changed = match value >> 4 {
            _ if self.cell.column.0 == Op::Volume => self.cell.column.1,
            step @ 1..=5 => volume.saturating_sub(1 << (step - 1)),
            6 => volume * 2 / 3,
            7 => volume / 2,
            step @ 9..=13 => volume + (1 << (step - 9)),
            14 => volume * 3 / 2,
            15 => volume * 2,
            _ => volume,
        };
        self.set_volume(changed);
        self.replay(tick);
    }
}
