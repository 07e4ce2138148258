//! What importers produce, and the reading of files that they share.

mod file_set;
mod image;
mod text_file;

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use bblit_bitmap::{Rect, Rgb};

pub(crate) use self::file_set::FileSet;
pub(crate) use self::image::{BLACK, HALF_OPAQUE};
pub use self::image::{CLEAR, Grid, Image, Pixels, Rgba};
pub(crate) use self::text_file::{Place, TextFile};
use crate::{Problem, Result};

/// Everything in one picture file.
#[derive(Clone, Debug)]
pub struct Art {
    /// Its frames.
    pub image: Image,
    /// The orders in which they play.
    pub animations: Vec<Animation>,
    /// Its named rectangles.
    pub slices: Vec<Slice>,
}

impl From<Image> for Art {
    fn from(image: Image) -> Self {
        Self { image, animations: Vec::new(), slices: Vec::new() }
    }
}

/// A named run of frames, with any direction and repeats already written out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// The artist's name for it.
    pub name: String,
    /// What is shown, in order.
    pub frames: Vec<Frame>,
    /// Whether it starts again at the end.
    pub looping: bool,
}

impl Animation {
    /// The name of an animation that the artist did not name.
    pub const UNNAMED: &str = "play";
}

/// One step of an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Which frame of the image.
    pub cell: u16,
    /// For how long.
    pub millis: u32,
}

/// A named rectangle, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The artist's name for it.
    pub name: String,
    /// Each place, with the first frame that has it, in ascending order of frame.
    pub keys: Vec<(u16, Rect)>,
}

impl Slice {
    /// Its place, if that is the same in every frame.
    pub fn fixed_place(&self) -> Option<Rect> {
        match self.keys[..] {
            [(0, rect)] => Some(rect),
            _ => None,
        }
    }

    /// Its place in `frame`. It is empty before the first key.
    pub fn at(&self, frame: u16) -> Rect {
        let keys = &self.keys[..self.keys.partition_point(|&(first, _)| first <= frame)];
        keys.last().map_or(Rect::ZERO, |&(_, rect)| rect)
    }
}

/// Reads a whole file.
///
/// # Errors
/// If it cannot be read, is not a plain file, is larger than any pack, or is a Git LFS pointer.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Problem::io("read", path, &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::new(format!("{} is not a file", path.display())).in_file(path));
    }
    if metadata.len() > u32::MAX.into() {
        return Err(Problem::new("the file is over the limit of 4 GiB").in_file(path));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    if bytes.starts_with(b"version https://git-lfs") {
        let problem = Problem::new("this is a Git LFS pointer, and not the file itself");
        return Err(problem.in_file(path).help("run `git lfs pull`"));
    }
    Ok(bytes)
}

/// Decodes text as UTF-8, or as its byte order mark says.
///
/// # Errors
/// If it is in some other encoding.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        None => Ok(text),
        Some(at) => {
            Err(Problem::new("the text is not UTF-8").at(&text, at..at).help("save it as UTF-8"))
        }
    }
}

/// Decodes as [`text`] does, with a replacement character for each byte that is not text.
pub(crate) fn lossy_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads `rrggbb`.
pub(crate) fn parse_rgb(digits: &str) -> Option<Rgb> {
    let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_color).map(Rgb::hex)
}

/// The extension of a path in lower case, or nothing.
pub(crate) fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
