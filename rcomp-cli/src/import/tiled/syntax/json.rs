//! Tiled's JSON files, old and new, turned into the tree that their TMX form would give.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, File};
use crate::Result;
use crate::import::json;

/// An object whose values are still text. They keep their place in the file that way, and a
/// layer's million numbers never become a million values.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Reads a file. Old ones do not say what they hold, and are taken to be a `kind`.
pub fn parse(file: &Rc<File>, kind: &str) -> Result<Element> {
    let root = json::parse(&file.text).map_err(|problem| problem.in_file(&file.path))?;
    let json = Json { file, depth: 0 };
    if kind == "objecttypes" {
        let (inner, mut types) = json.open(kind, root)?;
        types.children = inner.elements("objecttype", root)?;
        return Ok(types);
    }
    let mut root = json.element(kind, root)?;
    if let Some(kind) = root.word("type") {
        root.name = kind.into();
    }
    Ok(root)
}

#[derive(Clone, Copy)]
struct Json<'a> {
    file: &'a Rc<File>,
    depth: usize,
}

impl<'a> Json<'a> {
    fn element(self, name: &str, value: &'a RawValue) -> Result<Element> {
        let (inner, mut element) = self.open(name, value)?;
        let fields: Fields = self.read(value)?;
        for (key, &value) in &fields {
            inner.add_field(&mut element, key, value, &fields)?;
        }
        if fields.contains_key("tileproperties") {
            inner.add_old_tile_properties(&mut element, &fields)?;
        }
        Ok(element)
    }

