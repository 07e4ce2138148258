//! Deciding which pixels are holes.

use bblit_bitmap::{Rgb, Size};
use bblit_pack::IndexSet;

use super::tabulate;
use crate::report::Finding;
use crate::source::{Cells, Grid, HALF_OPAQUE, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// What makes a pixel a hole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transparent {
    /// Low alpha or, in a file with none, magenta.
    #[default]
    Auto,
    /// Low alpha alone.
    Alpha,
    /// Low alpha, or this colour.
    Color(Rgb),
    /// Low alpha, or this index.
    Index(u8),
    /// Nothing.
    None,
}

/// An image whose every alpha is 0 or 255.
pub struct Keyed {
    pub image: Image,
    /// Its indices are those of its file.
    pub ordered: bool,
    /// Its cells, where they have more to them than the frames of `image` do. If they differ in
    /// size, `image` is one row that holds them one after another.
    pub cells: Option<Cells>,
}

impl Keyed {
    /// Makes each pixel of `image` a hole or opaque, and says in `findings` what that took.
    pub fn new(
        mut image: Image,
        transparent: Transparent,
        dither: bool,
        findings: &mut Vec<Finding>,
    ) -> Result<Self> {
        let mut ordered = matches!(image.pixels, Pixels::Indexed { .. });
        match (transparent, &mut image.pixels) {
            (Transparent::Index(index), Pixels::Indexed { palette, .. }) => {
                let count = palette.len();
                palette.get_mut(usize::from(index)).ok_or_else(|| no_such_index(index, count))?
                    [3] = 0;
            }
            (Transparent::Index(index), Pixels::Rgba(_)) => return Err(no_such_index(index, 0)),
            (Transparent::None, pixels) => colors_mut(pixels).iter_mut().for_each(|c| c[3] = 255),
            _ => {}
        }

        let tabulated = tabulate::in_place(&mut image.pixels);
        let survey = match &image.pixels {
            Pixels::Rgba(pixels) => Survey::of(pixels.iter()),
            Pixels::Indexed { palette, .. } if tabulated => Survey::of(palette.iter()),
            Pixels::Indexed { indices, palette } => {
                let used = IndexSet::of(indices);
                let palette = Pixels::full_palette(palette);
                Survey::of(used.iter().map(|index| &palette[usize::from(index)]))
            }
        };
        let key = match transparent {
            Transparent::Color(color) => Some(color),
            Transparent::Auto if survey.magenta && !survey.holes => {
                findings.push(Finding::Magenta);
                Some(Rgb::MAGENTA)
            }
            _ => None,
        };
        if survey.soft && (dither || !survey.solid) {
            findings.push(if dither { Finding::AlphaDithered } else { Finding::Faint });
            image = dither_alpha(image);
            ordered = false;
        } else if survey.soft {
            findings.push(Finding::AlphaCut);
        }

        for color in colors_mut(&mut image.pixels) {
            let is_hole = color[3] < HALF_OPAQUE || Some(Pixels::rgb(*color)) == key;
            color[3] = if is_hole { 0 } else { 255 };
        }
        Ok(Self { image, ordered, cells: None })
    }

    /// Cuts it into cells, and reports drawn pixels that lie beyond the last whole ones.
    pub fn cut(self, grid: Grid, findings: &mut Vec<Finding>) -> Result<Self> {
        let image = self.image.cut(grid)?;
        let Size { w, h } = self.image.size;
        let (columns, rows) = grid.count(self.image.size);
        // Gutters and the far margin often hold copies of the cells' edges, and are no loss.
        let gutter = grid.spacing.max(grid.margin) as usize;
        let (left, top) = grid.corner(columns - 1, rows - 1);
        let (right, bottom) =
            (left + grid.cell.w as usize + gutter, top + grid.cell.h as usize + gutter);
        let (w, h) = (w as usize, h as usize);
        let beyond = |y: usize| y * w + if y < bottom { right } else { 0 }..(y + 1) * w;
        let left_over = (0..h).flat_map(beyond).filter(|&at| !self.is_hole(at)).count();
        if left_over > 0 {
            findings.push(Finding::LeftOver(left_over));
        }
        Ok(Self { image, ..self })
    }

