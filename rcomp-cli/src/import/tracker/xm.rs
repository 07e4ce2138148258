//! FastTracker 2's Extended Module, version 1.04, with ModPlug's stereo and ADPCM samples.

use bblit_pack::music::{AutoVibrato, Cell, Note, Rules, Sample};

use super::{check_channels, damaged, effects, take, unsupported};
use crate::Result;
use crate::source::module::{Envelope, Instrument, Module, Row, Wave};
use crate::source::recording::Recording;

pub(super) const SIGNATURE: &[u8] = b"Extended Module: ";

const KEYS: usize = 96;
const SAMPLE_HEADER_BYTES: usize = 40;
const MAX_ROWS: usize = 1024;

/// A channel's share of the output, which makes songs about as loud as OpenMPT plays them. It
/// plays its own 3 dB louder than MilkyTracker's, which would clip at that level.
const VOLUME: f32 = 0.265;
const OPENMPT_VOLUME: f32 = 0.375;

/// A header's fields. Trackers leave out those at the end that they do not need, which count as 0.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    /// Takes a header that starts with its own length.
    fn take(file: &mut &'a [u8], part: &str) -> Result<Self> {
        let len = Fields(file).u32(0).max(4);
        take(file, len, part).map(Self)
    }

    fn u8(self, at: usize) -> u8 {
        self.0.get(at).copied().unwrap_or(0)
    }

    fn u16(self, at: usize) -> u16 {
        u16::from_le_bytes([self.u8(at), self.u8(at + 1)])
    }

    fn u32(self, at: usize) -> usize {
        usize::from(self.u16(at)) | usize::from(self.u16(at + 2)) << 16
    }
}

pub(super) fn read(mut file: &[u8]) -> Result<Module> {
    let title = Fields(take(&mut file, 60, "its header")?);
    if matches!(title.u16(58), 0x102 | 0x103) {
        return Err(unsupported("an XM from before version 1.04"));
    }
    let header = Fields::take(&mut file, "its header")?;
    let channels = check_channels(header.u16(8).into())?;
    let (orders, patterns, instruments) = (header.u16(4), header.u16(10), header.u16(12));
    if orders > 256 || patterns > 256 || instruments > 255 {
        return Err(damaged("it has too many orders, patterns or instruments"));
    }
    let mut patterns = (0..patterns)
        .map(|number| pattern(&mut file, channels.into(), &format!("pattern {number}")))
        .collect::<Result<Vec<_>>>()?;
    // Patterns that are not in the file are played as silence.
    let missing = patterns.len();
    patterns.push(vec![Row::default(); 64]);
    let order = |index: usize| usize::from(header.u8(20 + index)).min(missing);
    let instruments = (1..=instruments)
        .map(|number| instrument(&mut file, &format!("instrument {number}")))
        .collect::<Result<_>>()?;
    Ok(Module {
        rules: if header.u8(14) & 1 == 0 { Rules::XmAmiga } else { Rules::XmLinear },
        channels,
        speed: if header.u16(16) == 0 { 6 } else { header.u16(16).min(255) as u8 },
        tempo: if header.u16(18) == 0 { 125 } else { header.u16(18).clamp(32, 255) as u8 },
        volume: if title.0[38..].starts_with(b"OpenMPT") { OPENMPT_VOLUME } else { VOLUME },
        orders: (0..orders.max(1).into()).map(order).collect(),
        restart: header.u16(6).into(),
        patterns,
        instruments,
    })
}

fn pattern(file: &mut &[u8], channels: usize, name: &str) -> Result<Vec<Row>> {
    let header = Fields::take(file, name)?;
    let mut rows = match header.u16(5).into() {
        0 => vec![Row::default(); 64],
        rows @ 1..=MAX_ROWS => vec![Row::default(); rows],
        rows => return Err(damaged(format!("{name} has {rows} rows"))),
    };
    let mut bytes = take(file, header.u16(7).into(), name)?.iter().copied().peekable();
    for row in &mut rows {
        if bytes.peek().is_none() {
            break;
        }
        for channel in 0..channels {
            // A byte with its top bit set says which fields follow. Otherwise all do.
            let present = bytes.next_if(|byte| byte & 0x80 != 0).unwrap_or(0x1f);
            let [note, instrument, column, effect, value] = [1, 2, 4, 8, 16]
                .map(|bit| if present & bit == 0 { 0 } else { bytes.next().unwrap_or(0) });
            let note = match note {
                1..=96 => Note::Key(note - 1),
                97 => Note::Release,
                _ => Note::None,
            };
            let effect = effects::xm(effect, value, channel).sort(&mut row.jumps);
            row.cells.push(Cell {
                note,
                instrument,
                column: effects::volume_column(column),
                effect,
            });
        }
    }
    Ok(rows)
}

