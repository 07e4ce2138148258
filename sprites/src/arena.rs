//! Where a list keeps its sprites.
//!
//! This is a generational arena with three things that a general one lacks: it remembers the order
//! of insertion, its vacancies are inert sprites that loops need not test for, and it grows by a
//! sixteenth at a time, since doubling wastes RAM that a microcontroller does not have.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::blocks::BlockSet;
use crate::{Flags, Sprite};

/// Names one sprite of one list.
///
/// It names nothing in any other list, and nothing once its sprite has been removed. The default
/// names nothing anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId {
    pub(crate) list: u32,
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

#[derive(Debug)]
pub(crate) struct Entry {
    /// It has no flags while the entry is vacant.
    pub sprite: Sprite,
    /// Odd while the entry is occupied.
    pub generation: u32,
}

impl Entry {
    #[inline]
    pub fn is_occupied(&self) -> bool {
        self.generation % 2 == 1
    }

    fn vacate(&mut self) {
        self.generation = self.generation.wrapping_add(1);
        self.sprite.flags = Flags::empty();
    }
}

#[derive(Debug)]
pub(crate) struct Arena {
    list: u32,
    entries: Vec<Entry>,
    /// The index of every entry. The first `listed` are in the order added, with some that have
    /// since been vacated among them, and the rest are free.
    order: Vec<u32>,
    listed: usize,
    len: usize,
    /// Not the vectors' own capacity, so that indices are handed out alike on every platform.
    room: usize,
    /// The entries that may have changed since a reader last cleared this.
    changed: RefCell<BlockSet>,
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            list: unique_number(),
            entries: Vec::new(),
            order: Vec::new(),
            listed: 0,
            len: 0,
            room: 0,
            changed: RefCell::default(),
        }
    }
}

/// The crate's only static. Its value tells lists and maps apart, and has no other effect on a game.
pub(crate) fn unique_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    #[cfg(target_has_atomic = "32")]
    let number = NEXT.fetch_add(1, Ordering::Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    let number = NEXT.load(Ordering::Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    NEXT.store(number.wrapping_add(1), Ordering::Relaxed);
    number
}

impl Arena {
    pub fn list(&self) -> u32 {
        self.list
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many entries there can be before the next allocation.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Makes room for `capacity` sprites, and a few more so that sweeping a full list is rare.
    pub fn reserve(&mut self, capacity: usize) {
        self.room = self.room.max(capacity + capacity.div_ceil(32));
        *self.changed.get_mut() = BlockSet::full(self.room);
        make_room(&mut self.entries, self.room);
        make_room(&mut self.order, self.room);
    }

    pub fn insert(&mut self, sprite: Sprite) -> SpriteId {
        if self.listed == self.room {
            if (self.listed - self.len) * 34 > self.room {
                self.sweep();
            } else {
                self.reserve(self.len + self.len / 32 + 4);
            }
        }
        if self.listed == self.entries.len() {
            self.order.push(self.listed as u32);
            self.entries.push(Entry { sprite, generation: 0 });
        }
        let index = self.order[self.listed];
        let entry = self.entry_mut(index as usize);
        *entry = Entry { sprite, generation: entry.generation + 1 };
        self.listed += 1;
        self.len += 1;
        self.id(index)
    }

    /// Empties an occupied entry.
    pub fn vacate(&mut self, index: u32) {
        self.entries[index as usize].vacate();
        self.len -= 1;
    }

    /// Vacates the entries for which `keep` is false, asking in the order added.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(SpriteId, &mut Sprite) -> bool) {
        self.changed.get_mut().fill();
        let entries = &mut self.entries[..];
        for &index in &self.order[..self.listed] {
            let entry = &mut entries[index as usize];
            let id = SpriteId { list: self.list, index, generation: entry.generation };
            if entry.is_occupied() && !keep(id, &mut entry.sprite) {
                entry.vacate();
                self.len -= 1;
            }
        }
    }

    /// Frees the vacated entries for reuse.
    pub fn sweep(&mut self) {
        if self.listed == self.len {
            return;
        }
        let mut kept = 0;
        for place in 0..self.listed {
            if self.entries[self.order[place] as usize].is_occupied() {
                self.order.swap(kept, place);
                kept += 1;
            }
        }
        self.listed = kept;
    }

    /// The index of the entry that `id` names.
    #[inline]
    pub fn find(&self, id: SpriteId) -> Option<usize> {
        let entry = self.entries.get(id.index as usize)?;
        (id.list == self.list && id.generation == entry.generation && entry.is_occupied())
            .then_some(id.index as usize)
    }

    #[inline]
    pub fn id(&self, index: u32) -> SpriteId {
        SpriteId { list: self.list, index, generation: self.entries[index as usize].generation }
    }

    /// Indices in the order added. Some may be vacant.
    #[inline]
    pub fn order(&self) -> &[u32] {
        &self.order[..self.listed]
    }

    #[inline]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        self.changed.get_mut().fill();
        &mut self.entries
    }

    #[inline]
    pub fn entry_mut(&mut self, index: usize) -> &mut Entry {
        self.changed.get_mut().insert(index);
        &mut self.entries[index]
    }

    /// `None` if they are the same entry.
    pub fn pair_mut(&mut self, indices: [usize; 2]) -> Option<[&mut Entry; 2]> {
        indices.into_iter().for_each(|index| self.changed.get_mut().insert(index));
        self.entries.get_disjoint_mut(indices).ok()
    }

    pub fn changed(&self) -> &RefCell<BlockSet> {
        &self.changed
    }
}

/// Lets `vector` hold `capacity` items in all, and no more than it must.
pub(crate) fn make_room<T>(vector: &mut Vec<T>, capacity: usize) {
    vector.reserve_exact(capacity.saturating_sub(vector.len()));
}

/// Empties `vector` and [makes room](make_room) in it. It frees its old memory before it takes more.
pub(crate) fn empty_with_room<T>(vector: &mut Vec<T>, capacity: usize) {
    vector.clear();
    if vector.capacity() < capacity {
        *vector = Vec::new();
        *vector = Vec::with_capacity(capacity);
    }
}
