use std::io::Write;

use bblit_bitmap::Rect;
use flate2::{Compression, write::ZlibEncoder};

use super::read;
use crate::source::{Animation, Art, CLEAR, Pixels, Rgba};

const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];
const WHITE: Rgba = [255; 4];

/// The values' little-endian bytes, one after another.
macro_rules! le {
    ($($value:expr),*) => { [$(&$value.to_le_bytes()[..]),*].concat() };
}

type Chunk = Vec<u8>;

fn block(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [le![body.len() as u32 + 4], body].concat()
}

fn text(name: &str) -> Vec<u8> {
    [le![name.len() as u16], name.into()].concat()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy)]
struct File {
    size: (u16, u16),
    depth: u16,
    flags: u32,
    transparent: u8,
}

const FILE: File = File { size: (2, 1), depth: 32, flags: 1, transparent: 0 };

impl File {
    /// Frame `n` lasts `100 + n` ms.
    fn bytes(self, frames: &[Vec<Chunk>]) -> Vec<u8> {
        let Self { size: (w, h), depth, flags, transparent } = self;
        let mut bytes =
            le![0u32, 0xa5e0u16, frames.len() as u16, w, h, depth, flags, 0u16, 0u64, transparent];
        bytes.resize(128, 0);
        for (millis, chunks) in (100u16..).zip(frames) {
            let header = le![0xf1fau16, 0u16, millis, 0u16, chunks.len() as u32];
            bytes.extend(block(&[&header, &chunks.concat()]));
        }
        bytes
    }

    fn art(self, frames: &[Vec<Chunk>]) -> Art {
        read(&self.bytes(frames)).unwrap()
    }

    fn pixels(self, frames: &[Vec<Chunk>]) -> Vec<Rgba> {
        self.art(frames).image.into_rgba()
    }

    fn refusal(self, frames: &[Vec<Chunk>]) -> String {
        read(&self.bytes(frames)).err().unwrap().to_string()
    }
}

#[derive(Clone, Copy)]
struct Layer {
    flags: u16,
    kind: u16,
    depth: u16,
    blend: u16,
    opacity: u8,
}

const LAYER: Layer = Layer { flags: 1, kind: 0, depth: 0, blend: 0, opacity: 255 };
const GROUP: Layer = Layer { kind: 1, ..LAYER };
const CHILD: Layer = Layer { depth: 1, ..LAYER };

fn layer(Layer { flags, kind, depth, blend, opacity }: Layer) -> Chunk {
    let fields = le![0x2004u16, flags, kind, depth, 0u32, blend, u32::from(opacity)];
    block(&[&fields, &text("ink"), &[0; 4]])
}

fn any_cel(layer: u16, x: i16, z_index: i16, kind: u16, content: &[&[u8]]) -> Chunk {
    block(&[&le![0x2005u16, layer, x, 0i16, 255u8, kind, z_index, 0u8, 0u32], &content.concat()])
}

fn cel<const N: usize>(layer: u16, x: i16, row: &[[u8; N]]) -> Chunk {
    any_cel(layer, x, 0, 2, &[&le![row.len() as u16, 1u16], &deflate(row.as_flattened())])
}

fn palette(colors: &[Rgba]) -> Chunk {
    let count = colors.len() as u32;
    let entries: Vec<_> = colors.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]).collect();
    block(&[&le![0x2019u16, count, 0u32, count - 1, 0u64], &entries])
}

fn tag(name: &str, (from, to): (u16, u16), direction: u8, passes: u16) -> Chunk {
    block(&[&le![0x2018u16, 1u16, 0u64, from, to, direction, passes, 0u64, 0u16], &text(name)])
}

/// One 2x2 tile after the empty one, shown through `references`.
fn tilemap(tileset_flags: u32, references: &[u32]) -> Vec<Chunk> {
    let tiles = deflate([[WHITE; 4], [RED, GREEN, BLUE, WHITE]].as_flattened().as_flattened());
    let header = le![0x2023u16, 0u32, tileset_flags, 2u32, 2u16, 2u16, 0u128];
    let masks = le![32u16, 0x1fff_ffffu32, 1u32 << 31, 1u32 << 30, 1u32 << 29, 0u64, 0u16];
    let map: Vec<_> = references.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    vec![
        block(&[&header, &text("walls"), &le![tiles.len() as u32], &tiles]),
        layer(Layer { kind: 2, ..LAYER }),
        any_cel(0, 0, 0, 3, &[&le![references.len() as u16, 1u16], &masks, &deflate(&map)]),
    ]
}

#[test]
fn cels_are_clipped_to_the_canvas() {
    for (x, expected) in [(-1, [GREEN, BLUE]), (1, [CLEAR, RED]), (-9, [CLEAR; 2]), (9, [CLEAR; 2])]
    {
        assert_eq!(FILE.pixels(&[vec![layer(LAYER), cel(0, x, &[RED, GREEN, BLUE])]]), expected);
    }
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let (hidden, reference) = (Layer { flags: 0, ..LAYER }, Layer { flags: 65, ..LAYER });
    let layers = [GROUP, CHILD, hidden, Layer { flags: 0, ..GROUP }, CHILD, reference];
    let cels =
        [cel(1, 0, &[RED]), cel(2, 0, &[BLUE; 2]), cel(4, 0, &[BLUE; 2]), cel(5, 0, &[BLUE; 2])];
    assert_eq!(FILE.pixels(&[[&layers.map(layer)[..], &cels].concat()]), [RED, CLEAR]);
}

