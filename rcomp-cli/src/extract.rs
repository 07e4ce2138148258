//! `rcomp extract`: drawing a pack back out, through the reader and blitter that games use.

use std::fs;
use std::path::{Component, Path, PathBuf};

use bblit_bitmap::{Bitmap, Canvas, Glyph, Size, Style};
use bblit_pack::font::FontData;
use bblit_pack::{Asset, Error, Kind, MapId, Pack, Sheet, SheetId};
use rayon::prelude::*;

use crate::sound::render;
use crate::source::{self, CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result, map};

/// What each PNG says that it was made by, so that a later run knows that it may replace it.
const SOFTWARE: &str = "rcomp extract";

/// Where a sound or a song is cut off.
const MOST_SECONDS: f64 = 600.0;

/// Writes each cell, glyph and map as a PNG, each sound and song as a WAV, and each raw asset as it
/// is, under `folder`. Returns how many files that made.
///
/// # Errors
/// If an asset is damaged, a file cannot be written, or the folder holds the pack's sources.
pub fn all(pack: &Pack<&[u8]>, folder: &Path) -> Result<usize> {
    let assets: Vec<_> = pack.assets().collect();
    assets.par_iter().try_for_each(|asset| check_room(pack, asset, folder))?;
    fs::create_dir_all(folder).map_err(|error| Problem::io("make", folder, &error))?;
    let files: usize =
        assets.par_iter().map(|asset| one(pack, asset, folder)).sum::<Result<_>>()?;

    let maps: Vec<_> = assets.iter().filter(|asset| asset.kind == Kind::Map).collect();
    if !maps.is_empty() {
        let mut renderer = map::Renderer::new(pack)?;
        for map in &maps {
            let drawn = renderer.render(MapId::new(map.id.index()));
            let (size, pixels) = drawn.map_err(|problem| problem.about(map.name))?;
            write(folder, &format!("{}/0.png", map.name), &png(size, &pixels))?;
        }
    }
    Ok(files + maps.len())
}

/// Refuses a folder in which the asset's name is taken by anything but what was extracted before.
fn check_room(pack: &Pack<&[u8]>, asset: &Asset, folder: &Path) -> Result<()> {
    if matches!(asset.kind, Kind::Animation | Kind::Palette) {
        return Ok(());
    }
    let path = path_of(folder, asset.name)?;
    let taken = if !path.is_file() {
        let is_ours = |file: &Path| {
            source::start_of(file).windows(SOFTWARE.len()).any(|text| text == SOFTWARE.as_bytes())
        };
        let files = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        files
            .filter(|file| source::extension(file) == "png" && file.is_file() && !is_ours(file))
            .min()
    } else if asset.kind == Kind::Raw && source::read(&path)? == pack.load(asset.id)?.bytes(pack) {
        None
    } else {
        Some(path)
    };
    taken.map_or(Ok(()), |file| {
        let problem = Problem::new("this may be a source file, and extracting could replace it");
        Err(problem.in_file(file).help("extract into an empty folder"))
    })
}

fn one(pack: &Pack<&[u8]>, asset: &Asset, folder: &Path) -> Result<usize> {
    let write_png = |n: usize, size, pixels: &[Rgba]| {
        write(folder, &format!("{}/{n}.png", asset.name), &png(size, pixels))
    };
    match asset.kind {
        Kind::Image | Kind::Sheet => {
            let sheet = pack.sheet(SheetId::new(asset.id.index()))?;
            let draw = |n| {
                let (size, pixels) = cell(pack, &sheet, n as u16)?;
                write_png(n, size, &pixels)
            };
            (0..sheet.len()).into_par_iter().try_for_each(draw).map(|()| sheet.len())
        }
        Kind::Sound | Kind::Music => {
            let file = render::wav(pack, asset.id, bblit_sound::wav::OUTPUT, MOST_SECONDS)?;
            write(folder, &format!("{}/0.wav", asset.name), &file).map(|()| 1)
        }
        Kind::Raw => write(folder, asset.name, pack.load(asset.id)?.bytes(pack)).map(|()| 1),
        Kind::Font => {
            let font = FontData::parse(pack.bytes(asset.id)?)?;
            let colors = Colors::of_font(pack, &font)?;
            let draw = |record| {
                let Glyph { code, source, .. } = Glyph::from_bytes(record);
                let glyph = font.atlas.crop(source);
                if glyph.size().is_empty() {
                    return Ok(0);
                }
                let pixels = colors
                    .picture(glyph.size(), |canvas| canvas.blit(glyph, (0, 0), Style::PLAIN))?;
                write_png(code as usize, glyph.size(), &pixels).map(|()| 1)
            };
            font.glyphs.par_iter().map(draw).sum()
        }
        Kind::Animation | Kind::Map | Kind::Palette => Ok(0),
    }
}

