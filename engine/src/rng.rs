//! The game's seeded generator.

use core::cell::Cell;
use core::ops::{Range, RangeInclusive};

use glam::Vec2;

use crate::math::{TAU, lerp};

/// A seeded generator (PCG32) that gives the same numbers on every target.
///
/// It is written out here because recordings depend on its exact sequence, which general-purpose
/// crates change between releases and between 32-bit and 64-bit targets. It is used
/// through `&self`, so that `cx.rng` can stand among the arguments of `cx.spawn`.
///
/// ```
/// let rng = bblit::Rng::new(7);
/// let die = rng.range(1..=6);
/// let speed = rng.range(0.5..2.0);
/// assert!((1..=6).contains(&die) && (0.5..2.0).contains(&speed));
/// ```
#[doc(alias = "Random")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    state: Cell<u64>,
}

impl Rng {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    /// Stream 54, the one whose output the PCG reference publishes.
    const INCREMENT: u64 = 109;

    /// A generator whose sequence depends on `seed` alone.
    #[doc(alias = "SeedRandom")]
    pub fn new(seed: u64) -> Self {
        let rng = Self { state: Cell::new(0) };
        rng.reseed(seed);
        rng
    }

    /// Starts the sequence of `seed`, as for a level that is always the same.
    pub fn reseed(&self, seed: u64) {
        self.state.set(seed.wrapping_add(Self::INCREMENT));
        self.bits();
    }

    /// 32 random bits.
    pub fn bits(&self) -> u32 {
        let old = self.state.get();
        self.state.set(old.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT));
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number from an integer or `f32` range. An empty range gives its start.
    pub fn range<T: Random>(&self, range: impl RandomRange<T>) -> T {
        range.sample(self)
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of an array or a slice, such as a folder's `SHEETS`.
    ///
    /// ```
    /// const MONSTERS: &[&str] = &["bat", "slime"];
    /// let rng = bblit::Rng::new(7);
    /// assert!(MONSTERS.contains(&rng.pick(MONSTERS)));
    /// assert_eq!(rng.pick([1, 3, 5]) % 2, 1);
    /// ```
    ///
    /// # Panics
    /// If there are none. [`choose`](Self::choose) allows for that.
    #[track_caller]
    pub fn pick<T: Copy>(&self, choices: impl AsRef<[T]>) -> T {
        *self.choose(choices.as_ref()).expect("there is nothing to pick from")
    }

    /// One of `choices`, unless there are none.
    pub fn choose<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.range(0..choices.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A vector of length 1 at any angle.
    pub fn direction(&self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }

    /// From 0 up to 1, with as many bits as an `f32` holds exactly.
    fn unit(&self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// Below `count`, or 0. The bias is under `count` parts in 2^32.
    fn below(&self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 32) as u64
    }
}

/// A number that [`Rng::range`] can make.
pub trait Random: Sized {
    /// A value from `low` up to `high`, or `low` if there is none.
    fn between(rng: &Rng, low: Self, high: Self, inclusive: bool) -> Self;
}

impl Random for f32 {
    fn between(rng: &Rng, low: f32, high: f32, inclusive: bool) -> f32 {
        // Rounding can reach `high`.
        let top = if inclusive { high } else { high.next_down() };
        lerp(low, high, rng.unit()).min(top).max(low)
    }
}

macro_rules! random_integers {
    ($($integer:ty),*) => {$(
        impl Random for $integer {
            fn between(rng: &Rng, low: Self, high: Self, inclusive: bool) -> Self {
                let count = high as i128 - low as i128 + i128::from(inclusive);
                low.wrapping_add(rng.below(count.clamp(0, u64::MAX.into()) as u64) as Self)
            }
        }
    )*};
}

random_integers!(i8, i16, i32, u8, u16, u32, usize);

/// `low..high` or `low..=high`.
pub trait RandomRange<T> {
    /// A value from the range.
    fn sample(self, rng: &Rng) -> T;
}

impl<T: Random> RandomRange<T> for Range<T> {
    fn sample(self, rng: &Rng) -> T {
        T::between(rng, self.start, self.end, false)
    }
}

impl<T: Random> RandomRange<T> for RangeInclusive<T> {
    fn sample(self, rng: &Rng) -> T {
        let (low, high) = self.into_inner();
        T::between(rng, low, high, true)
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_gives_the_reference_sequence() {
        let rng = Rng::new(42);
        let reference = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293];
        assert_eq!(reference.map(|_| rng.bits()), reference);
    }

    #[test]
    fn ranges_are_covered_and_never_left() {
        let rng = Rng::new(1);
        let open: BTreeSet<i32> = (0..200).map(|_| rng.range(-2..2)).collect();
        assert!(open.into_iter().eq(-2..2));
        let whole: BTreeSet<i8> = (0..5000).map(|_| rng.range(i8::MIN..=i8::MAX)).collect();
        assert_eq!(whole.len(), 256);
        assert!((0..200).all(|_| rng.range(1.0..1f32.next_up()) == 1.0));
        assert_eq!((rng.range(5..5), rng.range(2.0..1.0), rng.choose::<u8>(&[])), (5, 2.0, None));
    }

    #[test]
    fn every_order_can_come_from_a_shuffle() {
        let rng = Rng::new(1);
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<BTreeSet<_>>().len(), 6);
    }
}