    /// The colour of nearly all its border, if it has other colours too, and no holes.
    pub fn surround(&self) -> Option<Rgb> {
        let Pixels::Indexed { indices, palette } = &self.image.pixels else { return None };
        let (w, h) = (self.image.size.w as usize, self.image.size.h as usize);
        let rows = (0..w).flat_map(|x| [x, (h - 1) * w + x]);
        let border = rows.chain((0..h).flat_map(|y| [y * w, y * w + w - 1]));
        let others = border.filter(|&at| indices[at] != indices[0]).count();
        let color = palette.get(usize::from(indices[0])).filter(|color| color[3] != 0)?;
        // An outline is one pixel thick, and a background lies inside the border too.
        let is_background = || w.min(h) > 3 && indices[w + 1] == indices[0];
        let has_more = || indices.iter().any(|&index| index != indices[0]);
        let is_key = others * 4 <= w + h && is_background() && has_more() && !self.has_holes();
        is_key.then_some(Pixels::rgb(*color))
    }

    /// Where frame `n` starts among its pixels, and its size.
    pub fn frame(&self, n: usize) -> Option<(usize, Size)> {
        let Image { size, frames, .. } = self.image;
        match &self.cells {
            Some(cells) => cells.list.get(n).map(|cell| (cell.start, cell.size)),
            None => (n < frames).then_some((n * size.area(), size)),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.cells.as_ref().map_or(self.image.frames, |cells| cells.list.len())
    }

    /// Gives it indices if it has none, and few enough colours.
    pub fn tabulate(&mut self) {
        tabulate::in_place(&mut self.image.pixels);
    }

    pub fn is_indexed(&self) -> bool {
        matches!(self.image.pixels, Pixels::Indexed { .. })
    }

    pub fn has_holes(&self) -> bool {
        let (Pixels::Rgba(colors) | Pixels::Indexed { palette: colors, .. }) = &self.image.pixels;
        colors.iter().any(|color| color[3] == 0)
            && (0..self.image.size.area() * self.image.frames).any(|at| self.is_hole(at))
    }

    pub fn is_hole(&self, at: usize) -> bool {
        match &self.image.pixels {
            Pixels::Rgba(pixels) => pixels[at][3] == 0,
            Pixels::Indexed { indices, palette } => {
                palette.get(usize::from(indices[at])).is_some_and(|color| color[3] == 0)
            }
        }
    }
}

fn no_such_index(index: u8, count: usize) -> Problem {
    let palette =
        if count == 0 { "no palette".to_owned() } else { format!("{count} palette entries") };
    Problem::new(format!("index {index} cannot be transparent in an image with {palette}"))
        .help("name the colour instead, as in `transparent = \"#00ff00\"`")
}

/// The values to change in order to change every pixel.
fn colors_mut(pixels: &mut Pixels) -> &mut [Rgba] {
    match pixels {
        Pixels::Rgba(colors) | Pixels::Indexed { palette: colors, .. } => colors,
    }
}

/// Which kinds of pixel an image has.
#[derive(Default)]
struct Survey {
    holes: bool,
    solid: bool,
    soft: bool,
    magenta: bool,
}

impl Survey {
    fn of<'a>(colors: impl Iterator<Item = &'a Rgba>) -> Self {
        colors.fold(Self::default(), |so_far, &color| Self {
            holes: so_far.holes | (color[3] < HALF_OPAQUE),
            solid: so_far.solid | (color[3] >= HALF_OPAQUE),
            soft: so_far.soft | matches!(color[3], 1..=254),
            magenta: so_far.magenta | (Pixels::rgb(color) == Rgb::MAGENTA),
        })
    }
}

/// Turns alpha into the share of pixels that are drawn. An ordered pattern keeps still from one
/// frame to the next, where error diffusion would crawl.
fn dither_alpha(image: Image) -> Image {
    let (size, frames) = (image.size, image.frames);
    let mut pixels = image.into_rgba();
    for frame in pixels.chunks_exact_mut(size.area()) {
        let strongest =
            (0..frame.len()).max_by_key(|&at| frame[at][3]).filter(|&at| frame[at][3] > 0);
        for (y, row) in frame.chunks_exact_mut(size.w as usize).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                pixel[3] = if pixel[3] > bayer(x, y) * 4 + 1 { 255 } else { 0 };
            }
        }
        // A speck can miss the pattern altogether.
        if let Some(at) = strongest.filter(|_| frame.iter().all(|pixel| pixel[3] == 0)) {
            frame[at][3] = 255;
        }
    }
    Image { size, frames, pixels: Pixels::Rgba(pixels) }
}

/// The 8x8 Bayer matrix, from 0 to 63.
fn bayer(x: usize, y: usize) -> u8 {
    (0..3).fold(0, |level, bit| level << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1) as u8
}
