//! A recorded sound, whatever file it came from.

use std::ops::Range;

use crate::{Problem, Result};

/// The most samples in a recording: 50 minutes of stereo at 44.1 kHz.
const MAX_SAMPLES: usize = 1 << 28;

/// Sound in 16 bits. A frame is one sample for each channel, left first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// Frames a second.
    pub rate: u32,
    pub stereo: bool,
    pub samples: Vec<i16>,
    /// The frames of its loop, if it has one of its own.
    pub repeat: Option<Range<usize>>,
}

impl Recording {
    /// An empty recording, unless games cannot play its form.
    pub fn new(rate: u32, channels: usize) -> Result<Self> {
        if !(1..=2).contains(&channels) {
            let problem = Problem::new(format!("the sound has {channels} channels"));
            return Err(problem.help("save it as mono or stereo"));
        }
        if !(1_000..=384_000).contains(&rate) {
            let problem = Problem::new(format!("the sound's rate is {rate} Hz"));
            return Err(problem.help("save it at a rate from 1,000 to 384,000 Hz"));
        }
        Ok(Self { rate, stereo: channels == 2, ..Self::default() })
    }

    pub fn channels(&self) -> usize {
        1 + usize::from(self.stereo)
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels()
    }

    /// Refuses a length before memory is spent on it.
    pub fn check_len(samples: usize) -> Result<()> {
        if samples > MAX_SAMPLES {
            let limit = "the limit of 268 million samples, or 50 minutes of stereo at 44.1 kHz";
            return Err(
                Problem::new(format!("the sound is over {limit}")).help("cut it into parts")
            );
        }
        Ok(())
    }

    /// Adds samples to its end.
    pub fn extend(&mut self, samples: impl ExactSizeIterator<Item = i16>) -> Result<()> {
        Self::check_len(self.samples.len() + samples.len())?;
        self.samples.extend(samples);
        Ok(())
    }
}

/// The nearest sample to a value from -1 to 1.
pub fn sample_from_float(value: f64) -> i16 {
    (value * 32_768.0).round_ties_even() as i16
}

/// The nearest sample to one that fills 32 bits.
pub fn sample_from_wide(value: i32) -> i16 {
    (value.saturating_add(1 << 15) >> 16) as i16
}
