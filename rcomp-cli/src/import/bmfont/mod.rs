//! AngelCode's BMFont: a descriptor as text, XML or binary, and the pages that hold its glyphs.
//!
//! It is read here, and not by `bmfont_rs`, because that holds files to the specification. Other
//! exporters add keys, leave values blank and write fractions, and an error here points at its line.

mod binary;
mod ink;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bblit_bitmap::{Kerning, Point, Rect};
use encoding_rs::Encoding;

use self::ink::InkReader;
use super::{picture, tags};
use crate::font::{Font, Glyph, Options};
use crate::report::Finding;
use crate::source::{self, CLEAR, Image, Page, Place, TextFile};
use crate::{Problem, Result};

/// What a `.fnt` file says, in any of its forms.
#[derive(Default)]
struct Descriptor {
    line_height: i32,
    base: i32,
    /// The character set of the codes, if that is not Unicode.
    encoding: Option<&'static Encoding>,
    /// Each of a page's four channels holds glyphs of its own.
    is_packed: bool,
    /// The pages hold a distance field, in which half is the edge of a glyph.
    is_distance_field: bool,
    pages: BTreeMap<i32, Page>,
    chars: Vec<Char>,
    /// Two codes, and the pixels to add between them.
    kernings: Vec<[i32; 3]>,
    losses: Vec<String>,
}

struct Char {
    id: i32,
    source: Rect,
    offset: Point,
    advance: i32,
    page: i32,
    /// 1 for blue, 2 for green, 4 for red and 8 for alpha.
    channels: i32,
    place: Option<Place>,
}

/// Whether a file is a descriptor. One that is cut short counts, so that it is reported.
pub fn is_bmfont(bytes: &[u8]) -> bool {
    // A whole outline font need not be decoded to find that it is not text.
    let text = source::lossy_text(&bytes[..bytes.len().min(1 << 14)]);
    let has_tag = |name: &str| text.contains(&format!("<{name} "));
    let starts_line = |line: &str| {
        matches!(line.split_whitespace().next(), Some("info" | "common")) && line.contains('=')
    };
    bytes.starts_with(binary::SIGNATURE)
        || match tags::root_name(&text).filter(|_| text.trim_start().starts_with('<')) {
            Some(root) => root == "font" && (has_tag("info") || has_tag("common")),
            None => text
                .split(['\n', '\r'])
                .filter(|line| !line.trim().is_empty())
                .take(4)
                .any(starts_line),
        }
}

/// Whether a file is a descriptor whose pages are all there.
pub fn is_complete(path: &Path, bytes: &[u8]) -> bool {
    is_bmfont(bytes) && parse(path, bytes).is_ok_and(|font| font.find_pages().is_ok())
}

