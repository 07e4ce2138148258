//! Tiled's files, as XML or as JSON.
//!
//! Both syntaxes are read into one tree of [`Element`]s, shaped as TMX is, so that each rule about
//! what a map means is written once.

mod data;
mod element;
mod json;
mod xml;

use std::path::Path;
use std::rc::Rc;

pub use self::element::Element;
use self::element::File;
use crate::{Problem, Result, source};

/// How deep elements may nest. The readers and everything after them recurse.
pub const MAX_DEPTH: usize = 64;

/// Reads the file at `path`, which should hold a `kind`, such as `map`, `tileset` or `template`.
pub fn read(path: &Path, kind: &str) -> Result<Element> {
    let text = source::read(path).and_then(|bytes| Ok(source::text(&bytes)?.into_owned()));
    let text = text.map_err(|problem| problem.in_file(path))?;
    let file = Rc::new(File { path: path.to_owned(), text });
    let help = format!("save the {kind} again from Tiled");
    let root = match file.text.trim_start().chars().next() {
        Some('<') => xml::parse(&file),
        Some('{' | '[') => json::parse(&file, kind),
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
