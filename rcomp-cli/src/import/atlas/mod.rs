//! The side files that say where frames lie on a packed image.
//!
//! They are read here because the crates for them are stale, and each knows one exporter's dialect.

mod gdx;
mod json;
mod sparrow;

use std::sync::Arc;

use crate::source::{Atlas, TextFile};
use crate::{Problem, Result};

/// Whether `text` is a side file. One that is damaged or cut short counts, so that it is reported.
pub fn is_atlas(text: &str) -> bool {
    json::is_atlas(text) || sparrow::is_atlas(text) || gdx::is_atlas(text)
}

/// Reads a side file of any format. It has at least one frame, and no more than a sheet can.
pub fn read(file: &Arc<TextFile>) -> Result<Atlas> {
    let atlas = match &file.text {
        text if sparrow::is_atlas(text) => sparrow::read(file),
        text if gdx::is_atlas(text) => gdx::read(file),
        _ => json::read(file),
    }?;
    check_count(atlas.regions.len()).map(|()| atlas)
}

fn check_count(frames: usize) -> Result<()> {
    match frames {
        0 => Err(Problem::new("the atlas has no frames").help("export it again")),
        1..=bblit_pack::MAX_CELLS => Ok(()),
        _ => Err(Problem::new("the atlas is over the limit of 65,536 frames").help("split it")),
    }
}
