//! Files that are a flat list of tags with attributes: Sparrow's XML, and BMFont's XML and text.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::source::{Place, TextFile};
use crate::{Problem, Result};

/// No measure in these formats comes near it, and sums of a few cannot overflow.
const MAX_NUMBER: f64 = (1 << 24) as f64;
const CURE: &str = "correct it, or export the file again";

/// An element of XML, or a line of text. Its parts are slices of the file.
pub struct Tag<'a> {
    pub name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    is_xml: bool,
    file: &'a Arc<TextFile>,
}

/// The name of the first element, if `text` is XML.
pub fn root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.name().0.to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Calls `visit` with each element, in the file's order.
pub fn each_element(file: &Arc<TextFile>, mut visit: impl FnMut(Tag) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(&file.text);
    let mut depth = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let malformed = |cause: &dyn Display| {
            let problem = Problem::new(format!("this is not valid XML: {cause}")).help(CURE);
            file.place(start..start + 1).mark(problem)
        };
        let event = reader.read_event().map_err(|error| malformed(&error))?;
        match event {
            Event::Start(_) => depth += 1,
            Event::Empty(_) => {}
            Event::End(_) => {
                depth -= 1;
                continue;
            }
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(malformed(&"the file is cut short")),
            _ => continue,
        }
        let whole = &file.text[start..reader.buffer_position() as usize];
        let inside = whole.trim_start_matches('<').trim_end_matches('>').trim_end_matches('/');
        visit(Tag::parse(file, inside, true))?;
    }
}

/// Calls `visit` with each line, read as a name and then `key=value` pairs.
pub fn each_line(file: &Arc<TextFile>, visit: impl FnMut(Tag) -> Result<()>) -> Result<()> {
    file.text.lines().map(|line| Tag::parse(file, line.trim(), false)).try_for_each(visit)
}

impl<'a> Tag<'a> {
    fn parse(file: &'a Arc<TextFile>, text: &'a str, is_xml: bool) -> Self {
        let (name, mut rest) = split_word(text);
        let mut attributes = Vec::new();
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after, is_xml);
            attributes.push((before.split_whitespace().next_back().unwrap_or_default(), value));
        }
        Self { name, attributes, is_xml, file }
    }

    pub fn place(&self) -> Place {
        self.file.place_of(self.name)
    }

    /// An error that points at it.
    pub fn problem(&self, message: impl Display) -> Problem {
        self.place().mark(Problem::new(message).help(CURE))
    }

    fn raw(&self, key: &str) -> Option<&'a str> {
        let found = self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|&(_, value)| value)
    }

    /// A value as text. Some exporters leave a bare `&` in XML, which stands for itself.
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.raw(key).map(|raw| unescape(raw).ok().filter(|_| self.is_xml).unwrap_or(raw.into()))
    }

    /// A value as the nearest whole number, if it is there and is not blank.
    pub fn number(&self, key: &str) -> Result<Option<i32>> {
        let Some(raw) = self.raw(key).map(str::trim).filter(|raw| !raw.is_empty()) else {
            return Ok(None);
        };
        match raw.parse::<f64>() {
            Ok(number) if number.abs() <= MAX_NUMBER => Ok(Some(number.round() as i32)),
            _ => {
                let problem = Problem::new(format!("`{key}` is not a number of a usable size"));
                Err(self.file.place_of(raw).mark(problem.help(CURE)))
            }
        }
    }

    /// The numbers of `keys`, all of which it must have.
    pub fn numbers<const N: usize>(&self, keys: [&str; N]) -> Result<[i32; N]> {
        let mut numbers = [0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            let missing = || self.problem(format!("this `{}` has no `{key}`", self.name));
            *number = self.number(key)?.ok_or_else(missing)?;
        }
        Ok(numbers)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// Splits what follows an `=` into the value, without its quotes, and the rest.
fn split_value(text: &str, is_xml: bool) -> (&str, &str) {
    let trimmed = text.trim_start();
    let quote = trimmed.chars().next().filter(|&c| c == '"' || c == '\'' && is_xml);
    let Some(quote) = quote else {
        // In `charset= unicode=0`, the first value is empty.
        let (word, rest) = split_word(trimmed);
        return if word.contains('=') && trimmed.len() < text.len() {
            (&text[..0], text)
        } else {
            (word, rest)
        };
    };
    // Text has no escapes, so in `letter="""` only a quote that ends a word closes the value.
    let inside = &trimmed[1..];
    let closes =
        |&at: &usize| is_xml || inside[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let end = inside.match_indices(quote).map(|(at, _)| at).find(closes);
    end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..]))
}
