//! Text: fonts, line layout and drawing. Nothing allocates.

mod builtin;
mod draw;
mod font;
mod glyph;
mod layout;
mod pen;
mod style;

pub use font::Font;
pub use glyph::{Glyph, Kerning};
pub use style::{Align, TextStyle};
