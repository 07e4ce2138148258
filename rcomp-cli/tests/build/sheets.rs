use crate::support::*;

fn cut(file: Vec<u8>, keys: &str) -> Built {
    Folder::new()
        .with("a.png", file)
        .manifest(&format!("[[sheet]]\nfiles = 'a.png'\n{keys}"))
        .build()
}

#[test]
fn cells_are_numbered_row_by_row_and_empty_ones_keep_their_numbers() {
    let built = cut(png("rg.. b.kw"), "cell = '2x1'");
    assert_eq!((built.art("A").as_str(), built.entry("A").kind), ("rg|..|b.|kw", "sheet"));
}

#[test]
fn gutters_are_passed_over_and_are_no_loss() {
    let built = cut(png("wwwww wrwgw wwwww"), "cell = '1x1'\nspacing = 1\nmargin = 1");
    assert_eq!((built.art("A").as_str(), built.picture("A").colors), ("r|g", 2));
    assert!(built.compiled.report.findings.is_empty());
}

#[test]
fn columns_are_counted_as_tiled_counts_them() {
    let built = cut(rgba_png(256, &[CLEAR; 256 * 32]), "cell = '31x31'\nspacing = 1\nmargin = 1");
    assert_eq!(built.picture("A").cells, 8);
}

#[test]
fn left_over_pixels_are_reported_unless_clear() {
    assert!(cut(png("rr. rr. ..."), "cell = '2x2'").compiled.report.findings.is_empty());
    assert_says(&cut(png("rrg rr. .gg"), "cell = '2x2'").summary(), &["a.png: 3 pixels left over"]);
}

#[test]
fn a_wrong_size_in_a_name_is_noted_and_what_is_no_size_is_not() {
    let built = Folder::new().with("a-4x4.png", png("rgb")).with("0x72.png", png("rgb")).build();
    assert_eq!([built.entry("a-4x4.png").kind, built.entry("0x72.png").kind], ["image"; 2]);
    assert_eq!(built.compiled.report.findings.len(), 1);
    assert_says(&built.summary(), &["a-4x4.png: 4x4 does not divide its 3x1"]);
}

#[test]
fn odd_cells_and_long_strips_come_back_whole() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (w, h, columns) in [(16, 28, 3), (97, 71, 2), (192, 4, 22)] {
        let colors = inks("..rgb");
        let pixels: Vec<_> = (0..w * h * columns).map(|_| colors[rng.usize(..5)]).collect();
        let built = cut(rgba_png(w * columns, &pixels), &format!("cell = '{w}x{h}'"));
        let rows_of =
            |column: usize| pixels.chunks(w).skip(column).step_by(columns).flatten().copied();
        assert!(built.pixels("A").into_iter().eq((0..columns).flat_map(rows_of)));
    }
}

#[test]
fn loose_frames_are_joined_in_numeric_order() {
    let frames = [("a_10", "b"), ("a_2", "g"), ("a_1", "r"), ("run_f0", "k."), ("run_f03", "mw")];
    let folder = frames
        .iter()
        .fold(Folder::new(), |folder, (name, art)| folder.with(&format!("x/{name}.png"), png(art)));
    let folder = folder.manifest("[[sheet]]\nfiles = 'x/*'\nframes = true\nticks = 4");
    let built = folder.build();
    assert_eq!([built.art("x::A"), built.art("x::RUN")], ["r|g|b", "k.|.w"]);
    assert_eq!(built.ops("x::A_PLAY"), "step 4 0, step 4 1, step 4 2, loop");
}

#[test]
fn a_size_in_a_name_cuts_if_bare_or_in_brackets_and_at_least_4_on_a_side() {
    let names = ["Run (4x4).png", "jump[4 x 4].png", "3x1.png", "room_4x2.png"];
    let image = rgba_png(12, &shades(0..48));
    let built = names.iter().fold(Folder::new(), |folder, name| folder.with(name, &image)).build();
    assert_eq!(names.map(|name| built.picture(name).cells), [3, 3, 1, 1]);
    assert!(!built.summary().contains("note"), "{}", built.summary());
}
