use core::fmt;

/// A set of palette indices.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct IndexSet(pub(crate) [u8; 32]);

impl IndexSet {
    /// The indices that occur in `pixels`.
    pub fn of(pixels: &[u8]) -> Self {
        // Plain stores: setting bits would make each pixel wait for the one before it.
        let mut seen = [false; 256];
        pixels.iter().for_each(|&index| seen[usize::from(index)] = true);
        (0..=u8::MAX).filter(|&index| seen[usize::from(index)]).collect()
    }

    /// Adds `index`.
    pub fn insert(&mut self, index: u8) {
        self.0[usize::from(index / 8)] |= 1 << (index % 8);
    }

    /// Takes `index` out.
    pub fn remove(&mut self, index: u8) {
        self.0[usize::from(index / 8)] &= !(1 << (index % 8));
    }

    /// Whether `index` is in the set.
    pub fn contains(&self, index: u8) -> bool {
        self.0[usize::from(index / 8)] & 1 << (index % 8) != 0
    }

    /// How many indices there are.
    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The indices, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u8> + Clone + use<> {
        let set = *self;
        (0..256).map(|index: usize| index as u8).filter(move |&index| set.contains(index))
    }

    /// The indices that are not in the set.
    pub fn complement(&self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}

impl Extend<u8> for IndexSet {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, indices: I) {
        indices.into_iter().for_each(|index| self.insert(index));
    }
}

impl FromIterator<u8> for IndexSet {
    fn from_iter<I: IntoIterator<Item = u8>>(indices: I) -> Self {
        let mut set = Self::default();
        set.extend(indices);
        set
    }
}

impl fmt::Debug for IndexSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
