use crate::{Point, Rect, Size};

/// One of the eight ways to turn and mirror a bitmap.
///
/// A turned bitmap is `h` by `w`, from the same top left. Combine two with [`then`](Self::then).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// As stored.
    pub const NORMAL: Self = Self(0);
    /// Mirrored left to right.
    #[doc(alias = "DRAW_FLIPPED")]
    pub const FLIP: Self = Self(1);
    /// Mirrored top to bottom.
    #[doc(alias = "DRAW_FLOPPED")]
    pub const FLOP: Self = Self(2);
    /// Mirrored both ways, which is half a turn.
    pub const FLIP_FLOP: Self = Self(3);
    /// Rows become columns.
    pub const TRANSPOSE: Self = Self(4);
    /// A quarter turn clockwise.
    #[doc(alias = "DRAW_ROTATE_RIGHT")]
    pub const ROTATE_RIGHT: Self = Self::TRANSPOSE.then(Self::FLIP);
    /// A quarter turn anticlockwise.
    #[doc(alias = "DRAW_ROTATE_LEFT")]
    pub const ROTATE_LEFT: Self = Self::TRANSPOSE.then(Self::FLOP);
    /// All eight, in the order of their [`bits`](Self::bits).
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Reads the low three bits: 4 transposes, and then 1 flips and 2 flops.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 7)
    }

    /// The form that [`from_bits`](Self::from_bits) reads.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// This orientation, followed by `next`.
    #[inline]
    pub const fn then(self, next: Self) -> Self {
        if next.transposes() {
            Self((self.0 & 4 | (self.flips() as u8) << 1 | self.flops() as u8) ^ next.0)
        } else {
            Self(self.0 ^ next.0)
        }
    }

    /// The orientation that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Self {
        Self(self.0 & 3).then(Self(self.0 & 4))
    }

    /// Whether rows become columns.
    #[inline]
    pub const fn transposes(self) -> bool {
        self.0 & Self::TRANSPOSE.0 != 0
    }

    /// Whether it mirrors left to right, after any transposing.
    #[inline]
    pub const fn flips(self) -> bool {
        self.0 & Self::FLIP.0 != 0
    }

    /// Whether it mirrors top to bottom, after any transposing.
    #[inline]
    pub const fn flops(self) -> bool {
        self.0 & Self::FLOP.0 != 0
    }

    /// What a bitmap of `size` measures once it is turned.
    #[inline]
    pub const fn size(self, size: Size) -> Size {
        if self.transposes() { Size::new(size.h, size.w) } else { size }
    }

    /// Where `part` of a bitmap of size `whole` lands.
    #[inline]
    pub const fn rect(self, part: Rect, whole: Size) -> Rect {
        let Size { w, h } = self.size(part.size());
        let whole = self.size(whole);
        let (x, y) = if self.transposes() { (part.y, part.x) } else { (part.x, part.y) };
        Rect {
            x: if self.flips() { whole.w.wrapping_sub(w).wrapping_sub(x) } else { x },
            y: if self.flops() { whole.h.wrapping_sub(h).wrapping_sub(y) } else { y },
            w,
            h,
        }
    }

    /// Where the pixel `point` of a bitmap of size `whole` lands.
    #[inline]
    pub const fn point(self, point: Point, whole: Size) -> Point {
        self.rect(Rect::at(point, Size::new(1, 1)), whole).top_left()
    }
}
