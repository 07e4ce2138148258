//! A map as one level among the others of its world.

use bblit_bitmap::Point;
use bblit_pack::MapId;
use bblit_pack::map::Neighbour;
use glam::Vec2;

use super::TileMap;
use super::layer::near_pixel;
use crate::pixel::position_of;

impl TileMap {
    /// The level's name in LDtk. A Tiled map has none.
    pub fn name(&self) -> &str {
        self.data().name
    }

    /// Where its top left corner is in the editor, which for an LDtk level is its place in the
    /// world. Everything else about a map counts from that corner.
    pub fn origin(&self) -> Point {
        self.data().origin
    }

    /// The levels that touch or overlap it in LDtk, on any storey.
    pub fn neighbours(&self) -> impl Iterator<Item = Neighbour> + '_ {
        self.data().neighbours.into_iter()
    }

    /// The level on the same storey that has `position`, and where that position is in it. This
    /// is the level to load when the player walks off an edge.
    pub fn neighbour_at(&self, position: Vec2) -> Option<(MapId, Vec2)> {
        let (data, pixel) = (self.data(), near_pixel(position));
        let mut same_storey = data.neighbours.iter().filter(|level| level.depth == data.depth);
        let Neighbour { map, bounds, .. } =
            same_storey.find(|level| level.bounds.contains(pixel))?;
        Some((map, position - position_of(bounds.x, bounds.y)))
    }
}

#[cfg(test)]
mod tests {
    use bblit_bitmap::{Rect, Size};
    use bblit_pack::map::{ListBuf, Map};

    use super::*;

    #[test]
    fn walking_off_an_edge_leads_to_the_level_on_the_same_storey() {
        let bounds = Rect::new(-40, 8, 40, 16);
        let level = |id, depth| Neighbour { map: MapId::new(id), bounds, depth };
        let neighbours = ListBuf::from_iter([level(3, 0), level(4, 1)]);
        let stored = Map {
            size: Size::new(3, 3),
            tile_size: Size::new(8, 8),
            pixel_size: Some(Size::new(20, 24)),
            depth: 1,
            neighbours: neighbours.list(),
            ..Map::default()
        };
        let map = TileMap::new(stored.encode()).unwrap();
        assert_eq!(map.bounds(), Rect::new(0, 0, 20, 24));
        let arrival = (MapId::new(4), Vec2::new(39.5, 2.0));
        assert_eq!(map.neighbour_at(Vec2::new(-0.5, 10.0)), Some(arrival));
        assert_eq!(map.neighbour_at(Vec2::new(-0.5, 7.0)), None);
    }
}
