//! Small XM and MOD files, written as a tracker shows them, and what is heard at each of their ticks.
//!
//! Rows are parted by `|`, patterns by `/` and channels by `,`. A cell is any of a note (`C-4`, or
//! `off`), an instrument (`i2`), a byte for the volume column (`v30`) and an effect (`A0F`).

use crate::{SONG, pack, play};

/// The frames in a tick, at 125 beats a minute.
pub const TICK: usize = 882;

/// Instrument 1: a steady level, from which the volume and the pan can be read.
fn level() -> Vec<i8> {
    vec![64; 32]
}

/// Instrument 2: a triangle of 8 frames, from which the pitch can be read.
fn tone() -> Vec<i8> {
    [0, 32, 64, 32, 0, -32, -64, -32].repeat(4)
}

/// Instrument 3: 16 stairs of 256 frames, 4 apart, with no loop. The level says how far it has played.
fn stairs() -> Vec<i8> {
    (1..=16).flat_map(|stair| [4 * stair; 256]).collect()
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// From 1 for C-0, and 97 for a release.
    note: u8,
    instrument: u8,
    column: u8,
    effect: [u8; 2],
}

fn cell(text: &str) -> Cell {
    let (mut cell, hex) = (Cell::default(), |digits| u8::from_str_radix(digits, 16).unwrap());
    for word in text.split_whitespace() {
        let (first, rest) = word.split_at(1);
        match first {
            "i" => cell.instrument = hex(rest),
            "v" => cell.column = hex(rest),
            "o" => cell.note = 97,
            _ if rest.starts_with(['-', '#']) => {
                let semitone = "C-C#D-D#E-F-F#G-G#A-A#B-".find(&word[..2]).unwrap() as u8 / 2;
                cell.note = 1 + semitone + 12 * hex(&rest[1..]);
            }
            _ => cell.effect = [u8::from_str_radix(first, 36).unwrap(), hex(rest)],
        }
    }
    cell
}

/// The rows of each pattern, with `channels` cells in each.
fn patterns(text: &str, channels: usize) -> Vec<Vec<Vec<Cell>>> {
    let row = |text: &str| text.split(',').chain([""; 32]).take(channels).map(cell).collect();
    text.split('/').map(|pattern| pattern.split('|').map(row).collect()).collect()
}

/// An XM of four ticks a row, which plays its patterns in order.
#[derive(Clone)]
pub struct Xm {
    pub channels: u8,
    pub is_linear: bool,
    pub restart: u8,
    /// Bytes to put in every instrument's header, at these offsets.
    pub instrument: Vec<(usize, Vec<u8>)>,
    /// The same, for the samples' headers.
    pub sample: Vec<(usize, Vec<u8>)>,
}

impl Default for Xm {
    fn default() -> Self {
        Self { channels: 2, is_linear: true, restart: 0, instrument: vec![], sample: vec![] }
    }
}

fn with(len: usize, fields: &[(usize, Vec<u8>)]) -> Vec<u8> {
    let mut header = vec![0; len];
    fields.iter().for_each(|(at, bytes)| header[*at..][..bytes.len()].copy_from_slice(bytes));
    header
}

impl Xm {
    pub fn file(&self, text: &str) -> Vec<u8> {
        let patterns = patterns(text, self.channels.into());
        let count = patterns.len() as u8;
        let numbers = [count, self.restart, self.channels, count, 3, self.is_linear.into(), 4, 125];
        let mut file = with(
            336,
            &[
                (0, b"Extended Module: ".into()),
                (58, vec![4, 1, 20, 1]),
                (64, numbers.into_iter().flat_map(|number| [number, 0]).collect()),
                (80, (0..count).collect()),
            ],
        );
        for rows in patterns {
            let bytes = |cell: &Cell| {
                [cell.note, cell.instrument, cell.column, cell.effect[0], cell.effect[1]]
            };
            let cells = Vec::from_iter(rows.iter().flatten().flat_map(bytes));
            file.extend([9, 0, 0, 0, 0, rows.len() as u8, 0]);
            file.extend((cells.len() as u16).to_le_bytes());
            file.extend(cells);
        }
        for samples in [level(), tone(), stairs()] {
            let len = (samples.len() as u32).to_le_bytes().to_vec();
            let fields = [(0, vec![7, 1]), (27, vec![1, 0, 40])];
            file.extend(with(263, &[&fields, &self.instrument[..]].concat()));
            let fields =
                [(0, len.clone()), (8, len), (12, vec![64, 0, (samples.len() == 32).into(), 128])];
            file.extend(with(40, &[&fields, &self.sample[..]].concat()));
            file.extend(
                samples.iter().scan(0, |last, &it| Some((it - std::mem::replace(last, it)) as u8)),
            );
        }
        file
    }

