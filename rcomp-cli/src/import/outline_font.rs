//! TrueType and OpenType fonts.
