//! Deciding what each viewport shows, and in what order.

use core::fmt::Display;

use bblit_bitmap::{MAX_SIDE, Point, Rect};
use glam::Vec2;

use super::list::{DrawList, Ink, Look, Placed};
use super::sort::Key;
use crate::arena::make_room;
use crate::pixel::between;
use crate::{Fill, Flags, Slot, Slots, Sprite, SpriteId, Sprites, Viewport};

/// No canvas reaches outside this.
const SCREEN: Rect = Rect::new(0, 0, MAX_SIDE, MAX_SIDE);

/// How positions reach the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Projection {
    camera: Vec2,
    /// What shows, measured from the camera.
    window: Rect,
    /// Where the window is on the screen.
    pub area: Rect,
}

impl Projection {
    const FIXED: Self = Self { camera: Vec2::ZERO, window: SCREEN, area: SCREEN };

    pub fn of(viewport: &Viewport) -> Self {
        let area = viewport.rect.intersection(SCREEN);
        let mut window = Rect::at(area.top_left() - viewport.rect.top_left(), area.size());
        if area.is_empty() {
            window = Rect::new(i32::MAX, i32::MAX, 0, 0);
        }
        Self { camera: viewport.camera, window, area }
    }

    /// Where `sprite` is on the screen, if it shows. One with no image counts as a pixel.
    #[inline(always)]
    fn place(&self, sprite: &Sprite) -> Option<Rect> {
        let (Rect { x, y, w, h }, window) = (sprite.image_rect(self.camera), self.window);
        let shows = (x + w.max(1) > window.x)
            & (y + h.max(1) > window.y)
            & (x < window.x + window.w)
            & (y < window.y + window.h);
        let on_screen = || Point::new(x - window.x + self.area.x, y - window.y + self.area.y);
        shows.then(|| Rect::at(on_screen(), sprite.size()))
    }
}

impl Sprites {
    /// Ends a tick: sets the [clipped](Flags::CLIPPED) flags, removes the sprites that ask for it,
    /// and records what each of `viewports` shows, for [`draw`](Self::draw).
    ///
    /// `slots` changes only when a script fills a sprite with a colour that is not yet claimed.
    pub fn settle(&mut self, slots: &mut Slots, viewports: &[Viewport]) {
        self.arena.sweep();
        self.begin_lists(viewports.iter().copied());
        self.arena.retain(|id, sprite| {
            if sprite.flags.contains(Flags::REMOVE_WHEN_DONE) && sprite.has_finished() {
                return false;
            }
            let is_clipped = !list_sprite(sprite, id, slots, &mut self.draw_lists, true);
            sprite.flags.set(Flags::CLIPPED, is_clipped);
            !sprite.flags.contains(Flags::CLIPPED | Flags::REMOVE_WHEN_CLIPPED)
        });
        self.finish_lists();
    }

    /// Records the picture again as it was after `fraction` (0 to 1) of the last tick.
    ///
    /// Call it between settling and drawing to show more frames than there are ticks. It changes no
    /// sprite, so the game stays the same at any frame rate.
    pub fn interpolate(&mut self, slots: &mut Slots, viewports: &[Viewport], fraction: f32) {
        self.begin_lists(viewports.iter().map(|viewport| viewport.between(fraction)));
        for &index in self.arena.order() {
            let mut sprite = self.arena.entries()[index as usize].sprite;
            sprite.position = between(sprite.previous, sprite.position, fraction);
            list_sprite(&mut sprite, self.arena.id(index), slots, &mut self.draw_lists, false);
        }
        self.finish_lists();
    }

    fn begin_lists(&mut self, viewports: impl ExactSizeIterator<Item = Viewport>) {
        make_room(&mut self.draw_lists, viewports.len());
        self.draw_lists.resize_with(viewports.len(), DrawList::default);
        for (list, viewport) in self.draw_lists.iter_mut().zip(viewports) {
            list.reset(viewport, self.arena.room());
        }
        self.sorter.reserve(self.arena.room());
    }

    fn finish_lists(&mut self) {
        self.draw_lists.iter_mut().for_each(|list| list.finish(&mut self.sorter));
    }
}

/// Adds `sprite` to the lists that show it, and returns false if it is clipped.
// A second copy, for interpolation, is not worth its flash on a microcontroller.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn list_sprite(
    sprite: &mut Sprite,
    id: SpriteId,
    slots: &mut Slots,
    lists: &mut [DrawList],
    reports: bool,
) -> bool {
    if !sprite.flags.contains(Flags::RENDER) {
        return true;
    }
    let has_image = sprite.look_up_sheet(slots);
    if reports && !has_image && !sprite.reported_missing {
        report_missing(sprite, slots);
    }
    match lists {
        // The usual case. Apart from the loop over viewports, it spills far fewer registers.
        [list] if has_image && !sprite.flags.contains(Flags::FIXED) => {
            list.add(sprite, id, slots, false, true)
        }
        _ => list_in_each(sprite, id, slots, lists, has_image),
    }
}

#[inline(never)]
fn list_in_each(
    sprite: &Sprite,
    id: SpriteId,
    slots: &mut Slots,
    lists: &mut [DrawList],
    has_image: bool,
) -> bool {
    let is_fixed = sprite.flags.contains(Flags::FIXED);
    // A fixed sprite is drawn once: with the first viewport if it is a backdrop, else with the last.
    let lists = match lists {
        [first, ..] if is_fixed && sprite.priority < 0 => core::slice::from_mut(first),
        [.., last] if is_fixed => core::slice::from_mut(last),
        _ => lists,
    };
    lists
        .iter_mut()
        .fold(is_fixed, |shows, list| shows | list.add(sprite, id, slots, is_fixed, has_image))
}

impl DrawList {
    /// Says whether `sprite` is in view, and adds it if it is and it has an image.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(
        &mut self,
        sprite: &Sprite,
        id: SpriteId,
        slots: &mut Slots,
        is_fixed: bool,
        has_image: bool,
    ) -> bool {
        let projection = if is_fixed { &Projection::FIXED } else { &self.projection };
        let Some(Rect { x, y, h, .. }) = projection.place(sprite) else { return false };
        if has_image {
            let (x, y, h, orientation) = (x as i16, y as i16, h as u16, sprite.orientation());
            self.placed.push(Placed {
                x,
                y,
                h,
                is_fixed,
                orientation,
                look: look(sprite, id, slots),
            });
            self.keys.push(Key::of(sprite));
        }
        true
    }
}

#[inline(always)]
fn look(sprite: &Sprite, id: SpriteId, slots: &mut Slots) -> Look {
    let ink = match (sprite.painter, sprite.fill, sprite.recolor) {
        (None, None, None) => Ink::Own,
        (Some(_), ..) => return Look::Painted(id.index, id.generation as u16),
        (_, Some(Fill::Screen(entry)), _) => Ink::Fill(entry),
        (_, Some(Fill::Sheet(index)), _) => Ink::Fill(slots.screen_color(sprite.slot, index)),
        (.., Some(table)) => Ink::Table(table),
    };
    Look::Cell(sprite.slot, sprite.image, ink)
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
