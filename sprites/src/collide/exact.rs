//! Whether two sprites' opaque pixels meet.
//!
//! It goes through the rows of one sprite's cell as they are stored, 32 pixels at a time, with a bit
//! for each pixel. The other sprite's pixels are turned to match.

use bblit_bitmap::{Cell, Orientation, Point, Rect, Size};

use super::body::Body;
use crate::bounds::Bounds;
use crate::{Flags, Slots, Sprite};

const WORD: i32 = u32::BITS as i32;

/// Whether two sprites whose hitboxes overlap touch. Only `PIXEL_EXACT` can prevent that.
pub(super) fn touch([a, b]: [(&Sprite, &Body); 2], slots: &Slots) -> bool {
    let (first, second) = match (Shape::of(a, slots), Shape::of(b, slots)) {
        (None, None) => return true,
        (Some(first), second) | (second @ None, Some(first)) => (first, second),
    };
    let mut shared = a.1.bounds().intersection(&b.1.bounds());
    for shape in [Some(&first), second.as_ref()].into_iter().flatten() {
        shared = shared.intersection(&shape.stored_part());
    }
    if shared.is_empty() {
        return false;
    }
    let area = first.within_cell(&shared);
    let second = second.map(|second| Turned {
        cell: second.cell,
        area: second.within_cell(&shared),
        from_first: first.orientation.then(second.orientation.inverse()),
    });
    for y in 0..area.h {
        for x in (0..area.w).step_by(WORD as usize) {
            let run = Rect::new(x, y, WORD.min(area.w - x), 1);
            let bits = first.cell.opaque_bits(Point::new(area.x + x, area.y + y));
            let bits = bits & u32::MAX >> (WORD - run.w);
            if bits != 0 && second.as_ref().is_none_or(|second| second.meets(run, bits)) {
                return true;
            }
        }
    }
    false
}

/// One copy of [`Orientation::rect`], where a copy at each use would take a kilobyte of flash.
#[cfg_attr(target_os = "none", inline(never))]
fn turned(part: &Rect, whole: Size, orientation: Orientation) -> Rect {
    orientation.rect(*part, whole)
}

/// A sprite's cell, where it is drawn in the world.
struct Shape<'a> {
    cell: Cell<'a>,
    orientation: Orientation,
    corner: Point,
}

impl<'a> Shape<'a> {
    /// `None` for a sprite that is solid throughout its hitbox.
    fn of((sprite, body): (&Sprite, &Body), slots: &'a Slots) -> Option<Self> {
        if !sprite.flags.contains(Flags::PIXEL_EXACT) || sprite.painter.is_some() {
            return None;
        }
        let cell = slots.get(sprite.slot).and_then(|sheet| sheet.cell(sprite.image));
        let (image, hitbox) = (sprite.local_image(), sprite.local_hitbox());
        let corner = Point::new(body.left - hitbox.x + image.x, body.top - hitbox.y + image.y);
        Some(Self { cell: cell.unwrap_or_default(), orientation: sprite.orientation(), corner })
    }

    /// The pixels of the world that trimming left of it.
    fn stored_part(&self) -> Bounds {
        Bounds::placed(turned(&self.cell.bounds(), self.cell.size(), self.orientation), self.corner)
    }

    /// Where an `area` of the world is in the cell as it is stored.
    fn within_cell(&self, area: &Bounds) -> Rect {
        let drawn_size = self.orientation.size(self.cell.size());
        let drawn =
            Rect { x: area.left - self.corner.x, y: area.top - self.corner.y, ..area.rect() };
        turned(&drawn, drawn_size, self.orientation.inverse())
    }
}

/// The second sprite's part of the shared area.
struct Turned<'a> {
    cell: Cell<'a>,
    area: Rect,
    /// Turns the first sprite's part of the shared area, as it is stored, into this one.
    from_first: Orientation,
}

impl Turned<'_> {
    /// Whether it is opaque under any of `bits`, which stand for a `run` of the first sprite's part.
    fn meets(&self, run: Rect, bits: u32) -> bool {
        let first_size = self.from_first.size(self.area.size());
        let own_bits = |part: Rect| {
            let Rect { x, y, .. } = turned(&part, first_size, self.from_first);
            self.cell.opaque_bits(Point::new(self.area.x + x, self.area.y + y))
        };
        if self.from_first.transposes() {
            // The run is a column here, so each pixel is in a row of its own.
            let is_opaque = |n| own_bits(Rect::new(run.x + n, run.y, 1, 1)) & 1 != 0;
            (0..run.w).any(|n| bits >> n & 1 != 0 && is_opaque(n))
        } else if self.from_first.flips() {
            own_bits(run).reverse_bits() >> (WORD - run.w) & bits != 0
        } else {
            own_bits(run) & bits != 0
        }
    }
}
