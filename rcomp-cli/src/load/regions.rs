//! Cutting regions out of pages, upright and at their full size, as the cells of one sheet.

use std::borrow::Cow;
use std::collections::HashMap;

use bblit_bitmap::{Rect, Size};
use bblit_pack::{IndexSet, MAX_CELLS};

use crate::color::opacity::Keyed;
use crate::report::{Count, Finding};
use crate::source::{BLACK, CLEAR, Cell, Cells, Image, Pixels, Region, Rgba, Turn};
use crate::{Problem, Result};

/// Repeated frames take no memory, but each is looked at once more when the sheet is stored.
const MAX_PIXELS_WITH_REPEATS: u64 = 1 << 30;

/// A cell for each of `regions`, with no names. The pages' indices are kept if they share a palette.
pub fn cut(pages: &[Keyed], regions: &[Region], findings: &mut Vec<Finding>) -> Result<Keyed> {
    let (list, distinct) = lay_out(pages, regions)?;
    let cropped: Vec<_> = distinct.iter().filter(|region| loses_pixels(region, pages)).collect();
    if let Some(first) = cropped.first() {
        let (count, name) = (Count(cropped.len(), "frame"), &first.name);
        findings.push(Finding::Dropped(format!(
            "{count} cropped to the size that is stated, such as {name:?}"
        )));
    }

    let has_margins = distinct.iter().any(|region| visible(region) != size_of(region).into());
    let (pixels, ordered) = match shared_palette(pages, has_margins) {
        Some(IndexedPages { sources, palette, hole }) => {
            let indices = gather(&distinct, pages, &sources, hole);
            (Pixels::Indexed { indices, palette }, pages.iter().all(|page| page.ordered))
        }
        None => {
            let sources: Vec<_> = pages.iter().map(colors_of).collect();
            (Pixels::Rgba(gather(&distinct, pages, &sources, CLEAR)), false)
        }
    };
    let len = distinct.iter().map(|region| size_of(region).area()).sum::<usize>();
    let image = Image { size: Size::new(len as i32, 1), frames: 1, pixels };
    Ok(Keyed { image, ordered, cells: Some(Cells { list, names: Vec::new() }) })
}

/// Checks each region, and gives it a place. Also returns those that are not repeats.
fn lay_out<'a>(pages: &[Keyed], regions: &'a [Region]) -> Result<(Vec<Cell>, Vec<&'a Region>)> {
    let (mut list, mut distinct, mut starts) = (Vec::new(), Vec::new(), HashMap::new());
    let (mut stored, mut shown) = (0, 0);
    for region @ &Region { page, frame, source, turn, offset, pivot, center, .. } in regions {
        check(region, pages).map_err(|problem| match &region.place {
            Some(place) => place.mark(problem),
            None => problem,
        })?;
        let size = size_of(region);
        let start = *starts.entry((page, frame, source, turn, offset, size)).or_insert(stored);
        if start == stored {
            stored += size.area();
            distinct.push(region);
        }
        shown += size.area() as u64;
        list.push(Cell { start, size, pivot, center });

        let limit = if list.len() > MAX_CELLS {
            "65,536 cells"
        } else if stored as u64 > Image::MAX_PIXELS {
            "64 Mi pixels"
        } else if shown > MAX_PIXELS_WITH_REPEATS {
            "1 Gi pixels, counting repeats"
        } else {
            continue;
        };
        let problem = Problem::new(format!("the frames are over the limit of {limit}"));
        return Err(problem.help("make them smaller, or split them over several sheets"));
    }
    Ok((list, distinct))
}

fn check(region: &Region, pages: &[Keyed]) -> Result<()> {
    let Region { name, source: source @ Rect { x, y, w, h }, .. } = region;
    let page = pages[region.page].frame(region.frame).map_or(Size::ZERO, |(_, size)| size);
    if *w < 0 || *h < 0 || !source.is_empty() && source.intersection(page.into()) != *source {
        let message = format!(
            "{name:?} is {w}x{h} at {x}, {y}, which is not within its image of {}x{}",
            page.w, page.h
        );
        return Err(
            Problem::new(message).help("correct it; if the image has changed, export both again")
        );
    }
    let size = size_of(region);
    Image::check_size(size.w as u64, size.h as u64, 1)
        .map(drop)
        .map_err(|problem| problem.about(name))
}

