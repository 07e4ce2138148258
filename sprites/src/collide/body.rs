//! A sprite as collisions see it.

use bblit_bitmap::Point;

use crate::Flags;
use crate::arena::Entry;
use crate::bounds::Bounds;
use crate::pixel::{is_in_world, pixel_at};

/// A hitbox in the world. The default, which has no width, takes no part.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub left: i32,
    pub top: i32,
    pub w: u16,
    pub h: u16,
    pub kind: u32,
    pub mask: u32,
    /// Its sprite's, so that it can give that sprite's id.
    pub generation: u32,
}

impl Body {
    /// `None` if the hitbox is empty or outside the world. A fixed sprite's is moved by
    /// `world_under_screen`.
    #[inline(always)]
    pub fn of(entry: &Entry, world_under_screen: Point) -> Option<Self> {
        let sprite = &entry.sprite;
        let (mut at, hitbox) = (pixel_at(sprite.position), sprite.local_hitbox());
        if sprite.flags.contains(Flags::FIXED) && is_in_world(at) {
            at = at + world_under_screen;
        }
        (is_in_world(at) && !hitbox.is_empty()).then(|| Self {
            left: at.x + hitbox.x,
            top: at.y + hitbox.y,
            w: hitbox.w as u16,
            h: hitbox.h as u16,
            kind: sprite.kind,
            mask: sprite.mask,
            generation: entry.generation,
        })
    }

    #[inline(always)]
    pub fn takes_part(&self) -> bool {
        self.w != 0
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let Self { left, top, w, h, .. } = *self;
        Bounds { left, top, right: left + i32::from(w), bottom: top + i32::from(h) }
    }
}

/// What a search looks for: the bodies that overlap `bounds` and have a kind in `mask`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seeker {
    pub bounds: Bounds,
    pub mask: u32,
    /// The index of the body that is asking, which is not to find itself.
    pub own_index: u32,
}

impl Seeker {
    #[inline(always)]
    pub fn for_body(index: u32, body: &Body) -> Self {
        Self { bounds: body.bounds(), mask: body.mask, own_index: index }
    }

    pub fn for_area(bounds: Bounds, mask: u32) -> Self {
        Self { bounds, mask, own_index: u32::MAX }
    }

    #[inline(always)]
    pub fn finds(&self, index: u32, body: &Body) -> bool {
        // In a crowd none of these can be predicted, so they are joined without branches.
        (body.kind & self.mask != 0)
            & body.bounds().overlaps(&self.bounds)
            & (index != self.own_index)
    }
}
