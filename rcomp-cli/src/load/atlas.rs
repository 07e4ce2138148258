//! From an atlas's side file and its pages, or the manifest's rectangles, to a sheet.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use super::sheet::Sheet;
use super::{Loaded, regions};
use crate::color::opacity::Keyed;
use crate::import::{atlas, picture};
use crate::job::{Job, PictureSpec};
use crate::names::{self, file_name, frame_stem};
use crate::report::{Count, Finding};
use crate::source::{Animation, Atlas, Frame, Image, Pixels, Region, Sequence, TextFile};
use crate::{Problem, Result};

pub(super) fn load(job: &Job, spec: &PictureSpec, tick_rate: u32) -> Result<Loaded> {
    let mut atlas = atlas::read(&TextFile::read(job.path())?)?;
    let mut findings: Vec<_> = atlas.losses.drain(..).map(Finding::Dropped).collect();
    let (pages, files) = open_pages(&mut atlas, spec, &mut findings)?;
    let sheet = cut(atlas, &pages, job, &mut findings);
    drop(pages);
    let sheet = sheet.map_err(|problem| files.iter().fold(problem, Problem::depends_on))?;
    Ok(Loaded { drafts: vec![sheet.into_draft(job, spec, tick_rate, findings)?], files })
}

/// Opens each different page once, and has the regions count pages accordingly.
fn open_pages(
    atlas: &mut Atlas,
    spec: &PictureSpec,
    findings: &mut Vec<Finding>,
) -> Result<(Vec<Keyed>, Vec<PathBuf>)> {
    let (mut pages, mut files, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    let (mut renumbered, mut pixels) = (Vec::new(), 0);
    for page in &atlas.pages {
        let path = picture::find_page(page, atlas.pages.len() == 1)?;
        let number = *numbers.entry(path.clone()).or_insert(pages.len());
        renumbered.push(number);
        if number < pages.len() {
            continue;
        }
        let mut image = picture::open(&path, findings)?.image;
        pixels += (image.size.area() * image.frames) as u64;
        if pixels > Image::MAX_PIXELS {
            let problem = Problem::new("the pages are over the limit of 64 Mi pixels");
            return Err(page.place.mark(problem.help("split the atlas")));
        }
        if page.premultiplied {
            divide_by_alpha(&mut image.pixels);
        }
        let keyed = Keyed::new(image, spec.transparent, spec.dither_alpha, findings);
        pages.push(keyed.map_err(|problem| problem.in_file(&path))?);
        files.push(path);
    }
    atlas.regions.iter_mut().for_each(|region| region.page = renumbered[region.page]);
    Ok((pages, files))
}

fn divide_by_alpha(pixels: &mut Pixels) {
    let (Pixels::Rgba(colors) | Pixels::Indexed { palette: colors, .. }) = pixels;
    for [color @ .., alpha] in colors.iter_mut().filter(|color| matches!(color[3], 1..=254)) {
        let alpha = u32::from(*alpha);
        *color = color.map(|level| ((u32::from(level) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}

/// A sheet with a named cell for each region. If the atlas has no animations of its own, each run
/// of numbered frames is one.
pub(super) fn cut(
    atlas: Atlas,
    pages: &[Keyed],
    job: &Job,
    findings: &mut Vec<Finding>,
) -> Result<Sheet> {
    let Atlas { regions, mut animations, mut sequences, slices, .. } = atlas;
    let mut keyed = regions::cut(pages, &regions, findings)?;
    if findings.contains(&Finding::AlphaCut) {
        findings.extend(blank_frames(&keyed, &regions));
    }
    let own_name = names::stem(file_name(&job.name));
    if animations.is_empty() && sequences.is_empty() {
        for (name, cells) in numbered_runs(&regions, own_name) {
            let timed =
                |&cell: &u16| Some(Frame { cell, millis: regions[usize::from(cell)].millis? });
            match cells.iter().map(timed).collect() {
                Some(frames) => animations.push(Animation { name, frames, looping: true }),
                None => sequences.push((name, cells)),
            }
        }
    }

    let cell_words = regions.iter().map(|region| words_of(region, own_name)).collect();
    if let Some(cells) = &mut keyed.cells {
        cells.names = regions.into_iter().map(|region| region.name).collect();
    }
    Ok(Sheet { animations, sequences, slices, cell_words, ..Sheet::new(keyed) })
}

/// A note on the frames that cutting soft alpha may have left with nothing to draw.
fn blank_frames(sheet: &Keyed, regions: &[Region]) -> Option<Finding> {
    let mut seen = HashSet::new();
    let is_blank = |(n, region): &(usize, &Region)| {
        let (start, size) = sheet.frame(*n).unwrap_or_default();
        region.source.size().area() > 0
            && seen.insert(start)
            && (start..start + size.area()).all(|at| sheet.is_hole(at))
    };
    let blank: Vec<_> = regions.iter().enumerate().filter(is_blank).collect();
    let (count, name) = (Count(blank.len(), "frame"), &blank.first()?.1.name);
    Some(Finding::Note(format!(
        "{count} with nothing half opaque to draw, such as {name:?}; `dither_alpha = true` keeps faint ones"
    )))
}

/// The runs of two or more frames that differ only in a number, each in numeric order.
fn numbered_runs(regions: &[Region], own_name: &str) -> Vec<Sequence> {
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for (region, cell) in regions.iter().zip(0..=u16::MAX) {
        let stem = frame_stem(&region.name);
        let (run, number) = match (region.index, names::split_number(stem)) {
            (Some(index), _) => (stem, index.into()),
            (None, Some((_, digits))) if names::split_size(stem).is_none() => {
                (names::run_name(stem), digits.parse().unwrap_or(u64::MAX))
            }
            _ => continue,
        };
        runs.entry(run).or_default().push((number, cell));
    }
    runs.retain(|_, frames| frames.len() > 1);
    let sequence = |(run, mut frames): (&str, Vec<(u64, u16)>)| {
        frames.sort_unstable();
        // Aseprite names frames after their file, which the export may no longer share.
        let is_whole_file = frames.len() == regions.len() && regions[0].millis.is_some();
        let name = Some(without(own_name, run)).filter(|name| !name.is_empty() && !is_whole_file);
        (
            name.unwrap_or(Animation::UNNAMED).to_owned(),
            frames.into_iter().map(|(_, cell)| cell).collect(),
        )
    };
    runs.into_iter().map(sequence).collect()
}

/// What a frame's constant is made from.
fn words_of(region: &Region, own_name: &str) -> String {
    let stem = frame_stem(&region.name);
    match (without(own_name, stem), region.index) {
        (rest, Some(index)) => format!("{rest} {index}"),
        ("", None) => stem.to_owned(),
        (rest, None) => rest.to_owned(),
    }
}

/// `name` without the sheet's `own` name as its first word, since its constant starts so anyway.
fn without<'a>(own: &str, name: &'a str) -> &'a str {
    let is_gap = |c: char| !c.is_alphanumeric();
    let rest = name.strip_prefix(own).filter(|rest| rest.chars().next().is_none_or(is_gap));
    rest.map_or(name, |rest| rest.trim_start_matches(is_gap))
}
