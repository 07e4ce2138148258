//! A window on the world.

use bblit_bitmap::{Point, Rect, Size};
use glam::Vec2;

use crate::pixel::{between, is_one, pixel_at, position_of};
use crate::projection::Projection;
use crate::{Flags, Sprite, fixed};

/// A rectangle of the screen, and the part of the world that it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "BViewPort")]
pub struct Viewport {
    /// Its place on the screen.
    pub rect: Rect,
    /// The point of the world at its top left.
    #[doc(alias("mWorldX", "mWorldY"))]
    pub camera: Vec2,
    /// The part of the world that following and centring keep it inside.
    pub bounds: Option<Rect>,
    /// The camera when the tick began, for interpolation.
    previous: Option<Vec2>,
    /// How much of the last tick it does not show yet, in [fixed point](fixed).
    lag: i32,
}

impl Viewport {
    /// A viewport with the world's origin at its top left, and no bounds.
    pub const fn new(rect: Rect) -> Self {
        Self { rect, camera: Vec2::ZERO, bounds: None, previous: None, lag: 0 }
    }

    /// Puts `point` in the middle, or as near as the bounds allow.
    ///
    /// Bounds that are smaller than the viewport are shown in the middle of it.
    pub fn center_on(&mut self, point: Vec2) {
        let size = self.size();
        self.camera = point - size * 0.5;
        if let Some(Rect { x, y, w, h }) = self.bounds {
            let slack = position_of(w, h) - size;
            let first = position_of(x, y) + (slack * 0.5).min(Vec2::ZERO);
            self.camera = self.camera.max(first).min(first + slack.max(Vec2::ZERO));
        }
    }

    /// Keeps `sprite` in the middle, as far as the bounds allow.
    pub fn follow(&mut self, sprite: &Sprite) {
        self.follow_within(sprite, Size::new(0, 0));
    }

    /// Moves just enough to keep the middle of `sprite` in a central box of size `dead_zone`.
    pub fn follow_within(&mut self, sprite: &Sprite, dead_zone: impl Into<Size>) {
        let Size { w, h } = dead_zone.into();
        // The camera goes by whole pixels, and with the sprite's own pixel. Rounding the two apart
        // would shake the sprite by a pixel as it moves.
        let Point { x, y } = pixel_at(sprite.position);
        let target = sprite.center_at(position_of(x, y));
        let reach = position_of(w, h) * 0.5;
        self.center_on((self.camera + self.size() * 0.5).max(target - reach).min(target + reach));
        let Point { x, y } = pixel_at(self.camera);
        self.camera = position_of(x, y);
    }

    /// Remembers the camera, for [`between`](Self::between). Calling it again after moving the
    /// camera makes that move a cut.
    pub fn begin_tick(&mut self) {
        self.previous = Some(self.camera);
    }

    /// The viewport as it was after `fraction` (0 to 1) of the last tick.
    #[must_use]
    pub fn between(&self, fraction: f32) -> Self {
        if is_one(fraction) {
            return Self { previous: None, lag: 0, ..*self };
        }
        let camera = between(self.previous.unwrap_or(self.camera), self.camera, fraction);
        Self { camera, previous: None, lag: fixed::ONE - fixed::share(fraction), ..*self }
    }

    /// The pixel of the screen that shows `position`, which may be outside the viewport.
    pub fn to_screen(&self, position: Vec2) -> Point {
        self.projection().pixel(position)
    }

    /// The pixels of the screen that `sprite`'s hitbox covers, which may be outside the viewport.
    pub fn hitbox_on_screen(&self, sprite: &Sprite) -> Rect {
        match sprite.flags.contains(Flags::FIXED) {
            true => sprite.world_hitbox(),
            false => sprite.local_hitbox().translated(self.to_screen(sprite.position)),
        }
    }

    /// The point of the world under a pixel of the screen.
    pub fn to_world(&self, point: impl Into<Point>) -> Vec2 {
        let Point { x, y } = point.into();
        position_of(x, y) - position_of(self.rect.x, self.rect.y) + self.camera
    }

    /// The pixels of the world that it shows.
    pub fn visible(&self) -> Rect {
        Rect::at(-Projection::new(self.camera, Point::ZERO).pixel(Vec2::ZERO), self.rect.size())
    }

    pub(crate) fn projection(&self) -> Projection {
        Projection::new(self.camera, self.rect.top_left())
    }

    pub(crate) fn lag(&self) -> i32 {
        self.lag
    }

    fn size(&self) -> Vec2 {
        position_of(self.rect.w, self.rect.h)
    }
}
