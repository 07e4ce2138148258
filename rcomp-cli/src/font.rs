//! Fonts, from glyphs to their stored form.
