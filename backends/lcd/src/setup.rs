//! The panel, bus and mode that a meter prices frames for.

use core::fmt;
use core::str::FromStr;
use std::string::String;

use bblit_bitmap::Size;

use crate::{Controller, Mode};

const CONTROLLERS: [(&str, Controller); 4] = [
    ("ili9341", Controller::Ili9341),
    ("st7789", Controller::St7789),
    ("st7735", Controller::St7735),
    ("st7735-narrow", Controller::St7735Narrow),
];

/// A controller, a bus speed and a mode to price frames for.
///
/// As text it is any of the three, with commas between: `st7789,62.5mhz,low-ram`. What is left out
/// comes from the default, `ili9341,40mhz,exact`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The panel's chip, which limits the size of the screen.
    pub controller: Controller,
    /// The SPI clock, in hertz.
    pub bus_hz: u32,
    /// How changes are found.
    pub mode: Mode,
}

impl Setup {
    /// The frame rate that the bus allows at `bytes` a frame; infinite at none.
    pub fn fps(&self, bytes: u32) -> f32 {
        self.bus_hz as f32 / 8.0 / bytes as f32
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { controller: Controller::Ili9341, bus_hz: 40_000_000, mode: Mode::Exact }
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (mut controller, mut bus_hz, mut mode) = (None, None, None);
        for part in text.split(',').map(str::trim) {
            let word = part.to_ascii_lowercase();
            let mhz = word.strip_suffix("mhz").and_then(|number| number.trim().parse::<f64>().ok());
            let is_repeat = if let Some(&(_, named)) = CONTROLLERS.iter().find(|c| c.0 == word) {
                controller.replace(named).is_some()
            } else if let Some(named) = Mode::ALL.into_iter().find(|mode| mode.name() == word) {
                mode.replace(named).is_some()
            } else if let Some(mhz) = mhz.filter(|mhz| (0.001..=1000.0).contains(mhz)) {
                bus_hz.replace((mhz * 1e6).round() as u32).is_some()
            } else {
                return Err(SetupError::Unknown(part.into()));
            };
            if is_repeat {
                return Err(SetupError::Repeated(part.into()));
            }
        }
        let default = Self::default();
        Ok(Self {
            controller: controller.unwrap_or(default.controller),
            bus_hz: bus_hz.unwrap_or(default.bus_hz),
            mode: mode.unwrap_or(default.mode),
        })
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((name, _)) = CONTROLLERS.iter().find(|c| c.1 == self.controller) {
            write!(f, "{name},")?;
        }
        write!(f, "{}mhz,{}", f64::from(self.bus_hz) / 1e6, self.mode)
    }
}

/// Why a [`Setup`] cannot be read or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A part of the text means nothing.
    #[error(
        "`{0}` is not a panel (ili9341, st7789, st7735, st7735-narrow), a bus speed (such as 40mhz, \
         up to 1000mhz) or a mode (exact, low-ram)"
    )]
    Unknown(String),
    /// The text has two panels, speeds or modes.
    #[error("`{0}` is the second of its kind; give one panel, one bus speed and one mode")]
    Repeated(String),
    /// The screen does not fit in the controller's memory either way up.
    #[error(
        "a {}x{} screen does not fit a {}x{} panel; choose another panel, or change the game's size",
        screen.w, screen.h, memory.w, memory.h
    )]
    DoesNotFit {
        /// The game's size.
        screen: Size,
        /// The controller's.
        memory: Size,
    },
}
