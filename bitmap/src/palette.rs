use core::ops::{Index, IndexMut, RangeInclusive};

use crate::{ColorMap, Rgb};

/// The colour of each of the 256 indices. Index it with a `u8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

impl Palette {
    /// Every entry black.
    pub const BLACK: Self = Self([Rgb::BLACK; 256]);

    /// The first 256 of `colors`, followed by black.
    pub fn from_colors(colors: impl IntoIterator<Item = Rgb>) -> Self {
        let mut palette = Self::BLACK;
        palette.0.iter_mut().zip(colors).for_each(|(entry, color)| *entry = color);
        palette
    }

    /// Moves every colour `amount` of the way to `target`, from 0 to 1.
    pub fn fade(&mut self, target: Rgb, amount: f32) {
        self.0.iter_mut().for_each(|color| *color = color.mix(target, amount));
    }

    /// Moves the colours in `range` up by `steps` entries, wrapping around.
    #[doc(alias = "CyclePalette")]
    pub fn cycle(&mut self, range: RangeInclusive<u8>, steps: i32) {
        if !range.is_empty() {
            let colors = &mut self.0[usize::from(*range.start())..=usize::from(*range.end())];
            colors.rotate_right(steps.rem_euclid(colors.len() as i32) as usize);
        }
    }

    /// The lowest index whose colour is nearest to `color`. It searches all 256.
    pub fn nearest(&self, color: Rgb) -> u8 {
        self.nearest_among(color, 0..=255).unwrap_or(0)
    }

    /// The lowest of `indices` whose colour is nearest to `color`, if there are any.
    pub fn nearest_among(&self, color: Rgb, indices: impl IntoIterator<Item = u8>) -> Option<u8> {
        // A distance takes 20 bits, so the index fits beneath it and one `min` finds both.
        let ranks = indices.into_iter().map(|i| self[i].distance(color) << 8 | u32::from(i));
        ranks.min().map(|rank| rank as u8)
    }

    /// The table that takes each index to the nearest colour of `target`. Make it once.
    #[doc(alias = "Remap")]
    pub fn remap_to(&self, target: &Self) -> ColorMap {
        ColorMap::from_fn(|index| target.nearest(self[index]))
    }

    /// The table that moves each index `amount` of the way to `tint`, within this palette.
    ///
    /// It is meant for [`Paint::Shade`](crate::Paint::Shade). Make it once.
    pub fn shade(&self, tint: Rgb, amount: f32) -> ColorMap {
        ColorMap::from_fn(|index| self.nearest(self[index].mix(tint, amount)))
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::BLACK
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    #[inline]
    fn index(&self, index: u8) -> &Rgb {
        &self.0[usize::from(index)]
    }
}

impl IndexMut<u8> for Palette {
    #[inline]
    fn index_mut(&mut self, index: u8) -> &mut Rgb {
        &mut self.0[usize::from(index)]
    }
}
