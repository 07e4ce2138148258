//! Where a sprite's cell and hitbox lie round its position.

use bblit_bitmap::{Orientation, Point, Rect, Size};
use glam::{I16Vec2, Vec2};

use crate::pixel::{pixel_at, position_of};
use crate::{Flags, SheetRef, Slot, Slots, Sprite};

const TURNS: Flags = Flags::ROTATE_RIGHT.union(Flags::ROTATE_LEFT);
const ALIGNMENTS: Flags = Flags::ANCHOR.union(Flags::CENTERED);

/// A rectangle of whole pixels that collides. An empty one touches nothing.
///
/// `x` and `y` go from the sprite's position to the box's top left corner. With [`Flags::ANCHOR`]
/// they go to its bottom left corner, so a `y` of 0 stands the box where the cell stands.
/// [`Sprite::on_feet`] makes such a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hitbox {
    /// Pixels to the right.
    pub x: i16,
    /// Pixels down.
    pub y: i16,
    /// The width.
    pub w: i16,
    /// The height.
    pub h: i16,
}

impl Hitbox {
    /// `rect`, cut to 16 bits.
    #[inline]
    pub(crate) fn of(Rect { x, y, w, h }: Rect) -> Self {
        Self { x: x as i16, y: y as i16, w: w as i16, h: h as i16 }
    }

    #[inline(always)]
    pub(crate) fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }
}

/// The size and pivot of a cell as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellShape {
    size: I16Vec2,
    /// [`NO_PIVOT`] stands for none, since an `Option` would make every sprite four bytes larger.
    pivot: I16Vec2,
}

const NO_PIVOT: I16Vec2 = I16Vec2::MIN;

impl CellShape {
    pub const NONE: Self = Self { size: I16Vec2::ZERO, pivot: NO_PIVOT };

    pub fn new(size: Size, pivot: Option<Point>) -> Self {
        let narrow = |value: i32, least: i16| value.clamp(least.into(), i16::MAX.into()) as i16;
        let pair = |x, y, least| I16Vec2::new(narrow(x, least), narrow(y, least));
        let pivot = pivot.map_or(NO_PIVOT, |Point { x, y }| pair(x, y, -i16::MAX));
        Self { size: pair(size.w, size.h, 0), pivot }
    }

    #[inline(never)]
    fn of(sheet: SheetRef, image: u16) -> Self {
        Self::new(sheet.size_of(image).unwrap_or(sheet.cell_size()), sheet.pivot(image))
    }

    #[inline(always)]
    fn size(self) -> Size {
        Size::new(self.size.x.into(), self.size.y.into())
    }

    #[inline(always)]
    fn has_pivot(self) -> bool {
        self.pivot.x != NO_PIVOT.x
    }
}

impl Sprite {
    /// The size of its cell as drawn, which is 0 by 0 while its slot is empty.
    ///
    /// The list looks the cell up when the sprite is spawned, animates, collides and settles.
    #[inline]
    pub fn size(&self) -> Size {
        let Size { w, h } = self.cell.size();
        let is_turned =
            self.flags.contains(Flags::ROTATE_RIGHT) != self.flags.contains(Flags::ROTATE_LEFT);
        if is_turned { Size::new(h, w) } else { Size::new(w, h) }
    }

    /// The middle of its cell, or of its hitbox if it has no cell.
    pub fn center(&self) -> Vec2 {
        self.center_at(self.position)
    }

    /// Where its [middle](Self::center) would be if it were at `position`.
    pub(crate) fn center_at(&self, position: Vec2) -> Vec2 {
        let Rect { x, y, w, h } =
            if self.has_cell() { self.local_cell() } else { self.local_hitbox() };
        position + position_of(x, y) + position_of(w, h) * 0.5
    }

