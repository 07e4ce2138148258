use alloc::borrow::Cow;

/// Why a game cannot start or go on.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack, or an asset in it, cannot be read.
    #[error(transparent)]
    Pack(#[from] bblit_pack::Error),
    /// An asset cannot be loaded, or a script cannot be built.
    #[error(transparent)]
    Sprites(#[from] bblit_sprites::Error),
    /// A bitmap cannot be made.
    #[error(transparent)]
    Bitmap(#[from] bblit_bitmap::Error),
    /// A setting is out of range.
    #[error("in the game's Config, {0}")]
    Config(&'static str),
    /// The game's own reason. Any string converts to one.
    #[error("{0}")]
    Game(Cow<'static, str>),
}

impl From<&'static str> for Error {
    fn from(reason: &'static str) -> Self {
        Self::Game(reason.into())
    }
}

impl From<alloc::string::String> for Error {
    fn from(reason: alloc::string::String) -> Self {
        Self::Game(reason.into())
    }
}
