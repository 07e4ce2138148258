//! libGDX's `.atlas`, in its old form (`xy`, `size`, `orig`, `offset`) and its new (`bounds`,
//! `offsets`). Spine writes them too.
//!
//! The file is a list of blocks: a name, and then lines of `key: value`. A block is a page, or a
//! frame on the page before it.

use std::sync::Arc;

use bblit_bitmap::{Point, Rect, Size};

use crate::source::{Atlas, Page, Region, TextFile, Turn};
use crate::{Problem, Result};

const PAGE_KEYS: [&str; 6] = ["size", "format", "filter", "repeat", "pma", "scale"];
const FRAME_KEYS: [&str; 7] = ["bounds", "xy", "rotate", "offsets", "orig", "offset", "index"];
const CURE: &str = "correct it, or pack the atlas again";

/// Other engines have an `.atlas` too. This one starts with a page's name and one of its keys.
pub fn is_atlas(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let mut keys = lines.take(8).filter_map(|line| Some(line.split_once(':')?.0.trim()));
    !text.contains(" {")
        && !text.trim_start().starts_with(['{', '[', '<'])
        && keys.any(|key| PAGE_KEYS.contains(&key) || FRAME_KEYS.contains(&key))
}

struct Block<'a> {
    name: &'a str,
    fields: Vec<(&'a str, &'a str)>,
    /// It is the first, or a blank line comes before it.
    is_set_apart: bool,
    file: &'a Arc<TextFile>,
}

pub fn read(file: &Arc<TextFile>) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    for block in blocks(file) {
        if block.is_set_apart && FRAME_KEYS.iter().all(|key| block.text(key).is_none()) {
            let premultiplied = block.text("pma") == Some("true");
            let place = file.place_of(block.name);
            atlas.pages.push(Page { file: block.name.to_owned(), place, premultiplied });
        } else {
            let page = atlas.pages.len().checked_sub(1);
            let page = page.ok_or_else(|| block.problem(block.name, "this frame has no page"))?;
            atlas.regions.push(Region { page, ..block.region()? });
        }
    }
    Ok(atlas)
}

fn blocks(file: &Arc<TextFile>) -> Vec<Block<'_>> {
    let (mut blocks, mut is_set_apart) = (Vec::<Block>::new(), true);
    for line in file.text.lines().map(str::trim) {
        match line.split_once(':') {
            _ if line.is_empty() => is_set_apart = true,
            // Fields before the first name are a header, of which nothing is needed.
            Some((key, value)) => {
                if let Some(block) = blocks.last_mut() {
                    block.fields.push((key.trim(), value.trim()));
                    is_set_apart = false;
                }
            }
            None => {
                blocks.push(Block { name: line, fields: Vec::new(), is_set_apart, file });
                is_set_apart = false;
            }
        }
    }
    blocks
}

impl Block<'_> {
    fn region(&self) -> Result<Region> {
        let bounds = self.four("bounds", ["xy", "size"])?;
        let [x, y, w, h] =
            bounds.ok_or_else(|| self.problem(self.name, "this frame has no `bounds`"))?;
        let turn = match self.text("rotate") {
            None | Some("false" | "0") => Turn::None,
            Some("true" | "90") => Turn::Anticlockwise,
            Some("180") => Turn::Half,
            Some("270") => Turn::Clockwise,
            Some(other) => return Err(self.problem(other, "this is not a number of quarter turns")),
        };
        let source = Rect::at(Point::new(x, y), turn.size(Size::new(w, h)));
        let mut region = Region::new(self.name, source, turn);
        region.place = Some(self.file.place_of(self.name));
        region.index = self.numbers("index")?.and_then(|[index]| index.try_into().ok());

        let trim = self.four("offsets", ["offset", "orig"])?;
        if let Some([left, bottom, full_w, full_h]) = trim.filter(|&[.., w, h]| w > 0 && h > 0) {
            region.size = Size::new(full_w, full_h);
            region.offset = Point::new(left, full_h - h - bottom);
        }
        let Size { w, h } = region.size;
        let center = |[left, right, top, bottom]: [i32; 4]| {
            Rect::new(left, top, w - left - right, h - top - bottom)
        };
        region.center = self.numbers("split")?.map(center);
        Ok(region)
    }

    /// Four numbers, under the `new` form's key or the `old` form's two.
    fn four(&self, new: &str, old: [&str; 2]) -> Result<Option<[i32; 4]>> {
        match (self.numbers(old[0])?, self.numbers(old[1])?) {
            (Some([a, b]), Some([c, d])) => Ok(Some([a, b, c, d])),
            (None, None) => self.numbers(new),
            _ => {
                let message = format!("this frame has only one of `{}` and `{}`", old[0], old[1]);
                Err(self.problem(self.name, &message))
            }
        }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>> {
        let parse = |text: &str| {
            let number =
                |part: &str| part.trim().parse().ok().filter(|n: &i32| n.unsigned_abs() < 1 << 24);
            let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
            let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
            numbers.ok_or_else(|| self.problem(text, &format!("`{key}` takes {N} whole numbers")))
        };
        self.text(key).map(parse).transpose()
    }

    fn problem(&self, part: &str, message: &str) -> Problem {
        self.file.place_of(part).mark(Problem::new(message).help(CURE))
    }
}
