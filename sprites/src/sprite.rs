//! One sprite: plain data.

use bblit_bitmap::{Orientation, Point, Rect, Size};
use bblit_pack::script::Slot;
use glam::{I16Vec2, U16Vec2, Vec2};

use crate::animation::Playback;
use crate::pixel::{pixel_at, position_of};
use crate::{Flags, Painter, Recolor, Slots};

const TURNS: Flags = Flags::ROTATE_RIGHT.union(Flags::ROTATE_LEFT);

/// A rectangle of whole pixels, placed from a sprite's position. An empty one touches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hitbox {
    /// From the position to the left edge.
    pub x: i16,
    /// From the position to the top edge.
    pub y: i16,
    /// The width.
    pub w: i16,
    /// The height.
    pub h: i16,
}

/// One colour for all of a sprite's opaque pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// An index of the sheet's own palette, as scripts give.
    Sheet(u8),
    /// An entry of the screen palette, such as [`Slots::claim_color`] gives.
    Screen(u8),
}

/// Something that moves, animates, collides and is drawn. It lives in a [`Sprites`](crate::Sprites).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("BSprite", "BAnimSprite"))]
pub struct Sprite {
    /// Where it is, in pixels: the cell's top left, unless it is anchored or centred.
    pub position: Vec2,
    /// How far it moves on each tick.
    pub velocity: Vec2,
    /// Its switches.
    pub flags: Flags,
    /// Higher priorities are drawn over lower ones.
    #[doc(alias = "pri")]
    pub priority: i16,
    /// Where its sheet is loaded.
    #[doc(alias = "mBitmapSlot")]
    pub slot: Slot,
    /// Which cell of the sheet it shows.
    #[doc(alias = "mImageNumber")]
    pub image: u16,
    /// Moves the image, but not the hitbox.
    pub offset: I16Vec2,
    /// The part that collides; `None` is the whole cell.
    pub hitbox: Option<Hitbox>,
    /// What it is, as bits for other sprites' masks; see [`kind`](crate::kind).
    #[doc(alias = "type")]
    pub kind: u32,
    /// The kinds of sprite that it is told about.
    #[doc(alias = "cMask")]
    pub mask: u32,
    /// The kinds of all that it has been told about, until [taken](Self::take_hits).
    #[doc(alias = "cType")]
    pub hits: u32,
    /// Draws it as a silhouette. This overrides `recolor`.
    pub fill: Option<Fill>,
    /// Draws it through a table of colours.
    pub recolor: Option<Recolor>,
    /// Draws its cell with a hook, in place of its image.
    pub painter: Option<Painter>,
    /// Whatever the game likes.
    pub tag: u32,
    pub(crate) playback: Playback,
    /// The position before the last move, for interpolation.
    pub(crate) previous: Vec2,
    /// A copy of the slot's cell size, so that a sprite knows its own extent.
    pub(crate) cell_size: U16Vec2,
    pub(crate) reported_missing: bool,
}

#[cfg(target_pointer_width = "32")]
const _: () = assert!(size_of::<Sprite>() <= 96);

