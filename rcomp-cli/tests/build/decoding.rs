use gif::DisposalMethod;
use png::{BitDepth, ColorType};

use crate::support::*;

fn folder(file: &[u8]) -> Folder {
    Folder::new().with("a.png", file)
}

fn art_of(name: &str, file: Vec<u8>) -> String {
    Folder::new().with(name, file).build().art(name)
}

#[test]
fn every_depth_of_png_gives_the_same_pixels() {
    let forms: [(ColorType, BitDepth, &[u8]); 7] = [
        (ColorType::Grayscale, BitDepth::One, &[0b1010_0000]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[255, 255, 0, 0, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 0, 255, 255, 255]),
        (ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0, 255, 255, 255]),
        (ColorType::Indexed, BitDepth::One, &[0b1010_0000]),
        (ColorType::Indexed, BitDepth::Two, &[0b0100_0100]),
        (ColorType::Indexed, BitDepth::Four, &[0x10, 0x10]),
    ];
    for (color, depth, row) in forms {
        let file = encode_png(3, row, |encoder| {
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette([0, 0, 0, 255, 255, 255].as_slice());
            }
        });
        assert_eq!(art_of("a.png", file), "wkw", "{color:?} {depth:?}");
    }
}

#[test]
fn a_file_is_read_by_its_content_whatever_its_extension() {
    assert_eq!(art_of("a.bmp", png("r.")), "r.");
    assert_eq!(art_of("A.PNG", png("r.")), "r.");
}

