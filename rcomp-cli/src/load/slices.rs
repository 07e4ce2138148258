//! What comes of a picture's slices: rectangles, a hitbox, pivots, and a sheet of their own.

use bblit_bitmap::Rect;

use super::regions;
use crate::color::opacity::Keyed;
use crate::job::PictureSpec;
use crate::source::{Cell, Cells, Region, Slice, Turn};
use crate::{Problem, Result};

/// A second sheet with a cell for each slice, cut from the first frame that has it.
pub fn sheet<'a>(frames: &Keyed, slices: impl Iterator<Item = &'a Slice>) -> Result<Option<Keyed>> {
    let region = |slice: &Slice| {
        let key = slice.keys.iter().find(|key| !key.bounds.is_empty())?;
        let frame = usize::from(key.frame);
        // A slice may reach beyond the canvas, and has nothing to show if it lies wholly outside.
        let source = key.bounds.intersection(frames.frame(frame)?.1.into());
        let (size, offset) = (key.bounds.size(), source.top_left() - key.bounds.top_left());
        let region = Region::new(&slice.name, source, Turn::None);
        (!source.is_empty()).then_some(Region {
            frame,
            size,
            offset,
            pivot: key.pivot,
            center: key.center,
            ..region
        })
    };
    let regions: Vec<_> = slices.filter_map(region).collect();
    if regions.is_empty() {
        return Ok(None);
    }
    let mut sheet = regions::cut(std::slice::from_ref(frames), &regions, &mut Vec::new())?;
    if let Some(cells) = &mut sheet.cells {
        cells.names = regions.into_iter().map(|region| region.name).collect();
    }
    Ok(Some(sheet))
}

/// The slice whose pivot is that of the whole frame: the only one that has a pivot, or else the
/// one called `pivot`, or else the hitbox.
pub fn pivot_slice<'a>(slices: &'a [Slice], hitbox: Option<&'a Slice>) -> Option<&'a Slice> {
    let has_pivot = |slice: &&Slice| slice.keys.iter().any(|key| key.pivot.is_some());
    match Vec::from_iter(slices.iter().filter(has_pivot))[..] {
        [only] => Some(only),
        ref several => {
            let named = several.iter().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
            named.copied().or(hitbox.filter(has_pivot))
        }
    }
}

/// Gives each frame that has no pivot that of `slice`.
pub fn take_pivots(sheet: &mut Keyed, slice: &Slice) {
    let (size, frames) = (sheet.image.size, sheet.image.frames);
    let cell = |n| Cell { start: n * size.area(), size, pivot: None, center: None };
    let uniform = || Cells { list: (0..frames).map(cell).collect(), names: Vec::new() };
    for (cell, frame) in sheet.cells.get_or_insert_with(uniform).list.iter_mut().zip(0..=u16::MAX) {
        cell.pivot = cell.pivot.or(slice.pivot(frame));
    }
}

/// The slice that the manifest names as the hitbox, or else one of that name.
pub fn hitbox<'a>(
    spec: &PictureSpec,
    slices: &'a [Slice],
    name: &str,
) -> Result<Option<&'a Slice>> {
    let find = |wanted: &str| slices.iter().find(|slice| slice.name.eq_ignore_ascii_case(wanted));
    let Some((wanted, place)) = &spec.hitbox else { return Ok(find("hitbox")) };
    find(wanted).map(Some).ok_or_else(|| {
        let names: Vec<_> = slices.iter().map(|slice| &slice.name).collect();
        place.mark(
            Problem::new(format!("{name} has no such slice"))
                .help(format!("its slices are {names:?}")),
        )
    })
}

/// Its one place, or its place in each frame.
pub fn places(slice: &Slice, frames: usize) -> Vec<Rect> {
    match slice.fixed_place() {
        Some(rect) => vec![rect],
        None => (0..frames).map(|frame| slice.at(frame as u16)).collect(),
    }
}
