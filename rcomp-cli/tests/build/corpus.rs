//! Real games' assets and the standard image suites, from `$BBLIT_DATA/corpus`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bblit_bitmap::{Bitmap, Rect};
use bblit_pack::{Pack, SheetId};
use bblit_rcomp::{Options, Problem, compile, extract};
use bblit_sprites::{Slots, Sprite, Sprites, Viewport};

use crate::support::*;

pub fn corpus(path: &str) -> PathBuf {
    Path::new(&env::var_os("BBLIT_DATA").expect("BBLIT_DATA is not set")).join("corpus").join(path)
}

pub fn build(path: &str) -> Built {
    Built::from(&corpus(path), &Options::default())
}

/// A PNG as the `png` crate expands it, with the rules of transparency applied apart from rcomp.
pub fn reference(path: &Path) -> Vec<Rgba> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    let widen = |pixel: &[u8]| match *pixel {
        [v] => [v, v, v, 255],
        [v, a] => [v, v, v, a],
        [r, g, b] => [r, g, b, 255],
        _ => pixel.try_into().unwrap(),
    };
    let pixels: Vec<_> = bytes.chunks(samples).map(widen).collect();
    let has_holes = pixels.iter().any(|pixel| pixel[3] < 128);
    let is_hole = |[r, g, b, a]: Rgba| if has_holes { a < 128 } else { [r, g, b] == [255, 0, 255] };
    pixels
        .into_iter()
        .map(|pixel| if is_hole(pixel) { CLEAR } else { [pixel[0], pixel[1], pixel[2], 255] })
        .collect()
}

/// Exact if the colours fit. If not, the same holes, and colours that are close.
pub fn assert_matches(built: &Built, name: &str, expected: &[Rgba]) {
    let (pixels, mut colors) = (built.pixels(name), HashSet::new());
    let fits = expected.chunk_by(|a, b| a == b).all(|run| {
        colors.insert(run[0]);
        colors.len() <= 256
    });
    assert_eq!(built.picture(name).reduced, !fits, "{name}");
    if fits {
        return assert!(pixels == expected, "{name}");
    }
    assert!(
        pixels.iter().map(|pixel| pixel[3]).eq(expected.iter().map(|pixel| pixel[3])),
        "{name}"
    );
    let errors = pixels
        .as_flattened()
        .iter()
        .zip(expected.as_flattened())
        .map(|(a, b)| usize::from(a.abs_diff(*b)));
    let error = errors.sum::<usize>();
    // The worst case is noise, where 192 colours leave each channel about 11 levels out.
    assert!(error <= pixels.len() * 3 * 12, "{name}: {error} over {}", pixels.len());
}

