//! Applying a manifest, which may be empty, to the files of its folder.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Arc;

use toml::Spanned;

use super::folder::walk;
use super::kind::{has_colors, is_atlas, is_font, is_picture, task_for};
use super::pattern::Pattern;
use super::rules::latest;
use super::schema::{Files, FontEntry, Manifest, PaletteEntry, RawEntry, SheetEntry};
use super::{MANIFEST, Plan, sound, syntax};
use crate::job::{Job, Layout, Source, Task};
use crate::names::{file_name, natural_key, run_name, stem};
use crate::source::{self, FileSet, Grid, TextFile};
use crate::{Problem, Result, font};

/// A file, and the entries that name it.
struct Listed<'a> {
    source: Source,
    /// Each with whether it gave the file's own name, which outranks a glob.
    sheets: Vec<(bool, &'a SheetEntry)>,
    fonts: Vec<&'a FontEntry>,
    audio: sound::Entries<'a>,
    raw: Option<&'a RawEntry>,
    group: Option<(bool, usize)>,
}

impl From<Source> for Listed<'_> {
    fn from(source: Source) -> Self {
        Self {
            source,
            sheets: Vec::new(),
            fonts: Vec::new(),
            audio: Default::default(),
            raw: None,
            group: None,
        }
    }
}

struct Planner<'a> {
    plan: &'a mut Plan,
    file: &'a Arc<TextFile>,
    outputs: &'a [PathBuf],
    ignore: Vec<Pattern>,
    listed: BTreeMap<String, Listed<'a>>,
    /// The job of each run of loose frames, by its name.
    runs: BTreeMap<String, usize>,
}

pub fn read(plan: &mut Plan, file: &Arc<TextFile>, outputs: &[PathBuf]) -> Result<()> {
    let manifest = syntax::parse(file)?;
    plan.tick_rate = manifest.tick_rate.and_then(|rate| NonZeroU16::new(rate.0));
    plan.compress = manifest.compress;
    plan.used_tiles_only = manifest.used_tiles_only;
    plan.ignore =
        Some(manifest.ignore.iter().flat_map(|files| files.get_ref().0.clone()).collect());

    let (listed, runs) = Default::default();
    let mut planner = Planner { plan, file, outputs, ignore: Vec::new(), listed, runs };
    planner.ignore = manifest.ignore.iter().flat_map(|files| planner.patterns(files)).collect();
    planner.list_root();
    planner.claim(&manifest);

    let mut listed: Vec<_> = std::mem::take(&mut planner.listed).into_values().collect();
    listed.sort_by_cached_key(|listed| natural_key(&listed.source.name));
    for listed in listed {
        if let Err(problem) = planner.add_jobs(listed) {
            planner.plan.problems.push(problem);
        }
    }
    // A mistake in an entry is met once for each file that the entry names.
    let mut seen = HashSet::new();
    plan.problems.retain(|problem| seen.insert(problem.to_string()));
    Ok(())
}

impl<'a> Planner<'a> {
    fn patterns(&mut self, files: &Files) -> Vec<Pattern> {
        let parsed = files.get_ref().0.iter().map(|typed| Pattern::new(typed, self.file.folder()));
        let mut complain = |problem| self.plan.problems.push(self.file.mark(files, problem));
        parsed.filter_map(|pattern| pattern.map_err(&mut complain).ok()).collect()
    }

    fn list_root(&mut self) {
        let used = self.list("");
        for (pattern, _) in self.ignore.iter().zip(used).filter(|(_, used)| !used) {
            let hint = self.near_match(pattern).map_or(String::new(), |hint| format!(": {hint}"));
            self.plan.notes.push(format!("`{}` in `ignore` matches nothing{hint}", pattern.text));
        }
    }

    /// Lists the files under `start`, and returns which of the `ignore` patterns met any.
    fn list(&mut self, start: &str) -> Vec<bool> {
        let mut used = vec![false; self.ignore.len()];
        let ignored = |name: &str| {
            let hits =
                self.ignore.iter().zip(&mut used).filter(|(pattern, _)| pattern.ignores(name));
            hits.map(|(_, used)| *used = true).count() > 0
        };
        let root = self.file.folder();
        let (found, unreadable) = walk(root, start, ignored);
        for (name, problem) in unreadable {
            self.plan.failed.push(name);
            self.plan.problems.push(problem);
        }
        self.plan.inputs.push(root.join(start));

        let own = [self.outputs, std::slice::from_ref(&self.file.path)].concat();
        let own = FileSet::new(&own);
        for source in found.into_iter().filter(|source| !own.contains(&source.path)) {
            let listed = self.listed.entry(source.name.clone());
            if listed.or_insert_with(|| source.clone().into()).source.path != source.path {
                let problem = Problem::new(format!("two files have the name {}", source.name));
                let cure = "they differ only in how their letters are encoded; rename one";
                self.plan.problems.push(problem.in_file(&source.path).help(cure));
            }
        }
        used
    }

