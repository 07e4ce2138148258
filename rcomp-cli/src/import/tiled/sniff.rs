//! Telling a map from the other things that are saved as `.json`.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::source;

/// Whether a `.json` file is a map, and not a tileset, an atlas or something else.
///
/// One that starts as a map does counts even if it is cut short or wrongly encoded, so that it is
/// reported and not skipped.
pub fn is_map(json: &[u8]) -> bool {
    let (text, mut keys) = (source::lossy_text(json), Vec::new());
    let read = serde_json::Deserializer::from_str(&text).deserialize_map(OuterKeys(&mut keys));
    let has = |key: &str| keys.iter().any(|known| known == key);
    if read.is_ok() {
        return ["orientation", "layers", "tilesets"].into_iter().all(has);
    }
    // Tiled sorts its keys, so a map that is cut short has only those up to `layers`.
    let is_sized = ["height", "width", "tileheight", "tilewidth"].into_iter().any(has);
    is_sized && ["layers", "infinite", "orientation", "compressionlevel"].into_iter().any(has)
}

/// Notes the keys of the outermost object, as far as it can be read.
struct OuterKeys<'a>(&'a mut Vec<String>);

impl<'de> Visitor<'de> for OuterKeys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key()? {
            self.0.push(key);
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
