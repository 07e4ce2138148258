//! What the entries of a manifest mean, apart from which files they name.

use std::sync::Arc;

use bblit_pack::script::{self, Op};
use toml::{Spanned, Value};

use super::Plan;
use super::pattern::Pattern;
use super::schema::{AnimationEntry, PaletteEntry, Pixels, SheetEntry};
use crate::import::palette_file;
use crate::job::{Group, Layout, PictureSpec, WrittenScript};
use crate::source::{self, Grid, TextFile};
use crate::{Problem, Result, color};

/// How long a frame is shown when nothing says: ten frames a second, at 60 ticks.
const TICKS: u16 = 6;

/// The value of a key in the last of `entries` that has it.
pub fn latest<'a, T>(
    entries: &[&'a SheetEntry],
    key: impl Fn(&'a SheetEntry) -> Option<T>,
) -> Option<T> {
    entries.iter().rev().find_map(|entry| key(entry))
}

impl TextFile {
    /// Merges all the `[[sheet]]` entries that name one picture.
    pub(super) fn picture(self: &Arc<Self>, entries: &[&SheetEntry]) -> Result<PictureSpec> {
        let mut scripts: Vec<WrittenScript> = Vec::new();
        for (name, animation) in entries.iter().flat_map(|entry| &entry.animations) {
            scripts.retain(|earlier| earlier.name != *name.get_ref());
            scripts.push(self.script(name, animation)?);
        }
        let hitbox = latest(entries, |entry| entry.hitbox.as_ref());
        Ok(PictureSpec {
            layout: self.layout(entries)?,
            transparent: latest(entries, |entry| entry.transparent)
                .map_or_else(Default::default, |hole| hole.0),
            dither_alpha: latest(entries, |entry| entry.dither_alpha).unwrap_or(false),
            hitbox: hitbox.map(|name| (name.get_ref().clone(), self.place(name.span()))),
            scripts,
        })
    }

    fn layout(self: &Arc<Self>, entries: &[&SheetEntry]) -> Result<Layout> {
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
        if latest(entries, |entry| entry.frames) == Some(true) {
            let Some(cell) = cell else {
                return Ok(Layout::Frames(ticks.map_or(TICKS, |ticks| ticks.get_ref().0)));
            };
            let problem = Problem::new("loose frames take no `cell`: each file is one");
            return Err(self.mark(cell, problem.help("remove `cell` or `frames`")));
        }
        if let Some(stray) = ticks.map(Spanned::span).or(name.map(Spanned::span)) {
            let problem = Problem::new("this key is for loose frames");
            return Err(self.place(stray).mark(problem.help("add `frames = true`, or remove it")));
        }
        Ok(cell.map_or(Layout::Guess, |cell| {
            let grid =
                Grid { cell: cell.get_ref().0, spacing: pixels(spacing), margin: pixels(margin) };
            Layout::Grid(grid, self.place(cell.span()))
        }))
    }

    fn script(
        self: &Arc<Self>,
        name: &Spanned<String>,
        entry: &AnimationEntry,
    ) -> Result<WrittenScript> {
        let has_shorthand = entry.ticks.is_some() || entry.once || entry.flip || entry.flop;
        let ops = match (&entry.frames, &entry.ops) {
            (Some(frames), None) => {
                steps(&frames.0, entry).map_err(|problem| self.mark(name, problem))?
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
        Ok(WrittenScript { name: name.get_ref().clone(), ops, place: self.place(name.span()) })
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
        None => vec![TICKS],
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
