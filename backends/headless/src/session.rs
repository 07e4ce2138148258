//! Carrying out the [`Options`] around a game's ticks.

use std::io;
use std::path::{Path, PathBuf};

use bblit::host::Start;
use bblit::sound::Command;
use bblit::{Game, Input};
#[cfg(feature = "lcd")]
use bblit_lcd::{Meter, Picture};

use crate::input::{InputFile, SavedInput};
use crate::wav::Wav;
use crate::{Error, Gif, Options, Screenshot};

/// One run of a game, in a window or not: it replays and saves input, and records frames.
pub struct Session {
    input: Option<InputFile>,
    saved_input: Option<SavedInput>,
    capture: Option<Capture>,
    #[cfg(feature = "lcd")]
    meter: Option<Meter>,
    shot: Option<Screenshot>,
    sounds: Vec<Command>,
    ticks: u64,
    last_tick: Option<u64>,
}

enum Capture {
    Png(PathBuf),
    Gif(Box<Gif>),
    Wav(Box<Wav>),
}

impl Session {
    /// Starts the game as `--input` says, and checks now what could otherwise fail only at the end.
    ///
    /// `entropy` is a random number, for a game that wants a fresh seed.
    ///
    /// # Errors
    /// The recording cannot be read, an output has no folder, or the LCD is too small.
    pub fn new<G>(
        game: &mut Game<G>,
        options: &Options,
        entropy: Option<u64>,
    ) -> Result<Self, Error> {
        let input = options.input.as_deref().map(|path| InputFile::read(path, game.config()));
        let input = input.transpose()?;
        game.start(match &input {
            Some(input) => input.start.clone(),
            None => Start::new(game.config(), entropy),
        })?;
        let config = game.config();
        #[cfg(feature = "lcd")]
        let meter = (options.lcd.map(|setup| Meter::new(setup, config.size)).transpose())
            .map_err(|error| Error::Lcd(error.to_string()))?;
        options.record.iter().chain(&options.save_input).try_for_each(|path| check_place(path))?;
        let capture = options.record.as_ref().map(|path| {
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("png") => Ok(Capture::Png(path.clone())),
                Some("gif") => {
                    Ok(Capture::Gif(Gif::create(path, config.size, config.tick_rate)?.into()))
                }
                Some("wav") => Ok(Capture::Wav(Wav::create(path, game)?.into())),
                _ => Err(Error::RecordFormat(path.clone())),
            }
        });
        Ok(Self {
            capture: capture.transpose()?,
            saved_input: options
                .save_input
                .as_ref()
                .map(|path| SavedInput::new(path, game.started_with(), input.as_ref())),
            input,
            #[cfg(feature = "lcd")]
            meter,
            shot: None,
            sounds: Vec::new(),
            ticks: 0,
            last_tick: options.frames,
        })
    }

    /// Runs a tick, with the replay's input or, once that has ended, with the player's. It does
    /// nothing once the run [`is_over`](Self::is_over).
    ///
    /// # Errors
    /// The game failed, or a file cannot be written.
    pub fn tick<G>(&mut self, game: &mut Game<G>, input: Input) -> Result<(), Error> {
        self.sounds.clear();
        if self.is_over(game) {
            return Ok(());
        }
        let input = self.input.as_mut().map_or(input, |file| file.replay.input_or(input));
        if let Some(saved) = &mut self.saved_input {
            saved.push(input)?;
        }
        self.ticks += 1;
        game.tick(input)?;
        self.sounds.extend(game.take_sounds());
        if let Some(Capture::Wav(wav)) = &mut self.capture {
            wav.add(&self.sounds)?;
        }
        self.watch(game)
    }

    /// Shows the present frame to those who want every one.
    fn watch<G>(&mut self, game: &mut Game<G>) -> Result<(), Error> {
        let is_watched = matches!(self.capture, Some(Capture::Gif(_)));
        #[cfg(feature = "lcd")]
        let is_watched = is_watched || self.meter.is_some();
        if !is_watched {
            return Ok(());
        }
        if let Some(shot) = &mut self.shot {
            shot.retake(game);
        }
        let shot = self.shot.get_or_insert_with(|| Screenshot::of(game));
        #[cfg(feature = "lcd")]
        if let Some(meter) = &mut self.meter {
            meter.measure(&Picture::new(shot.bitmap.view(), &shot.palette));
        }
        match &mut self.capture {
            Some(Capture::Gif(gif)) => gif.add(shot, 1),
            _ => Ok(()),
        }
    }

    /// Whether the game has ended, or `--frames` have run.
    pub fn is_over<G>(&self, game: &Game<G>) -> bool {
        !game.is_running() || self.last_tick.is_some_and(|last| self.ticks >= last)
    }

    /// What the last tick asked to be played.
    pub fn sounds(&self) -> &[Command] {
        &self.sounds
    }

    /// How many ticks this run has had.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks `--input` lasts, if it was given.
    pub fn replay_ticks(&self) -> Option<u64> {
        self.input.as_ref().map(|input| input.ticks)
    }

    /// Writes the files, prints the LCD's cost, and closes the game.
    ///
    /// # Errors
    /// A file cannot be written, or an exit hook failed.
    pub fn finish<G>(&mut self, game: &mut Game<G>) -> Result<(), Error> {
        game.skip_interpolation();
        if self.ticks == 0 {
            self.watch(game)?;
        }
        let captured = match self.capture.take() {
            Some(Capture::Png(path)) => Screenshot::of(game).save_png(path),
            Some(Capture::Gif(gif)) => gif.finish(),
            Some(Capture::Wav(wav)) => wav.finish(),
            None => Ok(()),
        };
        #[cfg(feature = "lcd")]
        if let Some(meter) = self.meter.take() {
            println!("{}", meter.summary());
        }
        let saved = self.saved_input.take().map_or(Ok(()), SavedInput::finish);
        game.close().map_err(Error::from).and(saved).and(captured)
    }
}

/// A run that fails or panics leaves a whole GIF or WAV of what came before.
impl Drop for Session {
    fn drop(&mut self) {
        // What ended the run is the error to report.
        match self.capture.take() {
            Some(Capture::Gif(gif)) => _ = gif.finish(),
            Some(Capture::Wav(wav)) => _ = wav.finish(),
            _ => {}
        }
    }
}

fn check_place(path: &Path) -> Result<(), Error> {
    let problem = match path.parent() {
        _ if path.is_dir() => "it is a folder",
        Some(folder) if !Path::new(".").join(folder).is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(Error::writing(path)(io::Error::other(problem)))
}
