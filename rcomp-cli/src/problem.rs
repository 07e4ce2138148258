//! Errors about the user's files: the place, the cause and the cure.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// The result of a step that can meet bad input.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// One thing wrong with the input.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Option<String>,
    file: Option<PathBuf>,
    excerpt: Option<Excerpt>,
    /// Other files whose change could cure it.
    depends_on: Vec<PathBuf>,
}

/// One line of a text file, with part of it marked.
#[derive(Clone, Debug)]
struct Excerpt {
    number: usize,
    line: String,
    mark: Range<usize>,
}

impl Problem {
    /// A problem with its cause, in lower case and with no full stop.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            message: message.to_string(),
            help: None,
            file: None,
            excerpt: None,
            depends_on: Vec::new(),
        }))
    }

    /// Adds the cure.
    pub(crate) fn help(mut self, cure: impl fmt::Display) -> Self {
        self.0.help = Some(cure.to_string());
        self
    }

    /// Says which file it concerns, for a problem that will point into another.
    pub(crate) fn about(mut self, name: &str) -> Self {
        self.0.message = format!("{name}: {}", self.0.message);
        self
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// Adds a file, perhaps a missing one, whose change could cure it. A watching build follows it.
    pub(crate) fn depends_on(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.depends_on.push(path.into());
        self
    }

    /// Every file whose change could cure it.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.file.iter().chain(&self.0.depends_on).map(PathBuf::as_path)
    }

    /// Marks a range of bytes in the file's `text`.
    pub(crate) fn at(mut self, text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let within = |offset: usize| line.floor_char_boundary(offset.max(start) - line_start);
        self.0.excerpt = Some(Excerpt {
            number: text[..start].matches('\n').count() + 1,
            line: line.to_owned(),
            mark: within(start)..within(bytes.end),
        });
        self
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, if one is named.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// A failure to read or write `path`; `action` is the verb.
    pub(crate) fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        Self::new(format!("cannot {action} {}: {error}", path.display())).in_file(path)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, help, file, excerpt, .. } = &*self.0;
        let file = file.as_deref().map(Path::to_string_lossy);
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        if let Some(Excerpt { number, line, mark }) = excerpt {
            let snippet = Snippet::source(line).line_start(*number).path(file.as_deref());
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(mark.clone())));
        } else if let Some(file) = &file {
            group = group.element(Origin::path(file.as_ref()));
        }
        let group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Problem {}

impl From<bblit_pack::Error> for Problem {
    fn from(error: bblit_pack::Error) -> Self {
        Self::new(error)
    }
}

/// Everything that stopped a build.
#[derive(Clone, Default)]
pub struct Problems {
    /// The problems, in the order of their files.
    pub list: Vec<Problem>,
    /// The files and folders that were read, any of which may hold the cure.
    pub inputs: Vec<PathBuf>,
    /// The value of `ignore` that would skip the files that failed.
    pub(crate) ignore: Vec<String>,
}

impl From<Vec<Problem>> for Problems {
    fn from(list: Vec<Problem>) -> Self {
        Self { list, ..Self::default() }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems: Vec<_> = self.list.iter().map(Problem::to_string).collect();
        f.write_str(&problems.join("\n\n"))?;
        if !self.ignore.is_empty() {
            f.write_str("\n\nTo build without what failed, make this the `ignore` at the top of rcomp.toml:\n")?;
            // A JSON string is also a TOML one.
            let quoted = self.ignore.iter().map(|name| serde_json::json!(name).to_string());
            write!(f, "ignore = [{}]", Vec::from_iter(quoted).join(", "))?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `?` in `main` and `unwrap` print something readable.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Problems {}
