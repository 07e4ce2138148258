//! Building a song's payload.

use alloc::vec::Vec;

use super::row::write_row;
use super::{Cell, Header, Instrument, Passage, Sample, Settings};
use crate::sound::{self, Sound};
use crate::{Error, codec};

/// Gathers the parts of a song, and lays them out as [`Song::parse`](super::Song::parse) reads them.
///
/// ```
/// use bblit_pack::music::{Cell, Note, Passage, Settings, Song, SongWriter};
///
/// let mut writer = SongWriter::default();
/// let start = writer.row(&[Cell { note: Note::Key(48), instrument: 1, ..Cell::default() }]);
/// writer.passage(Passage { start, rows: 1 });
/// let settings = Settings { channels: 1, speed: 6, tempo: 125, ..Settings::default() };
/// let payload = writer.finish(settings)?;
/// assert_eq!(Song::parse(&payload)?.passage(0), Some(Passage { start: 0, rows: 1 }));
/// # Ok::<(), bblit_pack::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SongWriter {
    passages: Vec<u8>,
    instruments: Vec<u8>,
    samples: Vec<u8>,
    body: Vec<u8>,
}

impl SongWriter {
    /// The most passages in a song.
    pub const MAX_PASSAGES: usize = 65_536;

    /// Adds a row, given as a cell for each channel, and returns where it starts. The rows of a
    /// passage must be added with nothing between them.
    pub fn row(&mut self, cells: &[Cell]) -> u32 {
        let start = self.body.len() as u32;
        write_row(cells, &mut self.body);
        start
    }

    /// Adds the passage that is heard next.
    pub fn passage(&mut self, Passage { start, rows }: Passage) {
        self.passages.extend(start.to_le_bytes());
        self.passages.extend(rows.to_le_bytes());
    }

    /// Adds the next instrument. They count from 1.
    pub fn instrument(&mut self, instrument: &Instrument<'_>) {
        self.instruments.extend((self.body.len() as u32).to_le_bytes());
        codec::encode_record(instrument, &mut self.body);
    }

    /// Adds the next sample, and its sound as [`Sound::encode`] takes it. They count from 0.
    pub fn sample(&mut self, sample: &Sample, header: &sound::Header, samples: &[i16]) {
        self.samples.extend((self.body.len() as u32).to_le_bytes());
        codec::encode_record(sample, &mut self.body);
        self.body.extend(Sound::encode(header, samples));
    }

    /// The payload.
    ///
    /// # Errors
    /// [`Error::Limit`] if there are too many passages.
    pub fn finish(self, settings: Settings) -> Result<Vec<u8>, Error> {
        let Self { passages, instruments, samples, body } = &self;
        if passages.len() > Self::MAX_PASSAGES * Passage::BYTES {
            return Err(Error::Limit("65,536 passages in a song"));
        }
        let mut payload = Vec::new();
        codec::encode_record(&Header { settings, passages, instruments, samples }, &mut payload);
        payload.extend(body);
        Ok(payload)
    }
}
