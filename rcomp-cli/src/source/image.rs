//! Decoded pixels, and cutting them into cells.

use bblit_bitmap::{MAX_SIDE, Point, Rect, Rgb, Size};
use bblit_pack::MAX_CELLS;

use crate::{Problem, Result};

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// A pixel that is not there.
pub const CLEAR: Rgba = [0; 4];

/// The colour of an index that its palette lacks.
pub const BLACK: Rgba = [0, 0, 0, 255];

/// The least alpha that is drawn.
pub const HALF_OPAQUE: u8 = 128;

/// One or more frames of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The size of one frame.
    pub size: Size,
    /// How many frames there are.
    pub frames: usize,
    /// Their pixels, row by row and frame after frame.
    pub pixels: Pixels,
}

/// Pixels, in the form that their file had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Indices into a palette whose order the artist chose.
    Indexed {
        /// One for each pixel. An index past the palette's end is opaque black.
        indices: Vec<u8>,
        /// Up to 256 colours.
        palette: Vec<Rgba>,
    },
    /// A colour for each pixel.
    Rgba(Vec<Rgba>),
}

impl Pixels {
    /// Every pixel as a colour.
    pub fn into_rgba(self) -> Vec<Rgba> {
        match self {
            Self::Rgba(pixels) => pixels,
            Self::Indexed { indices, palette } => {
                let palette = Self::full_palette(&palette);
                indices.iter().map(|&index| palette[usize::from(index)]).collect()
            }
        }
    }

    /// A palette with an entry for every possible index.
    pub fn full_palette(palette: &[Rgba]) -> [Rgba; 256] {
        std::array::from_fn(|index| palette.get(index).copied().unwrap_or(BLACK))
    }

    /// A colour without its alpha.
    pub fn rgb([r, g, b, _]: Rgba) -> Rgb {
        Rgb::new(r, g, b)
    }

    /// A colour with full alpha.
    pub fn opaque(color: Rgb) -> Rgba {
        [color.r, color.g, color.b, 255]
    }
}

/// The cells of a sheet, each with a size of its own.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// In order. Equal ones may share their pixels, which come in the order of their first use.
    pub list: Vec<Cell>,
    /// One for each, or none.
    pub names: Vec<String>,
}

/// One of [`Cells`].
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// Where its rows start among the sheet's pixels.
    pub start: usize,
    /// Its width and height.
    pub size: Size,
    /// The point that it is placed by, from its top left.
    pub pivot: Option<Point>,
    /// Its middle as a nine-patch.
    pub center: Option<Rect>,
}

/// Where the cells of a sheet lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The size of a cell.
    pub cell: Size,
    /// The pixels between one cell and the next.
    pub spacing: i32,
    /// The pixels above and to the left of the first cell.
    pub margin: i32,
}

impl From<Size> for Grid {
    fn from(cell: Size) -> Self {
        Self { cell, spacing: 0, margin: 0 }
    }
}

impl Grid {
    /// How many whole cells fit across and down. As in Tiled, the far edges need no margin.
    pub fn count(&self, image: Size) -> (usize, usize) {
        let (spacing, margin) = (i64::from(self.spacing), i64::from(self.margin));
        let along = |side: i32, cell: i32| {
            if cell < 1 || spacing < 0 || margin < 0 {
                return 0;
            }
            ((i64::from(side) - margin + spacing) / (i64::from(cell) + spacing)).max(0) as usize
        };
        (along(image.w, self.cell.w), along(image.h, self.cell.h))
    }

    /// The top left of the cell at `column` and `row`.
    pub fn corner(&self, column: usize, row: usize) -> (usize, usize) {
        let along =
            |n, cell: i32| self.margin as usize + n * (cell as usize + self.spacing as usize);
        (along(column, self.cell.w), along(row, self.cell.h))
    }

