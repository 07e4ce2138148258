//! The chunks of an Aseprite file, as its `ase-file-specs.md` lays them out.
//!
//! `aseprite-loader` is not used because it panics on damaged chunk sizes, swaps the two tile flips and
//! misreads the reference-layer flag.

use std::borrow::Cow;
use std::collections::HashMap;

use bblit_bitmap::{Point, Rect, Size};

use super::blend::Blend;
use super::document::{
    Cel, ColorMode, Document, Frame, Layer, LayerKind, Plane, TileMasks, Tileset,
};
use super::{damaged, unsupported};
use crate::Result;
use crate::source::{BLACK, Image, Rgba, Slice, SliceKey, Tag};

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const OLD_6_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

const MAX_NESTING: usize = 32;

pub(super) fn parse(bytes: &[u8]) -> Result<Document<'_>> {
    if bytes.get(4..6) != Some(&FILE_MAGIC.to_le_bytes()) {
        return Err(damaged("it does not start as an Aseprite file does"));
    }
    let mut file = Fields(bytes);
    let mut header = Fields(file.take(128)?);
    let frames = header.skip(6)?.u16()?;
    let (width, height, depth) = (header.u16()?, header.u16()?, header.u16()?);
    let size = Image::check_size(width.into(), height.into(), frames.into())?;
    let (flags, default_milliseconds) = (header.u32()?, header.u16()?);
    let transparent = header.skip(8)?.u8()?;
    let colors = header.skip(3)?.u16()?;
    let mode = match depth {
        32 => ColorMode::Rgba,
        16 => ColorMode::Grey,
        8 => ColorMode::Indexed { transparent },
        _ => return Err(unsupported(format!("{depth} bits per pixel"))),
    };

    let mut parser = Parser {
        document: Document {
            size,
            mode,
            layers: Vec::new(),
            frames: Vec::new(),
            palettes: Vec::new(),
            tilesets: HashMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        has_opacity: flags & 1 != 0,
        isolates_groups: flags & 2 != 0,
        default_milliseconds,
        open_groups: Vec::new(),
        ranks: Vec::new(),
        palette: vec![BLACK; if colors == 0 { 256 } else { colors.min(256).into() }],
        has_new_palette: false,
    };
    for _ in 0..frames {
        parser.frame(file.block()?)?;
    }
    Ok(parser.document)
}

struct Parser<'a> {
    document: Document<'a>,
    has_opacity: bool,
    /// Whether groups have a blend mode and opacity of their own.
    isolates_groups: bool,
    default_milliseconds: u16,
    /// The groups that the next layer may belong to, outermost first.
    open_groups: Vec<usize>,
    /// The latest layer's rank, after those of its groups.
    ranks: Vec<i32>,
    palette: Vec<Rgba>,
    /// Files carry the old kind of palette too, without alpha, for old readers.
    has_new_palette: bool,
}

