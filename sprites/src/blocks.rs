//! A rough set of an arena's entries, in a fixed amount of memory.

use core::ops::Range;

const WORDS: usize = 32;
const BLOCKS: usize = WORDS * u32::BITS as usize;

/// The entries are cut into 1,024 equal blocks, and the set has a block whole or not at all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockSet {
    words: [u32; WORDS],
    /// The entries in a block, as a power of two.
    shift: u32,
}

impl BlockSet {
    /// All of `len` entries.
    pub fn full(len: usize) -> Self {
        Self { words: [u32::MAX; WORDS], shift: len.div_ceil(BLOCKS).next_power_of_two().ilog2() }
    }

    #[inline]
    pub fn fill(&mut self) {
        self.words = [u32::MAX; WORDS];
    }

    pub fn clear(&mut self) {
        self.words = [0; WORDS];
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        let block = index >> self.shift;
        self.words[block / 32 % WORDS] |= 1 << (block % 32);
    }

    /// About how many indices it has, of the first `len`.
    pub fn count(&self, len: usize) -> usize {
        let blocks: u32 = self.words.iter().map(|word| word.count_ones()).sum();
        len.min((blocks as usize) << self.shift)
    }

    /// Its indices that are below `len`, in order.
    pub fn indices(mut self, len: usize) -> impl Iterator<Item = usize> {
        let (mut word, mut block): (usize, Range<usize>) = (0, 0..0);
        core::iter::from_fn(move || {
            if block.is_empty() {
                while *self.words.get(word)? == 0 {
                    word += 1;
                }
                let bits = &mut self.words[word];
                let start = (word * 32 + bits.trailing_zeros() as usize) << self.shift;
                *bits &= *bits - 1;
                block = start..len.min(start + (1 << self.shift));
            }
            block.next()
        })
    }
}
