use core::ops::{Index, IndexMut};

/// A table that takes each palette index to another. Index it with a `u8`.
#[derive(Clone, Debug, PartialEq, Eq)]
// AVX-512 loads it as four vectors for each row, which must not straddle cache lines.
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
// Elsewhere it is hashed and copied as words.
#[cfg_attr(not(target_arch = "x86_64"), repr(align(4)))]
pub struct ColorMap(pub [u8; 256]);

impl ColorMap {
    /// The table that changes nothing.
    pub const IDENTITY: Self = {
        let mut table = [0; 256];
        let mut index = 0;
        while index < 256 {
            table[index] = index as u8;
            index += 1;
        }
        Self(table)
    };

    /// The table that takes each index to `map(index)`.
    pub fn from_fn(map: impl FnMut(u8) -> u8) -> Self {
        Self(Self::IDENTITY.0.map(map))
    }

    /// The same table, but taking `from` to `to`.
    pub const fn with(mut self, from: u8, to: u8) -> Self {
        self.0[from as usize] = to;
        self
    }

    /// This table, followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self::from_fn(|index| next[self[index]])
    }
}

impl Default for ColorMap {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Index<u8> for ColorMap {
    type Output = u8;

    #[inline]
    fn index(&self, index: u8) -> &u8 {
        &self.0[usize::from(index)]
    }
}

impl IndexMut<u8> for ColorMap {
    #[inline]
    fn index_mut(&mut self, index: u8) -> &mut u8 {
        &mut self.0[usize::from(index)]
    }
}