    fn claim(&mut self, manifest: &'a Manifest) {
        for entry in &manifest.sheet {
            let cuts = entry.cell.is_some() || entry.rects.is_some() || entry.frames == Some(true);
            let suits =
                if cuts { is_picture } else { |file: &_| is_picture(file) || is_atlas(file) };
            self.select(&entry.files, suits, |file, named| file.sheets.push((named, entry)));
        }
        for entry in &manifest.font {
            let suits = if entry.cell.is_some() { is_picture } else { is_font };
            self.select(&entry.files, suits, |file, _| file.fonts.push(entry));
        }
        for entry in &manifest.sound {
            let suits =
                |file: &Source| matches!(Task::by_extension(&file.name), Some(Task::Sound(_)));
            self.select(&entry.files, suits, |file, named| file.audio.sounds.push((named, entry)));
        }
        for entry in &manifest.music {
            let suits =
                |file: &Source| matches!(Task::by_extension(&file.name), Some(Task::Music { .. }));
            self.select(&entry.files, suits, |file, named| file.audio.music.push((named, entry)));
        }
        for entry in &manifest.raw {
            self.select(&entry.files, |_| true, |file, _| file.raw = Some(entry));
        }
        for entry in &manifest.palette {
            if let Err(problem) = self.add_group(entry) {
                self.plan.problems.push(problem);
            }
        }
    }

    fn add_group(&mut self, entry: &Spanned<PaletteEntry>) -> Result<()> {
        let (number, group) = (self.plan.groups.len(), self.file.group(entry, self.plan)?);
        self.plan.groups.push(group);
        let Some(files) = &entry.get_ref().files else { return Ok(()) };
        let is_palette = |name: &&String| matches!(Task::by_extension(name), Some(Task::Palette));
        if let Some(name) = files.get_ref().0.iter().find(is_palette) {
            let problem =
                Problem::new("`files` names a group's images and maps, and not its colours");
            return Err(self.file.mark(files, problem.help(format!("write `fixed = {name:?}`"))));
        }
        self.select(files, has_colors, |file, named| {
            file.group = file.group.max(Some((named, number)))
        });
        Ok(())
    }

