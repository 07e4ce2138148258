use bblit_bitmap::testing::{art, to_art};
use bblit_bitmap::{Bitmap, Size, TextStyle};
use bblit_pack::font::FontData;

use super::{Font, Options, encode, spell_out};
use crate::import::{bdf, grid_font, outline_font};
use crate::source::{Image, Pixels};

/// `text` as a game would draw it, on a bitmap of just the size that it measures.
fn drawn(font: &Font, text: &str) -> Vec<String> {
    let payload = encode(font).unwrap();
    let style = TextStyle::new(1).font(FontData::parse(&payload).unwrap().font());
    let mut screen = Bitmap::new(style.measure(text)).unwrap().with_key(0);
    screen.canvas().text(text, (0, 0), style);
    to_art(&screen)
}

fn chars(chars: &str) -> Options {
    Options { chars: Some(chars.into()), ..Options::default() }
}

/// Four glyphs, each with its bottom row's height above the baseline. The accent is above the stated ascent.
const GLYPHS: [(char, i16, &[u8]); 4] = [
    ('A', 0, &[0b010, 0b111, 0b101]),
    ('Á', 0, &[0b001, 0b010, 0b111, 0b101]),
    ('a', 0, &[0b011, 0b111]),
    ('g', -1, &[0b111, 0b001, 0b110]),
];

#[rustfmt::skip]
const SPECIMEN: [&str; 5] = [
    "......1.........",
    ".1...1..........",
    "111.111..11.111.",
    "1.1.1.1.111...1.",
    "............11..",
];

fn bdf_text() -> String {
    let glyphs = GLYPHS.map(|(character, y, rows)| {
        let (code, height) = (u32::from(character), rows.len());
        let rows: String = rows.iter().map(|row| format!("{:02X}\n", row << 5)).collect();
        format!("STARTCHAR x\nENCODING {code}\nDWIDTH 4 0\nBBX 3 {height} 0 {y}\nBITMAP\n{rows}ENDCHAR\n")
    });
    let header = "COMMENT é\nCHARSET_REGISTRY \"ISO10646\"\nFONT_ASCENT 3\nFONT_DESCENT 1\n";
    format!("STARTFONT 2.1\n{header}{}ENDFONT\n", glyphs.concat())
}

/// The glyphs as a TrueType font of squares, `unit` wide in an em of 1,000.
fn truetype(unit: i16) -> Vec<u8> {
    let words =
        |words: &[i16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let (mut outlines, mut ends, mut groups) = (Vec::new(), vec![0, 0], Vec::new());
    let mut glyphs = GLYPHS;
    glyphs.sort();
    for (id, (character, bottom, rows)) in (1..).zip(glyphs) {
        let places =
            (bottom..).zip(rows.iter().rev()).flat_map(|(y, row)| (0..3).map(move |x| (x, y, row)));
        let squares = places.filter(|&(x, _, row)| row & 4 >> x != 0);
        let points: Vec<_> = squares
            .flat_map(|(x, y, _)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]])
            .collect();
        let count = points.len() as i16 / 4;
        outlines.extend([count, 0, -unit, 3 * unit, 4 * unit]);
        outlines.extend((0..count).map(|square| 4 * square + 3).chain([0]));
        outlines.extend(vec![0x0101; points.len() / 2]);
        for axis in 0..2 {
            let from = [&[0, 0]].into_iter().chain(&points);
            outlines.extend(from.zip(&points).map(|(from, to)| (to[axis] - from[axis]) * unit));
        }
        ends.push(outlines.len() as i16);
        groups.extend([0, character as i16, 0, character as i16, 0, id]);
    }
    let tables = [
        (b"cmap", [&[0, 1, 0, 4, 0, 12, 12, 0, 0, 64, 0, 0, 0, 4][..], &groups].concat()),
        (b"glyf", outlines),
        (b"head", [&[0; 9][..], &[1000], &[0; 17]].concat()),
        (b"hhea", [&[1, 0, 3 * unit, -unit][..], &[0; 13], &[5]].concat()),
        (b"hmtx", [4 * unit, 0].repeat(5)),
        (b"kern", vec![0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 1, -unit]),
        (b"loca", ends),
        (b"maxp", vec![0, 0x5000, 5]),
    ];
    let (mut file, mut data) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let start = 12 + 16 * tables.len() + data.len();
        file.extend(
            [&tag[..], &words(&[0, 0, 0, start as i16, 0, 2 * table.len() as i16])].concat(),
        );
        data.extend(words(table));
    }
    [file, data].concat()
}

#[test]
fn bdf_glyphs_share_a_baseline_however_the_file_is_saved() {
    let text = bdf_text();
    let latin_1: Vec<_> = text.chars().map(|c| c as u8).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    for saved in [text.as_bytes(), &latin_1, windows.as_bytes()] {
        assert_eq!(drawn(&bdf::read(saved, &Options::default()).unwrap(), "AÁag"), SPECIMEN);
    }
}

