//! From a picture file, or a run of them, to cells and scripts.

use bblit_bitmap::{Rect, Size};
use bblit_pack::MAX_CELLS;
use bblit_pack::script::{self, Op};

use super::{Body, Draft, animation};
use crate::color::opacity::Keyed;
use crate::import::picture::{self, is_aseprite};
use crate::job::{Job, Layout, PictureSpec, Source, WrittenScript};
use crate::names;
use crate::report::{Count, Finding};
use crate::source::{Animation, Art, Image, Pixels, Slice};
use crate::{Problem, Result};

pub(super) fn load(job: &Job, spec: &PictureSpec, tick_rate: u32) -> Result<Draft> {
    let mut findings = Vec::new();
    let Art { image, animations, slices } = picture::open(job.path(), &mut findings)?;
    let keyed = Keyed::new(image, spec.transparent, spec.dither_alpha, &mut findings)?;
    let (frames, surround) = (keyed.image.frames, keyed.surround());
    let has_frames = frames > 1 || is_aseprite(job.path());

    let mut scripts = Vec::new();
    let (keyed, body) = match &spec.layout {
        Layout::Grid(_, place) if frames > 1 => {
            let problem =
                Problem::new(format!("{} has frames, which are its cells already", job.name));
            return Err(place.mark(problem.help("leave it out of this entry")));
        }
        Layout::Grid(grid, place) => {
            let named = |problem: Problem| place.mark(problem.about(&job.name));
            (keyed.cut(*grid, &mut findings).map_err(named)?, Body::Sheet)
        }
        Layout::Frames(ticks) => {
            let joined = join(keyed, &job.sources, spec, &mut findings)?;
            let steps = (0..joined.image.frames).map(|cell| Op::Step(*ticks, cell as u16));
            scripts.push((Animation::UNNAMED.to_owned(), steps.chain([Op::Loop]).collect()));
            (joined, Body::Sheet)
        }
        _ if has_frames => (keyed, Body::Sheet),
        Layout::Whole => (keyed, Body::Image),
        Layout::Guess => match cell_in_name(&job.name, keyed.image.size, &mut findings) {
            Some(cell) => (keyed.cut(cell.into(), &mut findings)?, Body::Sheet),
            None => (keyed, Body::Image),
        },
    };

    for animation in animations.iter().filter(|_| !matches!(spec.layout, Layout::Frames(_))) {
        let (ops, skipped) = animation::to_ops(animation, tick_rate);
        if skipped > 0 {
            let (frames, name) = (Count(skipped, "frame"), &animation.name);
            findings.push(Finding::Note(format!("`{name}` skips {frames} shorter than a tick")));
        }
        scripts.push((animation.name.clone(), ops));
    }
    scripts.retain(|(name, _)| spec.scripts.iter().all(|written| written.name != *name));
    for written in &spec.scripts {
        check_cells(written, &job.name, keyed.image.frames)?;
        scripts.push((written.name.clone(), written.ops.clone()));
    }

    let hitbox = hitbox(spec, &slices, &job.name)?;
    let scripts = scripts
        .into_iter()
        .map(|(name, ops)| assemble(name, ops, hitbox))
        .collect::<Result<_>>()?;
    let slices = slices.iter().map(|slice| (slice.name.clone(), places(slice, frames))).collect();
    Ok(Draft { waiting: vec![keyed], scripts, slices, findings, surround, ..Draft::new(body) })
}

/// The size at the end of a file's name, if it divides the image exactly.
fn cell_in_name(name: &str, image: Size, findings: &mut Vec<Finding>) -> Option<Size> {
    let cell = names::cell_size(name)?;
    let fault = if image.w % cell.w != 0 || image.h % cell.h != 0 {
        "does not divide"
    } else if image.area() / cell.area() > MAX_CELLS {
        "would make too many cells of"
    } else {
        return Some(cell);
    };
    let (cell, image) = (format!("{}x{}", cell.w, cell.h), format!("{}x{}", image.w, image.h));
    findings.push(Finding::Note(format!("{cell} {fault} its {image}, so it is one whole image")));
    None
}

/// Appends the other `sources` to the `first`, as frames.
fn join(
    first: Keyed,
    sources: &[Source],
    spec: &PictureSpec,
    findings: &mut Vec<Finding>,
) -> Result<Keyed> {
    let Keyed { image: Image { size, mut frames, mut pixels }, mut ordered } = first;
    Image::check_size(size.w as u64, size.h as u64, sources.len() as u64)?;
    for Source { name, path } in &sources[1..] {
        let image = picture::open(path, findings)?.image;
        if image.size != size {
            let (other, first) = (image.size, &sources[0].name);
            let message =
                format!("{name} is {}x{}, but {first} is {}x{}", other.w, other.h, size.w, size.h);
            return Err(Problem::new(message)
                .in_file(path)
                .help("the frames of a sheet must be one size"));
        }
        Image::check_size(size.w as u64, size.h as u64, (frames + image.frames) as u64)?;
        let next = Keyed::new(image, spec.transparent, spec.dither_alpha, findings);
        let next = next.map_err(|problem| problem.in_file(path))?;
        frames += next.image.frames;
        ordered &= next.ordered;
        pixels = match (pixels, next.image.pixels) {
            (
                Pixels::Indexed { mut indices, palette },
                Pixels::Indexed { indices: more, palette: same },
            ) if palette == same => {
                indices.extend(more);
                Pixels::Indexed { indices, palette }
            }
            (so_far, more) => {
                ordered = false;
                let mut all = so_far.into_rgba();
                all.extend(more.into_rgba());
                Pixels::Rgba(all)
            }
        };
    }
    Ok(Keyed { image: Image { size, frames, pixels }, ordered })
}

fn check_cells(script: &WrittenScript, name: &str, cells: usize) -> Result<()> {
    // After a `bitmap` operation the cells are another sheet's.
    let own = script.ops.iter().take_while(|op| !matches!(op, Op::Bitmap(_)));
    let Some(cell) =
        own.filter_map(|&op| animation::cell(op)).find(|&cell| usize::from(cell) >= cells)
    else {
        return Ok(());
    };
    let problem =
        Problem::new(format!("this shows cell {cell}, but {name} has {}", Count(cells, "cell")));
    let cure = match cells {
        1 => "cut it up, as with `cell = \"16x16\"`, or narrow `files` to leave it out",
        _ => "cells count from 0; if this is meant for other sheets only, narrow `files`",
    };
    Err(script.place.mark(problem.help(cure)))
}

fn hitbox<'a>(spec: &PictureSpec, slices: &'a [Slice], name: &str) -> Result<Option<&'a Slice>> {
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

fn assemble(name: String, mut ops: Vec<Op>, hitbox: Option<&Slice>) -> Result<(String, Vec<u8>)> {
    if let Some(slice) = hitbox {
        ops = animation::with_hitbox(ops, slice);
    }
    let bytecode = script::assemble(&ops)
        .map_err(|error| Problem::new(format!("animation `{name}`: {error}")))?;
    Ok((name, bytecode))
}

fn places(slice: &Slice, frames: usize) -> Vec<Rect> {
    match slice.fixed_place() {
        Some(rect) => vec![rect],
        None => (0..frames).map(|frame| slice.at(frame as u16)).collect(),
    }
}
