//! Keeping one copy of the tilesets that many maps have.

use std::collections::HashSet;
use std::sync::Mutex;

use bblit_pack::SheetData;

use super::{Body, Draft};

/// The different tilesets met so far. Without it, memory would grow as maps times tilesets, though
/// the pack stores each once.
#[derive(Default)]
pub struct TilesetPool(Mutex<HashSet<SheetData>>);

impl TilesetPool {
    /// If `draft` is a map, has each of its sheets share the pixels of an equal one.
    pub fn share(&self, draft: &mut Draft) {
        if !matches!(draft.body, Body::Map(..)) {
            return;
        }
        let mut known = self.0.lock().expect("nothing panics while holding it");
        for sheet in &mut draft.sheets {
            match known.get(&sheet.data) {
                Some(equal) => sheet.data = equal.clone(),
                None => _ = known.insert(sheet.data.clone()),
            }
        }
    }
}
