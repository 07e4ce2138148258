//! Putting sprites in drawing order.
//!
//! A short list is sorted by insertion. A longer one is sorted by radix on the highest bits in which
//! its keys differ, and then each run that still ties is sorted in the same way. Both steps are
//! stable, so equal keys stay in the order added. `core`'s sort would be 12 KB of code on a
//! Cortex-M0+.

use alloc::vec::Vec;

use crate::arena::empty_with_room;
use crate::buckets::sort_into_buckets;
use crate::pixel::ordered;
use crate::{Flags, Sprite};

/// The longest list that is sorted by insertion.
const SHORT: usize = 20;
/// With more buckets than this gives, their counts would not stay in the first cache.
const MOST_DIGIT_BITS: u32 = 11;

/// A sprite's place in the drawing order: its priority and way of sorting, then two coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key([u32; 3]);

impl Key {
    #[inline(always)]
    pub fn of(sprite: &Sprite) -> Self {
        let (x, y) = (ordered(sprite.position.x), ordered(sprite.position.y));
        let priority = (i32::from(sprite.priority) - i32::from(i16::MIN)) as u32 * 4;
        Self(if sprite.flags.contains(Flags::SORT_Y) {
            [priority + 2, y, x]
        } else if sprite.flags.contains(Flags::SORT_X) {
            [priority + 1, x, y]
        } else {
            [priority, 0, 0]
        })
    }

    pub fn priority(self) -> i16 {
        ((self.0[0] / 4) as i32 + i32::from(i16::MIN)) as i16
    }

    #[inline(always)]
    fn is_before(&self, other: &Self) -> bool {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        (a, b, c) < (x, y, z)
    }
}

/// The buffers that sorting needs.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    spare: Vec<u32>,
    starts: Vec<u32>,
}

impl Sorter {
    pub(super) fn reserve(&mut self, capacity: usize) {
        if capacity > self.spare.len().max(SHORT) {
            for (buffer, len) in
                [(&mut self.spare, capacity), (&mut self.starts, 1 << digit_bits(capacity))]
            {
                empty_with_room(buffer, len);
                buffer.resize(len, 0);
            }
        }
    }

    /// Sorts `order`, whose items are indices of `keys`.
    pub(super) fn sort(&mut self, order: &mut [u32], keys: &[Key]) {
        if order.len() <= SHORT {
            return insertion_sort(order, keys);
        }
        let Some((word, differing_bits)) = first_difference(order, keys) else { return };

        // Two digits' worth of bits lead the key. The lower digit is sorted first.
        let bits = digit_bits(order.len());
        let ignored_bits = differing_bits.saturating_sub(2 * bits);
        let leading = |index: u32| keys[index as usize].0[word] >> ignored_bits;
        let (spare, starts) = (&mut self.spare[..order.len()], &mut self.starts[..1 << bits]);
        let (mut from, mut to) = (&mut *order, spare);
        for shift in [0, bits] {
            let digit = |index| Some((leading(index) >> shift) as usize & ((1 << bits) - 1));
            sort_into_buckets(from.iter().copied(), digit, starts, to);
            (from, to) = (to, from);
        }

        for ties in order.chunk_by_mut(|&a, &b| leading(a) == leading(b)) {
            if ties.len() > 1 {
                self.sort(ties, keys);
            }
        }
    }
}

/// The width of a digit that gives `len` items two to four to a bucket.
fn digit_bits(len: usize) -> u32 {
    (len.ilog2() - 1).min(MOST_DIGIT_BITS)
}

/// The first word in which the keys differ, and how many of its low bits hold all the differences.
fn first_difference(order: &[u32], keys: &[Key]) -> Option<(usize, u32)> {
    let Key([a, b, c]) = keys[order[0] as usize];
    let mut differing = [0; 3];
    for &index in order {
        let Key([x, y, z]) = keys[index as usize];
        differing = [differing[0] | (a ^ x), differing[1] | (b ^ y), differing[2] | (c ^ z)];
    }
    let word = differing.iter().position(|&bits| bits != 0)?;
    Some((word, differing[word].ilog2() + 1))
}

fn insertion_sort(order: &mut [u32], keys: &[Key]) {
    for mut place in 1..order.len() {
        let index = order[place];
        while place > 0 && keys[index as usize].is_before(&keys[order[place - 1] as usize]) {
            order[place] = order[place - 1];
            place -= 1;
        }
        order[place] = index;
    }
}
