//! The atlases and BMFonts of `$BBLIT_DATA/corpus`, against their sources and their pages.
//!
//! The side files are picked apart here with no code of rcomp's, and the `image` crate does the
//! cutting and turning.

use std::fs;
use std::path::{Path, PathBuf};

use bblit_pack::Pack;
use bblit_rcomp::extract;
use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use crate::corpus::{assert_matches, build, corpus, reference};
use crate::support::*;

/// The files of the corpus that have `extension` and hold `text`.
fn files(extension: &str, text: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(corpus("")).into_iter().map(|entry| entry.unwrap().into_path());
    let found = all.filter(|path| path.extension().is_some_and(|own| own == extension));
    let found: Vec<_> =
        found.filter(|path| fs::read_to_string(path).unwrap().contains(text)).collect();
    assert!(!found.is_empty(), "no .{extension} file");
    found
}

/// The build of a file's folder, and the file's name in it.
fn build_beside(file: &Path) -> (Built, &str) {
    (build(file.parent().unwrap().to_str().unwrap()), file.file_name().unwrap().to_str().unwrap())
}

fn page(path: &Path) -> RgbaImage {
    let (width, height) = image::image_dimensions(path).unwrap();
    RgbaImage::from_raw(width, height, reference(path).into_flattened()).unwrap()
}

fn crop(page: &RgbaImage, [x, y, w, h]: [u32; 4]) -> RgbaImage {
    imageops::crop_imm(page, x, y, w, h).to_image()
}

fn padded(part: &RgbaImage, [x, y, w, h]: [u32; 4]) -> RgbaImage {
    let mut whole = RgbaImage::new(w, h);
    imageops::replace(&mut whole, part, x.into(), y.into());
    whole
}

/// Checks a side file's sheet against `frames`, which are named and in the file's order.
fn check(side_file: &Path, frames: Vec<(String, RgbaImage)>) {
    let (built, name) = build_beside(side_file);
    let (names, pictures): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
    assert_eq!(built.picture(name).frames, names);
    let (pack, sheet) = (built.pack(), built.sheet(name));
    for (picture, n) in pictures.iter().zip(0..) {
        assert_eq!(
            sheet.size_of(&pack, n),
            Some((picture.width() as i32, picture.height() as i32).into())
        );
    }
    let pixels = pictures.iter().flat_map(|picture| picture.pixels().map(|pixel| pixel.0));
    assert_matches(&built, name, &Vec::from_iter(pixels));
}

