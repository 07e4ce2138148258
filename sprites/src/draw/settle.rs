//! Deciding what each viewport shows.

use core::fmt::Display;

use bblit_bitmap::{Point, Rect, Size};
use glam::Vec2;

use super::list::{DrawList, LARGEST_SCREEN, Look, Placed};
use super::sort::Key;
use crate::arena::make_room;
use crate::bounds::Bounds;
use crate::pixel::{between, pixel_at};
use crate::{Fill, Flags, Slot, Slots, Sprite, SpriteId, Sprites, Viewport};

impl Sprites {
    /// Ends a tick: sets the [clipped](Flags::CLIPPED) flags, removes the sprites that ask for it,
    /// and records what each of `viewports` shows, for [`draw`](Self::draw).
    ///
    /// `slots` changes only when a script fills a sprite with a colour that is not yet claimed.
    pub fn settle(&mut self, slots: &mut Slots, viewports: &[Viewport]) {
        self.arena.sweep();
        self.begin_lists(viewports, None);
        self.world_under_screen =
            self.draw_lists.first().map(|list| -list.projection.pixel(Vec2::ZERO));
        let screen = self.screen_bounds();
        let lists = &mut self.draw_lists[..];
        self.arena.retain(|id, sprite| {
            if sprite.flags.contains(Flags::REMOVE_WHEN_DONE) && sprite.has_finished() {
                return false;
            }
            sprite.flags.remove(Flags::CLIPPED);
            if sprite.is_shown() && look_up_or_report(sprite, slots) {
                let is_in_view = add_to_lists(sprite, id, slots, lists);
                if !sprite.flags.contains(Flags::FIXED) {
                    sprite.flags.set(Flags::CLIPPED, !is_in_view);
                    return is_in_view || !sprite.flags.contains(Flags::REMOVE_WHEN_CLIPPED);
                }
            }
            settle_by_box(sprite, slots, lists, &screen)
        });
        self.finish_lists();
    }

    /// Records the picture again as it was after `fraction` (0 to 1) of the last tick.
    ///
    /// Call it between settling and drawing to show more frames than there are ticks. It changes no
    /// sprite, so the game stays the same at any frame rate.
    pub fn interpolate(&mut self, slots: &mut Slots, viewports: &[Viewport], fraction: f32) {
        self.begin_lists(viewports, Some(fraction));
        for &index in self.arena.order() {
            let mut sprite = self.arena.entries()[index as usize].sprite;
            if sprite.is_shown() && sprite.look_up_sheet(slots) {
                sprite.position = between(sprite.previous, sprite.position, fraction);
                add_to_lists(&sprite, self.arena.id(index), slots, &mut self.draw_lists);
            }
        }
        self.finish_lists();
    }

    /// Says how large the screen is, which a [fixed](Flags::FIXED) sprite has to leave before it is
    /// [removed](Flags::REMOVE_WHEN_CLIPPED). Until then, the screen ends where the viewports do.
    pub fn set_screen(&mut self, size: impl Into<Size>) {
        self.screen = size.into();
    }

    fn screen_bounds(&self) -> Bounds {
        let screen = Rect::new(0, 0, self.screen.w.max(1), self.screen.h.max(1));
        self.draw_lists.iter().fold(Bounds::of(screen), |screen, list| screen.union(&list.area))
    }

    fn begin_lists(&mut self, viewports: &[Viewport], fraction: Option<f32>) {
        make_room(&mut self.draw_lists, viewports.len());
        self.draw_lists.resize_with(viewports.len(), DrawList::default);
        for (list, viewport) in self.draw_lists.iter_mut().zip(viewports) {
            list.reset(fraction.map_or(*viewport, |it| viewport.between(it)), self.arena.room());
        }
        self.sorter.reserve(self.arena.room());
    }

    fn finish_lists(&mut self) {
        self.draw_lists.iter_mut().for_each(|list| list.finish(&mut self.sorter));
    }
}

