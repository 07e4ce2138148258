//! The JSON of TexturePacker and Aseprite, as a hash or an array, and Pixi's and Phaser's additions.

mod schema;

use std::collections::HashMap;
use std::sync::Arc;

use bblit_bitmap::{Point, Rect};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use self::schema::{Borders, File, Frame, FrameTag, Pair, Texture, whole};
use crate::import::json;
use crate::source::{Atlas, Page, Region, Slice, SliceKey, Tag, TextFile, Turn};
use crate::{Problem, Result, names};

/// How long Aseprite shows a frame, unless it is told otherwise.
const MILLIS: u32 = 100;

/// Whether it has `frames`, whose first `frame` is a rectangle.
pub fn is_atlas(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        frames: Option<IgnoredAny>,
        textures: Option<IgnoredAny>,
    }
    let has_rectangle = || {
        let (_, after) = text.split_once("\"frames\"")?;
        let mut values =
            after.split("\"frame\"").skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
        let fields = values.next()?.trim_start().strip_prefix('{')?;
        // It may be cut short before any key.
        Some(fields.split_once('}').is_none_or(|(fields, _)| fields.contains("\"x\"")))
    };
    has_rectangle() == Some(true)
        && !matches!(serde_json::from_str(text), Ok(Keys { frames: None, textures: None }))
}

pub fn read(file: &Arc<TextFile>) -> Result<Atlas> {
    let File { frames, mut textures, animations, meta } = json::parse(&file.text)
        .map_err(|problem| problem.help("correct it, or export it again"))?;
    if !frames.0.is_empty() {
        textures = vec![Texture { image: meta.image, frames }];
    }

    let mut atlas = Atlas::default();
    if textures.iter().flat_map(|page| &page.frames.0).any(|frame| frame.triangles.is_some()) {
        let loss =
            "it was packed as polygons and is cut as rectangles, which may show their neighbours";
        atlas.losses.push(loss.to_owned());
    }
    for (page, Texture { image, frames }) in textures.into_iter().enumerate() {
        let place = file.place_of(image.map_or(&file.text[..0], RawValue::get));
        atlas.pages.push(Page {
            file: image.map(text).unwrap_or_default(),
            place,
            premultiplied: false,
        });
        for frame in frames.0 {
            let name = frame.filename.or(frame.name);
            let place = name.map(|name| file.place_of(name.get()));
            let name = name.map_or_else(|| atlas.regions.len().to_string(), text);
            atlas.regions.push(Region { name, place, page, ..region(&frame) });
        }
    }
    super::check_count(atlas.regions.len())?;

    if !meta.frame_tags.is_empty() {
        restore_order(&mut atlas.regions);
    }
    add_tags(&mut atlas, &meta.frame_tags, file)?;
    add_lists(&mut atlas, &animations);
    atlas.slices = meta.slices.into_iter().map(slice).collect();
    Slice::check_count(&atlas.slices, atlas.regions.len())?;
    Ok(atlas)
}

/// Puts Aseprite's frames back in order, if their names number them from 0. Its tags count on that
/// order, and a tool that sorts a file's keys puts frame 10 before frame 2.
fn restore_order(regions: &mut [Region]) {
    let number = |region: &Region| {
        let (_, digits) = names::split_number(names::frame_stem(&region.name))?;
        region.millis.and(digits.parse::<usize>().ok())
    };
    let mut numbers: Vec<_> = regions.iter().map(number).collect();
    numbers.sort_unstable();
    if numbers.into_iter().eq((0..regions.len()).map(Some)) {
        regions.sort_by_cached_key(number);
    }
}

/// A string's text. Any other value, such as a number, is taken as it is written.
fn text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

