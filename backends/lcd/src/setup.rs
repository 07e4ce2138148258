//! The panel, board and mode that a meter prices frames for.

use core::fmt;
use core::str::FromStr;
use std::string::String;

use bblit_bitmap::Size;

use crate::{Board, Controller, Mode, Panel, odroid_go};

const PANELS: [(&str, Panel); 6] = [
    ("ili9341", Panel::ILI9341),
    ("st7789", Panel::ST7789),
    ("st7789-240x240", Panel::ST7789_240X240),
    ("st7789-240x135", Panel::ST7789_240X135),
    ("st7735", Panel::ST7735),
    ("st7735-narrow", Panel::ST7735_NARROW),
];
const BOARDS: [(&str, Board); 3] =
    [("rp2040", Board::RP2040), ("esp32c3", Board::ESP32_C3), ("odroid-go", odroid_go::BOARD)];
/// The fastest clock that the ST7735's datasheet allows.
const ST7735_HZ: u32 = 15_000_000;

/// A panel, a board and a mode to price frames for.
///
/// As text it is any of a panel, a board, a bus speed, a window's price and a mode, with commas
/// between: `st7789,rp2040,low-ram` or `st7735,20mhz,150bytes`. What is left out comes from the
/// board, and then from the default, `ili9341,40mhz,100bytes,exact`. An ST7735 gets 15 MHz unless a
/// speed is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The panel, which limits the size of the screen.
    pub panel: Panel,
    /// The bus's speed, and the price of a window.
    pub board: Board,
    /// How changes are found.
    pub mode: Mode,
}

impl Default for Setup {
    fn default() -> Self {
        Self { panel: Panel::ILI9341, board: Board::GENERIC, mode: Mode::Exact }
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (mut panel, mut board, mut bus_hz, mut window_bytes, mut mode) =
            (None, None, None, None, None);
        for part in text.split(',').map(str::trim) {
            let word = part.to_ascii_lowercase();
            let before = |unit| word.strip_suffix(unit).map(str::trim);
            let mhz = before("mhz").and_then(|number| number.parse::<f64>().ok());
            let is_repeat = if let Some(&(_, named)) = PANELS.iter().find(|row| row.0 == word) {
                panel.replace(named).is_some()
            } else if let Some(&(_, named)) = BOARDS.iter().find(|row| row.0 == word) {
                board.replace(named).is_some()
            } else if let Some(named) = Mode::ALL.into_iter().find(|mode| mode.name() == word) {
                mode.replace(named).is_some()
            } else if let Some(mhz) = mhz.filter(|mhz| (0.001..=1000.0).contains(mhz)) {
                bus_hz.replace((mhz * 1e6).round() as u32).is_some()
            } else if let Some(bytes) = before("bytes").and_then(|number| number.parse().ok()) {
                window_bytes.replace(bytes).is_some()
            } else {
                return Err(SetupError::Unknown(part.into()));
            };
            if is_repeat {
                return Err(SetupError::Repeated(part.into()));
            }
        }
        let (panel, board) = (panel.unwrap_or(Panel::ILI9341), board.unwrap_or_default());
        let usual_hz = match panel.controller {
            Controller::St7735 | Controller::St7735Narrow => ST7735_HZ,
            _ => board.bus_hz,
        };
        let board = Board {
            bus_hz: bus_hz.unwrap_or(usual_hz),
            window_bytes: window_bytes.unwrap_or(board.window_bytes),
            ..board
        };
        Ok(Self { panel, board, mode: mode.unwrap_or_default() })
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { panel, board, mode } = *self;
        if let Some((name, _)) = PANELS.iter().find(|row| row.1 == panel) {
            write!(f, "{name},")?;
        }
        write!(f, "{}mhz,", f64::from(board.bus_hz) / 1e6)?;
        if board.window_bytes != Board::GENERIC.window_bytes {
            write!(f, "{}bytes,", board.window_bytes)?;
        }
        write!(f, "{mode}")
    }
}

/// Why a [`Setup`] cannot be read or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A part of the text means nothing.
    #[error(
        "`{0}` is not a panel (ili9341, st7789, st7789-240x240, st7789-240x135, st7735, \
         st7735-narrow), a board (rp2040, esp32c3, odroid-go), a bus speed (such as 40mhz, up to \
         1000mhz), a window's price (such as 100bytes, up to 65535bytes) or a mode (exact, low-ram)"
    )]
    Unknown(String),
    /// The text has two parts of one kind.
    #[error(
        "`{0}` is the second of its kind; give at most one panel, board, speed, price and mode"
    )]
    Repeated(String),
    /// The screen does not fit on the panel either way up.
    #[error(
        "a {screen} screen does not fit a {panel} panel; choose another panel, or change the game's size"
    )]
    DoesNotFit {
        /// The game's size.
        screen: Size,
        /// The panel's.
        panel: Size,
    },
}
