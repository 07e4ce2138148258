//! The narrow phase: whether opaque pixels meet.
//!
//! It compares blocks of 8x8 pixels, each as a word with a byte for a row and a bit for a pixel.

use bblit_bitmap::{BitmapRef, Orientation, Rect};
use glam::Vec2;

use crate::lanes::{Answers, LANES};
use crate::{Flags, Slots, Sprite};

const SIDE: i32 = LANES as i32;
const EACH_ROW: u64 = u64::from_ne_bytes([1; LANES]);

/// Whether two sprites whose hitboxes overlap touch. Only `PIXEL_EXACT` can prevent that.
pub(super) fn touch(a: &Sprite, b: &Sprite, slots: &Slots) -> bool {
    let (first, second) = match (Shape::of(a, slots), Shape::of(b, slots)) {
        (None, None) => return true,
        (Some(first), second) | (second @ None, Some(first)) => (first, second),
    };
    let area = a.world_hitbox().intersection(b.world_hitbox()).intersection(first.rect);
    let area = second.as_ref().map_or(area, |second| area.intersection(second.rect));
    let is_shared = |x, y| {
        let block = Rect::new(x, y, SIDE.min(area.right() - x), SIDE.min(area.bottom() - y));
        let bits = first.opaque_bits(block);
        bits != 0 && second.as_ref().is_none_or(|second| second.opaque_bits(block) & bits != 0)
    };
    let columns = (area.x..area.right()).step_by(LANES);
    (area.y..area.bottom()).step_by(LANES).any(|y| columns.clone().any(|x| is_shared(x, y)))
}

/// What trimming left of a cell, where it is drawn in the world.
struct Shape<'a> {
    bitmap: BitmapRef<'a>,
    orientation: Orientation,
    rect: Rect,
}

impl<'a> Shape<'a> {
    /// `None` for a sprite that is solid throughout its hitbox.
    #[inline]
    fn of(sprite: &Sprite, slots: &'a Slots) -> Option<Self> {
        if !sprite.flags.contains(Flags::PIXEL_EXACT) || sprite.painter.is_some() {
            return None;
        }
        let cell =
            slots.get(sprite.slot).and_then(|sheet| sheet.cell(sprite.image)).unwrap_or_default();
        let (orientation, corner) =
            (sprite.orientation(), sprite.image_rect(Vec2::ZERO).top_left());
        let rect = orientation.rect(cell.bounds(), cell.size()).translated(corner);
        Some(Self { bitmap: cell.bitmap(), orientation, rect })
    }

    /// The opaque pixels of a `block` of the world that lies inside the shape.
    fn opaque_bits(&self, block: Rect) -> u64 {
        let Some(key) = self.bitmap.key() else { return u64::MAX };
        let local = block.translated(-self.rect.top_left());
        let part = self.orientation.inverse().rect(local, self.rect.size());
        let rows = self.bitmap.crop((0, part.y, self.bitmap.size().w, part.h)).rows();
        let row_bits = |row| Answers::differing(word_at(row, part.x as usize), key).bits();
        let mut bits = rows.rfold(0, |below, row| below << SIDE | u64::from(row_bits(row)));
        bits &= EACH_ROW * ((1 << part.w) - 1);
        if self.orientation.transposes() {
            bits = transposed(bits);
        }
        if self.orientation.flips() {
            bits = bits.reverse_bits().swap_bytes() >> (SIDE - block.w);
        }
        if self.orientation.flops() {
            bits = bits.swap_bytes() >> (SIDE * (SIDE - block.h));
        }
        bits
    }
}

/// The pixels of `row` from column `x`, lowest first, and zeros past its end.
#[inline]
fn word_at(row: &[u8], x: usize) -> u64 {
    let start = x.min(row.len().saturating_sub(LANES));
    let word = match row[start..].first_chunk() {
        Some(&pixels) => u64::from_le_bytes(pixels),
        None => row.iter().rfold(0, |word, &pixel| word << 8 | u64::from(pixel)),
    };
    word >> (8 * (x - start))
}

/// Swaps the corners across the diagonal of each 2x2 square, then each 4x4, then the whole block.
fn transposed(block: u64) -> u64 {
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(block, |block, (distance, corners)| {
        let differing = (block ^ block >> distance) & corners;
        block ^ differing ^ differing << distance
    })
}
