//! The card that shows each kind of asset.

use std::fmt::Write;

use bblit_bitmap::{Glyph, Size, TextStyle};
use bblit_pack::font::FontData;
use bblit_pack::{FontId, Pack, PaletteId};

use super::html::{Text, data_url};
use crate::extract::Colors;
use crate::inspect::{self, Entry};
use crate::report::Count;
use crate::source::{CLEAR, Rgba};
use crate::{Problem, Result};

const SAMPLE: &str = "Pack my box with five dozen liquor jugs.";
/// A font's card shows no more glyphs than this.
const MAX_GLYPHS: usize = 1024;
const GLYPHS_PER_ROW: usize = 32;
const PAPER: Rgba = [20, 21, 28, 255];

pub(super) fn card(entry: &Entry, facts: &str, body: &str) -> String {
    let (name, symbol) = (Text(&entry.name), Text(&entry.symbol));
    let comma = if facts.is_empty() { "" } else { ", " };
    let facts = format!("Asset {}: {facts}{comma}{}", entry.id, Count(entry.bytes, "byte"));
    format!(
        "<article><h3>{name}</h3><code>{symbol}</code><p>{}</p>{body}</article>\n",
        Text(&facts)
    )
}

pub(super) fn picture(size: Size, pixels: &[Rgba]) -> String {
    let (width, url) = (size.w, data_url(size, pixels));
    format!(
        r#"<div class="row"><div class="stage"><img alt="" style="--w:{width}" src="{url}"></div></div>"#
    )
}

pub(super) fn plain(entry: &Entry) -> String {
    card(entry, &inspect::contents(entry), "")
}

pub(super) fn font(pack: &Pack<&[u8]>, entry: &Entry) -> Result<String> {
    let data = FontData::parse(pack.bytes(FontId::new(entry.id))?)?;
    let font = data.font();
    let codes = data.glyphs.iter().map(|record| Glyph::from_bytes(record).code);
    let codes: Vec<_> = codes.filter(|code| !code.is_control()).take(MAX_GLYPHS).collect();
    let mut lines: Vec<_> = codes.chunks(GLYPHS_PER_ROW).map(String::from_iter).collect();
    if SAMPLE.chars().all(|code| font.has(code)) {
        lines.splice(..0, [SAMPLE.to_owned(), String::new()]);
    }

    let (text, style) = (lines.join("\n"), TextStyle::of(font));
    let (Size { w, h }, margin) = (style.measure(&text), 4);
    let size = Size::new(w.saturating_add(2 * margin), h.saturating_add(2 * margin));
    let drawn = Colors::of_font(pack, &data)?
        .picture(size, |canvas| canvas.text(&text, (margin, margin), style));
    let body = drawn.map_or_else(
        |problem| not_drawn(&problem),
        |mut pixels| {
            // White would not show on every backdrop.
            if data.colors.is_none() {
                pixels.iter_mut().filter(|pixel| **pixel == CLEAR).for_each(|pixel| *pixel = PAPER);
            }
            picture(size, &pixels)
        },
    );
    Ok(card(entry, &inspect::contents(entry), &body))
}

pub(super) fn palette(pack: &Pack<&[u8]>, entry: &Entry) -> Result<String> {
    let colors = pack.palette(PaletteId::new(entry.id))?;
    let mut swatches = String::new();
    for (index, color) in colors.iter().enumerate() {
        let is_light = 3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b) > 1280;
        let ink = if is_light { "#000a" } else { "#fffc" };
        _ = write!(
            swatches,
            r#"<b title="{color}" style="background:{color};color:{ink}">{index}</b>"#
        );
    }
    let mut facts = inspect::contents(entry);
    for range in colors.cycles() {
        _ = write!(facts, ", {} to {} cycling", range.start(), range.end());
    }
    Ok(card(entry, &facts, &format!(r#"<div class="row swatches">{swatches}</div>"#)))
}

/// An asset that is too large to show is still a good asset.
pub(super) fn not_drawn(problem: &Problem) -> String {
    format!("<mark>Not drawn: {}</mark>", Text(problem.message()))
}
