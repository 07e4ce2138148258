//! Storing a sheet in the form that a microcontroller draws fastest.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use bblit_bitmap::{BitmapRef, Rect, Spans};

use super::{Form, Header, Record};
use crate::layout::ALIGNMENT;

/// The kind of processor that a pack's pixels are laid out for.
///
/// It changes only how quickly they are drawn. Every pack draws the same picture everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tuning {
    /// One with a vector unit: a desktop, a phone or a browser. Cells are plain rectangles.
    #[default]
    Desktop,
    /// One without. Cells that have holes are [`Spans`], and other rows start on whole words.
    Microcontroller,
}

/// Makes a new payload from the `plain` one that `header` describes, and changes the header to suit.
pub(super) fn for_microcontroller(plain: &[u8], header: &mut Header<'_>) -> Vec<u8> {
    header.row_alignment = ALIGNMENT;
    if header.record_len == 0 { image(plain, header) } else { cells(plain, header) }
}

/// An image keeps its rows too, since a game may read them or lay a grid over them.
fn image(plain: &[u8], header: &mut Header<'_>) -> Vec<u8> {
    let whole = BitmapRef::new(plain, header.size).expect("the size was checked");
    let mut payload = Vec::new();
    push_rows(whole, &mut payload);
    let Some(key) = header.transparent else { return payload };

    let records = payload.len();
    header.record_len = Record::SHORTEST;
    payload.resize(records + header.record_len, 0);
    let mut record = Record::whole(0, header.size, Form::Solid);
    if plain.contains(&key) {
        (record.start, record.kept, record.form) = store(0, whole.with_key(key), &mut payload);
    }
    record.write(&mut payload[records..][..header.record_len]);
    payload
}

fn cells(plain: &[u8], header: &Header<'_>) -> Vec<u8> {
    let records = &plain[..header.cells * header.record_len];
    let mut payload = vec![0; records.len()];
    let mut stored = BTreeMap::new();
    for (n, record) in records.chunks(header.record_len).enumerate() {
        let old = Record::read(record, header.size).expect("it was written whole");
        let pixels = BitmapRef::new(&plain[old.start as usize..], old.kept.size());
        let pixels = pixels.expect("it was stored whole").with_key(header.transparent);
        // An empty cell starts where the next does, so the width tells them apart.
        let (start, kept, form) = *stored
            .entry((old.start, old.kept.w))
            .or_insert_with(|| store(n as u32, pixels, &mut payload));
        let kept = Rect::at(old.kept.top_left() + kept.top_left(), kept.size());
        Record { start, kept, form, ..old }.write(&mut payload[n * record.len()..][..record.len()]);
    }
    payload
}

/// Appends the box round the opaque pixels of `bitmap`, which is `cell`'s. Returns where that
/// starts, which part it is, and its form.
fn store(cell: u32, bitmap: BitmapRef<'_>, payload: &mut Vec<u8>) -> (u32, Rect, Form) {
    let (start, kept) = (payload.len() as u32, bitmap.opaque_bounds());
    let part = bitmap.crop(kept);
    let has_holes = part.key().is_some_and(|key| part.rows().any(|row| row.contains(&key)));
    if has_holes && let Ok(spans) = Spans::encode(part) {
        payload.extend(cell.to_le_bytes().iter().chain(&spans));
        return (start + 4, kept, Form::Spans);
    }
    push_rows(part, payload);
    (start, kept, if has_holes { Form::Keyed } else { Form::Solid })
}

fn push_rows(bitmap: BitmapRef<'_>, payload: &mut Vec<u8>) {
    for row in bitmap.rows() {
        payload.extend_from_slice(row);
        payload.resize(payload.len().next_multiple_of(ALIGNMENT), 0);
    }
}
