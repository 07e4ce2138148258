//! Custom properties.

use std::collections::BTreeMap;

use super::Element;
use crate::Result;
use crate::source::Rgba;

/// Properties by name. Members of classes and lists are named by path: `loot.gold`, `stops.0`.
pub type Properties = BTreeMap<String, Value>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A string, or a file's path.
    Text(String),
    /// A colour, which is clear if none was chosen.
    Color(Rgba),
    /// The id of an object.
    Object(u32),
}

impl Element {
    /// Its properties, laid over those that it inherits.
    pub fn properties(&self, mut inherited: Properties) -> Result<Properties> {
        add_members(self, "", &mut inherited)?;
        Ok(inherited)
    }
}

fn add_members(owner: &Element, prefix: &str, properties: &mut Properties) -> Result<()> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.string("name").ok_or_else(|| property.lacks("name"))?;
        add(property, format!("{prefix}{}", name.trim()), properties)?;
    }
    Ok(())
}

fn add(property: &Element, name: String, properties: &mut Properties) -> Result<()> {
    let value = match &*property.word("type").unwrap_or("string").to_ascii_lowercase() {
        "class" => return add_members(property, &format!("{name}."), properties),
        "list" => {
            let mut items = property.all("item").enumerate();
            return items.try_for_each(|(n, item)| add(item, format!("{name}.{n}"), properties));
        }
        "bool" => Value::Bool(property.flag("value")?.unwrap_or_default()),
        "int" => Value::Int(property.int("value", i32::MIN..=i32::MAX)?.unwrap_or_default()),
        "float" => Value::Float(property.float("value")?.unwrap_or_default()),
        "color" => Value::Color(property.color("value")?.unwrap_or_default()),
        "object" => Value::Object(property.int("value", 0..=u32::MAX)?.unwrap_or_default()),
        // A string of several lines is the element's text.
        "string" | "file" => Value::Text(property.string("value").unwrap_or(&property.text).into()),
        other => {
            let message = format!("`{other:.20}` is not a type of property");
            let cure = "Tiled's are bool, int, float, string, file, color, object, class and list";
            return Err(property.problem_with("type", message).help(cure));
        }
    };
    properties.insert(name, value);
    Ok(())
}
