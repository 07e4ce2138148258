//! Shapes. Each is defined by a formula for its pixels, and drawing starts at the first visible
//! one, so a clipped shape is exactly the visible part of the whole.

mod line;
mod oval;
mod rect;
mod spans;
mod triangle;
