//! The stages of a build, in order.

use std::collections::HashSet;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use bblit_pack::{Pack, Writer};
use rayon::prelude::*;

use crate::import::palette_file;
use crate::job::{Group, Job, Task};
use crate::link::constants::{self, Constant, Embedding};
use crate::link::{Linked, Symbols, link};
use crate::load::{self, Draft, Loaded, MapContext, TilesetPool};
use crate::plan::Plan;
use crate::report::{Count, Report};
use crate::source::FileSet;
use crate::{Options, Problem, Problems, Result, color, hints, output, source};

const TICK_RATE: NonZeroU16 = NonZeroU16::new(60).unwrap();

/// A pack in memory.
#[derive(Debug)]
pub struct Compiled {
    /// The bytes of the pack.
    pub pack: Vec<u8>,
    /// Its [fingerprint](Pack::fingerprint).
    pub fingerprint: u64,
    /// What the build has to say.
    pub report: Report,
    /// The files and folders that it depends on.
    pub inputs: Vec<PathBuf>,
    constants: Vec<Constant>,
    /// Every file that it was built from.
    sources: Vec<PathBuf>,
}

impl Compiled {
    /// Writes the pack to `path`, and its constants beside it with the extension `.rs`.
    ///
    /// # Errors
    /// If either cannot be written, or would replace a source file, or Rust that rcomp did
    /// not write. Both are then left as they were.
    pub fn write(&self, path: &Path) -> Result<()> {
        self.write_for(path, None)
    }

    pub(crate) fn write_for(&self, path: &Path, build_script: Option<&str>) -> Result<()> {
        let file = &path.file_name().unwrap_or_default().to_string_lossy();
        let embedding = Embedding { file, fingerprint: self.fingerprint, build_script };
        output::write(
            path,
            &self.pack,
            &constants::render(&self.constants, &embedding),
            &self.sources,
        )
    }
}

/// Compiles a folder, an `rcomp.toml` or a `Resources.r`, and writes nothing.
///
/// # Errors
/// Every problem with the input, and not just the first.
pub fn compile(input: impl AsRef<Path>, options: &Options) -> Result<Compiled, Problems> {
    compile_with(input.as_ref(), options, &[], &|_, _| {})
}

