//! Building a pack.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZeroU16;
use core::ops::RangeInclusive;

use bblit_bitmap::{Rgb, SLACK};

use crate::block::Block;
use crate::layout::{ALIGNMENT, Entry, Preamble};
use crate::{AssetId, DEFAULT_TICK_RATE, Error, Kind, PaletteId, SheetData, Tuning, codec};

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
pub struct Encoded(Body);

#[derive(Clone, Debug)]
enum Body {
    /// Its last form waits for the pack's [`Tuning`].
    Sheet(SheetData, PaletteId),
    Bytes {
        kind: Kind,
        fields: Vec<u8>,
        payload: Block,
    },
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
        match &mut encoded.0 {
            Body::Sheet(sheet, _) => sheet.compress(),
            Body::Bytes { kind: Kind::Map | Kind::Raw, payload, .. } => payload.compress(),
            Body::Bytes { .. } => {}
        }
        encoded
    }
}

impl From<Content> for Encoded {
    fn from(content: Content) -> Self {
        let mut fields = Vec::new();
        let (kind, payload) = match content {
            Content::Sheet(sheet, palette) => return Self(Body::Sheet(sheet, palette)),
            Content::Palette(colors, cycles) => {
                let ends = cycles.iter().flat_map(|range| [*range.start(), *range.end()]);
                codec::encode(&ends.collect::<Vec<u8>>(), &mut fields);
                let triples = colors.iter().flat_map(|color| [color.r, color.g, color.b]);
                (Kind::Palette, triples.collect())
            }
            Content::Script(bytes) => (Kind::Animation, bytes),
            Content::Font(bytes) => (Kind::Font, bytes),
            Content::Map(bytes) => (Kind::Map, bytes),
            Content::Sound(bytes) => (Kind::Sound, bytes),
            Content::Music(bytes) => (Kind::Music, bytes),
            Content::Raw(bytes) => (Kind::Raw, bytes),
        };
        Self(Body::Bytes { kind, fields, payload: Block::new(payload) })
    }
}

impl Encoded {
    /// What it is.
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Body::Sheet(sheet, _) => sheet.kind(),
            Body::Bytes { kind, .. } => *kind,
        }
    }

    /// Appends its fields to `header`, and returns its payload.
    fn finish(self, tuning: Tuning, header: &mut Vec<u8>) -> Block {
        match self.0 {
            Body::Sheet(sheet, palette) => sheet.encode(palette, tuning, header),
            Body::Bytes { fields, payload, .. } => {
                header.extend(fields);
                payload
            }
        }
    }
}

/// Gathers assets, and lays them out as a pack. The same calls always give the same bytes.
#[derive(Debug)]
pub struct Writer {
    /// Each with the start of its header.
    assets: Vec<(Vec<u8>, Encoded)>,
    fingerprint: u64,
    tick_rate: u16,
    tuning: Tuning,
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
        Self {
            assets: Vec::new(),
            fingerprint: FNV_BASIS,
            tick_rate: DEFAULT_TICK_RATE,
            tuning: Tuning::Desktop,
        }
    }

    /// Chooses the kind of processor that images and sheets are laid out for.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.tuning = tuning;
    }

    /// States how many ticks a second the pack's scripts count in.
    pub fn set_tick_rate(&mut self, rate: NonZeroU16) {
        self.tick_rate = rate.get();
    }

    /// Adds an asset, and returns its id. Ids count from 0.
    pub fn add(&mut self, name: &str, symbol: &str, content: impl Into<Encoded>) -> AssetId {
        let asset = content.into();
        let mut header = Vec::new();
        codec::encode(&(name, symbol), &mut header);

        // A kind's number is no character of a symbol, so it also parts one from the next.
        self.fingerprint = symbol.bytes().chain([asset.kind() as u8]).fold(self.fingerprint, fnv1a);
        self.assets.push((header, asset));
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
        let assets = Vec::from_iter(self.assets.into_iter().map(|(mut header, asset)| {
            let (kind, payload) = (asset.kind(), asset.finish(self.tuning, &mut header));
            (kind, header, payload)
        }));
        let headers_len: usize = assets.iter().map(|(_, header, _)| header.len()).sum();
        let narrow = |offset: usize| u32::try_from(offset).or(Err(Error::Limit("4 GiB")));

        let mut end = file.len() + headers_len;
        let (mut starts, mut payloads) = (BTreeMap::new(), Vec::new());
        for (index, (kind, header, payload)) in assets.iter().enumerate() {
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
