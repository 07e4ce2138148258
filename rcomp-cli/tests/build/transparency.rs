use bblit_rcomp::{Options, compile};

use crate::support::*;

fn art_of(file: Vec<u8>) -> String {
    Folder::new().with("a.png", file).build().art("a.png")
}

#[test]
fn only_clear_pixels_are_holes() {
    assert_eq!(art_of(png(".kwm")), ".kwm");
    assert_eq!(art_of(indexed_png(&inks("k.w"), &[0, 1, 2])), "k.w");
    assert_eq!(art_of(indexed_png(&inks("kwm"), &[0, 1])), "kw");
}

#[test]
fn several_entries_may_be_clear() {
    let palette = [[255, 0, 0, 255], [9, 9, 9, 0], [0, 255, 0, 255], [7, 7, 7, 0]];
    assert_eq!(art_of(indexed_png(&palette, &[3, 0, 1, 2])), ".r.g");
}

#[test]
fn colors_under_no_alpha_are_no_colors() {
    let hidden = shades(0..600).into_iter().map(|[r, g, b, _]| [r, g, b, 0]);
    let pixels: Vec<_> = hidden.chain(inks("r")).collect();
    let built = Folder::new().with("a.png", rgba_png(601, &pixels)).build();
    assert_eq!((built.picture("a.png").colors, built.picture("a.png").reduced), (1, false));
}

#[test]
fn magenta_is_a_hole_in_a_file_with_no_other_and_is_counted() {
    let built = Folder::new()
        .with("a.png", png("mr"))
        .with("b.png", indexed_png(&inks("rm"), &[0, 1]))
        .build();
    assert_eq!([built.art("a.png"), built.art("b.png")], [".r", "r."]);
    assert_says(&built.summary(), &["magenta taken as transparent in 2 files"]);
}

#[test]
fn the_manifest_can_name_a_color_an_index_or_none() {
    for (value, expected) in
        [("'#00FF00'", "r.m"), ("0", ".gm"), ("'none'", "rgm"), ("'alpha'", "rgm")]
    {
        let folder = Folder::new().with("a.png", indexed_png(&inks("rgm"), &[0, 1, 2]));
        let built =
            folder.manifest(&format!("[[sheet]]\nfiles = 'a.png'\ntransparent = {value}")).build();
        assert_eq!(built.art("a.png"), expected, "{value}");
    }
}

#[test]
fn soft_edges_are_cut_at_128_and_that_is_said_once() {
    let soft = rgba_png(3, &[[255, 0, 0, 127], [255, 0, 0, 128], [255, 0, 0, 255]]);
    let folder = Folder::new().with("a.png", &soft).with("b.png", &soft);
    let built = folder.build();
    assert_eq!(built.art("a.png"), ".rr");
    assert_eq!(built.compiled.report.losses(), ["soft alpha cut at 128 in 2 files: a.png, b.png"]);
    let strict = compile(folder.path(), &Options { strict: true, ..Options::default() });
    assert_says(&strict.unwrap_err().to_string(), &["a.png: soft alpha", "b.png: soft alpha"]);
}

#[test]
fn what_is_nowhere_half_opaque_is_dithered_and_named() {
    let folder = Folder::new().with("smoke.png", rgba_png(16, &[[0, 0, 0, 64]; 256]));
    let built = folder.with("speck.png", rgba_png(2, &[[0; 4], [0, 0, 0, 1]])).build();
    assert_eq!(built.art("smoke.png").matches('k').count(), 64);
    assert_eq!(built.art("speck.png"), ".k");
    assert_says(&built.summary(), &["smoke.png: nowhere half opaque"]);
}

#[test]
fn the_manifest_can_ask_for_dithered_alpha() {
    let folder = Folder::new().with("glass.png", rgba_png(16, &[[0, 0, 255, 192]; 256]));
    let built = folder.manifest("[[sheet]]\nfiles = '*.png'\ndither_alpha = true").build();
    assert_eq!(built.art("glass.png").matches('b').count(), 192);
}
