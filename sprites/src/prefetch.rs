//! Asking for items before a loop reaches them.
//!
//! A list of 100,000 sprites has outgrown the cache, and a short loop over it then takes up to three
//! times as long without these hints. Except on x86-64, they compile to nothing.

use bblit_bitmap::prefetch;

/// Enough steps of a short loop to last as long as a read from memory.
const DISTANCE: usize = 32;

/// Asks for the item that a walk through `items`, now at `index`, will soon reach.
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(items: &[T], index: usize) {
    items.get(index + DISTANCE).map(prefetch);
}

/// The item at `place` in `order`. It also asks for the one that a walk through `order` will soon reach.
#[inline(always)]
pub(crate) fn gather<'a, T>(items: &'a [T], order: &[u32], place: usize) -> &'a T {
    order.get(place + DISTANCE).and_then(|&index| items.get(index as usize)).map(prefetch);
    &items[order[place] as usize]
}
