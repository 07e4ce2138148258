//! Tracker songs, which are played straight from the pack.
//!
//! A song has no jumps. The compiler follows them, and stores the [`Passage`]s in the order in which
//! they are heard. So every song ends or loops at a known place, and none can hang its player.
//!
//! A payload is a header, with its length in front, and then the body, which holds the rows,
//! instruments and samples. The header's tables hold offsets into the body.

mod row;
#[cfg(feature = "writer")]
mod writer;

pub use self::row::{Cell, Effect, Note, Op, read_row};
#[cfg(feature = "writer")]
pub use self::writer::SongWriter;
use crate::sound::Sound;
use crate::{Error, MusicId, Pack, codec};

/// The most channels in a song.
pub const MAX_CHANNELS: usize = 32;

/// The rate, in frames a second, at which a song's time is counted.
pub const TIME_RATE: u32 = 44_100;

/// How many frames at [`TIME_RATE`] a tick lasts. Trackers round it down, and so does this.
pub const fn tick_frames(tempo: u8) -> u32 {
    TIME_RATE * 5 / 2 / if tempo < 32 { 32 } else { tempo as u32 }
}

/// Whose rules a song follows where trackers differ, and how its periods become pitches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub enum Rules {
    /// FastTracker 2's, with 64 periods to a semitone.
    #[default]
    XmLinear,
    /// FastTracker 2's, with the pitch in inverse proportion to the period.
    XmAmiga,
    /// Those of the MOD trackers of the PC.
    Mod,
    /// ProTracker's: three octaves, and a change of sample with no note waits for the loop.
    ProTracker,
}

/// How a song starts, and how long it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub struct Settings {
    /// Whose rules it follows.
    pub rules: Rules,
    /// How many channels its rows have.
    pub channels: u8,
    /// Ticks in a row.
    pub speed: u8,
    /// Beats a minute, at 24 ticks to a beat.
    pub tempo: u8,
    /// What a channel at full volume is multiplied by, in 256ths.
    pub volume: u16,
    /// Its length once through, in frames at [`TIME_RATE`].
    pub frames: u32,
    /// The passage that follows the last, when the song loops.
    pub loop_passage: u32,
}

#[derive(Clone, Copy, Debug, bincode::Encode, bincode::BorrowDecode)]
struct Header<'a> {
    settings: Settings,
    passages: &'a [u8],
    instruments: &'a [u8],
    samples: &'a [u8],
}

/// Rows that are played one after another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// Where the first row starts in the song's body.
    pub start: u32,
    /// How many rows there are.
    pub rows: u16,
}

impl Passage {
    const BYTES: usize = 6;
}

/// How an instrument's volume or pan changes while a note plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::BorrowDecode)]
pub struct Envelope<'a> {
    /// The level at each tick, up to [`Envelope::TOP`]. The last one holds. Empty for no envelope.
    pub levels: &'a [u8],
    /// The tick at which it waits for the note to be released.
    pub sustain: Option<u16>,
    /// The first tick of a loop, and the tick that goes back to it.
    pub repeat: Option<(u16, u16)>,
}

impl Envelope<'_> {
    /// Full volume, or as far right as the pan can go.
    pub const TOP: u8 = 128;
}

/// A vibrato that an instrument gives to all its notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub struct AutoVibrato {
    /// 0 for a sine, 1 for a square, and 2 and 3 for ramps.
    pub wave: u8,
    /// The ticks that it takes to reach its depth.
    pub sweep: u8,
    /// The greatest change of period.
    pub depth: u8,
    /// 256ths of a cycle for each tick.
    pub rate: u8,
}

/// What a note is played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::BorrowDecode)]
pub struct Instrument<'a> {
    /// The number in the song of its first sample.
    pub first_sample: u16,
    /// How many samples it has.
    pub samples: u8,
    /// Which of them each key plays. Keys past the end play the first.
    pub keymap: &'a [u8],
    /// The volume's envelope.
    pub volume: Envelope<'a>,
    /// The pan's envelope.
    pub pan: Envelope<'a>,
    /// What a released note loses at each tick, in 32,768ths of its volume.
    pub fade: u16,
    /// Its own vibrato.
    pub vibrato: AutoVibrato,
}

impl Instrument<'_> {
    /// The number in the song of the sample that `key` plays.
    pub fn sample_for(&self, key: u8) -> Option<u16> {
        let index = self.keymap.get(usize::from(key)).copied().unwrap_or(0);
        self.first_sample.checked_add(index.into()).filter(|_| index < self.samples)
    }
}

/// How an instrument plays one of its sounds. In the body, the sound follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub struct Sample {
    /// Up to 64.
    pub volume: u8,
    /// From 0, on the left, to 255. With none, the channel keeps its own.
    pub pan: Option<u8>,
    /// Semitones that are added to each note.
    pub transpose: i8,
    /// 128ths of a semitone that are added too.
    pub finetune: i8,
    /// How many frames it had in the tracker. The sound is longer if its loop was written out.
    pub frames: u32,
}

/// A song, in place. Each part is found in constant time, and is `None` if it is damaged.
#[derive(Clone, Copy, Debug)]
pub struct Song<'a> {
    header: Header<'a>,
    body: &'a [u8],
}

impl<'a> Song<'a> {
    /// Reads a payload's header.
    ///
    /// # Errors
    /// If it is cut short.
    pub fn parse(payload: &'a [u8]) -> Result<Self, Error> {
        let (header, body) =
            codec::decode_record(payload).ok_or(Error::Damaged("a song is malformed"))?;
        Ok(Self { header, body })
    }

    /// How it starts, and how long it is.
    pub fn settings(&self) -> &Settings {
        &self.header.settings
    }

    /// How long it plays until it ends or loops.
    pub fn seconds(&self) -> f64 {
        f64::from(self.settings().frames) / f64::from(TIME_RATE)
    }

    /// The passage that is heard after `index` others.
    pub fn passage(&self, index: u32) -> Option<Passage> {
        let passages = self.header.passages.as_chunks::<{ Passage::BYTES }>().0;
        let [start @ .., low, high] = *passages.get(index as usize)?;
        Some(Passage { start: u32::from_le_bytes(start), rows: u16::from_le_bytes([low, high]) })
    }

    /// The body from `offset` on, for [`read_row`].
    pub fn rows_at(&self, offset: u32) -> &'a [u8] {
        self.body.get(offset as usize..).unwrap_or_default()
    }

    /// An instrument, counted from 1 as the rows do.
    pub fn instrument(&self, number: u8) -> Option<Instrument<'a>> {
        let bytes = self.find(self.header.instruments, number.checked_sub(1)?.into())?;
        Some(codec::decode_record(bytes)?.0)
    }

    /// A sample and its sound, which loops unless its loop is empty.
    pub fn sample(&self, number: u16) -> Option<(Sample, Sound<'a>)> {
        let (sample, rest) = codec::decode_record(self.find(self.header.samples, number)?)?;
        Some((sample, Sound::parse(rest).ok()?))
    }

    fn find(&self, table: &[u8], index: u16) -> Option<&'a [u8]> {
        let offset = u32::from_le_bytes(*table.as_chunks().0.get(usize::from(index))?);
        self.body.get(offset as usize..)
    }
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Reads a song, in place.
    ///
    /// # Errors
    /// If the asset is not music, or is damaged.
    pub fn song(&self, id: MusicId) -> Result<Song<'_>, Error> {
        Song::parse(self.bytes(id)?)
    }
}
