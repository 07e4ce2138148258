//! Typed asset ids. All kinds share one numbering, which is the order of the pack.

use core::fmt;

/// What an asset is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One plain rectangle of pixels.
    Image,
    /// Numbered cells.
    Sheet,
    /// An animation script.
    Animation,
    /// A bitmap font.
    Font,
    /// A tile map.
    Map,
    /// Up to 256 colours.
    Palette,
    /// Bytes that the pack does not interpret.
    Raw,
    /// A sound effect or a recording.
    Sound,
    /// A tracker song.
    Music,
}

impl Kind {
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        use Kind::*;
        const KINDS: [Kind; 9] = [Image, Sheet, Animation, Font, Map, Palette, Raw, Sound, Music];
        KINDS.get(usize::from(byte)).copied()
    }

    /// The kind in lower case, as `rcomp inspect` prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Image => "image",
            Self::Sheet => "sheet",
            Self::Animation => "animation",
            Self::Font => "font",
            Self::Map => "map",
            Self::Palette => "palette",
            Self::Raw => "raw",
            Self::Sound => "sound",
            Self::Music => "music",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Any of the id types.
pub trait Id: Copy + Into<AssetId> {
    /// The kinds of asset that an id of this type can name; empty for any.
    const KINDS: &'static [Kind];
}

macro_rules! id {
    ($(#[$attribute:meta])* $name:ident: [$($kind:ident),*]) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            /// The id of the asset at `index`. Games use the constants that rcomp generates.
            pub const fn new(index: u16) -> Self {
                Self(index)
            }

            /// The asset's place in the pack, from 0.
            pub const fn index(self) -> u16 {
                self.0
            }
        }

        impl Id for $name {
            const KINDS: &'static [Kind] = &[$(Kind::$kind),*];
        }
    };
}

macro_rules! typed_ids {
    ($($(#[$attribute:meta])* $name:ident: $kinds:tt)*) => {$(
        id!($(#[$attribute])* $name: $kinds);

        impl From<$name> for AssetId {
            fn from(id: $name) -> Self {
                Self(id.0)
            }
        }
    )*};
}

id! {
    /// Names an asset of any kind.
    AssetId: []
}

typed_ids! {
    /// Names a sheet of cells, or a whole image.
    SheetId: [Sheet, Image]
    /// Names an animation script.
    ScriptId: [Animation]
    /// Names a font.
    FontId: [Font]
    /// Names a tile map.
    MapId: [Map]
    /// Names a palette.
    PaletteId: [Palette]
    /// Names raw bytes.
    RawId: [Raw]
    /// Names a sound effect or a recording.
    SoundId: [Sound]
    /// Names a tracker song.
    MusicId: [Music]
}

impl fmt::Display for AssetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
