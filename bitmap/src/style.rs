use crate::{ColorMap, Orientation};

/// What a blit writes where its source is opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paint<'a> {
    /// The source's pixels.
    #[default]
    Copy,
    /// One colour, for a flash or an outline.
    Silhouette(u8),
    /// The source's pixels through a table, for team colours.
    Recolor(&'a ColorMap),
    /// The pixels beneath through a table, for shadows and glass.
    Shade(&'a ColorMap),
}

/// The share of pixels that a blit draws, in a 4x4 ordered pattern fixed to the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dither(u8);

impl Dither {
    /// Every pixel.
    pub const SOLID: Self = Self(16);
    /// A chequerboard.
    pub const HALF: Self = Self(8);

    /// A pixel is drawn when its rank here is below the share.
    pub(crate) const RANKS: [[u8; 4]; 4] =
        [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

    /// `share` of every 16 pixels.
    pub const fn sixteenths(share: u8) -> Self {
        if share < 16 { Self(share) } else { Self::SOLID }
    }

    /// The pattern nearest to `opacity`, from 0 to 1.
    pub const fn from_opacity(opacity: f32) -> Self {
        Self::sixteenths((opacity * 16.0 + 0.5) as u8)
    }

    /// How many of every 16 pixels are drawn.
    #[inline]
    pub const fn share(self) -> u8 {
        self.0
    }

    /// Whether the screen's pixel at `x`, `y` is drawn.
    #[inline]
    pub const fn covers(self, x: i32, y: i32) -> bool {
        Self::RANKS[(y & 3) as usize][(x & 3) as usize] < self.0
    }
}

impl Default for Dither {
    fn default() -> Self {
        Self::SOLID
    }
}

/// How a bitmap is drawn. An [`Orientation`], a [`Paint`] or a [`Dither`] alone converts to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style<'a> {
    /// How it is turned and mirrored.
    pub orientation: Orientation,
    /// What is written.
    pub paint: Paint<'a>,
    /// Which pixels are written.
    pub dither: Dither,
}

impl<'a> Style<'a> {
    /// The bitmap as it is stored.
    pub const PLAIN: Self =
        Self { orientation: Orientation::NORMAL, paint: Paint::Copy, dither: Dither::SOLID };

    /// The same style in `orientation`.
    #[inline]
    pub const fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// The same style with `paint`.
    #[inline]
    pub const fn painted(self, paint: Paint<'a>) -> Self {
        Self { paint, ..self }
    }

    /// The same style through `dither`.
    #[inline]
    pub const fn dithered(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// Whether opaque pixels reach the canvas unchanged.
    #[inline]
    pub(crate) fn copies(&self) -> bool {
        matches!(self.paint, Paint::Copy) && self.dither == Dither::SOLID
    }
}

impl From<Orientation> for Style<'_> {
    #[inline]
    fn from(orientation: Orientation) -> Self {
        Self::PLAIN.oriented(orientation)
    }
}

impl<'a> From<Paint<'a>> for Style<'a> {
    #[inline]
    fn from(paint: Paint<'a>) -> Self {
        Self::PLAIN.painted(paint)
    }
}

impl From<Dither> for Style<'_> {
    #[inline]
    fn from(dither: Dither) -> Self {
        Self::PLAIN.dithered(dither)
    }
}
