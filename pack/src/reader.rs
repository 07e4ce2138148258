//! Opening a pack and finding its assets.

use core::fmt;

use crate::layout::{Entry, Preamble};
use crate::{AssetId, Error, Id, Kind, Payload, codec};

/// A checked pack, over bytes of any kind: a slice in flash, a `Vec`, a `Cow`.
///
/// Nothing read from it for keeping ([`Payload`], [`Sheet`](crate::Sheet)) borrows it. Those hold
/// ranges instead, and take the pack again when they are used.
#[derive(Clone)]
#[doc(alias = "BResourceManager")]
pub struct Pack<B = &'static [u8]> {
    bytes: B,
    assets: u16,
    fingerprint: u64,
}

/// What a pack says about one asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset<'a> {
    /// Its place in the pack.
    pub id: AssetId,
    /// What it is.
    pub kind: Kind,
    /// The path of its source, from the input folder.
    pub name: &'a str,
    /// Its constant, with the module path.
    pub symbol: &'a str,
    /// The size of its payload in the pack, in bytes.
    pub stored_len: usize,
    /// Whether it has to be unpacked before use.
    pub compressed: bool,
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Checks `bytes`, in one pass over them. It allocates nothing and needs no alignment.
    ///
    /// # Errors
    /// If the bytes are not a pack, are of another format version, or are damaged.
    pub fn open(bytes: B) -> Result<Self, Error> {
        let file = bytes.as_ref();
        let Preamble { assets, fingerprint } = Preamble::read(file)?;
        let is_sound = |index| Entry::read(file, index).is_some_and(|row| row.is_sound(file.len()));
        if !(0..assets).all(is_sound) {
            return Err(Error::Damaged("its offset table is wrong"));
        }
        let pack = Self { bytes, assets, fingerprint };
        (0..assets).try_for_each(|index| pack.asset(AssetId::new(index)).map(drop))?;
        Ok(pack)
    }

    /// The whole file.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// What holds the file, for example to learn that it is static.
    pub fn storage(&self) -> &B {
        &self.bytes
    }

    /// A digest of each asset's kind and symbol, in order. Redrawing art does not change it.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Checks that constants generated with `fingerprint` name this pack's assets.
    ///
    /// # Errors
    /// [`Error::WrongIds`] if they do not.
    pub fn check_ids(&self, fingerprint: u64) -> Result<(), Error> {
        if self.fingerprint == fingerprint { Ok(()) } else { Err(Error::WrongIds) }
    }

    /// How many assets there are.
    pub fn len(&self) -> usize {
        self.assets.into()
    }

    /// Whether there are no assets.
    pub fn is_empty(&self) -> bool {
        self.assets == 0
    }

    /// Describes one asset, in constant time.
    ///
    /// # Errors
    /// If the pack has no asset of the id's kind at that place.
    pub fn asset(&self, id: impl Id) -> Result<Asset<'_>, Error> {
        self.header(id).map(|(asset, _)| asset)
    }

    /// Describes every asset, in id order.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        (0..self.assets).filter_map(|index| self.asset(AssetId::new(index)).ok())
    }

    /// An asset's payload, in place and in constant time.
    ///
    /// # Errors
    /// As [`asset`](Self::asset), and [`Error::Compressed`] for one that needs
    /// [`load`](Self::load). Scripts, fonts and palettes are never compressed.
    #[inline]
    pub fn bytes(&self, id: impl Id) -> Result<&[u8], Error> {
        let entry = self.entry(id)?;
        if entry.is_compressed() {
            return Err(Error::Compressed(id.into()));
        }
        Ok(entry.stored(self.as_bytes()))
    }

    /// An asset's payload, unpacked onto the heap if it is compressed and left in place if not.
    ///
    /// # Errors
    /// As [`asset`](Self::asset), and if it cannot be unpacked.
    pub fn load(&self, id: impl Id) -> Result<Payload, Error> {
        Payload::load(self.as_bytes(), id.into(), self.entry(id)?)
    }

    /// An asset's description, and the part of its header that belongs to its kind.
    pub(crate) fn header(&self, id: impl Id) -> Result<(Asset<'_>, &[u8]), Error> {
        let entry = self.entry(id)?;
        let ((name, symbol), rest) = codec::decode(&self.as_bytes()[entry.header as usize..])
            .ok_or(Error::Damaged("an asset's name is unreadable"))?;
        let (stored_len, compressed) = (entry.stored_len as usize, entry.is_compressed());
        Ok((Asset { id: id.into(), kind: entry.kind, name, symbol, stored_len, compressed }, rest))
    }

    #[inline]
    fn entry<I: Id>(&self, id: I) -> Result<Entry, Error> {
        let id: AssetId = id.into();
        let entry = Entry::read(self.as_bytes(), id.index())
            .filter(|_| id.index() < self.assets)
            .ok_or(Error::NoSuchAsset(id))?;
        match I::KINDS.first() {
            Some(&wanted) if !I::KINDS.contains(&entry.kind) => {
                Err(Error::WrongKind { id, wanted, found: entry.kind })
            }
            _ => Ok(entry),
        }
    }
}

/// A pack with no assets, and no file behind it.
impl<B: From<&'static [u8]>> Default for Pack<B> {
    fn default() -> Self {
        Self { bytes: B::from(&[]), assets: 0, fingerprint: 0 }
    }
}

impl<B: AsRef<[u8]>> fmt::Debug for Pack<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} assets, {} bytes)", self.assets, self.as_bytes().len())
    }
}
