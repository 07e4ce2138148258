//! Descriptions of panels.

use bblit_bitmap::{Point, Size};

use crate::mode::MAX_SIDE;

/// The chip behind the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// Ilitek's, with 240x320 pixels of memory.
    Ili9341,
    /// Sitronix's, with 240x320.
    St7789,
    /// Sitronix's ST7735S or ST7735R, with 132x162.
    St7735,
    /// An ST7735 whose GM pins confine it to 128x160. Reversed addresses count from that edge.
    St7735Narrow,
    /// Any other that takes RGB565 through the MIPI commands 2Ah, 2Bh and 2Ch. You set it up
    /// first, in the orientation that the [`Panel`] states.
    Other {
        /// The columns and rows of its memory.
        memory: Size,
    },
}

impl Controller {
    /// The columns and rows of its memory, before rotation.
    pub const fn memory(self) -> Size {
        match self {
            Self::Ili9341 | Self::St7789 => Size::new(240, 320),
            Self::St7735 => Size::new(132, 162),
            Self::St7735Narrow => Size::new(128, 160),
            Self::Other { memory } => memory,
        }
    }

    /// Whether its memory has room for `glass` at `offset`.
    pub(crate) fn holds(self, glass: Size, offset: Point) -> bool {
        let fits = |offset: i32, glass: i32, memory: i32| {
            (1..=MAX_SIDE).contains(&memory)
                && (1..=memory).contains(&glass)
                && (0..=memory - glass).contains(&offset)
        };
        fits(offset.x, glass.w, self.memory().w) && fits(offset.y, glass.h, self.memory().h)
    }
}

/// How far a picture is turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// Not at all.
    Deg0,
    /// A quarter turn.
    Deg90,
    /// A half turn.
    Deg180,
    /// Three quarters of a turn.
    Deg270,
}

impl Rotation {
    /// Whether the picture's rows run down the glass.
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Deg90 | Self::Deg270)
    }
}

/// The order of a panel's subpixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorOrder {
    /// Red, green, blue.
    #[default]
    Rgb,
    /// Blue, green, red.
    Bgr,
}

/// A controller, the glass that is wired to it, and which way up it is mounted.
///
/// Start from the nearest preset, and change what differs:
///
/// ```
/// use bblit_lcd::{Panel, Rotation};
///
/// const UPRIGHT: Panel = Panel { rotation: Rotation::Deg0, ..Panel::ST7789_240X135 };
/// assert_eq!((UPRIGHT.size().w, UPRIGHT.size().h), (135, 240));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The chip.
    pub controller: Controller,
    /// The visible columns and rows, before rotation.
    pub glass: Size,
    /// The first visible column and row of the controller's memory, before rotation.
    pub offset: Point,
    /// How far the picture is turned clockwise.
    pub rotation: Rotation,
    /// Whether to reverse the controller's columns. Change it if text reads backwards.
    pub mirrored: bool,
    /// The order of the subpixels. Change it if red and blue are swapped.
    pub color_order: ColorOrder,
    /// Whether to invert colours, as most IPS glass needs. Change it if black is white.
    pub inverted: bool,
    /// Commands and their parameters to send after the set-up, such as a maker's gamma curves.
    pub extra_commands: &'static [(u8, &'static [u8])],
}

impl Panel {
    /// The common 2.2 to 3.2 inch ILI9341 modules, as 320x240.
    pub const ILI9341: Self = Self {
        controller: Controller::Ili9341,
        glass: Size::new(240, 320),
        offset: Point::new(0, 0),
        rotation: Rotation::Deg90,
        mirrored: true,
        color_order: ColorOrder::Bgr,
        inverted: false,
        extra_commands: &[],
    };

    /// 2 inch IPS modules with an ST7789, as 320x240.
    pub const ST7789: Self = Self {
        controller: Controller::St7789,
        mirrored: false,
        color_order: ColorOrder::Rgb,
        inverted: true,
        ..Self::ILI9341
    };

    /// Square 1.3 and 1.54 inch IPS modules with an ST7789. Those with no chip select need SPI mode 3.
    pub const ST7789_240X240: Self =
        Self { glass: Size::new(240, 240), rotation: Rotation::Deg0, ..Self::ST7789 };

    /// 1.14 inch IPS modules with an ST7789.
    pub const ST7789_240X135: Self =
        Self { glass: Size::new(135, 240), offset: Point::new(52, 40), ..Self::ST7789 };

    /// 1.8 inch modules with an ST7735 whose glass starts at column 2 and row 1, as 160x128.
    pub const ST7735: Self = Self {
        controller: Controller::St7735,
        glass: Size::new(128, 160),
        offset: Point::new(2, 1),
        inverted: false,
        ..Self::ST7789
    };

    /// The other 1.8 inch ST7735 modules, on which [`ST7735`](Self::ST7735) leaves two edges as noise.
    pub const ST7735_NARROW: Self =
        Self { controller: Controller::St7735Narrow, offset: Point::new(0, 0), ..Self::ST7735 };

    /// The size of the picture, after rotation.
    pub const fn size(&self) -> Size {
        if self.rotation.is_vertical() { Size::new(self.glass.h, self.glass.w) } else { self.glass }
    }

    /// The column and page address of the picture's top left pixel. The controller reverses an
    /// axis across its whole memory, so there the offset counts from the far side.
    pub(crate) fn origin(&self) -> (u16, u16) {
        let (reverses_columns, reverses_rows) = self.reversals();
        let (memory, Point { mut x, mut y }) = (self.controller.memory(), self.offset);
        if reverses_columns {
            x = memory.w - self.glass.w - x;
        }
        if reverses_rows {
            y = memory.h - self.glass.h - y;
        }
        if self.rotation.is_vertical() { (y as u16, x as u16) } else { (x as u16, y as u16) }
    }

    /// The controller's memory access control register, MADCTL.
    pub(crate) fn address_mode(&self) -> u8 {
        let (reverses_columns, reverses_rows) = self.reversals();
        u8::from(reverses_rows) << 7
            | u8::from(reverses_columns) << 6
            | u8::from(self.rotation.is_vertical()) << 5
            | u8::from(self.color_order == ColorOrder::Bgr) << 3
    }

    /// Whether the controller counts its columns backwards, and its rows.
    fn reversals(&self) -> (bool, bool) {
        use Rotation::{Deg90, Deg180, Deg270};

        (
            matches!(self.rotation, Deg90 | Deg180) != self.mirrored,
            matches!(self.rotation, Deg180 | Deg270),
        )
    }
}
