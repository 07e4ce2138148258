/// Why a sound or a song cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack does not have it, or it is damaged.
    #[error(transparent)]
    Pack(#[from] bblit_pack::Error),
    /// The song has more channels than the mixer was made for.
    #[error("the song has {song} channels, but the mixer has {mixer}; raise its `CHANNELS`")]
    TooManyChannels {
        /// The song's channels.
        song: usize,
        /// The mixer's.
        mixer: usize,
    },
}
