//! From a map file to its maps and their tilesets' pictures.

use std::collections::HashSet;
use std::path::Path;

use bblit_bitmap::{Point, Size};

use super::{Body, Draft, Loaded};
use crate::color::opacity::{Keyed, Transparent};
use crate::import::{ldtk, tiled};
use crate::map::{AttributeNames, keep_used_tiles};
use crate::source::map::{Map, Tileset, World};
use crate::{Result, source};

/// What all the maps of one build are read with.
#[derive(Default)]
pub struct MapContext {
    /// Whether a Tiled map leaves out the tiles that it does not use, as an LDtk level always does.
    pub used_tiles_only: bool,
    pub projects: tiled::Projects,
}

/// A map that is waiting for the ids of its sheets and of the other maps in its file.
pub struct MapDraft {
    pub map: Map,
    /// How many maps of its file come before it.
    pub number: usize,
    /// The name, tile size and offset of each of the draft's pictures. Of the maps that share a
    /// group of tilesets, only the first has them.
    pub tilesets: Vec<(String, Size, Point)>,
}

pub(super) fn load(path: &Path, context: &MapContext) -> Result<Loaded> {
    let World { maps, mut tileset_groups, files } = read(path, context)?;
    let mut reported = HashSet::new();
    let mut draft = |(number, mut map): (usize, Map)| {
        let mut findings = std::mem::take(&mut map.findings);
        findings.extend(AttributeNames::of(&map).loss());
        // What holds for a whole project is said of its first level alone.
        findings.retain(|finding| reported.insert(finding.clone()));
        let (mut tilesets, mut waiting) = (Vec::new(), Vec::new());
        for Tileset { name, image, offset } in tileset_groups[map.tileset_group].drain(..) {
            tilesets.push((name, image.size, offset));
            waiting.push(Keyed::new(image, Transparent::Alpha, false, &mut findings)?);
        }
        let part = map.name.clone();
        let body = Body::Map(Box::new(MapDraft { map, number, tilesets }));
        Ok(Draft { part, waiting, findings, ..Draft::new(body) })
    };
    let drafts = maps.into_iter().enumerate().map(&mut draft).collect::<Result<_>>()?;
    Ok(Loaded { drafts, files })
}

fn read(path: &Path, context: &MapContext) -> Result<World> {
    if source::extension(path) == "ldtk" {
        return ldtk::read(path);
    }
    let mut world = tiled::read(path, &context.projects)?;
    if context.used_tiles_only {
        keep_used_tiles(&mut world.maps[0], &mut world.tileset_groups[0]);
    }
    Ok(world)
}