/// Reads the font at `path`, whose contents are `bytes`. Also returns the files of its pages.
pub fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Result<(Font, Vec<PathBuf>)> {
    options.refuse_size("a BMFont")?;
    let mut descriptor = parse(path, bytes)?;
    findings.extend(descriptor.losses.drain(..).map(Finding::Dropped));
    let pages = descriptor.find_pages()?;
    let font = descriptor.font(&pages, options, findings);
    let font = font.map_err(|problem| pages.values().fold(problem, Problem::depends_on))?;
    Ok((font, pages.into_values().collect()))
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Descriptor> {
    if bytes.starts_with(binary::SIGNATURE) {
        return binary::parse(bytes, &TextFile::new(path, ""));
    }
    // Exporters write the font's name in any encoding, and it is not needed.
    text::parse(&TextFile::new(path, &source::lossy_text(bytes)))
}

impl Descriptor {
    /// A descriptor that names no page has one, of its own stem.
    fn with_a_page(mut self, file: &Arc<TextFile>) -> Self {
        if self.pages.is_empty() {
            self.pages.insert(
                0,
                Page { file: String::new(), place: file.place(0..0), premultiplied: false },
            );
        }
        self
    }

    fn find_pages(&self) -> Result<BTreeMap<i32, PathBuf>> {
        let find = |(&id, page)| Ok((id, picture::find_page(page, self.pages.len() == 1)?));
        self.pages.iter().map(find).collect()
    }

    /// The character of a code. BMFont's own stand-in for missing characters, -1, has none.
    fn character(&self, id: i32) -> Option<char> {
        match (self.encoding, u8::try_from(id)) {
            (Some(encoding), Ok(byte)) => {
                encoding.decode_without_bom_handling(&[byte]).0.chars().next()
            }
            _ => char::from_u32(id.try_into().ok()?),
        }
    }

    fn font(
        &self,
        pages: &BTreeMap<i32, PathBuf>,
        options: &Options,
        findings: &mut Vec<Finding>,
    ) -> Result<Font> {
        let mut chars = BTreeMap::new();
        for entry in &self.chars {
            self.character(entry.id).map(|character| chars.entry(character).or_insert(entry));
        }
        if let Some(chosen) = options.choose(|character| chars.contains_key(&character))? {
            chars.retain(|character, _| chosen.contains(character));
        }
        if chars.values().map(|entry| entry.source.size().area() as u64).sum::<u64>()
            > Image::MAX_PIXELS
        {
            return Err(Problem::new("the glyphs are over the limit of 64 Mi pixels")
                .help("give fewer `chars`; if the font is not that large, the file is damaged"));
        }

        // One image is open at a time, and each only once.
        let mut by_image = BTreeMap::<_, Vec<_>>::new();
        for (&character, &entry) in &chars {
            let missing = || {
                entry.problem(&format!("is on page {}, which the font does not have", entry.page))
            };
            by_image
                .entry(pages.get(&entry.page).ok_or_else(missing)?)
                .or_default()
                .push((character, entry));
        }
        let (ascent, descent) = (self.base, self.line_height - self.base);
        let kerning = self.kerning(&chars.keys().copied().collect());
        let mut font = Font { ascent, descent, keeps_line: true, kerning, ..Font::default() };
        for (path, entries) in by_image {
            let page = InkReader::new(picture::open(path, findings)?.image, self);
            for (character, entry) in entries {
                let colors = page.glyph(entry)?;
                let bounds = Rect::at(entry.offset - Point::new(0, self.base), entry.source.size());
                let ink = colors.iter().map(|&color| color != CLEAR).collect();
                font.glyphs.push(Glyph { character, advance: entry.advance, bounds, ink });
                font.colors.extend(colors);
            }
        }
        if font.colors.iter().all(|&color| color == CLEAR || color == ink::WHITE) {
            font.colors = Vec::new();
        }
        Ok(font)
    }

    /// The pairs of the `chosen` characters. Of two for one pair, the later holds.
    fn kerning(&self, chosen: &BTreeSet<char>) -> Vec<Kerning> {
        let character = |id| self.character(id).filter(|character| chosen.contains(character));
        let pair = |&[left, right, amount]: &[i32; 3]| {
            Some(((character(left)?, character(right)?), amount))
        };
        let pairs: BTreeMap<_, _> = self.kernings.iter().filter_map(pair).collect();
        let kerning = |((left, right), amount): (_, i32)| Kerning {
            left,
            right,
            adjust: amount.clamp(i8::MIN.into(), i8::MAX.into()) as i8,
        };
        pairs.into_iter().map(kerning).filter(|pair| pair.adjust != 0).collect()
    }
}

impl Char {
    fn problem(&self, fault: &str) -> Problem {
        let problem = Problem::new(format!("character {} {fault}", self.id))
            .help("correct it; if a page has changed, export the whole font again");
        self.place.iter().fold(problem, |problem, place| place.mark(problem))
    }
}

/// The one-byte character sets of Windows, by the name and the number that BMFont writes.
const CHARACTER_SETS: [(&str, u8, &Encoding); 10] = [
    ("ANSI", 0, encoding_rs::WINDOWS_1252),
    ("GREEK", 161, encoding_rs::WINDOWS_1253),
    ("TURKISH", 162, encoding_rs::WINDOWS_1254),
    ("VIETNAMESE", 163, encoding_rs::WINDOWS_1258),
    ("HEBREW", 177, encoding_rs::WINDOWS_1255),
    ("ARABIC", 178, encoding_rs::WINDOWS_1256),
    ("BALTIC", 186, encoding_rs::WINDOWS_1257),
    ("RUSSIAN", 204, encoding_rs::WINDOWS_1251),
    ("THAI", 222, encoding_rs::WINDOWS_874),
    ("EASTEUROPE", 238, encoding_rs::WINDOWS_1250),
];
