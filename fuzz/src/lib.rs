//! What the fuzz targets share.

/// `original` with `edits` applied. Random bytes seldom get far into a parser, and edits to a good
/// file do.
///
/// Each edit ends in 0xff, and is a place, a length to remove, and bytes to put there.
pub fn edited(original: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for edit in edits.split(|&byte| byte == 0xff) {
        let &[low, high, len, ref new @ ..] = edit else { continue };
        let start = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + usize::from(len % 16)), new.iter().copied());
    }
    bytes
}

#[cfg(feature = "rcomp")]
pub mod folder;
#[cfg(feature = "rcomp")]
pub mod maps;
#[cfg(feature = "rcomp")]
pub mod side_file;
