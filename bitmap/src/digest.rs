//! A 32-bit hash that is quick on a core with no long multiply.

/// A running hash of words, for telling whether something has changed. It resists chance, not attack.
///
/// Two sequences that differ in only one word never have the same value. A word takes six cycles on
/// a Cortex-M0+.
///
/// ```
/// use bblit_bitmap::Digest;
///
/// let (before, after) = (Digest::EMPTY.words([3, 4]), Digest::EMPTY.words([4, 3]));
/// assert_ne!(before.value(), after.value());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u32);

impl Digest {
    /// The digest of nothing.
    pub const EMPTY: Self = Self(0x243f_6a88);

    /// This digest, followed by `word`.
    #[inline(always)]
    pub const fn word(self, word: u32) -> Self {
        // With one multiply, a change to a word's top byte would stay within one byte, where the
        // next word could cancel it once in 256 times. The constants are MurmurHash3's.
        Self((self.0 ^ word).wrapping_mul(0x85eb_ca6b).rotate_left(16).wrapping_mul(0xc2b2_ae35))
    }

    /// This digest, followed by two numbers that need no more than 16 bits each.
    #[inline(always)]
    pub(crate) const fn pair(self, low: i32, high: i32) -> Self {
        self.word(low as u16 as u32 | (high as u32) << 16)
    }

    /// This digest, followed by each of `words`.
    #[inline(always)]
    pub fn words(self, words: impl IntoIterator<Item = u32>) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    /// This digest, followed by `bytes`. They are read as aligned words, so equal bytes may give
    /// another value at another address.
    #[inline(never)]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (head, words, tail) = bytemuck::pod_align_to::<u8, u32>(bytes);
        let (fours, rest) = words.as_chunks();
        let mut digest = self.word(bytes.len() as u32);
        for &[a, b, c, d] in fours {
            digest = digest.word(a).word(b).word(c).word(d);
        }
        for &word in rest {
            digest = digest.word(word);
        }
        head.iter().chain(tail).fold(digest, |digest, &byte| digest.word(byte.into()))
    }

    /// The hash so far.
    #[inline(always)]
    pub const fn value(self) -> u32 {
        self.0
    }
}