/// The value of `key` in a line of XML or of a BMFont.
fn attribute<'a>(line: &'a str, key: &str) -> &'a str {
    let (_, rest) = line.split_once(&format!(" {key}=")).unwrap();
    let mut values = rest.strip_prefix('"').map_or(rest.split(' '), |rest| rest.split('"'));
    values.next().unwrap()
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn json_atlases_match_their_pages() {
    for path in files("json", "\"spriteSourceSize\"") {
        let text = fs::read_to_string(&path).unwrap();
        let atlas: Value = serde_json::from_str(&text).unwrap();
        let image = Path::new(atlas["meta"]["image"].as_str().unwrap());
        let page = page(&path.with_file_name(image.file_name().unwrap()));
        let mut frames: Vec<_> = match &atlas["frames"] {
            Value::Array(list) => {
                list.iter().map(|frame| (frame["filename"].as_str().unwrap(), frame)).collect()
            }
            hash => {
                hash.as_object().unwrap().iter().map(|(name, frame)| (&**name, frame)).collect()
            }
        };
        frames.sort_by_key(|(name, _)| text.find(&format!("\"{name}\"")));
        let cut = |(name, frame): (&str, &Value)| {
            let number = |table: &str, key| frame[table][key].as_u64().unwrap() as u32;
            let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| number("frame", key));
            let upright = match frame["rotated"] == true {
                true => imageops::rotate270(&crop(&page, [x, y, h, w])),
                false => crop(&page, [x, y, w, h]),
            };
            let [x, y] = ["x", "y"].map(|key| number("spriteSourceSize", key));
            let [w, h] = ["w", "h"].map(|key| number("sourceSize", key));
            (name.to_owned(), padded(&upright, [x, y, w, h]))
        };
        check(&path, frames.into_iter().map(cut).collect());
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn xml_atlases_match_their_pages() {
    for path in files("xml", "<SubTexture") {
        let (text, page) = (fs::read_to_string(&path).unwrap(), page(&path.with_extension("png")));
        let cut = |line| {
            let place =
                ["x", "y", "width", "height"].map(|key| attribute(line, key).parse().unwrap());
            (attribute(line, "name").to_owned(), crop(&page, place))
        };
        check(&path, text.lines().filter(|line| line.contains("<SubTexture")).map(cut).collect());
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn libgdx_atlases_match_their_pages_and_their_frames_as_they_were_before_packing() {
    for path in files("atlas", "bounds:") {
        let (text, page) = (fs::read_to_string(&path).unwrap(), page(&path.with_extension("png")));
        let mut frames: Vec<(String, RgbaImage)> = Vec::new();
        let mut name = "";
        for line in text.lines() {
            let four = |list: &str| {
                <[u32; 4]>::try_from(Vec::from_iter(list.split(',').map(|n| n.parse().unwrap())))
                    .unwrap()
            };
            match line.split_once(':') {
                None => name = line,
                Some(("bounds", list)) => frames.push((name.to_owned(), crop(&page, four(list)))),
                Some(("offsets", list)) => {
                    let ([x, y, w, h], (_, frame)) = (four(list), frames.last_mut().unwrap());
                    *frame = padded(frame, [x, h - y - frame.height(), w, h]);
                }
                Some(_) => {}
            }
        }
        check(&path, frames);
    }

    let built = build("atlases/gdx-old");
    let (pack, sheet) = (built.pack(), built.sheet("skin/skin.atlas"));
    let sources: Vec<_> = corpus("atlases/gdx-old/raw").read_dir().unwrap().collect();
    assert!(!sources.is_empty());
    for source in sources.into_iter().map(|entry| entry.unwrap().path()) {
        let names = &built.picture("skin/skin.atlas").frames;
        let n = names.iter().position(|name| source.file_stem().unwrap() == &**name).unwrap();
        assert!(
            extract::cell(&pack, &sheet, n as u16).unwrap().1 == reference(&source),
            "{source:?}"
        );
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn aseprites_exports_give_the_frames_and_scripts_of_their_sources() {
    let mut compared = 0;
    for path in files("json", "\"frameTags\"") {
        let (built, name) = build_beside(&path);
        let stem = name.split('.').next().unwrap();
        let sources = [".ase", ".aseprite"].map(|extension| format!("{stem}{extension}"));
        let Some(source) = sources.iter().find(|source| path.with_file_name(source).exists())
        else {
            continue;
        };
        let scripts = |name: &str| {
            let own = built.entries.iter().filter(|entry| entry.name == name);
            Vec::from_iter(own.filter_map(|entry| entry.ops.clone()))
        };
        assert!(built.pixels(name) == built.pixels(source), "{name}");
        assert_eq!(scripts(name), scripts(source), "{name}");
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn each_glyph_of_a_bmfont_has_the_ink_place_and_kerning_that_its_file_gives() {
    for path in files("fnt", "common") {
        let (text, (built, name)) = (fs::read_to_string(&path).unwrap(), build_beside(&path));
        let out = Folder::new();
        extract::all(&Pack::open(&built.compiled.pack[..]).unwrap(), out.path()).unwrap();
        let lines = |tag: &'static str| {
            text.lines().filter(move |line| line.trim_start_matches([' ', '<']).starts_with(tag))
        };
        let number = |line, key| attribute(line, key).parse::<i32>().unwrap();
        let character = |line, key| char::from_u32(number(line, key) as u32).unwrap();
        let open = |line| image::open(path.with_file_name(attribute(line, "file"))).unwrap();
        let pages: Vec<_> = lines("page ")
            .map(open)
            .map(|page| (page.color().has_alpha(), page.into_rgba8()))
            .collect();
        let inked = |picture: RgbaImage, channel: usize, [left, top]: [i32; 2]| {
            let ink = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[channel] >= 128);
            Vec::from_iter(ink.map(|(x, y, _)| (left + x as i32, top + y as i32)))
        };

        let font = built.entry(name).font.as_ref().unwrap();
        assert_eq!(
            i32::from(font.line_height),
            number(lines("common ").next().unwrap(), "lineHeight")
        );
        for line in lines("char ") {
            let (glyph, (has_alpha, page)) =
                (font.glyphs[&character(line, "id")], &pages[number(line, "page") as usize]);
            let source =
                crop(page, ["x", "y", "width", "height"].map(|key| number(line, key) as u32));
            let expected = inked(
                source,
                if *has_alpha { 3 } else { 0 },
                ["xoffset", "yoffset"].map(|key| number(line, key)),
            );
            let file = image::open(out.join(&format!("{name}/{}.png", number(line, "id"))));
            let drawn = file.map_or(Vec::new(), |file| inked(file.into_rgba8(), 3, glyph.offset));
            assert_eq!((drawn, glyph.advance), (expected, number(line, "xadvance")), "{line}");
        }
        let pair = |line| {
            (
                String::from_iter(["first", "second"].map(|key| character(line, key))),
                number(line, "amount") as i8,
            )
        };
        assert_eq!(font.kerning, lines("kerning ").map(pair).filter(|pair| pair.1 != 0).collect());
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn the_three_forms_of_a_bmfont_give_the_same_font() {
    let page = rgba_png(512, &inks("w..").repeat(512 * 128));
    for name in ["small", "medium"] {
        let [text, xml, binary] = ["txt", "xml", "bin"].map(|form| {
            let descriptor =
                fs::read(corpus(&format!("bmfont/descriptors/{name}.{form}"))).unwrap();
            let pages = ["small_sheet_0.png", "sheet_0.png", "sheet_1.png"];
            let folder = pages.iter().fold(Folder::new(), |folder, name| folder.with(name, &page));
            let folder = folder.with("a.fnt", descriptor).manifest("ignore = '*.png'");
            folder.build().compiled.pack
        });
        assert!(text == xml && xml == binary, "{name}");
    }
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn fonts_that_kern_only_in_gpos_have_their_pairs() {
    let built = build("fonts/outline");
    let fonts: Vec<_> = built.entries.iter().filter_map(|entry| entry.font.as_ref()).collect();
    assert!(!fonts.is_empty());
    for font in fonts {
        assert!(
            font.kerning["To"] < 0 && !font.kerning.contains_key("HH"),
            "{}",
            json!(font.kerning)
        );
    }
}