    /// Calls `claim` on each file that is named, or that a glob matches and that `suits`.
    fn select(
        &mut self,
        files: &Files,
        suits: fn(&Source) -> bool,
        claim: impl Fn(&mut Listed<'a>, bool),
    ) {
        for pattern in self.patterns(files) {
            let mut matches = 0;
            if pattern.is_glob() {
                // Only the matches of a glob outside the folder are built, and not their neighbours.
                let inside = pattern.leaves_root().then(|| std::mem::take(&mut self.listed));
                if let Some(inside) = inside {
                    self.list(pattern.base());
                    self.listed.retain(|name, file| pattern.matches(name) && suits(&file.source));
                    self.listed.extend(inside);
                }
                let under = self.listed.range_mut(pattern.base().to_owned()..);
                let under = under.take_while(|(name, _)| name.starts_with(pattern.base()));
                let chosen =
                    under.filter(|(name, file)| pattern.matches(name) && suits(&file.source));
                matches = chosen.map(|(_, file)| claim(file, false)).count();
            } else {
                let (name, path) = (pattern.text.clone(), self.file.folder().join(&pattern.text));
                if self.ignore.iter().any(|ignore| ignore.ignores(&name)) {
                    continue;
                }
                if self.listed.contains_key(&name) || path.is_file() {
                    claim(
                        self.listed
                            .entry(name.clone())
                            .or_insert_with(|| Source { name, path }.into()),
                        true,
                    );
                    matches = 1;
                }
            }
            if matches == 0 {
                self.plan.problems.push(self.file.mark(files, self.no_match(&pattern)));
            }
        }
    }

    /// A hint, if a pattern misses a file only by letter case.
    fn near_match(&self, pattern: &Pattern) -> Option<String> {
        let root = self.file.folder();
        let name = if pattern.is_glob() {
            let lower = Pattern::new(&pattern.text.to_lowercase(), root).ok()?;
            let is_near =
                |name: &&String| !pattern.matches(name) && lower.matches(&name.to_lowercase());
            self.listed.keys().find(is_near)?.clone()
        } else {
            let path = source::near_match(&root.join(&pattern.text))?;
            path.strip_prefix(root).unwrap_or(&path).display().to_string()
        };
        Some(format!("letter case matters; the file is `{name}`"))
    }

    fn no_match(&self, pattern: &Pattern) -> Problem {
        let text = &pattern.text;
        let bare = |name: &str| stem(file_name(name)).to_lowercase();
        let alike = self.listed.keys().find(|name| bare(name) == bare(text));
        let cure = self.near_match(pattern).unwrap_or_else(|| match alike {
            Some(name) => format!("did you mean `{name}`?"),
            None if !text.is_empty() && self.file.folder().join(text).is_dir() => {
                format!("it is a folder; try `{text}/**`")
            }
            None => "paths start from the manifest's folder, and only `**` reaches into others"
                .to_owned(),
        });
        Problem::new(format!("`{text}` matches no file that this entry can use")).help(cure)
    }

    fn add_jobs(
        &mut self,
        Listed { source, mut sheets, fonts, audio, raw, group }: Listed,
    ) -> Result<()> {
        let is_implied = !group.is_some_and(|(named, _)| named);
        let group = group.map(|(_, number)| number);
        sheets.sort_by_key(|&(named, _)| named);
        let sheets: Vec<_> = sheets.into_iter().map(|(_, entry)| entry).collect();

        for entry in &fonts {
            let (spacing, margin) = (entry.spacing.0.into(), entry.margin.0.into());
            let grid = entry.cell.map(|cell| Grid { cell: cell.0, spacing, margin });
            let options = font::Options {
                size: entry.size.map(|size| size.0),
                chars: entry.chars.clone(),
                proportional: entry.proportional,
            };
            let mut job = Job { group, ..Job::new(source.clone(), Task::Font(options, grid)) };
            job.name = entry.name.as_ref().map_or(job.name, |name| name.get_ref().clone());
            self.plan.jobs.push(job);
        }
        if let Some(entry) = raw {
            self.plan.jobs.push(Job { compress: entry.compress, ..Job::new(source, Task::Raw) });
        } else if let Some(task) = audio.task(self.file) {
            self.plan.jobs.push(Job::new(source, task));
        } else if !fonts.is_empty() {
            // A font's image is not also a picture.
        } else if !sheets.is_empty() {
            self.add_picture(source, &sheets, group)?;
        } else {
            match task_for(&source).inspect_err(|_| self.plan.failed.push(source.name.clone()))? {
                Some(task) => {
                    self.plan.jobs.push(Job { group, is_implied, ..Job::new(source, task) })
                }
                None => self.skip(source),
            }
        }
        Ok(())
    }

    fn skip(&mut self, source: Source) {
        let (name, own_name) = (&source.name, file_name(&source.name).to_lowercase());
        if own_name.starts_with(MANIFEST) {
            let note = format!("{name} is not read: the manifest is {}", self.file.path.display());
            self.plan.notes.push(note);
        } else if own_name == "resources.r" {
            self.plan.notes.push(format!("{name} is not read: to use it, give it as the input"));
        } else if let Some(cure) = sound::cure_for_unread(name) {
            self.plan.notes.push(format!("{name} is in a format that is not read: {cure}"));
        } else {
            self.plan.skipped.push(source);
        }
    }

    fn add_picture(
        &mut self,
        source: Source,
        entries: &[&SheetEntry],
        group: Option<usize>,
    ) -> Result<()> {
        let is_atlas = is_atlas(&source);
        let spec = Box::new(self.file.picture(entries, is_atlas)?);
        let is_frame = matches!(spec.layout, Layout::Frames);
        let task = if is_atlas { Task::Atlas(spec) } else { Task::Picture(spec) };
        let compress = latest(entries, |entry| entry.compress);
        let mut job = Job { group, compress, ..Job::new(source, task) };
        if is_frame {
            let given = latest(entries, |entry| entry.name.as_ref());
            let run = Some(run_name(stem(&job.name))).filter(|run| !run.is_empty());
            job.name = given.map_or(run.unwrap_or("frames"), |name| name.get_ref()).to_owned();
            if let Some(&run) = self.runs.get(&job.name) {
                self.plan.jobs[run].sources.append(&mut job.sources);
                return Ok(());
            }
            self.runs.insert(job.name.clone(), self.plan.jobs.len());
        }
        self.plan.jobs.push(job);
        Ok(())
    }
}
