//! The XML of Sparrow and Starling, which Kenney's packs and Adobe Animate also use.

use std::collections::HashMap;
use std::sync::Arc;

use bblit_bitmap::{Point, Rect, Size};

use crate::import::tags::{self, Tag};
use crate::source::{Atlas, Page, Region, TextFile, Turn};
use crate::{Result, names};

/// TexturePacker's generic XML has the same root, with `sprite` elements in it.
pub fn is_atlas(text: &str) -> bool {
    text.trim_start().starts_with('<')
        && tags::root_name(text).is_some_and(|name| name == "TextureAtlas")
        && !text.contains("<sprite ")
}

pub fn read(file: &Arc<TextFile>) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    // Animate gives a pivot only on the frame where it changes, and Starling carries it on.
    let mut pivots = HashMap::new();
    tags::each_element(file, |tag| {
        if tag.name == "TextureAtlas" {
            let file = tag.text("imagePath").unwrap_or_default().into_owned();
            atlas.pages.push(Page { file, place: tag.place(), premultiplied: false });
        } else if tag.name == "SubTexture" {
            let page = atlas.pages.len().checked_sub(1);
            let page = page.ok_or_else(|| tag.problem("this is outside any `TextureAtlas`"))?;
            let region = region(&tag)?;
            let run = names::run_name(names::frame_stem(&region.name)).to_owned();
            let pivot = pivots.entry(run).or_insert(None);
            *pivot = region.pivot.or(*pivot);
            atlas.regions.push(Region { page, pivot: *pivot, ..region });
        }
        Ok(())
    })?;
    Ok(atlas)
}

fn region(tag: &Tag) -> Result<Region> {
    let name = tag.text("name").ok_or_else(|| tag.problem("this `SubTexture` has no `name`"))?;
    // Unlike in the other formats, the size is that on the page, after any turn.
    let [x, y, w, h] = tag.numbers(["x", "y", "width", "height"])?;
    let is_turned =
        tag.text("rotated").is_some_and(|is| is.eq_ignore_ascii_case("true") || is == "1");
    let turn = if is_turned { Turn::Clockwise } else { Turn::None };
    let mut region = Region::new(name, Rect::new(x, y, w, h), turn);
    region.place = Some(tag.place());

    let pair = |first, second| -> Result<Option<(i32, i32)>> {
        let (first, second) = (tag.number(first)?, tag.number(second)?);
        Ok(first.or(second).map(|_| (first.unwrap_or(0), second.unwrap_or(0))))
    };
    if let Some((w @ 1.., h @ 1..)) = pair("frameWidth", "frameHeight")? {
        let (x, y) = pair("frameX", "frameY")?.unwrap_or_default();
        (region.size, region.offset) = (Size::new(w, h), Point::new(-x, -y));
    }
    region.pivot = pair("pivotX", "pivotY")?.map(Point::from);
    Ok(region)
}
