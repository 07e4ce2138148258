//! MOD files: ProTracker's, those of PC trackers with more channels, and Soundtracker's of 15 samples.

use bblit_pack::music::{Cell, Note, Rules, Sample};

use super::{check_channels, damaged, effects, take, unsupported};
use crate::source::module::{Instrument, Module, Row, Wave};
use crate::source::recording::Recording;
use crate::{Problem, Result};

const TITLE_BYTES: usize = 20;
const SAMPLE_HEADER_BYTES: usize = 30;
const ORDERS: usize = 128;
const ROWS: usize = 64;
const TAG_AT: usize = 1080;

/// Trackers and rippers often drop the last bytes of a file. More than these is damage.
const MAY_BE_MISSING: usize = 8;

/// The keys that ProTracker has.
const THREE_OCTAVES: std::ops::Range<u8> = 36..72;

pub(super) fn read(bytes: &[u8]) -> Result<Module> {
    let tag = bytes.get(TAG_AT..TAG_AT + 4).unwrap_or_default();
    let digit = |byte: &u8| usize::from(byte - b'0');
    let (samples, channels) = match tag {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"EXO4" => (31, 4),
        b"CD81" | b"OKTA" | b"OCTA" => (31, 8),
        b"FLT8" | b"EXO8" => return Err(unsupported("StarTrekker's form of eight channels")),
        [ones @ b'0'..=b'9', b'C', b'H', b'N'] | [b'T', b'D', b'Z', ones @ b'0'..=b'9'] => {
            (31, digit(ones))
        }
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'C', b'H' | b'N'] => {
            (31, 10 * digit(tens) + digit(ones))
        }
        _ if is_soundtracker(bytes) => (15, 4),
        _ => {
            return Err(Problem::new("this is not an XM or MOD song, or its start is damaged")
                .help(
                    "save it as one of those; `[[raw]]` in rcomp.toml stores any file as it is",
                ));
        }
    };
    check_channels(channels)?;

    let mut file = &bytes[TITLE_BYTES..];
    let headers = take(&mut file, samples * SAMPLE_HEADER_BYTES, "its header")?;
    let headers = headers.as_chunks::<SAMPLE_HEADER_BYTES>().0;
    let list = take(&mut file, if samples == 31 { 6 + ORDERS } else { 2 + ORDERS }, "its header")?;
    let (length, restart, table) =
        (usize::from(list[0]), usize::from(list[1]), &list[2..][..ORDERS]);
    let orders: Vec<usize> = table[..length.clamp(1, ORDERS)].iter().map(|&it| it.into()).collect();

    // The whole table says how many patterns are stored, unless what follows the song is litter.
    let pattern_bytes = 4 * channels * ROWS;
    let sample_bytes: usize = headers.iter().map(|header| words(header, 22)).sum();
    let played = orders.iter().max().map_or(0, |last| last + 1);
    let listed =
        table.iter().filter(|&&it| it < 128).max().map_or(0, |&last| usize::from(last) + 1);
    let is_litter = played * pattern_bytes + sample_bytes == file.len();
    let patterns = (0..if is_litter { played } else { listed.max(played) })
        .map(|number| take(&mut file, pattern_bytes, format_args!("pattern {number}")))
        .map(|bytes| Ok(bytes?.chunks(4 * channels).map(row).collect()))
        .collect::<Result<Vec<Vec<Row>>>>()?;
    if file.len() + MAY_BE_MISSING < sample_bytes {
        return Err(damaged("it is cut short in its samples"));
    }

    let mut cells = patterns.iter().flatten().flat_map(|row| &row.cells);
    let is_amiga = channels == 4
        && tag != b"4CHN"
        && !cells.any(|cell| matches!(cell.note, Note::Key(key) if !THREE_OCTAVES.contains(&key)));
    let instrument = |header| Instrument {
        samples: vec![sample(&mut file, header, samples == 15, is_amiga)],
        ..Instrument::default()
    };
    Ok(Module {
        rules: if is_amiga { Rules::ProTracker } else { Rules::Mod },
        channels: channels as u8,
        speed: 6,
        tempo: 125,
        // Songs are as loud as OpenMPT plays them.
        volume: (2.0 / channels as f32).clamp(0.25, 1.0) * 0.75,
        // Soundtracker keeps a tempo there, and ProTracker 127.
        restart: if samples == 31 && restart < length && restart != 0x78 { restart } else { 0 },
        orders,
        patterns,
        instruments: headers.iter().map(instrument).collect(),
    })
}

/// These have no tag, so all that can be done is to see that the header makes sense.
fn is_soundtracker(bytes: &[u8]) -> bool {
    let Some(header) = bytes.get(TITLE_BYTES..600) else { return false };
    let (samples, list) = header.split_at(15 * SAMPLE_HEADER_BYTES);
    let samples = samples.as_chunks::<SAMPLE_HEADER_BYTES>().0;
    samples.iter().all(|sample| sample[24] < 16 && sample[25] <= 64)
        && samples.iter().any(|sample| words(sample, 22) > 0)
        && (1..=128).contains(&list[0])
        && list[2..].iter().all(|&pattern| pattern < 64)
}

/// A length in a sample's header, in bytes. They are stored in words of two.
fn words(header: &[u8; SAMPLE_HEADER_BYTES], at: usize) -> usize {
    2 * usize::from(u16::from_be_bytes([header[at], header[at + 1]]))
}

fn row(bytes: &[u8]) -> Row {
    let mut row = Row::default();
    for (channel, &[a, b, c, value]) in bytes.as_chunks().0.iter().enumerate() {
        let note = match u16::from_be_bytes([a & 15, b]) {
            0 | 0xfff => Note::None,
            period => {
                let semitones = 12.0 * libm::log2f(428.0 / f32::from(period));
                Note::Key((48.0 + semitones).round().min(119.0) as u8)
            }
        };
        let effect = effects::protracker(c & 15, value, channel).sort(&mut row.jumps);
        row.cells.push(Cell { note, instrument: a & 0x10 | c >> 4, effect, ..Cell::default() });
    }
    row
}

fn sample(
    file: &mut &[u8],
    header: &[u8; SAMPLE_HEADER_BYTES],
    is_soundtracker: bool,
    is_amiga: bool,
) -> Wave {
    let stored = file.split_off(..words(header, 22).min(file.len())).unwrap_or_default();
    let mut samples: Vec<_> = stored.iter().map(|&byte| i16::from_le_bytes([0, byte])).collect();
    let (frames, mut start, len) = (samples.len(), words(header, 26), words(header, 28));
    // Soundtracker counts a loop's start in bytes, and so do some files that were made from its.
    if is_soundtracker || (start + len > frames && start / 2 + len <= frames) {
        start /= 2;
    }
    let mut repeat = Some(start..(start + len).min(frames)).filter(|frames| frames.len() > 2);
    // An Amiga plays all of a sample before a loop that begins at its start.
    if is_amiga && repeat.as_ref().is_some_and(|it| it.start == 0 && it.end < frames) {
        samples.extend_from_within(..len);
        repeat = Some(frames..samples.len());
    }
    let finetune = (header[24] << 4) as i8;
    Wave {
        sample: Sample {
            volume: header[25].min(64),
            finetune,
            frames: frames as u32,
            ..Sample::default()
        },
        recording: Recording { rate: 8_287, stereo: false, samples, repeat },
        is_ping_pong: false,
    }
}