    fn gather<T: Copy>(&self, pixels: &[T], image: Size) -> Vec<T> {
        let (columns, rows) = self.count(image);
        let (width, height) = (self.cell.w as usize, self.cell.h as usize);
        let stride = image.w as usize;
        let mut cells = Vec::with_capacity(pixels.len());
        for frame in pixels.chunks_exact(stride * image.h as usize) {
            for n in 0..columns * rows {
                let (x, y) = self.corner(n % columns, n / columns);
                for line in frame[y * stride + x..].chunks(stride).take(height) {
                    cells.extend_from_slice(&line[..width]);
                }
            }
        }
        cells
    }
}

impl Image {
    /// The most pixels in an image, all frames together.
    pub const MAX_PIXELS: u64 = 64 << 20;

    /// Checks a header's claims against the limits, before anything is allocated for them.
    ///
    /// # Errors
    /// If the image is empty or too large. The problem names the limit.
    pub fn check_size(width: u64, height: u64, frames: u64) -> Result<Size> {
        let fault = if width == 0 || height == 0 || frames == 0 {
            "and so has no pixels"
        } else if width.max(height) > MAX_SIDE as u64 {
            "over the limit of 32,767 pixels on a side"
        } else if frames > MAX_CELLS as u64 {
            "over the limit of 65,536 cells"
        } else if width * height * frames > Self::MAX_PIXELS {
            "over the limit of 64 Mi pixels"
        } else {
            return Ok(Size::new(width as i32, height as i32));
        };
        let what = match frames {
            1 => format!("the image is {width}x{height}"),
            _ => format!("the image has {frames} cells of {width}x{height}"),
        };
        Err(Problem::new(format!("{what}, {fault}"))
            .help("resize it or split it; if that is not its real size, the file is damaged"))
    }

    /// Every pixel as a colour.
    pub fn to_rgba(&self) -> Vec<Rgba> {
        self.clone().into_rgba()
    }

    /// Every pixel as a colour, without a copy if they are that already.
    pub fn into_rgba(self) -> Vec<Rgba> {
        self.pixels.into_rgba()
    }

    /// The frames with these numbers, in this order.
    pub fn select(&self, numbers: impl IntoIterator<Item = usize>) -> Self {
        fn gather<T: Copy>(pixels: &[T], area: usize, numbers: &[usize]) -> Vec<T> {
            Vec::from_iter(numbers.iter().map(|n| &pixels[n * area..][..area])).concat()
        }
        let (area, numbers) = (self.size.area(), Vec::from_iter(numbers));
        let pixels = match &self.pixels {
            Pixels::Rgba(pixels) => Pixels::Rgba(gather(pixels, area, &numbers)),
            Pixels::Indexed { indices, palette } => Pixels::Indexed {
                indices: gather(indices, area, &numbers),
                palette: palette.clone(),
            },
        };
        Self { size: self.size, frames: numbers.len(), pixels }
    }

    /// The whole cells of each frame, row by row, as the frames of a new image.
    ///
    /// # Errors
    /// If no cell fits, or too many do.
    pub fn cut(&self, grid: Grid) -> Result<Self> {
        let (Size { w, h }, cell) = (self.size, grid.cell);
        let (columns, rows) = grid.count(self.size);
        let frames = columns * rows * self.frames;
        if frames == 0 {
            let (side, squares) = (w.min(h), w.max(h) / w.min(h));
            let cure = if squares > 1 && w.max(h) % side == 0 {
                format!("it is a strip of {squares} squares; try a cell of {side}x{side}")
            } else {
                "give a smaller cell or margin".to_owned()
            };
            let message =
                format!("no {}x{} cell fits in the image, which is {w}x{h}", cell.w, cell.h);
            return Err(Problem::new(message).help(cure));
        }
        Self::check_size(cell.w as u64, cell.h as u64, frames as u64)
            .map_err(|problem| problem.help("give a larger cell, or split the image"))?;
        let pixels = match &self.pixels {
            Pixels::Rgba(pixels) => Pixels::Rgba(grid.gather(pixels, self.size)),
            Pixels::Indexed { indices, palette } => Pixels::Indexed {
                indices: grid.gather(indices, self.size),
                palette: palette.clone(),
            },
        };
        Ok(Self { size: cell, frames, pixels })
    }
}
