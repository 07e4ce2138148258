//! Custom properties.

use super::classes::Classes;
use super::syntax::Element;
use crate::Result;
use crate::source::map::{Properties, Value};

impl Classes {
    /// The defaults of `class` laid over `inherited`, and then the properties of each of `owners`.
    pub fn properties<'a>(
        &self,
        class: Option<&str>,
        owners: impl IntoIterator<Item = &'a Element>,
        mut inherited: Properties,
    ) -> Result<Properties> {
        inherited.extend(self.defaults(class).map(|(name, value)| (name.clone(), value.clone())));
        owners.into_iter().try_for_each(|owner| self.add_members(owner, "", &mut inherited))?;
        Ok(inherited)
    }

    fn add_members(&self, owner: &Element, prefix: &str, all: &mut Properties) -> Result<()> {
        for property in members(owner) {
            let name = property.string("name").ok_or_else(|| property.lacks("name"))?;
            self.add(property, format!("{prefix}{}", name.trim()), all)?;
        }
        Ok(())
    }

    fn add(&self, property: &Element, name: String, all: &mut Properties) -> Result<()> {
        // JSON gives a class's members no types, so a float of 2 looks like an int.
        let kind = match (property.word("type"), property.word("evidenttype"), all.get(&name)) {
            (Some(stated), ..) => stated,
            (_, Some("int"), Some(Value::Float(_))) => "float",
            (_, Some("int"), Some(Value::Object(_))) => "object",
            (_, Some("string"), Some(Value::Color(_))) => "color",
            (_, evident, _) => evident.unwrap_or("string"),
        };
        // The old object types call a value a default.
        let key = if property.string("default").is_some() { "default" } else { "value" };
        let value = match &*kind.to_ascii_lowercase() {
            "class" => {
                for (member, value) in self.defaults(property.word("propertytype")) {
                    all.entry(format!("{name}.{member}")).or_insert_with(|| value.clone());
                }
                return self.add_members(property, &format!("{name}."), all);
            }
            "list" => {
                // A list replaces the one that it inherits, which may be longer.
                let inherited = all.range(format!("{name}.")..format!("{name}/"));
                let inherited: Vec<String> = inherited.map(|(name, _)| name.clone()).collect();
                inherited.iter().for_each(|name| _ = all.remove(name));
                let mut items = property.all("item").enumerate();
                return items.try_for_each(|(n, item)| self.add(item, format!("{name}.{n}"), all));
            }
            "bool" => Value::Bool(property.flag(key)?.unwrap_or_default()),
            "int" => Value::Int(property.int(key, i32::MIN..=i32::MAX)?.unwrap_or_default()),
            "float" => Value::Float(property.float(key)?.unwrap_or_default()),
            "color" => Value::Color(property.color(key)?.unwrap_or_default()),
            "object" => Value::Object(property.int(key, 0..=u32::MAX)?.unwrap_or_default()),
            // A string of several lines is the element's text.
            "string" | "file" => Value::Text(property.string(key).unwrap_or(&property.text).into()),
            other => {
                let message = format!("`{other:.20}` is not a type of property");
                let known = "bool, int, float, string, file, color, object, class and list";
                let problem = property.problem_with("type", message);
                return Err(problem.help(format!("Tiled's are {known}")));
            }
        };
        all.insert(name, value);
        Ok(())
    }
}

/// The properties directly in `owner`. An old object type has no `properties` around them.
pub fn members(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.all("properties").chain([owner]).flat_map(|list| list.all("property"))
}
