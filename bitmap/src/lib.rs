//! A SIMD blitter for 8-bit palette bitmaps, with shapes, text and colour expansion.
//!
//! Everything is drawn on a [`Canvas`]: a clipped, translated view of a [`Bitmap`] or of any
//! `&mut [u8]`. Drawing cannot fail. Any coordinates are clipped, in time bounded by the visible
//! area, and the picture is the same whether it is drawn whole or in bands.
//!
//! ```
//! use bblit_bitmap::{BitmapRef, Canvas, Expander, Orientation, Palette, Rgb, TextStyle};
//!
//! let arrow = BitmapRef::new(&[0, 1, 0, 1, 1, 1], (3, 2))?.with_key(0);
//!
//! let mut pixels = vec![0; 320 * 240];
//! let mut canvas = Canvas::new(&mut pixels, (320, 240))?;
//! canvas.fill_circle((160, 120), 40, 2);
//! canvas.blit(arrow, (10, 10), Orientation::ROTATE_RIGHT);
//! canvas.text(format_args!("Score {}", 120), (4, 4), TextStyle::new(1));
//!
//! let palette = Palette::from_colors([Rgb::BLACK, Rgb::WHITE, Rgb::hex(0x3b5dc9)]);
//! let mut window = vec![0; 320 * 240];
//! Expander::xrgb8888(&palette).expand(&pixels, &mut window);
//! assert_eq!(window[120 * 320 + 160], 0x3b5dc9);
//! # Ok::<(), bblit_bitmap::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The best instruction set is picked at run time, not at compile time |
//! | `alloc` | The owned [`Bitmap`] |
//! | `embedded-graphics` | [`Canvas`] is a `DrawTarget` |
//! | `testing` | Pictures as ASCII art, for tests |

#![no_std]
#![deny(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod bitmap;
mod bitmap_ref;
mod blit;
mod canvas;
mod cell;
mod color_map;
mod digest;
#[cfg(feature = "embedded-graphics")]
mod draw_target;
mod error;
mod expand;
#[cfg(feature = "alloc")]
mod flood;
mod geometry;
mod notes;
mod orientation;
mod origin;
mod palette;
mod rgb;
mod rows;
mod scalar;
mod shapes;
mod simd;
mod spans;
mod style;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
mod vector;

#[cfg(feature = "alloc")]
pub use bitmap::Bitmap;
pub use bitmap_ref::BitmapRef;
pub use blit::Displacements;
pub use canvas::Canvas;
pub use cell::Cell;
pub use color_map::ColorMap;
pub use digest::Digest;
#[cfg(feature = "embedded-graphics")]
pub use draw_target::IndexedColor;
pub use error::Error;
pub use expand::Expander;
pub use geometry::{Point, Rect, Size};
pub use notes::{Notes, TextExtent};
pub use orientation::Orientation;
pub use palette::Palette;
pub use rgb::Rgb;
pub use simd::SimdLevel;
pub use spans::Spans;
pub use style::{Dither, Paint, Style};
pub use text::{Align, Font, Glyph, Kerning, TextStyle};

/// The most pixels on one side of a bitmap or canvas.
pub const MAX_SIDE: i32 = 32_767;

/// The spare bytes after its last pixel that keep a buffer's last rows on the fastest path.
///
/// Kernels move whole vectors, so they touch bytes past the end of a row without changing them.
/// A buffer with no slack gives the same picture.
pub const SLACK: usize = 64;
