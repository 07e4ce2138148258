//! The record of who holds what.

use alloc::vec::Vec;

use crate::Slot;

/// Someone who asks [`Slots`](crate::Slots) for things, such as a scene.
///
/// Each sheet, colour, table, painter and built script stays for as long as any of its owners. A loop
/// of your own can ignore this, and has one owner for everything.
///
/// ```
/// use bblit_sprites::Slots;
/// use bblit_sprites::bitmap::Rgb;
///
/// let mut slots = Slots::default();
/// let level = slots.new_owner();
/// slots.set_owner(level);
/// let white = slots.claim_color(Rgb::WHITE)?;
/// slots.release_owner(level);
/// assert!(!slots.is_claimed(white));
/// # Ok::<(), bblit_sprites::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner(pub(super) u32);

impl Owner {
    /// The owner that a `Slots` begins with.
    pub const FIRST: Self = Self(0);
    /// Owners above this are the library's own.
    pub(super) const LAST: Self = Self(0xfffc_ffff);
    /// Stands for an owner that has shown a sheet, until it is known whether it still does.
    pub(super) const UNCONFIRMED: Self = Self(u32::MAX - 2);
    /// Holds the slots that are [cached](crate::Slots::set_cached).
    pub(super) const CACHE: Self = Self(u32::MAX - 1);
    /// Shows the sheets that only drawing code names.
    pub(super) const DRAWING: Self = Self(u32::MAX);

    /// Holds the palette entries that a sheet has handed out.
    pub(super) fn of_sheet(slot: Slot) -> Self {
        Self(0xfffd_0000 | u32::from(slot.0))
    }

    /// Holds the palette entries that a table names.
    pub(super) fn of_effect(number: u16) -> Self {
        Self(0xfffe_0000 | u32::from(number))
    }
}

/// Something that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub kind: Kind,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Slot,
    /// An entry of the screen palette.
    Color,
    Script,
    /// A painter or a table.
    Effect,
}

impl Item {
    pub fn new(kind: Kind, number: impl Into<u32>) -> Self {
        Self { kind, number: number.into() }
    }
}

#[derive(Clone, Copy, Debug)]
struct Hold {
    item: Item,
    owner: Owner,
    /// How many times the owner has asked for it.
    count: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Holds {
    /// In order of item.
    holds: Vec<Hold>,
}

impl Holds {
    pub fn is_held(&self, item: Item) -> bool {
        self.holds.get(self.start_of(item)).is_some_and(|hold| hold.item == item)
    }

    pub fn is_held_by(&self, item: Item, owner: Owner) -> bool {
        self.find(item, owner).is_some()
    }

    /// The number of each item of one kind, once for each of its owners.
    pub fn numbers(&self, kind: Kind) -> impl Iterator<Item = u32> {
        let from = &self.holds[self.start_of(Item { kind, number: 0 })..];
        from.iter().take_while(move |hold| hold.item.kind == kind).map(|hold| hold.item.number)
    }

    pub fn add(&mut self, item: Item, owner: Owner) {
        match self.find(item, owner) {
            Some(place) => self.holds[place].count = self.holds[place].count.saturating_add(1),
            None => self.holds.insert(self.start_of(item), Hold { item, owner, count: 1 }),
        }
    }

    /// Undoes up to `times` of an owner's [`add`](Self::add)s, and says whether that freed the item.
    pub fn remove(&mut self, item: Item, owner: Owner, times: u32) -> bool {
        let Some(place) = self.find(item, owner) else { return false };
        match self.holds[place].count.saturating_sub(times) {
            0 => _ = self.holds.remove(place),
            left => self.holds[place].count = left,
        }
        !self.is_held(item)
    }

    /// Removes all of an owner's holds, and returns what they were on.
    pub fn remove_owner(&mut self, owner: Owner) -> Vec<Item> {
        let mut items = Vec::new();
        self.holds.retain(|hold| {
            if hold.owner == owner {
                items.push(hold.item);
            }
            hold.owner != owner
        });
        items
    }

    pub fn shrink(&mut self) {
        self.holds.shrink_to_fit();
    }

    fn start_of(&self, item: Item) -> usize {
        self.holds.partition_point(|hold| hold.item < item)
    }

    fn find(&self, item: Item, owner: Owner) -> Option<usize> {
        let start = self.start_of(item);
        let mut of_item = self.holds[start..].iter().take_while(|hold| hold.item == item);
        Some(start + of_item.position(|hold| hold.owner == owner)?)
    }
}
