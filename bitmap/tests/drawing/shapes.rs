use bblit_bitmap::assert_art;

use crate::drawn;

#[test]
fn a_line_has_both_its_ends() {
    let screen = drawn((7, 3), |canvas| canvas.line((6, 2), (0, 0), 1));
    assert_art!(screen, ["11.....", "..111..", ".....11"]);
}

#[test]
fn a_line_between_the_extremes_is_clipped_without_being_walked() {
    let screen = drawn((3, 3), |canvas| canvas.line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), 1));
    assert_art!(screen, ["1..", ".1.", "..1"]);
}

#[test]
fn a_rectangle_is_outlined_on_its_own_outermost_pixels() {
    let screen = drawn((5, 4), |canvas| {
        canvas.fill_rect((1, 0, 4, 3), 2);
        canvas.rect((1, 0, 4, 3), 1);
    });
    assert_art!(screen, [".1111", ".1221", ".1111", "....."]);
}

#[test]
fn a_circle_is_outlined_on_its_own_outermost_pixels() {
    let screen = drawn((7, 7), |canvas| {
        canvas.fill_circle((3, 3), 3, 2);
        canvas.circle((3, 3), 3, 1);
    });
    #[rustfmt::skip]
    assert_art!(screen, [
        "..111..",
        ".12221.",
        "1222221",
        "1222221",
        "1222221",
        ".12221.",
        "..111..",
    ]);
}

#[test]
fn an_ellipse_touches_each_side_of_an_even_box() {
    let screen = drawn((10, 4), |canvas| canvas.ellipse((0, 0, 10, 4), 1));
    assert_art!(screen, ["..111111..", "11......11", "11......11", "..111111.."]);
}

#[test]
fn a_rounded_rectangle_loses_its_corners() {
    let screen = drawn((7, 5), |canvas| canvas.fill_rounded_rect((0, 0, 7, 5), 2, 1));
    assert_art!(screen, [".11111.", "1111111", "1111111", "1111111", ".11111."]);
}

#[test]
fn a_filled_triangle_covers_its_outline() {
    let corners = [(0, 0), (4, 0), (0, 4)];
    let screen = drawn((5, 5), |canvas| {
        canvas.triangle(corners, 1);
        canvas.fill_triangle(corners, 2);
    });
    assert_art!(screen, ["22222", "2222.", "222..", "22...", "2...."]);
}

#[test]
fn a_view_moves_the_origin_and_clips() {
    let screen = drawn((5, 3), |canvas| {
        let mut view = canvas.view((1, 1, 3, 1));
        view.clear(1);
        view.set_pixel((0, 0), 2);
        view.set_pixel((3, 0), 3);
    });
    assert_art!(screen, [".....", ".211.", "....."]);
}
