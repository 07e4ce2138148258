//! Objects, and the templates that they are made from.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::Vec2;

use super::reader::Reader;
use super::syntax::{self, Element};
use super::tilesets::Gids;
use crate::Result;
use crate::source::map::{Object, Properties, Shape};

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// A file that holds one object, for others to be made from.
pub struct Template {
    root: Element,
    object: Element,
    /// What its tile id means. A tileset may use a template, so this waits until it is needed.
    gids: OnceCell<Gids>,
}

impl Reader {
    /// The objects of an object group, moved by `offset`.
    pub fn read_objects(
        &mut self,
        group: &Element,
        gids: &Gids,
        offset: Vec2,
    ) -> Result<Vec<Object>> {
        let read = |object: &Element| {
            let template = self.template(object)?;
            let template_gids = template.as_ref().map(|it| self.gids_of(it)).transpose()?;
            self.object(
                (object, gids),
                template.as_ref().map(|it| &it.object).zip(template_gids),
                offset,
            )
        };
        group.all("object").map(read).collect()
    }

    /// A tile's collision shapes. They show no tiles, whatever their templates do.
    pub fn read_shapes(&mut self, group: &Element) -> Result<Vec<Object>> {
        let none = Gids::all_empty();
        let read = |shape: &Element| {
            let template = self.template(shape)?;
            self.object((shape, &none), template.as_ref().map(|it| (&it.object, &none)), Vec2::ZERO)
        };
        group.all("object").map(read).collect()
    }

    /// The template that `instance` is made from, if any.
    fn template(&mut self, instance: &Element) -> Result<Option<Rc<Template>>> {
        if instance.word("template").is_none() {
            return Ok(None);
        }
        let path = self.file(instance, "template")?;
        if let Some(template) = self.templates.get(&path) {
            return Ok(Some(template.clone()));
        }
        let root = syntax::read(&path, "template")?;
        let object = root.child("object").ok_or_else(|| root.lacks("object"))?.clone();
        let template = Rc::new(Template { root, object, gids: OnceCell::new() });
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    fn gids_of<'a>(&mut self, template: &'a Template) -> Result<&'a Gids> {
        if let Some(gids) = template.gids.get() {
            return Ok(gids);
        }
        let gids = self.add_tilesets(&template.root)?;
        Ok(template.gids.get_or_init(|| gids))
    }

    fn object(
        &self,
        own: (&Element, &Gids),
        template: Option<(&Element, &Gids)>,
        offset: Vec2,
    ) -> Result<Object> {
        let (object, base) = (own.0, template.unwrap_or(own).0);
        // The object says what it changes, and its template says the rest.
        let source = |name| template.filter(|_| object.string(name).is_none()).unwrap_or(own);
        let float = |name| source(name).0.float(name);

        let (with_gid, gids) = source("gid");
        let tile = with_gid.int("gid", 0..=u32::MAX)?.unwrap_or(0);
        let tile = gids.tile(tile, &self.tiles, with_gid)?;
        let description = self.tiles.descriptions.get(&tile.id());
        let owners = description.into_iter().chain(template.map(|_| base)).chain([object]);
        let class = owners.clone().rev().find_map(Element::class);
        let properties = self.classes.properties(class, owners, Properties::new())?;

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
        let corners = outline.map_or(Ok(Vec::new()), Element::points)?;
        let shape = match outline.map(|outline| (&*outline.name, &*outline.text)) {
            _ if !tile.is_none() => Shape::Tile(tile),
            Some(("ellipse", _)) => Shape::Ellipse,
            Some(("capsule", _)) => Shape::Capsule,
            Some(("point", _)) => Shape::Point,
            Some(("polygon", _)) => Shape::Polygon(corners),
            Some(("polyline", _)) => Shape::Polyline(corners),
            Some((_, text)) => Shape::Text(text.into()),
            None => Shape::Rectangle,
        };

        Ok(Object {
            id: object.int("id", 0..=u32::MAX)?.unwrap_or(0),
            name: source("name").0.word("name").unwrap_or_default().into(),
            class: class.unwrap_or_default().into(),
            position: object.pair(["x", "y"], Vec2::ZERO)? + offset + to_corner,
            size,
            rotation,
            visible: source("visible").0.flag("visible")?.unwrap_or(true),
            shape,
            properties,
        })
    }
}