#[test]
fn a_bad_bdf_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("STARTFONT", "FONT", "STARTFONT"),
        ("ENDFONT", "", "ends before"),
        ("BBX 3 2", "BBX 3 30000", "30000 rows"),
        ("BBX 3 2", "BBX 9 2", "9 bits"),
        ("BBX 3 2", "BBX -3 2", "negative"),
        ("E0", "G0", "in hex"),
        ("ENCODING 97", "ENCODING a", "character code"),
    ] {
        let problem =
            bdf::read(bdf_text().replace(old, new).as_bytes(), &Options::default()).unwrap_err();
        assert!(problem.message().contains(cause), "{problem}");
    }
}

#[test]
fn a_bdf_in_another_code_page_keeps_its_ascii_and_says_so() {
    let font =
        bdf::read(bdf_text().replace("ISO10646", "KOI8").as_bytes(), &Options::default()).unwrap();
    assert_eq!(font.glyphs.iter().map(|glyph| glyph.character).collect::<String>(), "Aag");
    assert!(font.notes[0].contains("KOI8"));
}

#[test]
fn a_pixel_font_is_crisp_with_no_size_given() {
    // At 96 units a pixel, the em is not a whole number of them.
    for unit in [125, 200, 96] {
        let font = outline_font::read(&truetype(unit), &Options::default()).unwrap();
        assert_eq!(drawn(&font, "AÁag"), SPECIMEN, "{unit} units");
    }
}

#[test]
fn an_outline_font_takes_a_size_and_keeps_its_kerning() {
    let font =
        outline_font::read(&truetype(125), &Options { size: Some(16.0), ..chars("Á") }).unwrap();
    assert_eq!(drawn(&font, "Á")[..3], ["....11..", "....11..", "..11...."]);
    let font = outline_font::read(&truetype(125), &chars("Aa")).unwrap();
    assert_eq!(drawn(&font, "aA"), ["....1..", ".11111.", "1111.1.", "......."]);
}

#[test]
fn a_font_that_cannot_be_had_as_asked_is_refused() {
    let (font, sized) = (truetype(125), |size| Options { size: Some(size), ..Options::default() });
    for (result, cause) in [
        (outline_font::read(&font[..40], &Options::default()), "not a whole"),
        (outline_font::read(&font[..font.len() - 1], &Options::default()), "cut short"),
        (outline_font::read(&font, &sized(0.0)), "cannot be 0 pixels"),
        (outline_font::read(&font, &sized(f32::NAN)), "cannot be NaN pixels"),
        (outline_font::read(&font, &chars("a..zß")), "no glyph for 'ß'"),
        (bdf::read(bdf_text().as_bytes(), &chars("0..9")), "no glyph for '0' to '9'"),
        (bdf::read(bdf_text().as_bytes(), &sized(8.0)), "one size"),
    ] {
        let problem = result.unwrap_err();
        assert!(problem.message().contains(cause), "{problem}");
    }
}

#[test]
fn two_dots_make_a_range_and_anything_else_is_itself() {
    for (chars, expected) in
        [("a..d0..2", "abcd012"), ("+-*/.", "+-*/."), ("!...", "!..."), ("a\nb", "ab")]
    {
        assert_eq!(spell_out(chars).collect::<String>(), expected);
    }
}

/// Cells of 2x2, which are blank but for two glyphs from cell `first` on.
fn grid(first: usize, palette: [[u8; 4]; 2]) -> Image {
    let mut indices = vec![0; 4 * first];
    indices.extend(art(["1001", "1110"]).pixels());
    Image {
        size: Size::new(2, 2),
        frames: first + 2,
        pixels: Pixels::Indexed { indices, palette: palette.into() },
    }
}

#[test]
fn a_grids_background_is_clear_or_magenta_or_the_commonest_colour() {
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    for palette in [[[0; 4], black], [[255, 0, 255, 255], black], [black, white], [white, black]] {
        let indexed = grid(65, palette);
        let direct = Image { pixels: Pixels::Rgba(indexed.to_rgba()), ..indexed };
        for image in [indexed, direct] {
            let font = grid_font::read(&image, &Options::default()).unwrap();
            assert_eq!(drawn(&font, "A B"), ["1...11", ".1..1."]);
        }
    }
}

#[test]
fn bold_ink_is_no_background_even_as_index_0() {
    let indices = art(["00001", "00001", "00001", "00001", "11111"]).pixels().to_vec();
    let palette = vec![[0, 0, 0, 255], [255; 4]];
    let pixels = Pixels::Indexed { indices, palette };
    let cells = Image { size: Size::new(5, 5), frames: 1, pixels };
    let font = grid_font::read(&cells, &chars("m")).unwrap();
    assert_eq!(font.glyphs[0].ink[..5], [true, true, true, true, false]);
}

#[test]
fn a_grid_can_start_at_the_space_or_have_its_own_order() {
    let palette = [[0; 4], [255; 4]];
    let from_space = grid_font::read(&grid(32, palette), &Options::default()).unwrap();
    assert_eq!(drawn(&from_space, "@A"), ["1.11", ".11."]);
    let named = grid_font::read(&grid(0, palette), &chars("éz")).unwrap();
    assert_eq!(drawn(&named, "z é"), ["11..1.", "1....1"]);
    assert!(grid_font::read(&grid(0, palette), &chars("a..c")).is_err());
}
