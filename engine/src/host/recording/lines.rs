//! Cutting a recording into lines and words.

use super::error::{Mistake, RecordingError};

/// The lines that say something, less their comments. They end in LF, CRLF or CR.
#[derive(Clone, Debug)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), number: 0 }
    }

    /// Takes the next line if its first word is `keyword`, and gives its other words.
    pub(super) fn take_keyword(
        &mut self,
        keyword: &str,
    ) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let mut after = self.clone();
        let mut words = words(after.next()?);
        words.next().filter(|first| first.eq_ignore_ascii_case(keyword))?;
        *self = after;
        Some(words)
    }

    /// Puts `mistake` on the line that was read last.
    pub(super) fn error(&self, mistake: Mistake) -> RecordingError {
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

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == '+').filter(|word| !word.is_empty())
}
