//! The hooks and tables that a list holds, so that its sprites can stay plain data.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::num::NonZeroU8;

use bblit_bitmap::{Canvas, ColorMap};

use crate::{Sprite, Sprites};

/// Names a drawing hook of one list; see [`Sprites::add_painter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Painter(NonZeroU8);

/// Names a recolouring table of one list; see [`Sprites::add_recolor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recolor(NonZeroU8);

type PaintHook = Box<dyn Fn(&mut Canvas, &Sprite)>;

#[derive(Default)]
pub(crate) struct Effects {
    painters: Vec<PaintHook>,
    recolors: Vec<ColorMap>,
}

impl Effects {
    pub fn painter(&self, painter: Painter) -> Option<&PaintHook> {
        self.painters.get(usize::from(painter.0.get() - 1))
    }

    pub fn recolor(&self, recolor: Recolor) -> Option<&ColorMap> {
        self.recolors.get(usize::from(recolor.0.get() - 1))
    }
}

impl Sprites {
    /// Adds a hook for [painted](Sprite::painted) sprites; any number of them can share it.
    ///
    /// Its canvas has its origin at the top left of the sprite's cell, and is clipped to that cell.
    /// It runs once for each band and viewport that the cell shows in, and not at all for a sprite
    /// that was removed after the list settled.
    ///
    /// # Panics
    /// If the list has 255 painters already.
    #[track_caller]
    pub fn add_painter(&mut self, paint: impl Fn(&mut Canvas, &Sprite) + 'static) -> Painter {
        Painter(add(&mut self.effects.painters, Box::new(paint)))
    }

    /// Adds a table from screen entries to screen entries, for [`Sprite::recolor`].
    ///
    /// Adding the same table again gives the same handle.
    ///
    /// # Panics
    /// If the list has 255 other tables already.
    #[track_caller]
    pub fn add_recolor(&mut self, table: ColorMap) -> Recolor {
        let recolors = &mut self.effects.recolors;
        let known = recolors.iter().position(|known| *known == table);
        Recolor(known.map_or_else(|| add(recolors, table), handle))
    }
}

#[track_caller]
fn add<T>(items: &mut Vec<T>, item: T) -> NonZeroU8 {
    assert!(
        items.len() < 255,
        "a list holds at most 255 painters and 255 tables; let sprites share them"
    );
    items.reserve_exact(1);
    items.push(item);
    handle(items.len() - 1)
}

fn handle(index: usize) -> NonZeroU8 {
    NonZeroU8::MIN.saturating_add(index as u8)
}