    pub fn heard(&self, text: &str) -> Heard {
        Heard::of("a.xm", &self.file(text), text)
    }
}

pub fn xm(text: &str) -> Heard {
    Xm::default().heard(text)
}

/// A MOD with this tag, or one of 15 samples with none. Its last channel sets four ticks a row.
pub fn mod_file(tag: &str, channels: usize, text: &str) -> Vec<u8> {
    let (mut file, mut patterns) = (vec![0; 20], patterns(text, channels));
    let samples = [level(), tone(), stairs()];
    for index in 0..if tag.is_empty() { 15 } else { 31 } {
        let words = samples.get(index).map_or(0, |samples| samples.len() as u16 / 2);
        let loop_words = if words == 16 { 16 } else { 1 };
        file.extend(with(
            30,
            &[(22, words.to_be_bytes().into()), (25, vec![64]), (29, vec![loop_words])],
        ));
    }
    file.extend(with(
        130,
        &[(0, vec![patterns.len() as u8, 127]), (2, (0..patterns.len() as u8).collect())],
    ));
    file.extend(tag.bytes());
    patterns[0][0][channels - 1].effect = [15, 4];
    for rows in patterns {
        let bytes = |cell: &Cell| {
            let period = 428.0 * libm::exp2((49.0 - f64::from(cell.note)) / 12.0);
            let [high, low] =
                (if cell.note == 0 { 0 } else { period.round() as u16 }).to_be_bytes();
            [high, low, cell.instrument << 4 | cell.effect[0], cell.effect[1]]
        };
        file.extend(with(256 * channels, &[(0, rows.iter().flatten().flat_map(bytes).collect())]));
    }
    file.extend(samples.concat().into_iter().map(|sample| sample as u8));
    file
}

pub fn protracker(text: &str) -> Heard {
    Heard::of("a.mod", &mod_file("M.K.", 4, text), text)
}

/// A song's output, for as many rows as it was written with.
pub struct Heard {
    frames: Vec<[i16; 2]>,
    /// The level of instrument 1 at full volume, with left and right taken together.
    full: f64,
    pub seconds: f64,
}

impl Heard {
    pub fn of(name: &str, file: &[u8], text: &str) -> Self {
        let pack = pack(&[(name, file)]);
        let song = pack.song(SONG).unwrap();
        let (full, seconds) = (64.0 * f64::from(song.settings().volume), song.seconds());
        let frames = play(pack, SONG, 44_100, 4 * TICK * text.split(['|', '/']).count());
        Self { frames, full, seconds }
    }

    /// Leaves out the ticks before `tick`.
    pub fn frames_from(mut self, tick: usize) -> Self {
        self.frames.drain(..tick * TICK);
        self
    }

    /// A figure for each tick, from the frames after its ramp.
    fn each<T>(&self, measure: impl Fn(&[[i16; 2]]) -> T) -> Vec<T> {
        self.frames.chunks(TICK).map(|tick| measure(&tick[80..])).collect()
    }

    /// The volume of instrument 1, up to 64. For instrument 3 it is 4 times the stair, from 1.
    pub fn volumes(&self) -> Vec<i32> {
        let level = |[left, right]: [i16; 2]| libm::hypot(left.into(), right.into());
        self.each(|tick| (64.0 * level(tick[0]) / self.full).round() as i32)
    }

    /// The volume at the start of each row.
    pub fn rows(&self) -> Vec<i32> {
        self.volumes().into_iter().step_by(4).collect()
    }

    /// The pan of instrument 1, to the nearest 4.
    pub fn pans(&self) -> Vec<i32> {
        self.each(|tick| {
            let [left, right] = tick[0].map(|side| f64::from(side) * f64::from(side));
            4 * (64.0 * right / (left + right)).round() as i32
        })
    }

    /// The frames a second at which instrument 2 is played.
    fn rates(&self) -> Vec<f64> {
        self.each(|tick| {
            let rises = tick.windows(2).enumerate().filter(|(_, it)| it[0][0] < 0 && it[1][0] >= 0);
            let exactly = |(at, it): (usize, &[[i16; 2]])| {
                at as f64 + f64::from(it[0][0]) / f64::from(it[0][0] - it[1][0])
            };
            let rises = Vec::from_iter(rises.map(exactly));
            8.0 * 44_100.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
        })
    }

    /// The pitch of instrument 2 above C-4, in the 64ths of a semitone that a linear XM counts in.
    pub fn pitches(&self) -> Vec<i32> {
        self.rates()
            .iter()
            .map(|rate| (768.0 * libm::log2(rate / 8_363.0)).round() as i32)
            .collect()
    }

    /// The period of instrument 2, for a sound clock of `clock` Hz.
    pub fn periods(&self, clock: f64) -> Vec<i32> {
        self.rates().iter().map(|rate| (clock / rate).round() as i32).collect()
    }
}
