//! Aseprite files: the frames that Aseprite would export, with their tags and slices.

mod blend;
mod compose;
mod document;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use document::{Document, Tag};

use crate::source::{Animation, Art, Frame};
use crate::{Problem, Result};

/// A tag's repeats are written out, and two 16-bit numbers could ask for billions of steps.
const MAX_STEPS: usize = 1 << 20;

/// A slice that moves is written out for every frame, and costs the file a few bytes.
const MAX_SLICE_PLACES: usize = 1 << 18;

/// Reads an `.ase` or `.aseprite` file.
///
/// Each tag becomes an animation. A file with several frames and no tag gets one that loops over them all.
///
/// # Errors
/// If the file is damaged, is over a size limit, or uses a feature whose pixels could come out wrong.
pub fn read(bytes: &[u8]) -> Result<Art> {
    let document = parse::parse(bytes)?;
    let animations = animations(&document)?;
    check_slices(&document)?;
    let image = compose::compose(&document)?;
    Ok(Art { image, animations, slices: document.slices })
}

fn check_slices(document: &Document) -> Result<()> {
    let moving = document.slices.iter().filter(|slice| slice.fixed_place().is_none()).count();
    if moving.saturating_mul(document.frames.len()) <= MAX_SLICE_PLACES {
        return Ok(());
    }
    Err(Problem::new("its moving slices times its frames are over the limit of 256 Ki")
        .help("remove some slices, or split the frames over several files"))
}

fn animations(document: &Document) -> Result<Vec<Animation>> {
    let last = document.frames.len() as u16 - 1;
    let whole = [Tag {
        name: Animation::UNNAMED.into(),
        frames: 0..=last,
        reverse: false,
        ping_pong: false,
        passes: 0,
    }];
    let tags = if document.tags.is_empty() && last > 0 { &whole[..] } else { &document.tags };

    let mut steps_left = MAX_STEPS;
    let animation = |tag: &Tag| {
        let step =
            |cell| Frame { cell, millis: document.frames[usize::from(cell)].milliseconds.into() };
        let frames: Vec<_> = play_order(tag, last).take(steps_left + 1).map(step).collect();
        steps_left = steps_left.checked_sub(frames.len()).ok_or_else(|| {
            Problem::new(format!("tag {:?} takes the file over the limit of 1 Mi steps", tag.name))
                .help("lower the tag's repeat count, or turn it off so that the tag loops")
        })?;
        Ok(Animation { name: tag.name.to_string(), frames, looping: tag.passes == 0 })
    };
    tags.iter().map(animation).collect()
}

/// The frames of a tag as they are shown: all its passes, or one turn of its loop.
fn play_order(tag: &Tag, last_frame: u16) -> impl Iterator<Item = u16> {
    // A tag can outlive the frames at its end.
    let to = last_frame.min(*tag.frames.end());
    let from = to.min(*tag.frames.start());
    let (from, span) = (u32::from(from), u32::from(to - from));
    // Ping-pong shows the frame at each turn once, not once for each pass.
    let (period, steps) = match (tag.ping_pong && span > 0, u32::from(tag.passes)) {
        (true, 0) => (2 * span, 2 * span),
        (true, passes) => (2 * span, passes * span + 1),
        (false, passes) => (span + 1, passes.max(1) * (span + 1)),
    };
    let reverse = tag.reverse;
    (0..steps).map(move |step| {
        let remaining = span.abs_diff(step % period);
        (from + if reverse { remaining } else { span - remaining }) as u16
    })
}

fn damaged(cause: &str) -> Problem {
    Problem::new(format!("not a whole Aseprite file: {cause}"))
        .help("save it again from Aseprite, or restore it from a copy")
}

fn unsupported(feature: impl Display) -> Problem {
    Problem::new(format!("this Aseprite feature is not supported: {feature}"))
        .help("flatten the layers, or export the frames as a PNG sheet")
}
