//! A tracker's song as its file has it, with its jumps, whichever tracker made it.

use bblit_pack::music::{AutoVibrato, Cell, Rules, Sample};

use super::recording::Recording;

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub rules: Rules,
    pub channels: u8,
    pub speed: u8,
    pub tempo: u8,
    /// What a channel at full volume is multiplied by.
    pub volume: f32,
    /// The patterns in the order of play. Each exists, and has a row.
    pub orders: Vec<usize>,
    /// The order that follows the last.
    pub restart: usize,
    pub patterns: Vec<Vec<Row>>,
    pub instruments: Vec<Instrument>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// One for each channel, or none if all are empty.
    pub cells: Vec<Cell>,
    /// In the order of their channels.
    pub jumps: Vec<Jump>,
}

/// An effect that changes which row is next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// `Bxx`: to the start of an order.
    Order(usize),
    /// `Dxx`: to a row of the next order.
    Break(usize),
    /// `E60`: marks where the channel's loop starts.
    LoopStart { channel: usize },
    /// `E6x`: goes back there so many times.
    Loop { channel: usize, times: u8 },
    /// `F00`: ends the song.
    Stop,
}

#[derive(Clone, Debug, Default)]
pub struct Instrument {
    /// Which of its samples each key plays.
    pub keymap: Vec<u8>,
    pub volume: Envelope,
    pub pan: Envelope,
    pub fade: u16,
    pub vibrato: AutoVibrato,
    pub samples: Vec<Wave>,
}

/// Points that lines join. It is off if there are none.
#[derive(Clone, Debug, Default)]
pub struct Envelope {
    /// Ticks that never go back, and levels up to 64.
    pub points: Vec<(u16, u8)>,
    /// These are the numbers of points that exist.
    pub sustain: Option<usize>,
    pub repeat: Option<(usize, usize)>,
}

/// One of an instrument's sounds.
#[derive(Clone, Debug, Default)]
pub struct Wave {
    pub sample: Sample,
    pub recording: Recording,
    /// Whether its loop goes to and fro.
    pub is_ping_pong: bool,
}
