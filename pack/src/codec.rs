//! The encoding of asset headers. No other module names bincode's functions.

use bincode::BorrowDecode;
use bincode::config::{self, Config};

/// The limit keeps a damaged length from claiming memory. It counts borrowed bytes too, such as
/// the names of a sheet's cells. Payloads lie outside it.
fn config() -> impl Config {
    config::standard().with_limit::<{ 1 << 28 }>()
}

/// Reads a value from the start of `bytes`, and returns it with what follows it.
pub(crate) fn decode<'a, T: BorrowDecode<'a, ()>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    let (value, len) = bincode::borrow_decode_from_slice(bytes, config()).ok()?;
    Some((value, &bytes[len..]))
}

/// Appends `value` to `out`.
#[cfg(feature = "writer")]
pub(crate) fn encode(value: &impl bincode::Encode, out: &mut alloc::vec::Vec<u8>) {
    out.extend(bincode::encode_to_vec(value, config()).expect("encoding to memory cannot fail"));
}

/// As [`decode`], for a value with its length in front. Fields added to its end are passed over.
pub(crate) fn decode_record<'a, T: BorrowDecode<'a, ()>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    let (record, rest): (&[u8], _) = decode(bytes)?;
    Some((decode(record)?.0, rest))
}

/// Appends `value` to `out`, with its length in front.
#[cfg(feature = "writer")]
pub(crate) fn encode_record(value: &impl bincode::Encode, out: &mut alloc::vec::Vec<u8>) {
    let mut record = alloc::vec::Vec::new();
    encode(value, &mut record);
    encode(&record, out);
}
