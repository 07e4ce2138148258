//! Tiled's files: maps, tilesets and templates, as XML or as JSON.
//!
//! Both syntaxes are read into one tree of [`Element`]s, shaped as TMX is, so that each rule about
//! what a map means is written once.

mod data;
mod element;
mod json;
mod properties;
mod xml;

use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use element::Element;
use element::File;
pub use properties::{Properties, Value};

use crate::{Problem, Result, source};

/// How deep elements may nest. The readers and everything after them recurse.
const MAX_DEPTH: usize = 64;

/// Whether a `.json` file is a map, and not a tileset, an atlas or something else.
///
/// One that has a map's keys counts even if it is cut short or wrongly encoded, so that it is
/// reported and not skipped.
pub fn is_map(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        orientation: Option<IgnoredAny>,
        layers: Option<IgnoredAny>,
        tilesets: Option<IgnoredAny>,
    }
    let text = source::lossy_text(json);
    match serde_json::from_str(&text) {
        Ok(Keys { orientation: Some(_), layers: Some(_), tilesets: Some(_) }) => {
            text.trim_start().starts_with('{')
        }
        Ok(_) => false,
        // Tiled sorts its keys, so a truncated map has lost `tilesets` first.
        Err(error) => {
            !error.is_data() && text.contains("\"layers\"") && text.contains("\"infinite\"")
        }
    }
}

/// Reads the file at `path`, which should hold a `kind`: `map`, `tileset` or `template`.
pub fn read(path: &Path, kind: &str) -> Result<Element> {
    let text = source::read(path).and_then(|bytes| Ok(source::text(&bytes)?.into_owned()));
    let text = text.map_err(|problem| problem.in_file(path))?;
    let file = Rc::new(File { path: path.to_owned(), text });
    let help = format!("save the {kind} again from Tiled");
    let root = match file.text.trim_start().chars().next() {
        Some('<') => xml::parse(&file),
        Some('{') => json::parse(&file, kind),
        Some(_) => Err(Problem::new("this is neither XML nor JSON").in_file(path)),
        None => Err(Problem::new("the file is empty").in_file(path)),
    };
    let root = root.map_err(|problem| problem.help(help))?;
    if root.name != kind {
        let problem = root.problem(format!("expected a {kind}, but this is a {}", root.name));
        return Err(problem.help(format!("use a {kind} file that Tiled has saved")));
    }
    Ok(root)
}
