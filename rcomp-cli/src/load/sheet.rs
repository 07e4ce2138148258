//! What every sheet gets once its cells are cut: scripts, pivots, and what comes of its slices.

use std::collections::HashMap;

use bblit_pack::script::{self, Op};

use super::{Body, Draft, animation, slices};
use crate::color::opacity::Keyed;
use crate::job::{Job, PictureSpec, WrittenScript};
use crate::names::frame_stem;
use crate::report::{Count, Finding};
use crate::source::{Animation, Sequence, Slice};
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
        let hitbox = slices::hitbox(spec, &self.slices, &job.name)?;
        let pictured = self.slices.iter().filter(|&slice| Some(slice) != hitbox);
        let mut slice_sheet = slices::sheet(&self.keyed, pictured)?;
        if spec.ignores_pivots {
            let cells =
                slice_sheet.iter_mut().chain([&mut self.keyed]).flat_map(|sheet| &mut sheet.cells);
            cells.flat_map(|cells| &mut cells.list).for_each(|cell| cell.pivot = None);
        } else if let Some(slice) = slices::pivot_slice(&self.slices, hitbox) {
            slices::take_pivots(&mut self.keyed, slice);
        }

        let scripts = self.scripts(job, spec, tick_rate, &mut findings)?.into_iter();
        let scripts =
            scripts.map(|(name, ops)| self.assemble(name, ops, hitbox)).collect::<Result<_>>()?;
        let frames = self.keyed.frame_count();
        let slices = self
            .slices
            .iter()
            .map(|slice| (slice.name.clone(), slices::places(slice, frames)))
            .collect();
        let slice_cells = slice_sheet.iter().flat_map(|sheet| &sheet.cells);
        let cell_words = [self.cell_words]
            .into_iter()
            .chain(slice_cells.map(|cells| cells.names.clone()))
            .collect();
        let waiting = [self.keyed].into_iter().chain(slice_sheet).collect();
        Ok(Draft { waiting, scripts, slices, cell_words, findings, ..Draft::new(self.body) })
    }

    fn assemble(
        &self,
        name: String,
        mut ops: Vec<Op>,
        hitbox: Option<&Slice>,
    ) -> Result<(String, Vec<u8>)> {
        if let Some(slice) = hitbox {
            // A hitbox counts from the sprite's position, which is where the pivot lies.
            let pivot = |cell: u16| self.keyed.cells.as_ref()?.list.get(usize::from(cell))?.pivot;
            ops = animation::with_hitbox(ops, |cell| {
                slice.at(cell).translated(-pivot(cell).unwrap_or_default())
            });
        }
        let bytecode = script::assemble(&ops)
            .map_err(|error| Problem::new(format!("animation `{name}`: {error}")))?;
        Ok((name, bytecode))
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
        let cells = if spec.scripts.is_empty() { HashMap::new() } else { self.cells_by_name() };
        for written in &spec.scripts {
            let ops = with_named_cells(written, &cells, &job.name).and_then(|ops| {
                check_cells(&ops, &job.name, self.keyed.frame_count()).map(|()| ops)
            });
            scripts
                .push((written.name.clone(), ops.map_err(|problem| written.place.mark(problem))?));
        }
        Ok(scripts)
    }

    /// The first cell of each name, which is without any extension.
    fn cells_by_name(&self) -> HashMap<&str, u16> {
        let names = self.keyed.cells.iter().flat_map(|cells| cells.names.iter().enumerate().rev());
        names.map(|(cell, name)| (frame_stem(name), cell as u16)).collect()
    }
}

/// The operations of a script, showing the cells that it names if it names any.
fn with_named_cells(
    script: &WrittenScript,
    cells: &HashMap<&str, u16>,
    sheet: &str,
) -> Result<Vec<Op>> {
    let mut ops = script.ops.clone();
    for (op, name) in ops.iter_mut().zip(&script.cell_names) {
        let named = cells.get(frame_stem(name)).ok_or_else(|| {
            Problem::new(format!("{sheet} has no frame called {name:?}"))
                .help("spell it as its side file or its `rects` do")
        })?;
        if let Op::Step(_, cell) | Op::Flip(_, cell) | Op::Flop(_, cell) | Op::FlipFlop(_, cell) =
            op
        {
            *cell = *named;
        }
    }
    Ok(ops)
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
