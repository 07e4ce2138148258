//! A window on the world.

use bblit_bitmap::{Point, Rect, Size};
use glam::Vec2;

use crate::Sprite;
use crate::pixel::{between, pixel_at, position_of};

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
}

impl Viewport {
    /// A viewport with the world's origin at its top left, and no bounds.
    pub const fn new(rect: Rect) -> Self {
        Self { rect, camera: Vec2::ZERO, bounds: None, previous: None }
    }

    /// Puts `point` in the middle, or as near as the bounds allow.
    ///
    /// Bounds that are smaller than the viewport are shown in the middle of it.
    pub fn center_on(&mut self, point: Vec2) {
        let size = self.size();
        self.camera = point - size / 2.0;
        if let Some(Rect { x, y, w, h }) = self.bounds {
            let slack = position_of(w, h) - size;
            let first = position_of(x, y) + (slack / 2.0).min(Vec2::ZERO);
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
        let target = Sprite { position: position_of(x, y), ..*sprite }.center();
        let reach = position_of(w, h) / 2.0;
        self.center_on((self.camera + self.size() / 2.0).max(target - reach).min(target + reach));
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
        let camera = between(self.previous.unwrap_or(self.camera), self.camera, fraction);
        Self { camera, previous: None, ..*self }
    }

    /// The pixel of the screen that shows `position`, which may be outside the viewport.
    pub fn to_screen(&self, position: Vec2) -> Point {
        let Point { x, y } = pixel_at(position - self.camera);
        Point::new(x.saturating_add(self.rect.x), y.saturating_add(self.rect.y))
    }

    /// The point of the world under a pixel of the screen.
    pub fn to_world(&self, point: impl Into<Point>) -> Vec2 {
        let Point { x, y } = point.into();
        position_of(x, y) - position_of(self.rect.x, self.rect.y) + self.camera
    }

    /// The pixels of the world that it shows.
    pub fn visible(&self) -> Rect {
        let origin = pixel_at(-self.camera);
        Rect::new(-origin.x, -origin.y, self.rect.w, self.rect.h)
    }

    fn size(&self) -> Vec2 {
        position_of(self.rect.w, self.rect.h)
    }
}
