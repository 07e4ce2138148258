//! Moving every sheet from its own palette onto one of the pack's.

use bblit_bitmap::ColorMap;
use rayon::prelude::*;

use crate::Problem;
use crate::color::share::{self, SharedPalette, SheetSet};
use crate::job::{Group, Job};
use crate::load::{Draft, TilesetPool};

/// Returns the pack's palettes, and which one each draft has.
pub fn share(drafts: &mut [(&Job, Draft)], groups: &[Group]) -> (Vec<SharedPalette>, Vec<usize>) {
    let mut sets = Vec::<SheetSet>::new();
    let mut joint_sets = vec![None; groups.len()];
    let mut set_of = Vec::new();
    for (job, draft) in &*drafts {
        set_of.push((!draft.sheets.is_empty()).then(|| {
            let (number, group, next) =
                (job.group.unwrap_or_default(), job.group(groups), sets.len());
            let at = if group.is_joint() { *joint_sets[number].get_or_insert(next) } else { next };
            if at == next {
                sets.push(SheetSet::new(&group.rule, number));
            }
            sets[at].sheets.extend(&draft.sheets);
            at
        }));
    }

    let (palettes, placements) = share::assign(&sets);
    let mut placements: Vec<_> =
        placements.into_iter().map(|(palette, maps)| (palette, maps.into_iter())).collect();
    let placement_of = |((_, draft), set): (&(_, Draft), Option<usize>)| -> (usize, Vec<ColorMap>) {
        let Some(set) = set else { return (0, Vec::new()) };
        let (palette, maps) = &mut placements[set];
        (*palette, maps.take(draft.sheets.len()).collect())
    };
    let (palette_of, maps): (Vec<_>, Vec<_>) = drafts.iter().zip(set_of).map(placement_of).unzip();
    let pool = TilesetPool::default();
    drafts.par_iter_mut().zip(maps).for_each(|((_, draft), maps)| {
        draft.remap(&maps);
        pool.share(draft);
    });
    (palettes, palette_of)
}

/// A cycle rotates the artist's own entries, so each picture that it applies to must have them.
pub fn check_cycles(drafts: &[(&Job, Draft)], groups: &[Group]) -> Result<(), Vec<Problem>> {
    let check = |(job, draft): &(&Job, Draft)| {
        let group = job.group(groups);
        let last = usize::from(*group.rule.cycles.iter().map(|range| range.end()).max()?);
        let name = draft.name(job);
        let problem =
            if draft.sheets.iter().any(|sheet| !sheet.ordered || sheet.palette.len() <= last) {
                Problem::new(format!("{name} has no palette entry {last} to cycle"))
                    .help("save it as an indexed image, or name a `fixed` palette")
            } else if share::fixed_entries(draft.sheets.iter(), &group.rule.cycles).is_none() {
                Problem::new(format!(
                    "the tilesets of {name} have different palettes, so none can cycle"
                ))
                .help("save them with one palette, or name a `fixed` one")
            } else {
                return None;
            };
        Some(group.place.as_ref()?.mark(problem))
    };
    let problems: Vec<_> = drafts.iter().filter_map(check).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
