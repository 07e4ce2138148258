//! Painting parts of a project's images into the pictures of tiles.

use std::hash::{Hash, Hasher};

use bblit_bitmap::{Orientation, Point, Rect, Size};

use crate::source::{CLEAR, HALF_OPAQUE, Rgba};

/// Pixels with straight alpha. Every clear one is [`CLEAR`], so equal pictures have equal bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub size: Size,
    pub pixels: Vec<Rgba>,
}

/// As one run of bytes, which is several times faster than pixel by pixel.
impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.pixels.as_flattened());
    }
}

/// One placing of a part of an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Where the part starts in the image.
    pub source: Point,
    /// The pixels that it covers.
    pub target: Rect,
    /// It is never transposed.
    pub orientation: Orientation,
    pub opacity: u8,
}

impl Stamp {
    /// This stamp as it is when all of an area of `size` is mirrored by `mirror`.
    pub fn mirrored(self, mirror: Orientation, size: Size) -> Self {
        let Rect { x, y, w, h } = self.target;
        let x = if mirror.flips() { size.w - x - w } else { x };
        let y = if mirror.flops() { size.h - y - h } else { y };
        Self { target: Rect::new(x, y, w, h), orientation: self.orientation.then(mirror), ..self }
    }
}

impl Picture {
    /// `stamps` of `image` from back to front, on a clear picture of `size`.
    pub fn painted(size: Size, image: &Picture, stamps: &[Stamp]) -> Self {
        let mut pixels = vec![CLEAR; size.area()];
        for &Stamp { source, target, orientation, opacity } in stamps {
            let shown = target.intersection(size.into());
            for y in shown.y..shown.bottom() {
                for x in shown.x..shown.right() {
                    let within = Point::new(x - target.x, y - target.y);
                    let [r, g, b, a] =
                        image.get(source + mirror(within, orientation, target.size()));
                    let pixel = &mut pixels[(y * size.w + x) as usize];
                    *pixel = over([r, g, b, scaled(a, opacity)], *pixel);
                }
            }
        }
        Self { size, pixels }
    }

    /// One pixel. Those outside it are clear.
    #[inline]
    pub fn get(&self, Point { x, y }: Point) -> Rgba {
        let is_inside = (0..self.size.w).contains(&x) && (0..self.size.h).contains(&y);
        if is_inside { self.pixels[(y * self.size.w + x) as usize] } else { CLEAR }
    }

    pub fn is_clear(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == CLEAR)
    }

    pub fn is_see_through(&self) -> bool {
        self.pixels.iter().any(|&pixel| is_see_through(pixel))
    }

    /// Whether it is nowhere half opaque.
    pub fn is_faint(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] < HALF_OPAQUE)
    }
}

/// Where a pixel goes when an area of `size` is mirrored.
#[inline]
pub fn mirror(Point { x, y }: Point, orientation: Orientation, size: Size) -> Point {
    let x = if orientation.flips() { size.w - 1 - x } else { x };
    Point::new(x, if orientation.flops() { size.h - 1 - y } else { y })
}

pub fn is_see_through(pixel: Rgba) -> bool {
    matches!(pixel[3], 1..=254)
}

/// `front` laid over `back`.
#[inline]
pub fn over(front: Rgba, back: Rgba) -> Rgba {
    match (front[3], back[3]) {
        (0, _) => back,
        (255, _) | (_, 0) => front,
        (near, far) => {
            let near = u32::from(near);
            let weights = [near * 255, u32::from(far) * (255 - near)];
            let total = weights[0] + weights[1];
            let mix = |n: usize| {
                let sum = u32::from(front[n]) * weights[0] + u32::from(back[n]) * weights[1];
                ((sum + total / 2) / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}

fn scaled(alpha: u8, opacity: u8) -> u8 {
    ((u32::from(alpha) * u32::from(opacity) + 127) / 255) as u8
}