/// A BMP two pixels wide. `extra` is its palette or its masks.
fn bmp(
    height: i32,
    bits: u32,
    compression: u32,
    header_len: u32,
    extra: &[u32],
    data: &[u8],
) -> Vec<u8> {
    let start = 54 + 4 * extra.len() as u32;
    let fields = [
        0,
        0,
        start,
        header_len,
        2,
        height.cast_unsigned(),
        bits << 16 | 1,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    let words = fields.iter().chain(extra).flat_map(|word| word.to_le_bytes());
    b"BM".iter().copied().chain(words).chain(data.iter().copied()).collect()
}

#[test]
fn every_form_of_bmp_gives_the_same_pixels() {
    let (red_blue, masks) = ([0xff_0000, 0xff], [0xff_0000, 0xff00, 0xff, 0xff00_0000]);
    let all_zero_fourth = [255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0];
    let forms = [
        bmp(2, 1, 0, 40, &red_blue, &[0xc0, 0, 0, 0, 0x40, 0, 0, 0]),
        bmp(2, 4, 0, 40, &red_blue, &[0x11, 0, 0, 0, 0x01]),
        bmp(-2, 8, 0, 40, &red_blue, &[0, 1, 0, 0, 1, 1, 0, 0]),
        bmp(2, 8, 1, 40, &red_blue, &[2, 1, 0, 0, 0, 2, 1, 0, 1, 1, 0, 1]),
        bmp(2, 4, 2, 40, &red_blue, &[2, 0x11, 0, 0, 2, 0x01, 0, 1]),
        bmp(2, 16, 0, 40, &[], &[31, 0, 31, 0, 0, 0x7c, 31, 0]),
        bmp(2, 16, 3, 40, &[0xf800, 0x7e0, 31], &[31, 0, 31, 0, 0, 0xf8, 31, 0]),
        bmp(2, 24, 0, 40, &[], &[255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0]),
        bmp(2, 32, 0, 40, &[], &all_zero_fourth),
        bmp(2, 32, 0, 40, &[], &[&all_zero_fourth[..15], &[7]].concat()),
        bmp(2, 32, 3, 56, &masks, &all_zero_fourth),
    ];
    for (n, file) in forms.into_iter().enumerate() {
        assert_eq!(art_of("a.bmp", file), "rb bb", "form {n}");
    }
    assert_eq!(art_of("a.bmp", bmp(1, 32, 3, 56, &masks, &[0, 0, 255, 255, 9, 9, 9, 0])), "r.");
}

/// A looping GIF three pixels wide, whose index 3 is transparent. Each patch has its left edge.
fn gif(patches: &[(u16, &[u8], DisposalMethod)], last_palette: Option<Vec<u8>>) -> Vec<u8> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), 3, 1, &[255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9]).unwrap();
    encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    for (n, &(left, indices, dispose)) in (1..).zip(patches) {
        let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(3));
        let palette = last_palette.clone().filter(|_| usize::from(n) == patches.len());
        encoder.write_frame(&gif::Frame { left, dispose, delay: 5 * n, palette, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn gif_frames_are_composed_by_each_disposal_method() {
    use DisposalMethod::{Background, Keep, Previous};
    for (method, expected) in
        [(Keep, "rr.|rg.|rgb"), (Background, "rr.|rg.|r.b"), (Previous, "rr.|rg.|rrb")]
    {
        let file = gif(&[(0, &[0, 0, 3], Keep), (1, &[1], method), (1, &[3, 2, 2], Keep)], None);
        let built = Folder::new().with("a.gif", file).build();
        assert_eq!(built.art("a.gif"), expected);
        assert_eq!(built.ops("A_PLAY"), "step 3 0, step 6 1, step 9 2, loop");
    }
    assert_eq!(
        art_of("a.gif", gif(&[(0, &[0], Keep), (2, &[0], Keep)], Some(vec![255; 12]))),
        "r..|r.w"
    );
}

#[test]
fn slips_that_viewers_pass_over_are_passed_over() {
    let film = gif(&[(0, &[0, 1], DisposalMethod::Keep), (2, &[2], DisposalMethod::Keep)], None);
    let last_block = film.windows(2).rposition(|start| start == [0x21, 0xf9]).unwrap();
    let (trailer, zero) = (film.len() - 1, &[0][..]);
    for slip in [
        film[..trailer].to_vec(),
        [&film[..last_block], zero, &film[last_block..]].concat(),
        [&film[..trailer], zero, &film[trailer..]].concat(),
    ] {
        assert_eq!(art_of("a.gif", slip), "rg.|rgb");
    }

    let photo = jpeg(1);
    let tables = photo.windows(2).position(|marker| marker == [0xff, 0xdb]).unwrap();
    let padded = [&photo[..tables], &[0; 9], &photo[tables..]].concat();
    let pixels = |file| Folder::new().with("a.jpg", file).build().pixels("A");
    assert_eq!(pixels(padded), pixels(photo));

    let commented = encode_png(1, &[255], |encoder| {
        encoder.add_text_chunk("Comment".into(), "text".into()).unwrap();
    });
    let at = commented.windows(7).position(|word| word == b"Comment").unwrap();
    assert_eq!(art_of("a.png", [&commented[..at], zero, &commented[at + 1..]].concat()), "w");
}

#[test]
fn an_adobe_swatch_file_is_a_palette() {
    let swatch = |model: &[u8], levels: &[f32]| {
        let levels = Vec::from_iter(levels.iter().flat_map(|level| level.to_be_bytes()));
        let body = [&[0, 2, 0, b'a', 0, 0], model, &levels, &[0, 2]].concat();
        [&[0, 1, 0, 0, 0, body.len() as u8], &body[..]].concat()
    };
    let file = [
        b"ASEF\0\x01\0\0\0\0\0\x05\xc0\x02\0\0\0\0".to_vec(),
        swatch(b"RGB ", &[1.0, 0.5, 0.0]),
        swatch(b"CMYK", &[1.0, 0.0, 0.0, 0.5]),
        swatch(b"LAB ", &[0.5429, 80.80, 69.89]),
        swatch(b"Gray", &[0.2]),
    ]
    .concat();
    let built = Folder::new().with("a.ase", &file).build();
    assert_eq!(
        built.entry("A").entries.as_ref().unwrap(),
        &["#ff8000", "#008080", "#ff0000", "#333333"]
    );
    assert_says(&Folder::new().with("a.ase", &file[..50]).errors(), &["a.ase", "cut short"]);
}

#[test]
fn a_still_gif_is_an_image_and_keeps_its_indices() {
    let built =
        Folder::new().with("a.gif", gif(&[(0, &[2, 3, 0], DisposalMethod::Keep)], None)).build();
    assert_eq!(
        (built.symbols(), built.indices("A"), built.art("A").as_str()),
        (vec!["A"], vec![2, 3, 0], "b.r")
    );
}

/// A grey JPEG of a dark block and then a light one, each 8x8, with an EXIF orientation.
fn jpeg(orientation: u8) -> Vec<u8> {
    let segment =
        |marker: u8, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    // Each Huffman table has the one code `0`: a difference of one bit, or the end of a block.
    let table =
        |class: u8, symbol: u8| segment(0xc4, &[&[class, 1][..], &[0; 15], &[symbol]].concat());
    let exif = [
        &b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
        &[orientation],
        &[0; 6],
    ];
    [
        vec![0xff, 0xd8],
        segment(0xe1, &exif.concat()),
        segment(0xdb, &[&[0][..], &[240; 64]].concat()),
        segment(0xc0, &[8, 0, 8, 0, 16, 1, 1, 0x11, 0]),
        table(0x00, 1),
        table(0x10, 0),
        segment(0xda, &[1, 1, 0, 0, 63, 0]),
        vec![0b0000_1011, 0xff, 0xd9],
    ]
    .concat()
}

#[test]
fn a_jpeg_is_turned_the_way_its_camera_says() {
    for (orientation, cell, ends) in [
        (1, [16, 8], [98, 128]),
        (3, [16, 8], [128, 98]),
        (6, [8, 16], [98, 128]),
        (8, [8, 16], [128, 98]),
    ] {
        let built = Folder::new().with("a.jpg", jpeg(orientation)).build();
        let pixels = built.pixels("A");
        assert_eq!(
            (built.picture("A").cell, [pixels[0][1], pixels[127][1]]),
            (cell, ends),
            "{orientation}"
        );
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let rle = bmp(1, 8, 1, 40, &[0], &[2, 0, 0, 1]);
    let mut film = gif(&[(0, &[0, 1], DisposalMethod::Keep)], None);
    film.pop();
    for file in [png("rg b."), bmp(1, 32, 0, 40, &[], &[1; 8]), rle, film, jpeg(1)] {
        folder(&file).build();
        for len in 0..file.len() {
            assert_says(&folder(&file[..len]).errors(), &["a.png", "help: "]);
        }
    }
}

#[test]
fn a_jpeg_ends_at_its_own_end_marker() {
    let file = jpeg(1);
    let with_film = [&file[..], b"ftypmp42\xff\xda"].concat();
    assert_eq!(folder(&with_film).build().pixels("A"), folder(&file).build().pixels("A"));

    let thumbnail = [0xff, 0xfe, 0, 6, 0xff, 0xda, 0xff, 0xd9];
    let cut_short = [&file[..2], &thumbnail, &file[2..file.len() - 2]].concat();
    assert_says(&folder(&cut_short).errors(), &["cut short"]);
}

#[test]
fn a_jpeg_too_short_for_its_size_is_refused_before_it_is_decoded() {
    let mut file = jpeg(1);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..][..4].copy_from_slice(&[32, 0, 32, 0]);
    assert_says(&folder(&file).errors(), &["cut short"]);
}

#[test]
fn a_size_past_a_limit_is_refused_from_the_header() {
    let (mut png, mut wide) = (Vec::new(), bmp(30_000, 8, 0, 40, &[0], &[]));
    drop(png::Encoder::new(&mut png, 60_000, 60_000).write_header());
    wide[18..20].copy_from_slice(&30_000_u16.to_le_bytes());
    let mut film = gif(&[(0, &[0][..], DisposalMethod::Keep); 5], None);
    film[6..10].copy_from_slice(&[0, 16, 0, 16]);
    let errors = Folder::new().with("a.png", png).with("b.bmp", wide).with("c.gif", film).errors();
    assert_says(
        &errors,
        &[
            "60000x60000, over the limit of 32,767",
            "30000x30000, over the limit of 64 Mi",
            "5 cells of 4096x4096",
        ],
    );
}
