//! Layer blend modes, rounded as Aseprite rounds them, so that frames equal its exports bit for bit.

use crate::source::Rgba;

/// How a layer's colours combine with those beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blend {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl Blend {
    /// The mode that a file stores as `number`.
    pub fn numbered(number: u16) -> Option<Self> {
        use Blend::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied()
    }

    /// Lays `top` on `under` at `opacity`.
    #[inline]
    pub fn apply(self, under: Rgba, top: Rgba, opacity: u8) -> Rgba {
        let alpha = scale(top[3], opacity);
        if alpha == 0 {
            return under;
        }
        let plain = over(under, [top[0], top[1], top[2]], alpha);
        if self == Self::Normal || under[3] == 0 {
            return plain;
        }
        // A mode counts only as far as there is something beneath to mix with.
        let mixed = over(under, self.mix(under, top), alpha);
        toward(toward(plain, mixed, under[3]), mixed, scale(under[3], alpha))
    }

    /// The colour that two opaque pixels would give.
    fn mix(self, under: Rgba, top: Rgba) -> [u8; 3] {
        let each = |channel: fn(u8, u8) -> u8| [0, 1, 2].map(|c| channel(under[c], top[c]));
        let (below, above) = (Tone::of(under), Tone::of(top));
        match self {
            Self::Normal => each(|_, t| t),
            Self::Multiply => each(scale),
            Self::Screen => each(screen),
            Self::Overlay => each(|u, t| hard_light(t, u)),
            Self::Darken => each(u8::min),
            Self::Lighten => each(u8::max),
            Self::ColorDodge => each(|u, t| divide(u, !t)),
            Self::ColorBurn => each(|u, t| !divide(!u, t)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(u8::abs_diff),
            Self::Exclusion => each(|u, t| screen(u, t) - scale(u, t)),
            Self::Addition => each(u8::saturating_add),
            Self::Subtract => each(u8::saturating_sub),
            Self::Divide => each(divide),
            Self::Hue => above.with_chroma(below.chroma()).lit(below.luma()),
            Self::Saturation => below.with_chroma(above.chroma()).lit(below.luma()),
            Self::Color => above.lit(below.luma()),
            Self::Luminosity => below.lit(above.luma()),
        }
    }
}

/// `value * fraction / 255`, to the nearest.
pub(super) fn scale(value: u8, fraction: u8) -> u8 {
    scale_signed(value.into(), fraction) as u8
}

// Dividing by 255 would round some negative values differently.
fn scale_signed(value: i32, fraction: u8) -> i32 {
    let product = value * i32::from(fraction) + 128;
    (product + (product >> 8)) >> 8
}

/// Porter and Duff's "over", for an `alpha` above 0.
#[inline]
fn over(under: Rgba, color: [u8; 3], alpha: u8) -> Rgba {
    if alpha == 255 || under[3] == 0 {
        return [color[0], color[1], color[2], alpha];
    }
    let total = screen(under[3], alpha);
    let [r, g, b] = [0, 1, 2].map(|c| {
        let (from, to) = (i32::from(under[c]), i32::from(color[c]));
        (from + (to - from) * i32::from(alpha) / i32::from(total)) as u8
    });
    [r, g, b, total]
}

fn toward(from: Rgba, to: Rgba, fraction: u8) -> Rgba {
    [0, 1, 2, 3].map(|c| {
        let (from, to) = (i32::from(from[c]), i32::from(to[c]));
        (from + scale_signed(to - from, fraction)) as u8
    })
}

fn screen(under: u8, top: u8) -> u8 {
    under + (top - scale(under, top))
}

fn hard_light(under: u8, top: u8) -> u8 {
    if top < 128 { scale(under, top * 2) } else { screen(under, top - !top) }
}

fn divide(value: u8, by: u8) -> u8 {
    match value {
        0 => 0,
        _ if value >= by => 255,
        _ => ((u32::from(value) * 255 + u32::from(by / 2)) / u32::from(by)) as u8,
    }
}

