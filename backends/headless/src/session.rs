//! Carrying out the [`Options`] around a game's ticks.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bblit::{Game, Input};
use bblit_lcd::{Meter, Picture};

use crate::input::{Replay, SavedInput};
use crate::{Error, Gif, Options, Screenshot};

/// One run of a game, in a window or not: it replays and saves input, and records frames.
pub struct Session {
    replay: Option<Replay>,
    saved_input: Option<SavedInput>,
    capture: Option<Capture>,
    meter: Option<Meter>,
    shot: Option<Screenshot>,
    ticks: u64,
    last_tick: Option<u64>,
}

enum Capture {
    Png(PathBuf),
    Gif(Box<Gif>),
}

impl Session {
    /// Reads `--input`, and checks now what could otherwise fail only when the run is over.
    ///
    /// # Errors
    /// The recording cannot be read, an output has no folder, or the LCD is too small.
    pub fn new<G>(game: &Game<G>, options: &Options) -> Result<Self, Error> {
        let config = game.config();
        let replay = options.input.as_deref().map(Replay::read).transpose()?;
        let meter = options.lcd.map(|setup| Meter::new(setup, config.size));
        let meter = meter.transpose().map_err(|error| Error::Lcd(error.to_string()))?;
        options.record.iter().chain(&options.save_input).try_for_each(|path| check_place(path))?;
        let capture = options.record.as_ref().map(|path| {
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("png") => Ok(Capture::Png(path.clone())),
                Some("gif") => {
                    Ok(Capture::Gif(Gif::create(path, config.size, config.tick_rate)?.into()))
                }
                _ => Err(Error::RecordFormat(path.clone())),
            }
        });
        Ok(Self {
            capture: capture.transpose()?,
            saved_input: options
                .save_input
                .as_ref()
                .map(|path| SavedInput::new(path, replay.as_ref())),
            replay,
            meter,
            shot: None,
            ticks: 0,
            last_tick: options.frames,
        })
    }

    /// Stands in for [`Game::advance`]. The player's `input` counts once any replay has ended.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    pub fn advance<G>(
        &mut self,
        game: &mut Game<G>,
        elapsed: Duration,
        input: Input,
    ) -> Result<u32, Error> {
        game.advance_with(elapsed, input, |game, input| self.tick(game, input))
    }

    /// Stands in for [`Game::tick`]. It does nothing once the run [`is_over`](Self::is_over).
    ///
    /// # Errors
    /// The game failed, or a file cannot be written.
    pub fn tick<G>(&mut self, game: &mut Game<G>, input: Input) -> Result<(), Error> {
        if self.is_over(game) {
            return Ok(());
        }
        let input = self.replay.as_mut().and_then(|replay| replay.inputs.next()).unwrap_or(input);
        if let Some(saved) = &mut self.saved_input {
            saved.push(input)?;
        }
        self.ticks += 1;
        game.tick(input)?;
        self.watch(game)
    }

    /// Shows the present frame to those who want every one.
    fn watch<G>(&mut self, game: &mut Game<G>) -> Result<(), Error> {
        if self.meter.is_none() && !matches!(self.capture, Some(Capture::Gif(_))) {
            return Ok(());
        }
        if let Some(shot) = &mut self.shot {
            shot.retake(&game.frame());
        }
        let shot = self.shot.get_or_insert_with(|| Screenshot::of(game));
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

    /// How many ticks this run has had.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks `--input` lasts, if it was given.
    pub fn replay_ticks(&self) -> Option<u64> {
        self.replay.as_ref().map(|replay| replay.ticks)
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
            None => Ok(()),
        };
        if let Some(meter) = self.meter.take() {
            println!("{}", meter.summary());
        }
        let saved = self.saved_input.take().map_or(Ok(()), SavedInput::finish);
        game.close().map_err(Error::from).and(saved).and(captured)
    }
}

/// A run that fails or panics leaves a whole GIF of what came before.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(Capture::Gif(gif)) = self.capture.take() {
            // What ended the run is the error to report.
            _ = gif.finish();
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
