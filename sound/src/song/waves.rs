//! What varies by itself while a note plays: vibrato, tremolo, envelopes and the fade.

use bblit_pack::music::{AutoVibrato, Envelope, Instrument};

/// A sine of height 255 and period 256, by Bhaskara's formula, which is within one unit.
fn sine(phase: u8) -> i32 {
    static HALF: [u8; 128] = {
        let (mut table, mut x) = ([0; 128], 0);
        while x < 128 {
            let arch = x * (128 - x);
            table[x] = (255 * 16 * arch / (5 * 128 * 128 - 4 * arch)) as u8;
            x += 1;
        }
        table
    };
    let height = i32::from(HALF[usize::from(phase % 128)]);
    if phase < 128 { height } else { -height }
}

/// A vibrato or a tremolo.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Oscillator {
    phase: u8,
    speed: u8,
    depth: u8,
    pub wave: u8,
}

impl Oscillator {
    /// Takes the speed from the high half of `value` and the depth from the low, unless they are 0.
    pub fn set(&mut self, value: u8) {
        if value >> 4 != 0 {
            self.speed = value >> 4;
        }
        if value & 15 != 0 {
            self.depth = value & 15;
        }
    }

    /// A new note starts the wave again, unless its number says not to.
    pub fn restart(&mut self) {
        if self.wave & 4 == 0 {
            self.phase = 0;
        }
    }

    /// Its value, up to 255 times its depth either way.
    pub fn value(&self) -> i32 {
        let height = match self.wave & 3 {
            0 => sine(self.phase),
            1 => 2 * i32::from(self.phase as i8),
            _ if self.phase < 128 => 255,
            _ => -255,
        };
        height * i32::from(self.depth)
    }

    pub fn advance(&mut self) {
        self.phase = self.phase.wrapping_add(4 * self.speed);
    }
}

/// How far a note is through what its instrument does to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    volume_tick: u16,
    pan_tick: u16,
    /// In 32,768ths.
    faded: u16,
    vibrato_phase: u8,
    /// The ticks that the key has been down, which the vibrato's depth follows.
    age: u8,
    pub is_released: bool,
}

/// What an instrument does to its note at one tick.
pub(super) struct Shaping {
    /// In 32,768ths.
    pub volume: u32,
    /// From -64 to 64, of the way to the nearer side.
    pub pan: i32,
    pub period: i32,
}

impl Progress {
    /// Goes to `tick`. As in FastTracker 2, the pan's envelope goes only if the volume's sustains.
    pub fn seek(&mut self, tick: u8, instrument: &Instrument<'_>) {
        self.volume_tick = tick.into();
        if instrument.volume.sustain.is_some() {
            self.pan_tick = tick.into();
        }
    }

    /// Returns this tick's shaping, and moves on.
    pub fn advance(&mut self, instrument: &Instrument<'_>) -> Shaping {
        const FULL: u16 = 32_768;
        let top = i32::from(Envelope::TOP);
        if self.is_released {
            self.faded = self.faded.saturating_add(instrument.fade).min(FULL);
        } else {
            self.age = self.age.saturating_add(1);
        }
        self.vibrato_phase = self.vibrato_phase.wrapping_add(instrument.vibrato.rate);
        let volume = follow(&instrument.volume, &mut self.volume_tick, self.is_released);
        let pan = follow(&instrument.pan, &mut self.pan_tick, self.is_released);
        Shaping {
            volume: u32::from(FULL - self.faded) * volume.unwrap_or(top) as u32 / top as u32,
            pan: pan.map_or(0, |level| level - top / 2),
            period: self.vibrato(instrument.vibrato),
        }
    }

    fn vibrato(&self, AutoVibrato { wave, sweep, depth, .. }: AutoVibrato) -> i32 {
        let ramp = 2 * i32::from(self.vibrato_phase as i8);
        let height = match wave {
            1 if self.vibrato_phase < 128 => -256,
            1 => 256,
            2 => ramp,
            3 => -ramp,
            _ => -sine(self.vibrato_phase),
        };
        let change = height * i32::from(depth);
        let swept =
            if self.age < sweep { change * i32::from(self.age) / i32::from(sweep) } else { change };
        (swept + 128) >> 8
    }
}

/// Returns an envelope's level at `tick`, if there is an envelope, and moves `tick` on.
fn follow(envelope: &Envelope<'_>, tick: &mut u16, is_released: bool) -> Option<i32> {
    let last = envelope.levels.last()?;
    if let Some((start, end)) = envelope.repeat {
        // A loop that ends at the sustain point lasts only while the key is down.
        if *tick == end && !(is_released && envelope.sustain == Some(end)) {
            *tick = start;
        }
    }
    let level = *envelope.levels.get(usize::from(*tick)).unwrap_or(last);
    if is_released || envelope.sustain != Some(*tick) {
        *tick = tick.saturating_add(1);
    }
    Some(level.min(Envelope::TOP).into())
}