/// Packers give a blank frame no size at all, and a cell must have one.
fn size_of(region: &Region) -> Size {
    Size::new(region.size.w.max(1), region.size.h.max(1))
}

/// The part of its cell that a region's pixels cover.
fn visible(region: &Region) -> Rect {
    let upright = Rect::at(region.offset, region.turn.size(region.source.size()));
    upright.intersection(size_of(region).into())
}

/// Gives the place among its page's pixels of each pixel of a region's cell.
fn locator(region: &Region, pages: &[Keyed]) -> impl Fn(i32, i32) -> usize {
    let (start, page) = pages[region.page].frame(region.frame).unwrap_or_default();
    let Region { source, turn, offset, .. } = *region;
    let upright = turn.size(source.size());
    move |x, y| {
        let at = source.top_left() + turn.point(x - offset.x, y - offset.y, upright);
        start + at.y as usize * page.w as usize + at.x as usize
    }
}

/// Whether it draws beyond its own stated size.
fn loses_pixels(region: &Region, pages: &[Keyed]) -> bool {
    let (kept, locate) = (visible(region), locator(region, pages));
    let all = Rect::at(region.offset, region.turn.size(region.source.size()));
    let mut points = (all.y..all.bottom()).flat_map(|y| (all.x..all.right()).map(move |x| (x, y)));
    // One that lies mostly outside is not searched, so that the time follows the cells' sizes.
    let is_mostly_outside = all.size().area() > 4 * size_of(region).area();
    kept != all
        && !all.is_empty()
        && (is_mostly_outside
            || points
                .any(|(x, y)| !kept.contains((x, y)) && !pages[region.page].is_hole(locate(x, y))))
}

fn gather<T: Copy>(
    regions: &[&Region],
    pages: &[Keyed],
    sources: &[impl AsRef<[T]>],
    hole: T,
) -> Vec<T> {
    let mut pixels = Vec::new();
    for region in regions {
        let (start, size, part) = (pixels.len(), size_of(region), visible(region));
        pixels.resize(start + size.area(), hole);
        let (source, locate) = (sources[region.page].as_ref(), locator(region, pages));
        for y in (part.y..part.bottom()).filter(|_| !part.is_empty()) {
            let row = &mut pixels[start + (y * size.w + part.x) as usize..][..part.w as usize];
            if region.turn == Turn::None {
                row.copy_from_slice(&source[locate(part.x, y)..][..row.len()]);
            } else {
                row.iter_mut().zip(part.x..).for_each(|(pixel, x)| *pixel = source[locate(x, y)]);
            }
        }
    }
    pixels
}

/// Pages that index one palette.
struct IndexedPages<'a> {
    sources: Vec<&'a [u8]>,
    palette: Vec<Rgba>,
    hole: u8,
}

/// `None` if the pages do not share a palette, or it has no index to spare for a hole that is needed.
fn shared_palette(pages: &[Keyed], needs_hole: bool) -> Option<IndexedPages<'_>> {
    let Pixels::Indexed { palette: first, .. } = &pages.first()?.image.pixels else { return None };
    let sources = pages.iter().map(|page| match &page.image.pixels {
        Pixels::Indexed { indices, palette } if palette == first => Some(&indices[..]),
        _ => None,
    });
    let (sources, mut palette) = (sources.collect::<Option<Vec<_>>>()?, first.clone());
    let hole = match palette.iter().position(|color| color[3] == 0) {
        Some(hole) => hole,
        None if !needs_hole => 0,
        None => {
            let used: IndexSet =
                sources.iter().flat_map(|indices| IndexSet::of(indices).iter()).collect();
            let spare = usize::from(used.complement().iter().next_back()?);
            palette.resize(palette.len().max(spare + 1), BLACK);
            palette[spare][3] = 0;
            spare
        }
    };
    Some(IndexedPages { sources, palette, hole: hole as u8 })
}

fn colors_of(page: &Keyed) -> Cow<'_, [Rgba]> {
    match &page.image.pixels {
        Pixels::Rgba(colors) => colors.into(),
        Pixels::Indexed { .. } => page.image.to_rgba().into(),
    }
}
