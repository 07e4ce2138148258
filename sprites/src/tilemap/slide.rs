//! Moving a box through a map until walls, floors and ceilings stop it.

use core::ops::Range;

use bblit_bitmap::{Point, Rect};
use bblit_pack::map::Attributes;
use glam::Vec2;

use super::TileMap;
use super::layer::near_pixel;
use super::walls::{Sides, Sweep};
use crate::bounds::Bounds;
use crate::pixel::{ceil, floor, is_in_world, is_zero, ordered, pixel_at};
use crate::{Hitbox, Sprite};

/// The farthest that one move goes along an axis. It bounds the time that a wild velocity takes.
const MAX_MOVE: f32 = 32_768.0;

/// How a move through a map ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    /// Where the mover is now.
    pub position: Vec2,
    /// The sides that ran into something.
    pub blocked: Sides,
    /// The attributes of the tiles that they ran into.
    pub touched: Attributes,
}

impl Slide {
    /// Whether it came down on a floor.
    pub fn on_floor(&self) -> bool {
        self.blocked.contains(Sides::BOTTOM)
    }

    /// Whether it ran into a wall on either side.
    pub fn on_wall(&self) -> bool {
        self.blocked.intersects(Sides::LEFT | Sides::RIGHT)
    }
}

impl TileMap {
    /// Moves a sprite by its velocity as far as solid and one-way tiles and the map's
    /// [edges](Self::solid_edges) allow, and zeroes the part of the velocity that was blocked.
    ///
    /// From then on the sprite list leaves moving it to this: [`MOVE`](crate::Flags::MOVE) is cleared,
    /// and a move that the list has made on this tick is taken back.
    ///
    /// A hitbox that has grown or [turned](Sprite::face) into a wall pushes the sprite back from it.
    /// Where there is no room for that, the part of it that fits is what meets the walls.
    pub fn move_sprite(&self, sprite: &mut Sprite) -> Slide {
        self.move_sprite_against(sprite, Attributes::SOLID | Attributes::ONE_WAY)
    }

    /// As [`move_sprite`](Self::move_sprite), but only tiles with any of `blockers` are in the
    /// way. Leave out [`Attributes::ONE_WAY`] to drop through a platform.
    pub fn move_sprite_against(&self, sprite: &mut Sprite, blockers: Attributes) -> Slide {
        sprite.take_over_moving();
        let mut hitbox = sprite.local_hitbox();
        let old = sprite.clear_box.rect();
        if hitbox != old && !hitbox.is_empty() && !old.is_empty() {
            hitbox = self.make_way(&mut sprite.position, old, hitbox, blockers);
        }
        sprite.clear_box = Hitbox::of(hitbox);

        let slide = self.slide(hitbox, sprite.position, sprite.velocity, blockers);
        sprite.position = slide.position;
        if slide.on_wall() {
            sprite.velocity.x = 0.0;
        }
        if slide.blocked.intersects(Sides::TOP | Sides::BOTTOM) {
            sprite.velocity.y = 0.0;
        }
        slide
    }

    /// Moves `hitbox`, which is placed from floor(`position`), by `motion`. It stops against tiles
    /// with any of `blockers`, and slides along them.
    ///
    /// No speed passes through a tile, and a tile that the box already overlaps does not hold it.
    /// A move is cut to 32,768 pixels along each axis, and NaN is no move. The cost follows the
    /// cells that are crossed.
    pub fn slide(&self, hitbox: Rect, position: Vec2, motion: Vec2, blockers: Attributes) -> Slide {
        let motion = [limited(motion.x), limited(motion.y)];
        // Moving one axis and then the other could go round a wall, so no step is over a cell.
        let cells = |motion: f32, side: i32| match floor(motion.abs()) {
            pixels if pixels < side || self.layers.is_empty() => 0,
            pixels => pixels / side,
        };
        let steps = 1 + cells(motion[0], self.tile_size.w).max(cells(motion[1], self.tile_size.h));

        let mut slide = Slide { position, ..Slide::default() };
        let mut is_moving = [!is_zero(motion[0]), !is_zero(motion[1])];
        for step in 1..=steps {
            for axis in 0..2 {
                if is_moving[axis] {
                    let so_far = match step == steps {
                        true => motion[axis],
                        false => motion[axis] * (step as f32 / steps as f32),
                    };
                    let target = position[axis] + so_far;
                    is_moving[axis] = self.step(&mut slide, hitbox, axis, target, blockers);
                }
            }
        }
        slide
    }

