//! What the entries of a manifest mean, apart from which files they name.

use std::collections::BTreeMap;
use std::sync::Arc;

use bblit_pack::script::{self, Op};
use toml::{Spanned, Value};

use super::Plan;
use super::pattern::Pattern;
use super::schema::{AnimationEntry, PaletteEntry, Pixels, RectEntry, SheetEntry};
use crate::import::palette_file;
use crate::job::{Group, Layout, PictureSpec, WrittenScript};
use crate::source::{self, Grid, Region, TextFile, Turn};
use crate::{Problem, Result, color};

/// The value of a key in the last of `entries` that has it.
pub fn latest<'a, T>(
    entries: &[&'a SheetEntry],
    key: impl Fn(&'a SheetEntry) -> Option<T>,
) -> Option<T> {
    entries.iter().rev().find_map(|entry| key(entry))
}

impl TextFile {
    /// Merges all the `[[sheet]]` entries that name one picture.
    pub(super) fn picture(
        self: &Arc<Self>,
        entries: &[&SheetEntry],
        is_atlas: bool,
    ) -> Result<PictureSpec> {
        let mut scripts: Vec<WrittenScript> = Vec::new();
        for (name, animation) in entries.iter().flat_map(|entry| &entry.animations) {
            scripts.retain(|earlier| earlier.name != *name.get_ref());
            scripts.push(self.script(name, animation)?);
        }
        let hitbox = latest(entries, |entry| entry.hitbox.as_ref());
        Ok(PictureSpec {
            layout: self.layout(entries, is_atlas)?,
            ticks: latest(entries, |entry| entry.ticks.as_ref()).map(|ticks| ticks.get_ref().0),
            transparent: latest(entries, |entry| entry.transparent)
                .map_or_else(Default::default, |hole| hole.0),
            dither_alpha: latest(entries, |entry| entry.dither_alpha).unwrap_or(false),
            ignores_pivots: latest(entries, |entry| entry.pivots) == Some(false),
            hitbox: hitbox.map(|name| (name.get_ref().clone(), self.place(name.span()))),
            scripts,
        })
    }

    fn layout(self: &Arc<Self>, entries: &[&SheetEntry], is_atlas: bool) -> Result<Layout> {
        let cell = latest(entries, |entry| entry.cell.as_ref());
        let spacing = latest(entries, |entry| entry.spacing.as_ref());
        let margin = latest(entries, |entry| entry.margin.as_ref());
        let ticks = latest(entries, |entry| entry.ticks.as_ref());
        let name = latest(entries, |entry| entry.name.as_ref());
        let pixels =
            |value: Option<&Spanned<Pixels>>| value.map_or(0, |n| i32::from(n.get_ref().0));

        if let (None, Some(gap)) =
            (cell, spacing.or(margin).filter(|_| pixels(spacing) + pixels(margin) > 0))
        {
            let problem = Problem::new("there is no `cell` for this to lie around");
            return Err(self.mark(gap, problem.help("add one, such as `cell = \"16x16\"`")));
        }
        let is_loose = latest(entries, |entry| entry.frames) == Some(true);
        let rects = latest(entries, |entry| entry.rects.as_ref());
        let mut cuts = cell.map(Spanned::span).into_iter().chain(rects.map(Spanned::span));
        if let Some(extra) = cuts.nth(usize::from(!is_loose && !is_atlas)) {
            let problem = match (is_atlas, is_loose) {
                (true, _) => Problem::new("an atlas's side file says where its cells are")
                    .help("leave it out of this entry"),
                (_, true) => Problem::new("loose frames are not cut: each file is a cell")
                    .help("remove this key, or `frames`"),
                _ => Problem::new("a sheet is cut by `cell` or by `rects`")
                    .help("remove one of them"),
            };
            return Err(self.place(extra).mark(problem));
        }
        if is_loose && !is_atlas {
            return Ok(Layout::Frames);
        }
        let stray_ticks = ticks.filter(|_| !is_atlas && rects.is_none());
        if let Some(stray) = stray_ticks.map(Spanned::span).or(name.map(Spanned::span)) {
            let problem = Problem::new("this key is for loose frames");
            return Err(self.place(stray).mark(problem.help("add `frames = true`, or remove it")));
        }
        if let Some(rects) = rects {
            return self.rects(rects);
        }
        Ok(cell.map_or(Layout::Guess, |cell| {
            let grid =
                Grid { cell: cell.get_ref().0, spacing: pixels(spacing), margin: pixels(margin) };
            Layout::Grid(grid, self.place(cell.span()))
        }))
    }

    fn rects(
        self: &Arc<Self>,
        table: &Spanned<BTreeMap<Spanned<String>, RectEntry>>,
    ) -> Result<Layout> {
        let mut rects = Vec::from_iter(table.get_ref());
        if rects.is_empty() {
            return Err(self.mark(
                table,
                Problem::new("there are no rectangles")
                    .help("add one, as in `door = [0, 0, 16, 32]`"),
            ));
        }
        // Cells are numbered in the order that they are written.
        rects.sort_by_key(|(name, _)| name.span().start);
        let region = |(name, &RectEntry { at, pivot, center }): (&Spanned<String>, &RectEntry)| {
            let place = Some(self.place(name.span()));
            Region { place, pivot, center, ..Region::new(name.get_ref(), at, Turn::None) }
        };
        Ok(Layout::Rects(rects.into_iter().map(region).collect(), self.place(table.span())))
    }

    fn script(
        self: &Arc<Self>,
        name: &Spanned<String>,
        entry: &AnimationEntry,
    ) -> Result<WrittenScript> {
        let has_shorthand = entry.ticks.is_some() || entry.once || entry.flip || entry.flop;
        let ops = match (&entry.frames, &entry.ops) {
            (Some(frames), None) => {
                steps(&frames.cells, entry).map_err(|problem| self.mark(name, problem))?
            }
            (None, Some(ops)) if !has_shorthand => {
                let op = |parts: &Spanned<Vec<_>>| {
                    parse_op(parts.get_ref()).map_err(|problem| self.mark(parts, problem))
                };
                ops.iter().map(op).collect::<Result<_>>()?
            }
            _ => {
                let problem =
                    Problem::new("an animation has `frames`, or else `ops` and nothing more");
                return Err(
                    self.mark(name, problem.help("write `{ frames = [0, 1, 2], ticks = 6 }`"))
                );
            }
        };
        script::assemble(&ops).map_err(|error| self.mark(name, Problem::new(error)))?;
        let cell_names = entry.frames.as_ref().map_or(Vec::new(), |frames| frames.names.clone());
        Ok(WrittenScript {
            name: name.get_ref().clone(),
            ops,
            cell_names,
            place: self.place(name.span()),
        })
    }

    pub(super) fn group(
        self: &Arc<Self>,
        spanned: &Spanned<PaletteEntry>,
        plan: &mut Plan,
    ) -> Result<Group> {
        let entry = spanned.get_ref();
        if entry.files.is_none() && plan.groups.iter().any(|group| group.is_default) {
            let problem = Problem::new("an earlier `[[palette]]` has no `files` either");
            return Err(self.mark(spanned, problem.help("merge the two, or give one its `files`")));
        }
        let mut rule = color::Rule {
            dither: entry.dither,
            keep_order: entry.keep_order,
            ..Default::default()
        };
        for range in &entry.cycles {
            let [first, last] = range.get_ref().map(|index| index.0 as u8);
            if first >= last
                || rule.cycles.iter().any(|other| first <= *other.end() && *other.start() <= last)
            {
                let problem = Problem::new("this range is not of two or more entries of its own");
                return Err(
                    self.mark(range, problem.help("write `[first, last]`, with no overlaps"))
                );
            }
            rule.cycles.push(first..=last);
            rule.keep_order = true;
        }
        if let Some(file) = &entry.fixed {
            let name =
                Pattern::new(file.get_ref(), self.folder()).map_err(|p| self.mark(file, p))?.text;
            let path = self.folder().join(&name);
            plan.inputs.push(path.clone());
            if !path.is_file() {
                let problem = Problem::new(format!("there is no file `{name}`"));
                let cure =
                    source::cure_for_missing(&path, "paths start from the manifest's folder");
                return Err(self.mark(file, problem.help(cure)));
            }
            rule.fixed = Some(palette_file::open(&path)?);
        }
        if let Some(colors) = &entry.colors {
            if rule.keep_order || rule.fixed.is_some() {
                let problem = Problem::new("`colors` makes a new palette, so no other can be kept");
                return Err(self.mark(
                    colors,
                    problem.help("remove it, or `fixed`, `keep_order` and `cycles`"),
                ));
            }
            rule.colors = Some(colors.get_ref().0.into());
        }
        Ok(Group {
            rule,
            is_default: entry.files.is_none(),
            place: Some(self.place(spanned.span())),
        })
    }
}

fn steps(frames: &[u16], entry: &AnimationEntry) -> Result<Vec<Op>> {
    let ticks: Vec<u16> = match &entry.ticks {
        Some(ticks) => ticks.0.iter().map(|ticks| ticks.0).collect(),
        None => vec![WrittenScript::TICKS],
    };
    if ticks.len() != 1 && ticks.len() != frames.len() {
        let message = format!("there are {} frames but {} durations", frames.len(), ticks.len());
        return Err(Problem::new(message).help("give one number of ticks, or one for each frame"));
    }
    let step = match (entry.flip, entry.flop) {
        (false, false) => Op::Step,
        (true, false) => Op::Flip,
        (false, true) => Op::Flop,
        (true, true) => Op::FlipFlop,
    };
    let steps = frames.iter().zip(ticks.iter().cycle()).map(|(&cell, &ticks)| step(ticks, cell));
    Ok(steps.chain([if entry.once { Op::End } else { Op::Loop }]).collect())
}

fn parse_op(parts: &[Value]) -> Result<Op> {
    let op = || {
        let (name, args) = parts.split_first()?;
        let args: Option<Vec<_>> = args.iter().map(Value::as_integer).collect();
        Op::from_parts(name.as_str()?, &args?)
    };
    op().ok_or_else(|| {
        Problem::new("this is no operation, or its numbers are wrong").help(
            "they are step, flip, flop and flipflop (ticks, cell), null (ticks), bitmap (slot), \
             delta (x, y), type (bits), size (x, y, w, h), fill (index), event (0 to 15), \
             label, loop and end",
        )
    })
}