#[test]
fn a_linked_cel_repeats_an_earlier_frame() {
    let link = any_cel(0, 1, 0, 1, &[&le![0u16]]);
    let frames = [vec![layer(LAYER), cel(0, 1, &[RED])], vec![], vec![link]];
    assert_eq!(FILE.pixels(&frames), [CLEAR, RED, CLEAR, CLEAR, CLEAR, RED]);
}

#[test]
fn opacity_and_mode_apply_to_what_is_beneath() {
    let stack = |top| vec![layer(LAYER), layer(top), cel(0, 0, &[RED]), cel(1, 0, &[BLUE; 2])];
    let faint = stack(Layer { opacity: 51, ..LAYER });
    assert_eq!(FILE.pixels(&[faint]), [[204, 0, 51, 255], [0, 0, 255, 51]]);
    assert_eq!(FILE.pixels(&[stack(Layer { blend: 2, ..LAYER })]), [[255, 0, 255, 255], BLUE]);
}

#[test]
fn a_groups_opacity_counts_only_in_files_that_say_so() {
    let layers = [Layer { opacity: 51, ..GROUP }, CHILD, CHILD].map(layer);
    let frames = [[&layers[..], &[cel(1, 0, &[RED; 2]), cel(2, 0, &[BLUE])]].concat()];
    assert_eq!(FILE.pixels(&frames), [BLUE, RED]);
    assert_eq!(File { flags: 3, ..FILE }.pixels(&frames), [[0, 0, 255, 51], [255, 0, 0, 51]]);
}

#[test]
fn a_z_index_lifts_a_cel_over_later_layers() {
    let lifted = any_cel(0, 0, 1, 0, &[&le![2u16, 1u16], &RED, &RED]);
    let cels = [lifted, cel(1, 0, &[GREEN; 2]), cel(2, 1, &[BLUE])];
    assert_eq!(FILE.pixels(&[[[LAYER; 3].map(layer), cels].concat()]), [RED, BLUE]);
}

#[test]
fn indices_keep_their_order_and_only_the_transparent_one_is_clear() {
    let file = File { depth: 8, transparent: 2, ..FILE };
    let frame = |paper| vec![palette(&[RED, BLUE, RED]), layer(paper), cel(0, 0, &[[0], [2]])];
    let Pixels::Indexed { indices, palette } = file.art(&[frame(LAYER)]).image.pixels else {
        panic!("the indices were lost");
    };
    assert_eq!((indices, palette), (vec![0, 2], vec![RED, BLUE, [255, 0, 0, 0]]));
    assert_eq!(
        file.pixels(&[frame(Layer { flags: 9, ..LAYER })]),
        [RED, RED],
        "a background is opaque"
    );
}

#[test]
fn a_palette_can_change_between_frames() {
    let first = vec![palette(&[CLEAR, RED]), layer(LAYER), cel(0, 0, &[[1]])];
    let second = vec![palette(&[CLEAR, BLUE]), cel(0, 0, &[[1]])];
    assert_eq!(File { depth: 8, ..FILE }.pixels(&[first, second]), [RED, CLEAR, BLUE, CLEAR]);
}

#[test]
fn grey_becomes_rgba() {
    let frame = vec![layer(LAYER), cel(0, 0, &[[7, 255], [9, 200]])];
    assert_eq!(File { depth: 16, ..FILE }.pixels(&[frame]), [[7, 7, 7, 255], [9, 9, 9, 200]]);
}

#[test]
fn tiles_are_flipped_and_turned() {
    for (reference, expected) in [
        (0, [CLEAR; 4]),
        (7, [CLEAR; 4]),
        (1, [RED, GREEN, BLUE, WHITE]),
        (0x8000_0001, [GREEN, RED, WHITE, BLUE]),
        (0x4000_0001, [BLUE, WHITE, RED, GREEN]),
        (0xa000_0001, [BLUE, RED, WHITE, GREEN]),
    ] {
        let pixels = File { size: (2, 2), ..FILE }.pixels(&[tilemap(6, &[reference])]);
        assert_eq!(pixels, expected, "{reference:#x}");
    }
}

#[test]
fn unknown_chunks_are_skipped_but_unknown_ways_to_draw_are_named() {
    let future = block(&[&le![0x20ffu16, 7u64]]);
    assert_eq!(FILE.pixels(&[vec![future, layer(LAYER), cel(0, 0, &[RED])]]), [RED, CLEAR]);
    for (chunks, feature) in [
        (vec![layer(Layer { blend: 99, ..LAYER })], "blend mode 99 in layer \"ink\""),
        (vec![layer(Layer { kind: 9, ..LAYER })], "layer type 9"),
        (vec![layer(LAYER), any_cel(0, 0, 0, 8, &[&[0; 4]])], "cel type 8"),
        (tilemap(5, &[1]), "tileset \"walls\""),
    ] {
        let message = FILE.refusal(&[chunks]);
        assert!(message.contains(feature), "{message}");
    }
}

