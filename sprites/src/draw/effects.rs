//! The hooks and tables that sprites name, so that a sprite can stay plain data.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::{Ref, RefCell, RefMut};
use core::num::NonZeroU16;

use bblit_bitmap::{Canvas, ColorMap};
use bblit_pack::IndexSet;

use crate::{Sprite, Sprites};

/// Names a drawing hook; see [`Sprites::add_painter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Painter(NonZeroU16);

/// Names a recolouring table; see [`Sprites::add_recolor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recolor(NonZeroU16);

type PaintHook = dyn Fn(&mut Canvas, &Sprite);

enum Effect {
    Painter(Box<PaintHook>),
    Table(Box<ColorMap>),
}

struct Entry {
    number: NonZeroU16,
    effect: Effect,
    /// It is in `Store::new`.
    is_new: bool,
    /// A sweep has found a sprite that uses it.
    is_used: bool,
}

#[derive(Default)]
struct Store {
    /// In order of number.
    entries: Vec<Entry>,
    last_number: u16,
    /// Those that have been added and have no owner yet, oldest first.
    new: Vec<NonZeroU16>,
}

impl Store {
    fn find(&self, number: NonZeroU16) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&number, |entry| entry.number)
    }

    fn get(&self, number: NonZeroU16) -> Option<&Effect> {
        Some(&self.entries[self.find(number).ok()?].effect)
    }

    /// Numbers go round in turn, so that a stale handle names nothing for as long as possible.
    fn add(&mut self, effect: Effect) -> NonZeroU16 {
        let is_full = self.entries.len() == usize::from(u16::MAX);
        let place = loop {
            let number = NonZeroU16::MIN.saturating_add(self.last_number % u16::MAX);
            self.last_number = number.get();
            match self.find(number) {
                Ok(_) if !is_full => {}
                Ok(place) => {
                    log::warn!(
                        "65,535 painters and tables are in use, so a new one replaces an old"
                    );
                    self.entries[place].effect = effect;
                    break place;
                }
                Err(place) => {
                    self.entries
                        .insert(place, Entry { number, effect, is_new: false, is_used: false });
                    break place;
                }
            }
        };
        self.offer(place)
    }

    /// Lists an entry as wanting an owner.
    fn offer(&mut self, place: usize) -> NonZeroU16 {
        let entry = &mut self.entries[place];
        if !core::mem::replace(&mut entry.is_new, true) {
            self.new.push(entry.number);
        }
        entry.number
    }
}

/// A list's painters and tables. Several lists can share them, and a list with none allocates nothing.
#[derive(Clone, Default)]
pub(crate) struct Effects(Option<Rc<RefCell<Store>>>);

impl Effects {
    pub fn painter(&self, painter: Painter) -> Option<Ref<'_, PaintHook>> {
        let found =
            Ref::filter_map(self.0.as_ref()?.borrow(), |store| match store.get(painter.0)? {
                Effect::Painter(hook) => Some(&**hook),
                Effect::Table(_) => None,
            });
        found.ok()
    }

    pub fn recolor(&self, recolor: Recolor) -> Option<Ref<'_, ColorMap>> {
        let found =
            Ref::filter_map(self.0.as_ref()?.borrow(), |store| match store.get(recolor.0)? {
                Effect::Table(table) => Some(&**table),
                Effect::Painter(_) => None,
            });
        found.ok()
    }

    /// Takes the newest effect that wants an owner, unless only `keep` are left. With its number
    /// come the palette entries that it changes, and those that it changes them to.
    pub fn take_new(&mut self, keep: usize) -> Option<(u16, IndexSet)> {
        let mut store = self.0.as_ref()?.borrow_mut();
        let number = (store.new.len() > keep).then(|| store.new.pop())??;
        let place = store.find(number).ok()?;
        store.entries[place].is_new = false;
        let mut entries = IndexSet::default();
        if let Effect::Table(table) = &store.entries[place].effect {
            for from in (0..=u8::MAX).filter(|&from| table[from] != from) {
                entries.insert(from);
                entries.insert(table[from]);
            }
        }
        Some((number.get(), entries))
    }

    pub fn mark_used(&self, sprite: &Sprite) {
        let Some(store) = &self.0 else { return };
        let mut store = store.borrow_mut();
        for number in [sprite.painter.map(|it| it.0), sprite.recolor.map(|it| it.0)] {
            if let Some(Ok(place)) = number.map(|number| store.find(number)) {
                store.entries[place].is_used = true;
            }
        }
    }

    /// Asks `keep` about each effect's number and whether it is marked, and clears the marks.
    /// Returns the numbers of those that went.
    pub fn retain(&self, mut keep: impl FnMut(u16, bool) -> bool) -> Vec<u16> {
        let mut gone = Vec::new();
        let Some(store) = &self.0 else { return gone };
        let mut store = store.borrow_mut();
        store.entries.retain_mut(|entry| {
            let is_used = core::mem::take(&mut entry.is_used);
            let stays = entry.is_new || keep(entry.number.get(), is_used);
            if !stays {
                gone.push(entry.number.get());
            }
            stays
        });
        if store.entries.is_empty() {
            (store.entries, store.new) = Default::default();
        }
        gone
    }

    fn store(&mut self) -> RefMut<'_, Store> {
        self.0.get_or_insert_default().borrow_mut()
    }
}

impl Sprites {
    /// Adds a hook for [painted](Sprite::painted) sprites; any number of them can share it.
    ///
    /// Its canvas has its origin at the top left of the sprite's cell, and is clipped to that cell.
    /// It runs once for each band and viewport that the cell shows in, and not at all for a sprite
    /// that was removed after the list settled.
    pub fn add_painter(&mut self, paint: impl Fn(&mut Canvas, &Sprite) + 'static) -> Painter {
        Painter(self.effects.store().add(Effect::Painter(Box::new(paint))))
    }

    /// Adds a table from screen entries to screen entries, for [`Sprite::recolor`].
    ///
    /// Adding the same table again gives the same handle.
    pub fn add_recolor(&mut self, table: ColorMap) -> Recolor {
        let mut store = self.effects.store();
        let is_equal =
            |entry: &Entry| matches!(&entry.effect, Effect::Table(known) if **known == table);
        Recolor(match store.entries.iter().position(is_equal) {
            Some(place) => store.offer(place),
            None => store.add(Effect::Table(Box::new(table))),
        })
    }

    /// An empty list in which this one's painters and tables work, as those added to it will here.
    pub fn sharing_effects(&mut self) -> Self {
        self.effects.0.get_or_insert_default();
        Self { effects: self.effects.clone(), ..Self::default() }
    }

    /// How many painters and tables have been added that no owner has
    /// [adopted](crate::Slots::adopt_effects). Until one does, they last as long as the list.
    #[inline]
    pub fn new_effects(&self) -> usize {
        self.effects.0.as_ref().map_or(0, |store| store.borrow().new.len())
    }
}
