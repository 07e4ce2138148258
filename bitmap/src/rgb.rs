use core::fmt;

/// A 24-bit colour, shown as `#rrggbb`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "TRGB")]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff00ff`, by custom the colour of transparency.
    pub const MAGENTA: Self = Self::hex(0xff00ff);

    /// The colour with these channels.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// The colour `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b }
    }

    /// This colour as `0x00RRGGBB`.
    #[inline]
    pub const fn to_xrgb8888(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// The top 5, 6 and 5 bits of red, green and blue.
    #[inline]
    pub const fn to_rgb565(self) -> u16 {
        (self.r as u16 >> 3) << 11 | (self.g as u16 >> 2) << 5 | self.b as u16 >> 3
    }

    /// The colour `amount` of the way to `other`, from 0 to 1.
    #[inline]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        // Whole numbers from here on, since a fade mixes 256 colours and may have no FPU.
        let weight = ((amount * 256.0 + 0.5) as u32).min(256);
        let mix = |from: u8, to: u8| {
            ((u32::from(from) * (256 - weight) + u32::from(to) * weight + 128) >> 8) as u8
        };
        Self::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b))
    }

    /// How unlike two colours look: a squared distance that weighs green most. 0 means equal.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        3 * squared(self.r, other.r) + 4 * squared(self.g, other.g) + 2 * squared(self.b, other.b)
    }
}

impl From<[u8; 3]> for Rgb {
    #[inline]
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self { r, g, b }
    }
}

impl From<Rgb> for [u8; 3] {
    #[inline]
    fn from(Rgb { r, g, b }: Rgb) -> Self {
        [r, g, b]
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.to_xrgb8888())
    }
}

impl fmt::Debug for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
