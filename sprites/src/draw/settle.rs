//! Deciding what each viewport shows, and in what order.

use bblit_bitmap::{MAX_SIDE, Rect};
use glam::Vec2;

use super::{DrawList, Look, Placed};
use crate::pixel::between;
use crate::{Fill, Flags, Slot, Slots, Sprite, Sprites, Viewport};

/// No canvas reaches outside this.
const SCREEN: Rect = Rect::new(0, 0, MAX_SIDE, MAX_SIDE);

impl Sprites {
    /// Ends a tick: sets the [clipped](Flags::CLIPPED) flags, removes the sprites that ask for it,
    /// and records what each of `viewports` shows, for [`draw`](Self::draw).
    ///
    /// `slots` changes only when a script fills a sprite with a colour that is not yet claimed.
    pub fn settle(&mut self, slots: &mut Slots, viewports: &[Viewport]) {
        self.arena.sweep();
        self.arrange(slots, viewports, None);
    }

    /// Records the picture again as it was after `fraction` (0 to 1) of the last tick.
    ///
    /// Call it between settling and drawing to show more frames than there are ticks. It changes no
    /// sprite, so the game stays the same at any frame rate.
    pub fn interpolate(&mut self, slots: &mut Slots, viewports: &[Viewport], fraction: f32) {
        self.arrange(slots, viewports, Some(fraction));
    }

    fn arrange(&mut self, slots: &mut Slots, viewports: &[Viewport], fraction: Option<f32>) {
        let lists = &mut self.draw_lists;
        crate::arena::make_room(lists, viewports.len());
        lists.resize_with(viewports.len(), DrawList::default);
        for (list, viewport) in lists.iter_mut().zip(viewports) {
            let viewport = fraction.map_or(*viewport, |fraction| viewport.between(fraction));
            list.reset(viewport, viewport.rect.intersection(SCREEN), self.arena.room());
        }
        self.sorter.reserve(self.arena.room());

        for place in 0..self.arena.order().len() {
            let index = self.arena.order()[place];
            let sprite = &mut self.arena.entries_mut()[index as usize].sprite;
            if let Some(fraction) = fraction {
                let position = between(sprite.previous, sprite.position, fraction);
                list_sprite(&mut Sprite { position, ..*sprite }, index, slots, lists, false);
            } else if sprite.flags.contains(Flags::REMOVE_WHEN_DONE) && sprite.has_finished() {
                self.arena.vacate(index);
            } else {
                let is_clipped = !list_sprite(sprite, index, slots, lists, true);
                sprite.flags.set(Flags::CLIPPED, is_clipped);
                if sprite.flags.contains(Flags::CLIPPED | Flags::REMOVE_WHEN_CLIPPED) {
                    self.arena.vacate(index);
                }
            }
        }
        lists.iter_mut().for_each(|list| list.finish(&mut self.sorter));
    }
}

/// Adds `sprite` to the lists that show it, and returns false if it is clipped.
#[inline(always)]
fn list_sprite(
    sprite: &mut Sprite,
    index: u32,
    slots: &mut Slots,
    lists: &mut [DrawList],
    reports: bool,
) -> bool {
    if !sprite.flags.contains(Flags::RENDER) {
        return true;
    }
    sprite.look_up_size(slots);
    let look = look(sprite, index, slots);
    if reports && look.is_none() && !sprite.reported_missing {
        report_missing(sprite, slots);
    }
    let is_fixed = sprite.flags.contains(Flags::FIXED);
    let add = |list: &mut DrawList| {
        let (camera, origin, area) = match is_fixed {
            true => (Vec2::ZERO, SCREEN, SCREEN),
            false => (list.viewport.camera, list.viewport.rect, list.area),
        };
        let rect = sprite.image_rect(sprite.position, camera);
        let (x, y) =
            (i64::from(rect.x) + i64::from(origin.x), i64::from(rect.y) + i64::from(origin.y));
        // A sprite with no image counts as one pixel.
        let reaches = |at: i64, len: i32, start: i32, room: i32| {
            (at + i64::from(len.max(1)) > start.into()) & (at < (start + room).into())
        };
        let is_seen = reaches(x, rect.w, area.x, area.w)
            & reaches(y, rect.h, area.y, area.h)
            & !area.is_empty();
        if let Some(look) = look.filter(|_| is_seen) {
            list.push(
                sprite,
                Placed { x: x as i16, y: y as i16, h: rect.h as u16, is_fixed, look },
            );
        }
        is_seen
    };
    if !is_fixed {
        return lists.iter_mut().map(add).fold(false, |any, is_seen| any | is_seen);
    }
    // Drawn once: with the first viewport if it is a backdrop, and otherwise with the last.
    if sprite.priority < 0 { lists.first_mut() } else { lists.last_mut() }.map(add);
    true
}

/// `None` if there is no image to show.
#[inline(always)]
fn look(sprite: &Sprite, index: u32, slots: &mut Slots) -> Option<Look> {
    if sprite.painter.is_some() {
        return Some(Look::Painted(index));
    }
    let Sprite { slot, image, recolor, .. } = *sprite;
    slots.get(slot).filter(|sheet| usize::from(image) < sheet.len())?;
    let fill = sprite.fill.map(|fill| match fill {
        Fill::Sheet(index) => slots.screen_color(slot, index),
        Fill::Screen(entry) => entry,
    });
    let orientation = sprite.orientation();
    Some(match (fill, recolor) {
        (None, None) => Look::Plain { slot, image, orientation },
        (Some(color), _) => Look::Filled { slot, image, orientation, color },
        (None, Some(table)) => Look::Recolored { slot, image, orientation, table },
    })
}

#[cold]
fn report_missing(sprite: &mut Sprite, slots: &Slots) {
    sprite.reported_missing = true;
    let Sprite { slot, image, .. } = *sprite;
    match slots.get(slot) {
        Some(sheet) => {
            log::warn!("a sprite shows image {image} of {slot}, which has {}", sheet.len())
        }
        None if slot == Slot::NONE => {}
        None => log::warn!("a sprite shows {slot}, which is empty; load its sheet first"),
    }
}
