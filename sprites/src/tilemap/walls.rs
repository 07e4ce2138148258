//! Finding the first wall in a box's way.

use bblit_bitmap::{Point, Size};
use bblit_pack::map::Attributes;

use super::TileMap;
use super::layer::Layer;
use crate::bounds::Bounds;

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

/// A box's move along one axis.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// Where the box starts.
    pub from: Bounds,
    /// 0 is across, and 1 is down.
    pub axis: usize,
    /// Whether it goes toward larger coordinates.
    pub forward: bool,
    /// How many pixels it would go.
    pub distance: i32,
    /// The attributes of the tiles that stop it.
    pub blockers: Attributes,
}

/// What stops a [`Sweep`].
#[derive(Clone, Copy)]
pub struct Wall {
    /// How far the box can go before it touches.
    pub gap: i32,
    /// Those of all the tiles that it then touches.
    pub attributes: Attributes,
}

impl Sweep {
    /// The side of the box that leads.
    pub fn side(&self) -> Sides {
        Sides::from_bits_retain(1 << (2 * self.axis + usize::from(self.forward)))
    }

    /// Where that side is.
    #[inline(always)]
    fn front(&self) -> i32 {
        let span = self.from.span(self.axis);
        if self.forward { span.end } else { span.start }
    }

    #[inline(always)]
    fn is_stopped_by(&self, attributes: Attributes) -> bool {
        match attributes.contains(Attributes::ONE_WAY) {
            true => self.forward && self.axis == 1 && self.blockers.contains(Attributes::ONE_WAY),
            false => attributes.intersects(self.blockers),
        }
    }
}

impl TileMap {
    /// The nearest tile or edge of the map that cuts `sweep` short. Only a tile that is wholly ahead
    /// of the box counts, so one that the box is already in does not hold it.
    #[inline]
    pub(super) fn first_wall(&self, sweep: &Sweep) -> Option<Wall> {
        if sweep.distance <= 0 {
            return None;
        }
        // Most moves stay between two lines of the map's grid, and so can meet nothing.
        let side = if sweep.axis == 0 { self.tile_size.w } else { self.tile_size.h };
        let to_line = if sweep.forward { -sweep.front() } else { sweep.front() } & (side - 1);
        if to_line >= sweep.distance && self.walls_share_a_grid() {
            return None;
        }
        self.search_for_wall(sweep)
    }

    /// Whether every wall lies on the lines of the map's own cells, whose sides are powers of two.
    #[inline(always)]
    fn walls_share_a_grid(&self) -> bool {
        self.shared_grid.get().unwrap_or_else(|| self.check_grid())
    }

    #[inline(never)]
    fn check_grid(&self) -> bool {
        let Size { w, h } = self.tile_size;
        let is_on_grid = |x: i32, y: i32| x & (w - 1) == 0 && y & (h - 1) == 0;
        let mut layers = self.layers.iter().filter(|it| it.settings.collides && it.has_cells());
        // Only a power of two has no bit in common with the number before it.
        let is_shared = is_on_grid(w, h)
            && is_on_grid(self.bounds.w, self.bounds.h)
            && layers.all(|layer| {
                let (corner, cell) = (layer.world_corner(), layer.tile_size());
                is_on_grid(corner.x | cell.w, corner.y | cell.h)
            });
        self.shared_grid.set(Some(is_shared));
        is_shared
    }

    #[inline(never)]
    fn search_for_wall(&self, sweep: &Sweep) -> Option<Wall> {
        // With no attributes, this only says how far to look.
        let mut nearest = Wall { gap: sweep.distance - 1, attributes: Attributes::empty() };
        let mut wraps = false;
        for layer in self.layers.iter().filter(|layer| layer.settings.collides) {
            wraps |= layer.wraps(sweep.axis);
            if layer.has_cells() {
                self.look_in_layer(layer, sweep, &mut nearest);
            }
        }

        let length = if sweep.axis == 0 { self.bounds.w } else { self.bounds.h };
        let gap = if sweep.forward { length - sweep.front() } else { sweep.front() };
        if (0..=nearest.gap).contains(&gap)
            && !wraps
            && self.solid_edges.contains(sweep.side())
            && sweep.is_stopped_by(Attributes::SOLID)
        {
            nearest.add(gap, Attributes::SOLID);
        }
        (!nearest.attributes.is_empty()).then_some(nearest)
    }

    /// Goes through the lines of cells ahead of the box, as far as `nearest`. Most moves reach none.
    #[inline(always)]
    fn look_in_layer(&self, layer: &Layer, sweep: &Sweep, nearest: &mut Wall) {
        let (axis, other_axis) = (sweep.axis & 1, !sweep.axis & 1);
        let corner = layer.world_corner();
        let (corner, other_corner) =
            if axis == 0 { (corner.x, corner.y) } else { (corner.y, corner.x) };
        let (along, front) = (&layer.axes[axis], sweep.front() - corner);
        let (mut line, mut gap, step) = if sweep.forward {
            let line = along.cell_at(front - 1) + 1;
            (line, line * along.side - front, 1)
        } else {
            let line = along.cell_at(front) - 1;
            (line, front - (line + 1) * along.side, -1)
        };
        if gap > nearest.gap {
            return;
        }

        let span = sweep.from.span(other_axis);
        let beside =
            layer.cells_along(other_axis, span.start - other_corner..span.end - other_corner);
        let beside = layer.axes[other_axis].once_round(beside);
        while gap <= nearest.gap {
            for n in beside.clone() {
                let cell = if axis == 0 { Point::new(line, n) } else { Point::new(n, line) };
                let tile = layer.get(&self.bytes, cell);
                if !tile.is_none()
                    && let attributes = self.attributes_of(tile, layer)
                    && sweep.is_stopped_by(attributes)
                {
                    nearest.add(gap, attributes);
                }
            }
            (line, gap) = (line + step, gap + along.side);
        }
    }
}

impl Wall {
    /// Takes in something that is no further away.
    fn add(&mut self, gap: i32, attributes: Attributes) {
        let others = if gap == self.gap { self.attributes } else { Attributes::empty() };
        *self = Self { gap, attributes: others | attributes };
    }
}