    /// Before Tiled 1.2, a tileset kept its tiles' properties apart from the tiles.
    fn add_old_tile_properties(self, tileset: &mut Element, fields: &Fields<'a>) -> Result<()> {
        let mut by_id = self.read_or_default(fields.get("tileproperties"))?;
        let types = self.read_or_default(fields.get("tilepropertytypes"))?;
        for tile in tileset.children.iter_mut().filter(|child| child.name == "tile") {
            if let Some((id, properties)) = tile.word("id").and_then(|id| by_id.remove_entry(id)) {
                tile.children.push(self.properties(properties, types.get(&id))?);
            }
        }
        for (id, properties) in by_id {
            let mut tile = tileset.sibling("tile");
            tile.children.push(self.properties(properties, types.get(&id))?);
            tile.set("id", id, self.span(properties));
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// Adds one key as an attribute, or as whatever children TMX has in its place.
    fn add_field(
        self,
        element: &mut Element,
        key: &str,
        value: &'a RawValue,
        fields: &Fields<'a>,
    ) -> Result<()> {
        let child = match (key, first_byte(value)) {
            ("layers", b'[') => {
                for mut layer in self.elements("layer", value)? {
                    let kind = layer.word("type").filter(|&kind| kind != "tilelayer");
                    layer.name = kind.unwrap_or("layer").into();
                    element.children.push(layer);
                }
                return Ok(());
            }
            ("tilesets" | "tiles" | "objects", b'[' | b'{') => {
                element.children.extend(self.elements(key.trim_end_matches('s'), value)?);
                return Ok(());
            }
            ("propertyTypes", b'[') => {
                element.children.extend(self.elements("objecttype", value)?);
                return Ok(());
            }
            ("members", b'[') => self.properties(value, None)?,
            ("tileset" | "object" | "objectgroup" | "tileoffset", b'{') => {
                self.element(key, value)?
            }
            ("animation", b'[') => {
                let mut animation = element.sibling(key);
                animation.children = self.elements("frame", value)?;
                animation
            }
            ("properties", b'[' | b'{') => self.properties(value, fields.get("propertytypes"))?,
            ("image", b'"') if value.get() != "\"\"" => {
                let mut image = self.open(key, value)?.1;
                self.set(&mut image, "source", value)?;
                self.copy(&mut image, "width", fields.get("imagewidth"))?;
                self.copy(&mut image, "trans", fields.get("transparentcolor"))?;
                image
            }
            ("data", _) if element.name == "chunk" => {
                element.text = self.cells(value)?;
                return Ok(());
            }
            ("data" | "chunks", _) => self.data(key, value, fields)?,
            ("polygon" | "polyline", b'[') => self.outline(key, value)?,
            ("ellipse" | "capsule" | "point", b't') => element.sibling(key),
            ("text", b'{') => {
                let mut text = self.element(key, value)?;
                text.text = text.string("text").unwrap_or_default().into();
                text
            }
            _ => return self.set(element, key, value),
        };
        element.children.push(child);
        Ok(())
    }

    /// The items of an array, or of the object keyed by id that old versions wrote in its place.
    fn elements(self, name: &str, value: &'a RawValue) -> Result<Vec<Element>> {
        if first_byte(value) == b'[' {
            let items: Vec<&RawValue> = self.read(value)?;
            return items.into_iter().map(|item| self.element(name, item)).collect();
        }
        let with_id = |(id, item): (String, &'a RawValue)| {
            let mut element = self.element(name, item)?;
            element.set("id", id, self.span(item));
            Ok(element)
        };
        self.read::<Fields>(value)?.into_iter().map(with_id).collect()
    }

    fn data(self, key: &str, value: &'a RawValue, layer: &Fields<'a>) -> Result<Element> {
        let mut data = self.open("data", value)?.1;
        self.copy(&mut data, "encoding", layer.get("encoding"))?;
        self.copy(&mut data, "compression", layer.get("compression"))?;
        match key {
            "chunks" => data.children = self.elements("chunk", value)?,
            _ => data.text = self.cells(value)?,
        }
        Ok(data)
    }

    /// Base64 as it is, or an array of numbers as the CSV that is between its brackets.
    fn cells(self, value: &'a RawValue) -> Result<String> {
        match value.get().strip_prefix('[') {
            Some(numbers) => Ok(numbers.trim_end_matches(']').into()),
            None => self.read(value),
        }
    }

    fn outline(self, name: &str, value: &'a RawValue) -> Result<Element> {
        #[derive(Deserialize)]
        struct Corner {
            x: f64,
            y: f64,
        }
        let corners: Vec<Corner> = self.read(value)?;
        let points: String = corners.iter().map(|Corner { x, y }| format!("{x},{y} ")).collect();
        let mut outline = self.open(name, value)?.1;
        outline.set("points", points, self.span(value));
        Ok(outline)
    }

    /// An array of properties, or an object of bare values as in old files and in classes.
    fn properties(self, value: &'a RawValue, types: Option<&&'a RawValue>) -> Result<Element> {
        let (inner, mut properties) = self.open("properties", value)?;
        if first_byte(value) == b'[' {
            properties.children = inner.typed_values("property", value)?;
            return Ok(properties);
        }
        let types: Fields = self.read_or_default(types)?;
        for (name, value) in self.read::<Fields>(value)? {
            let mut property = inner.value("property", value, types.get(&name))?;
            property.set("name", name, self.span(value));
            properties.children.push(property);
        }
        Ok(properties)
    }

    /// An array of `{name, type, value}`.
    fn typed_values(self, name: &str, array: &'a RawValue) -> Result<Vec<Element>> {
        let typed_value = |fields: Fields<'a>| {
            let value = fields.get("value").copied().unwrap_or(RawValue::NULL);
            let mut element = self.value(name, value, fields.get("type"))?;
            self.copy(&mut element, "name", fields.get("name"))?;
            // Projects spell it with a capital, and maps without.
            let class = fields.get("propertytype").or(fields.get("propertyType"));
            self.copy(&mut element, "propertytype", class)?;
            Ok(element)
        };
        self.read::<Vec<Fields>>(array)?.into_iter().map(typed_value).collect()
    }

    fn value(
        self,
        name: &str,
        value: &'a RawValue,
        kind: Option<&&'a RawValue>,
    ) -> Result<Element> {
        let (inner, mut element) = self.open(name, value)?;
        self.copy(&mut element, "type", kind)?;
        self.set(&mut element, "value", value)?;
        let evident_kind = match first_byte(value) {
            b'{' => {
                element.children.push(inner.properties(value, None)?);
                "class"
            }
            b'[' => {
                element.children = inner.typed_values("item", value)?;
                "list"
            }
            b'"' | b'n' => "string",
            b't' | b'f' => "bool",
            _ if value.get().parse::<i32>().is_ok() => "int",
            _ => "float",
        };
        element.set("evidenttype", evident_kind, self.span(value));
        Ok(element)
    }

    /// An empty element for `value`, and the reader for what is inside it.
    fn open(self, name: &str, value: &RawValue) -> Result<(Self, Element)> {
        let start = self.span(value).start;
        let element = Element::new(name, start..start + 1, self.file);
        element.check_depth(self.depth)?;
        Ok((Self { depth: self.depth + 1, ..self }, element))
    }

    /// Sets an attribute, unless `value` is null or has parts.
    fn set(self, element: &mut Element, name: &str, value: &'a RawValue) -> Result<()> {
        match first_byte(value) {
            b'"' => element.set(name, self.read::<String>(value)?, self.span(value)),
            b'[' | b'{' | b'n' => {}
            _ => element.set(name, value.get(), self.span(value)),
        }
        Ok(())
    }

    fn copy(self, element: &mut Element, name: &str, value: Option<&&'a RawValue>) -> Result<()> {
        value.map_or(Ok(()), |value| self.set(element, name, value))
    }

    fn read<T: Deserialize<'a>>(self, value: &'a RawValue) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|error| {
            let (start, error) = (self.span(value).start, error.to_string());
            // The error's own line and column count from the value, not from the file.
            let cause = error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause);
            self.file.problem(start..start + 1, format!("Tiled does not write this: {cause:.80}"))
        })
    }

    fn read_or_default(self, value: Option<&&'a RawValue>) -> Result<Fields<'a>> {
        value.map_or(Ok(Fields::new()), |value| self.read(value))
    }

    fn span(self, value: &RawValue) -> Range<usize> {
        self.file.span_of(value.get())
    }
}

/// Tells what kind of value it is.
fn first_byte(value: &RawValue) -> u8 {
    value.get().bytes().next().unwrap_or_default()
}
