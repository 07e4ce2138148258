//! `Resources.r`, the manifest of creative-engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Plan;
use crate::job::{Group, Job, Layout, PictureSpec, Source, Task};
use crate::names::{parse_size, stem};
use crate::source::{self, Place, TextFile};
use crate::{Problem, Result, color};

const FORMS: [&str; 6] =
    ["PATH folder", "BITMAP file", "SPRITESHEET WxH file", "PALETTE file", "RAW file", "TMX list"];

pub fn read(plan: &mut Plan, file: &Arc<TextFile>) {
    let rule = color::Rule { keep_order: true, ..Default::default() };
    plan.groups.push(Group { rule, is_default: true, place: None });
    let mut folder = file.folder().to_owned();
    for (line, place) in lines(file) {
        if let Err(problem) = directive(plan, line, &place, &mut folder) {
            plan.problems.push(place.mark(problem));
        }
    }
}

/// The lines that say something, without their comments.
fn lines(file: &Arc<TextFile>) -> impl Iterator<Item = (&str, Place)> {
    let mut end = 0;
    file.text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let (line, start) = (line.trim_start(), end - line.trim_start().len());
        let opens_comment = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
        let comment = line.match_indices('#').map(|(at, _)| at).find(opens_comment);
        let line = line[..comment.unwrap_or(line.len())].trim_end();
        (!line.is_empty()).then(|| (line, file.place(start..start + line.len())))
    })
}

fn directive(plan: &mut Plan, line: &str, place: &Place, folder: &mut PathBuf) -> Result<()> {
    let words: Vec<_> = line.split_whitespace().collect();
    let keyword = words[0].to_uppercase();
    let picture = |layout| Task::Picture(Box::new(PictureSpec { layout, ..Default::default() }));
    let (file, task) = match (keyword.as_str(), &words[1..]) {
        ("PATH", [path]) => {
            *folder = join(place.file.folder(), path);
            return Ok(());
        }
        ("TMX", [list]) => {
            let list = find(&mut plan.inputs, folder, list)?;
            if let Err(problem) = maps(plan, &list) {
                plan.problems.push(problem);
            }
            return Ok(());
        }
        ("BITMAP", [file]) => (file, picture(Layout::Whole)),
        ("SPRITESHEET", [size, file]) => {
            let bad_size =
                || Problem::new(format!("`{size}` is not a size")).help("write it as in `16x16`");
            let cell = parse_size(size).ok_or_else(bad_size)?;
            (file, picture(Layout::Grid(cell.into(), place.clone())))
        }
        ("PALETTE", [file]) => (file, Task::Palette),
        ("RAW", [file]) => match Task::by_extension(file) {
            Some(task @ (Task::Sound(_) | Task::Music { .. })) => (file, task),
            _ => (file, Task::Raw),
        },
        _ => return Err(misuse(&keyword)),
    };
    let source = find(&mut plan.inputs, folder, file)?;
    let listed_as = Some(source.name.clone());
    plan.jobs.push(Job { listed_as, place: Some(place.clone()), ..Job::new(source, task) });
    Ok(())
}

fn misuse(keyword: &str) -> Problem {
    match FORMS.iter().find(|form| form.split(' ').next() == Some(keyword)) {
        Some(form) => Problem::new(format!("{keyword} has the wrong number of words after it"))
            .help(format!("write `{form}`; a name cannot hold a space")),
        None if keyword == "TILEMAP" => {
            Problem::new("TILEMAP, the older form of map, is not supported")
                .help("save the map from Tiled, and list it with `TMX`")
        }
        None => Problem::new(format!("`{keyword}` is not a directive"))
            .help(format!("the directives are {}", FORMS.join(", "))),
    }
}

/// Adds the maps that `list` names, one on each line.
fn maps(plan: &mut Plan, list: &Source) -> Result<()> {
    let file = TextFile::read(&list.path)?;
    for (line, place) in lines(&file) {
        match find(&mut plan.inputs, file.folder(), line) {
            Ok(map) => {
                plan.jobs.push(Job {
                    listed_as: Some(format!("{}_{}_MAP", stem(&list.name), stem(&map.name))),
                    place: Some(place),
                    ..Job::new(map, Task::Map)
                });
            }
            Err(problem) => plan.problems.push(place.mark(problem)),
        }
    }
    Ok(())
}

/// Looks for a file, and notes that the build depends on it even if it is missing.
fn find(inputs: &mut Vec<PathBuf>, folder: &Path, typed: &str) -> Result<Source> {
    let path = join(folder, typed);
    inputs.push(path.clone());
    if !path.is_file() {
        return Err(Problem::new(format!("there is no file {}", path.display()))
            .help(source::cure_for_missing(&path, "check its spelling, and the last PATH above")));
    }
    Ok(Source { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), path })
}

fn join(folder: &Path, typed: &str) -> PathBuf {
    folder.join(typed.replace('\\', "/"))
}
