//! Objects, and the templates that they are made from.

use std::rc::Rc;

use bblit_pack::map::{ListBuf, Object, Shape};
use glam::Vec2;

use super::tilesets::Gids;
use super::{Compiler, encode_properties};
use crate::Result;
use crate::import::tiled::{self, Element};

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

impl Compiler {
    /// The objects of an object group, moved by `offset`.
    pub(super) fn read_objects(
        &mut self,
        group: &Element,
        gids: &Gids,
        offset: Vec2,
    ) -> Result<ListBuf> {
        let mut objects = ListBuf::default();
        for object in group.all("object") {
            let template = object.word("template").map(|_| self.template(object)).transpose()?;
            let template = template.as_deref().map(|(object, gids)| (object, gids));
            self.add_object((object, gids), template, offset, &mut objects)?;
        }
        Ok(objects)
    }

    /// A tile's collision shapes. Tiled gives them neither templates nor tiles.
    pub(super) fn read_shapes(&self, group: &Element) -> Result<ListBuf> {
        let mut shapes = ListBuf::default();
        for shape in group.all("object") {
            self.add_object((shape, &Gids::default()), None, Vec2::ZERO, &mut shapes)?;
        }
        Ok(shapes)
    }

    /// The object that a template holds, and what its tile id means there.
    fn template(&mut self, instance: &Element) -> Result<Rc<(Element, Gids)>> {
        let path = self.file(instance, "template")?;
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let root = tiled::read(&path, "template")?;
        let object = root.child("object").ok_or_else(|| root.lacks("object"))?;
        let template = Rc::new((object.clone(), self.add_tilesets(&root)?));
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    fn add_object(
        &self,
        own: (&Element, &Gids),
        template: Option<(&Element, &Gids)>,
        offset: Vec2,
        objects: &mut ListBuf,
    ) -> Result<()> {
        let (object, base) = (own.0, template.unwrap_or(own).0);
        // The object says what it changes, and its template says the rest.
        let source = |name| template.filter(|_| object.string(name).is_none()).unwrap_or(own);
        let float = |name| source(name).0.float(name);

        let (with_gid, gids) = source("gid");
        let tile = with_gid.int("gid", 0..=u32::MAX)?.unwrap_or(0);
        let tile = gids.tile(tile, &self.tiles, with_gid)?;
        let (tile_class, tile_properties) = self.tiles.description(tile);
        let properties = encode_properties(&object.properties(base.properties(tile_properties)?)?);

        let tile_size = self.tiles.size_of(tile);
        let side =
            |side: Option<f32>, of_tile| side.filter(|&side| side != 0.0).unwrap_or(of_tile as f32);
        let size =
            Vec2::new(side(float("width")?, tile_size.w), side(float("height")?, tile_size.h));
        let rotation = float("rotation")?.unwrap_or(0.0);
        // A tile object turns about its anchor. So does this corner, and the object follows it.
        let (sin, cos) = libm::sincosf(rotation.to_radians());
        let to_corner = Vec2::new(cos, sin).rotate(self.tiles.corner_from_anchor(tile, size));

        let mut children = object.children.iter().chain(&base.children);
        let outline = children.find(|child| SHAPES.contains(&&*child.name));
        let corners = ListBuf::from_iter(outline.map_or(Ok(Vec::new()), Element::points)?);
        let shape = match outline.map(|outline| (&*outline.name, &*outline.text)) {
            _ if !tile.is_none() => Shape::Tile(tile),
            Some(("ellipse", _)) => Shape::Ellipse,
            Some(("capsule", _)) => Shape::Capsule,
            Some(("point", _)) => Shape::Point,
            Some(("polygon", _)) => Shape::Polygon(corners.list()),
            Some(("polyline", _)) => Shape::Polyline(corners.list()),
            Some((_, text)) => Shape::Text(text),
            None => Shape::Rectangle,
        };

        objects.push(&Object {
            id: object.int("id", 0..=u32::MAX)?.unwrap_or(0),
            name: source("name").0.word("name").unwrap_or_default(),
            class: object.class().or(base.class()).unwrap_or(tile_class),
            position: object.pair(["x", "y"], Vec2::ZERO)? + offset + to_corner,
            size,
            rotation,
            visible: source("visible").0.flag("visible")?.unwrap_or(true),
            shape,
            properties: properties.list(),
        });
        Ok(())
    }
}