/// The untrimmed size of cell `n` of `sheet`, and its pixels in their true colours.
///
/// # Errors
/// If there is no such cell, or the sheet or its palette is damaged.
pub fn cell(pack: &Pack<&[u8]>, sheet: &Sheet, n: u16) -> Result<(Size, Vec<Rgba>)> {
    let found = sheet.cell(pack, n).zip(sheet.size_of(pack, n));
    let (cell, size) = found.ok_or(Error::Damaged("a cell is missing"))?;
    let draw = |canvas: &mut Canvas| canvas.blit(cell, (0, 0), Style::PLAIN);
    Ok((size, Colors::of(pack, sheet)?.picture(size, draw)?))
}

/// What each index of a picture looks like.
pub(crate) struct Colors {
    table: [Rgba; 256],
    /// The index that is clear, if any is.
    hole: Option<u8>,
}

impl Colors {
    pub fn of(pack: &Pack<&[u8]>, sheet: &Sheet) -> Result<Self> {
        let palette = pack.palette(sheet.palette())?.iter().map(Pixels::opaque).collect::<Vec<_>>();
        Ok(Self::new(Pixels::full_palette(&palette), sheet.transparent()))
    }

    fn new(mut table: [Rgba; 256], hole: Option<u8>) -> Self {
        hole.inspect(|&hole| table[usize::from(hole)] = CLEAR);
        Self { table, hole }
    }

    /// A font's own colours, or else white.
    pub fn of_font(pack: &Pack<&[u8]>, font: &FontData) -> Result<Self> {
        match font.colors {
            Some(image) => Self::of(pack, &pack.sheet(image)?),
            None => Ok(Self::new([[255; 4]; 256], font.atlas.key())),
        }
    }

    /// What `draw` leaves on a clear canvas of `size`.
    pub fn picture(&self, size: Size, draw: impl FnOnce(&mut Canvas)) -> Result<Vec<Rgba>> {
        Image::check_size(size.w as u64, size.h as u64, 1)?;
        let mut screen = Bitmap::new(size).map_err(Problem::new)?;
        screen.pixels_mut().fill(self.hole.unwrap_or(0));
        draw(&mut screen.canvas());
        Ok(screen.pixels().iter().map(|&index| self.table[usize::from(index)]).collect())
    }
}

/// Encodes a picture as an RGBA PNG.
///
/// # Panics
/// If `size` is empty, or `pixels` is not of that size.
pub fn png(size: Size, pixels: &[Rgba]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.w as u32, size.h as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Software".into(), SOFTWARE.into()).expect("it is Latin-1");
    encoder.set_compression(png::Compression::Fast);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
    written.expect("the pixels are of the size given");
    file
}

/// Where `name` goes under `folder`, and never outside it.
fn path_of(folder: &Path, name: &str) -> Result<PathBuf> {
    let name = PathBuf::from(name.replace("..", "__"));
    let mut path = folder.to_owned();
    for part in name.components().filter(|part| matches!(part, Component::Normal(_))) {
        path.push(part);
        if path.is_symlink() {
            let problem = Problem::new("this is a link, which could lead out of the folder");
            return Err(problem.in_file(path).help("extract into an empty folder"));
        }
    }
    Ok(path)
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = path_of(folder, name)?;
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
    written.map_err(|error| Problem::io("write", &path, &error))
}
