//! Compares the maps that games draw with the pictures of Tiled's own `tmxrasterizer`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{Layer, Map};
use bblit_pack::{Kind, MapId, Pack, SheetId};
use fastrand::Rng;
use tempfile::TempDir;

use crate::import::{raster, tiled};
use crate::map::Renderer;
use crate::source::{CLEAR, Rgba};
use crate::{Compiled, Options, compile, extract};

#[derive(Debug, PartialEq)]
enum Match {
    Exact,
    /// Its tiles had too many colours, or soft edges, for a palette to hold.
    Close,
    NoTileLayers,
    /// Its tileset has changed width since it was saved, and `tmxrasterizer` shifts its tiles.
    Stale,
}

/// Builds one map, through a `TMX` list since that can name a map wherever it is.
fn build(map: &Path, scratch: &Path) -> Result<Compiled, String> {
    fs::write(scratch.join("maps.txt"), format!("{}\n", map.display())).unwrap();
    fs::write(scratch.join("Resources.r"), "TMX maps.txt\n").unwrap();
    let compiled = compile(scratch.join("Resources.r"), &Options::default());
    compiled.map_err(|problems| problems.to_string())
}

fn rasterize(map: &Path, layers: &[&str], scratch: &Path) -> (Size, Vec<Rgba>) {
    let picture = scratch.join("tiled.png");
    let output = Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args(layers.iter().flat_map(|name| ["--show-layer", name]))
        .args([map, &picture])
        .output()
        .expect("tmxrasterizer, which comes with Tiled, is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let image = raster::read(&fs::read(picture).unwrap()).unwrap().image;
    (image.size, image.into_rgba())
}

fn crop(pixels: &[Rgba], size: Size, window: Rect) -> Vec<Rgba> {
    let rows = pixels.chunks(size.w as usize).skip(window.y as usize).take(window.h as usize);
    rows.flat_map(|row| &row[window.x as usize..window.right() as usize]).copied().collect()
}

/// What Tiled draws of an infinite map: the blocks of 16x16 cells that have tiles, and not the chunks.
fn blocks_in_use(map: &Map) -> Rect {
    let cells = (0..map.size.area() as i32).map(|n| Point::new(n % map.size.w, n / map.size.w));
    let used =
        cells.filter(|&cell| map.layers.iter().any(|layer| !layer.cells.get(cell).is_none()));
    let (w, h) = (map.tile_size.w * 16, map.tile_size.h * 16);
    used.map(|cell| Rect::new(cell.x / 16 * w, cell.y / 16 * h, w, h)).reduce(Rect::union).unwrap()
}

fn compare(path: &Path, built: &Compiled, scratch: &Path) -> Match {
    if built.report.to_string().contains("columns and its image now has") {
        return Match::Stale;
    }
    let pack = Pack::open(&built.pack[..]).unwrap();
    let id = MapId::new(0);
    assert_eq!(pack.asset(id).unwrap().kind, Kind::Map);
    let map = Map::parse(pack.bytes(id).unwrap()).unwrap();
    let layers =
        map.layers.iter().filter(|layer| !layer.is_image && !layer.cells.size().is_empty());
    let layers: Vec<_> =
        layers.filter(|layer| layer.settings.visible).map(|layer| layer.name).collect();
    if layers.is_empty() {
        return Match::NoTileLayers;
    }
    let (size, ours) = Renderer::new(&pack).unwrap().render(id).unwrap();
    let is_infinite = fs::read_to_string(path).unwrap().contains("chunk");
    let window = if is_infinite { blocks_in_use(&map) } else { Rect::at(Point::ZERO, size) };
    let (ours, size) = (crop(&ours, size, window), window.size());
    let (their_size, theirs) = rasterize(path, &layers, scratch);

    // Tiled widens its picture for layers that are offset, even those that it leaves out.
    let origin = glam::vec2(map.origin.x as f32, map.origin.y as f32);
    let offset = |layer: Layer| layer.settings.offset + origin * f32::from(layer.is_image);
    let least = map.layers.iter().map(offset).fold(glam::Vec2::ZERO, glam::Vec2::min);
    let theirs =
        crop(&theirs, their_size, Rect::new(-least.x as i32, -least.y as i32, size.w, size.h));
    assert_eq!(ours.len(), theirs.len(), "{}", path.display());

    let is_reduced = |sheet: SheetId| pack.sheet(sheet).unwrap().is_reduced();
    let is_exact = !map.tilesets.iter().any(|tileset| is_reduced(tileset.sheet));
    // Tiled picks layers by name in any letter case, so it marks the objects of a namesake too.
    let is_picked = |layer: &Layer| layers.iter().any(|name| name.eq_ignore_ascii_case(layer.name));
    let objects = map.layers.iter().filter(is_picked).flat_map(|layer| layer.objects);
    let marks: Vec<_> = objects.map(|object| object.rect()).collect();
    let is_marked = |at: i32| {
        let near = Rect::new(at % size.w - 12, at / size.w - 12, 25, 25);
        marks.iter().any(|mark| near.contains(mark.top_left()))
    };

    let (mut wrong, mut shown) = (0, 0);
    let pairs = (0..).zip(ours.iter().zip(theirs)).filter(|&(at, _)| !is_marked(at));
    for (_, (ours, [r, g, b, alpha])) in pairs {
        let theirs = if alpha < 128 { CLEAR } else { [r, g, b, 255] };
        let tolerance = if is_exact { 0 } else { 24 };
        wrong += usize::from(ours.iter().zip(theirs).any(|(a, b)| a.abs_diff(b) > tolerance));
        shown += usize::from(theirs != CLEAR);
    }
    let allowed = if is_exact { 0 } else { shown / 100 };
    assert!(wrong <= allowed, "{}: {wrong} of {shown} pixels differ", path.display());
    if is_exact { Match::Exact } else { Match::Close }
}

#[test]
#[ignore = "needs $BBLIT_DATA and Tiled"]
fn every_map_of_the_corpus_is_drawn_as_tiled_draws_it() {
    let corpus =
        PathBuf::from(std::env::var_os("BBLIT_DATA").expect("BBLIT_DATA is set")).join("corpus");
    let is_map = |path: &PathBuf| match path.extension().and_then(|extension| extension.to_str()) {
        Some("tmx" | "tmj") => true,
        Some("json") => tiled::is_map(&fs::read(path).unwrap()),
        _ => false,
    };
    let files =
        walkdir::WalkDir::new(corpus.canonicalize().unwrap()).sort_by_file_name().into_iter();
    let (scratch, mut exact) = (TempDir::new().unwrap(), 0);
    for map in files.map(|entry| entry.unwrap().into_path()).filter(is_map) {
        match build(&map, scratch.path()) {
            Ok(built) => {
                let result = compare(&map, &built, scratch.path());
                println!("{result:?}: {}", map.display());
                exact += usize::from(result == Match::Exact);
            }
            Err(problem) => assert!(problem.contains("and not orthogonal"), "{problem}"),
        }
    }
    assert!(exact > 0, "the corpus has no maps");
}

/// The corpus has few turned tiles, and none that overlap.
#[test]
#[ignore = "needs Tiled"]
fn overlapping_turned_and_offset_tiles_are_drawn_as_tiled_draws_them() {
    let (scratch, mut rng) = (TempDir::new().unwrap(), Rng::with_seed(6));
    let folder = scratch.path();
    for (name, size) in
        [("sheet", Size::new(19, 13)), ("wide", Size::new(11, 3)), ("tall", Size::new(5, 14))]
    {
        let pixel = |_| {
            [rng.u8(0..3) * 120, rng.u8(0..3) * 120, rng.u8(0..2) * 255, rng.u8(0..3).min(1) * 255]
        };
        let pixels: Vec<Rgba> = (0..size.area()).map(pixel).collect();
        fs::write(folder.join(format!("{name}.png")), extract::png(size, &pixels)).unwrap();
    }
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        let mut layer = |attributes: &str| {
            let gid = |_| {
                (rng.u32(0..8) << 29 | [0, 0, 0, 0, 1, 2, 5, 6, 7, 9][rng.usize(..10)]).to_string()
            };
            let cells = Vec::from_iter((0..80).map(gid)).join(",");
            format!(
                "<layer {attributes} width='10' height='8'><data encoding='csv'>{cells}</data></layer>"
            )
        };
        let layers = layer("name='a'") + &layer("name='b' tintcolor='#ff8040'");
        let map = format!(
            "<map orientation='orthogonal' renderorder='{order}' width='10' height='8' tilewidth='6' tileheight='4'>
            <tileset firstgid='1' name='a' tilewidth='5' tileheight='5' margin='1' spacing='1'>
                <image source='sheet.png' trans='7878ff'/>
            </tileset>
            <tileset firstgid='7' name='b' tilewidth='11' tileheight='14' columns='0'>
                <tileoffset x='-2' y='3'/>
                <tile id='0'><image source='wide.png'/></tile><tile id='2'><image source='tall.png'/></tile>
            </tileset>{layers}</map>"
        );
        let path = folder.join("map.tmx");
        fs::write(&path, map).unwrap();
        assert_eq!(compare(&path, &build(&path, folder).unwrap(), folder), Match::Exact);
    }
}