#[test]
fn tags_play_in_their_direction_as_often_as_they_say() {
    let cases: [(_, u8, u16, &[u16]); 10] = [
        ((1, 3), 0, 0, &[1, 2, 3]),
        ((1, 3), 1, 0, &[3, 2, 1]),
        ((1, 3), 2, 0, &[1, 2, 3, 2]),
        ((1, 3), 3, 0, &[3, 2, 1, 2]),
        ((1, 3), 1, 2, &[3, 2, 1, 3, 2, 1]),
        ((1, 3), 2, 1, &[1, 2, 3]),
        ((1, 3), 2, 2, &[1, 2, 3, 2, 1]),
        ((1, 3), 3, 3, &[3, 2, 1, 2, 3, 2, 1]),
        ((2, 2), 2, 2, &[2, 2]),
        ((2, 9), 0, 0, &[2, 3]),
    ];
    for (range, direction, passes, cells) in cases {
        let art = FILE.art(&[vec![tag("go", range, direction, passes)], vec![], vec![], vec![]]);
        let played: Vec<_> = art.animations[0].frames.iter().map(|f| (f.cell, f.millis)).collect();
        let expected: Vec<_> = cells.iter().map(|&cell| (cell, 100 + u32::from(cell))).collect();
        assert_eq!((played, art.animations[0].looping), (expected, passes == 0));
    }
}

#[test]
fn several_frames_with_no_tag_are_one_animation() {
    let names = |art: Art| art.animations.into_iter().map(|a| a.name).collect::<Vec<_>>();
    assert!(FILE.art(&[vec![]]).animations.is_empty());
    assert_eq!(names(FILE.art(&[vec![], vec![]])), [Animation::UNNAMED]);
    assert_eq!(names(FILE.art(&[vec![tag("idle", (0, 0), 0, 0)], vec![]])), ["idle"]);
}

#[test]
fn slices_keep_their_keys() {
    let key =
        |frame: u32, x: i32| le![frame, x, -1i32, 3u32, 4u32, 1u32, 0u32, 1u32, 2u32, 2u32, 9u32];
    let slice = block(&[&le![0x2022u16, 2u32, 3u32, 0u32], &text("fist"), &key(0, 5), &key(1, 6)]);
    let art = FILE.art(&[vec![slice], vec![]]);
    assert_eq!(art.slices[0].name, "fist");
    let keys = Vec::from_iter(art.slices[0].keys.iter().map(|key| (key.frame, key.bounds)));
    assert_eq!(keys, [(0, Rect::new(5, -1, 3, 4)), (1, Rect::new(6, -1, 3, 4))]);
    assert_eq!(art.slices[0].keys[1].center, Some(Rect::new(1, 0, 1, 2)));
    assert_eq!(art.slices[0].pivot(1), Some((8, 8).into()));
}

#[test]
fn limits_are_refused_before_any_pixel_is_made() {
    let huge_cel = any_cel(0, 0, 0, 2, &[&le![8192u16, 8192u16]]);
    let mut long = vec![vec![]; 20];
    long[0].push(tag("go", (0, 19), 0, u16::MAX));
    let mut sliced = vec![vec![]; 600];
    sliced[0] = vec![block(&[&le![0x2022u16, 0u32, 0u64], &text("fist")]); 600];
    for message in [
        FILE.refusal(&sliced),
        File { size: (60_000, 60_000), ..FILE }.refusal(&[vec![]]),
        File { size: (8192, 8192), ..FILE }.refusal(&[vec![], vec![]]),
        FILE.refusal(&[vec![layer(LAYER), any_cel(0, 0, 0, 2, &[&le![30_000u16, 30_000u16]])]]),
        FILE.refusal(&[[vec![layer(LAYER)], vec![huge_cel; 17]].concat()]),
        FILE.refusal(&long),
    ] {
        assert!(message.contains("limit"), "{message}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_and_no_changed_byte_panics() {
    let mut first = tilemap(6, &[1]);
    first.extend([palette(&[RED]), layer(LAYER), cel(1, 0, &[RED]), tag("go", (0, 1), 2, 1)]);
    let bytes = FILE.bytes(&[first, vec![any_cel(1, 0, 0, 1, &[&le![0u16]])]]);
    assert!(read(&bytes).is_ok());
    for at in 0..bytes.len() {
        assert!(read(&bytes[..at]).is_err(), "cut at {at}");
        for value in [0, 1, 3, 0x80, 0xff] {
            let mut changed = bytes.clone();
            changed[at] = value;
            if let Ok(art) = read(&changed) {
                let size = art.image.size;
                assert_eq!(
                    art.image.to_rgba().len(),
                    (size.w * size.h) as usize * art.image.frames
                );
            }
        }
    }
}
