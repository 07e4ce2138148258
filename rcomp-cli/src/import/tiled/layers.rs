//! Tile, image and object layers, and the groups that they are in.

use bblit_bitmap::{Point, Size};
use glam::{Vec2, Vec4};

use super::classes::Classes;
use super::reader::Reader;
use super::syntax::Element;
use super::tilesets::Gids;
use crate::Result;
use crate::report::Finding;
use crate::source::map::{Layer, Properties, Tile, Value, cell_count, plain_name};

/// What a layer takes from the groups around it.
#[derive(Clone)]
pub struct Inherited {
    visible: bool,
    offset: Vec2,
    parallax: Vec2,
    /// What red, green, blue and alpha are multiplied by.
    tint: Vec4,
    properties: Properties,
}

impl Default for Inherited {
    fn default() -> Self {
        let properties = Properties::new();
        Self { visible: true, offset: Vec2::ZERO, parallax: Vec2::ONE, tint: Vec4::ONE, properties }
    }
}

impl Inherited {
    /// These, with what `layer` says about itself.
    fn with(&self, layer: &Element, classes: &Classes) -> Result<Self> {
        let tint = layer.color("tintcolor")?.unwrap_or([255; 4]).map(f32::from);
        let opacity = layer.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        Ok(Self {
            visible: self.visible && layer.flag("visible")?.unwrap_or(true),
            offset: self.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
            parallax: self.parallax * layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
            tint: self.tint * Vec4::from(tint) / 255.0 * Vec4::ONE.with_w(opacity),
            properties: classes.properties(
                layer.word("class"),
                [layer],
                self.properties.clone(),
            )?,
        })
    }

    /// A layer with these settings, and nothing in it yet.
    fn empty_layer(&self, layer: &Element, tile_size: Size) -> Result<Layer> {
        let ticked = |name| setting(&self.properties, name) == Some(&Value::Bool(true));
        let priority = match setting(&self.properties, "priority") {
            None => Some(i16::MIN),
            Some(&Value::Int(priority)) => priority.try_into().ok(),
            Some(Value::Text(priority)) => priority.trim().parse().ok(),
            Some(_) => None,
        };
        let priority = priority.ok_or_else(|| {
            let problem = layer.problem("this layer's `priority` is not a sprite priority");
            problem.help("make it an int from -32768 to 32767, or give it another name")
        })?;
        Ok(Layer {
            visible: self.visible,
            collides: self.parallax == Vec2::ONE
                && setting(&self.properties, "collides") != Some(&Value::Bool(false)),
            priority,
            // Tiled puts a layer on the nearest pixel.
            offset: (self.offset + 0.5).floor(),
            parallax: self.parallax,
            wrap_x: ticked("wrapx") || layer.flag("repeatx")? == Some(true),
            wrap_y: ticked("wrapy") || layer.flag("repeaty")? == Some(true),
            properties: self.properties.clone(),
            ..Layer::new(layer.word("name").unwrap_or_default(), tile_size)
        })
    }
}

fn setting<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    properties.iter().find(|(key, _)| plain_name(key) == name).map(|(_, value)| value)
}

impl Reader {
    /// Adds the layers in a map or a group, from back to front.
    pub fn add_layers(&mut self, parent: &Element, gids: &Gids, around: &Inherited) -> Result<()> {
        for layer in &parent.children {
            match &*layer.name {
                "group" => self.add_layers(layer, gids, &around.with(layer, &self.classes)?)?,
                "layer" | "imagelayer" | "objectgroup" => {
                    self.add_layer(layer, gids, &around.with(layer, &self.classes)?)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, element: &Element, gids: &Gids, own: &Inherited) -> Result<()> {
        let mut layer = own.empty_layer(element, self.extent.tile_size)?;
        // Old versions placed a layer with `x` and `y`: in cells, or in pixels for an image.
        let old_offset = element.pair(["x", "y"], Vec2::ZERO)?;
        match &*element.name {
            "layer" => {
                let Size { w, h } = layer.tile_size;
                layer.offset += old_offset * Vec2::new(w as f32, h as f32);
                (layer.columns, layer.cells) = self.read_cells(element, gids)?;
            }
            "imagelayer" => {
                layer.offset = self.extent.world_position(layer.offset + old_offset);
                (layer.is_image, layer.collides) = (true, false);
                let image = element.child("image").filter(|image| !is_blank(image));
                let tile = image.map(|image| self.add_picture(&layer.name, image)).transpose()?;
                layer.tile_size = tile.map_or(layer.tile_size, |tile| self.tiles.size_of(tile));
                (layer.columns, layer.cells) = (1, Vec::from_iter(tile));
            }
            _ => {
                let offset = self.extent.world_position(own.offset);
                layer.objects = self.read_objects(element, gids, offset)?;
            }
        }

        // A palette cannot be tinted for one layer alone, so the layer gets tiles of its own.
        if own.tint != Vec4::ONE && own.visible {
            self.tiles.tint(&mut layer.cells, own.tint, element)?;
        }
        if let Some(mode) = element.word("mode").filter(|&mode| mode != "normal")
            && layer.cells.iter().any(|tile| !tile.is_none())
        {
            let loss = format!("layer `{}` is drawn without its blend mode, {mode}", layer.name);
            self.findings.push(Finding::Dropped(loss));
        }
        self.layers.push(layer);
        Ok(())
    }

    /// A tile layer's columns, and its tiles row by row.
    fn read_cells(&self, layer: &Element, gids: &Gids) -> Result<(usize, Vec<Tile>)> {
        let size = self.extent.layer_size(layer)?;
        let read = |data: &Element, part: &Element, size| -> Result<Vec<Tile>> {
            let cells = data.gids(part, cell_count(size) as usize)?;
            cells.into_iter().map(|gid| gids.tile(gid, &self.tiles, part)).collect()
        };
        let columns = size.w as usize;
        let data = layer.child("data").ok_or_else(|| layer.lacks("data"))?;
        if !self.extent.infinite {
            return Ok((columns, read(data, data, size)?));
        }
        if !data.text.trim().is_empty() {
            let problem = data.problem("the map is infinite, but this layer is not in chunks");
            return Err(problem.help("save the map again from Tiled"));
        }

        let mut tiles = vec![Tile::NONE; cell_count(size) as usize];
        for chunk in data.all("chunk") {
            let rect = self.extent.chunk(chunk)?;
            let at = Point::new(rect.x - self.extent.corner.x, rect.y - self.extent.corner.y);
            let rows = tiles[at.y as usize * columns + at.x as usize..].chunks_mut(columns);
            for (row, part) in rows.zip(read(data, chunk, rect.size())?.chunks(rect.w as usize)) {
                row[..part.len()].copy_from_slice(part);
            }
        }
        Ok((columns, tiles))
    }
}

/// Whether this is what some versions write for an image layer with no image.
fn is_blank(image: &Element) -> bool {
    image.word("source").is_none() && image.children.is_empty()
}