fn region(frame: &Frame) -> Region {
    let mut upright = frame.frame.rect();
    let trim = frame.sprite_source_size;
    // Aseprite, which alone gives durations, counts its inner padding as part of the rectangle.
    if let (Some(kept), Some(_)) = (trim.and_then(|trim| trim.w), frame.duration) {
        upright = upright.inset((upright.w - whole(kept)).max(0) / 2);
    }
    let turn = if frame.rotated == Some(true) { Turn::Clockwise } else { Turn::None };
    let mut region = Region::new("", Rect::at(upright.top_left(), turn.size(upright.size())), turn);

    let untrimmed = frame.source_size.map(|size| size.size()).filter(|size| !size.is_empty());
    if let Some(size) = untrimmed.filter(|_| frame.trimmed != Some(false)) {
        region.size = size;
        region.offset = trim.map_or(Point::ZERO, |trim| Pair { x: trim.x, y: trim.y }.point());
    }
    let (w, h) = (f64::from(region.size.w), f64::from(region.size.h));
    // These are shares of the untrimmed size.
    let pivot = frame.pivot.or(frame.anchor);
    region.pivot = pivot.map(|Pair { x, y }| Pair { x: x * w, y: y * h }.point());
    let within = |Borders { left, top, right, bottom }| {
        Rect::new(whole(left), whole(top), whole(w - left - right), whole(h - top - bottom))
    };
    region.center = frame.scale9_borders.map(|center| center.rect()).or(frame.borders.map(within));
    region.millis = frame.duration.map(|millis| millis.round() as u32);
    region
}

fn add_tags(atlas: &mut Atlas, written: &[FrameTag], file: &Arc<TextFile>) -> Result<()> {
    let mut tags = Vec::new();
    for tag in written {
        let name = text(tag.name);
        let refuse = |what: &str| {
            let problem = Problem::new(format!("tag {name:?} has {what}"));
            file.place_of(tag.name.get())
                .mark(problem.help("correct it, or export the atlas again"))
        };
        let (reverse, ping_pong) = match tag.direction.trim().to_lowercase().as_str() {
            "" | "forward" => (false, false),
            "reverse" => (true, false),
            "pingpong" => (false, true),
            "pingpong_reverse" => (true, true),
            _ => return Err(refuse("a direction of no known kind")),
        };
        let passes = match &tag.repeat {
            Value::Null => Some(0),
            Value::String(digits) => digits.parse().ok(),
            number => number.as_u64().and_then(|passes| passes.try_into().ok()),
        };
        let passes = passes.ok_or_else(|| refuse("a `repeat` that is no count"))?;
        if tag.from > tag.to {
            return Err(refuse("its last frame before its first"));
        }
        // Aseprite lists every tag, even when it has exported only some of the frames.
        let count = atlas.regions.len();
        if tag.from < 0.0 || tag.to as usize >= count {
            atlas
                .losses
                .push(format!("tag {name:?} is left out, as the atlas lacks some of its frames"));
            continue;
        }
        tags.push(Tag {
            name,
            frames: tag.from as u16..=tag.to as u16,
            reverse,
            ping_pong,
            passes,
        });
    }
    let durations = atlas.regions.iter().map(|region| region.millis.unwrap_or(MILLIS));
    atlas.animations = Tag::write_out(&tags, &Vec::from_iter(durations))?;
    Ok(())
}

fn add_lists(atlas: &mut Atlas, lists: &Value) {
    let Some(lists) = lists.as_object() else { return };
    let cells: HashMap<_, _> = atlas
        .regions
        .iter()
        .zip(0..=u16::MAX)
        .map(|(region, cell)| (&*region.name, cell))
        .collect();
    for (name, list) in lists {
        let cell = |frame: &Value| cells.get(frame.as_str()?).copied();
        match list.as_array().and_then(|list| list.iter().map(cell).collect::<Option<Vec<_>>>()) {
            Some(list) if !list.is_empty() => atlas.sequences.push((name.clone(), list)),
            _ => atlas.losses.push(format!(
                "animation {name:?} is left out, as the atlas lacks some of its frames"
            )),
        }
    }
}

fn slice(schema::Slice { name, keys }: schema::Slice) -> Slice {
    let key = |key: schema::SliceKey| SliceKey {
        frame: key.frame as u16,
        bounds: key.bounds.rect(),
        center: key.center.map(|center| center.rect()),
        pivot: key.pivot.map(Pair::point),
    };
    let mut keys: Vec<_> = keys.into_iter().map(key).collect();
    keys.sort_by_key(|key| key.frame);
    Slice { name, keys }
}
