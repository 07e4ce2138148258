//! Giving indices to an image that has few colours, so that later steps handle a byte a pixel.

use crate::source::{Pixels, Rgba};

/// Sparse enough that 256 colours seldom collide, and small enough to stay in the nearest cache.
const SLOT_BITS: u32 = 11;

/// Indexes `pixels` in order of first use, if they are RGBA with up to 256 values. All fully
/// clear pixels count as one value. Returns whether it did.
pub fn in_place(pixels: &mut Pixels) -> bool {
    let Pixels::Rgba(colors) = pixels else { return false };
    tabulate(colors).map(|indexed| *pixels = indexed).is_some()
}

/// Spreads a colour over the numbers below `1 << bits`.
pub fn hash(color: u32, bits: u32) -> usize {
    (color.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
}

fn tabulate(pixels: &[Rgba]) -> Option<Pixels> {
    // A colour with no alpha, which no pixel has once the clear ones are made alike.
    const VACANT: u32 = 1;
    let mut slots = [(VACANT, 0); 1 << SLOT_BITS];
    let mut palette = Vec::new();
    let mut indices = vec![0; pixels.len()];
    for (&pixel, index) in pixels.iter().zip(&mut indices) {
        let color = u32::from_le_bytes(pixel);
        let color = if color >> 24 == 0 { 0 } else { color };
        let mut at = hash(color, SLOT_BITS);
        while slots[at].0 != color {
            if slots[at].0 == VACANT {
                slots[at] = (color, u8::try_from(palette.len()).ok()?);
                palette.push(color.to_le_bytes());
            } else {
                at = (at + 1) % slots.len();
            }
        }
        *index = slots[at].1;
    }
    Some(Pixels::Indexed { indices, palette })
}
