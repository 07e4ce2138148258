//! From a map file to the map and its tilesets' pictures.

use std::path::Path;

use super::{Body, Draft, Loaded};
use crate::color::opacity::{Keyed, Transparent};
use crate::report::Finding;
use crate::{Result, map};

pub(super) fn load(path: &Path) -> Result<Loaded> {
    let mut map = map::compile(path)?;
    let mut findings: Vec<_> = map.losses.drain(..).map(Finding::Dropped).collect();
    let (mut names, mut waiting) = (Vec::new(), Vec::new());
    for tileset in map.tilesets.drain(..) {
        waiting.push(Keyed::new(tileset.image, Transparent::Alpha, false, &mut findings)?);
        names.push(tileset.name);
    }
    let files = std::mem::take(&mut map.files);
    let draft = Draft { waiting, findings, ..Draft::new(Body::Map(Box::new(map), names)) };
    Ok(Loaded { drafts: vec![draft], files })
}
