//! Objects, which mark where things start, and the properties that any part of a map can have.

use bblit_bitmap::Rect;
use glam::Vec2;

use super::record::record;
use super::{List, Record, Tile};
use crate::MapId;

record! {
    /// Something placed freely on a map: a spawn point, a trigger, a path.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Object<'a> {
        /// Its number in the editor, which [`Value::Object`] refers to.
        pub id: u32,
        /// Its name.
        pub name: &'a str,
        /// Its class, which older versions of Tiled call its type.
        pub class: &'a str,
        /// Its top left corner in the world, for tile objects as for the rest.
        pub position: Vec2,
        /// Its width and height.
        pub size: Vec2,
        /// Degrees clockwise about `position`.
        pub rotation: f32,
        /// Whether the editor shows it.
        pub visible: bool,
        /// What kind of object it is.
        pub shape: Shape<'a>,
        /// Its properties, with those of its template and its tile.
        pub properties: Properties<'a>,
    } added {}
}

impl Object<'_> {
    /// The pixels that it covers before rotation.
    pub fn rect(&self) -> Rect {
        let (corner, size) = (self.position.floor().as_ivec2(), self.size.round().as_ivec2());
        Rect::new(corner.x, corner.y, size.x, size.y)
    }
}

/// Declares an enum that is stored as a tag byte and then its variant's value, if it has one.
macro_rules! tagged {
    ($(#[$meta:meta])* pub enum $name:ident<'a> {
        $($(#[$doc:meta])* $variant:ident $(($value:ident: $type:ty))? = $tag:literal,)*
    }) => {
        $(#[$meta])*
        pub enum $name<'a> { $($(#[$doc])* $variant $(($type))?,)* }

        impl<'a> Record<'a> for $name<'a> {
            fn read(bytes: &mut &'a [u8]) -> Option<Self> {
                match u8::read(bytes)? {
                    $($tag => Some(Self::$variant $((<$type>::read(bytes)?))?),)*
                    _ => None,
                }
            }

            fn write(&self, out: &mut impl FnMut(&[u8])) {
                match self {
                    $(Self::$variant $(($value))? => {
                        out(&[$tag]);
                        $($value.write(out);)?
                    })*
                }
            }
        }
    };
}

tagged! {
    /// The kinds of [`Object`].
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub enum Shape<'a> {
        /// A rectangle.
        #[default]
        Rectangle = 0,
        /// The ellipse that fills its rectangle.
        Ellipse = 1,
        /// Its rectangle, with the shorter sides rounded.
        Capsule = 2,
        /// A point.
        Point = 3,
        /// A closed outline, with corners relative to its position.
        Polygon(corners: List<'a, Vec2>) = 4,
        /// An open path, with corners relative to its position.
        Polyline(corners: List<'a, Vec2>) = 5,
        /// A tile's picture.
        Tile(tile: Tile) = 6,
        /// Text.
        Text(text: &'a str) = 7,
    }
}

tagged! {
    /// The value of a [`Property`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Value<'a> {
        /// A tick box.
        Bool(value: bool) = 0,
        /// A whole number.
        Int(value: i32) = 1,
        /// Any number.
        Float(value: f32) = 2,
        /// A string, or a file's path.
        Text(value: &'a str) = 3,
        /// Red, green, blue and alpha.
        Color(value: [u8; 4]) = 4,
        /// The id of an object, or 0 for none.
        Object(id: u32) = 5,
        /// A position on the map, in pixels.
        Point(position: Vec2) = 6,
        /// One of the map's tiles.
        Tile(tile: Tile) = 7,
        /// Another map of the pack.
        Map(id: MapId) = 8,
    }
}

record! {
    /// A named value. Members of classes and lists are named by path: `loot.gold`, `stops.0`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Property<'a> {
        /// Its name.
        pub name: &'a str,
        /// Its value.
        pub value: Value<'a>,
    } added {}
}

/// Custom properties. Each look-up walks the list.
pub type Properties<'a> = List<'a, Property<'a>>;

impl<'a> Properties<'a> {
    /// The value with this name.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        self.iter().find(|property| property.name == name).map(|property| property.value)
    }

    /// Whether there is a tick box with this name, and it is ticked.
    pub fn flag(&self, name: &str) -> bool {
        self.value(name) == Some(Value::Bool(true))
    }

    /// The whole number with this name.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.value(name)? {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The number with this name, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.value(name)? {
            Value::Float(value) => Some(value),
            Value::Int(value) => Some(value as f32),
            _ => None,
        }
    }

    /// The string with this name.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        match self.value(name)? {
            Value::Text(value) => Some(value),
            _ => None,
        }
    }

    /// The id of the object that the property with this name refers to.
    pub fn object(&self, name: &str) -> Option<u32> {
        match self.value(name)? {
            Value::Object(id) if id != 0 => Some(id),
            _ => None,
        }
    }

    /// The position with this name.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        match self.value(name)? {
            Value::Point(position) => Some(position),
            _ => None,
        }
    }

    /// The tile with this name.
    pub fn tile(&self, name: &str) -> Option<Tile> {
        match self.value(name)? {
            Value::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    /// The map with this name.
    pub fn map(&self, name: &str) -> Option<MapId> {
        match self.value(name)? {
            Value::Map(id) => Some(id),
            _ => None,
        }
    }
}
