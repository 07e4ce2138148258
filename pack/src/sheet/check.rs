//! Checking a sheet's payload as it is loaded, so that drawing need not.

use bblit_bitmap::{BitmapRef, Spans};

use super::{Form, Sheet};
use crate::Pack;

/// Whether the sheet [is uniform](Sheet::is_uniform), or `None` if it is damaged.
pub(super) fn cells(sheet: &Sheet, pack: &Pack<impl AsRef<[u8]>>) -> Option<bool> {
    let bytes = sheet.payload.bytes(pack);
    // An image's rows come before its record.
    bytes.get(sheet.records..)?;
    let (mut is_uniform, mut checked_to) = (true, 0);
    for n in (0..=u16::MAX).take(sheet.cells) {
        let record = sheet.record(bytes, n).filter(|record| record.is_sound(sheet.cell))?;
        let (before, pixels) = bytes.split_at_checked(record.start as usize)?;
        let size = record.kept.size();
        is_uniform &= record.size == sheet.cell && record.pivot.is_none();
        if record.form != Form::Spans {
            BitmapRef::with_stride(pixels, size, sheet.stride(size.w)).ok()?;
            continue;
        }
        // Equal cells share spans, and the word before those names the first such cell. So each
        // byte is checked once, however many cells there are.
        let first = u16::try_from(u32::from_le_bytes(*before.last_chunk()?)).ok()?;
        if first < n {
            let first = sheet.record(bytes, first).filter(|first| first.form == Form::Spans)?;
            (first.start == record.start && first.kept.size() == size).then_some(())?;
        } else {
            (before.len() >= checked_to).then_some(())?;
            checked_to = before.len() + Spans::new(pixels, size).ok()?.stored_len();
        }
    }
    Some(is_uniform)
}
