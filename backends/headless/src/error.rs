use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a run failed. Its `Debug` form is its message, so that `main` can return it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game itself failed.
    #[error(transparent)]
    Game(#[from] bblit::Error),
    /// A file could not be read.
    #[error("cannot read {path}: {1}", path = .0.display())]
    Read(PathBuf, io::Error),
    /// A file could not be written.
    #[error("cannot write {path}: {1}", path = .0.display())]
    Write(PathBuf, io::Error),
    /// An input recording has a mistake.
    #[error("{path}, {1}", path = .0.display())]
    Recording(PathBuf, bblit::RecordingError),
    /// A file to record to is of no known kind.
    #[error("cannot record to {path}: end the name in .png for the last frame, .gif for all, or .wav for the sound", path = .0.display())]
    RecordFormat(PathBuf),
    /// A sound or a song that was to be recorded is damaged.
    #[error("a sound cannot be played: {0}")]
    Sound(#[from] bblit::sound::Error),
    /// The game cannot be shown on the panel that `--lcd` names.
    #[error("--lcd: {0}")]
    Lcd(String),
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Write(path.into(), error)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