/// As [`compile`], passing over `outputs` and telling `progress` how many of how many jobs are done.
pub(crate) fn compile_with(
    input: &Path,
    options: &Options,
    outputs: &[PathBuf],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Compiled, Problems> {
    let mut plan = Plan::new(input, outputs);
    let mut problems = std::mem::take(&mut plan.problems);
    if let Err(problem) =
        apply_options(&mut plan, options).and_then(|()| check_limits(&plan, input))
    {
        problems.push(problem);
        return Err(plan.give_up(problems));
    }

    let jobs = std::mem::take(&mut plan.jobs);
    let mut drafts = Vec::new();
    for (job, result) in load_all(&jobs, &plan, progress) {
        match result {
            Ok(loaded) => {
                plan.inputs.extend(loaded.files);
                drafts.extend(loaded.drafts.into_iter().map(|draft| (job, draft)));
            }
            Err(problem) => {
                plan.inputs.extend(problem.files().map(Path::to_owned));
                // A mistake in the manifest is not cured by ignoring the files that it meets.
                if problem.file().is_none_or(|file| source::extension(file) != "toml") {
                    plan.failed.extend(job.sources.iter().map(|source| source.name.clone()));
                }
                problems.push(problem);
            }
        }
    }
    plan.inputs.sort();
    plan.inputs.dedup();
    let symbols = Symbols::of(&drafts).map_err(|clashes| problems.extend(clashes));
    let (Ok(symbols), true) = (symbols, problems.is_empty()) else {
        return Err(plan.give_up(problems));
    };
    finish(&plan, drafts, symbols, options).map_err(|problems| plan.give_up(problems))
}

/// Lays the options over the manifest, and puts every job in a group.
fn apply_options(plan: &mut Plan, options: &Options) -> Result<()> {
    let colors = options.colors.map(|count| color::check_count(count.into())).transpose()?;
    plan.inputs.extend(options.palette.clone());
    let fixed = options.palette.as_deref().map(palette_file::open).transpose()?;
    let mut default = plan.groups.iter().rposition(|group| group.is_default);
    if default.is_none() || colors.is_some() || fixed.is_some() {
        let dither = default.is_some_and(|number| plan.groups[number].rule.dither);
        let rule = color::Rule { colors, fixed, dither, ..Default::default() };
        default = Some(plan.groups.len());
        plan.groups.push(Group { rule, is_default: true, place: None });
    }
    plan.jobs.iter_mut().for_each(|job| job.group = job.group.or(default));
    plan.groups.iter_mut().for_each(|group| group.rule.dither |= options.dither);
    plan.compress |= options.compress;
    Ok(())
}

/// Refuses what cannot fit in a pack, before any of it is read.
fn check_limits(plan: &Plan, input: &Path) -> Result<()> {
    let raw = plan.jobs.iter().filter(|job| matches!(job.task, Task::Raw));
    let sizes: Vec<_> =
        raw.map(|job| (job.path().metadata().map_or(0, |file| file.len()), job.path())).collect();
    let (total, largest) = (sizes.iter().map(|(len, _)| len).sum::<u64>(), sizes.iter().max());
    if let Some((_, path)) = largest.filter(|_| total > u32::MAX.into()) {
        let problem = Problem::new("the raw files are over the limit of 4 GiB for a pack");
        return Err(problem.in_file(path).help("this is the largest; leave it out"));
    }
    if plan.jobs.len() > Writer::MAX_ASSETS {
        let problem =
            Problem::new("there are more files than the limit of 65,280 assets for a pack");
        return Err(problem
            .in_file(input)
            .help("join loose frames into sheets, or build several packs"));
    }
    Ok(())
}

/// Runs the jobs, but for the images that turn out to be part of a map, an atlas or a font.
///
/// Each job runs to its end on one thread, so that only trimmed cells pile up. The exceptions are
/// those whose colours depend on one another.
fn load_all<'a>(
    jobs: &'a [Job],
    plan: &Plan,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<(&'a Job, Result<Loaded>)> {
    let (done, pool) = (AtomicUsize::new(0), TilesetPool::default());
    let maps = MapContext { used_tiles_only: plan.used_tiles_only, ..MapContext::default() };
    let run = |job: &Job| {
        let compress = job.compress.unwrap_or(plan.compress);
        let mut result =
            load::load(job, plan.tick_rate.unwrap_or(TICK_RATE).get().into(), compress, &maps);
        let group = job.group(&plan.groups);
        if let (Ok(loaded), false) = (&mut result, group.is_joint()) {
            loaded.drafts.par_iter_mut().for_each(|draft| {
                load::decide_colors(&mut [draft], &group.rule);
                pool.share(draft);
            });
        }
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
        result
    };

    let first_round: Vec<_> =
        jobs.par_iter().map(|job| (!job.may_be_superseded()).then(|| run(job))).collect();
    let loaded = first_round.iter().flatten().flatten();
    let used = FileSet::new(loaded.flat_map(|loaded| &loaded.files));
    let second_round = |(job, result): (&'a Job, Option<_>)| {
        Some((job, result.or_else(|| (!used.contains(job.path())).then(|| run(job)))?))
    };
    jobs.par_iter().zip(first_round).filter_map(second_round).collect()
}

fn finish(
    plan: &Plan,
    mut drafts: Vec<(&Job, Draft)>,
    symbols: (Symbols, Vec<String>),
    options: &Options,
) -> Result<Compiled, Vec<Problem>> {
    let mut members: Vec<Vec<_>> = plan.groups.iter().map(|_| Vec::new()).collect();
    for (job, draft) in &mut drafts {
        members[job.group.unwrap_or_default()].push(draft);
    }
    members
        .par_iter_mut()
        .zip(&plan.groups)
        .for_each(|(members, group)| load::decide_colors(members, &group.rule));

    let (mut findings, mut losses) = (Vec::new(), Vec::new());
    for (job, draft) in &drafts {
        let mut seen = HashSet::new();
        for finding in draft.findings.iter().filter(|&finding| seen.insert(finding)) {
            if options.strict && finding.is_loss() {
                losses.push(finding.to_problem(&draft.name(job), job.path()));
            }
            findings.push((draft.name(job), finding.clone()));
        }
    }
    if !losses.is_empty() {
        return Err(losses);
    }

    let own_files = drafts.iter().flat_map(|(job, _)| &job.sources).map(|source| &source.path);
    let sources = own_files.chain(&plan.inputs).cloned().collect();
    let notes = [plan.notes.clone(), hints::for_drafts(&drafts)].concat();
    let Linked { mut writer, constants, assets, colors, palettes } =
        link(drafts, &plan.groups, symbols)?;
    writer.set_tuning(options.target.unwrap_or_default());
    writer.set_tick_rate(plan.tick_rate.unwrap_or(TICK_RATE));
    let fingerprint = writer.fingerprint();
    let pack = writer.finish().map_err(|error| vec![error.into()])?;
    if let Some(limit) = options.max_size.filter(|&limit| pack.len() as u64 > limit) {
        return Err(vec![too_large(&pack, limit)]);
    }
    let skipped = plan.unread();
    let is_crowded = colors > 256 && plan.groups.iter().all(|group| group.place.is_none());
    let report = Report {
        assets,
        bytes: pack.len(),
        colors,
        palettes,
        is_crowded,
        findings,
        notes,
        skipped,
    };
    Ok(Compiled { pack, fingerprint, report, inputs: plan.inputs.clone(), constants, sources })
}

fn too_large(bytes: &[u8], limit: u64) -> Problem {
    let pack = Pack::open(bytes).expect("it has just been written");
    let mut assets: Vec<_> = pack.assets().collect();
    assets.sort_by_key(|asset| std::cmp::Reverse(asset.stored_len));
    let lines =
        assets.iter().take(10).map(|asset| format!("\n{:>10}  {}", asset.stored_len, asset.name));
    Problem::new(format!(
        "the pack is {}, over the --max-size of {limit}",
        Count(bytes.len(), "byte")
    ))
    .help(format!("try --compress, or shrink the largest assets:{}", lines.collect::<String>()))
}
