//! The default properties of classes.
//!
//! A map holds only the values that differ from these, and does not say where they are. They are
//! in the Tiled project or, before Tiled 1.9, in a file of object types.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::properties::members;
use super::syntax::{self, Element, MAX_DEPTH};
use crate::source::map::{Properties, Value};
use crate::{Result, source};

/// The most properties in a class, with those of the classes inside it. Each level of nesting can
/// double them.
const MAX_MEMBERS: usize = 4096;

/// The classes that hold in each folder, so that a build looks through a folder only once.
#[derive(Default)]
pub struct Projects(Mutex<HashMap<PathBuf, Result<Arc<Classes>>>>);

impl Projects {
    /// The classes of the nearest folder at or above `map` that has any, within its repository.
    pub(super) fn classes_for(&self, map: &Path) -> Result<Arc<Classes>> {
        let map = map.canonicalize().unwrap_or_else(|_| map.to_owned());
        let mut known = self.0.lock().expect("nothing panics while holding it");
        for folder in map.ancestors().skip(1) {
            let classes = known.entry(folder.into()).or_insert_with(|| read(folder).map(Arc::new));
            let classes = classes.clone()?;
            if !classes.files.is_empty() || folder.join(".git").exists() {
                return Ok(classes);
            }
        }
        Ok(Arc::default())
    }
}

#[derive(Default)]
pub struct Classes {
    defaults: HashMap<String, Properties>,
    /// The files that they were read from.
    pub files: Vec<PathBuf>,
}

/// The classes that the files directly in `folder` define.
fn read(folder: &Path) -> Result<Classes> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names: Vec<_> = names.filter(|name| defines_classes(name)).collect();
    // A project's classes come last, and so replace the object types that they were made from.
    names.sort_by_key(|name| (is_project(name), name.clone()));

    let mut classes = Classes::default();
    for path in names.iter().map(|name| folder.join(name)).filter(|path| path.is_file()) {
        classes.add_file(&path, if is_project(&path) { "project" } else { "objecttypes" })?;
    }
    Ok(classes)
}

fn defines_classes(name: &str) -> bool {
    let is_object_types = matches!(&*name.to_lowercase(), "objecttypes.xml" | "objecttypes.json");
    is_object_types || (is_project(name) && !name.starts_with('.'))
}

fn is_project(path: impl AsRef<Path>) -> bool {
    source::extension(path) == "tiled-project"
}

impl Classes {
    /// The default properties of a class. An unknown one has none.
    pub fn defaults(&self, class: Option<&str>) -> impl Iterator<Item = (&String, &Value)> {
        class.and_then(|class| self.defaults.get(class)).into_iter().flatten()
    }

    fn add_file(&mut self, path: &Path, kind: &str) -> Result<()> {
        let root = syntax::read(path, kind)?;
        self.files.push(path.to_owned());
        // Tiled passes over a file of object types that has gone.
        if let (Ok(old), "project") = (root.path("objectTypesFile"), kind) {
            self.add_file(&old, "objecttypes")?;
        }
        let classes = root.all("objecttype").filter(|class| class.word("type") != Some("enum"));
        let classes: Vec<_> =
            classes.filter_map(|class| Some((class.word("name")?, class))).collect();
        let mut waiting = classes.iter().copied().collect();
        classes.iter().try_for_each(|(name, _)| self.add_class(name, &mut waiting, 0))
    }

    /// Adds a class that is still `waiting`, after the classes of its members.
    fn add_class(
        &mut self,
        name: &str,
        waiting: &mut HashMap<&str, &Element>,
        depth: usize,
    ) -> Result<()> {
        let Some(class) = waiting.remove(name) else { return Ok(()) };
        let mut count = 0;
        for inner in members(class).map(|member| member.word("propertytype")) {
            if depth < MAX_DEPTH {
                inner.map_or(Ok(()), |inner| self.add_class(inner, waiting, depth + 1))?;
            }
            count += self.defaults(inner).count().max(1);
            if count > MAX_MEMBERS || depth == MAX_DEPTH {
                let limit = format!("{MAX_MEMBERS} members, nested {MAX_DEPTH} deep");
                let problem = class.problem(format!("this class is over the limit of {limit}"));
                return Err(problem.help("give it fewer in Tiled's Custom Types Editor"));
            }
        }
        let defaults = self.properties(None, [class], Properties::new())?;
        self.defaults.insert(name.into(), defaults);
        Ok(())
    }
}