/// Builds `folder`, or if it has maps that are not on a square grid, a copy that ignores them.
fn build_but_for_refusals(folder: &Path) -> Built {
    let problems = match compile(folder, &Options::default()) {
        Ok(compiled) => return Built::of(compiled),
        Err(problems) => problems,
    };
    let is_right = |problem: &Problem| problem.message().contains("not orthogonal");
    assert!(problems.list.iter().all(is_right), "{problems}");
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let copy = files.filter(|path| path.is_file()).fold(Folder::new(), |copy, path| {
        copy.with(path.strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(&path).unwrap())
    });
    copy.manifest(problems.to_string().lines().last().unwrap()).build()
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn every_folder_builds_but_for_the_files_that_are_rightly_refused() {
    let folders: Vec<_> =
        fs::read_dir(corpus("")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let mut compared = 0;
    for folder in folders.iter().filter(|path| path.is_dir()) {
        let built = build_but_for_refusals(folder);
        let is_faint = |name: &str| {
            built.compiled.report.findings.contains(&(name.into(), bblit_rcomp::Finding::Faint))
        };
        for entry in built
            .entries
            .iter()
            .filter(|entry| entry.kind == "image" && entry.name.ends_with(".png"))
        {
            if !is_faint(&entry.name) {
                assert_matches(&built, &entry.name, &reference(&folder.join(&entry.name)));
                compared += 1;
            }
        }
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn the_three_forms_of_kenneys_tileset_give_the_same_cells() {
    let root = corpus("kenney-tiny-dungeon").display().to_string();
    let manifest = format!(
        "sheet = [{{ files = '{root}/Tilemap/tilemap.png', cell = '16x16', spacing = 1 }},
            {{ files = '{root}/Tilemap/tilemap_packed.png', cell = '16x16' }},
            {{ files = '{root}/Tiles/*.png', frames = true }}]"
    );
    let built = Folder::new().manifest(&manifest).build();
    let sheets = built.entries.iter().filter(|entry| entry.kind == "sheet");
    let cells: Vec<_> = sheets.map(|entry| built.pixels(&entry.name)).collect();
    assert_eq!((cells.len(), cells[0].len()), (3, 132 * 16 * 16));
    assert!(cells[0] == cells[1] && cells[1] == cells[2]);
}

/// One of Brickout's BMPs, all of which are plain, 8 bits deep and a multiple of 4 wide.
fn brickout_bitmap(name: &str) -> (Vec<u8>, Vec<Rgba>) {
    let file = fs::read(corpus("brickout/resources").join(name)).unwrap();
    let [start, header, width, height] = [10, 14, 18, 22]
        .map(|at| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize);
    let indices: Vec<u8> =
        file[start..][..width * height].rchunks(width).flatten().copied().collect();
    let color = |&index: &u8| match file[14 + header + usize::from(index) * 4..] {
        [255, 0, 255, ..] => CLEAR,
        ref bgr => [bgr[2], bgr[1], bgr[0], 255],
    };
    let pixels = indices.iter().map(color).collect();
    (indices, pixels)
}

#[test]
#[ignore = "needs BBLIT_DATA"]
fn brickout_keeps_its_ids_indices_and_pixels() {
    for compress in [false, true] {
        let built = Built::from(
            &corpus("brickout/src/Resources.r"),
            &Options { compress, ..Options::default() },
        );
        assert_eq!([built.entry("SPLASH_SPRITES_BMP").id, built.entry("STAGE_5_XM").id], [0, 20]);
        for name in built.entries[..8].iter().map(|entry| &entry.name) {
            assert!((built.indices(name), built.pixels(name)) == brickout_bitmap(name), "{name}");
        }
        for entry in &built.entries[8..21] {
            assert_eq!(entry.kind, if entry.name.ends_with(".xm") { "music" } else { "sound" });
        }
    }
}

/// The frame is left in Cargo's scratch folder, as `brickout.png`.
#[test]
#[ignore = "needs BBLIT_DATA"]
fn brickouts_sheets_load_together_and_draw_a_frame() {
    let built = build("brickout/src/Resources.r");
    let mut slots = Slots::new(Pack::open(Cow::Owned(built.compiled.pack.clone())).unwrap());
    let (mut sprites, mut expected) = (Sprites::new(), vec![CLEAR; 320 * 240]);
    let layout = [
        ("game.bmp", (320, 240), 0..1, 0),
        ("charset_16x16.bmp", (16, 16), 65..83, 16),
        ("charset_8x8.bmp", (8, 8), 48..84, 40),
        ("game_sprites.bmp", (16, 16), 0..18, 64),
        ("game_sprites.bmp", (16, 16), 18..36, 84),
        ("splash_sprites.bmp", (32, 32), 0..9, 120),
        ("player_sprites.bmp", (32, 32), 0..9, 180),
    ];
    for (name, (w, h), cells, y) in layout {
        let slot = slots.load(SheetId::new(built.entry(name).id)).unwrap();
        slots.set_grid(slot, (w as i32, h as i32)).unwrap();
        let (source, stride) = (brickout_bitmap(name).1, built.picture(name).cell[0] as usize);
        for (x, cell) in (y.min(16)..).step_by(w).zip(cells) {
            sprites.spawn(Sprite::new(slot).showing(cell as u16).at(x as f32, y as f32), &slots);
            let corner = cell / (stride / w) * h * stride + cell % (stride / w) * w;
            for (dx, dy) in (0..w * h).map(|at| (at % w, at / w)) {
                if let color @ [.., 255] = source[corner + dy * stride + dx] {
                    expected[(y + dy) * 320 + x + dx] = color;
                }
            }
        }
    }
    sprites.settle(&mut slots, &[Viewport::new(Rect::new(0, 0, 320, 240))]);
    let mut screen = Bitmap::new((320, 240)).unwrap();
    sprites.draw(&mut screen.canvas(), &slots);

    let colors = screen.pixels().iter().map(|&index| slots.palette()[index]);
    let frame: Vec<_> = colors.map(|color| [color.r, color.g, color.b, 255]).collect();
    fs::write(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("brickout.png"),
        extract::png(screen.size(), &frame),
    )
    .unwrap();
    assert!(frame == expected);
}
