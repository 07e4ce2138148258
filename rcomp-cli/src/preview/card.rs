//! The card that shows each kind of asset.

use std::fmt::Write;

use bblit_bitmap::{Bitmap, Glyph, Size, TextStyle};
use bblit_pack::font::FontData;
use bblit_pack::{FontId, MapId, Pack, PaletteId, SheetId};

use super::html::{Text, data_url};
use crate::inspect::{self, Entry, Picture};
use crate::report::Count;
use crate::source::{CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result, extract, map};

const SAMPLE: &str = "Pack my box with five dozen liquor jugs.";
/// A font's card shows no more glyphs than this.
const MAX_GLYPHS: usize = 1024;
const GLYPHS_PER_ROW: usize = 32;

fn card(entry: &Entry, facts: &str, body: &str) -> String {
    let (name, symbol) = (Text(&entry.name), Text(&entry.symbol));
    let comma = if facts.is_empty() { "" } else { ", " };
    let facts = format!("Asset {}: {facts}{comma}{}", entry.id, Count(entry.bytes, "byte"));
    format!(
        "<article><h3>{name}</h3><code>{symbol}</code><p>{}</p>{body}</article>\n",
        Text(&facts)
    )
}

fn picture(size: Size, pixels: &[Rgba]) -> String {
    let (width, url) = (size.w, data_url(size, pixels));
    format!(
        r#"<div class="row"><div class="stage"><img alt="" style="--w:{width}" src="{url}"></div></div>"#
    )
}

pub(super) fn plain(entry: &Entry) -> String {
    card(entry, &inspect::contents(entry), "")
}

/// The scripts playing, and then the numbered cells. They are all windows on one picture.
pub(super) fn sheet(
    pack: &Pack<&[u8]>,
    entry: &Entry,
    facts: &Picture,
    scripts: &[&Entry],
) -> Result<String> {
    let (id, sheet) = (entry.id, pack.sheet(SheetId::new(entry.id))?);
    let ([w, h], cells) = (facts.cell, facts.cells);
    Image::check_size(w as u64, h as u64, cells as u64)?;
    if cells == 1 && scripts.is_empty() {
        let body = picture(sheet.cell_size(), &extract::cell(pack, &sheet, 0)?);
        return Ok(card(entry, &inspect::contents(entry), &body));
    }

    // About square, since browsers limit each side.
    let columns = (cells * h as usize / w as usize).isqrt().clamp(1, cells);
    let atlas = Size::new(columns as i32 * w, cells.div_ceil(columns) as i32 * h);
    let mut pixels = vec![CLEAR; atlas.area()];
    let mut numbered = String::new();
    for n in 0..cells {
        let (x, y) = (n % columns, n / columns);
        let corner = y * h as usize * atlas.w as usize + x * w as usize;
        let cell = extract::cell(pack, &sheet, n as u16)?;
        for (to, row) in pixels[corner..].chunks_mut(atlas.w as usize).zip(cell.chunks(w as usize))
        {
            to[..row.len()].copy_from_slice(row);
        }
        _ = write!(
            numbered,
            r#"<figure><div class="stage"><i style="--x:{x};--y:{y}"></i></div><figcaption>{n}</figcaption></figure>"#
        );
    }

    let url = data_url(atlas, &pixels);
    let players: String = scripts.iter().map(|script| player(script)).collect();
    let body = format!(
        r#"<style>#sheet{id} i {{ background-image: url({url}); }}</style>
<div id="sheet{id}" style="--w:{w};--h:{h};--columns:{columns}">
<div class="row playing">{players}</div><div class="row cells">{numbered}</div></div>"#
    );
    Ok(card(entry, &inspect::contents(entry), &body))
}

fn player(script: &Entry) -> String {
    let ops = serde_json::json!(script.ops).to_string();
    let (ops, symbol, bytes) = (Text(&ops), Text(&script.symbol), Count(script.bytes, "byte"));
    format!(
        r#"<figure data-ops="{ops}" title="Click to start again"><div class="stage"><i></i></div>
<figcaption><code>{symbol}</code><br>{bytes}</figcaption></figure>"#
    )
}

pub(super) fn map(renderer: &mut map::Renderer, entry: &Entry) -> String {
    match renderer.render(MapId::new(entry.id)) {
        Ok((size, pixels)) => {
            card(entry, &format!("{}x{} pixels", size.w, size.h), &picture(size, &pixels))
        }
        Err(problem) => card(entry, "", &not_drawn(&problem)),
    }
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

    let (text, style) = (lines.join("\n"), TextStyle::new(1).font(font));
    let (Size { w, h }, margin) = (style.measure(&text), 4);
    let body = match Image::check_size(w as u64 + 2 * margin, h as u64 + 2 * margin, 1) {
        Ok(size) => {
            let mut paper = Bitmap::new(size).map_err(Problem::new)?;
            paper.canvas().text(&text, (margin as i32, margin as i32), style);
            let palette = vec![[20, 21, 28, 255], [255; 4]];
            let pixels = Pixels::Indexed { indices: paper.pixels().to_vec(), palette };
            picture(size, &Image { size, frames: 1, pixels }.into_rgba())
        }
        Err(problem) => not_drawn(&problem),
    };
    let facts =
        format!("{}, lines of {} pixels", Count(data.glyphs.len(), "glyph"), data.line_height);
    Ok(card(entry, &facts, &body))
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
fn not_drawn(problem: &Problem) -> String {
    format!("<mark>Not drawn: {}</mark>", Text(problem.message()))
}
