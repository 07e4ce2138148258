//! The text and XML forms, which have the same tags.

use std::sync::Arc;

use bblit_bitmap::{Point, Rect};

use super::{CHARACTER_SETS, Char, Descriptor};
use crate::import::tags::{self, Tag};
use crate::source::{Page, Place, TextFile};
use crate::{Problem, Result};

/// How many of a list's entries the file says that it has, and where it says so.
type Claim = Option<(i32, Place)>;

#[derive(Default)]
struct Parser {
    font: Descriptor,
    has_common: bool,
    chars: Claim,
    kernings: Claim,
}

pub fn parse(file: &Arc<TextFile>) -> Result<Descriptor> {
    let mut parser = Parser::default();
    let is_xml = file.text.trim_start().starts_with('<');
    match is_xml {
        true => tags::each_element(file, |tag| parser.add(&tag)),
        false => tags::each_line(file, |tag| parser.add(&tag)),
    }?;
    let Parser { mut font, has_common, chars, kernings } = parser;
    if !has_common || font.chars.is_empty() {
        let missing = if has_common { "characters" } else { "`common` line" };
        return Err(Problem::new(format!("the font has no {missing}")).help("export it again"));
    }

    // Counts are often wrong in files that work. So a list that is too short is taken to be cut
    // off only if nothing marks its end. XML is known to be whole.
    let is_closed = file.text.trim_end_matches(' ').ends_with('\n');
    let lists = [
        (&chars, font.chars.len(), "characters", is_closed || kernings.is_some()),
        (&kernings, font.kernings.len(), "kerning pairs", is_closed),
    ];
    for (claim, found, what, is_closed) in lists.into_iter().filter(|_| !is_xml) {
        let Some((count, place)) = claim.as_ref().filter(|(count, _)| *count as i64 > found as i64)
        else {
            continue;
        };
        let message = format!("the font has {found} of the {count} {what} that it counts");
        if !is_closed {
            let cure = "it seems to be cut short; export it again, or correct the count";
            return Err(place.mark(Problem::new(message).help(cure)));
        }
        font.losses.push(message);
    }
    Ok(font.with_a_page(file))
}

impl Parser {
    fn add(&mut self, tag: &Tag) -> Result<()> {
        let font = &mut self.font;
        let claim = || Ok::<_, Problem>(tag.number("count")?.map(|count| (count, tag.place())));
        match tag.name {
            "info" if tag.text("unicode").as_deref() == Some("0") => {
                let name = tag.text("charset").unwrap_or_default();
                font.encoding = CHARACTER_SETS.iter().find(|set| set.0 == name).map(|set| set.2);
            }
            "common" => {
                [font.line_height] = tag.numbers(["lineHeight"])?;
                font.base = tag.number("base")?.unwrap_or(font.line_height);
                font.is_packed = tag.text("packed").as_deref() == Some("1");
                self.has_common = true;
            }
            "distanceField" => font.is_distance_field = true,
            "page" => {
                let file = tag.text("file").unwrap_or_default().into_owned();
                let id = tag.number("id")?.unwrap_or(font.pages.len() as i32);
                font.pages.insert(id, Page { file, place: tag.place(), premultiplied: false });
            }
            "chars" => self.chars = claim()?,
            "kernings" => self.kernings = claim()?,
            "char" => font.chars.push(character(tag)?),
            "kerning" => font.kernings.push(tag.numbers(["first", "second", "amount"])?),
            _ => {}
        }
        Ok(())
    }
}

fn character(tag: &Tag) -> Result<Char> {
    let [x, y, w, h, left, top, advance] =
        tag.numbers(["x", "y", "width", "height", "xoffset", "yoffset", "xadvance"])?;
    // Some versions write the stand-in's -1 with no sign.
    let [id] =
        if tag.text("id").as_deref() == Some("4294967295") { [-1] } else { tag.numbers(["id"])? };
    Ok(Char {
        id,
        source: Rect::new(x, y, w, h),
        offset: Point::new(left, top),
        advance,
        page: tag.number("page")?.unwrap_or(0),
        channels: tag.number("chnl")?.unwrap_or(0),
        place: Some(tag.place()),
    })
}
