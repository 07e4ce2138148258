//! Flattens layers into the frames that Aseprite exports.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use bblit_bitmap::Size;

use super::blend::{Blend, scale};
use super::document::{Cel, ColorMode, Document, Layer, LayerKind, Plane, TileMasks};
use super::{damaged, unsupported};
use crate::source::{BLACK, CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// Linked cels cost a file almost nothing, so its length is no bound on the work.
const MAX_PIXELS_DRAWN: usize = 1 << 30;

pub(super) fn compose(document: &Document) -> Result<Image> {
    check_work(document)?;
    let pixels = match document.mode {
        ColorMode::Rgba => Pixels::Rgba(paint(document, &Direct { grey: false })?),
        ColorMode::Grey => {
            // Aseprite has drawn this one as Exclusion, so neither result is safe.
            if let Some(layer) = document.layers.iter().find(|layer| layer.blend == Blend::Addition)
            {
                return Err(unsupported(format!(
                    "Addition mode in greyscale layer {:?}",
                    layer.name
                )));
            }
            Pixels::Rgba(paint(document, &Direct { grey: true })?)
        }
        ColorMode::Indexed { transparent } => indexed(document, transparent)?,
    };
    Ok(Image { size: document.size, frames: document.frames.len(), pixels })
}

fn check_work(document: &Document) -> Result<()> {
    let canvas = document.size.area();
    let mut drawn = 0;
    for frame in &document.frames {
        let mut open: &[usize] = &[];
        for cel in &frame.cels {
            let groups = &document.layers[cel.layer].groups;
            let shared = groups.iter().zip(open).take_while(|(a, b)| a == b).count();
            let canvases = groups.len() - shared + usize::from(cel.tile_masks.is_some());
            drawn += cel.plane.width * cel.plane.height + canvases * canvas;
            open = groups;
            if drawn > MAX_PIXELS_DRAWN {
                return Err(Problem::new("its layers are over the limit of 1 Gi pixels in all")
                    .help("flatten the layers, or split the frames over several files"));
            }
        }
    }
    Ok(())
}

fn indexed(document: &Document, transparent: u8) -> Result<Pixels> {
    let colors = document.palettes.iter().map(Vec::len).max().unwrap_or(0);
    let indices = paint(document, &Indexed { transparent, colors })?;
    let opaque = document.layers.iter().any(|layer| layer.background && layer.exported);
    let palette = |number: usize| {
        let mut palette = document.palettes[number].clone();
        palette.resize(colors.max(usize::from(transparent) + 1), BLACK);
        if !opaque {
            palette[usize::from(transparent)][3] = 0;
        }
        palette
    };
    if document.palettes.len() == 1 {
        return Ok(Pixels::Indexed { indices, palette: palette(0) });
    }
    // An index means different colours in different frames, so there is no order to keep.
    let frames = document.frames.iter().zip(indices.chunks(document.size.area()));
    let pixels = frames.flat_map(|(frame, indices)| {
        let palette = palette(frame.palette);
        indices.iter().map(move |&index| palette[usize::from(index)])
    });
    Ok(Pixels::Rgba(pixels.collect()))
}

/// How the pixels of one colour mode are stored and combined.
trait Medium {
    type Pixel: Copy;
    fn clear(&self) -> Self::Pixel;
    fn unpack(&self, plane: &Plane) -> Result<Vec<Self::Pixel>>;
    fn lay(&self, under: &mut [Self::Pixel], top: &[Self::Pixel], blend: Blend, opacity: u8);
}

struct Direct {
    grey: bool,
}

impl Medium for Direct {
    type Pixel = Rgba;

    fn clear(&self) -> Rgba {
        CLEAR
    }

    fn unpack(&self, plane: &Plane) -> Result<Vec<Rgba>> {
        Ok(if self.grey {
            plane.unpack(2)?.as_chunks().0.iter().map(|&[v, alpha]| [v, v, v, alpha]).collect()
        } else {
            plane.unpack(4)?.as_chunks().0.to_vec()
        })
    }

    fn lay(&self, under: &mut [Rgba], top: &[Rgba], blend: Blend, opacity: u8) {
        let needs_hue =
            matches!(blend, Blend::Hue | Blend::Saturation | Blend::Color | Blend::Luminosity);
        let blend = if self.grey && needs_hue { Blend::Normal } else { blend };
        for (under, &top) in under.iter_mut().zip(top) {
            *under = blend.apply(*under, top, opacity);
        }
    }
}

struct Indexed {
    transparent: u8,
    colors: usize,
}

impl Medium for Indexed {
    type Pixel = u8;

    fn clear(&self) -> u8 {
        self.transparent
    }

    fn unpack(&self, plane: &Plane) -> Result<Vec<u8>> {
        plane.unpack(1)
    }

    // An indexed export has no colours to blend into, so it ignores modes and opacity.
    fn lay(&self, under: &mut [u8], top: &[u8], _: Blend, _: u8) {
        for (under, &top) in under.iter_mut().zip(top) {
            let shows = top != self.transparent && usize::from(top) < self.colors;
            *under = if shows { top } else { *under };
        }
    }
}

fn paint<M: Medium>(document: &Document, medium: &M) -> Result<Vec<M::Pixel>> {
    let mut painter = Painter { document, medium, tilesets: HashMap::new() };
    let area = document.size.area();
    let mut pixels = vec![medium.clear(); area * document.frames.len()];
    for (canvas, frame) in pixels.chunks_mut(area).zip(&document.frames) {
        painter.stack(canvas, &frame.cels, 0)?;
    }
    Ok(pixels)
}

struct Painter<'a, M: Medium> {
    document: &'a Document<'a>,
    medium: &'a M,
    tilesets: HashMap<u32, Vec<M::Pixel>>,
}

