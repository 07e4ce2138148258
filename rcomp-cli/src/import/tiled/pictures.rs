//! What Tiled does to an image before it draws it.

use bblit_bitmap::{Rect, Size};
use glam::Vec4;

use super::syntax::Element;
use crate::Result;
use crate::source::{BLACK, CLEAR, HALF_OPAQUE, Image, Pixels, Rgba};

/// The first frame of `image`, with the `key` colour made clear.
pub fn keyed(mut image: Image, key: Option<Rgba>) -> Image {
    let area = image.size.area();
    let colors = match &mut image.pixels {
        Pixels::Indexed { indices, palette } => {
            indices.truncate(area);
            palette
        }
        Pixels::Rgba(pixels) => {
            pixels.truncate(area);
            pixels
        }
    };
    if let Some([r, g, b, _]) = key {
        colors.iter_mut().filter(|color| color[..3] == [r, g, b]).for_each(|color| color[3] = 0);
    }
    Image { frames: 1, ..image }
}

/// The part of `image` that a collection's `tile` uses: all of it, unless it has a rectangle.
pub fn part(image: &Image, tile: &Element) -> Result<Image> {
    let Size { w, h } = image.size;
    let (x, y) = (tile.int("x", 0..=w - 1)?.unwrap_or(0), tile.int("y", 0..=h - 1)?.unwrap_or(0));
    let size = Size::new(
        tile.int("width", 1..=w - x)?.unwrap_or(w - x),
        tile.int("height", 1..=h - y)?.unwrap_or(h - y),
    );
    Ok(if size == image.size {
        image.clone()
    } else {
        sampled(image, size, |at_x, at_y| Some((x + at_x, y + at_y)))
    })
}

/// Every frame scaled to `size`, or to fit in the middle of it if `keep_shape`.
pub fn resized(image: &Image, size: Size, keep_shape: bool) -> Image {
    let from = image.size;
    let mut scaled = size;
    if keep_shape {
        scaled =
            Size::new(size.w.min(from.w * size.h / from.h), size.h.min(from.h * size.w / from.w));
    }
    let target = Rect::new((size.w - scaled.w) / 2, (size.h - scaled.h) / 2, scaled.w, scaled.h);
    let nearest = |at: i32, from: i32, to: i32| (at * from + from / 2) / to;
    sampled(image, size, |x, y| {
        let (x, y) = target.contains((x, y)).then_some((x - target.x, y - target.y))?;
        Some((nearest(x, from.w, target.w), nearest(y, from.h, target.h)))
    })
}

/// Frames of `size`, each pixel of which is copied from the place that `source` gives.
fn sampled(image: &Image, size: Size, source: impl Fn(i32, i32) -> Option<(i32, i32)>) -> Image {
    let mut pixels = Vec::with_capacity(size.area() * image.frames);
    for frame in 0..image.frames {
        let pixel = |(x, y)| color_at(image, frame, (y * image.size.w + x) as usize);
        for y in 0..size.h {
            pixels.extend((0..size.w).map(|x| source(x, y).map_or(CLEAR, pixel)));
        }
    }
    Image { size, frames: image.frames, pixels: Pixels::Rgba(pixels) }
}

/// `image` with each channel multiplied by `tint`.
pub fn tinted(image: Image, tint: Vec4) -> Image {
    let (size, frames) = (image.size, image.frames);
    let tinted =
        |color: Rgba| (Vec4::from(color.map(f32::from)) * tint + 0.5).to_array().map(|c| c as u8);
    Image {
        size,
        frames,
        pixels: Pixels::Rgba(image.into_rgba().into_iter().map(tinted).collect()),
    }
}

/// Images of one `size` as the frames of one.
pub fn joined(size: Size, images: Vec<Image>) -> Image {
    let frames = images.len();
    let mut pixels = Vec::with_capacity(size.area() * frames);
    images.into_iter().for_each(|image| pixels.append(&mut image.into_rgba()));
    Image { size, frames, pixels: Pixels::Rgba(pixels) }
}

/// Whether the first frame is nowhere half opaque.
pub fn is_faint(image: &Image) -> bool {
    (0..image.size.area()).all(|n| color_at(image, 0, n)[3] < HALF_OPAQUE)
}

fn color_at(image: &Image, frame: usize, n: usize) -> Rgba {
    let n = frame * image.size.area() + n;
    match &image.pixels {
        Pixels::Rgba(pixels) => pixels[n],
        Pixels::Indexed { indices, palette } => {
            palette.get(usize::from(indices[n])).copied().unwrap_or(BLACK)
        }
    }
}
