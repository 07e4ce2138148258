//! What every sheet gets once its cells are cut: scripts, pivots, and what comes of its slices.

use std::collections::HashMap;

use bblit_bitmap::Rect;
use bblit_pack::script::{self, Op};

use super::{Body, Draft, animation, regions};
use crate::color::opacity::Keyed;
use crate::job::{Job, PictureSpec, WrittenScript};
use crate::names::frame_stem;
use crate::report::{Count, Finding};
use crate::source::{Animation, Cell, Cells, Region, Sequence, Slice, Turn};
use crate::{Problem, Result};

/// A picture in cells, with all that its file says of them.
pub struct Sheet {
    pub keyed: Keyed,
    pub body: Body,
    pub animations: Vec<Animation>,
    /// Animations with no timing of their own.
    pub sequences: Vec<Sequence>,
    pub slices: Vec<Slice>,
    /// What each cell's constant is made from, if they are to have any.
    pub cell_words: Vec<String>,
}

impl Sheet {
    pub fn new(keyed: Keyed) -> Self {
        let (animations, sequences, slices, cell_words) = Default::default();
        Self { keyed, body: Body::Sheet, animations, sequences, slices, cell_words }
    }

    pub fn into_draft(
        mut self,
        job: &Job,
        spec: &PictureSpec,
        tick_rate: u32,
        mut findings: Vec<Finding>,
    ) -> Result<Draft> {
        let hitbox = hitbox(spec, &self.slices, &job.name)?;
        let scripts = self.scripts(job, spec, tick_rate, &mut findings)?.into_iter();
        let scripts =
            scripts.map(|(name, ops)| assemble(name, ops, hitbox)).collect::<Result<_>>()?;

        let pictured = self.slices.iter().filter(|&slice| Some(slice) != hitbox);
        let slice_sheet = slice_sheet(&self.keyed, pictured)?;
        let slice_names =
            slice_sheet.iter().flat_map(|sheet| &sheet.cells).map(|cells| cells.names.clone());
        let cell_words = [self.cell_words].into_iter().chain(slice_names).collect();
        if let Some(slice) = pivot_slice(&self.slices, hitbox) {
            take_pivots(&mut self.keyed, slice);
        }

        let frames = self.keyed.frame_count();
        let slices =
            self.slices.iter().map(|slice| (slice.name.clone(), places(slice, frames))).collect();
        let mut waiting: Vec<_> = [self.keyed].into_iter().chain(slice_sheet).collect();
        if spec.ignores_pivots {
            let cells = waiting.iter_mut().flat_map(|sheet| &mut sheet.cells);
            cells.flat_map(|cells| &mut cells.list).for_each(|cell| cell.pivot = None);
        }
        Ok(Draft { waiting, scripts, slices, cell_words, findings, ..Draft::new(self.body) })
    }

    /// The file's own scripts, and then the manifest's, which replace any of the same name.
    fn scripts(
        &self,
        job: &Job,
        spec: &PictureSpec,
        tick_rate: u32,
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<(String, Vec<Op>)>> {
        let mut scripts = Vec::new();
        for (name, cells) in &self.sequences {
            let steps = cells
                .iter()
                .map(|&cell| Op::Step(spec.ticks.unwrap_or(WrittenScript::TICKS), cell));
            scripts.push((name.clone(), steps.chain([Op::Loop]).collect()));
        }
        for animation in &self.animations {
            let (ops, skipped) = animation::to_ops(animation, tick_rate);
            if skipped > 0 {
                let (frames, name) = (Count(skipped, "frame"), &animation.name);
                findings
                    .push(Finding::Note(format!("`{name}` skips {frames} shorter than a tick")));
            }
            scripts.push((animation.name.clone(), ops));
        }
        scripts.retain(|(name, _)| spec.scripts.iter().all(|written| written.name != *name));
        for written in &spec.scripts {
            let ops = self.with_names_resolved(written, &job.name)?;
            check_cells(&ops, &job.name, self.keyed.frame_count())
                .map_err(|problem| written.place.mark(problem))?;
            scripts.push((written.name.clone(), ops));
        }
        Ok(scripts)
    }

    /// The operations of a script, showing the cells that it names if it names any.
    fn with_names_resolved(&self, script: &WrittenScript, sheet: &str) -> Result<Vec<Op>> {
        if script.cell_names.is_empty() {
            return Ok(script.ops.clone());
        }
        let names = self.keyed.cells.iter().flat_map(|cells| &cells.names);
        let mut cells = HashMap::new();
        for (name, cell) in names.zip(0..=u16::MAX) {
            cells.entry(frame_stem(name)).or_insert(cell);
        }
        let mut ops = script.ops.clone();
        for (op, name) in ops.iter_mut().zip(&script.cell_names) {
            let cell = cells.get(frame_stem(name)).ok_or_else(|| {
                let problem = Problem::new(format!("{sheet} has no frame called {name:?}"));
                script.place.mark(problem.help("spell it as its side file or its `rects` do"))
            })?;
            if let Op::Step(_, shown)
            | Op::Flip(_, shown)
            | Op::Flop(_, shown)
            | Op::FlipFlop(_, shown) = op
            {
                *shown = *cell;
            }
        }
        Ok(ops)
    }
}

/// A second sheet with a cell for each slice, cut from the first frame that has it.
fn slice_sheet<'a>(
    frames: &Keyed,
    slices: impl Iterator<Item = &'a Slice>,
) -> Result<Option<Keyed>> {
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
fn pivot_slice<'a>(slices: &'a [Slice], hitbox: Option<&'a Slice>) -> Option<&'a Slice> {
    let has_pivot = |slice: &&Slice| slice.keys.iter().any(|key| key.pivot.is_some());
    match Vec::from_iter(slices.iter().filter(has_pivot))[..] {
        [only] => Some(only),
        ref several => {
            let named = several.iter().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
            named.copied().or(hitbox.filter(has_pivot))
        }
    }
}

fn take_pivots(sheet: &mut Keyed, slice: &Slice) {
    let (size, frames) = (sheet.image.size, sheet.image.frames);
    let cell = |n| Cell { start: n * size.area(), size, pivot: None, center: None };
    let uniform = || Cells { list: (0..frames).map(cell).collect(), names: Vec::new() };
    for (cell, frame) in sheet.cells.get_or_insert_with(uniform).list.iter_mut().zip(0..=u16::MAX) {
        cell.pivot = cell.pivot.or(slice.pivot(frame));
    }
}

fn check_cells(ops: &[Op], name: &str, cells: usize) -> Result<()> {
    // After a `bitmap` operation the cells are another sheet's.
    let own = ops.iter().take_while(|op| !matches!(op, Op::Bitmap(_)));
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
    Err(problem.help(cure))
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