impl<M: Medium> Painter<'_, M> {
    /// Draws `cels`, which all lie in the same `depth` groups.
    fn stack(&mut self, canvas: &mut [M::Pixel], cels: &[Cel], depth: usize) -> Result<()> {
        let layers = &self.document.layers;
        let group = |cel: &Cel| layers[cel.layer].groups.get(depth).copied();
        let mut parts: Vec<_> =
            cels.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).collect();
        parts.sort_by_key(|part| match group(&part[0]) {
            Some(group) => (layers[group].rank, 0),
            None => (layers[part[0].layer].rank + i32::from(part[0].z_index), part[0].z_index),
        });
        for part in parts {
            if let Some(group) = group(&part[0]) {
                let mut alone = vec![self.medium.clear(); canvas.len()];
                self.stack(&mut alone, part, depth + 1)?;
                self.medium.lay(canvas, &alone, layers[group].blend, layers[group].opacity);
            } else {
                self.cel(canvas, &part[0])?;
            }
        }
        Ok(())
    }

    fn cel(&mut self, canvas: &mut [M::Pixel], cel: &Cel) -> Result<()> {
        let Layer { kind, blend, opacity, .. } = self.document.layers[cel.layer];
        let opacity = scale(cel.opacity, opacity);
        if let (LayerKind::Tilemap { tileset }, Some(masks)) = (kind, cel.tile_masks) {
            let tiled = self.tilemap(cel, tileset, masks)?;
            self.medium.lay(canvas, &tiled, blend, opacity);
            return Ok(());
        }

        let pixels = self.medium.unpack(&cel.plane)?;
        let Size { w, h } = self.document.size;
        let (hidden, left) = ((-cel.at.x).max(0) as usize, cel.at.x.clamp(0, w) as usize);
        for (y, row) in (cel.at.y..h).zip(pixels.chunks(cel.plane.width)).filter(|&(y, _)| y >= 0) {
            let under = &mut canvas[(y * w) as usize..][left..w as usize];
            self.medium.lay(under, row.get(hidden..).unwrap_or_default(), blend, opacity);
        }
        Ok(())
    }

    /// A canvas with the tiles of `cel` on it.
    fn tilemap(&mut self, cel: &Cel, id: u32, masks: TileMasks) -> Result<Vec<M::Pixel>> {
        let tileset =
            self.document.tilesets.get(&id).ok_or_else(|| damaged("a tileset is missing"))?;
        let stored = tileset.tiles.as_ref().ok_or_else(|| {
            unsupported(format!("tileset {:?}, whose tiles are in another file", tileset.name))
        })?;
        let tiles = match self.tilesets.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.medium.unpack(stored)?),
        };
        let references = cel.plane.unpack(4)?;
        let references: &[[u8; 4]] = references.as_chunks().0;
        let (size, tile) = (self.document.size, tileset.tile);

        let mut canvas = vec![self.medium.clear(); size.area()];
        for (y, row) in (-cel.at.y..).zip(canvas.chunks_mut(size.w as usize)) {
            for (x, pixel) in (-cel.at.x..).zip(row) {
                let (column, line) = ((x / tile.w) as usize, (y / tile.h) as usize);
                if x < 0 || y < 0 || column >= cel.plane.width || line >= cel.plane.height {
                    continue;
                }
                let reference = u32::from_le_bytes(references[line * cel.plane.width + column]);
                let number = (reference & masks.number) as usize;
                if number >= tiles.len() / tile.area() || (number == 0 && tileset.first_is_empty) {
                    continue;
                }
                let mirror =
                    |at, length, mask| if reference & mask != 0 { length - 1 - at } else { at };
                let mut u = mirror(x % tile.w, tile.w, masks.flip_x);
                let mut v = mirror(y % tile.h, tile.h, masks.flip_y);
                if reference & masks.transpose != 0 {
                    if tile.w != tile.h {
                        return Err(unsupported("a diagonal flip of a tile that is not square"));
                    }
                    (u, v) = (v, u);
                }
                *pixel = tiles[number * tile.area() + (v * tile.w + u) as usize];
            }
        }
        Ok(canvas)
    }
}
