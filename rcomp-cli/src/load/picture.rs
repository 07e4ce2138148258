//! From a picture file, or a run of them, to cells.

use std::sync::atomic::{AtomicU64, Ordering};

use bblit_bitmap::Size;
use bblit_pack::MAX_CELLS;
use rayon::prelude::*;

use super::sheet::Sheet;
use super::{Body, Draft, atlas, regions};
use crate::color::opacity::Keyed;
use crate::import::picture::{self, is_aseprite};
use crate::job::{Job, Layout, PictureSpec, Source};
use crate::report::Finding;
use crate::source::{Animation, Art, Atlas, Image, Region, Turn};
use crate::{Problem, Result, names};

pub(super) fn load(job: &Job, spec: &PictureSpec, tick_rate: u32) -> Result<Draft> {
    let mut findings = Vec::new();
    let Art { image, animations, slices } = picture::open(job.path(), &mut findings)?;
    let keyed = Keyed::new(image, spec.transparent, spec.dither_alpha, &mut findings)?;
    let (frames, surround) = (keyed.image.frames, keyed.surround());
    let whole = |keyed| Sheet { body: Body::Image, ..Sheet::new(keyed) };

    let mut sheet = match &spec.layout {
        Layout::Grid(_, place) | Layout::Rects(_, place) if frames > 1 => {
            let problem =
                Problem::new(format!("{} has frames, which are its cells already", job.name));
            return Err(place.mark(problem.help("leave it out of this entry")));
        }
        Layout::Grid(grid, place) => {
            let named = |problem: Problem| place.mark(problem.about(&job.name));
            Sheet::new(keyed.cut(*grid, &mut findings).map_err(named)?)
        }
        Layout::Rects(regions, _) => {
            let atlas = Atlas { regions: regions.clone(), ..Atlas::default() };
            atlas::cut(atlas, &[keyed], job, &mut findings)
                .map_err(|problem| problem.about(&job.name))?
        }
        Layout::Frames => join(keyed, job, spec, &mut findings)?,
        _ if frames > 1 || is_aseprite(job.path()) => Sheet::new(keyed),
        Layout::Whole => whole(keyed),
        Layout::Guess => match cell_in_name(&job.name, keyed.image.size, &mut findings) {
            Some(cell) => Sheet::new(keyed.cut(cell.into(), &mut findings)?),
            None => whole(keyed),
        },
    };
    if !matches!(spec.layout, Layout::Frames) {
        sheet.animations.extend(animations);
    }
    sheet.slices = slices;
    Ok(Draft { surround, ..sheet.into_draft(job, spec, tick_rate, findings)? })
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

/// The `first` of a job's files and then the others, as the cells of a sheet that plays them all.
fn join(first: Keyed, job: &Job, spec: &PictureSpec, findings: &mut Vec<Finding>) -> Result<Sheet> {
    let pixels_of = |image: &Image| (image.size.area() * image.frames) as u64;
    let pixels = AtomicU64::new(pixels_of(&first.image));
    let open = |source: &Source| {
        let mut findings = Vec::new();
        let image = picture::open(&source.path, &mut findings)?.image;
        pixels.fetch_add(pixels_of(&image), Ordering::Relaxed);
        let keyed = Keyed::new(image, spec.transparent, spec.dither_alpha, &mut findings);
        Ok((keyed.map_err(|problem| problem.in_file(&source.path))?, findings))
    };
    // Once they are over the limit, no more are opened, and cutting those that were refuses them.
    let is_within_limit = |_: &&Source| pixels.load(Ordering::Relaxed) <= Image::MAX_PIXELS;
    let others: Vec<Result<_>> =
        job.sources[1..].par_iter().filter(is_within_limit).map(open).collect();
    let mut pages = vec![first];
    for other in others {
        let (page, mut found) = other?;
        pages.push(page);
        findings.append(&mut found);
    }

    let mut regions = Vec::new();
    for (page, Keyed { image, .. }) in pages.iter().enumerate() {
        let whole = Region::new("", image.size.into(), Turn::None);
        regions.extend((0..image.frames).map(|frame| Region { page, frame, ..whole.clone() }));
    }
    let keyed = regions::cut(&pages, &regions, findings)?;
    let all = (0..=u16::MAX).take(regions.len()).collect();
    Ok(Sheet { sequences: vec![(Animation::UNNAMED.to_owned(), all)], ..Sheet::new(keyed) })
}
