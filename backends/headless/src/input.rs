//! Input recordings as files.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use bblit::host::{Recorder, Recording, Replay, Start};
use bblit::{Config, Input};

use crate::Error;

/// The file of `--input`.
pub(crate) struct InputFile {
    pub start: Start,
    pub replay: Replay,
    pub ticks: u64,
    path: PathBuf,
}

impl InputFile {
    pub fn read(path: &Path, config: &Config) -> Result<Self, Error> {
        let text = fs::read_to_string(path).map_err(|error| Error::Read(path.into(), error))?;
        let recording =
            Recording::parse(&text).map_err(|error| Error::Recording(path.into(), error))?;
        Ok(Self {
            start: recording.start(config),
            replay: Replay::new(&recording),
            ticks: recording.ticks(),
            path: path.into(),
        })
    }
}

/// The file of `--save-input`. It is whole ahead of each tick, so that a crash or a hang can be replayed.
pub(crate) struct SavedInput {
    path: PathBuf,
    /// Made on the first tick: a run that never begins must not wipe an earlier recording.
    file: Option<File>,
    recorder: Recorder,
    /// If this is the file being replayed, how many more ticks it already holds.
    ticks_on_file: Option<u64>,
}

impl SavedInput {
    pub fn new(path: &Path, start: &Start, input: Option<&InputFile>) -> Self {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let ticks_on_file =
            input.filter(|input| real(&input.path) == real(path)).map(|input| input.ticks);
        Self { path: path.into(), file: None, recorder: Recorder::new(start), ticks_on_file }
    }

    pub fn push(&mut self, input: Input) -> Result<(), Error> {
        let changed = self.recorder.push(input);
        self.ticks_on_file = self.ticks_on_file.and_then(|ticks| ticks.checked_sub(1));
        self.write_from(changed).map_err(Error::writing(&self.path))
    }

    /// A run of no ticks leaves a recording of none.
    pub fn finish(mut self) -> Result<(), Error> {
        self.write_from(self.recorder.text().len()).map_err(Error::writing(&self.path))
    }

    fn write_from(&mut self, offset: usize) -> io::Result<()> {
        if self.ticks_on_file.is_some() {
            return Ok(());
        }
        let (file, offset) = match &mut self.file {
            Some(file) => (file, offset),
            none => (none.insert(File::create(&self.path)?), 0),
        };
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(&self.recorder.text().as_bytes()[offset..])
    }
}
