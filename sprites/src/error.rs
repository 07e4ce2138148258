use alloc::string::String;

use bblit_pack::script::{ScriptError, Slot};

/// Why something could not be loaded or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack is damaged, or has no such asset.
    #[error(transparent)]
    Pack(#[from] bblit_pack::Error),
    /// A bitmap would be too large.
    #[error(transparent)]
    Bitmap(#[from] bblit_bitmap::Error),
    /// The operations are not a script.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// The screen palette has no room for some colours.
    #[error(
        "{name} needs {needed} more of the screen's 256 colours, and {free} are free; release other \
         assets first, or reduce the art with `rcomp build --colors N`, or with the lines \
         `[[palette]]` and `colors = 240` in rcomp.toml"
    )]
    PaletteFull {
        /// The asset or the colour.
        name: String,
        /// How many of its colours are not on the screen yet.
        needed: usize,
        /// How many entries nothing has claimed.
        free: usize,
    },
    /// The screen palette has enough free entries for a cycling range, but not side by side.
    #[error(
        "{name} cycles {len} colours, and the screen palette has no {len} free entries in a row; \
         load it before any colour is claimed or any bitmap is made writable"
    )]
    NoRoomForCycle {
        /// The asset.
        name: String,
        /// The length of the range.
        len: usize,
    },
    /// The slot holds something else.
    #[error("{slot} holds {holder}; release it first, or use another slot")]
    SlotInUse {
        /// The slot.
        slot: Slot,
        /// What is in it.
        holder: String,
    },
    /// The slot holds no pixels.
    #[error("{0} holds no bitmap; load one into it first")]
    SlotEmpty(Slot),
    /// Some cells do not make a map.
    #[error(
        "{cells} cells in rows of {columns}, each {tile_size}, are not a map; give whole rows, \
         at most 16 Mi cells, and 1 to 32,767 pixels on each side of a cell"
    )]
    MapSize {
        /// How many cells there were.
        cells: usize,
        /// How many were to be in a row.
        columns: usize,
        /// The size of each.
        tile_size: bblit_bitmap::Size,
    },
}