impl Sprite {
    /// A still sprite at the origin that shows image 0 of a slot and collides with nothing.
    pub fn new(slot: impl Into<Slot>) -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            flags: Flags::MOVE | Flags::ANIMATE | Flags::RENDER,
            priority: 0,
            slot: slot.into(),
            image: 0,
            offset: I16Vec2::ZERO,
            hitbox: None,
            kind: 0,
            mask: 0,
            hits: 0,
            fill: None,
            recolor: None,
            painter: None,
            tag: 0,
            playback: Playback::default(),
            previous: Vec2::ZERO,
            cell_size: U16Vec2::ZERO,
            reported_missing: false,
        }
    }

    /// A sprite with no sheet, which `painter` draws inside a cell of `size`.
    pub fn painted(painter: Painter, size: impl Into<Size>) -> Self {
        let (painter, cell_size) = (Some(painter), narrow(size.into()));
        Self { painter, cell_size, ..Self::new(Slot::NONE) }
    }

    /// A sprite with no image, only a hitbox: a trigger, or a wall.
    pub fn invisible(w: i16, h: i16) -> Self {
        Self::new(Slot::NONE).with_hitbox(0, 0, w, h).without_flags(Flags::RENDER)
    }

    /// Sets the position.
    #[must_use]
    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.teleport(Vec2::new(x, y));
        self
    }

    /// [`at`](Self::at), for a vector.
    #[must_use]
    pub fn with_position(self, position: Vec2) -> Self {
        self.at(position.x, position.y)
    }

    /// Sets the velocity.
    #[must_use]
    pub fn moving(self, vx: f32, vy: f32) -> Self {
        self.with_velocity(Vec2::new(vx, vy))
    }

    /// [`moving`](Self::moving), for a vector.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Removes it as soon as it is clipped.
    #[must_use]
    pub fn until_clipped(self) -> Self {
        self.with_flags(Flags::REMOVE_WHEN_CLIPPED)
    }

    /// Sets the image.
    #[must_use]
    pub fn showing(self, image: u16) -> Self {
        Self { image, ..self }
    }

    /// Makes the position the middle of the cell.
    #[must_use]
    pub fn centered(self) -> Self {
        self.with_flags(Flags::CENTERED)
    }

    /// Takes part in collisions as `kind`, and is told about the kinds in `mask`.
    #[must_use]
    pub fn colliding(self, kind: u32, mask: u32) -> Self {
        Self { kind, mask, ..self.with_flags(Flags::CHECK) }
    }

    /// Sets the tag.
    #[must_use]
    pub fn tagged(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Sets the priority.
    #[must_use]
    pub fn with_priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }

    /// Sets the hitbox.
    #[must_use]
    pub fn with_hitbox(self, x: i16, y: i16, w: i16, h: i16) -> Self {
        Self { hitbox: Some(Hitbox { x, y, w, h }), ..self }
    }

    /// Turns `flags` on, and leaves the others.
    #[must_use]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// Turns `flags` off, and leaves the others.
    #[must_use]
    pub fn without_flags(self, flags: Flags) -> Self {
        Self { flags: self.flags - flags, ..self }
    }

    /// Moves it so that interpolated drawing shows nothing in between.
    pub fn teleport(&mut self, position: Vec2) {
        (self.position, self.previous) = (position, position);
    }

    /// Faces left if `dx` is negative and right if it is positive; 0 changes nothing.
    pub fn face(&mut self, dx: f32) {
        if dx != 0.0 {
            self.flags.set(Flags::FACE_LEFT, dx < 0.0);
        }
    }

    /// Returns the hits and clears them.
    pub fn take_hits(&mut self) -> u32 {
        core::mem::take(&mut self.hits)
    }

    /// Whether its image missed every viewport when the list last settled.
    #[doc(alias = "Clipped")]
    pub fn is_clipped(&self) -> bool {
        self.flags.contains(Flags::CLIPPED)
    }

    /// The size of its cell as drawn, which is 0 by 0 while its slot is empty.
    ///
    /// The list looks the size up when the sprite is spawned, and when it collides and settles.
    #[inline]
    pub fn size(&self) -> Size {
        let U16Vec2 { x: w, y: h } = self.cell_size;
        if self.is_turned() { Size::new(h.into(), w.into()) } else { Size::new(w.into(), h.into()) }
    }

    /// The middle of its cell, or of its hitbox if it has no cell.
    pub fn center(&self) -> Vec2 {
        let Rect { x, y, w, h } =
            if self.cell_size == U16Vec2::ZERO { self.local_hitbox() } else { self.local_cell() };
        self.position + position_of(x, y) + position_of(w, h) / 2.0
    }

    /// The pixels that collide, measured from the pixel that holds the position.
    #[inline(always)]
    pub fn local_hitbox(&self) -> Rect {
        let cell = self.local_cell();
        let Some(Hitbox { x, y, w, h }) = self.hitbox else { return cell };
        let [mut x, mut y, w, h] = [x, y, w, h].map(i32::from);
        if self.flags.contains(Flags::FACE_LEFT) && cell.w > 0 {
            x = 2 * cell.x + cell.w - x - w;
        }
        if self.flags.contains(Flags::ANCHOR) {
            y -= h;
        }
        Rect::new(x, y, w, h)
    }

    /// The pixels of the world that collide.
    #[inline(always)]
    pub fn world_hitbox(&self) -> Rect {
        place(self.local_hitbox(), pixel_at(self.position))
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

    /// Makes one tick's move.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.previous = self.position;
        if self.flags.contains(Flags::MOVE) {
            self.position += self.velocity;
        }
    }

    /// The pixels that its image covers, measured from `camera`.
    #[inline(always)]
    pub(crate) fn image_rect(&self, camera: Vec2) -> Rect {
        let (x, y) = (i32::from(self.offset.x), i32::from(self.offset.y));
        let offset = position_of(if self.flags.contains(Flags::FACE_LEFT) { -x } else { x }, y);
        place(self.local_cell(), pixel_at(self.position + offset - camera))
    }

    /// Copies the cell size from its slot, and says whether it has something to show.
    #[inline(always)]
    pub(crate) fn look_up_sheet(&mut self, slots: &Slots) -> bool {
        if self.slot == Slot::NONE && self.painter.is_some() {
            return true;
        }
        let (Size { w, h }, cells) = slots.grid(self.slot);
        self.cell_size = U16Vec2::new(w as u16, h as u16);
        usize::from(self.image) < cells || self.painter.is_some()
    }

    #[inline]
    fn is_turned(&self) -> bool {
        self.flags.contains(Flags::ROTATE_RIGHT) != self.flags.contains(Flags::ROTATE_LEFT)
    }

    #[inline(always)]
    fn local_cell(&self) -> Rect {
        if !self.flags.intersects(TURNS | Flags::CENTERED | Flags::ANCHOR) {
            return Rect::new(0, 0, self.cell_size.x.into(), self.cell_size.y.into());
        }
        let Size { w, h } = self.size();
        let (x, y) = if self.flags.contains(Flags::CENTERED) { (w / 2, h / 2) } else { (0, 0) };
        let y = if self.flags.contains(Flags::ANCHOR) { h } else { y };
        Rect::new(-x, -y, w, h)
    }
}

#[inline]
fn place(local: Rect, at: Point) -> Rect {
    Rect::new(at.x + local.x, at.y + local.y, local.w, local.h)
}

#[inline]
fn narrow(size: Size) -> U16Vec2 {
    U16Vec2::from([size.w, size.h].map(|side| side.clamp(0, i16::MAX.into()) as u16))
}