/// The formula of the W3C's "Compositing and Blending".
fn soft_light(under: u8, top: u8) -> u8 {
    let (u, t) = (f64::from(under) / 255.0, f64::from(top) / 255.0);
    let lit = if t <= 0.5 {
        u - (1.0 - 2.0 * t) * u * (1.0 - u)
    } else {
        let bright = if u <= 0.25 { ((16.0 * u - 12.0) * u + 4.0) * u } else { u.sqrt() };
        u + (2.0 * t - 1.0) * (bright - u)
    };
    (lit * 255.0).round() as u8
}

/// Red, green and blue from 0 to 1, for the modes that mix whole colours.
#[derive(Clone, Copy)]
struct Tone([f64; 3]);

impl Tone {
    fn of(pixel: Rgba) -> Self {
        Self([0, 1, 2].map(|c| f64::from(pixel[c]) / 255.0))
    }

    fn luma(self) -> f64 {
        let [r, g, b] = self.0;
        0.3 * r + 0.59 * g + 0.11 * b
    }

    fn extremes(self) -> (f64, f64) {
        let [r, g, b] = self.0;
        (r.min(g).min(b), r.max(g).max(b))
    }

    fn chroma(self) -> f64 {
        let (low, high) = self.extremes();
        high - low
    }

    fn with_chroma(self, chroma: f64) -> Self {
        let (low, high) = self.extremes();
        let mut stretched = self.0.map(|c| match c {
            _ if c == low => 0.0,
            _ if c == high => chroma,
            _ => (c - low) * chroma / (high - low),
        });
        // Where two neighbouring channels tie for lowest, Aseprite leaves the first one as it was.
        match self.0 {
            [r, g, _] if r == low && g == low => stretched[0] = r,
            [_, g, b] if g == low && b == low => stretched[1] = g,
            _ => {}
        }
        Self(stretched)
    }

    /// The colour moved to `luma`, and drawn toward grey if that takes it out of range.
    fn lit(self, luma: f64) -> [u8; 3] {
        let shift = luma - self.luma();
        let moved = Self(self.0.map(|c| c + shift));
        let (grey, (low, high)) = (moved.luma(), moved.extremes());
        moved.0.map(|mut c| {
            if low < 0.0 {
                c = grey + (c - grey) * grey / (grey - low);
            }
            if high > 1.0 {
                c = grey + (c - grey) * (1.0 - grey) / (high - grey);
            }
            (255.0 * c) as u8
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_follows_its_textbook_formula() {
        let (under, top) = ([200, 100, 50, 255], [60, 120, 240, 255]);
        let expected = [
            [60, 120, 240],
            [47, 47, 47],
            [213, 173, 243],
            [171, 94, 94],
            [60, 100, 50],
            [200, 120, 240],
            [255, 189, 255],
            [21, 0, 37],
            [94, 94, 231],
            [177, 96, 106],
            [140, 20, 190],
            [166, 126, 196],
            [78, 128, 228],
            [215, 95, 35],
            [69, 129, 249],
            [190, 90, 40],
            [255, 220, 255],
            [140, 0, 0],
            [255, 213, 53],
        ];
        for (number, [r, g, b]) in (0..).zip(expected) {
            let mode = Blend::numbered(number).unwrap();
            assert_eq!(mode.apply(under, top, 255), [r, g, b, 255], "{mode:?}");
        }
    }

    #[test]
    fn over_nothing_every_mode_is_normal() {
        for mode in (0..).map_while(Blend::numbered) {
            assert_eq!(mode.apply([0; 4], [9, 99, 199, 255], 128), [9, 99, 199, 128], "{mode:?}");
        }
    }

    #[test]
    fn no_pair_of_channels_overflows() {
        for mode in (0..).map_while(Blend::numbered) {
            for (u, t) in (0..=255).flat_map(|u| (0..=255).step_by(5).map(move |t| (u, t))) {
                let [.., alpha] = mode.apply([u, t, !u, t], [t, u, !t, u], 255);
                assert!(alpha >= u.max(t), "{mode:?} of {u} and {t}");
            }
        }
    }
}
