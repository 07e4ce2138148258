//! Fonts drawn as a grid of glyphs.
