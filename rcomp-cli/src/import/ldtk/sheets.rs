//! Putting the pictures of all levels into sheets, so that the pack holds each only once.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bblit_bitmap::Size;

use super::level::Painted;
use super::paint::Picture;
use crate::source::map::{self, Map, Tileset, cell_count};
use crate::source::{CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// The colours that one palette holds beside its transparent index.
const MAX_COLORS: usize = 255;

/// A level claims all the colours of its sheets, so sharing stops here and leaves room for sprites.
const MAX_SHARED_COLORS: usize = 192;

/// The most pixels in the different pictures of all a project's levels.
const MAX_PIXELS: u64 = 4 * Image::MAX_PIXELS;

/// Levels share sheets if they show the same tilesets and their colours fit one palette. So
/// sharing never costs a level its exact colours, or makes it load another's tileset.
#[derive(Default)]
pub struct Sheets {
    groups: Vec<Group>,
    /// The latest group for each kind of level.
    open_groups: HashMap<Kind, usize>,
    pixels: u64,
}

#[derive(PartialEq, Eq, Hash)]
struct Kind {
    tilesets: BTreeSet<String>,
    /// For a level with too many colours of its own, its background if it has one. Such levels are
    /// reduced together, and only if those are the same.
    crowded: Option<Option<Arc<Picture>>>,
}

#[derive(Default)]
struct Group {
    tilesets: BTreeSet<String>,
    colors: BTreeSet<[u8; 3]>,
    sheets: Vec<Sheet>,
    /// The latest sheet for each size. Faint pictures are kept apart, to be dithered.
    open_sheets: HashMap<(Size, bool), usize>,
    places: HashMap<Arc<Picture>, map::Picture>,
}

struct Sheet {
    name: String,
    frames: Vec<Arc<Picture>>,
}

impl Sheets {
    /// Takes a level's pictures, and gives its map with their places filled in.
    pub fn add(&mut self, level: Painted) -> Result<Map> {
        let Painted { mut map, pictures, picture_numbers, background, tilesets } = level;
        // A see-through picture that was blended wherever it stands is not itself shown.
        let shown: BTreeSet<usize> = picture_numbers.iter().flatten().copied().collect();
        let colors = colors_of(shown.iter().map(|&number| &*pictures[number]));
        let crowded = colors.is_none().then(|| background.map(|number| pictures[number].clone()));
        map.tileset_group = self.group_for(Kind { tilesets, crowded }, colors.unwrap_or_default());

        let group = &mut self.groups[map.tileset_group];
        let mut places = vec![None; pictures.len()];
        for number in shown {
            let picture = &pictures[number];
            places[number] = Some(group.places.get(picture).copied().unwrap_or_else(|| {
                self.pixels += cell_count(picture.size);
                group.add(picture, Some(number) == background)
            }));
        }
        if self.pixels > MAX_PIXELS || group.sheets.len() >= u16::MAX.into() {
            let limit = format!("{} Mi pixels in 65,535 sheets", MAX_PIXELS >> 20);
            let problem =
                format!("with this level, the project's art is over the limit of {limit}");
            return Err(Problem::new(problem).help("split the project, or use fewer backgrounds"));
        }
        for (tile, number) in map.tiles.iter_mut().zip(picture_numbers) {
            tile.picture = number.and_then(|number| places[number]);
        }
        Ok(map)
    }

    fn group_for(&mut self, kind: Kind, colors: BTreeSet<[u8; 3]>) -> usize {
        let most = MAX_SHARED_COLORS.max(colors.len());
        let has_room = |&index: &usize| {
            let shared = &self.groups[index].colors;
            shared.union(&colors).count() <= most || shared.is_superset(&colors)
        };
        let index = self.open_groups.get(&kind).copied().filter(has_room).unwrap_or_else(|| {
            self.groups.push(Group { tilesets: kind.tilesets.clone(), ..Group::default() });
            self.open_groups.insert(kind, self.groups.len() - 1);
            self.groups.len() - 1
        });
        self.groups[index].colors.extend(colors);
        index
    }

    /// The tilesets of each group. `palette_of` gives that of an indexed image, by its path.
    pub fn finish<'a>(self, palette_of: impl Fn(&str) -> Option<&'a [Rgba]>) -> Vec<Vec<Tileset>> {
        let tilesets = |Group { tilesets, sheets, places, .. }| {
            drop(places);
            let palettes: Vec<_> = tilesets.iter().map(|path| palette_of(path)).collect();
            let palette = palettes.first().filter(|&first| palettes.iter().all(|it| it == first));
            sheets.into_iter().map(|sheet| sheet.finish(palette.copied().flatten())).collect()
        };
        self.groups.into_iter().map(tilesets).collect()
    }
}

