use bblit_bitmap::testing::art;
use bblit_bitmap::{Cell, ColorMap, Displacements, Dither, Orientation, Paint, Style, assert_art};

use crate::drawn;

#[test]
fn the_key_lets_what_is_beneath_show() {
    let mut screen = art(["999", "999"]);
    screen.canvas().blit(&art(["12.", "3.."]), (0, 0), Style::PLAIN);
    assert_art!(screen, ["129", "399"]);
}

#[test]
fn index_zero_is_a_colour_when_another_is_the_key() {
    let mut screen = art(["999"]);
    screen.canvas().blit(&art(["12."]).with_key(2), (0, 0), Style::PLAIN);
    assert_art!(screen, ["19."]);
}

#[test]
fn each_orientation_turns_and_then_mirrors() {
    let arrow = art(["123", "4.."]);
    let shown = |orientation| drawn((3, 3), |canvas| canvas.blit(&arrow, (0, 0), orientation));
    assert_art!(shown(Orientation::FLIP), ["321", "..4", "..."]);
    assert_art!(shown(Orientation::FLOP), ["4..", "123", "..."]);
    assert_art!(shown(Orientation::FLIP_FLOP), ["..4", "321", "..."]);
    assert_art!(shown(Orientation::TRANSPOSE), ["14.", "2..", "3.."]);
    assert_art!(shown(Orientation::ROTATE_RIGHT), ["41.", ".2.", ".3."]);
    assert_art!(shown(Orientation::ROTATE_LEFT), ["3..", "2..", "14."]);
    assert_art!(shown(Orientation::ROTATE_RIGHT.then(Orientation::FLOP)), [".3.", ".2.", "41."]);
}

#[test]
fn orientations_combine_as_drawing_twice_does() {
    let tile = art(["12", "34"]);
    for (first, next) in Orientation::ALL.into_iter().flat_map(|a| Orientation::ALL.map(|b| (a, b)))
    {
        let once = drawn((2, 2), |canvas| canvas.blit(&tile, (0, 0), first));
        let twice = drawn((2, 2), |canvas| canvas.blit(&once, (0, 0), next));
        assert_eq!(twice, drawn((2, 2), |canvas| canvas.blit(&tile, (0, 0), first.then(next))));
        assert_eq!(first.then(first.inverse()), Orientation::NORMAL);
    }
}

#[test]
fn a_trimmed_cell_lands_where_the_whole_one_would() {
    let sprite = drawn((40, 24), |canvas| canvas.fill_triangle([(3, 2), (20, 5), (9, 11)], 7));
    let (sprite, trimmed) = (sprite.view().with_key(0), Cell::trimmed(sprite.view().with_key(0)));
    assert_eq!(trimmed.bounds(), (3, 2, 18, 10).into());
    for orientation in Orientation::ALL {
        let shown = |cell: Cell| drawn((44, 44), |canvas| canvas.blit(cell, (2, 1), orientation));
        assert_eq!(shown(trimmed), shown(sprite.into()), "{orientation:?}");
    }
}

#[test]
fn paints_change_only_opaque_pixels() {
    let map = ColorMap::IDENTITY.with(1, 5).with(9, 8);
    let shown = |paint| {
        let mut screen = art(["997"]);
        screen.canvas().blit(&art([".12"]), (0, 0), paint);
        screen
    };
    assert_art!(shown(Paint::Silhouette(4)), ["944"]);
    assert_art!(shown(Paint::Recolor(&map)), ["952"]);
    assert_art!(shown(Paint::Shade(&map)), ["987"]);
}

#[test]
fn dither_is_fixed_to_the_screen() {
    let block = art(["111", "111"]);
    let shown = |x| drawn((4, 2), |canvas| canvas.blit(&block, (x, 0), Dither::HALF));
    assert_art!(shown(0), ["1.1.", ".1.."]);
    assert_art!(shown(1), ["..1.", ".1.1"]);
}

#[test]
fn scaling_repeats_and_skips_pixels() {
    let source = art(["1234", "567."]);
    let shown = |size: (i32, i32)| {
        drawn(size, |canvas| canvas.blit_scaled(&source, (0, 0, size.0, size.1), Style::PLAIN))
    };
    assert_art!(shown((8, 3)), ["11223344", "556677..", "556677.."]);
    assert_art!(shown((2, 2)), ["24", "6."]);
}

#[test]
fn wrapping_tiles_the_target_from_the_scroll() {
    let tile = art(["123", "456"]);
    let screen =
        drawn((7, 3), |canvas| canvas.blit_wrapped(&tile, (1, 0, 5, 3), (-1, 1), Style::PLAIN));
    assert_art!(screen, [".64564.", ".31231.", ".64564."]);
}

#[test]
fn displacement_reads_the_source_at_each_pixels_offset() {
    let (source, field) = (art(["1234", "5678"]), art(["1.2"]));
    let offsets = Displacements::from_fn(|index| if index == 1 { [1, 1] } else { [9, 0] });
    let screen = drawn((4, 2), |canvas| canvas.blit_displaced(&source, &field, (0, 0), &offsets));
    assert_art!(screen, ["6.4.", "...."]);
}