    /// Moves along one axis to `target`, and says whether it got there.
    #[inline]
    fn step(
        &self,
        slide: &mut Slide,
        hitbox: Rect,
        axis: usize,
        target: f32,
        blockers: Attributes,
    ) -> bool {
        let forward = ordered(target) > ordered(slide.position[axis]);
        let pixel = pixel_at(slide.position);
        let start = if axis == 0 { pixel.x } else { pixel.y };
        // Rounding away from the start finds the floor under a box that is falling by a fraction.
        let distance = if forward { ceil(target) - start } else { start - floor(target) };
        let distance = if hitbox.is_empty() || !is_in_world(pixel) { 0 } else { distance };

        let sweep =
            Sweep { from: Bounds::of(hitbox.translated(pixel)), axis, forward, distance, blockers };
        let Some(wall) = self.first_wall(&sweep) else {
            slide.position[axis] = target;
            return true;
        };
        slide.position[axis] = if forward { start + wall.gap } else { start - wall.gap } as f32;
        slide.blocked |= sweep.side();
        slide.touched |= wall.attributes;
        false
    }

    /// Changes a box from `old`, which is clear of the walls, to `new`. It moves `position` as far
    /// as it takes to keep the box clear, and returns as much of `new` as there is room for.
    #[inline(never)]
    fn make_way(&self, position: &mut Vec2, old: Rect, new: Rect, blockers: Attributes) -> Rect {
        let pixel = near_pixel(*position);
        let (mut clear, mut new) = (Bounds::placed(old, pixel), Bounds::placed(new, pixel));
        for axis in 0..2 {
            clear = clear.with_span(axis, nearest_part(clear.span(axis), new.span(axis)));
        }
        let mut pixel = [pixel.x, pixel.y];
        for axis in 0..2 {
            let (have, want) = (clear.span(axis), new.span(axis));
            let distance = (have.start - want.start).max(0) + (want.end - have.end).max(0);
            let room = |forward| {
                let sweep = Sweep { from: clear, axis, forward, distance, blockers };
                self.first_wall(&sweep).map_or(distance, |wall| wall.gap)
            };
            let free = have.start - room(false)..have.end + room(true);

            let push = least_shift(&want, &free);
            if push != 0 {
                pixel[axis] += push;
                position[axis] = pixel[axis] as f32;
            }
            new = new.with_span(axis, want.start + push..want.end + push);
            clear = clear.with_span(axis, nearest_part(free, new.span(axis)));
        }
        clear.rect().translated(-Point::new(pixel[0], pixel[1]))
    }
}

/// A move along one axis, held within [`MAX_MOVE`].
#[inline(always)]
fn limited(motion: f32) -> f32 {
    match motion.abs().to_bits() {
        bits if bits <= MAX_MOVE.to_bits() => motion,
        bits if bits <= f32::INFINITY.to_bits() => MAX_MOVE.copysign(motion),
        _ => 0.0,
    }
}

/// The least that `moved` has to shift for the shorter of the two to lie within the longer.
fn least_shift(moved: &Range<i32>, fixed: &Range<i32>) -> i32 {
    let (a, b) = (fixed.start - moved.start, fixed.end - moved.end);
    0.clamp(a.min(b), a.max(b))
}

/// The part of `span` that is nearest to `wanted` and no longer than it.
fn nearest_part(span: Range<i32>, wanted: Range<i32>) -> Range<i32> {
    let shift = least_shift(&wanted, &span);
    span.start.max(wanted.start + shift)..span.end.min(wanted.end + shift)
}