impl Group {
    /// A background has a sheet to itself, so that a level loads no other's.
    fn add(&mut self, picture: &Arc<Picture>, is_background: bool) -> map::Picture {
        let (size, key) = (picture.size, (picture.size, picture.is_faint()));
        let has_room = |&index: &usize| {
            let frames = self.sheets[index].frames.len() as u64 + 1;
            !is_background && Image::check_size(size.w as u64, size.h as u64, frames).is_ok()
        };
        let tileset = self.open_sheets.get(&key).copied().filter(has_room).unwrap_or_else(|| {
            let mut name = "background".to_owned();
            if !is_background {
                name = format!("tiles {}x{}", size.w, size.h);
                self.open_sheets.insert(key, self.sheets.len());
            }
            self.sheets.push(Sheet { name, frames: Vec::new() });
            self.sheets.len() - 1
        });
        let frames = &mut self.sheets[tileset].frames;
        let place = map::Picture { tileset, frame: frames.len() as u16 };
        frames.push(picture.clone());
        self.places.insert(picture.clone(), place);
        place
    }
}

impl Sheet {
    /// It has the artist's indices if `palette` has all its colours.
    fn finish(self, palette: Option<&[Rgba]>) -> Tileset {
        let (size, frames) = (self.frames[0].size, self.frames.len());
        let mut colors = Vec::with_capacity(size.area() * frames);
        self.frames.into_iter().for_each(|frame| colors.extend_from_slice(&frame.pixels));
        let indexed = palette.and_then(|palette| indexed(&colors, palette));
        let image = Image { size, frames, pixels: indexed.unwrap_or(Pixels::Rgba(colors)) };
        Tileset { name: self.name, image, offset: Default::default() }
    }
}

fn indexed(colors: &[Rgba], palette: &[Rgba]) -> Option<Pixels> {
    let mut palette = palette.to_vec();
    if palette.len() < 256 && palette.iter().all(|color| color[3] != 0) {
        palette.push(CLEAR);
    }
    let entries = palette.iter().map(|&color| if color[3] == 0 { CLEAR } else { color });
    let index_of: HashMap<_, _> = entries.enumerate().rev().map(|(n, it)| (it, n as u8)).collect();
    let mut indices = Vec::with_capacity(colors.len());
    for run in colors.chunk_by(|a, b| a == b) {
        indices.resize(indices.len() + run.len(), *index_of.get(&run[0])?);
    }
    Some(Pixels::Indexed { indices, palette })
}

/// The colours that `pictures` draw, unless they are too many for a palette.
fn colors_of<'a>(pictures: impl Iterator<Item = &'a Picture>) -> Option<BTreeSet<[u8; 3]>> {
    let mut colors = BTreeSet::new();
    for run in pictures.flat_map(|picture| picture.pixels.chunk_by(|a, b| a == b)) {
        if let [r, g, b, 1..=255] = run[0]
            && colors.insert([r, g, b])
            && colors.len() > MAX_COLORS
        {
            return None;
        }
    }
    Some(colors)
}
