//! Tile, image and object layers, and the groups that they are in.

use bblit_bitmap::{Point, Size};
use bblit_pack::map::{Cells, CellsBuf, Layer, LayerSettings, ListBuf, Tile};
use glam::{Vec2, Vec4};

use super::tilesets::Gids;
use super::{Compiler, encode_properties, extent};
use crate::Result;
use crate::import::tiled::{Element, Properties, Value};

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
    fn with(&self, layer: &Element) -> Result<Self> {
        let tint = layer.color("tintcolor")?.unwrap_or([255; 4]).map(f32::from);
        let opacity = layer.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        Ok(Self {
            visible: self.visible && layer.flag("visible")?.unwrap_or(true),
            offset: self.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
            parallax: self.parallax * layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
            tint: self.tint * Vec4::from(tint) / 255.0 * Vec4::ONE.with_w(opacity),
            properties: layer.properties(self.properties.clone())?,
        })
    }

    fn settings(&self, layer: &Element) -> Result<LayerSettings> {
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
        Ok(LayerSettings {
            visible: self.visible,
            collides: self.parallax == Vec2::ONE
                && setting(&self.properties, "collides") != Some(&Value::Bool(false)),
            priority,
            // Tiled puts a layer on the nearest pixel.
            offset: (self.offset + 0.5).floor(),
            parallax: self.parallax,
            wrap_x: ticked("wrapx") || layer.flag("repeatx")? == Some(true),
            wrap_y: ticked("wrapy") || layer.flag("repeaty")? == Some(true),
            ..LayerSettings::default()
        })
    }
}

/// A property's name as bblit's own are matched: `One way`, `one_way` and `oneWay` are all one.
pub fn plain_name(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_lowercase()
}

fn setting<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    properties.iter().find(|(key, _)| plain_name(key) == name).map(|(_, value)| value)
}

impl Compiler {
    /// Adds the layers in a map or a group, from back to front.
    pub(super) fn add_layers(
        &mut self,
        parent: &Element,
        gids: &Gids,
        around: &Inherited,
    ) -> Result<()> {
        for layer in &parent.children {
            match &*layer.name {
                "group" => self.add_layers(layer, gids, &around.with(layer)?)?,
                "layer" | "imagelayer" | "objectgroup" => {
                    self.add_layer(layer, gids, &around.with(layer)?)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, element: &Element, gids: &Gids, own: &Inherited) -> Result<()> {
        let name = element.word("name").unwrap_or_default();
        let properties = encode_properties(&own.properties);
        let mut layer = Layer::new(name, self.extent.tile_size, Cells::default());
        (layer.properties, layer.settings) = (properties.list(), own.settings(element)?);
        // Old versions placed a layer with `x` and `y`: in cells, or in pixels for an image.
        let old_offset = element.pair(["x", "y"], Vec2::ZERO)?;

        let mut objects = ListBuf::default();
        let (columns, mut tiles) = match &*element.name {
            "layer" => {
                let Size { w, h } = layer.tile_size;
                layer.settings.offset += old_offset * Vec2::new(w as f32, h as f32);
                layer.settings.attributes = self.tiles.attributes(&own.properties);
                self.read_cells(element, gids)?
            }
            "imagelayer" => {
                layer.settings.offset =
                    self.extent.world_position(layer.settings.offset + old_offset);
                (layer.is_image, layer.settings.collides) = (true, false);
                let image = element.child("image").filter(|image| !is_blank(image));
                let tile = image.map(|image| self.add_picture(name, image)).transpose()?;
                layer.tile_size = tile.map_or(layer.tile_size, |tile| self.tiles.size_of(tile));
                (1, Vec::from_iter(tile))
            }
            _ => {
                objects =
                    self.read_objects(element, gids, self.extent.world_position(own.offset))?;
                (0, Vec::new())
            }
        };

        // A palette cannot be tinted for one layer alone, so the layer gets tiles of its own.
        if own.tint != Vec4::ONE && own.visible {
            self.tiles.tint(&mut tiles, own.tint, element)?;
        }
        if let Some(mode) = element.word("mode").filter(|&mode| mode != "normal")
            && tiles.iter().any(|tile| !tile.is_none())
        {
            self.losses.push(format!("layer `{name}` is drawn without its blend mode, {mode}"));
        }
        let cells = CellsBuf::new(columns, &tiles);
        let reach = self.tiles.reach(&tiles, layer.tile_size);
        self.layers.push(&Layer { cells: cells.cells(), objects: objects.list(), reach, ..layer });
        Ok(())
    }

    /// A tile layer's columns, and its tiles row by row.
    fn read_cells(&self, layer: &Element, gids: &Gids) -> Result<(usize, Vec<Tile>)> {
        let size = self.extent.layer_size(layer)?;
        let read = |data: &Element, part: &Element, size| -> Result<Vec<Tile>> {
            let cells = data.gids(part, extent::cells(size) as usize)?;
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

        let mut tiles = vec![Tile::NONE; extent::cells(size) as usize];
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
