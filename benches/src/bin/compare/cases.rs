//! What is drawn, in terms that no contender owns.

use bblit_benches::crowd::{self, Crowd};
use bblit_benches::workload::{self, CELLS, SCREEN, blank};
use bblit_bitmap::{Bitmap, Orientation, Palette, Point, Rect, Size};
use fastrand::Rng;

/// Enough draws that a branch predictor cannot learn them by heart.
const DRAWS: usize = 8192;
const CELLS_PER_CASE: usize = 32;
/// The longest side of a shape.
const SHAPE: i32 = 100;
pub const CROWD_SCREEN: Size = Size::new(1920, 1080);

pub struct Case {
    pub name: String,
    pub work: Work,
}

pub enum Work {
    Blits(Blits),
    /// Our whole frame of a [`crowd`], against these blits alone.
    Frame(Blits),
    FillRects(Vec<(Rect, u8)>),
    Circles {
        filled: bool,
        circles: Vec<((Point, i32), u8)>,
    },
    Lines(Vec<((Point, Point), u8)>),
    Expand {
        frame: Bitmap,
        palette: Box<Palette>,
        depth: Depth,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Rgb565 = 16,
    Xrgb8888 = 32,
}

pub struct Blits {
    /// All opaque, or all keyed on index 0, which Allegro requires.
    pub cells: Vec<Bitmap>,
    pub orientation: Orientation,
    pub draws: Vec<(usize, Point)>,
}

impl Work {
    /// How many operations one pass makes.
    pub fn len(&self) -> usize {
        match self {
            Self::Blits(blits) => blits.draws.len(),
            Self::FillRects(rects) => rects.len(),
            Self::Circles { circles, .. } => circles.len(),
            Self::Lines(lines) => lines.len(),
            Self::Frame(_) | Self::Expand { .. } => 1,
        }
    }

    /// Whether every library should give the same pixels.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Self::Circles { .. } | Self::Lines(_))
    }
}

impl Blits {
    pub fn is_keyed(&self) -> bool {
        self.cells[0].key().is_some()
    }

    /// The cells as suits a peer best: turned and trimmed beforehand, each with its offset.
    pub fn prepared(&self) -> Vec<(Bitmap, Point)> {
        let prepare = |cell: &Bitmap| {
            let mut turned = blank(self.orientation.size(cell.size())).with_key(cell.key());
            for (x, y) in (0..cell.size().h).flat_map(|y| (0..cell.size().w).map(move |x| (x, y))) {
                let to = self.orientation.point(Point::new(x, y), cell.size());
                turned.canvas().set_pixel(to, cell.pixel((x, y)).unwrap_or(0));
            }
            let kept = turned.view().opaque_bounds();
            (turned.crop(kept).into(), kept.top_left())
        };
        self.cells.iter().map(prepare).collect()
    }
}

const ORIENTATIONS: [(&str, Orientation); 3] = [
    ("keyed", Orientation::NORMAL),
    ("flipped", Orientation::FLIP),
    ("rotated", Orientation::ROTATE_RIGHT),
];

fn blits(name: String, cells: Vec<Bitmap>, orientation: Orientation) -> Case {
    let (size, mut rng) = (orientation.size(cells[0].size()), Rng::with_seed(1));
    let draws = (0..DRAWS).map(|_| (rng.usize(..cells.len()), workload::place(size, &mut rng)));
    Case { name, work: Work::Blits(Blits { draws: draws.collect(), cells, orientation }) }
}

fn shapes<T>(shape: fn(i32, &mut Rng) -> T) -> Vec<(T, u8)> {
    let mut rng = Rng::with_seed(2);
    (0..DRAWS / 2).map(|_| (shape(SHAPE, &mut rng), rng.u8(1..))).collect()
}

pub fn crowd() -> Crowd {
    Crowd::new(10_000, CROWD_SCREEN)
}

fn crowd_blits() -> Blits {
    let draws = crowd().blits().into_iter().map(|(image, at)| (image.into(), at)).collect();
    let cells = (0..crowd::CELLS).map(crowd::cell).collect();
    Blits { cells, orientation: Orientation::NORMAL, draws }
}

pub fn of_sheet(cells: &[Bitmap]) -> Vec<Case> {
    let keyed = ORIENTATIONS.map(|(name, turn)| blits(name.into(), cells.to_vec(), turn));
    let opaque = cells.iter().map(|cell| cell.clone().with_key(None)).collect();
    keyed.into_iter().chain([blits("opaque".into(), opaque, Orientation::NORMAL)]).collect()
}

pub fn standard() -> Vec<Case> {
    let mut rng = Rng::with_seed(3);
    let mut cells = |cell: &dyn Fn(&mut Rng) -> Bitmap| -> Vec<_> {
        (0..CELLS_PER_CASE).map(|_| cell(&mut rng)).collect()
    };
    let sheets =
        CELLS.map(|(side, share)| (side, cells(&|rng| workload::creature(side, share, rng))));
    let mut cases = Vec::new();
    for (name, turn) in ORIENTATIONS {
        cases.extend(
            sheets.iter().map(|(n, cells)| blits(format!("{name}-{n}"), cells.clone(), turn)),
        );
    }
    for (n, _) in CELLS {
        let tiles = cells(&|rng| workload::noise((n, n), rng));
        cases.push(blits(format!("opaque-{n}"), tiles, Orientation::NORMAL));
    }
    let mut expand = |depth| {
        let (frame, palette) = (workload::noise(SCREEN, &mut rng), workload::palette(&mut rng));
        Work::Expand { frame, palette: Box::new(palette), depth }
    };
    let others = [
        ("fill-rect", Work::FillRects(shapes(workload::rect))),
        ("fill-circle", Work::Circles { filled: true, circles: shapes(workload::circle) }),
        ("line", Work::Lines(shapes(workload::line))),
        ("circle", Work::Circles { filled: false, circles: shapes(workload::circle) }),
        ("expand-xrgb", expand(Depth::Xrgb8888)),
        ("expand-565", expand(Depth::Rgb565)),
        ("frame-10000", Work::Frame(crowd_blits())),
    ];
    cases.extend(others.map(|(name, work)| Case { name: name.into(), work }));
    cases
}
