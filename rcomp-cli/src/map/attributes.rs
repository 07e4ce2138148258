//! Giving each ticked property of a map one of the 32 bits of [`Attributes`].

use bblit_pack::map::Attributes;

use crate::report::Finding;
use crate::source::map::{Layer, Map, Properties, Value, plain_name};

/// The attributes that every map has, as bits 0 and 1.
const BUILT_IN: [&str; 2] = ["solid", "one_way"];

/// Ticked properties of a layer that are its settings, and so no attributes.
const SETTINGS: [&str; 3] = ["collides", "wrapx", "wrapy"];

/// The name of each bit, from the lowest.
pub struct AttributeNames<'a> {
    names: Vec<&'a str>,
    overflowed: bool,
}

impl<'a> AttributeNames<'a> {
    /// Gives out the bits in the order that names first appear on tiles, and then on layers.
    pub fn of(map: &'a Map) -> Self {
        let of_tiles = map.tiles.iter().filter_map(|tile| Some(&tile.details.as_ref()?.properties));
        let of_layers = map.layers.iter().filter_map(properties_for_tiles);
        let mut this = Self { names: BUILT_IN.into(), overflowed: false };
        for name in of_tiles.chain(of_layers).flat_map(ticked) {
            match this.bit(name) {
                None if this.names.len() == u32::BITS as usize => this.overflowed = true,
                None => this.names.push(name),
                Some(_) => {}
            }
        }
        this
    }

    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    /// The bits of the ticked ones among `properties`.
    pub fn bits(&self, properties: &Properties) -> Attributes {
        ticked(properties).filter_map(|name| self.bit(name)).collect()
    }

    /// The bits that a layer gives to all its tiles.
    pub fn bits_of_layer(&self, layer: &Layer) -> Attributes {
        properties_for_tiles(layer).map(|properties| self.bits(properties)).unwrap_or_default()
    }

    pub fn loss(&self) -> Option<Finding> {
        let last = self.names.last().filter(|_| self.overflowed)?;
        Some(Finding::Dropped(format!(
            "all 32 attributes are taken, so ticked properties after `{last}` get none"
        )))
    }

    fn bit(&self, name: &str) -> Option<Attributes> {
        match &*plain_name(name) {
            "solid" => Some(Attributes::SOLID),
            "oneway" => Some(Attributes::ONE_WAY),
            plain if SETTINGS.contains(&plain) => Some(Attributes::empty()),
            _ => {
                let index = self.names.iter().position(|&known| known == name)?;
                Some(Attributes::from_bits_retain(1 << index))
            }
        }
    }
}

fn properties_for_tiles(layer: &Layer) -> Option<&Properties> {
    (!layer.is_image && !layer.cells.is_empty()).then_some(&layer.properties)
}

fn ticked(properties: &Properties) -> impl Iterator<Item = &str> {
    let ticked = properties.iter().filter(|(_, value)| match value {
        // Properties had no types before Tiled 0.16, and string is still the default.
        Value::Text(text) => text.trim().eq_ignore_ascii_case("true"),
        value => **value == Value::Bool(true),
    });
    ticked.map(|(name, _)| name.as_str())
}
