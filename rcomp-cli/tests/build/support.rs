//! Folders to build, pictures to put in them, and ways to look at the result.

use std::fs;
use std::path::{Path, PathBuf};

use bblit_bitmap::Size;
use bblit_pack::{Pack, Sheet, SheetId};
use bblit_rcomp::inspect::{self, Entry, Picture};
use bblit_rcomp::{Compiled, Options, compile, extract};
use tempfile::TempDir;

pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];

/// The letters of ASCII pictures.
const INKS: [(char, Rgba); 7] = [
    ('.', CLEAR),
    ('k', [0, 0, 0, 255]),
    ('w', [255, 255, 255, 255]),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('m', [255, 0, 255, 255]),
];

/// The colours that `letters` stand for. Spaces are passed over.
pub fn inks(letters: &str) -> Vec<Rgba> {
    let ink = |letter| INKS.iter().find(|ink| ink.0 == letter).unwrap().1;
    letters.chars().filter(|&letter| letter != ' ').map(ink).collect()
}

/// The letters that stand for `pixels`, with a space between rows.
pub fn letters(width: usize, pixels: &[Rgba]) -> String {
    let letter = |&color: &Rgba| INKS.iter().find(|ink| ink.1 == color).map_or('?', |ink| ink.0);
    Vec::from_iter(pixels.chunks(width).map(|row| String::from_iter(row.iter().map(letter))))
        .join(" ")
}

/// An RGBA PNG of rows that are parted by spaces, such as `"r. .g"`.
pub fn png(art: &str) -> Vec<u8> {
    rgba_png(art.find(' ').unwrap_or(art.len()), &inks(art))
}

pub fn rgba_png(width: usize, pixels: &[Rgba]) -> Vec<u8> {
    extract::png(Size::new(width as i32, (pixels.len() / width) as i32), pixels)
}

/// The pixels of a PNG file.
pub fn open_png(path: &Path) -> Vec<Rgba> {
    image::open(path).unwrap().into_rgba8().pixels().map(|pixel| pixel.0).collect()
}

/// An indexed PNG of one row.
pub fn indexed_png(palette: &[Rgba], indices: &[u8]) -> Vec<u8> {
    encode_png(indices.len() as u32, indices, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
        encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
    })
}

/// A PNG of one row, in any form.
pub fn encode_png(
    width: u32,
    row: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

/// Different opaque colours for different numbers, none of them magenta.
pub fn shades(numbers: std::ops::Range<usize>) -> Vec<Rgba> {
    numbers
        .map(|n| [(n % 16 * 16) as u8, (n / 16 % 16 * 16) as u8, (n / 256 * 16) as u8, 255])
        .collect()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn manifest(self, text: &str) -> Self {
        self.with("rcomp.toml", text)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn build(&self) -> Built {
        Built::from(self.path(), &Options::default())
    }

    /// What a build that must fail prints.
    pub fn errors(&self) -> String {
        compile(self.path(), &Options::default()).map(|built| built.report).unwrap_err().to_string()
    }
}

pub struct Built {
    pub compiled: Compiled,
    pub entries: Vec<Entry>,
}

impl Built {
    pub fn from(input: &Path, options: &Options) -> Self {
        Self::of(compile(input, options).unwrap())
    }

    pub fn of(compiled: Compiled) -> Self {
        let entries = inspect::listing(&Pack::open(&compiled.pack[..]).unwrap()).unwrap();
        Self { compiled, entries }
    }

    pub fn pack(&self) -> Pack<&[u8]> {
        Pack::open(&self.compiled.pack[..]).unwrap()
    }

    /// The generated Rust.
    pub fn code(&self) -> String {
        let folder = Folder::new();
        self.compiled.write(&folder.join("a.bin")).unwrap();
        fs::read_to_string(folder.join("a.rs")).unwrap()
    }

    pub fn summary(&self) -> String {
        self.compiled.report.to_string()
    }

    /// The first asset with this name or symbol.
    pub fn entry(&self, name: &str) -> &Entry {
        let found = self.entries.iter().find(|entry| entry.name == name || entry.symbol == name);
        found.unwrap_or_else(|| panic!("no {name} in\n{}", inspect::table(&self.entries)))
    }

    pub fn picture(&self, name: &str) -> &Picture {
        self.entry(name).picture.as_ref().unwrap()
    }

    /// The symbols, but for those of the palettes that rcomp adds.
    pub fn symbols(&self) -> Vec<&str> {
        let own = self.entries.iter().filter(|entry| !entry.name.starts_with('#'));
        own.map(|entry| entry.symbol.as_str()).collect()
    }

    /// A script's operations, as `step 6 0, loop`.
    pub fn ops(&self, symbol: &str) -> String {
        let text = serde_json::to_string(self.entry(symbol).ops.as_ref().unwrap()).unwrap();
        text.replace("],[", ";").replace(['[', ']', '"'], "").replace(',', " ").replace(';', ", ")
    }

    pub fn sheet(&self, name: &str) -> Sheet {
        self.pack().sheet(SheetId::new(self.entry(name).id)).unwrap()
    }

    /// The colours of one cell after another.
    pub fn pixels(&self, name: &str) -> Vec<Rgba> {
        let (pack, sheet) = (self.pack(), self.sheet(name));
        (0..sheet.len()).flat_map(|n| extract::cell(&pack, &sheet, n as u16).unwrap().1).collect()
    }

    /// The same as letters, with a space after each row but the last and `|` between cells.
    pub fn art(&self, name: &str) -> String {
        let (pack, sheet) = (self.pack(), self.sheet(name));
        let cell = |n| extract::cell(&pack, &sheet, n as u16).unwrap();
        let cells =
            (0..sheet.len()).map(cell).map(|(size, pixels)| letters(size.w as usize, &pixels));
        Vec::from_iter(cells).join("|")
    }

    /// The stored indices of a whole image.
    pub fn indices(&self, name: &str) -> Vec<u8> {
        self.sheet(name).bitmap(&self.pack()).unwrap().rows().flatten().copied().collect()
    }

    /// The palette of a picture.
    pub fn palette(&self, name: &str) -> &Entry {
        &self.entries[usize::from(self.picture(name).palette)]
    }
}

/// Checks that `text` has each of `parts`.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// A WAV file of one silent frame.
pub fn wav() -> Vec<u8> {
    [&bblit_sound::wav::header(bblit_sound::wav::OUTPUT, 1)[..], &[0; 4]].concat()
}
