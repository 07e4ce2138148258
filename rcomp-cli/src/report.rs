//! What a build has to say for itself.

use std::fmt;
use std::path::Path;

use crate::Problem;

/// How many lines or names of one kind the summary gives before it only counts them.
const SHOWN: usize = 8;

/// Something that befell one asset.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    /// Some of its colours were replaced.
    Reduced {
        /// How many it had.
        from: usize,
        /// How many it has.
        to: usize,
    },
    /// Partly transparent pixels became opaque or clear.
    AlphaCut,
    /// Partly transparent pixels were dithered, as the manifest asked.
    AlphaDithered,
    /// It is nowhere half opaque, so it was dithered to keep it from vanishing.
    Faint,
    /// This many drawn pixels lie outside every whole cell.
    LeftOver(usize),
    /// Some other part of it is not in the pack.
    Dropped(String),
    /// Magenta was taken as transparent.
    Magenta,
    /// It may not have been read as its author meant.
    Note(String),
}

impl Finding {
    /// Whether the pack holds less than the source does.
    pub fn is_loss(&self) -> bool {
        !matches!(self, Self::Magenta | Self::Note(_))
    }

    /// The loss as `--strict` reports it.
    pub(crate) fn to_problem(&self, name: &str, path: &Path) -> Problem {
        let cure = match self {
            Self::Reduced { .. } => "use fewer colours, or only the palette's",
            Self::LeftOver(_) => "correct the cell size, or erase those pixels",
            Self::AlphaCut | Self::AlphaDithered | Self::Faint => "make each pixel opaque or clear",
            _ => "take that out of the file",
        };
        Problem::new(format!("{name}: {self}"))
            .in_file(path)
            .help(format!("{cure}, or build without --strict"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reduced { from, to } if from <= to => {
                f.write_str("some colours replaced by the palette's nearest")
            }
            Self::Reduced { from, to } => write!(f, "{} reduced to {to}", Count(*from, "colour")),
            Self::AlphaCut => f.write_str("soft alpha cut at 128"),
            Self::AlphaDithered => f.write_str("soft alpha dithered"),
            Self::Faint => f.write_str("nowhere half opaque, so its alpha was dithered"),
            Self::LeftOver(pixels) => {
                write!(f, "{} left over outside the last whole cells", Count(*pixels, "pixel"))
            }
            Self::Magenta => f.write_str("magenta taken as transparent"),
            Self::Dropped(text) | Self::Note(text) => f.write_str(text),
        }
    }
}

/// The outcome of a build that succeeded. It displays as the summary.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many assets the pack has.
    pub assets: usize,
    /// Its size.
    pub bytes: usize,
    /// How many different colours its images draw.
    pub colors: usize,
    /// How many palettes those take.
    pub palettes: usize,
    /// Its colours are too many to show at once, and the manifest does not say that it knows.
    pub is_crowded: bool,
    /// Each finding, with the name of its asset.
    pub findings: Vec<(String, Finding)>,
    /// Remarks on the manifest.
    pub notes: Vec<String>,
    /// The files that are of no known kind.
    pub skipped: Vec<String>,
}

impl Report {
    /// A line for each thing that was lost. What is common to many files is said once.
    pub fn losses(&self) -> Vec<String> {
        let mut lines = self.each(|finding| matches!(finding, Finding::Reduced { .. }), "reduced");
        lines.extend(
            self.each(|finding| matches!(finding, Finding::LeftOver(_)), "with pixels left over"),
        );
        lines.extend(
            self.each(|finding| matches!(finding, Finding::Dropped(_)), "with parts left out"),
        );
        lines.extend(self.each(|finding| *finding == Finding::Faint, "dithered"));
        lines.extend(
            [Finding::AlphaCut, Finding::AlphaDithered]
                .iter()
                .filter_map(|finding| self.once(finding)),
        );
        lines
    }

    /// A warning that some loads may fail for want of colours, if they may.
    pub fn crowding(&self) -> Option<String> {
        self.is_crowded.then(|| {
            format!(
                "the screen holds 256 of these {} colours at once; to fit them all, use \
                 `--colors 240`, or `[[palette]]` with `colors = 240` in rcomp.toml",
                self.colors
            )
        })
    }

    /// A line for each finding that is `chosen`. When they are many, the rest share a line.
    fn each(&self, chosen: fn(&Finding) -> bool, summary: &str) -> Vec<String> {
        let mut findings = self.findings.iter().filter(|(_, finding)| chosen(finding));
        let line = |(name, finding): &(String, Finding)| format!("{name}: {finding}");
        let mut lines: Vec<_> = findings.by_ref().take(SHOWN).map(line).collect();
        let rest: Vec<_> = findings.map(|(name, _)| name.as_str()).collect();
        if !rest.is_empty() {
            lines.push(format!("{} more {summary}: {}", rest.len(), some_of(&rest)));
        }
        lines
    }

    fn once(&self, finding: &Finding) -> Option<String> {
        let those = self.findings.iter().filter(|(_, other)| other == finding);
        let names: Vec<_> = those.map(|(name, _)| name.as_str()).collect();
        (!names.is_empty())
            .then(|| format!("{finding} in {}: {}", Count(names.len(), "file"), some_of(&names)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (colors, palettes) = (Count(self.colors, "colour"), Count(self.palettes, "palette"));
        write!(
            f,
            "{}, {}, {colors} in {palettes}",
            Count(self.assets, "asset"),
            Count(self.bytes, "byte")
        )?;
        self.losses().iter().try_for_each(|line| write!(f, "\n  loss: {line}"))?;

        let mut notes = self.each(|finding| matches!(finding, Finding::Note(_)), "with notes");
        notes.extend(self.once(&Finding::Magenta));
        notes.extend(self.crowding());
        notes.iter().chain(&self.notes).try_for_each(|line| write!(f, "\n  note: {line}"))?;
        if !self.skipped.is_empty() {
            let names: Vec<_> = self.skipped.iter().map(String::as_str).collect();
            write!(
                f,
                "\n  skipped {} of no known kind: {}",
                Count(names.len(), "file"),
                some_of(&names)
            )?;
        }
        Ok(())
    }
}

fn some_of(names: &[&str]) -> String {
    let (shown, rest) = names.split_at(names.len().min(SHOWN / 2));
    shown.join(", ") + if rest.is_empty() { "" } else { ", ..." }
}

/// A number with its noun, which takes an `s` unless the number is 1.
pub(crate) struct Count(pub usize, pub &'static str);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}
