//! The byte-vector operations that kernels share. All must inline into a dispatched function.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

/// A vector of palette indices, of any width.
pub(crate) trait Pixels<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
    /// Interleaves two vectors within each 16-byte block: the cheapest shuffle on every level.
    fn interleave_blocks(self, other: Self) -> (Self, Self);

    /// Joins as many of `blocks` as fit.
    fn from_blocks(blocks: &[u8x16<S>]) -> Self;
}

impl<S: Simd> Pixels<S> for u8x16<S> {
    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        (self.zip_low(other), self.zip_high(other))
    }

    #[inline(always)]
    fn from_blocks(blocks: &[u8x16<S>]) -> Self {
        blocks[0]
    }
}

/// fearless_simd has only whole-vector zips, which cost twice as much on x86, so the wide
/// vectors name the instruction there and fall back on their halves elsewhere.
macro_rules! wide_pixels {
    ($vector:ident, $half:ident, $token:ident, $as_token:ident, $low:ident, $high:ident) => {
        impl<S: Simd> Pixels<S> for $vector<S> {
            #[inline(always)]
            fn interleave_blocks(self, other: Self) -> (Self, Self) {
                #[cfg(target_arch = "x86_64")]
                if let Some(token) = self.simd.level().$as_token() {
                    use fearless_simd::x86::$token;
                    type Native = $vector<$token>;
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn unpack(token: $token, a: Native, b: Native) -> [Native; 2] {
                            use core::arch::x86_64::{$high, $low};
                            let (a, b) = (a.into(), b.into());
                            [$low(a, b).simd_into(token), $high(a, b).simd_into(token)]
                        }
                    );
                    let (a, b) = (load(token, self.as_array()), load(token, other.as_array()));
                    let [low, high] = unpack(token, a, b);
                    return (load(self.simd, low.as_array()), load(self.simd, high.as_array()));
                }
                let ((a0, a1), (b0, b1)) = (self.split(), other.split());
                let ((low0, high0), (low1, high1)) =
                    (a0.interleave_blocks(b0), a1.interleave_blocks(b1));
                (low0.combine(low1), high0.combine(high1))
            }

            #[inline(always)]
            fn from_blocks(blocks: &[u8x16<S>]) -> Self {
                $half::from_blocks(blocks).combine($half::from_blocks(&blocks[Self::LEN / 32..]))
            }
        }
    };
}
wide_pixels!(u8x32, u8x16, Avx2, as_avx2, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
wide_pixels!(u8x64, u8x32, Avx512, as_avx512, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);

/// Interleaves the first half of `vectors` with the second, block by block. That rotates the
/// bits of each byte's position by one place, so a few rounds of it transpose.
#[inline(always)]
pub(crate) fn perfect_shuffle<S: Simd, V: Pixels<S>, const N: usize>(vectors: [V; N]) -> [V; N] {
    let mut shuffled = vectors;
    for i in 0..N / 2 {
        (shuffled[2 * i], shuffled[2 * i + 1]) = vectors[i].interleave_blocks(vectors[i + N / 2]);
    }
    shuffled
}

/// The widest vector, in bytes, that the level has registers for.
#[inline(always)]
pub(crate) fn native_width<S: Simd>(_: S) -> usize {
    S::u8s::LEN
}

/// Whether a store can leave lanes out, so that drawing over pixels need not load them.
#[inline(always)]
pub(crate) fn masks_stores<S: Simd>(simd: S) -> bool {
    native_width(simd) == 64
}

/// Loads the first `N` lanes, and zeroes any others.
#[inline(always)]
pub(crate) fn load<S: Simd, V: Pixels<S>, const N: usize>(simd: S, bytes: &[u8; N]) -> V {
    let mut vector = V::splat(simd, 0);
    vector.as_mut_slice()[..N].copy_from_slice(bytes);
    vector
}

/// Stores the first `N` lanes.
#[inline(always)]
pub(crate) fn store<S: Simd, V: Pixels<S>, const N: usize>(vector: V, bytes: &mut [u8; N]) {
    bytes.copy_from_slice(&vector.as_slice()[..N]);
}

/// The first `count` lanes, which is from 1 to all of them.
#[inline(always)]
pub(crate) fn first_lanes<S: Simd, V: Pixels<S>>(simd: S, count: usize) -> V::Mask {
    if native_width(simd) == 64 {
        return V::Mask::from_bitmask(simd, u64::MAX >> (64 - count));
    }
    lane_numbers::<S, V>(simd).simd_lt(V::splat(simd, count as u8))
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd, V: Pixels<S>>(simd: S) -> V {
    V::from_slice(simd, &crate::ColorMap::IDENTITY.0[..V::LEN])
}

/// Looks each lane up in `table`.
#[inline(always)]
pub(crate) fn look_up<S: Simd, V: Pixels<S>>(simd: S, table: &[u8; 256], indices: V) -> V {
    if native_width(simd) == 64 {
        let mut wide = u8x64::splat(simd, 0);
        wide.as_mut_slice()[..V::LEN].copy_from_slice(indices.as_slice());
        let quarters = table.as_chunks::<64>().0;
        let (a, b): (u8x64<S>, u8x64<S>) = (load(simd, &quarters[0]), load(simd, &quarters[1]));
        let (c, d): (u8x64<S>, u8x64<S>) = (load(simd, &quarters[2]), load(simd, &quarters[3]));
        // AVX-512 ignores an index's top bit, which then picks the half.
        let (low, high) = (a.concat_swizzle_dyn(b, wide), c.concat_swizzle_dyn(d, wide));
        return V::from_slice(simd, &wide.simd_lt(128).select(low, high).as_slice()[..V::LEN]);
    }
    let (column, row) = (indices & V::splat(simd, 0x0f), indices & V::splat(simd, 0xf0));
    let mut found = indices;
    for (i, entries) in table.as_chunks::<16>().0.iter().enumerate() {
        let entries = V::block_splat(load(simd, entries)).swizzle_dyn_within_blocks(column);
        found = row.simd_eq(V::splat(simd, 16 * i as u8)).select(entries, found);
    }
    found
}
