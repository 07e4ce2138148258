//! Writing a recording.

use alloc::format;
use alloc::string::String;

use super::stretch::Stretch;
use crate::Input;
use crate::host::Start;

/// Short enough for a line to fit an editor's window.
const SAVE_BYTES_PER_LINE: usize = 32;

/// Turns a run into the text of a [`Recording`](super::Recording).
///
/// ```
/// use bblit::Button;
/// use bblit::host::{Recorder, Start};
///
/// let mut recorder = Recorder::new(&Start { seed: 7, save: vec![1, 255] });
/// recorder.push(Button::A.into());
/// assert_eq!(recorder.text(), "bblit-input 2\nseed 7\nsave 01ff\n1 a\n");
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    text: String,
    /// The last line, and where it starts.
    last: Option<(Stretch, usize)>,
}

impl Recorder {
    /// A recorder for a run that began with `start`.
    pub fn new(start: &Start) -> Self {
        let mut text = format!("bblit-input 2\nseed {}\n", start.seed);
        for line in start.save.chunks(SAVE_BYTES_PER_LINE) {
            text += "save ";
            text.extend(line.iter().map(|byte| format!("{byte:02x}")));
            text += "\n";
        }
        Self { text, last: None }
    }

    /// Adds one tick, and returns the offset from which [`text`](Self::text) has changed.
    ///
    /// The text never shrinks, so writing that much over a file's end keeps the file whole.
    pub fn push(&mut self, input: Input) -> usize {
        let same = self.last.filter(|(last, _)| last.input == input && last.ticks < u32::MAX);
        let (ticks, start) = same.map_or((1, self.text.len()), |(last, at)| (last.ticks + 1, at));
        let stretch = Stretch { ticks, input };
        self.last = Some((stretch, start));
        self.text.truncate(start);
        self.text += &format!("{stretch}\n");
        start
    }

    /// The recording so far.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A recorder of input alone, in format 1. Its replays take the game's own seed, and no save.
impl Default for Recorder {
    fn default() -> Self {
        Self { text: "bblit-input 1\n".into(), last: None }
    }
}
