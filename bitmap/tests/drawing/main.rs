//! Tests of everything that draws, through the public API.

mod bitmaps;
mod blits;
mod colors;
mod embedded_graphics;
mod model;
mod properties;
mod shapes;
mod text;

use bblit_bitmap::{Bitmap, Canvas};

/// A blank bitmap, after `draw`.
fn drawn(size: (i32, i32), draw: impl FnOnce(&mut Canvas)) -> Bitmap {
    let mut screen = Bitmap::new(size).unwrap();
    draw(&mut screen.canvas());
    screen
}
