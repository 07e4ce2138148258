//! The ways to make a [`TileMap`].

use alloc::borrow::Cow;
use alloc::vec::Vec;

use bblit_bitmap::{Point, Size};
use bblit_pack::map::{self, Attributes, CellsBuf, ListBuf, Map, Tile, TileInfo, Tileset};
use bblit_pack::{MapId, SheetId};

use super::TileMap;
use super::layer::range_in;
use crate::{Error, Slots};

impl TileMap {
    /// Opens a map of the pack, and loads its [sheets](Self::sheets).
    ///
    /// A static pack's map is read in place, unless it is compressed.
    ///
    /// # Errors
    /// If the map is damaged, or its colours do not fit. Nothing is then loaded.
    pub fn load(slots: &mut Slots, id: MapId) -> Result<Self, Error> {
        let pack = slots.pack();
        let bytes = match (pack.storage(), pack.bytes(id)) {
            (&Cow::Borrowed(file), Ok(payload)) => Cow::Borrowed(&file[range_in(file, payload)]),
            _ => Cow::Owned(pack.load(id)?.bytes(pack).to_vec()),
        };
        let map = Self { source: Some((id, slots.revision())), ..Self::new(bytes)? };

        let new: Vec<_> = map.sheets().filter(|&sheet| !slots.is_loaded(sheet)).collect();
        let loaded = map.sheets().try_for_each(|sheet| slots.load(sheet).map(drop));
        loaded.inspect_err(|_| new.iter().for_each(|&sheet| slots.release(sheet)))?;
        Ok(map)
    }

    /// A map of one layer, for levels that are typed in or generated. It loads no sheets.
    ///
    /// `cells` holds rows of `columns` tile ids. Id 0 is no tile, and id n is cell n - 1 of
    /// `sheet`. The map knows the ids up to 255, or up to the highest in `cells`.
    ///
    /// # Errors
    /// If `cells` is not a whole number of rows, or a size is out of range.
    pub fn from_cells(
        sheet: SheetId,
        tile_size: impl Into<Size>,
        columns: usize,
        cells: &[u16],
        mut attributes: impl FnMut(u16) -> Attributes,
    ) -> Result<Self, Error> {
        let tile_size = tile_size.into();
        let grid =
            CellsBuf::new(columns, &Vec::from_iter(cells.iter().map(|&id| Tile::new(id.into()))));
        let size = grid.cells().size();
        if size.area() != cells.len() || !map::fits(size, tile_size) {
            return Err(Error::MapSize { cells: cells.len(), columns, tile_size });
        }

        let last_id = cells.iter().copied().fold(255, u16::max);
        let info = |id| TileInfo {
            tileset: 0,
            cell: id - 1,
            attributes: attributes(id),
            ..TileInfo::NONE
        };
        let tiles: ListBuf = [TileInfo::NONE].into_iter().chain((1..=last_id).map(info)).collect();
        let tilesets = ListBuf::from_iter([Tileset { sheet, tile_size, offset: Point::ZERO }]);
        let layers = ListBuf::from_iter([map::Layer::new("", tile_size, grid.cells())]);
        let (tilesets, tiles, layers) = (tilesets.list(), tiles.list(), layers.list());
        Self::new(Map { size, tile_size, tilesets, tiles, layers, ..Map::default() }.encode())
    }

    /// Loads the map again if the pack has been swapped since, for live editing. The time, and
    /// the game's changes to tiles and layers, carry over.
    ///
    /// # Errors
    /// As for [`load`](Self::load). The map then stays as it was, until the next swap.
    pub fn refresh(&mut self, slots: &mut Slots) -> Result<(), Error> {
        let Some((id, _)) = self.source.filter(|&(_, revision)| revision != slots.revision())
        else {
            return Ok(());
        };
        self.source = Some((id, slots.revision()));
        let mut new = Self::load(slots, id)?;
        new.advance(self.time);
        new.solid_edges = self.solid_edges;
        new.given_attributes = core::mem::take(&mut self.given_attributes);
        for (old, (layer, stored)) in self.layers.iter().zip(self.data().layers).enumerate() {
            // Tiled lets layers share a name, so those pair off in order.
            let earlier = self.layers_named(stored.name).take_while(|&other| other < old).count();
            let Some(index) = new.layers_named(stored.name).nth(earlier) else { continue };
            if layer.settings != stored.settings {
                new.layers[index].settings = layer.settings;
            }
            for (cell, tile) in layer.changes.iter() {
                new.set_tile(index, cell, tile);
            }
        }
        *self = new;
        Ok(())
    }
}
