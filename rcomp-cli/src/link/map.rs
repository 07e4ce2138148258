//! Giving a map the ids of its sheets and of the other maps in its file.

use bblit_pack::map::Tileset;
use bblit_pack::{Encoded, MapId, SheetId};

use super::Linker;
use crate::load::MapDraft;
use crate::map::encode;

impl Linker {
    /// Adds the `sheets` of the map that is to be the next asset, and gives its payload.
    pub(super) fn link_map(
        &mut self,
        draft: &MapDraft,
        sheets: impl Iterator<Item = Encoded>,
        name: &str,
        symbol: &str,
    ) -> Vec<u8> {
        if draft.number == 0 {
            self.tileset_groups.clear();
        }
        let group = draft.map.tileset_group;
        if group == self.tileset_groups.len() {
            let mut tilesets = Vec::new();
            for (&(ref part, tile_size, offset), sheet) in draft.tilesets.iter().zip(sheets) {
                let symbol = self.symbols.derive(symbol, part, "TILES");
                let id = self.add(format!("{name}#{}", tilesets.len()), symbol, sheet);
                tilesets.push(Tileset { sheet: SheetId::new(id), tile_size, offset });
            }
            self.tileset_groups.push(tilesets);
        }
        let first_map = MapId::new((self.own.len() - draft.number) as u16);
        encode(&draft.map, &self.tileset_groups[group], first_map)
    }
}
