//! Periods, which are how trackers count pitch. They fall as it rises, and an Amiga's is four of them.

use bblit_pack::music::Rules;

/// The steps that pitches are rounded to.
const SEMITONE: i32 = 64;
const OCTAVE: i32 = 12 * SEMITONE;

/// The key that plays a sample at its own rate, that rate, and the key's two periods.
const MIDDLE_KEY: i32 = 48;
const MIDDLE_RATE: u64 = 8_363;
const MIDDLE_LINEAR_PERIOD: i32 = 4_608;
const MIDDLE_AMIGA_PERIOD: u64 = 1_712;

/// The sound clock of a European Amiga, in periods a second.
const AMIGA_CLOCK: u64 = 4 * 3_546_895;

/// 2 to the power of each step of an octave, with 15 bits below the point.
static POWERS: [u16; OCTAVE as usize] = {
    let (mut table, mut power, mut step) = ([0; OCTAVE as usize], 32_768.0, 0);
    while step < table.len() {
        table[step] = (power + 0.5) as u16;
        (power, step) = (power * 1.000_902_942_798_977_7_f64, step + 1);
    }
    table
};

/// `value`, raised by `steps` 64ths of a semitone and rounded.
fn raise(value: u64, steps: i32) -> u64 {
    let scaled = value * u64::from(POWERS[steps.rem_euclid(OCTAVE) as usize]);
    let shift = (15 - steps.div_euclid(OCTAVE)).clamp(1, 63);
    (scaled + (1 << (shift - 1))) >> shift
}

/// The period of a key. `finetune` is in 128ths of a semitone.
pub(super) fn period(rules: Rules, key: i32, finetune: i8) -> u16 {
    let steps = (key - MIDDLE_KEY) * SEMITONE + i32::from(finetune) / 2;
    let period = match rules {
        Rules::XmLinear => MIDDLE_LINEAR_PERIOD - steps,
        Rules::XmAmiga | Rules::Mod => raise(MIDDLE_AMIGA_PERIOD, -steps) as i32,
        Rules::ProTracker => 4 * raise(MIDDLE_AMIGA_PERIOD / 4, -steps) as i32,
    };
    period.clamp(1, 32_000) as u16
}

/// `period` after a slide by `change`.
pub(super) fn slide(rules: Rules, period: u16, change: i32) -> u16 {
    let (lowest, highest) = if rules == Rules::ProTracker { (452, 3_424) } else { (1, 31_999) };
    // A finetuned note may start just outside the limits.
    let period = i32::from(period);
    (period + change).clamp(period.min(lowest), period.max(highest)) as u16
}

/// The key whose period is nearest.
pub(super) fn nearest_key(rules: Rules, wanted: u16, finetune: i8) -> i32 {
    let (mut low, mut high) = (0, 119);
    while low < high {
        let key = (low + high) / 2;
        let halfway = period(rules, key, finetune).midpoint(period(rules, key + 1, finetune));
        if wanted >= halfway { high = key } else { low = key + 1 }
    }
    low
}

/// Frames a second, with 16 bits below the point.
pub(super) fn frequency(rules: Rules, period: u16) -> u64 {
    let clock = match rules {
        Rules::XmLinear => {
            return raise(MIDDLE_RATE << 16, MIDDLE_LINEAR_PERIOD - i32::from(period));
        }
        Rules::XmAmiga => MIDDLE_RATE * MIDDLE_AMIGA_PERIOD,
        Rules::Mod | Rules::ProTracker => AMIGA_CLOCK,
    };
    // Both clocks fit in 24 bits, so this division takes only 32.
    u64::from(((clock as u32) << 8) / u32::from(period.max(1))) << 8
}
