//! From file names to Rust names that compile with no warning.
//!
//! A symbol is a constant's name with its module path, such as `enemies::BAT`.

use std::collections::{HashMap, HashSet};

use deunicode::deunicode;

use crate::Problem;
use crate::job::{Job, Task};
use crate::load::Draft;
use crate::names::{split_size, stem};

/// The constant that holds the pack itself.
pub const PACK: &str = "PACK";

/// What a module cannot be called: the keywords, and the crate that the constants' types are in.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield bblit_pack";

/// The symbols that are taken.
pub struct Symbols {
    taken: HashSet<String>,
    /// The last number that was put after each name, so that none is tried twice.
    last_number: HashMap<String, usize>,
}

impl Symbols {
    /// Names each draft. A name keeps its extension only where two would clash without.
    pub fn of(drafts: &[(&Job, Draft)]) -> Result<(Self, Vec<String>), Vec<Problem>> {
        let mut symbols: Vec<_> =
            drafts.iter().map(|(job, draft)| of_draft(job, draft, stem(&job.name))).collect();
        // Twice, since `a.png` with its extension can meet `a_png.gif` without.
        for _ in 0..2 {
            let mut uses = HashMap::from([(PACK.to_owned(), 1)]);
            symbols.iter().for_each(|symbol| *uses.entry(symbol.clone()).or_insert(0) += 1);
            for (symbol, (job, draft)) in
                symbols.iter_mut().zip(drafts).filter(|(symbol, _)| uses[*symbol] > 1)
            {
                *symbol = of_draft(job, draft, &job.name);
            }
        }

        let mut owners = HashMap::from([(PACK, "the pack itself".to_owned())]);
        let mut problems = Vec::new();
        for (symbol, (job, draft)) in symbols.iter().zip(drafts) {
            if let Some(earlier) = owners.insert(symbol, draft.name(job)) {
                let name = draft.name(job);
                let problem =
                    Problem::new(format!("{earlier} and {name} would both be `{symbol}`"));
                let problem = problem.help(match job.task {
                    Task::Font(..) if earlier == job.name => "give each `[[font]]` its own `name`",
                    _ => "rename one of them, or leave one out",
                });
                problems.push(match &job.place {
                    Some(place) => place.mark(problem),
                    None => problem.in_file(job.path()),
                });
            }
        }
        let taken = owners.into_keys().map(str::to_owned).collect();
        let this = Self { taken, last_number: HashMap::new() };
        if problems.is_empty() { Ok((this, symbols)) } else { Err(problems) }
    }

    /// Takes `symbol`, and returns whether it was free.
    pub fn take(&mut self, symbol: &str) -> bool {
        self.taken.insert(symbol.to_owned())
    }

    /// A second name for a sheet, without the cell size at its end, if that is free.
    pub fn shorten(&mut self, symbol: &str) -> Option<String> {
        let short = split_size(symbol)?.0.trim_end_matches('_');
        let is_name = !matches!(short.rsplit("::").next(), Some("" | "P"));
        (is_name && self.take(short)).then(|| short.to_owned())
    }

    /// Names a `part` of `parent`. Files come first: if the name is taken, this one adds its `kind`.
    pub fn derive(&mut self, parent: &str, part: &str, kind: &str) -> String {
        let part = Some(words(part).to_uppercase()).filter(|part| !part.is_empty());
        let plain = format!("{parent}_{}", part.as_deref().unwrap_or(kind));
        if self.take(&plain) {
            return plain;
        }
        let with_kind = format!("{plain}_{kind}");
        let number = self.last_number.entry(with_kind.clone()).or_insert(1);
        let mut symbol = with_kind.clone();
        while !self.taken.insert(symbol.clone()) {
            *number += 1;
            symbol = format!("{with_kind}_{number}");
        }
        symbol
    }
}

/// The symbol of a draft whose file is called `file`. A file of several assets is a module.
fn of_draft(job: &Job, draft: &Draft, file: &str) -> String {
    match (&job.listed_as, &draft.part) {
        (Some(listed), None) => verbatim(listed),
        (Some(listed), Some(part)) => verbatim(&format!("{listed}_{part}")),
        (None, None) => from_path(file),
        (None, Some(part)) => from_path(&format!("{file}/{}", part.replace('/', "_"))),
    }
}

/// The symbol of creative-engine's compiler: every character that is not a letter or digit is `_`.
fn verbatim(name: &str) -> String {
    identifier(deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_")).to_uppercase()
}

fn from_path(path: &str) -> String {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let modules = folders.split('/').filter(|folder| !matches!(*folder, "" | "..")).map(|folder| {
        let module = identifier(words(folder)).to_lowercase();
        if RESERVED.split(' ').any(|word| word == module) { module + "_" } else { module }
    });
    modules.chain([identifier(words(name)).to_uppercase()]).collect::<Vec<_>>().join("::")
}

/// The runs of letters and digits in `text`, spelt in ASCII and joined by `_`. A capital after a
/// small letter also starts a word.
fn words(text: &str) -> String {
    let ascii = deunicode(text);
    let runs = ascii.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    let words = runs
        .flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())));
    words.map(String::from_utf8_lossy).collect::<Vec<_>>().join("_")
}

fn identifier(name: String) -> String {
    match name.as_bytes() {
        [] | [b'_'] => "unnamed".to_owned(),
        [b'0'..=b'9', ..] => format!("p{name}"),
        _ => name,
    }
}
