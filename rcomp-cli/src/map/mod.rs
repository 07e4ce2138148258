//! From an importer's [map](crate::source::map) to its payload in the pack, and back to a picture.

mod attributes;
mod encode;
#[cfg(feature = "tools")]
mod render;
mod trim;

pub(crate) use self::attributes::AttributeNames;
pub(crate) use self::encode::encode;
#[cfg(feature = "tools")]
pub use self::render::Renderer;
pub(crate) use self::trim::keep_used_tiles;
