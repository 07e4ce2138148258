//! An asset on its way from its files to the pack.

use bblit_bitmap::{ColorMap, Rect, Rgb, Size};
use bblit_pack::{Content, Encoded, Frame, IndexSet, SheetData};
use rayon::prelude::*;

use super::MapDraft;
use crate::color::opacity::Keyed;
use crate::color::share::{IndexedSheet, count_colors};
use crate::color::{self, Indexed, Scheme};
use crate::font::{Font, Inks};
use crate::job::Job;
use crate::report::Finding;
use crate::source::{Cell, Cells};

/// One asset, with everything that can be known of it without the others.
pub struct Draft {
    /// Its name within its file, if that holds several assets.
    pub part: Option<String>,
    pub body: Body,
    /// Pictures whose colours are yet to be decided. [`decide_colors`] turns them into `sheets`.
    pub waiting: Vec<Keyed>,
    pub sheets: Vec<IndexedSheet>,
    /// Bytecode, by name.
    pub scripts: Vec<(String, Vec<u8>)>,
    /// Named rectangles: one, or one for each frame.
    pub slices: Vec<(String, Vec<Rect>)>,
    /// For each picture whose cells get constants, what those are made from.
    pub cell_words: Vec<Vec<String>>,
    pub findings: Vec<Finding>,
    /// The opaque colour that lies all round its picture, as a key colour would.
    pub surround: Option<Rgb>,
    pub compress: bool,
}

/// What the asset itself is.
pub enum Body {
    /// The draft's one picture, as a plain rectangle.
    Image,
    /// The draft's first picture, as cells. A second holds the slices of the first.
    Sheet,
    /// A map, whose tilesets are the draft's pictures.
    Map(Box<MapDraft>),
    /// A font in colours, whose glyphs are the draft's picture. The sheet that comes of that has a
    /// pixel of each colour, so that a game loads them as it does any sheet's.
    Font(Box<Font>, Inks),
    /// A payload that depends on no other asset.
    Finished(Encoded),
}

impl Draft {
    pub fn new(body: Body) -> Self {
        let (part, waiting, sheets, scripts, slices, findings) = Default::default();
        Self {
            part,
            body,
            waiting,
            sheets,
            scripts,
            slices,
            findings,
            cell_words: Vec::new(),
            surround: None,
            compress: false,
        }
    }

    pub fn finished(content: Content, compress: bool) -> Self {
        Self::new(Body::Finished(encode(content, compress)))
    }

    /// Its name in the pack.
    pub fn name(&self, job: &Job) -> String {
        self.part.as_ref().map_or_else(|| job.name.clone(), |part| format!("{}/{part}", job.name))
    }

    /// Puts the indices of each of its sheets through that sheet's map.
    pub fn remap(&mut self, maps: &[ColorMap]) {
        self.sheets.iter_mut().zip(maps).for_each(|(sheet, map)| sheet.data.remap(map));
        if let (Body::Font(_, inks), [map]) = (&mut self.body, maps) {
            inks.indices.iter_mut().chain([&mut inks.key]).for_each(|index| *index = map[*index]);
        }
    }

    /// Turns its waiting pictures into sheets. A map's tilesets are reported on as one.
    fn index(&mut self, scheme: &Scheme) {
        let pictures = Vec::from_iter(&self.waiting);
        let from = if scheme.is_exact() { 0 } else { color::histogram(&pictures).len() };
        let mut any_reduced = false;
        self.sheets.reserve_exact(self.waiting.len());
        for picture in std::mem::take(&mut self.waiting) {
            let cells = picture.cells.clone();
            let Indexed { size, indices, transparent, palette, ordered, reduced } =
                scheme.index(picture);
            let mut data = match (&mut self.body, cells) {
                (Body::Font(_, inks), _) => {
                    let used = Vec::from_iter(IndexSet::of(&indices).iter());
                    *inks = Inks { indices, key: transparent.expect("a glyph picture has a hole") };
                    SheetData::image(Size::new(used.len() as i32, 1), used, transparent)
                }
                (_, Some(cells)) => mixed_sheet(&cells, &indices, transparent),
                (Body::Image, _) => SheetData::image(size, indices, transparent),
                _ => SheetData::cells(size, &indices, transparent),
            };
            if reduced {
                data.mark_reduced();
                any_reduced = true;
            }
            if self.compress {
                // Now, and not when it is written, so that memory follows the size of the pack.
                data.compress();
            }
            self.sheets.push(IndexedSheet { data, palette, ordered });
        }
        if any_reduced {
            self.findings.push(Finding::Reduced { from, to: count_colors(&self.sheets) });
        }
    }
}

fn mixed_sheet(cells: &Cells, indices: &[u8], transparent: Option<u8>) -> SheetData {
    let frame = |&Cell { start, size, pivot, center }: &Cell| Frame {
        size,
        pixels: &indices[start..][..size.area()],
        pivot,
        center,
    };
    let frames: Vec<_> = cells.list.iter().map(frame).collect();
    SheetData::frames(&frames, transparent).with_names(cells.names.iter().map(String::as_str))
}

/// Decides the colours of all the pictures of `drafts` together.
pub fn decide_colors(drafts: &mut [&mut Draft], rule: &color::Rule) {
    drafts.par_iter_mut().for_each(|draft| draft.waiting.iter_mut().for_each(Keyed::tabulate));
    let pictures: Vec<_> = drafts.iter().flat_map(|draft| &draft.waiting).collect();
    if !pictures.is_empty() {
        let scheme = Scheme::new(&pictures, rule);
        drafts.par_iter_mut().for_each(|draft| draft.index(&scheme));
    }
}

pub fn encode(content: Content, compress: bool) -> Encoded {
    if compress { content.compressed() } else { content.into() }
}
