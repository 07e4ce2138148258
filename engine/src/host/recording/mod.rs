//! A run as text that people can read and type.

mod error;
mod lines;
mod recorder;
mod stretch;

use alloc::vec::Vec;
use core::iter::repeat_n;

use error::Mistake;
pub use error::RecordingError;
use lines::Lines;
pub use recorder::Recorder;
use stretch::Stretch;

use super::start::Start;
use crate::{Config, Input};

/// A checked input recording, read in place with no allocation.
///
/// After the header, and any seed and save, each line is a number of ticks and then what is held for that long.
///
/// ```
/// use bblit::{Button, Input, Recording};
///
/// let text = "bblit-input 1
///     30            # wait half a second
///     45 right a
///     1 p2.start @160,120 click";
/// let recording = Recording::parse(text)?;
/// assert_eq!(recording.ticks(), 76);
/// assert_eq!(recording.inputs().nth(30), Some(Input::from(Button::Right | Button::A)));
/// # Ok::<(), bblit::RecordingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording<'a> {
    seed: Option<u64>,
    /// From the first `save` line, if there is one.
    save: Lines<'a>,
    /// From the first line of input.
    body: Lines<'a>,
    ticks: u64,
}

impl<'a> Recording<'a> {
    /// Checks the whole of `text`.
    ///
    /// # Errors
    /// The first mistake, with its line and cure.
    pub fn parse(text: &'a str) -> Result<Self, RecordingError> {
        let mut lines = Lines::new(text);
        Self::read(&mut lines).map_err(|mistake| lines.error(mistake))
    }

    fn read(lines: &mut Lines<'a>) -> Result<Self, Mistake> {
        let Some(version) = lines.take_keyword("bblit-input").and_then(only) else {
            return Err(Mistake::Header);
        };
        let (mut seed, mut save) = (None, Lines::new(""));
        match version {
            "1" => {}
            "2" => {
                save = lines.clone();
                seed = read_start(lines, |_| ())?;
            }
            _ => return Err(Mistake::Version(version.into())),
        }
        let body = lines.clone();
        let ticks = lines.map(|line| Ok(u64::from(Stretch::parse(line)?.ticks)));
        Ok(Self { seed, save, body, ticks: ticks.sum::<Result<_, _>>()? })
    }

    /// What the run began with, for [`Game::start`](crate::Game::start). If the recording names no
    /// seed, it is the one in `config`.
    pub fn start(&self, config: &Config) -> Start {
        let mut save = Vec::new();
        // `parse` has found any mistake already.
        _ = read_start(&mut self.save.clone(), |byte| save.push(byte));
        Start { seed: self.seed.unwrap_or(config.seed), save }
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Each tick's input, for [`Game::tick`](crate::Game::tick).
    pub fn inputs(&self) -> impl Iterator<Item = Input> + Clone + use<'a> {
        self.stretches().flat_map(|(input, ticks)| repeat_n(input, ticks as usize))
    }

    /// Each line's input, and how many ticks it lasts.
    pub fn stretches(&self) -> impl Iterator<Item = (Input, u32)> + Clone + use<'a> {
        let stretches = self.body.clone().filter_map(|line| Stretch::parse(line).ok());
        stretches.map(|stretch| (stretch.input, stretch.ticks))
    }
}

/// Reads the `seed` and `save` lines. It returns the seed, and hands on each byte of the save.
fn read_start(lines: &mut Lines, mut save: impl FnMut(u8)) -> Result<Option<u64>, Mistake> {
    let mut seed = None;
    loop {
        if let Some(words) = lines.take_keyword("seed") {
            let number = only(words).and_then(|word| word.parse().ok());
            seed = Some(number.filter(|_| seed.is_none()).ok_or(Mistake::Seed)?);
        } else if let Some(words) = lines.take_keyword("save") {
            for word in words {
                for pair in word.as_bytes().chunks(2) {
                    save(hex_byte(pair).ok_or_else(|| Mistake::Save(word.into()))?);
                }
            }
        } else {
            return Ok(seed);
        }
    }
}

