use bblit_bitmap::Size;

use crate::{AssetId, Kind};

/// Why a pack, or an asset in it, cannot be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a pack does.
    #[error("this is not a bblit pack")]
    NotAPack,
    /// The pack has a later version of the format.
    #[error("the pack has format {0}, but this program reads up to {v}; build it again", v = crate::FORMAT)]
    Version(u16),
    /// The pack was cut short or altered. The text says which part is wrong.
    #[error("the pack is damaged: {0}")]
    Damaged(&'static str),
    /// The pack is sound, but its assets are not those that the game's constants name.
    #[error("the pack's assets are not the ones this program was compiled with; rebuild both")]
    WrongIds,
    /// The id is past the end of the pack.
    #[error("the pack has no asset {0}")]
    NoSuchAsset(AssetId),
    /// The asset is of a kind that a later version of bblit defines.
    #[error("asset {0} is of a kind that this program does not know; update bblit")]
    UnknownKind(AssetId),
    /// The id is of one kind and the asset of another.
    #[error("asset {id} is of kind {found}, not {wanted}")]
    WrongKind {
        /// The asset.
        id: AssetId,
        /// The kind of the id.
        wanted: Kind,
        /// The kind of the asset.
        found: Kind,
    },
    /// A compressed asset was asked for in place, or there is no heap to unpack it onto.
    #[error(
        "asset {0} is compressed; `load` it, with the `alloc` feature, or build it uncompressed"
    )]
    Compressed(AssetId),
    /// The heap has no room for an unpacked asset.
    #[error("there is no memory to unpack asset {0}; build it uncompressed to use it in place")]
    OutOfMemory(AssetId),
    /// A grid was laid over a sheet that was cut into cells when it was built.
    #[error("the sheet has cells already; only a whole image takes a grid")]
    AlreadyCut,
    /// A grid has no whole cell inside its image.
    #[error("no {}x{} cell fits in a {}x{} image", cell.w, cell.h, image.w, image.h)]
    NoCellFits {
        /// The size of a cell.
        cell: Size,
        /// The size of the image.
        image: Size,
    },
    /// The writer was given more than the format can hold. The text names the limit.
    #[error("a pack holds at most {0}")]
    Limit(&'static str),
}
