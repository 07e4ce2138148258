//! The tree that both of Tiled's syntaxes are read into.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;

use glam::Vec2;

use super::MAX_DEPTH;
use crate::import::linked_file;
use crate::source::Rgba;
use crate::{Problem, Result};

const RESAVE: &str = "correct it, or save the file again from Tiled";

/// The text that a tree was read from, kept so that problems can point into it.
#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl File {
    /// Where `part`, a slice of this file's text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        start..start + part.len()
    }

    pub fn problem(&self, span: Range<usize>, message: impl Display) -> Problem {
        Problem::new(message).at(&self.text, span).in_file(&self.path)
    }
}

#[derive(Clone, Debug)]
struct Attribute {
    name: String,
    value: String,
    span: Range<usize>,
}

/// A TMX element, or the part of a JSON file that stands for one.
#[derive(Clone, Debug)]
pub struct Element {
    /// Its tag.
    pub name: String,
    /// The text directly inside it.
    pub text: String,
    /// The elements directly inside it.
    pub children: Vec<Element>,
    attributes: Vec<Attribute>,
    span: Range<usize>,
    file: Rc<File>,
}

impl Element {
    pub(super) fn new(name: &str, span: Range<usize>, file: &Rc<File>) -> Self {
        let (text, children, attributes) = Default::default();
        Self { name: name.into(), text, children, attributes, span, file: file.clone() }
    }

    /// A new element that is reported at the same place as this one.
    pub(super) fn sibling(&self, name: &str) -> Self {
        Self::new(name, self.span.clone(), &self.file)
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<String>, span: Range<usize>) {
        self.attributes.push(Attribute { name: name.into(), value: value.into(), span });
    }

    pub(super) fn check_depth(&self, depth: usize) -> Result<()> {
        let too_deep =
            || self.problem(format!("this is nested over the limit of {MAX_DEPTH} deep"));
        if depth > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// A problem with this element.
    pub fn problem(&self, message: impl Display) -> Problem {
        self.file.problem(self.span.clone(), message)
    }

    /// A problem with one of its attributes.
    pub fn problem_with(&self, name: &str, message: impl Display) -> Problem {
        self.mark(name, Problem::new(message))
    }

    fn mark(&self, name: &str, problem: Problem) -> Problem {
        let span = self.attribute(name).map_or(&self.span, |attribute| &attribute.span);
        problem.at(&self.file.text, span.clone()).in_file(&self.file.path)
    }

    /// The first child with this tag.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Every child with this tag.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// An attribute as it was written.
    pub fn string(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| attribute.value.as_str())
    }

    /// An attribute without the space around it. An empty one counts as missing.
    pub fn word(&self, name: &str) -> Option<&str> {
        self.string(name).map(str::trim).filter(|word| !word.is_empty())
    }

    /// Its class, under the name that any version of Tiled gives it.
    pub fn class(&self) -> Option<&str> {
        self.word("class").or_else(|| self.word("type"))
    }

    /// An attribute as `parse` reads it. `expected` words the problem if it cannot.
    pub fn parsed<T>(
        &self,
        name: &str,
        expected: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(word) = self.word(name) else { return Ok(None) };
        let wrong = || format!("`{name}` should be {expected}, but is `{word:.40}`");
        parse(word).map(Some).ok_or_else(|| self.problem_with(name, wrong()).help(RESAVE))
    }

    /// A whole number within `range`.
    pub fn int<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let expected = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(name, expected, |word| {
            // Some exporters write every number with a decimal point.
            let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            T::try_from(number as i64).ok().filter(|number| range.contains(number))
        })
    }

    /// A whole number within `range` that must be there.
    pub fn required_int<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.int(name, range)?.ok_or_else(|| self.lacks(name))
    }

    /// The problem of a missing attribute or child.
    pub fn lacks(&self, name: &str) -> Problem {
        self.problem(format!("this {} has no `{name}`", self.name)).help(RESAVE)
    }

    /// A finite number.
    pub fn float(&self, name: &str) -> Result<Option<f32>> {
        self.parsed(name, "a number", finite)
    }

    /// Two numbers, each of which may be left to its default.
    pub fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.float(x)?.unwrap_or(default.x), self.float(y)?.unwrap_or(default.y)))
    }

    /// The corners of a polygon or polyline.
    pub fn points(&self) -> Result<Vec<Vec2>> {
        let points = self.parsed("points", "pairs such as `0,0 8,-4`", |points| {
            let numbers =
                points.split([',', ' ', '\t', '\r', '\n']).filter(|part| !part.is_empty());
            let numbers: Vec<f32> = numbers.map(finite).collect::<Option<_>>()?;
            let (pairs, odd) = numbers.as_chunks();
            odd.is_empty().then(|| pairs.iter().copied().map(Vec2::from_array).collect())
        });
        Ok(points?.unwrap_or_default())
    }

    /// A yes or a no.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "true or false", |word| match &*word.to_ascii_lowercase() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        })
    }

    /// A colour. Tiled puts alpha first, and leaves the `#` off some.
    pub fn color(&self, name: &str) -> Result<Option<Rgba>> {
        self.parsed(name, "a colour such as #ff8000", |word| {
            let digits = word.trim_start_matches('#');
            let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            matches!(digits.len(), 6 | 8).then_some([
                r,
                g,
                b,
                if digits.len() == 6 { 255 } else { a },
            ])
        })
    }

    /// The file that an attribute names, from the folder of the file that holds this element.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let written = self.word(name).ok_or_else(|| self.lacks(name))?;
        let found = linked_file::find(&self.file.path, written, &self.name, "Tiled");
        found.map_err(|problem| self.mark(name, problem))
    }
}

fn finite(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}
