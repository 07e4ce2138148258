//! A run's sound as a WAV file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use bblit::Game;
use bblit::sound::{Command, Mixer, wav};

use crate::Error;

/// Mixes exactly a tick's worth of samples for each tick, so they are the same on every machine.
pub(crate) struct Wav {
    path: PathBuf,
    file: BufWriter<File>,
    mixer: Mixer<std::borrow::Cow<'static, [u8]>>,
    tick_rate: u64,
    ticks: u64,
    frames: u32,
}

impl Wav {
    pub fn create<G>(path: &Path, game: &Game<G>) -> Result<Self, Error> {
        let mut file = BufWriter::new(File::create(path).map_err(Error::writing(path))?);
        file.write_all(&wav::header(wav::OUTPUT, 0)).map_err(Error::writing(path))?;
        Ok(Self {
            path: path.into(),
            file,
            mixer: Mixer::new(game.assets().pack().clone(), wav::OUTPUT),
            tick_rate: game.config().tick_rate.into(),
            ticks: 0,
            frames: 0,
        })
    }

    /// Adds the tick on which the game gave `commands`.
    pub fn add(&mut self, commands: &[Command]) -> Result<(), Error> {
        commands.iter().try_for_each(|&command| self.mixer.apply(command))?;
        self.ticks += 1;
        let end = self.ticks * u64::from(wav::OUTPUT.rate()) / self.tick_rate;
        if end > wav::MAX_FRAMES.into() {
            let full = io::Error::other("a WAV file holds at most 6 hours and 45 minutes");
            return Err(Error::writing(&self.path)(full));
        }
        let mut samples = vec![0; 2 * (end as u32 - self.frames) as usize];
        self.mixer.fill(&mut samples);
        self.frames = end as u32;
        let bytes = Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes));
        self.file.write_all(&bytes).map_err(Error::writing(&self.path))
    }

    /// Puts the length in the header.
    pub fn finish(mut self) -> Result<(), Error> {
        let header = wav::header(wav::OUTPUT, self.frames);
        let written = self.file.rewind().and_then(|()| self.file.write_all(&header));
        written.and_then(|()| self.file.flush()).map_err(Error::writing(&self.path))
    }
}
