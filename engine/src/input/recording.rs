//! A run's input as text that people can read and type.

use alloc::string::String;
use core::fmt::{self, Write};
use core::iter::FusedIterator;

use bblit_bitmap::Point;

use super::{Button, Input, PLAYERS};

const MAGIC: &str = "bblit-input";
const VERSION: &str = "1";

/// A checked input recording, read in place with no allocation.
///
/// After the header, each line is a number of ticks and then what is held for that long.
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
    body: Lines<'a>,
    ticks: u64,
}

impl<'a> Recording<'a> {
    /// Checks the whole of `text`.
    ///
    /// # Errors
    /// The first mistake, with its line and cure.
    pub fn parse(text: &'a str) -> Result<Self, RecordingError> {
        let mut body = Lines { rest: text.trim_start_matches('\u{feff}'), number: 0 };
        let mut header = words(body.next().unwrap_or_default());
        match (header.next(), header.next(), header.next()) {
            (Some(magic), Some(version), None) if magic.eq_ignore_ascii_case(MAGIC) => {
                if version != VERSION {
                    return Err(body.error(Mistake::Version(version.into())));
                }
            }
            _ => return Err(body.error(Mistake::Header)),
        }
        let mut lines = body.clone();
        let mut ticks = 0;
        while let Some(line) = lines.next() {
            ticks += u64::from(Stretch::parse(line).map_err(|mistake| lines.error(mistake))?.ticks);
        }
        Ok(Self { body, ticks })
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Each tick's input, for [`Game::tick`](crate::Game::tick).
    pub fn inputs(&self) -> Inputs<'a> {
        Inputs { lines: self.body.clone(), stretch: Stretch { ticks: 0, input: Input::NONE } }
    }

    /// Each line's input, and how many ticks it lasts.
    pub fn stretches(&self) -> impl Iterator<Item = (Input, u32)> + use<'a> {
        self.body.clone().flat_map(Stretch::parse).map(|stretch| (stretch.input, stretch.ticks))
    }
}

/// The input of each tick of a [`Recording`].
#[derive(Clone, Debug)]
pub struct Inputs<'a> {
    lines: Lines<'a>,
    stretch: Stretch,
}

impl Iterator for Inputs<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while self.stretch.ticks == 0 {
            self.stretch = Stretch::parse(self.lines.next()?).ok()?;
        }
        self.stretch.ticks -= 1;
        Some(self.stretch.input)
    }
}

impl FusedIterator for Inputs<'_> {}

/// Turns each tick's input into the text of a [`Recording`].
#[derive(Clone, Debug)]
pub struct Recorder {
    text: String,
    /// The last line, and where it starts.
    last: Option<(Stretch, usize)>,
}

impl Recorder {
    /// Adds one tick, and returns the offset from which [`text`](Self::text) has changed.
    ///
    /// The text never shrinks, so writing that much over a file's end keeps the file whole.
    pub fn push(&mut self, input: Input) -> usize {
        let same = self.last.filter(|(last, _)| last.input == input && last.ticks < u32::MAX);
        let (ticks, start) = same.map_or((1, self.text.len()), |(last, at)| (last.ticks + 1, at));
        let stretch = Stretch { ticks, input };
        self.last = Some((stretch, start));
        self.text.truncate(start);
        writeln!(self.text, "{stretch}").expect("a string takes any text");
        start
    }

    /// The recording so far.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self { text: alloc::format!("{MAGIC} {VERSION}\n"), last: None }
    }
}

/// A mistake in a recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {mistake}")]
pub struct RecordingError {
    line: usize,
    mistake: Mistake,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Mistake {
    #[error("this is not an input recording; one starts with the line `{MAGIC} {VERSION}`")]
    Header,
    #[error("the recording is in format {0:?}, and this bblit reads format {VERSION}")]
    Version(String),
    #[error("{0:?} is no number of ticks; start the line with a whole number, as in `30 right`")]
    Ticks(String),
    #[error("{0:?} is no button; use {ButtonNames}with spaces between them")]
    Button(String),
    #[error("{0:?} names no player; write `p1.` to `p{PLAYERS}.` before a button, as in `p2.left`")]
    Player(String),
    #[error("{0:?} is no pointer position; give one a line, with no spaces, as in `@160,120`")]
    Pointer(String),
}

struct ButtonNames;

impl fmt::Display for ButtonNames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Button::ALL.iter().try_for_each(|button| write!(f, "{}, ", button.name()))
    }
}

/// The lines that say something, less their comments. They end in LF, CRLF or CR.
#[derive(Clone, Debug)]
struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl Lines<'_> {
    fn error(&self, mistake: Mistake) -> RecordingError {
        RecordingError { line: self.number.max(1), mistake }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (line, end) =
                self.rest.split_at(self.rest.find(['\r', '\n']).unwrap_or(self.rest.len()));
            self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
            self.number += 1;
            let line = line.split_once('#').map_or(line, |(before, _)| before);
            if words(line).next().is_some() {
                return Some(line);
            }
        }
        None
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == '+').filter(|word| !word.is_empty())
}

/// One line: the same input for some ticks.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    ticks: u32,
    input: Input,
}

impl Stretch {
    fn parse(line: &str) -> Result<Self, Mistake> {
        let mut words = words(line);
        let count = words.next().unwrap_or_default();
        let ticks = count.parse().map_err(|_| Mistake::Ticks(count.into()))?;
        let mut input = Input::NONE;
        for word in words {
            if let Some(place) = word.strip_prefix('@') {
                let point = parse_point(place).filter(|_| input.pointer.is_none());
                input.pointer = Some(point.ok_or_else(|| Mistake::Pointer(word.into()))?);
            } else {
                let (player, name) = word.split_once('.').unwrap_or(("p1", word));
                let player = parse_player(player).ok_or_else(|| Mistake::Player(word.into()))?;
                let button = Button::from_name(name).ok_or_else(|| Mistake::Button(name.into()))?;
                input.buttons[player] |= button;
            }
        }
        Ok(Self { ticks, input })
    }
}

fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

fn parse_player(text: &str) -> Option<usize> {
    let number: usize = text.strip_prefix(['p', 'P'])?.parse().ok()?;
    number.checked_sub(1).filter(|&index| index < PLAYERS)
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.ticks)?;
        for (player, buttons) in (1..).zip(self.input.buttons) {
            for button in buttons.iter() {
                match player {
                    1 => write!(f, " {}", button.name())?,
                    _ => write!(f, " p{player}.{}", button.name())?,
                }
            }
        }
        self.input.pointer.map_or(Ok(()), |point| write!(f, " @{},{}", point.x, point.y))
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;
    use alloc::vec::Vec;

    use super::*;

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
        let mut recorder = Recorder::default();
        played.iter().for_each(|&input| _ = recorder.push(input));
        assert_eq!(inputs(recorder.text()), played);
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
            ("bblit-input 2", "line 1: the recording is in format \"2\""),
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
