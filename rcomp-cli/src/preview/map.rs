//! The cards of maps.
//!
//! A picture of each map would make the page hundreds of times the size of the pack. So the page
//! holds each tile once and each layer's cells, and `maps.js` puts them together.

use std::collections::hash_map::Entry as Slot;
use std::collections::{BTreeSet, HashMap};
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{Layer, Map, Tile, Tileset};
use bblit_pack::{Error, MapId, Pack, Sheet, SheetId};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use super::card::{card, not_drawn};
use super::html::{Text, data_url};
use crate::Result;
use crate::extract::Colors;
use crate::inspect::{self, Entry};
use crate::source::{Image, Rgba};

/// The card of each map, and then the tiles that they show.
pub(super) fn cards<'a>(
    pack: &Pack<&[u8]>,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<String> {
    let (mut tiles, mut cards) = (Tiles::default(), String::new());
    for entry in entries {
        let payload = pack.load(MapId::new(entry.id))?;
        let map = Map::parse(payload.bytes(pack))?;
        let Rect { w, h, .. } = map.bounds();
        let body = match Image::check_size(w as u64, h as u64, 1) {
            Ok(size) => canvas(size, &map, &tiles.layers_of(pack, &map)?),
            Err(problem) => not_drawn(&problem),
        };
        cards += &card(entry, &inspect::contents(entry), &body);
    }
    Ok(format!("{cards}<div id=\"tiles\" hidden>{}</div>", tiles.images))
}

fn canvas(Size { w, h }: Size, map: &Map, layers: &[Value]) -> String {
    let (leftward, upward) = (map.leftward, map.upward);
    let data =
        json!({"width": w, "height": h, "leftward": leftward, "upward": upward, "layers": layers});
    let color = map.background.map_or(String::new(), |color| format!(";background:{color}"));
    format!(
        r#"<div class="row"><div class="stage"><canvas style="--w:{w};--h:{h}{color}" data-map="{}"></canvas></div></div>"#,
        Text(&data.to_string())
    )
}

/// The different pictures of all maps' tiles, each already turned.
#[derive(Default)]
struct Tiles {
    numbers: HashMap<(Size, Vec<Rgba>), usize>,
    /// An element for each, in order.
    images: String,
}

impl Tiles {
    fn layers_of(&mut self, pack: &Pack<&[u8]>, map: &Map) -> Result<Vec<Value>> {
        let open = |tileset: Tileset| {
            let sheet = pack.sheet(tileset.sheet)?;
            Ok((tileset, Colors::of(pack, &sheet)?, sheet))
        };
        let tilesets: Vec<(_, _, Sheet)> = map.tilesets.iter().map(open).collect::<Result<_>>()?;
        let animations = Vec::from_iter(map.animations);
        let mut picture = |tile: Tile, cell_size| {
            let mut info = map.tiles.get(tile.id())?;
            if let Some(frames) = animations.get(usize::from(info.animation)) {
                info = map.tiles.get(frames.tile_at(0)?.0)?;
            }
            let (tileset, colors, sheet) = tilesets.get(usize::from(info.tileset))?;
            let place = tileset.place(cell_size, tile.orientation());
            let cell = sheet.cell(pack, info.cell)?;
            let pixels =
                colors.picture(place.size(), |to| to.blit(cell, (0, 0), tile.orientation()));
            Some(json!([self.number_of(place.size(), pixels.ok()?), place.x, place.y]))
        };

        let shown =
            map.layers.iter().filter(|it| it.settings.visible && !it.cells.size().is_empty());
        let describe = |layer: Layer| {
            let (cells, tiles) = cells_of(&layer);
            let (Size { w, h }, settings) = (layer.tile_size, layer.settings);
            json!({
                "cell": [w, h],
                "columns": layer.cells.size().w,
                "offset": settings.offset.floor().to_array(),
                "wraps": [settings.wrap_x, settings.wrap_y],
                "pictures": Vec::from_iter(tiles.into_iter().map(|tile| picture(tile, layer.tile_size))),
                "cells": cells,
            })
        };
        Ok(shown.map(describe).collect())
    }

    fn number_of(&mut self, size: Size, pixels: Vec<Rgba>) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry((size, pixels)).or_insert_with_key(|(size, pixels)| {
            self.images += &format!(r#"<img alt="" src="{}">"#, data_url(*size, pixels));
            next
        })
    }
}

/// A layer's cells, as base64 of deflated `u32`s that count into the list of its different tiles.
fn cells_of(layer: &Layer) -> (String, Vec<Tile>) {
    let (Size { w, h }, mut tiles, mut numbers) = (layer.cells.size(), Vec::new(), HashMap::new());
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let (mut row, mut bytes) = (vec![Tile::NONE; w as usize], Vec::new());
    for y in 0..h {
        layer.cells.read_row(Point::new(0, y), &mut row);
        bytes.clear();
        for &tile in &row {
            let number = *numbers.entry(tile).or_insert_with(|| {
                tiles.push(tile);
                tiles.len() as u32 - 1
            });
            bytes.extend(number.to_le_bytes());
        }
        packer.write_all(&bytes).expect("writing to memory cannot fail");
    }
    (BASE64_STANDARD.encode(packer.finish().expect("writing to memory cannot fail")), tiles)
}

/// For each tileset that is equal to an earlier one, the id of that one. Every Tiled map has sheets
/// of its own, though the pack stores equal ones once.
pub(super) fn repeated_tilesets(
    pack: &Pack<&[u8]>,
    entries: &[Entry],
) -> Result<HashMap<u16, u16>, Error> {
    let maps = entries.iter().filter_map(|entry| entry.map.as_ref());
    let ids: BTreeSet<u16> = maps.flat_map(|map| map.tilesets.iter().copied()).collect();
    let (mut firsts, mut repeats) = (HashMap::new(), HashMap::new());
    for id in ids {
        let (sheet, payload) = (pack.sheet(SheetId::new(id))?, pack.load(SheetId::new(id))?);
        let form = (sheet.palette(), sheet.transparent(), sheet.cell_size());
        match firsts.entry((form, payload.bytes(pack).to_vec())) {
            Slot::Occupied(first) => _ = repeats.insert(id, *first.get()),
            Slot::Vacant(slot) => _ = slot.insert(id),
        }
    }
    Ok(repeats)
}
