use std::borrow::Cow;

use bblit_bitmap::{Bitmap, TextStyle};
use bblit_pack::{FontId, Pack, SheetId};
use bblit_sprites::Slots;
use serde_json::json;

use crate::support::*;

const TEXT: &str = r#"info face="My Font" size=3 charset= unicode=1
common lineHeight=3 base=2 pages=2 packed=0
page id=0 file="a b.png"
page id=1 file=c.png
chars count=3
char id=65 x=0 y=0 width=3 height=2 xoffset=-1 yoffset=0 xadvance=3 page=0 chnl=15 letter="""
char id=86 x=0 y=0 width=1 height=2 xoffset=0 yoffset=2 xadvance=2 page=1 chnl=15
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
kernings count=1
kerning first=65 second=86 amount=-1
"#;

const XML: &str = r#"<?xml version="1.0"?><font><info face="My Font" unicode=""/>
<common lineHeight="3" base="2"/>
<pages><page id="0" file="a b.png"/><page id="1" file="c.png"/></pages>
<chars><char id="65" x="0" y="0" width="3" height="2" xoffset="-1" yoffset="0" xadvance="3.0"/>
<char id="86" x="0" y="0" width="1" height="2" xoffset="0" yoffset="2" xadvance="2" page="1"/></chars>
<kernings><kerning first="65" second="86" amount="-1"/></kernings></font>"#;

fn binary() -> Vec<u8> {
    let block = |kind: u8, body: &[u8]| [&[kind, body.len() as u8, 0, 0, 0], body].concat();
    let words = |words: &[i16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let chars = [65, 0, 0, 0, 3, 2, -1, 0, 3, 15 << 8, 86, 0, 0, 0, 1, 2, 0, 2, 2, 15 << 8 | 1];
    [
        b"BMF\x03".to_vec(),
        block(1, b"\x03\0\x40\0d\0\x01\0\0\0\0\0\0\0My Font\0"),
        block(2, &[3, 0, 2, 0, 3, 0, 2, 0, 2, 0, 0, 0, 4, 4, 4]),
        block(3, b"a b.png\0c.png\0"),
        block(4, &words(&chars)),
        block(5, &words(&[65, 0, 86, 0, -1])),
    ]
    .concat()
}

fn folder(descriptor: impl AsRef<[u8]>, [first, second]: [&str; 2]) -> Folder {
    Folder::new().with("f.fnt", descriptor).with("a b.png", png(first)).with("c.png", png(second))
}

const WHITE: [&str; 2] = [".ww .w.", "w. w."];

/// "AV" in the font's own colours, or in white. Whatever `before` names is loaded first.
fn drawn(built: &Built, before: &[&str]) -> String {
    let mut slots = Slots::new(Pack::open(Cow::Owned(built.compiled.pack.clone())).unwrap());
    before.iter().for_each(|name| _ = slots.load(SheetId::new(built.entry(name).id)).unwrap());
    let (pack, id) = (built.pack(), FontId::new(built.entry("F").id));
    let colors = pack.font_colors(id).map(|colors| slots.load(colors).unwrap());
    let map = colors.and_then(|colors| slots.get(colors).unwrap().color_map());
    assert_eq!(map.is_some(), !before.is_empty());

    let mut screen = Bitmap::new((3, 4)).unwrap();
    screen.pixels_mut().fill(255);
    screen.canvas().text("AV", (0, 0), TextStyle::of(pack.font(id).unwrap().with_color_map(map)));
    let color = |&index: &u8| match (index, slots.palette()[index]) {
        (255, _) => inks(".")[0],
        (_, rgb) if colors.is_some() => [rgb.r, rgb.g, rgb.b, 255],
        _ => inks("w")[0],
    };
    letters(3, &Vec::from_iter(screen.pixels().iter().map(color)))
}

#[test]
fn the_three_forms_give_one_font_and_its_pages_are_no_assets() {
    for descriptor in [TEXT.into(), TEXT.replace('\n', "\r\n").into(), XML.into(), binary()] {
        let built = folder(descriptor, WHITE).build();
        assert_eq!((built.symbols(), drawn(&built, &[]).as_str()), (vec!["F"], "ww. w.. ..w ..w"));
        let glyphs = json!({ "A": { "advance": 3, "offset": [0, 0] }, "V": { "advance": 2, "offset": [0, 2] } });
        assert_eq!(
            json!(built.entry("F").font),
            json!({ "line_height": 3, "glyphs": glyphs, "kerning": { "AV": -1 } })
        );
    }
}

#[test]
fn ink_is_told_from_any_background() {
    for pages in
        [["kww kwk kkk", "wk wk kk"], ["wkk wkw www", "kw kw ww"], ["mww mwm mmm", "wm wm mm"]]
    {
        let built = folder(TEXT, pages).build();
        assert_eq!((built.symbols(), drawn(&built, &[]).as_str()), (vec!["F"], "ww. w.. ..w ..w"));
    }
    let packed = TEXT
        .replace("packed=0", "packed=1")
        .replace("=0 chnl=15", "=0 chnl=4")
        .replace("chnl=15", "chnl=1");
    assert_eq!(drawn(&folder(packed, ["grr brg", "b b"]).build(), &[]), "ww. w.. ..w ..w");
}

#[test]
fn a_page_may_be_a_tga_file() {
    let tga =
        [&[0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 3, 0, 8, 32][..], &[255, 0, 255, 0, 0, 0]]
            .concat();
    let built = folder(TEXT.replace("c.png", "c.tga"), WHITE).with("c.tga", tga).build();
    assert_eq!(drawn(&built, &[]), "ww. w.. ..w ..w");
}

#[test]
fn coloured_glyphs_keep_their_colours_whatever_was_loaded_first() {
    let folder = folder(TEXT, [".rg .b.", "k. w."]);
    assert_eq!(drawn(&folder.build(), &[]), "rg. b.. ..k ..w");

    // This takes the indices that the font's palette has.
    let folder = folder.with("other.png", rgba_png(200, &shades(20..220)));
    let manifest = "palette = [{ files = 'other.png', keep_order = true, fixed = 'p.hex' }]";
    let folder =
        folder.with("p.hex", "102030\n908000\n20d000\nf01000\n808000\n404000\n").manifest(manifest);
    assert_eq!(drawn(&folder.build(), &["other.png"]), "rg. b.. ..k ..w");
}

#[test]
fn codes_are_in_the_character_set_that_the_font_names() {
    let russian =
        TEXT.replace("charset= unicode=1", "charset=\"RUSSIAN\" unicode=0").replace("=86", "=223");
    let built = folder(russian, WHITE).build();
    assert_eq!(json!(built.entry("F").font)["kerning"], json!({ "AЯ": -1 }));
}

#[test]
fn xml_by_that_name_is_a_font_only_with_its_pages() {
    let folder = Folder::new().with("f.xml", XML).with("c.png", png(WHITE[1]));
    assert_eq!(folder.build().compiled.report.skipped, ["f.xml"]);
    assert_eq!(folder.with("a b.png", png(WHITE[0])).build().symbols(), ["F"]);
}

#[test]
fn a_bad_descriptor_gets_its_place_and_a_cure() {
    let before = |part| &TEXT[..TEXT.find(part).unwrap()];
    for (descriptor, parts) in [
        (TEXT.replace("width=3", "width=4").into(), ["f.fnt:6:1", "character 65 is 4x2 at 0, 0"]),
        (TEXT.replace("page=1", "page=2").into(), ["f.fnt:7:1", "is on page 2"]),
        (TEXT.replace("c.png", "d.png").into(), ["f.fnt:4:1", "there is no image"]),
        (
            TEXT.replace("xadvance=2", "xadvance=two").into(),
            ["f.fnt:7:", "`xadvance` is not a number"],
        ),
        (before("yoffset=2").into(), ["f.fnt:7:1", "has no `yoffset`"]),
        (before(" letter").into(), ["f.fnt:5:1", "1 of the 3 characters"]),
        (XML[..XML.len() - 7].into(), ["f.fnt:6:", "cut short"]),
        (binary()[..80].to_vec(), ["f.fnt", "cut short at byte 70"]),
    ] {
        assert_says(&folder(descriptor, WHITE).errors(), &[parts[0], parts[1], "help: "]);
    }
    assert_says(&folder(before("char id=86"), WHITE).build().summary(), &["loss", "1 of the 3"]);
}

#[test]
fn extract_writes_each_glyph_that_has_ink() {
    let built = folder(TEXT, [".rg .b.", ".. .."]).build();
    let out = Folder::new();
    bblit_rcomp::extract::all(&built.pack(), out.path()).unwrap();
    assert_eq!(out.join("f.fnt").read_dir().unwrap().count(), 1);
    assert_eq!(letters(2, &open_png(&out.join("f.fnt/65.png"))), "rg b.");
}
