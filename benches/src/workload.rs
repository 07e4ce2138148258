//! Seeded sprites, shapes and places to draw them.

use bblit_bitmap::{Bitmap, Palette, Point, Rect, Rgb, Size};
use fastrand::Rng;

/// The screen of the blit and shape cases.
pub const SCREEN: Size = Size::new(320, 240);

/// Each cell size, and the percentage of such a cell that is opaque in typical game art.
pub const CELLS: [(i32, usize); 5] = [(8, 30), (16, 30), (32, 13), (64, 41), (128, 11)];

/// A bitmap of index 0.
pub fn blank(size: impl Into<Size>) -> Bitmap {
    Bitmap::new(size).expect("benchmark bitmaps are within the limits")
}

/// An opaque bitmap of noise that never uses index 0.
pub fn noise(size: impl Into<Size>, rng: &mut Rng) -> Bitmap {
    let mut bitmap = blank(size);
    bitmap.pixels_mut().fill_with(|| rng.u8(1..));
    bitmap
}

/// A palette of noise.
pub fn palette(rng: &mut Rng) -> Palette {
    Palette(std::array::from_fn(|_| Rgb::hex(rng.u32(..))))
}

/// A sprite of blobs, like a body with limbs and a few sparks, keyed on index 0 and `percent` opaque.
///
/// It fills a third to two thirds of its bounding box, in one or two runs a row, as real art does.
pub fn creature(side: i32, percent: usize, rng: &mut Rng) -> Bitmap {
    let mut sprite = blank((side, side)).with_key(0);
    let wanted = sprite.size().area() * percent / 100;
    let extent = ((wanted * rng.usize(16..=32) / 10).isqrt() as i32 + 1).min(side);
    let body = Rect::new((side - extent) / 2, (side - extent) / 2, extent, extent);
    let mut joint = body.center();
    while sprite.pixels().iter().filter(|&&pixel| pixel != 0).count() < wanted {
        let mut length = || rng.i32(1 + extent / 10..=2 + extent / 3);
        let (w, h) = (length(), length());
        let blob = Rect::new(joint.x - w / 2, joint.y - h / 2, w, h);
        sprite.canvas().clipped(body).fill_ellipse(blob, rng.u8(1..));
        joint = joint + Point::new(rng.i32(-w..=w), rng.i32(-h..=h));
        if !body.contains(joint) {
            joint = body.center();
        }
    }
    sprite
}

/// A place for something of `size`. One time in ten, it hangs over an edge of the screen.
pub fn place(size: Size, rng: &mut Rng) -> Point {
    let (right, bottom) = ((SCREEN.w - size.w).max(0), (SCREEN.h - size.h).max(0));
    let Point { x, y } = Point::new(rng.i32(0..=right), rng.i32(0..=bottom));
    let (over_x, over_y) = (rng.i32(1..size.w.max(2)), rng.i32(1..size.h.max(2)));
    match rng.u32(0..40) {
        0 => Point::new(-over_x, y),
        1 => Point::new(right + over_x, y),
        2 => Point::new(x, -over_y),
        3 => Point::new(x, bottom + over_y),
        _ => Point::new(x, y),
    }
}

/// A rectangle with sides of up to `longest`, placed as by [`place`].
pub fn rect(longest: i32, rng: &mut Rng) -> Rect {
    let size = Size::new(rng.i32(4..=longest), rng.i32(4..=longest));
    Rect::at(place(size, rng), size)
}

/// The centre and radius of a circle up to `longest` across, placed as by [`place`].
pub fn circle(longest: i32, rng: &mut Rng) -> (Point, i32) {
    let radius = rng.i32(2..=longest / 2);
    let corner = place(Size::new(2 * radius + 1, 2 * radius + 1), rng);
    (corner + Point::new(radius, radius), radius)
}

/// The ends of a line across a [`rect`].
pub fn line(longest: i32, rng: &mut Rng) -> (Point, Point) {
    let Rect { x, y, w, h } = rect(longest, rng);
    let (top, bottom) = if rng.bool() { (y, y + h - 1) } else { (y + h - 1, y) };
    (Point::new(x, top), Point::new(x + w - 1, bottom))
}
