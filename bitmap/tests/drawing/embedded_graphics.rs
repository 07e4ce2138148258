use bblit_bitmap::{IndexedColor, assert_art};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle};

use crate::drawn;

#[test]
fn a_canvas_is_a_clipped_draw_target() {
    let screen = drawn((4, 3), |canvas| {
        let block = Rectangle::new(Point::new(2, -5), Size::new(100, 7));
        block.into_styled(PrimitiveStyle::with_fill(IndexedColor(2))).draw(canvas).unwrap();
        let line = Line::new(Point::new(-1, -1), Point::new(9, 9));
        line.into_styled(PrimitiveStyle::with_stroke(IndexedColor(1), 1)).draw(canvas).unwrap();
        assert_eq!(canvas.bounding_box(), Rectangle::new(Point::zero(), Size::new(4, 3)));
    });
    assert_art!(screen, ["1.22", ".122", "..1."]);
}
