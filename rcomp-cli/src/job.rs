//! What there is to build. `plan` makes these, and `load` and `link` carry them out.

use std::path::{Path, PathBuf};

use bblit_pack::script::Op;

use crate::color::opacity::Transparent;
use crate::source::{self, Grid, Place, Region};
use crate::{color, font, sound};

/// A file, and its path from the input folder.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub path: PathBuf,
}

/// A file to build, or a run of them that make one sheet.
pub struct Job {
    /// The name of the asset.
    pub name: String,
    /// One file, or several loose frames.
    pub sources: Vec<Source>,
    pub task: Task,
    /// The words of its constant under `Resources.r`, which has its own rule for spelling them.
    pub listed_as: Option<String>,
    /// Nothing asked for it but its being in the folder.
    pub is_implied: bool,
    pub compress: Option<bool>,
    /// Which of the plan's groups decides its colours.
    pub group: Option<usize>,
    /// The line that asked for it.
    pub place: Option<Place>,
}

impl Job {
    pub fn new(source: Source, task: Task) -> Self {
        let name = source.name.clone();
        Self {
            name,
            sources: vec![source],
            task,
            listed_as: None,
            is_implied: false,
            compress: None,
            group: None,
            place: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.sources[0].path
    }

    /// Its own among the plan's `groups`.
    pub fn group<'a>(&self, groups: &'a [Group]) -> &'a Group {
        &groups[self.group.expect("the default group has been applied")]
    }

    /// Whether it is a picture that is not to be built if another job uses its file.
    pub fn may_be_superseded(&self) -> bool {
        self.is_implied && matches!(self.task, Task::Picture(_))
    }
}

/// How a file is read.
pub enum Task {
    Picture(Box<PictureSpec>),
    /// The side file of an atlas.
    Atlas(Box<PictureSpec>),
    Font(font::Options, Option<Grid>),
    Map,
    Palette,
    Sound(Box<sound::Options>),
    Music {
        volume: f32,
    },
    Raw,
}

impl Task {
    /// What a file is taken for when nothing but its name says. `plan` looks inside the rest.
    pub fn by_extension(name: impl AsRef<Path>) -> Option<Self> {
        Some(match source::extension(name).as_str() {
            "png" | "bmp" | "gif" | "jpg" | "jpeg" | "ase" | "aseprite" => {
                Self::Picture(Box::default())
            }
            "ttf" | "otf" | "bdf" | "fnt" => Self::Font(font::Options::default(), None),
            "tmx" | "tmj" | "ldtk" => Self::Map,
            "gpl" | "hex" | "act" | "pal" => Self::Palette,
            "wav" | "ogg" | "mp3" | "flac" => Self::Sound(Box::default()),
            "xm" | "mod" => Self::Music { volume: 1.0 },
            _ => return None,
        })
    }
}

/// How a picture becomes an image or a sheet.
#[derive(Clone, Default)]
pub struct PictureSpec {
    pub layout: Layout,
    pub transparent: Transparent,
    pub dither_alpha: bool,
    pub ignores_pivots: bool,
    /// How long each frame lasts in the scripts that are made from numbered frames.
    pub ticks: Option<u16>,
    /// The slice whose place becomes the hitbox in each script.
    pub hitbox: Option<(String, Place)>,
    pub scripts: Vec<WrittenScript>,
}

/// Where a picture's cells come from.
#[derive(Clone, Default)]
pub enum Layout {
    /// From its frames, or from a size at the end of its name.
    #[default]
    Guess,
    /// A still picture has none.
    Whole,
    Grid(Grid, Place),
    /// The manifest names each.
    Rects(Vec<Region>, Place),
    /// Each source is one.
    Frames,
}

/// An animation written in the manifest.
#[derive(Clone)]
pub struct WrittenScript {
    pub name: String,
    pub ops: Vec<Op>,
    /// The cell that each operation shows, if they are given by name.
    pub cell_names: Vec<String>,
    pub place: Place,
}

impl WrittenScript {
    /// How long a frame is shown when nothing says: ten frames a second, at 60 ticks.
    pub const TICKS: u16 = 6;
}

/// Images whose colours are decided together.
#[derive(Default)]
pub struct Group {
    pub rule: color::Rule,
    /// It takes every image that no other group names.
    pub is_default: bool,
    pub place: Option<Place>,
}

impl Group {
    /// Whether the colours that one member gets depend on the others.
    pub fn is_joint(&self) -> bool {
        let color::Rule { colors, fixed, keep_order, .. } = &self.rule;
        colors.is_some() || !(self.is_default || fixed.is_some() || *keep_order)
    }
}
