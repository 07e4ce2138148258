//! Finding the sprites that reach a band of rows, eight at a time.

use alloc::vec::Vec;
use core::ops::Range;

use crate::arena::make_room;
use crate::lanes::{LANES, Lanes};

/// How many sprites one mask covers.
const BLOCK: usize = 32;
const LAST_STRIP: i32 = Lanes::MAX as i32;

/// The first and last strip of the screen that each sprite touches, in drawing order.
#[derive(Debug, Default)]
pub(super) struct Rows {
    blocks: Vec<Block>,
    /// A strip's height, as a power of two.
    shift: u32,
}

#[derive(Debug)]
struct Block {
    firsts: [u8; BLOCK],
    lasts: [u8; BLOCK],
    /// The first and last strip of them all. Sorting by y makes this narrow.
    span: (u8, u8),
}

impl Rows {
    pub fn reserve(&mut self, capacity: usize) {
        make_room(&mut self.blocks, capacity.div_ceil(BLOCK));
    }

    /// Notes the rows of each of `len` places in the order, on a screen that is about `height` rows tall.
    #[inline]
    pub fn index(&mut self, len: usize, height: i32, rows_of: impl Fn(usize) -> Range<i32>) {
        let strip_height = (height.max(1) as u32).div_ceil(LAST_STRIP as u32 + 1);
        let shift = strip_height.next_power_of_two().ilog2();
        self.shift = shift;
        self.blocks.clear();
        self.blocks.extend((0..len).step_by(BLOCK).map(|start| {
            let (mut firsts, mut lasts) = ([Lanes::MAX; BLOCK], [0; BLOCK]);
            for ((first, last), place) in firsts.iter_mut().zip(&mut lasts).zip(start..len) {
                (*first, *last) = strips(rows_of(place), shift);
            }
            let span =
                (firsts.into_iter().fold(u8::MAX, u8::min), lasts.into_iter().fold(0, u8::max));
            Block { firsts, lasts, span }
        }));
    }

    /// Those of `places` that may touch `rows`, in order.
    #[inline]
    pub fn near(
        &self,
        places: Range<usize>,
        rows: Range<i32>,
    ) -> impl Iterator<Item = usize> + Clone {
        let strips = strips(rows, self.shift);
        let (mut next_block, mut near) = (places.start / BLOCK * BLOCK, 0_u32);
        core::iter::from_fn(move || {
            while near == 0 {
                if next_block >= places.end {
                    return None;
                }
                near = self.blocks[next_block / BLOCK].touching(strips);
                near &= u32::MAX << places.start.saturating_sub(next_block);
                next_block += BLOCK;
                near &= u32::MAX >> next_block.saturating_sub(places.end);
            }
            let place = next_block - BLOCK + near.trailing_zeros() as usize;
            near &= near - 1;
            Some(place)
        })
    }
}

impl Block {
    /// A bit for each sprite that touches the strips from `first` to `last`.
    #[inline]
    fn touching(&self, (first, last): (u8, u8)) -> u32 {
        if self.span.0 > last || self.span.1 < first {
            return 0;
        }
        let (first, last) = (Lanes::splat(first), Lanes::splat(last));
        let words = self.firsts.as_chunks().0.iter().zip(self.lasts.as_chunks().0);
        words.enumerate().fold(0, |mask, (i, (&firsts, &lasts))| {
            let touches = Lanes::new(firsts).at_most(last) & first.at_most(Lanes::new(lasts));
            mask | u32::from(touches.bits()) << (LANES * i)
        })
    }
}

#[inline]
fn strips(rows: Range<i32>, shift: u32) -> (u8, u8) {
    let strip = |y: i32| (y >> shift).clamp(0, LAST_STRIP) as u8;
    (strip(rows.start), strip(rows.end.saturating_sub(1)))
}
