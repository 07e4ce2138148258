//! The picture, font and palette importers against other people's files, in `$BBLIT_DATA/corpus`.

use std::fs;
use std::path::{Path, PathBuf};

use bblit_bitmap::{Bitmap, Rect, TextStyle};
use bblit_pack::font::FontData;

use crate::font::{self, Font, Options};
use crate::import::{aseprite, bdf, outline_font, palette_file, raster};
use crate::source::{CLEAR, Image, Rgba};

fn corpus() -> PathBuf {
    Path::new(&std::env::var_os("BBLIT_DATA").expect("BBLIT_DATA names the data folder"))
        .join("corpus")
}

/// Every file of the corpus with one of the `extensions`, and its bytes.
fn files(extensions: &[&str]) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut found, mut pending) = (Vec::new(), vec![corpus()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())) {
            found.push((path.clone(), fs::read(path).unwrap()));
        }
    }
    assert!(!found.is_empty(), "the corpus has no {extensions:?}");
    found
}

fn frames(image: Image) -> Vec<Vec<Rgba>> {
    let area = image.size.area();
    let pixels: Vec<_> =
        image.into_rgba().into_iter().map(|p| if p[3] == 0 { CLEAR } else { p }).collect();
    pixels.chunks(area).map(<[_]>::to_vec).collect()
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn aseprite_frames_equal_aseprites_own_exports() {
    const NOT_WHOLE_FRAMES: [&str; 4] = ["layers_and_tags", "tileset", "util_extrude", "kayahr"];
    let mut compared = 0;
    for (path, bytes) in files(&["aseprite"]) {
        let art =
            aseprite::read(&bytes).unwrap_or_else(|problem| panic!("{}", problem.in_file(&path)));
        let (size, ours) = (art.image.size, frames(art.image));
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let numbered = (0..ours.len()).map(|frame| (format!("{stem}_{:02}", frame + 1), frame));
        for (name, first) in numbered.chain([(stem.to_owned(), 0)]) {
            let Ok(png) = fs::read(path.with_file_name(format!("{name}.png"))) else { continue };
            if !NOT_WHOLE_FRAMES.contains(&name.as_str()) {
                let theirs = frames(raster::read(&png).unwrap().image.cut(size.into()).unwrap());
                assert!(ours[first..].starts_with(&theirs), "{name}.png differs");
                compared += theirs.len();
            }
        }
    }
    println!("{compared} frames compared");
    assert!(compared > 0);
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn aseprite_tags_and_durations_equal_the_exported_json() {
    let mut compared = 0;
    for (path, bytes) in files(&["aseprite"]) {
        let Ok(json) = fs::read(path.with_extension("json")) else { continue };
        let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
        let mut exported: Vec<_> = match &json["frames"] {
            serde_json::Value::Object(named) => named.values().collect(),
            listed => listed.as_array().unwrap().iter().collect(),
        };
        exported.sort_by_key(|frame| frame["frame"]["x"].as_u64());
        let art = aseprite::read(&bytes).unwrap();
        for (tag, ours) in json["meta"]["frameTags"].as_array().unwrap().iter().zip(&art.animations)
        {
            let forward: Vec<_> =
                (tag["from"].as_u64().unwrap()..=tag["to"].as_u64().unwrap()).collect();
            let backward = forward.iter().rev().copied();
            let order = match tag["direction"].as_str().unwrap() {
                "reverse" => backward.collect(),
                "pingpong" => [
                    &forward[..forward.len() - 1],
                    &backward.take(forward.len() - 1).collect::<Vec<_>>(),
                ]
                .concat(),
                _ => forward,
            };
            let duration = |cell: u64| exported[cell as usize]["duration"].as_u64().unwrap();
            let theirs = order.into_iter().map(|cell| (cell, duration(cell)));
            assert_eq!(tag["name"], ours.name);
            assert!(
                theirs.eq(ours.frames.iter().map(|f| (f.cell.into(), f.millis.into()))),
                "{tag}"
            );
            compared += 1;
        }
    }
    assert!(compared > 0);
}

/// Where the ink of `text` lies, from the top of its line, and that line's height.
fn ink_of(font: &Font, text: char) -> (Rect, i32) {
    let payload = font::encode(font).unwrap();
    let font = FontData::parse(&payload).unwrap().font();
    assert!(font.has(text));
    let mut screen = Bitmap::new((96, 96)).unwrap().with_key(0);
    screen.canvas().text(text, (32, 32), TextStyle::new(1).font(font));
    (screen.view().opaque_bounds().translated((-32, -32)), font.line_height())
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn every_font_has_one_baseline_and_stays_inside_its_line() {
    for (path, bytes) in files(&["ttf", "otf", "bdf"]) {
        let read = if path.extension().unwrap() == "bdf" { bdf::read } else { outline_font::read };
        let font = read(&bytes, &Options::default()).unwrap();
        let [(capital, _), (accented, _), (small, _), (hanging, line)] =
            ['A', 'Á', 'a', 'g'].map(|c| ink_of(&font, c));
        assert_eq!(small.bottom(), capital.bottom(), "{path:?}");
        // The smallest fonts have no room for accents, and leave those glyphs blank.
        if line > 8 {
            assert_eq!(accented.bottom(), capital.bottom(), "{path:?}");
            assert!((0..capital.y).contains(&accented.y), "{path:?}");
        }
        assert!((capital.bottom()..=line).contains(&hanging.bottom()), "{path:?}");
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn only_the_pixel_font_is_given_a_size_of_its_own() {
    for (path, bytes) in files(&["ttf", "otf"]) {
        let size = if path.parent().unwrap().ends_with("silkscreen") { 8.0 } else { 16.0 };
        let encoded = |size| {
            font::encode(
                &outline_font::read(&bytes, &Options { size, ..Options::default() }).unwrap(),
            )
        };
        assert!(encoded(None).unwrap() == encoded(Some(size)).unwrap(), "{path:?}");
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn palettes_of_one_name_agree_in_every_format() {
    let palettes: Vec<_> = files(&["gpl", "hex", "act", "pal"])
        .into_iter()
        .map(|(path, bytes)| {
            let colors = palette_file::read(&bytes, path.extension().unwrap().to_str().unwrap());
            (
                path.with_extension(""),
                colors.unwrap_or_else(|problem| panic!("{}", problem.in_file(path))),
            )
        })
        .collect();
    for (name, colors) in &palettes {
        for (_, other) in palettes.iter().filter(|(other, _)| other == name) {
            assert!(colors.starts_with(other) || other.starts_with(colors), "{name:?}");
        }
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn bmpsuite_matches_its_references() {
    let suite = files(&["bmp"])
        .into_iter()
        .filter(|(path, _)| path.starts_with(corpus().join("bmpsuite/g")));
    let mut compared = 0;
    for (path, bytes) in suite {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let like = match name {
            "pal1wb" => "pal1",
            "pal4rle" => "pal4",
            "pal8-0" | "pal8os2" | "pal8rle" | "pal8topdown" | "pal8v4" | "pal8v5" => "pal8",
            "pal8nonsquare" => "pal8nonsquare-e",
            "rgb16bfdef" => "rgb16",
            "rgb16-565pal" => "rgb16-565",
            "rgb24pal" | "rgb32" | "rgb32bf" | "rgb32bfdef" => "rgb24",
            same => same,
        };
        let expected = image::open(corpus().join(format!("bmpsuite/reference/{like}.png")));
        let decoded = raster::read(&bytes).unwrap().image.into_rgba();
        assert!(decoded.as_flattened() == expected.unwrap().into_rgba8().as_raw(), "{name}");
        compared += 1;
    }
    assert!(compared > 0);
}
