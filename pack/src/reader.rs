//! Opening a pack and finding its assets.

use core::fmt;

use crate::layout::{Entry, Preamble};
use crate::{AssetId, DEFAULT_TICK_RATE, Error, Id, Kind, Payload, codec};

/// A checked pack, over bytes of any kind: a slice in flash, a `Vec`, a `Cow`.
///
/// Nothing read from it for keeping ([`Payload`], [`Sheet`](crate::Sheet)) borrows it. Those hold
/// ranges instead, and take the pack again when they are used.
#[derive(Clone)]
#[doc(alias = "BResourceManager")]
pub struct Pack<B = &'static [u8]> {
    bytes: B,
    preamble: Preamble,
    /// The same bytes, if they are known to be static.
    lasting: Option<&'static [u8]>,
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
    /// If the bytes are not a pack, are of a later format, or are damaged.
    pub fn open(bytes: B) -> Result<Self, Error> {
        let file = bytes.as_ref();
        let preamble = Preamble::read(file)?;
        for index in 0..preamble.assets {
            let entry = preamble.entry(file, index).filter(|entry| entry.is_sound(file.len()));
            names(file, entry.ok_or(Error::Damaged("its offset table is wrong"))?)?;
        }
        Ok(Self { bytes, preamble, lasting: None })
    }

    /// As [`open`](Self::open), for bytes that last for ever, as flash does.
    ///
    /// Those cannot change, so a cell that is stored as spans is checked once, when its sheet is
    /// loaded. In other packs it is checked each time that it is looked up.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_static(bytes: &'static [u8]) -> Result<Self, Error>
    where
        B: From<&'static [u8]>,
    {
        Ok(Self { lasting: Some(bytes), ..Self::open(B::from(bytes))? })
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

    /// The version of the file format, from 1 to [`FORMAT`](crate::FORMAT).
    pub fn format(&self) -> u16 {
        self.preamble.format
    }

    /// The ticks a second that its scripts count in. It is never 0.
    pub fn tick_rate(&self) -> u16 {
        self.preamble.tick_rate
    }

    /// A digest of each asset's kind and symbol, in order. Redrawing art does not change it.
    pub fn fingerprint(&self) -> u64 {
        self.preamble.fingerprint
    }

    /// Checks that constants generated with `fingerprint` name this pack's assets.
    ///
    /// # Errors
    /// [`Error::WrongIds`] if they do not.
    pub fn check_ids(&self, fingerprint: u64) -> Result<(), Error> {
        if self.fingerprint() == fingerprint { Ok(()) } else { Err(Error::WrongIds) }
    }

    /// How many assets there are.
    pub fn len(&self) -> usize {
        self.preamble.assets.into()
    }

    /// Whether there are no assets.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Describes one asset, in constant time.
    ///
    /// # Errors
    /// If the pack has no asset of the id's kind at that place.
    pub fn asset(&self, id: impl Id) -> Result<Asset<'_>, Error> {
        self.header(id).map(|(asset, _)| asset)
    }

    /// Describes every asset of a kind that this version knows, in id order.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        (0..self.preamble.assets).filter_map(|index| self.asset(AssetId::new(index)).ok())
    }

    /// An asset's payload, in place and in constant time.
    ///
    /// # Errors
    /// As [`asset`](Self::asset), and [`Error::Compressed`] for one that needs
    /// [`load`](Self::load). Scripts, fonts, palettes and audio are never compressed.
    #[inline]
    pub fn bytes(&self, id: impl Id) -> Result<&[u8], Error> {
        let (_, entry) = self.entry(id)?;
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
        Payload::load(self.as_bytes(), self.lasting, id.into(), self.entry(id)?.1)
    }

    /// An asset's description, and the fields of its header that belong to its kind. Fields that
    /// a later version appends are left over, and ignored.
    pub(crate) fn header(&self, id: impl Id) -> Result<(Asset<'_>, &[u8]), Error> {
        let (kind, entry) = self.entry(id)?;
        let ((name, symbol), fields) = names(self.as_bytes(), entry)?;
        let (stored_len, compressed) = (entry.stored_len as usize, entry.is_compressed());
        Ok((Asset { id: id.into(), kind, name, symbol, stored_len, compressed }, fields))
    }

    #[inline]
    fn entry<I: Id>(&self, id: I) -> Result<(Kind, Entry), Error> {
        self.entry_of_kind(id.into(), I::KINDS)
    }

    fn entry_of_kind(&self, id: AssetId, kinds: &[Kind]) -> Result<(Kind, Entry), Error> {
        let entry = self.preamble.entry(self.as_bytes(), id.index());
        let entry = entry.ok_or(Error::NoSuchAsset(id))?;
        let found = Kind::from_byte(entry.kind).ok_or(Error::UnknownKind(id))?;
        match kinds.first() {
            Some(&wanted) if !kinds.contains(&found) => Err(Error::WrongKind { id, wanted, found }),
            _ => Ok((found, entry)),
        }
    }
}

/// The name and the symbol that start a header, and the rest of it.
fn names(file: &[u8], entry: Entry) -> Result<((&str, &str), &[u8]), Error> {
    codec::decode(entry.header(file)).ok_or(Error::Damaged("an asset's name is unreadable"))
}

/// A pack with no assets, and no file behind it.
impl<B: From<&'static [u8]>> Default for Pack<B> {
    fn default() -> Self {
        Self {
            bytes: B::from(&[]),
            preamble: Preamble::new(0, 0, DEFAULT_TICK_RATE),
            lasting: None,
        }
    }
}

impl<B: AsRef<[u8]>> fmt::Debug for Pack<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} assets, {} bytes)", self.len(), self.as_bytes().len())
    }
}
