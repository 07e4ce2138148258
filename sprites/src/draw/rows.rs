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
    blocks: Vec<[[u8; BLOCK]; 2]>,
    /// A strip's height, as a power of two.
    shift: u32,
}

impl Rows {
    pub fn reserve(&mut self, capacity: usize) {
        make_room(&mut self.blocks, capacity.div_ceil(BLOCK));
    }

    /// Makes room for `len` sprites, on a screen that is about `height` rows tall.
    pub fn reset(&mut self, len: usize, height: i32) {
        self.blocks.resize(len.div_ceil(BLOCK), [[0; BLOCK]; 2]);
        self.shift =
            (height.max(1) as u32).div_ceil(LAST_STRIP as u32 + 1).next_power_of_two().ilog2();
    }

    #[inline]
    pub fn set(&mut self, place: usize, rows: Range<i32>) {
        let (first, last) = self.strips(rows);
        let [firsts, lasts] = &mut self.blocks[place / BLOCK];
        (firsts[place % BLOCK], lasts[place % BLOCK]) = (first, last);
    }

    /// Those of `places` that may touch `rows`, in order.
    #[inline]
    pub fn near(&self, places: Range<usize>, rows: Range<i32>) -> impl Iterator<Item = usize> {
        let strips = self.strips(rows);
        let (mut next_block, mut near) = (places.start / BLOCK * BLOCK, 0_u32);
        core::iter::from_fn(move || {
            while near == 0 {
                if next_block >= places.end {
                    return None;
                }
                near = touching(&self.blocks[next_block / BLOCK], strips);
                near &= u32::MAX << places.start.saturating_sub(next_block);
                next_block += BLOCK;
                near &= u32::MAX >> next_block.saturating_sub(places.end);
            }
            let place = next_block - BLOCK + near.trailing_zeros() as usize;
            near &= near - 1;
            Some(place)
        })
    }

    #[inline]
    fn strips(&self, rows: Range<i32>) -> (u8, u8) {
        let strip = |y: i32| (y >> self.shift).clamp(0, LAST_STRIP) as u8;
        (strip(rows.start), strip(rows.end.saturating_sub(1)))
    }
}

/// A bit for each sprite of a block that touches the strips from `first` to `last`.
#[inline]
fn touching([firsts, lasts]: &[[u8; BLOCK]; 2], (first, last): (u8, u8)) -> u32 {
    let (first, last) = (Lanes::splat(first), Lanes::splat(last));
    let words = firsts.as_chunks().0.iter().zip(lasts.as_chunks().0);
    words.enumerate().fold(0, |mask, (i, (&firsts, &lasts))| {
        let touches = Lanes::new(firsts).at_most(last) & first.at_most(Lanes::new(lasts));
        mask | u32::from(touches.bits()) << (LANES * i)
    })
}
