//! A SIMD blitter for 8-bit palette bitmaps, with shapes, text and colour expansion.
