//! Building a pack.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZeroU16;
use core::ops::RangeInclusive;

use bblit_bitmap::{Rgb, SLACK};

use crate::block::Block;
use crate::layout::{ALIGNMENT, Entry, Preamble};
use crate::{AssetId, DEFAULT_TICK_RATE, Error, Kind, PaletteId, SheetData, codec};

/// What an asset holds.
#[derive(Clone, Debug)]
pub enum Content {
    /// An image or a sheet, and the palette that it indexes.
    Sheet(SheetData, PaletteId),
    /// A script's bytecode.
    Script(Vec<u8>),
    /// An encoded font.
    Font(Vec<u8>),
    /// An encoded map.
    Map(Vec<u8>),
    /// Up to 256 colours, and the ranges of them that cycle.
    Palette(Vec<Rgb>, Vec<RangeInclusive<u8>>),
    /// An encoded sound.
    Sound(Vec<u8>),
    /// An encoded song.
    Music(Vec<u8>),
    /// Anything else.
    Raw(Vec<u8>),
}

/// [`Content`] in its stored form. Encoding apart from the [`Writer`] lets threads share the work.
#[derive(Clone, Debug)]
pub struct Encoded {
    kind: Kind,
    header: Vec<u8>,
    payload: Block,
}

impl Content {
    /// A palette, from slices.
    pub fn palette(colors: &[Rgb], cycles: &[RangeInclusive<u8>]) -> Self {
        Self::Palette(colors.to_vec(), cycles.to_vec())
    }

    /// Encodes it, compressed if that makes it smaller. Scripts, fonts, palettes and audio stay
    /// plain, since they are read in place.
    pub fn compressed(self) -> Encoded {
        let mut encoded = Encoded::from(self);
        if matches!(encoded.kind, Kind::Image | Kind::Sheet | Kind::Map | Kind::Raw) {
            encoded.payload.compress();
        }
        encoded
    }
}

impl From<Content> for Encoded {
    fn from(content: Content) -> Self {
        let mut header = Vec::new();
        let (kind, payload) = match content {
            Content::Sheet(sheet, palette) => sheet.encode(palette, &mut header),
            Content::Palette(colors, cycles) => {
                let ends = cycles.iter().flat_map(|range| [*range.start(), *range.end()]);
                codec::encode(&ends.collect::<Vec<u8>>(), &mut header);
                let triples = colors.iter().flat_map(|color| [color.r, color.g, color.b]);
                (Kind::Palette, Block::new(triples.collect()))
            }
            Content::Script(bytes) => (Kind::Animation, Block::new(bytes)),
            Content::Font(bytes) => (Kind::Font, Block::new(bytes)),
            Content::Map(bytes) => (Kind::Map, Block::new(bytes)),
            Content::Sound(bytes) => (Kind::Sound, Block::new(bytes)),
            Content::Music(bytes) => (Kind::Music, Block::new(bytes)),
            Content::Raw(bytes) => (Kind::Raw, Block::new(bytes)),
        };
        Self { kind, header, payload }
    }
}

impl Encoded {
    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }
}

/// Gathers assets, and lays them out as a pack. The same calls always give the same bytes.
#[derive(Debug)]
pub struct Writer {
    assets: Vec<Encoded>,
    fingerprint: u64,
    tick_rate: u16,
}

impl Default for Writer {
    fn default() -> Self {
        Self::new()
    }
}

impl Writer {
    /// The most assets in a pack. The 256 ids above them are the numbered slots of scripts.
    pub const MAX_ASSETS: usize = 65_280;

    /// A writer with no assets.
    pub fn new() -> Self {
        Self { assets: Vec::new(), fingerprint: FNV_BASIS, tick_rate: DEFAULT_TICK_RATE }
    }

    /// States how many ticks a second the pack's scripts count in.
    pub fn set_tick_rate(&mut self, rate: NonZeroU16) {
        self.tick_rate = rate.get();
    }

    /// Adds an asset, and returns its id. Ids count from 0.
    pub fn add(&mut self, name: &str, symbol: &str, content: impl Into<Encoded>) -> AssetId {
        let mut asset = content.into();
        let mut header = Vec::new();
        codec::encode(&(name, symbol), &mut header);
        header.append(&mut asset.header);
        asset.header = header;

        // A kind's number is no character of a symbol, so it also parts one from the next.
        self.fingerprint = symbol.bytes().chain([asset.kind as u8]).fold(self.fingerprint, fnv1a);
        self.assets.push(asset);
        AssetId::new((self.assets.len() - 1) as u16)
    }

    /// The [fingerprint](crate::Pack::fingerprint) of the assets added so far.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Lays out the file. Equal payloads are stored once.
    ///
    /// # Errors
    /// [`Error::Limit`] if the assets are too many or too large.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        if self.assets.len() > Self::MAX_ASSETS {
            return Err(Error::Limit("65,280 assets"));
        }
        let preamble = Preamble::new(self.assets.len() as u16, self.fingerprint, self.tick_rate);
        let mut file = vec![0; preamble.row_start(preamble.assets)];
        let headers_len: usize = self.assets.iter().map(|asset| asset.header.len()).sum();
        let narrow = |offset: usize| u32::try_from(offset).or(Err(Error::Limit("4 GiB")));

        let mut end = file.len() + headers_len;
        let (mut starts, mut payloads) = (BTreeMap::new(), Vec::new());
        for (index, Encoded { kind, header, payload }) in self.assets.iter().enumerate() {
            let stored = payload.stored.as_slice();
            let start = *starts.entry((stored.len(), stored)).or_insert_with(|| {
                let start = end.next_multiple_of(ALIGNMENT);
                payloads.push((start, stored));
                end = start + stored.len();
                start
            });
            let entry = Entry {
                kind: *kind as u8,
                header: narrow(file.len())?,
                header_len: narrow(header.len())?,
                payload: narrow(start)?,
                stored_len: narrow(stored.len())?,
                len: narrow(payload.len)?,
            };
            entry.write(&mut file[preamble.row_start(index as u16)..]);
            file.extend_from_slice(header);
        }

        narrow(end + SLACK)?;
        file.reserve_exact(end + SLACK - file.len());
        for (start, payload) in payloads {
            file.resize(start, 0);
            file.extend_from_slice(payload);
        }
        file.resize(end + SLACK, 0);
        preamble.write(&mut file);
        Ok(file)
    }
}

const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

fn fnv1a(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
}
