//! The fixed-width parts of the file, shared by the reader and the writer. All little-endian.

use bblit_bitmap::SLACK;

use crate::{Error, FORMAT, Kind};

const MAGIC: [u8; 4] = *b"BBLT";
/// The checksum covers everything from here on; what comes before is checked by value.
const CHECKED_FROM: usize = 10;

/// Takes the next `N` bytes of a fixed-width record.
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (field, rest) = bytes.split_first_chunk().expect("the record's length was checked");
    *bytes = rest;
    *field
}

/// The start of the file.
pub(crate) struct Preamble {
    pub assets: u16,
    pub fingerprint: u64,
}

impl Preamble {
    pub const LEN: usize = 24;

    /// Reads the preamble of `file`, and checks the whole file against it.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if !file.starts_with(&MAGIC) {
            return Err(Error::NotAPack);
        }
        let cut_short = Error::Damaged("it is cut short");
        let fields = &mut file.get(MAGIC.len()..Self::LEN).ok_or(cut_short)?;
        let version = u16::from_le_bytes(take(fields));
        let checksum = u32::from_le_bytes(take(fields));
        let len = u32::from_le_bytes(take(fields)) as usize;
        let assets = u16::from_le_bytes(take(fields));
        let fingerprint = u64::from_le_bytes(take(fields));

        if version != FORMAT {
            Err(Error::Version(version))
        } else if file.len() < len {
            Err(cut_short)
        } else if file.len() > len {
            Err(Error::Damaged("it is longer than it says"))
        } else if crc32fast::hash(&file[CHECKED_FROM..]) != checksum {
            Err(Error::Damaged("its checksum is wrong"))
        } else {
            Ok(Self { assets, fingerprint })
        }
    }

    /// Fills in the start of an otherwise finished `file`.
    #[cfg(feature = "writer")]
    pub fn write(&self, file: &mut [u8]) {
        let len = file.len() as u32;
        let checked =
            [&len.to_le_bytes()[..], &self.assets.to_le_bytes(), &self.fingerprint.to_le_bytes()];
        file[CHECKED_FROM..Self::LEN].copy_from_slice(&checked.concat());
        let checksum = crc32fast::hash(&file[CHECKED_FROM..]);
        let unchecked = [&MAGIC[..], &FORMAT.to_le_bytes(), &checksum.to_le_bytes()];
        file[..CHECKED_FROM].copy_from_slice(&unchecked.concat());
    }
}

/// One row of the offset table, which follows the preamble. Offsets are from the file's start.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub kind: Kind,
    pub header: u32,
    pub payload: u32,
    pub stored_len: u32,
    /// More than `stored_len` exactly when the payload is compressed.
    pub len: u32,
}

impl Entry {
    pub const LEN: usize = 17;

    /// Where row `index` starts.
    pub const fn offset(index: usize) -> usize {
        Preamble::LEN + index * Self::LEN
    }

    #[inline]
    pub fn read(file: &[u8], index: u16) -> Option<Self> {
        let row: &[u8; Self::LEN] = file.get(Self::offset(index.into())..)?.first_chunk()?;
        let fields = &mut &row[1..];
        let [header, payload, stored_len, len] =
            core::array::from_fn(|_| u32::from_le_bytes(take(fields)));
        Some(Self { kind: Kind::from_byte(row[0])?, header, payload, stored_len, len })
    }

    #[cfg(feature = "writer")]
    pub fn write(&self, file: &mut [u8], index: usize) {
        let row = &mut file[Self::offset(index)..][..Self::LEN];
        let fields = [self.header, self.payload, self.stored_len, self.len];
        row[0] = self.kind as u8;
        row[1..].copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
    }

    pub fn is_compressed(&self) -> bool {
        self.len != self.stored_len
    }

    /// Whether the row is one that the writer could have put in a file of `file_len` bytes.
    pub fn is_sound(&self, file_len: usize) -> bool {
        let stored = u64::from(self.stored_len);
        let end = u64::from(self.payload) + stored + SLACK as u64;
        // One byte of LZ4 stands for at most 255, which bounds the memory a payload can claim.
        (self.header as usize) < file_len
            && end <= file_len as u64
            && (stored..=stored * 255).contains(&self.len.into())
    }

    /// The payload as it is stored. The row must be sound.
    #[inline]
    pub fn stored<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.payload as usize..][..self.stored_len as usize]
    }
}