/// Settles a sprite that is fixed or has nothing to draw, and says whether it stays.
#[inline(never)]
fn settle_by_box(sprite: &mut Sprite, slots: &Slots, lists: &[DrawList], screen: &Bounds) -> bool {
    let is_fixed = sprite.flags.contains(Flags::FIXED);
    let can_be_clipped = sprite.is_shown() && !is_fixed;
    let goes_when_out_of_view = sprite.flags.contains(Flags::REMOVE_WHEN_CLIPPED);
    if !can_be_clipped && !goes_when_out_of_view {
        return true;
    }
    sprite.look_up_sheet(slots);
    let local = if sprite.has_cell() { sprite.local_image() } else { sprite.local_hitbox() };
    // A sprite with neither counts as a pixel.
    let local = Rect { w: local.w.max(1), h: local.h.max(1), ..local };
    let is_in = |area: &Bounds, at: Point| Bounds::placed(local, at).overlaps(area);
    let is_in_view = match is_fixed {
        true => is_in(screen, pixel_at(sprite.position)),
        false => lists.iter().any(|list| is_in(&list.area, list.projection.pixel(sprite.position))),
    };
    sprite.flags.set(Flags::CLIPPED, can_be_clipped && !is_in_view);
    is_in_view || !goes_when_out_of_view
}

/// Adds `sprite` to the lists that show it, and says whether any does.
#[inline(always)]
fn add_to_lists(sprite: &Sprite, id: SpriteId, slots: &mut Slots, lists: &mut [DrawList]) -> bool {
    match lists {
        // The usual case. Apart from the loop over viewports, it takes half the instructions.
        [list] if !sprite.flags.contains(Flags::FIXED) => add(sprite, id, slots, list, false),
        _ => add_to_each(sprite, id, slots, lists),
    }
}

#[inline(never)]
fn add_to_each(sprite: &Sprite, id: SpriteId, slots: &mut Slots, lists: &mut [DrawList]) -> bool {
    let is_fixed = sprite.flags.contains(Flags::FIXED);
    // A fixed sprite is drawn once: with the first viewport if it is a backdrop, else with the last.
    let lists = match lists {
        [first, ..] if is_fixed && sprite.priority < 0 => core::slice::from_mut(first),
        [.., last] if is_fixed => core::slice::from_mut(last),
        _ => lists,
    };
    lists.iter_mut().fold(false, |shows, list| shows | add(sprite, id, slots, list, is_fixed))
}

/// Adds `sprite` to `list` if it is in view there, and says whether it is.
// Three copies are not worth their flash on a microcontroller.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn add(
    sprite: &Sprite,
    id: SpriteId,
    slots: &mut Slots,
    list: &mut DrawList,
    is_fixed: bool,
) -> bool {
    let (at, area) = match is_fixed {
        true => (pixel_at(sprite.position), Bounds::placed(LARGEST_SCREEN, Point::ZERO)),
        false => (list.projection.pixel(sprite.position), list.area),
    };
    let local = sprite.local_image();
    let image = Bounds::placed(local, at);
    if !image.overlaps(&area) {
        return false;
    }
    let placed = Placed {
        x: image.left as i16,
        y: image.top as i16,
        size: [local.w.min(255) as u8, local.h.min(255) as u8],
        is_fixed,
        orientation: sprite.orientation(),
        look: look(sprite, id, slots),
    };
    list.push(placed, Key::of(sprite));
    true
}

#[inline(always)]
fn look(sprite: &Sprite, id: SpriteId, slots: &mut Slots) -> Look {
    let Sprite { slot, image, .. } = *sprite;
    match (sprite.painter, sprite.fill, sprite.recolor) {
        (None, None, None) => Look::Plain(slot, image),
        (Some(_), ..) => Look::Painted(id.index, id.generation as u16),
        (_, Some(Fill::Screen(entry)), _) => Look::Filled(slot, image, entry),
        (_, Some(Fill::Sheet(index)), _) => {
            Look::Filled(slot, image, slots.fill_color(slot, index))
        }
        (.., Some(table)) => Look::Recolored(slot, image, table),
    }
}

/// Says whether `sprite` has something to show, and warns the first time that it has not.
#[inline(always)]
fn look_up_or_report(sprite: &mut Sprite, slots: &Slots) -> bool {
    let has_image = sprite.look_up_sheet(slots);
    if !has_image && !sprite.reported_missing {
        report_missing(sprite, slots);
    }
    has_image
}

#[cold]
fn report_missing(sprite: &mut Sprite, slots: &Slots) {
    sprite.reported_missing = true;
    let Sprite { slot, image, .. } = *sprite;
    let asset = slot.asset().and_then(|id| slots.pack().asset(id).ok());
    let name: &dyn Display = asset.as_ref().map_or(&slot, |asset| &asset.name);
    match slots.get(slot) {
        Some(sheet) => {
            log::warn!("a sprite shows image {image} of {name}, which has {}", sheet.len())
        }
        None if slot == Slot::NONE => {}
        None => log::warn!("a sprite shows {name}, which is not loaded"),
    }
}