    /// The pixels that collide, measured from the pixel that holds the position.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn local_hitbox(&self) -> Rect {
        let Some(hitbox) = self.hitbox else { return self.local_cell() };
        let mut rect = hitbox.rect();
        if self.flags.contains(Flags::FACE_LEFT) && self.has_cell() {
            // It is mirrored about the pivot, or else about the middle of the cell.
            let cell = if self.is_on_pivot() { Rect::ZERO } else { self.local_cell() };
            rect.x = 2 * cell.x + cell.w - rect.x - rect.w;
        }
        if self.flags.contains(Flags::ANCHOR) {
            rect.y -= rect.h;
        }
        rect
    }

    /// The pixels that collide: of the world, or of the screen if it is [fixed](Flags::FIXED).
    #[inline]
    pub fn world_hitbox(&self) -> Rect {
        let (local, at) = (self.local_hitbox(), pixel_at(self.position));
        Rect { x: at.x + local.x, y: at.y + local.y, ..local }
    }

    /// How its image is turned and mirrored.
    #[inline]
    pub fn orientation(&self) -> Orientation {
        // By arithmetic: in a crowd, branches on mirroring cannot be predicted.
        let bit = |flag| u8::from(self.flags.contains(flag));
        let flip = (bit(Flags::FLIP) ^ bit(Flags::FACE_LEFT)) * Orientation::FLIP.bits();
        let mirroring =
            Orientation::from_bits(flip | (bit(Flags::FLOP) * Orientation::FLOP.bits()));
        if !self.flags.intersects(TURNS) {
            return mirroring;
        }
        match self.flags & TURNS {
            Flags::ROTATE_RIGHT => Orientation::ROTATE_RIGHT.then(mirroring),
            Flags::ROTATE_LEFT => Orientation::ROTATE_LEFT.then(mirroring),
            _ => mirroring,
        }
    }

    /// The pixels that its image covers, measured from the pixel that holds the position.
    #[inline(always)]
    pub(crate) fn local_image(&self) -> Rect {
        let (cell, x, y) = (self.local_cell(), i32::from(self.offset.x), i32::from(self.offset.y));
        let x = if self.flags.contains(Flags::FACE_LEFT) { -x } else { x };
        Rect { x: cell.x + x, y: cell.y + y, ..cell }
    }

    #[inline(always)]
    pub(crate) fn has_cell(&self) -> bool {
        self.cell.size.x != 0
    }

    /// Copies its cell's shape from its slot, and says whether it has something to show.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn look_up_sheet(&mut self, slots: &Slots) -> bool {
        if self.slot == Slot::NONE && self.painter.is_some() {
            return self.has_cell();
        }
        let Some(sheet) = slots.get(self.slot) else {
            self.cell = CellShape::NONE;
            return false;
        };
        if sheet.is_uniform() {
            let Size { w, h } = sheet.cell_size();
            self.cell = CellShape { size: I16Vec2::new(w as i16, h as i16), pivot: NO_PIVOT };
        } else {
            self.cell = CellShape::of(sheet, self.image);
        }
        usize::from(self.image) < sheet.len() || self.painter.is_some()
    }

    #[inline(always)]
    fn is_on_pivot(&self) -> bool {
        self.cell.has_pivot() && !self.flags.intersects(ALIGNMENTS)
    }

    #[inline(always)]
    fn local_cell(&self) -> Rect {
        if self.flags.intersects(TURNS | ALIGNMENTS) || self.cell.has_pivot() {
            return self.aligned_cell();
        }
        self.cell.size().into()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn aligned_cell(&self) -> Rect {
        let Size { w, h } = self.size();
        if self.is_on_pivot() {
            // The pivot is a corner between pixels, and turns with the image.
            let pivot = Rect::new(self.cell.pivot.x.into(), self.cell.pivot.y.into(), 0, 0);
            let Rect { x, y, .. } = self.orientation().rect(pivot, self.cell.size());
            return Rect::new(-x, -y, w, h);
        }
        let (x, y) = if self.flags.contains(Flags::CENTERED) { (w / 2, h / 2) } else { (0, 0) };
        let y = if self.flags.contains(Flags::ANCHOR) { h } else { y };
        Rect::new(-x, -y, w, h)
    }
}
