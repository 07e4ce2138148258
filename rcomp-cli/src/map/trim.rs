//! Leaving out the tiles that a map does not use.

use crate::source::map::{Map, Picture, Shape, Tile, TileKind, Tileset, ids_shown_by};

/// Keeps the tiles that are in a cell or an object or have a class, and their animations' frames.
/// Their ids stay as they are. No other map may draw from `tilesets`.
pub fn keep_used_tiles(map: &mut Map, tilesets: &mut Vec<Tileset>) {
    let kept = used_ids(map);
    let mut tiles = vec![TileKind::default(); kept.last().map_or(0, |&id| id as usize + 1)];
    let mut frames = vec![Vec::new(); tilesets.len()];
    for id in kept.into_iter().map(|id| id as usize) {
        tiles[id] = std::mem::take(&mut map.tiles[id]);
        if let Some(Picture { tileset, frame }) = tiles[id].picture {
            frames[tileset].push((id, frame));
        }
    }

    let old = std::mem::take(tilesets).into_iter().zip(frames);
    for (tileset, frames) in old.filter(|(_, frames)| !frames.is_empty()) {
        for (&(id, _), frame) in frames.iter().zip(0..=u16::MAX) {
            tiles[id].picture = Some(Picture { tileset: tilesets.len(), frame });
        }
        let image = tileset.image.select(frames.iter().map(|&(_, frame)| frame.into()));
        tilesets.push(Tileset { image, ..tileset });
    }
    map.tiles = tiles;
}

fn used_ids(map: &Map) -> Vec<u32> {
    let in_cells = map.layers.iter().flat_map(|layer| layer.cells.iter().copied());
    let objects = map.layers.iter().flat_map(|layer| &layer.objects);
    let in_objects = objects.filter_map(|object| match object.shape {
        Shape::Tile(tile) => Some(tile),
        _ => None,
    });
    // A game finds these with `tile_of_class`, to put them in the map as it runs.
    let has_class = |tile: &TileKind| tile.details.as_ref().is_some_and(|it| !it.class.is_empty());
    let with_class = (0..).zip(&map.tiles).filter(|(_, tile)| has_class(tile));
    let with_class = with_class.map(|(id, _)| Tile::new(id));
    ids_shown_by(in_cells.chain(in_objects).chain(with_class), &map.tiles)
}
