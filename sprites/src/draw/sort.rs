//! Putting sprites in drawing order.

use alloc::vec::Vec;

use crate::arena::make_room;
use crate::{Flags, Sprite};

/// Below this many sprites, a comparison sort is quicker and needs no buffers.
const RADIX_THRESHOLD: usize = 512;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 3;
const SUMMARY_BITS: u32 = DIGIT_BITS * DIGITS as u32;
const INDEX_BITS: u32 = u64::BITS - SUMMARY_BITS;

/// A sprite's place in the drawing order: its priority and way of sorting, then two coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key([u32; 3]);

impl Key {
    #[inline]
    pub fn of(sprite: &Sprite) -> Self {
        let (x, y) = (ordered(sprite.position.x), ordered(sprite.position.y));
        let priority = (i32::from(sprite.priority) - i32::from(i16::MIN)) as u32 * 4;
        Self(if sprite.flags.contains(Flags::SORT_Y) {
            [priority + 2, y, x]
        } else if sprite.flags.contains(Flags::SORT_X) {
            [priority + 1, x, y]
        } else {
            [priority, ordered(0.0), ordered(0.0)]
        })
    }

    pub fn priority(self) -> i16 {
        ((self.0[0] / 4) as i32 + i32::from(i16::MIN)) as i16
    }
}

/// An integer that sorts as `value` does, and keeps its trailing zeros. Both zeros are equal.
#[inline]
fn ordered(value: f32) -> u32 {
    const SIGN: u32 = 1 << 31;
    let magnitude = value.to_bits() & !SIGN;
    // NaN's sign differs between processors, but such a sprite is never drawn.
    if value.is_sign_negative() { SIGN - magnitude } else { SIGN + magnitude }
}

/// The buffers of a radix sort.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    /// A summary of each key, above the key's index.
    items: Vec<u64>,
    spare: Vec<u64>,
    counts: Vec<[u32; 1 << DIGIT_BITS]>,
}

impl Sorter {
    pub(super) fn reserve(&mut self, capacity: usize) {
        if capacity >= RADIX_THRESHOLD {
            make_room(&mut self.items, capacity);
            make_room(&mut self.spare, capacity);
            make_room(&mut self.counts, DIGITS);
        }
    }

    /// Fills `order` with the indices of `keys`, sorted by key and then by index.
    pub(super) fn sort(&mut self, keys: &[Key], order: &mut Vec<u32>) {
        let full_key = |index: &u32| (keys[*index as usize], *index);
        order.clear();
        if keys.len() < RADIX_THRESHOLD || keys.is_sorted() {
            order.extend(0..keys.len() as u32);
            return order.sort_unstable_by_key(full_key);
        }
        let is_exact = self.summarize(keys);
        self.sort_summaries();
        order.extend(self.items.iter().map(|item| (item & ((1 << INDEX_BITS) - 1)) as u32));
        if !is_exact {
            let mut start = 0;
            for ties in self.items.chunk_by(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
                if ties.len() > 1 {
                    order[start..start + ties.len()].sort_unstable_by_key(full_key);
                }
                start += ties.len();
            }
        }
    }

    /// Packs the leading bits that differ among the keys, and says whether those were all of them.
    fn summarize(&mut self, keys: &[Key]) -> bool {
        let (mut least, mut most, mut differing) = ([u32::MAX; 3], [0; 3], [0; 3]);
        for key in keys {
            for (i, word) in key.0.into_iter().enumerate() {
                (least[i], most[i]) = (least[i].min(word), most[i].max(word));
                differing[i] |= word ^ keys[0].0[i];
            }
        }
        let (mut spare_bits, mut is_exact) = (SUMMARY_BITS, true);
        let shifts: [_; 3] = core::array::from_fn(|i| {
            let high = u32::BITS - (most[i] - least[i]).leading_zeros();
            let wanted = high.saturating_sub(differing[i].trailing_zeros());
            let kept = wanted.min(spare_bits);
            spare_bits -= kept;
            is_exact &= kept == wanted;
            (high - kept, (spare_bits + INDEX_BITS) % u64::BITS)
        });
        self.items.clear();
        self.items.extend((0..).zip(keys).map(|(index, key)| {
            let part = |i: usize| u64::from(key.0[i] - least[i]) >> shifts[i].0 << shifts[i].1;
            part(0) | part(1) | part(2) | index
        }));
        is_exact
    }

    fn sort_summaries(&mut self) {
        let digit = |item: u64, place: usize| {
            (item >> (INDEX_BITS + DIGIT_BITS * place as u32)) as usize % (1 << DIGIT_BITS)
        };
        self.counts.clear();
        self.counts.resize(DIGITS, [0; 1 << DIGIT_BITS]);
        let counts = &mut self.counts[..DIGITS];
        for &item in &self.items {
            (0..DIGITS).for_each(|place| counts[place][digit(item, place)] += 1);
        }
        self.spare.resize(self.items.len(), 0);
        for (place, counts) in counts.iter_mut().enumerate() {
            if counts[digit(self.items[0], place)] as usize == self.items.len() {
                continue;
            }
            let mut start = 0;
            for count in counts.iter_mut() {
                start += core::mem::replace(count, start);
            }
            for &item in &self.items {
                let next = &mut counts[digit(item, place)];
                self.spare[*next as usize] = item;
                *next += 1;
            }
            core::mem::swap(&mut self.items, &mut self.spare);
        }
    }
}
