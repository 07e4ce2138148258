//! Moving a box through a map until walls, floors and ceilings stop it.

use bblit_bitmap::{Point, Rect};
use bblit_pack::map::Attributes;
use glam::Vec2;

use super::TileMap;
use super::layer::near_pixel;
use crate::pixel::position_of;
use crate::{Flags, Sprite};

/// The farthest that one move goes along an axis. It bounds the time that a wild velocity takes.
const MAX_MOVE: f32 = 32_768.0;

bitflags::bitflags! {
    /// Sides of a moving box, or of a map.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Sides: u8 {
        /// Its left side.
        const LEFT = 1;
        /// Its right side.
        const RIGHT = 2;
        /// Its top, which meets ceilings.
        const TOP = 4;
        /// Its bottom, which meets floors.
        const BOTTOM = 8;
    }
}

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
    /// It clears [`Flags::MOVE`], so that the sprite list does not move the sprite as well. A sprite
    /// whose hitbox has swung into a wall, by [facing](Sprite::face) the other way, is pushed out.
    pub fn move_sprite(&self, sprite: &mut Sprite) -> Slide {
        self.move_sprite_against(sprite, Attributes::SOLID | Attributes::ONE_WAY)
    }

    /// As [`move_sprite`](Self::move_sprite), but only tiles with any of `blockers` are in the
    /// way. Leave out [`Attributes::ONE_WAY`] to drop through a platform.
    pub fn move_sprite_against(&self, sprite: &mut Sprite, blockers: Attributes) -> Slide {
        self.back_out_of_turn(sprite, blockers);
        let slide = self.slide(sprite.local_hitbox(), sprite.position, sprite.velocity, blockers);
        sprite.flags.remove(Flags::MOVE);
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
        let sane = |part: f32| if part.is_nan() { 0.0 } else { part.clamp(-MAX_MOVE, MAX_MOVE) };
        let motion = Vec2::new(sane(motion.x), sane(motion.y));
        // Moving one axis and then the other could go round a wall, so no step is over a cell.
        let cells = motion.abs() / position_of(self.tile_size.w, self.tile_size.h);
        let steps = if self.layers.is_empty() { 1 } else { cells.max_element() as u32 + 1 };

        let mut slide = Slide { position, ..Slide::default() };
        let mut moving = [motion.x != 0.0, motion.y != 0.0];
        for step in 1..=steps {
            let target = position + motion * (step as f32 / steps as f32);
            for axis in [Axis::X, Axis::Y] {
                let n = axis as usize;
                moving[n] = moving[n] && self.step(&mut slide, hitbox, axis, target[n], blockers);
            }
        }
        slide
    }

    /// Mirroring an off-centre hitbox moves it, so this makes that move again, against the walls.
    ///
    /// It sweeps only what the hitbox covers now, so a sprite that is clear of walls stays put.
    fn back_out_of_turn(&self, sprite: &mut Sprite, blockers: Attributes) {
        let hitbox = sprite.local_hitbox();
        let unturned = Sprite { flags: sprite.flags ^ Flags::FACE_LEFT, ..*sprite }.local_hitbox();
        let swing = (hitbox.x - unturned.x).min(hitbox.w).max(-hitbox.w);
        if swing == 0 {
            return;
        }
        let Point { x, y } = near_pixel(sprite.position);
        let mut slide = Slide { position: position_of(x - swing, y), ..Slide::default() };
        if !self.step(&mut slide, hitbox, Axis::X, x as f32, blockers) {
            sprite.position.x = slide.position.x;
        }
    }

    /// Moves along one axis to `target`, and says whether it got there.
    #[inline]
    fn step(
        &self,
        slide: &mut Slide,
        hitbox: Rect,
        axis: Axis,
        target: f32,
        blockers: Attributes,
    ) -> bool {
        let n = axis as usize;
        let forward = target > slide.position[n];
        // From here on the move is along x, and toward larger x.
        let upright = |rect| axis.along_x(rect, forward);
        let from = near_pixel(slide.position);
        let start = upright(hitbox.translated(from));
        // Rounding away from the start finds the floor under a box that is falling by a fraction.
        let signed = |value: i32| if forward { value } else { -value };
        let end = -near_pixel(Vec2::splat(if forward { -target } else { target })).x;
        let from = signed([from.x, from.y][n]);
        let swept = Rect { x: start.right(), w: end - from, ..start };

        let falling = forward && axis == Axis::Y;
        let blocks = |attributes: Attributes| match attributes.contains(Attributes::ONE_WAY) {
            true => falling && blockers.contains(Attributes::ONE_WAY),
            false => attributes.intersects(blockers),
        };
        let mut nearest = (i32::MAX, Attributes::empty());
        let side =
            [[Sides::LEFT, Sides::RIGHT], [Sides::TOP, Sides::BOTTOM]][n][usize::from(forward)];
        if !hitbox.is_empty() && !swept.is_empty() {
            let end_of_map = upright(self.bounds()).right();
            if (swept.x..swept.right()).contains(&end_of_map)
                && blocks(Attributes::SOLID)
                && self.is_closed(side, axis)
            {
                nearest = (end_of_map, Attributes::SOLID);
            }
            self.tiles_in(axis.restore(swept, forward)).for_each(|tile| {
                let edge = upright(tile.rect).x;
                if blocks(tile.attributes) && (swept.x..=nearest.0).contains(&edge) {
                    let others = if edge == nearest.0 { nearest.1 } else { Attributes::empty() };
                    nearest = (edge, others | tile.attributes);
                }
            });
        }

        let (edge, touched) = nearest;
        if touched.is_empty() {
            slide.position[n] = target;
            return true;
        }
        slide.position[n] = signed(from + (edge - swept.x)) as f32;
        slide.blocked |= side;
        slide.touched |= touched;
        false
    }

    fn is_closed(&self, side: Sides, axis: Axis) -> bool {
        let mut layers = self.layers.iter().map(|layer| &layer.settings);
        self.solid_edges.contains(side)
            && !layers.any(|layer| layer.collides && [layer.wrap_x, layer.wrap_y][axis as usize])
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// `rect` in a world turned so that a move along this axis goes to the right.
    #[inline]
    fn along_x(self, rect: Rect, forward: bool) -> Rect {
        mirrored(self.transposed(rect), !forward)
    }

    /// Undoes [`along_x`](Self::along_x).
    #[inline]
    fn restore(self, rect: Rect, forward: bool) -> Rect {
        self.transposed(mirrored(rect, !forward))
    }

    #[inline]
    fn transposed(self, rect: Rect) -> Rect {
        if self == Self::Y { Rect::new(rect.y, rect.x, rect.h, rect.w) } else { rect }
    }
}

#[inline]
fn mirrored(rect: Rect, mirror: bool) -> Rect {
    if mirror { Rect { x: rect.right().saturating_neg(), ..rect } } else { rect }
}