impl<'a> Parser<'a> {
    fn frame(&mut self, mut frame: Fields<'a>) -> Result<()> {
        if frame.u16()? != FRAME_MAGIC {
            return Err(damaged("a frame is not where it should be"));
        }
        let (old_count, stated) = (frame.u16()?, frame.u16()?);
        let count = frame.skip(2)?.u32()?;
        let mut cels = Vec::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.block()?;
            match chunk.u16()? {
                LAYER => self.layer(chunk)?,
                CEL => cels.extend(self.cel(chunk)?),
                PALETTE => self.palette(chunk)?,
                OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, |c| c)?,
                OLD_6_BIT_PALETTE if !self.has_new_palette => {
                    self.old_palette(chunk, |c| c << 2 | c >> 4)?;
                }
                TAGS => self.tags(chunk)?,
                SLICE => self.slice(chunk)?,
                TILESET => self.tileset(chunk)?,
                // User data, colour profiles and whatever later versions add: Aseprite skips those too.
                _ => {}
            }
        }
        cels.sort_by_key(|cel| cel.layer);

        let Document { frames, palettes, .. } = &mut self.document;
        if palettes.last() != Some(&self.palette) {
            palettes.push(self.palette.clone());
        }
        let milliseconds = if stated == 0 { self.default_milliseconds } else { stated };
        frames.push(Frame { milliseconds, palette: palettes.len() - 1, cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;

        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        let (blend, opacity) = (chunk.skip(4)?.u16()?, chunk.u8()?);
        let name = chunk.skip(3)?.text()?;
        let layers = &mut self.document.layers;

        self.open_groups.truncate(depth);
        let groups = if self.isolates_groups { self.open_groups.clone() } else { Vec::new() };
        if groups.len() > MAX_NESTING {
            return Err(unsupported(format!("nesting of more than {MAX_NESTING} groups")));
        }
        self.ranks.resize(groups.len() + 1, 0);
        self.ranks[groups.len()] += 1;
        let rank = self.ranks[groups.len()];

        let exported = flags & (VISIBLE | REFERENCE) == VISIBLE
            && self.open_groups.last().is_none_or(|&group| layers[group].exported);
        let kind = match kind {
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            3.. if exported => return Err(unsupported(format!("layer type {kind} in {name:?}"))),
            _ => LayerKind::Image,
        };
        if kind == LayerKind::Group {
            self.open_groups.push(layers.len());
        }

        let background = flags & BACKGROUND != 0;
        let blends = exported && !background && (kind != LayerKind::Group || self.isolates_groups);
        let opacity = if blends && self.has_opacity { opacity } else { 255 };
        let blend = Blend::numbered(if blends { blend } else { 0 })
            .ok_or_else(|| unsupported(format!("blend mode {blend} in layer {name:?}")))?;
        layers.push(Layer { name, kind, groups, rank, exported, background, blend, opacity });
        Ok(())
    }

    /// The cel, unless it shows nothing in an export.
    fn cel(&self, mut chunk: Fields<'a>) -> Result<Option<Cel<'a>>> {
        let layer = usize::from(chunk.u16()?);
        let at = Point::new(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        let Document { layers, frames, .. } = &self.document;
        let owner = layers.get(layer).ok_or_else(|| damaged("a cel belongs to no layer"))?;
        if !owner.exported {
            return Ok(None);
        }
        chunk.skip(5)?;

        if kind == 1 {
            let earlier = frames.get(usize::from(chunk.u16()?));
            let cels = &earlier.ok_or_else(|| damaged("a cel links to no earlier frame"))?.cels;
            let linked = cels.binary_search_by_key(&layer, |cel| cel.layer).ok();
            return Ok(linked.map(|index| Cel { at, opacity, z_index, ..cels[index] }));
        }
        let (width, height) = (chunk.u16()?, chunk.u16()?);
        let tile_masks = match (kind, owner.kind) {
            (0 | 2, LayerKind::Image) => None,
            (3, LayerKind::Tilemap { .. }) => Some(tile_masks(&mut chunk)?),
            _ => return Err(unsupported(format!("cel type {kind} in layer {:?}", owner.name))),
        };
        let plane = plane(width, height, 1, chunk.0, kind != 0)?;
        Ok(plane.map(|plane| Cel { layer, at, opacity, z_index, plane, tile_masks }))
    }

    fn palette(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let (length, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        self.has_new_palette = true;
        // No pixel can name an entry past 255.
        self.palette.resize(length.min(256) as usize, BLACK);
        for entry in self.palette.iter_mut().take(last.min(255) as usize + 1).skip(first as usize) {
            let named = chunk.u16()? & 1 != 0;
            *entry = chunk.array()?;
            if named {
                chunk.text()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Fields<'a>, widen: fn(u8) -> u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                if let Some(entry) = self.palette.get_mut(index) {
                    *entry = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let frames = chunk.u16()?..=chunk.u16()?;
            let (direction, passes) = (chunk.u8()?, chunk.u16()?);
            let name = chunk.skip(10)?.text()?;
            if direction > 3 {
                return Err(unsupported(format!("direction {direction} in tag {name:?}")));
            }
            let (reverse, ping_pong) = (direction & 1 != 0, direction & 2 != 0);
            self.document.tags.push(Tag {
                name: name.into_owned(),
                frames,
                reverse,
                ping_pong,
                passes,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        let (count, flags) = (chunk.u32()?, chunk.u32()?);
        let name = chunk.skip(4)?.text()?;
        let (has_center, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let point =
            |chunk: &mut Fields| -> Result<_> { Ok(Point::new(chunk.i32()?, chunk.i32()?)) };
        let rect = |chunk: &mut Fields| -> Result<_> {
            Ok(Rect::at(point(chunk)?, Size::new(chunk.i32()?, chunk.i32()?)))
        };
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: u16::try_from(chunk.u32()?).unwrap_or(u16::MAX),
                bounds: rect(&mut chunk)?,
                center: has_center.then(|| rect(&mut chunk)).transpose()?,
                pivot: has_pivot.then(|| point(&mut chunk)).transpose()?,
            });
        }
        keys.sort_by_key(|key| key.frame);
        self.document.slices.push(Slice { name: name.into_owned(), keys });
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        const FIRST_IS_EMPTY: u32 = 4;

        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let (width, height) = (chunk.u16()?, chunk.u16()?);
        let name = chunk.skip(16)?.text()?;
        chunk.skip(if flags & LINKED != 0 { 8 } else { 0 })?;
        let tiles = match flags & EMBEDDED {
            0 => None,
            _ => plane(width, height, count, chunk.skip(4)?.0, true)?,
        };
        let tile = Size::new(width.into(), height.into());
        let first_is_empty = flags & FIRST_IS_EMPTY != 0;
        self.document.tilesets.insert(id, Tileset { name, tile, first_is_empty, tiles });
        Ok(())
    }
}

fn tile_masks(chunk: &mut Fields) -> Result<TileMasks> {
    let bits = chunk.u16()?;
    if bits != 32 {
        return Err(unsupported(format!("a tilemap of {bits} bits per tile")));
    }
    let (number, flip_x, flip_y) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    let transpose = chunk.u32()?;
    chunk.skip(10)?;
    Ok(TileMasks { number, flip_x, flip_y, transpose })
}

/// A column of `count` pictures, unless it is empty.
fn plane(
    width: u16,
    height: u16,
    count: u32,
    stored: &[u8],
    deflated: bool,
) -> Result<Option<Plane<'_>>> {
    if width == 0 || height == 0 || count == 0 {
        return Ok(None);
    }
    Image::check_size(width.into(), height.into(), count.into())?;
    let height = usize::from(height) * count as usize;
    Ok(Some(Plane { width: width.into(), height, stored, deflated }))
}

/// Little-endian fields, taken off the front of a slice.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("it ends too soon"))
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count)?;
        Ok(self)
    }

    /// A frame or a chunk, whose first field is its size with that field included.
    fn block(&mut self) -> Result<Self> {
        let size = self.u32()? as usize;
        self.take(size.saturating_sub(4)).map(Self)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|i| bytes[i]))
    }

    fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    fn text(&mut self) -> Result<Cow<'a, str>> {
        let length = self.u16()?;
        self.take(length.into()).map(String::from_utf8_lossy)
    }
}
