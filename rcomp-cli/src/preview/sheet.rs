//! The card of an image or a sheet.

use std::collections::HashMap;
use std::fmt::Write;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::{Pack, Sheet, SheetId};

use super::card::{self, not_drawn, picture};
use super::html::{Text, data_url};
use crate::inspect::{self, Entry, Picture};
use crate::report::Count;
use crate::source::{CLEAR, Image, Rgba};
use crate::{Problem, Result, extract};

/// The scripts playing, and then the numbered cells. They are all windows on one picture.
pub(super) fn card(
    pack: &Pack<&[u8]>,
    entry: &Entry,
    facts: &Picture,
    scripts: &[&Entry],
) -> Result<String> {
    let sheet = pack.sheet(SheetId::new(entry.id))?;
    let body = if facts.cells == 1 && scripts.is_empty() && facts.frames.is_empty() {
        let (size, pixels) = extract::cell(pack, &sheet, 0)?;
        picture(size, &pixels)
    } else {
        Shelves::of(pack, &sheet).map_or_else(
            |problem| not_drawn(&problem),
            |shelves| cells(&shelves, entry, facts, scripts),
        )
    };
    Ok(card::card(entry, &inspect::contents(entry), &body))
}

fn cells(shelves: &Shelves, entry: &Entry, facts: &Picture, scripts: &[&Entry]) -> String {
    let pivot = |n: usize| facts.pivots.get(n).map_or(Point::ZERO, |&[x, y]| Point::new(x, y));
    let mut numbered = String::new();
    for (n, Rect { x, y, w, h }) in shelves.places.iter().enumerate() {
        let Point { x: left, y: top } = -pivot(n);
        let name = facts.frames.get(n).map_or(String::new(), |name| format!(" {}", Text(name)));
        _ = write!(
            numbered,
            r#"<figure><div class="stage"><i style="--x:{x};--y:{y};--w:{w};--h:{h};--left:{left};--top:{top}"></i></div><figcaption>{n}{name}</figcaption></figure>"#
        );
    }
    let about_pivot = |n: usize| Some(Rect::at(-pivot(n), shelves.places.get(n)?.size()));
    let players: String = scripts.iter().map(|script| player(script, about_pivot)).collect();
    let (id, width, url) = (entry.id, shelves.size.w, data_url(shelves.size, &shelves.pixels));
    format!(
        r#"<style>#sheet{id} i {{ background-image: url({url}); }}</style>
<div id="sheet{id}" style="--width:{width}">
<div class="row playing">{players}</div><div class="row cells">{numbered}</div></div>"#
    )
}

/// A script playing, on a stage that holds each of its cells with their pivots at one point.
fn player(script: &Entry, about_pivot: impl Fn(usize) -> Option<Rect>) -> String {
    let steps = script.ops.iter().flatten().filter(|op| op.len() == 3 && op[0] != "delta");
    let cells = steps.filter_map(|step| about_pivot(step[2].as_u64()? as usize));
    let Rect { x, y, w, h } = cells.fold(Rect::ZERO, Rect::union);
    let ops = serde_json::json!(script.ops).to_string();
    let (ops, symbol, bytes) = (Text(&ops), Text(&script.symbol), Count(script.bytes, "byte"));
    format!(
        r#"<figure data-ops="{ops}" title="Click to start again" style="--stage-x:{x};--stage-y:{y};--w:{w};--h:{h}"><div class="stage"><div><i></i></div></div>
<figcaption><code>{symbol}</code><br>{bytes}</figcaption></figure>"#
    )
}

/// A sheet's different cells, in rows on one picture.
struct Shelves {
    size: Size,
    pixels: Vec<Rgba>,
    /// Where each cell is.
    places: Vec<Rect>,
}

impl Shelves {
    fn of(pack: &Pack<&[u8]>, sheet: &Sheet) -> Result<Self> {
        let (mut numbers, mut number_of, mut area) = (HashMap::new(), Vec::new(), 0);
        for n in (0..=u16::MAX).take(sheet.len()) {
            let (cell, next) = (extract::cell(pack, sheet, n)?, numbers.len());
            let len = cell.1.len();
            number_of.push(*numbers.entry(cell).or_insert(next));
            area += if numbers.len() > next { len } else { 0 };
            if area as u64 > Image::MAX_PIXELS {
                return Err(Problem::new("its cells are over the limit of 64 Mi pixels"));
            }
        }
        let mut distinct = Vec::from_iter(numbers);
        distinct.sort_by_key(|&((size, _), number)| (-size.h, number));

        // About square, since browsers limit each side.
        let width = sheet.cell_size().w.max(area.isqrt() as i32);
        let (mut places, mut pen, mut height) = (vec![Rect::ZERO; distinct.len()], Point::ZERO, 0);
        for &((size, _), number) in &distinct {
            if pen.x + size.w > width {
                pen = Point::new(0, height);
            }
            places[number] = Rect::at(pen, size);
            (pen.x, height) = (pen.x + size.w, height.max(pen.y + size.h));
        }

        let size = Size::new(width, height.max(1));
        let mut pixels = vec![CLEAR; size.area()];
        for ((_, cell), number) in &distinct {
            let Rect { x, y, w, .. } = places[*number];
            let rows =
                pixels[y as usize * width as usize + x as usize..].chunks_mut(width as usize);
            rows.zip(cell.chunks(w as usize))
                .for_each(|(to, row)| to[..row.len()].copy_from_slice(row));
        }
        Ok(Self {
            size,
            pixels,
            places: number_of.into_iter().map(|number| places[number]).collect(),
        })
    }
}
