//! Parsing `rcomp.toml`, and finding the cure for what the parser complains of.

use std::sync::Arc;

use super::schema::Manifest;
use crate::source::TextFile;
use crate::{Problem, Result};

pub fn parse(file: &Arc<TextFile>) -> Result<Manifest> {
    toml::from_str(&file.text).map_err(|error| {
        let (message, span) = (error.message(), error.span().unwrap_or(0..0));
        let lines_before = file.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let line = file.text.lines().nth(lines_before).unwrap_or_default();
        let mut problem = Problem::new(message);
        if let Some(cure) = cure(message, file.text.get(span.clone()).unwrap_or_default(), line) {
            problem = problem.help(cure);
        }
        file.place(span).mark(problem)
    })
}

/// The usual cause of `message`, given the text that it is about and the line where that starts.
fn cure(message: &str, text: &str, line: &str) -> Option<String> {
    let is_unknown = message.starts_with("unknown field");
    Some(match text.lines().next().unwrap_or_default().trim() {
        table @ ("[sheet]" | "[palette]" | "[font]" | "[sound]" | "[music]" | "[raw]") => {
            format!("an entry has two brackets: `[{table}]`")
        }
        key @ ("ignore" | "tick_rate" | "compress") if is_unknown => {
            format!("if `{key}` is for the whole pack, move it above the first `[[table]]`")
        }
        "loop" if is_unknown => "an animation loops unless it has `once = true`".to_owned(),
        _ if text.contains(['“', '”', '‘', '’']) => {
            "type straight quotes, as in \"a.png\"".to_owned()
        }
        _ if line.starts_with("```") => "this line is Markdown; remove it".to_owned(),
        _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            "this line has a no-break or wide space; type a plain one".to_owned()
        }
        _ if message.contains("escape") || message.contains("unicode") => {
            "write paths with `/`, or put them in 'single quotes'".to_owned()
        }
        _ => return None,
    })
}
