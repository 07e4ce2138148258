use bblit_bitmap::testing::art;
use bblit_bitmap::{
    Align, Bitmap, Canvas, Font, Glyph, Kerning, Point, Size, TextStyle, assert_art,
};

use crate::drawn;

/// A font whose `a`, `b` and `c` are single pixels of index 10, 11 and 12, so text is its own art.
fn with_dots(test: impl FnOnce(TextStyle)) {
    test(Font::grid(art(["abc"]).view(), (1, 1), 'a').unwrap().into());
}

#[test]
fn the_built_in_font_needs_no_asset() {
    let screen = drawn((11, 8), |canvas| canvas.text("HI", (0, 0), TextStyle::new(1).shadow(2)));
    #[rustfmt::skip]
    assert_art!(screen, [
        "1...1.111..",
        "12..12.122.",
        "12..12.12..",
        "111112.12..",
        "122212.12..",
        "12..12.12..",
        "12..12111..",
        ".2...2.222.",
    ]);
    assert!((' '..='~').all(|code| Font::BUILT_IN.has(code)));
}

#[test]
fn a_missing_glyph_is_a_box() {
    let screen = drawn((6, 7), |canvas| canvas.text('勇', (0, 0), 1));
    assert_art!(screen, ["11111.", "1...1.", "1...1.", "1...1.", "1...1.", "1...1.", "11111."]);
}

#[test]
fn each_line_is_aligned_by_itself() {
    with_dots(|dots| {
        let shown = |x, align| drawn((5, 2), |c| c.text("abc\r\na", (x, 0), dots.align(align)));
        assert_art!(shown(1, Align::Left), [".abc.", ".a..."]);
        assert_art!(shown(2, Align::Center), [".abc.", "..a.."]);
        assert_art!(shown(5, Align::Right), ["..abc", "....a"]);
    });
}

#[test]
fn lines_break_between_words_and_inside_one_that_is_too_long() {
    with_dots(|dots| {
        let (text, style) = ("a b cc abcabc", dots.wrap(4));
        let screen = drawn((5, 4), |canvas| canvas.text(text, (0, 0), style));
        assert_art!(screen, ["a.b..", "cc...", "abca.", "bc..."]);
        assert_eq!(style.measure(text), Size::new(4, 4));
    });
}

#[test]
fn spaces_at_the_end_of_a_line_do_not_count() {
    with_dots(|dots| {
        let screen = drawn((5, 2), |c| c.text("abc  \na b ", (2, 0), dots.centered()));
        assert_art!(screen, [".abc.", ".a.b."]);
        let sizes = ["ab      ", "   ", " a ", "      a"].map(|text| dots.wrap(4).measure(text));
        assert_eq!(sizes, [(2, 1), (0, 1), (2, 1), (1, 2)].map(Size::from));
    });
}

#[test]
fn formatted_text_is_laid_out_as_one_string() {
    let (style, score) = (TextStyle::new(1).wrap(40).centered(), 120);
    let formatted = drawn((60, 30), |c| c.text(format_args!("Score {score:05}!"), (30, 0), style));
    assert_eq!(formatted, drawn((60, 30), |c| c.text("Score 00120!", (30, 0), style)));
    assert_ne!(formatted, drawn((60, 30), |_| ()));
}

#[test]
fn a_proportional_font_has_offsets_advances_and_kerning() {
    let atlas = art(["112", "11."]);
    let glyphs = [
        Glyph { code: 'W', source: (0, 0, 2, 2).into(), offset: Point::ZERO, advance: 4 },
        Glyph { code: 'é', source: (2, 0, 1, 1).into(), offset: Point::new(0, 1), advance: 2 },
    ]
    .map(Glyph::to_bytes);
    let kerning = [Kerning { left: 'W', right: 'é', adjust: -2 }.to_bytes()];
    let font = Font::new(atlas.view(), &glyphs, 2).with_kerning(&kerning);
    let screen = drawn((10, 2), |canvas| canvas.text("WéWW", (0, 0), font));
    assert_art!(screen, ["11..11..11", "112.11..11"]);
}

#[test]
fn text_is_the_same_in_bands() {
    let text = "The quick brown fox jumps over the lazy 犬. ".repeat(20);
    let style = TextStyle::new(1).shadow(2).wrap(70).centered().spacing(0, -3);
    let whole = drawn((80, 300), |canvas| canvas.text(&text, (40, -25), style));
    let mut banded = Bitmap::new((80, 300)).unwrap();
    for (band, top) in banded.pixels_mut().chunks_mut(80 * 6).zip((0..).step_by(6)) {
        Canvas::new(band, (80, 6)).unwrap().placed_at((0, top)).text(&text, (40, -25), style);
    }
    assert_eq!(banded, whole);
    assert!(whole.crop((0, 290, 80, 10)).rows().flatten().any(|&pixel| pixel == 1));
}

#[test]
fn text_at_the_extremes_draws_nothing() {
    for at in [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX)] {
        let screen =
            drawn((4, 2), |c| c.text("A勇\nB", at, TextStyle::new(1).shadow(2).centered()));
        assert_art!(screen, ["....", "...."]);
    }
}
