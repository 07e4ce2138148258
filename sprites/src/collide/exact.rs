//! The narrow phase: whether opaque pixels meet.

use bblit_bitmap::{Cell, Orientation, Point, Rect};
use glam::Vec2;

use crate::{Flags, Slots, Sprite};

/// Whether two sprites whose hitboxes overlap touch. Only `PIXEL_EXACT` can prevent that.
pub(super) fn touch(a: &Sprite, b: &Sprite, slots: &Slots) -> bool {
    let shapes = [Shape::of(a, slots), Shape::of(b, slots)];
    let shapes = shapes.iter().flatten();
    let overlap = a.world_hitbox().intersection(b.world_hitbox());
    let area = shapes.clone().fold(overlap, |area, shape| area.intersection(shape.stored_rect()));
    let is_shared = |x, y| shapes.clone().all(|shape| shape.is_opaque(Point::new(x, y)));
    (area.y..area.bottom()).any(|y| (area.x..area.right()).any(|x| is_shared(x, y)))
}

/// A cell where it is drawn in the world.
struct Shape<'a> {
    cell: Cell<'a>,
    orientation: Orientation,
    rect: Rect,
}

impl<'a> Shape<'a> {
    /// `None` for a sprite that is solid throughout its hitbox.
    fn of(sprite: &Sprite, slots: &'a Slots) -> Option<Self> {
        if !sprite.flags.contains(Flags::PIXEL_EXACT) || sprite.painter.is_some() {
            return None;
        }
        let cell =
            slots.get(sprite.slot).and_then(|sheet| sheet.cell(sprite.image)).unwrap_or_default();
        let rect = sprite.image_rect(Vec2::ZERO);
        Some(Self { cell, orientation: sprite.orientation(), rect })
    }

    /// The part that trimming left.
    fn stored_rect(&self) -> Rect {
        self.orientation.rect(self.cell.bounds(), self.cell.size()).translated(self.rect.top_left())
    }

    fn is_opaque(&self, point: Point) -> bool {
        let stored =
            self.orientation.inverse().point(point - self.rect.top_left(), self.rect.size());
        self.cell.opaque_pixel(stored).is_some()
    }
}
