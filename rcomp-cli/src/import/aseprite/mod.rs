//! Aseprite files: the frames that Aseprite would export, with their tags and slices.

mod blend;
mod compose;
mod document;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use crate::source::{Animation, Art, Slice, Tag};
use crate::{Problem, Result};

/// Reads an `.ase` or `.aseprite` file.
///
/// Each tag becomes an animation. A file with several frames and no tag gets one that loops over them all.
///
/// # Errors
/// If the file is damaged, is over a size limit, or uses a feature whose pixels could come out wrong.
pub fn read(bytes: &[u8]) -> Result<Art> {
    let mut document = parse::parse(bytes)?;
    let durations = Vec::from_iter(document.frames.iter().map(|frame| frame.milliseconds.into()));
    if document.tags.is_empty() && durations.len() > 1 {
        let (name, frames) = (Animation::UNNAMED.into(), 0..=u16::MAX);
        document.tags.push(Tag { name, frames, reverse: false, ping_pong: false, passes: 0 });
    }
    let animations = Tag::write_out(&document.tags, &durations)?;
    Slice::check_count(&document.slices, durations.len())?;
    let image = compose::compose(&document)?;
    Ok(Art { image, animations, slices: document.slices })
}

fn damaged(cause: &str) -> Problem {
    Problem::new(format!("not a whole Aseprite file: {cause}"))
        .help("save it again from Aseprite, or restore it from a copy")
}

fn unsupported(feature: impl Display) -> Problem {
    Problem::new(format!("this Aseprite feature is not supported: {feature}"))
        .help("flatten the layers, or export the frames as a PNG sheet")
}
