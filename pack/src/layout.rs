//! The fixed-width parts of the file, shared by the reader and the writer. All little-endian.

use bblit_bitmap::SLACK;

use crate::{AssetId, DEFAULT_TICK_RATE, Error, FORMAT};

const MAGIC: [u8; 4] = *b"BBLT";
/// The checksum covers everything from here on; what comes before is checked by value.
const CHECKED_FROM: usize = 10;

/// Payloads start at a multiple of this, so that a microcontroller can read them as words.
#[cfg(feature = "writer")]
pub(crate) const ALIGNMENT: usize = 4;

/// Takes the next `N` bytes of a fixed-width record.
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (field, rest) = bytes.split_first_chunk().expect("the record's length was checked");
    *bytes = rest;
    *field
}

/// A number that tells asset `id` of `file` from every other asset of every other pack.
pub(crate) fn asset_version(file: &[u8], id: AssetId) -> u32 {
    let checksum = file.get(..CHECKED_FROM).and_then(<[u8]>::last_chunk);
    checksum.map_or(0, |&bytes| u32::from_le_bytes(bytes)).wrapping_add(id.index().into())
}

/// The start of the file. It gives its own length and a row's, so that both can gain fields.
#[derive(Clone, Copy)]
pub(crate) struct Preamble {
    pub format: u16,
    pub assets: u16,
    pub fingerprint: u64,
    table_start: u16,
    row_len: u16,
    pub tick_rate: u16,
}

impl Preamble {
    const LEN: u16 = 30;
    /// Format 1 ends after the fingerprint.
    const FORMAT_1_LEN: u16 = 24;

    pub fn new(assets: u16, fingerprint: u64, tick_rate: u16) -> Self {
        let (table_start, row_len) = (Self::LEN, Entry::LEN);
        Self { format: FORMAT, assets, fingerprint, table_start, row_len, tick_rate }
    }

    /// Reads the preamble of `file`, and checks the whole file against it.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if !file.starts_with(&MAGIC) {
            return Err(Error::NotAPack);
        }
        let cut_short = Error::Damaged("it is cut short");
        // A pack of format 1 is this long too, since it ends in slack.
        let fields = &mut file.get(MAGIC.len()..Self::LEN.into()).ok_or(cut_short)?;
        let format = u16::from_le_bytes(take(fields));
        let checksum = u32::from_le_bytes(take(fields));
        let len = u32::from_le_bytes(take(fields)) as usize;
        let assets = u16::from_le_bytes(take(fields));
        let fingerprint = u64::from_le_bytes(take(fields));
        let [table_start, row_len, tick_rate] = match format {
            1 => [Self::FORMAT_1_LEN, Entry::FORMAT_1_LEN, DEFAULT_TICK_RATE],
            FORMAT => core::array::from_fn(|_| u16::from_le_bytes(take(fields))),
            _ => return Err(Error::Version(format)),
        };

        if file.len() < len {
            Err(cut_short)
        } else if file.len() > len {
            Err(Error::Damaged("it is longer than it says"))
        } else if crc32fast::hash(&file[CHECKED_FROM..]) != checksum {
            Err(Error::Damaged("its checksum is wrong"))
        } else if tick_rate == 0 || (format > 1 && row_len < Entry::LEN) {
            Err(Error::Damaged("its preamble is wrong"))
        } else {
            Ok(Self { format, assets, fingerprint, table_start, row_len, tick_rate })
        }
    }

    /// Fills in the start of an otherwise finished `file`.
    #[cfg(feature = "writer")]
    pub fn write(&self, file: &mut [u8]) {
        let checked = [
            &(file.len() as u32).to_le_bytes()[..],
            &self.assets.to_le_bytes(),
            &self.fingerprint.to_le_bytes(),
            &self.table_start.to_le_bytes(),
            &self.row_len.to_le_bytes(),
            &self.tick_rate.to_le_bytes(),
        ];
        file[CHECKED_FROM..Self::LEN.into()].copy_from_slice(&checked.concat());
        let checksum = crc32fast::hash(&file[CHECKED_FROM..]);
        let unchecked = [&MAGIC[..], &self.format.to_le_bytes(), &checksum.to_le_bytes()];
        file[..CHECKED_FROM].copy_from_slice(&unchecked.concat());
    }

    /// Where row `index` of the table starts. Three 16-bit numbers cannot overflow this sum.
    pub fn row_start(&self, index: u16) -> usize {
        usize::from(self.table_start) + usize::from(index) * usize::from(self.row_len)
    }

    /// Row `index` of the table, if there is one.
    pub fn entry(&self, file: &[u8], index: u16) -> Option<Entry> {
        let row = file.get(self.row_start(index)..)?.get(..self.row_len.into())?;
        let (&kind, mut fields) = row.split_first().filter(|_| index < self.assets)?;
        let mut next = || u32::from_le_bytes(take(&mut fields));
        let (header, payload, stored_len, len) = (next(), next(), next(), next());
        let header_len = match self.format {
            1 => (file.len() as u32).saturating_sub(header),
            _ => next(),
        };
        Some(Entry { kind, header, header_len, payload, stored_len, len })
    }
}

/// One row of the offset table, which follows the preamble. Offsets are from the file's start.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The number of a [`Kind`](crate::Kind), or of one that a later version defines.
    pub kind: u8,
    pub header: u32,
    /// Format 1 does not say, so there a header runs to the end of the file.
    pub header_len: u32,
    pub payload: u32,
    pub stored_len: u32,
    /// More than `stored_len` exactly when the payload is compressed.
    pub len: u32,
}

impl Entry {
    const LEN: u16 = 21;
    const FORMAT_1_LEN: u16 = 17;

    #[cfg(feature = "writer")]
    pub fn write(&self, row: &mut [u8]) {
        let fields = [self.header, self.payload, self.stored_len, self.len, self.header_len];
        row[0] = self.kind;
        row[1..Self::LEN.into()].copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
    }

    pub fn is_compressed(&self) -> bool {
        self.len != self.stored_len
    }

    /// Whether the row is one that the writer could have put in a file of `file_len` bytes.
    pub fn is_sound(&self, file_len: usize) -> bool {
        let stored = u64::from(self.stored_len);
        let header_end = u64::from(self.header) + u64::from(self.header_len);
        let payload_end = u64::from(self.payload) + stored + SLACK as u64;
        // One byte of LZ4 stands for at most 255, which bounds the memory a payload can claim.
        header_end.max(payload_end) <= file_len as u64
            && (stored..=stored * 255).contains(&self.len.into())
    }

    /// The header. The row must be sound.
    pub fn header<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.header as usize..][..self.header_len as usize]
    }

    /// The payload as it is stored. The row must be sound.
    #[inline]
    pub fn stored<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.payload as usize..][..self.stored_len as usize]
    }
}
