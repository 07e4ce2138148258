use bblit_bitmap::testing::art;
use bblit_bitmap::{Bitmap, BitmapRef, Canvas, ColorMap, Error, MAX_SIDE, Rect, Size, assert_art};

#[test]
fn impossible_layouts_are_refused_when_made() {
    let size = Size::new(4, 2);
    assert_eq!(Bitmap::new((MAX_SIDE + 1, 1)), Err(Error::Size(Size::new(MAX_SIDE + 1, 1))));
    assert_eq!(Bitmap::new((1, -1)), Err(Error::Size(Size::new(1, -1))));
    assert_eq!(BitmapRef::new(&[0; 7], size), Err(Error::ShortBuffer { needed: 8, found: 7 }));
    let overlapping = Canvas::with_stride(&mut [0; 8], size, 3).unwrap_err();
    assert_eq!(overlapping, Error::Stride { stride: 3, width: 4 });
    assert!(Canvas::with_stride(&mut [0; 8], size, usize::MAX).is_err());
}

#[test]
fn grid_cells_count_row_by_row_and_leave_out_what_is_left_over() {
    let sheet = art(["11225", "33445", "66666"]);
    let cell = |index| sheet.view().grid_cell((2, 1), index).map(Bitmap::from);
    assert_art!(cell(2).unwrap(), ["33"]);
    assert_eq!(cell(6), None);
}

#[test]
fn copying_within_is_right_however_the_areas_overlap() {
    let before = Bitmap::from_fn((6, 5), |x, y| (1 + x + 6 * y) as u8).unwrap();
    let from = Rect::new(-1, 1, 6, 3);
    for to in (-7..7).flat_map(|x| (-4..6).map(move |y| (x, y))) {
        let (mut moved, mut expected) = (before.clone(), before.clone());
        moved.copy_within(from, to);
        // The first column of `from` is outside the bitmap.
        expected.canvas().blit(before.crop(from), (to.0 + 1, to.1), bblit_bitmap::Style::PLAIN);
        assert_eq!(moved, expected, "to {to:?}");
    }
}

#[test]
fn a_flood_goes_round_corners_but_not_through_diagonals() {
    let mut maze = art(["..1...", ".11.1.", "....1.", "1111.1"]);
    maze.flood_fill((0, 0), 7);
    assert_art!(maze, ["771777", "711717", "777717", "1111.1"]);
}

#[test]
fn remapping_moves_the_key_too() {
    let mut sprite = art([".12"]);
    sprite.remap(&ColorMap::IDENTITY.with(0, 9).with(1, 0));
    assert_art!(sprite, ["9.2"]);
    assert_eq!(sprite.key(), Some(9));
}

#[test]
fn remapping_never_makes_a_hole_of_an_opaque_pixel() {
    let mut sprite = art([".12"]);
    sprite.remap(&ColorMap::IDENTITY.with(1, 0));
    assert_art!(sprite, ["1.2"]);
    assert_eq!(sprite.key(), Some(1));
}

#[test]
fn rectangles_that_only_abut_do_not_overlap() {
    let rect = Rect::new(0, 0, 4, 4);
    assert!(!rect.overlaps(Rect::new(4, 0, 4, 4)));
    assert_eq!(rect.intersection(Rect::new(3, -9, i32::MAX, 10)), Rect::new(3, 0, 1, 1));
    assert_eq!(rect.union(Rect::new(9, 9, 0, 5)), rect);
}