fn hex_byte(pair: &[u8]) -> Option<u8> {
    u8::from_str_radix(str::from_utf8(pair).ok().filter(|digits| digits.len() == 2)?, 16).ok()
}

/// The one word, if there is exactly one.
fn only<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    words.next().filter(|_| words.next().is_none())
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use bblit_bitmap::Point;

    use super::*;
    use crate::{Button, PLAYERS};

    fn inputs(text: &str) -> Vec<Input> {
        Recording::parse(text).unwrap().inputs().collect()
    }

    #[test]
    fn what_is_recorded_is_replayed() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut played = Vec::new();
        for _ in 0..200 {
            let buttons = [(); PLAYERS]
                .map(|()| Button::ALL.into_iter().filter(|_| rng.u8(..8) == 0).collect());
            let pointer = rng.bool().then(|| Point::new(rng.i32(..), rng.i32(-9..9)));
            played.extend(core::iter::repeat_n(Input { buttons, pointer }, rng.usize(1..5)));
        }
        let start = Start { seed: u64::MAX, save: (0..=255).chain([7]).collect() };
        let mut recorder = Recorder::new(&start);
        played.iter().for_each(|&input| _ = recorder.push(input));
        assert_eq!(inputs(recorder.text()), played);
        assert_eq!(Recording::parse(recorder.text()).unwrap().start(&Config::default()), start);
    }

    #[test]
    fn a_recording_with_no_seed_takes_the_games() {
        let config = Config { seed: 9, ..Config::default() };
        for (text, save) in
            [("bblit-input 1", &[][..]), ("bblit-input 2\nSAVE 0A 0b\n1", &[10, 11])]
        {
            let start = Recording::parse(text).unwrap().start(&config);
            assert_eq!((start.seed, &start.save[..]), (9, save));
        }
    }

    #[test]
    fn it_reads_the_same_however_it_was_typed_or_saved() {
        let jump = Input::from(Button::Right | Button::A);
        for text in [
            "bblit-input 1\n1\n2 right a\n",
            "\u{feff}bblit-input 1\r\n1\r\n2 right a",
            "bblit-input 1 # old Mac\r1\r2 right a\r",
            "# a jump\n\n BBLIT-INPUT\t1\n1#wait\n0 b\n02\u{a0}Right + P1.A \n\n",
        ] {
            assert_eq!(inputs(text), [Input::NONE, jump, jump], "{text:?}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, start) in [
            ("", "line 1: this is not an input recording"),
            ("30 right", "line 1: this is not an input recording"),
            ("bblit-input 3", "line 1: the recording is in format \"3\""),
            ("bblit-input 2\nseed -1", "line 2: this is no seed"),
            ("bblit-input 2\nseed 1\nseed 1", "line 3: this is no seed"),
            ("bblit-input 2\nsave 00 abc", "line 2: \"abc\" is no part of a save"),
            ("bblit-input 2\n1\nsave 00", "line 3: `save` is out of place"),
            ("bblit-input 1\nseed 1", "line 2: `seed` is out of place"),
            ("bblit-input 1\r\n\r\nright 30", "line 3: \"right\" is no number"),
            ("bblit-input 1\n1.5 right", "line 2: \"1.5\" is no number"),
            ("bblit-input 1\n1 jump", "line 2: \"jump\" is no button; use up, down,"),
            ("bblit-input 1\n1 p5.a", "line 2: \"p5.a\" names no player"),
            ("bblit-input 1\n1 p0.a", "line 2: \"p0.a\" names no player"),
            ("bblit-input 1\n1 @3, 4", "line 2: \"@3,\" is no pointer"),
            ("bblit-input 1\n1 @1,2 @3,4", "line 2: \"@3,4\" is no pointer"),
        ] {
            let message = Recording::parse(text).unwrap_err().to_string();
            assert!(message.starts_with(start), "{text:?} gave {message}");
        }
    }
}
