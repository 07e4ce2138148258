//! The binary form: `BMF`, a version, and then blocks that each have a type and a length.

use std::sync::Arc;

use bblit_bitmap::{Point, Rect};

use super::{CHARACTER_SETS, Char, Descriptor};
use crate::source::{Page, TextFile};
use crate::{Problem, Result};

pub const SIGNATURE: &[u8] = b"BMF";
const VERSION: u8 = 3;

// BMFont numbers a byte's bits from the top, and some other exporters from the bottom.
const UNICODE: u8 = 0x40 | 0x02;
const PACKED: u8 = 0x01 | 0x80;

/// `file` has no text, and is there for the pages to be found from.
pub fn parse(bytes: &[u8], file: &Arc<TextFile>) -> Result<Descriptor> {
    if let Some(version) = bytes.get(SIGNATURE.len()).filter(|&&version| version != VERSION) {
        return Err(Problem::new(format!(
            "version {version} of BMFont's binary form is not supported"
        ))
        .help("export the font again, or as text"));
    }
    let (mut font, mut has_common) = (Descriptor::default(), false);
    let mut rest = bytes.get(SIGNATURE.len() + 1..).unwrap_or_default();
    let damaged = |rest: &[u8]| {
        let at = bytes.len() - rest.len();
        Problem::new(format!("the font is damaged or cut short at byte {at}"))
            .help("export it again")
    };
    while let [kind, after @ ..] = rest {
        has_common |= *kind == 2;
        let block = after.split_first_chunk().and_then(|(len, after)| {
            let (block, after) = after.split_at_checked(u32::from_le_bytes(*len) as usize)?;
            add_block(&mut font, *kind, block, file).map(|()| after)
        });
        rest = block.ok_or_else(|| damaged(rest))?;
    }
    if !has_common || font.chars.is_empty() {
        return Err(damaged(rest));
    }
    Ok(font.with_a_page(file))
}

fn add_block(font: &mut Descriptor, kind: u8, block: &[u8], file: &Arc<TextFile>) -> Option<()> {
    match kind {
        1 => {
            let &[_, _, flags, number, ..] = block else { return None };
            let set = CHARACTER_SETS.iter().find(|set| set.1 == number && flags & UNICODE == 0);
            font.encoding = set.map(|set| set.2);
        }
        2 => {
            font.is_packed = block.get(10)? & PACKED != 0;
            (font.line_height, font.base) = (unsigned(block, 0), unsigned(block, 2));
        }
        3 => {
            for (name, id) in block.strip_suffix(&[0])?.split(|&byte| byte == 0).zip(0..=255) {
                let (name, place) = (String::from_utf8_lossy(name).into_owned(), file.place(0..0));
                font.pages.insert(id, Page { file: name, place, premultiplied: false });
            }
        }
        4 => font.chars.extend(records(block)?.iter().map(character)),
        5 => font.kernings.extend(
            records::<10>(block)?
                .iter()
                .map(|pair| [code(pair, 0), code(pair, 4), signed(pair, 8)]),
        ),
        _ => return None,
    }
    Some(())
}

fn character(record: &[u8; 20]) -> Char {
    let [x, y, w, h] = [4, 6, 8, 10].map(|at| unsigned(record, at));
    Char {
        id: code(record, 0),
        source: Rect::new(x, y, w, h),
        offset: Point::new(signed(record, 12), signed(record, 14)),
        advance: signed(record, 16),
        page: record[18].into(),
        channels: record[19].into(),
        place: None,
    }
}

fn records<const N: usize>(block: &[u8]) -> Option<&[[u8; N]]> {
    let (records, rest) = block.as_chunks();
    rest.is_empty().then_some(records)
}

fn unsigned(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    (unsigned(bytes, at) as i16).into()
}

fn code(bytes: &[u8], at: usize) -> i32 {
    unsigned(bytes, at) | unsigned(bytes, at + 2) << 16
}
