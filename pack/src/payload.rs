//! An asset's bytes, wherever they are.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::layout::{Entry, asset_version};
use crate::{AssetId, Error, Pack};

/// A loaded asset's bytes: a range of its pack, or an unpacked copy. It borrows nothing.
#[derive(Clone, Debug)]
pub struct Payload {
    place: Place,
    len: usize,
    /// For [`BitmapRef::with_version`](bblit_bitmap::BitmapRef::with_version).
    pub(crate) version: u32,
}

#[derive(Clone, Debug)]
enum Place {
    /// From its start to the end of the pack.
    Static(&'static [u8]),
    Pack(usize),
    #[cfg(feature = "alloc")]
    Heap(Vec<u8>),
}

impl Payload {
    /// `lasting` is the file again, if it is static.
    pub(crate) fn load(
        file: &[u8],
        lasting: Option<&'static [u8]>,
        id: AssetId,
        entry: Entry,
    ) -> Result<Self, Error> {
        let len = entry.len as usize;
        let place = if entry.is_compressed() {
            unpack(entry.stored(file), len, id)?
        } else if let Some(rest) = lasting.and_then(|file| file.get(entry.payload as usize..)) {
            Place::Static(rest)
        } else {
            Place::Pack(entry.payload as usize)
        };
        Ok(Self { place, len, version: asset_version(file, id) })
    }

    /// The bytes. `pack` must be the one they were loaded from: another gives wrong bytes or none.
    #[inline]
    pub fn bytes<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>) -> &'a [u8] {
        self.with_slack(pack).get(..self.len).unwrap_or_default()
    }

    /// Whether its bytes are sure to be the same each time, whatever pack they are asked of.
    #[inline(always)]
    pub(crate) fn is_fixed(&self) -> bool {
        !matches!(self.place, Place::Pack(_))
    }

    /// The bytes, followed by the slack, which means nothing.
    #[inline]
    pub(crate) fn with_slack<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>) -> &'a [u8] {
        match &self.place {
            Place::Static(bytes) => bytes,
            Place::Pack(start) => pack.as_bytes().get(*start..).unwrap_or_default(),
            #[cfg(feature = "alloc")]
            Place::Heap(bytes) => bytes,
        }
    }
}

#[cfg(feature = "alloc")]
fn unpack(block: &[u8], len: usize, id: AssetId) -> Result<Place, Error> {
    use bblit_bitmap::SLACK;

    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len.saturating_add(SLACK)).map_err(|_| Error::OutOfMemory(id))?;
    bytes.resize(len + SLACK, 0);
    match lz4_flex::block::decompress_into(block, &mut bytes[..len]) {
        Ok(unpacked) if unpacked == len => Ok(Place::Heap(bytes)),
        _ => Err(Error::Damaged("a compressed asset does not unpack")),
    }
}

#[cfg(not(feature = "alloc"))]
fn unpack(_: &[u8], _: usize, id: AssetId) -> Result<Place, Error> {
    Err(Error::Compressed(id))
}