fn instrument(file: &mut &[u8], name: &str) -> Result<Instrument> {
    let header = Fields::take(file, name)?;
    let count = usize::from(header.u16(27));
    if count > 32 {
        return Err(damaged(format!("{name} has {count} samples")));
    }
    let headers = take(file, count * SAMPLE_HEADER_BYTES, name)?.chunks(SAMPLE_HEADER_BYTES);
    let [wave, sweep, depth, rate] = [235, 236, 237, 238].map(|at| header.u8(at));
    Ok(Instrument {
        keymap: (0..KEYS).map(|key| header.u8(33 + key)).collect(),
        volume: envelope(header, 0),
        pan: envelope(header, 1),
        fade: header.u16(239),
        vibrato: AutoVibrato { wave, sweep, depth, rate },
        samples: headers.map(|header| sample(file, Fields(header), name)).collect::<Result<_>>()?,
    })
}

/// The volume's envelope is number 0, and the pan's 1.
fn envelope(header: Fields<'_>, number: usize) -> Envelope {
    let flags = header.u8(233 + number);
    let count = if flags & 1 == 0 { 0 } else { usize::from(header.u8(225 + number)).min(12) };
    let mut tick = 0;
    let points = (0..count).map(|index| {
        let at = 129 + 48 * number + 4 * index;
        tick = if index == 0 { 0 } else { header.u16(at).max(tick) };
        (tick, header.u16(at + 2).min(64) as u8)
    });
    let [sustain, start, end] = [227, 228, 229].map(|at| usize::from(header.u8(at + 3 * number)));
    Envelope {
        points: points.collect(),
        sustain: (flags & 2 != 0 && sustain < count).then_some(sustain),
        repeat: (flags & 4 != 0 && start <= end && end < count).then_some((start, end)),
    }
}

fn sample(file: &mut &[u8], header: Fields<'_>, name: &str) -> Result<Wave> {
    const ADPCM: u8 = 0xad;
    let (len, flags) = (header.u32(0), header.u8(14));
    let (width, stereo) = (if flags & 0x10 == 0 { 1 } else { 2 }, flags & 0x20 != 0);
    let frame_bytes = width * (1 + usize::from(stereo));
    let frames = len / frame_bytes;
    if len > 4 && file.get(4..8) == Some(b"OggS") {
        return Err(unsupported("an XM whose samples are in Ogg Vorbis"));
    }

    // What is stored is each sample's difference from the last.
    let mut samples: Vec<i16> = if header.u8(17) == ADPCM && frame_bytes == 1 {
        let (table, codes) = take(file, 16 + len.div_ceil(2), name)?.split_at(16);
        let codes = codes.iter().flat_map(|byte| [byte & 15, byte >> 4]).take(len);
        codes.map(|code| i16::from_le_bytes([0, table[usize::from(code)]])).collect()
    } else {
        let stored = take(file, len, name)?[..frames * frame_bytes].chunks(width);
        stored
            .map(|it| i16::from_le_bytes([if width == 2 { it[0] } else { 0 }, it[width - 1]]))
            .collect()
    };
    for channel in samples.chunks_mut(frames.max(1)) {
        (1..channel.len()).for_each(|i| channel[i] = channel[i].wrapping_add(channel[i - 1]));
    }
    if stereo {
        samples = (0..frames).flat_map(|i| [samples[i], samples[frames + i]]).collect();
    }

    let start = header.u32(4) / frame_bytes;
    let repeat = start..start.saturating_add(header.u32(8) / frame_bytes).min(frames);
    let repeat = Some(repeat).filter(|frames| flags & 3 != 0 && !frames.is_empty());
    Ok(Wave {
        sample: Sample {
            volume: header.u8(12).min(64),
            pan: Some(header.u8(15)),
            transpose: header.u8(16) as i8,
            finetune: header.u8(13) as i8,
            frames: frames as u32,
        },
        recording: Recording { rate: 8_363, stereo, samples, repeat },
        is_ping_pong: flags & 2 != 0,
    })
}
