//! Lines of the text formats that keep one record on each.
//!
//! Only their names and comments can be other than ASCII, so a wrong encoding loses nothing.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use crate::{Problem, Result};

/// A line without the space around it, which knows its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    file: &'a str,
}

/// The lines that are not blank, however they end.
pub(super) fn lines(file: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = file.split(['\n', '\r']).map(str::trim).filter(|text| !text.is_empty());
    lines.map(move |text| Line { text, file })
}

impl<'a> Line<'a> {
    /// The first word, and the line that is left after it.
    pub fn split_word(self) -> (&'a str, Self) {
        let (word, rest) =
            self.text.split_at(self.text.find(char::is_whitespace).unwrap_or(self.text.len()));
        (word, Self { text: rest.trim_start(), ..self })
    }

    /// The first `N` words as numbers, or an error that says `expected` was.
    pub fn numbers<T: FromStr + Copy + Default, const N: usize>(
        self,
        expected: &str,
    ) -> Result<[T; N]> {
        let mut words = self.text.split_whitespace();
        let mut numbers = [T::default(); N];
        for number in &mut numbers {
            let parsed = words.next().and_then(|word| word.parse().ok());
            *number = parsed.ok_or_else(|| self.problem(format!("expected {expected}")))?;
        }
        Ok(numbers)
    }

    /// An error that points at this line.
    pub fn problem(self, message: impl Display) -> Problem {
        Problem::new(message)
            .at(self.file, self.range())
            .help("correct the line, or export the file again")
    }

    fn range(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + self.text.len()
    }
}
