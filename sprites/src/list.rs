//! The sprite list.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::ops::{Index, IndexMut};

use bblit_bitmap::{Point, Size};

use crate::arena::Arena;
use crate::collide::{ContactFilter, Lookup};
use crate::draw::{DrawList, Effects, Sorter};
use crate::{Contacts, Slots, Sprite, SpriteId};

/// A list of sprites that move, collide, animate and are drawn together.
///
/// A tick is [`step`](Self::step), then the game's own work, then [`settle`](Self::settle). After
/// that, [`draw`](Self::draw) can be called any number of times. None of them allocates, nor do
/// spawning and removing, unless the list outgrows its capacity.
#[derive(Default)]
#[doc(alias = "BSpriteList")]
pub struct Sprites {
    pub(crate) arena: Arena,
    pub(crate) contact_filter: Option<ContactFilter>,
    pub(crate) lookup: RefCell<Lookup>,
    /// One for each viewport, as of the last settling.
    pub(crate) draw_lists: Vec<DrawList>,
    pub(crate) sorter: Sorter,
    pub(crate) effects: Effects,
    /// As [`set_screen`](Self::set_screen) gave it.
    pub(crate) screen: Size,
    /// The pixel of the world that the first viewport put at the screen's origin, at the last settling.
    pub(crate) world_under_screen: Option<Point>,
    /// The revision of the pack that the sprites' script offsets belong to.
    pub(crate) pack_revision: u32,
}

impl Sprites {
    /// An empty list. It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty list with room for `capacity` sprites.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut sprites = Self::new();
        sprites.reserve(capacity);
        sprites
    }

    /// Makes room for `additional` more sprites. The next tick sizes its own buffers to match.
    pub fn reserve(&mut self, additional: usize) {
        self.arena.reserve(self.len() + additional);
    }

    /// Adds a sprite, and starts the script that it was given.
    #[doc(alias = "AddSprite")]
    pub fn spawn(&mut self, mut sprite: Sprite, slots: &Slots) -> SpriteId {
        if self.is_empty() {
            self.pack_revision = slots.revision();
        }
        sprite.look_up_sheet(slots);
        sprite.begin_script(slots);
        sprite.teleport(sprite.position);
        self.arena.insert(sprite)
    }

    /// Takes a sprite out, if it is still there.
    pub fn remove(&mut self, id: SpriteId) -> Option<Sprite> {
        let sprite = *self.get(id)?;
        self.arena.vacate(id.index);
        Some(sprite)
    }

    /// Removes the sprites for which `keep` is false, asking in the order that they were added.
    pub fn retain(&mut self, keep: impl FnMut(SpriteId, &mut Sprite) -> bool) {
        self.arena.retain(keep);
    }

    /// Removes every sprite, and keeps the memory.
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    /// How many sprites there are.
    pub fn len(&self) -> usize {
        self.arena.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the sprite is still there.
    #[inline]
    pub fn contains(&self, id: SpriteId) -> bool {
        self.arena.find(id).is_some()
    }

    /// The sprite, if it is still there.
    #[inline]
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.arena.find(id).map(|index| &self.arena.entries()[index].sprite)
    }

    /// The sprite, if it is still there, to change.
    #[inline]
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.arena.find(id).map(|index| &mut self.arena.entry_mut(index).sprite)
    }

    /// Two sprites to change at once, if they are different and both still there.
    pub fn pair(&mut self, a: SpriteId, b: SpriteId) -> Option<(&mut Sprite, &mut Sprite)> {
        let [a, b] = self.arena.pair_mut([self.arena.find(a)?, self.arena.find(b)?])?;
        Some((&mut a.sprite, &mut b.sprite))
    }

    /// Every sprite, in an order that is arbitrary but the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        let entries = (0..).zip(self.arena.entries()).filter(|(_, entry)| entry.is_occupied());
        entries.map(|(index, entry)| (self.arena.id(index), &entry.sprite))
    }

    /// Every sprite, to change, in the order of [`iter`](Self::iter).
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (SpriteId, &mut Sprite)> {
        let list = self.arena.list();
        let entries = (0..).zip(self.arena.entries_mut()).filter(|(_, entry)| entry.is_occupied());
        entries.map(move |(index, entry)| {
            (SpriteId { list, index, generation: entry.generation }, &mut entry.sprite)
        })
    }

    /// Adds each sprite's velocity to its position.
    #[doc(alias = "Move")]
    pub fn move_all(&mut self) {
        self.arena.entries_mut().iter_mut().for_each(|entry| entry.sprite.advance());
    }

    /// [Moves](Self::move_all), [collides](Self::collide) and [animates](Self::animate).
    pub fn step(&mut self, slots: &Slots, contacts: &mut Contacts) {
        self.collide_after(Sprite::advance, slots, contacts);
        self.animate(slots);
    }
}

const STALE: &str =
    "the sprite was removed, or is in another list; `get` and `get_mut` allow for that";

/// Panics if the sprite is not there.
impl Index<SpriteId> for Sprites {
    type Output = Sprite;

    #[inline]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        self.get(id).expect(STALE)
    }
}

impl IndexMut<SpriteId> for Sprites {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        self.get_mut(id).expect(STALE)
    }
}

impl fmt::Debug for Sprites {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
