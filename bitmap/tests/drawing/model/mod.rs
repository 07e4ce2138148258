//! Every operation, written the slow and obvious way: as a function from a pixel to its colour.
//!
//! The property tests feed it seeded bytes, and the fuzz targets feed it their own.

pub mod blits;
pub mod shapes;

use std::fmt::Debug;

use arbitrary::{Result, Unstructured};
use bblit_bitmap::{Canvas, Point, Rect, SimdLevel, Size};

/// A pixel on its way to being drawn.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Drawing coordinates, wide enough that nothing here can overflow.
    pub x: i128,
    pub y: i128,
    pub screen: (i128, i128),
    pub beneath: u8,
}

impl Spot {
    /// Where this lies in `rect`, if it does.
    pub fn within(self, rect: Rect) -> Option<(i128, i128)> {
        let (x, y) = (self.x - i128::from(rect.x), self.y - i128::from(rect.y));
        ((0..rect.w.into()).contains(&x) && (0..rect.h.into()).contains(&y)).then_some((x, y))
    }
}

/// A buffer that is a band of some screen, seen through a translation and then a clip.
#[derive(Debug)]
pub struct Stage {
    size: Size,
    stride: usize,
    slack: usize,
    band: Point,
    translation: Point,
    clip: Option<Rect>,
}

/// Mostly a value near `around`; sometimes a limit of `i32`, or any value at all.
pub fn number(u: &mut Unstructured, around: i32, spread: i32) -> Result<i32> {
    Ok(match u.int_in_range(0..=23)? {
        21 => i32::MIN + u.int_in_range(0..=40)?,
        22 => i32::MAX - u.int_in_range(0..=40)?,
        23 => u.arbitrary::<i32>()? >> u.int_in_range(0..=24)?,
        _ => around.saturating_add(u.int_in_range(-spread..=spread)?),
    })
}

/// A side that is usually short, but may need several of the widest vectors.
pub fn side(u: &mut Unstructured) -> Result<i32> {
    let longest = *u.choose(&[9, 18, 18, 36, 70, 70, 140, 280])?;
    u.int_in_range(0..=longest)
}

/// Bytes from a seed, a quarter of which are below 4.
pub fn noise(len: usize, seed: u8) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    (0..len).map(|_| rng.u16(..)).map(|n| n as u8 & if n < 0x4000 { 3 } else { 255 }).collect()
}

impl Stage {
    pub fn new(u: &mut Unstructured) -> Result<Self> {
        let size = Size::new(side(u)?, side(u)?.min(150));
        let offset = |u: &mut Unstructured| Ok(Point::new(number(u, 0, 30)?, number(u, 0, 30)?));
        let mut stage = Self {
            size,
            stride: size.w as usize + u.choose(&[0, 0, 1, 7, 64])?,
            slack: *u.choose(&[0, 0, 5, 31, 64])?,
            band: offset(u)?,
            translation: offset(u)?,
            clip: None,
        };
        if u.ratio(1, 3)? {
            stage.clip = Some(stage.rect(u)?);
        }
        Ok(stage)
    }

    /// A point that is usually on or near the buffer, from which something of `size` may reach it.
    pub fn point(&self, u: &mut Unstructured, size: Size) -> Result<Point> {
        let first = self.band - self.translation;
        let mut along = |first: i32, buffer: i32, side: i32| {
            let side = side.clamp(0, 300);
            number(u, first.saturating_add((buffer - side) / 2), (buffer + side) / 2 + 2)
        };
        Ok(Point::new(along(first.x, self.size.w, size.w)?, along(first.y, self.size.h, size.h)?))
    }

    pub fn rect(&self, u: &mut Unstructured) -> Result<Rect> {
        let length = |u: &mut Unstructured| side(u).and_then(|side| number(u, side, 2));
        let size = Size::new(length(u)?, length(u)?);
        let mut corner = self.point(u, size)?;
        // A huge rectangle shows something only if one of its far sides is near.
        if u.ratio(1, 6)? {
            corner = corner
                - Point::new(size.w >> u.int_in_range(0..=1)?, size.h >> u.int_in_range(0..=1)?);
        }
        Ok(Rect::at(corner, size))
    }

    /// Asserts that, at every SIMD level, `draw` gives `model`'s pixels and changes no other byte.
    pub fn check(&self, what: &dyn Debug, draw: impl Fn(&mut Canvas), model: impl Fn(Spot) -> u8) {
        let Self { size: Size { w, h }, stride, .. } = *self;
        let before = noise((h.max(1) as usize - 1) * stride + w as usize + self.slack, 9);
        let mut expected = before.clone();
        for (column, row) in (0..h).flat_map(|row| (0..w).map(move |column| (column, row))) {
            let index = row as usize * stride + column as usize;
            let screen = (
                i128::from(self.band.x) + i128::from(column),
                i128::from(self.band.y) + i128::from(row),
            );
            let (x, y) = (
                screen.0 - i128::from(self.translation.x),
                screen.1 - i128::from(self.translation.y),
            );
            let spot = Spot { x, y, screen, beneath: before[index] };
            if self.clip.is_none_or(|clip| spot.within(clip).is_some()) {
                expected[index] = model(spot);
            }
        }
        for simd in SimdLevel::available() {
            let mut found = before.clone();
            let canvas = Canvas::with_stride(&mut found, self.size, stride).unwrap();
            let mut band = canvas.with_simd(simd).placed_at(self.band);
            let mut canvas = band.translated(self.translation);
            match self.clip {
                Some(clip) => draw(&mut canvas.clipped(clip)),
                None => draw(&mut canvas),
            }
            if found != expected {
                let index = found.iter().zip(&expected).position(|(a, b)| a != b).unwrap();
                let (column, row) = (index % stride.max(1), index / stride.max(1));
                panic!("{simd:?} is wrong at {column},{row}\n{what:?}\n{self:?}");
            }
        }
    }
}
