//! One sprite: plain data.

use bblit_bitmap::Size;
use bblit_pack::script::Slot;
use glam::{I16Vec2, Vec2};

use crate::animation::Playback;
use crate::pixel::is_zero;
use crate::placement::CellShape;
use crate::{Flags, Hitbox, Painter, Recolor};

/// One colour for all of a sprite's opaque pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// An index of the sheet's own palette, as scripts give.
    Sheet(u8),
    /// An entry of the screen palette, as from [`claim_color`](crate::Slots::claim_color).
    Screen(u8),
}

/// Something that moves, animates, collides and is drawn. It lives in a [`Sprites`](crate::Sprites).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("BSprite", "BAnimSprite"))]
pub struct Sprite {
    /// Where it is, in pixels: the cell's top left, or its pivot if it has one, unless the sprite is
    /// anchored or centred.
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
    /// A copy from its sheet, so that a sprite knows its own extent.
    pub(crate) cell: CellShape,
    /// The box that a map last kept out of its walls, from the position's pixel to its top left.
    pub(crate) clear_box: Hitbox,
    /// The [`position_digest`](Self::position_digest) after the list's last move, or 0 for no move.
    list_moved_to: u8,
    pub(crate) reported_missing: bool,
}

#[cfg(target_pointer_width = "32")]
const _: () = assert!(size_of::<Sprite>() <= 104);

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
            cell: CellShape::NONE,
            clear_box: Hitbox { x: 0, y: 0, w: 0, h: 0 },
            list_moved_to: 0,
            reported_missing: false,
        }
    }

    /// A sprite with no sheet, which `painter` draws inside a cell of `size`.
    pub fn painted(painter: Painter, size: impl Into<Size>) -> Self {
        let (painter, cell) = (Some(painter), CellShape::new(size.into(), None));
        Self { painter, cell, ..Self::new(Slot::NONE) }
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

    /// Removes it as soon as it is out of view.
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

    /// Makes the position the middle of the cell's bottom edge, and puts a hitbox of `w` by `h`
    /// round the feet there.
    #[must_use]
    pub fn on_feet(self, w: i16, h: i16) -> Self {
        self.with_flags(Flags::ANCHOR | Flags::CENTERED).with_hitbox(-w / 2, 0, w, h)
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
        self.clear_box = Hitbox::of(self.local_hitbox());
    }

    /// Faces left if `dx` is negative and right if it is positive; 0 changes nothing.
    pub fn face(&mut self, dx: f32) {
        if !is_zero(dx) {
            self.flags.set(Flags::FACE_LEFT, dx.is_sign_negative() && !dx.is_nan());
        }
    }

    /// Hides it or shows it again. Its script goes on meanwhile, and does not undo this.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.flags.set(Flags::HIDDEN, is_hidden);
    }

    /// Whether neither the game nor its script has hidden it.
    #[inline(always)]
    pub fn is_shown(&self) -> bool {
        self.flags & (Flags::RENDER | Flags::HIDDEN) == Flags::RENDER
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

    /// Makes one tick's move.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.previous = self.position;
        self.list_moved_to = 0;
        let is_still = is_zero(self.velocity.x) && is_zero(self.velocity.y);
        if self.flags.contains(Flags::MOVE) && !is_still {
            self.position += self.velocity;
            self.list_moved_to = self.position_digest();
        }
    }

    /// Stops the list from moving it. A move that the list has made on this tick is taken back,
    /// unless the game has put the sprite somewhere else since.
    pub(crate) fn take_over_moving(&mut self) {
        let moved_to = core::mem::take(&mut self.list_moved_to);
        if self.flags.contains(Flags::MOVE) && moved_to == self.position_digest() {
            self.position = self.previous;
        }
        self.flags.remove(Flags::MOVE);
    }

    /// A byte that is never 0, and tells nearly any two positions apart. A copy would take eight.
    #[inline(always)]
    fn position_digest(&self) -> u8 {
        let mixed = self.position.x.to_bits() ^ self.position.y.to_bits().rotate_left(13);
        ((mixed.wrapping_mul(0x9e37_79b9) >> 24) as u8).max(1)
    }
}
