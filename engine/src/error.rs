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
    /// [`Game::start`](crate::Game::start) was called after the first tick.
    #[error("the game has started already; call `Game::start` before its first tick")]
    AlreadyStarted,
    /// A run must start from this seed, and the game has drawn on another while it was being made.
    #[error(
        "this run needs the seed {0}, and the game has used another while it was being made; \
         set `Config::fresh_seed`, or set `Config::seed` to {0}"
    )]
    SeedInUse(u64),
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
