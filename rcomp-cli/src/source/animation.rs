//! The orders in which frames play.

use std::ops::RangeInclusive;

use crate::{Problem, Result};

/// A tag's repeats are written out, and two 16-bit numbers could ask for billions of steps.
const MAX_STEPS: usize = 1 << 20;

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

/// A run of frames as Aseprite describes one, in its own files and in the JSON that it exports.
pub struct Tag {
    pub name: String,
    pub frames: RangeInclusive<u16>,
    pub reverse: bool,
    pub ping_pong: bool,
    /// How many passes are played, each way counting as one; 0 is for ever.
    pub passes: u16,
}

impl Tag {
    /// An animation for each of `tags`, given each frame's milliseconds. There must be a frame.
    pub fn write_out(tags: &[Self], durations: &[u32]) -> Result<Vec<Animation>> {
        let last = (durations.len() - 1) as u16;
        let mut steps_left = MAX_STEPS;
        let animation = |tag: &Self| {
            let step = |cell| Frame { cell, millis: durations[usize::from(cell)] };
            let frames: Vec<_> = play_order(tag, last).take(steps_left + 1).map(step).collect();
            steps_left = steps_left.checked_sub(frames.len()).ok_or_else(|| {
                Problem::new(format!(
                    "tag {:?} takes the file over the limit of 1 Mi steps",
                    tag.name
                ))
                .help("lower the tag's repeat count, or turn it off so that the tag loops")
            })?;
            Ok(Animation { name: tag.name.clone(), frames, looping: tag.passes == 0 })
        };
        tags.iter().map(animation).collect()
    }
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
