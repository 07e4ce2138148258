//! Loops that are written out in full at any optimisation level. On a Cortex-M0+, counting and
//! branching takes three cycles, and the pixel that it copies only four.

/// Runs `$body` with `$name` as each of the constants.
macro_rules! for_each_of {
    ($name:ident in [$($value:literal)*] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })*
    };
}
pub(super) use for_each_of;

/// Nests one labelled block for each count, so that leaving the block of `n` falls through the
/// calls for `n - 1` down to 0.
macro_rules! fall_through {
    ($count:ident, $each:ident, [$($n:literal $label:lifetime)*]) => {
        match $count {
            $($n => break $label,)*
            _ => return,
        }
    };
    ($count:ident, $each:ident, [$($outer:tt)*] $n:literal $($inner:literal)*) => {
        'entry: {
            fall_through!($count, $each, [$($outer)* $n 'entry] $($inner)*);
        }
        $each($n - 1);
    };
}

/// The most that [`count_down`] takes.
pub(super) const UNROLLED: usize = 16;

/// Calls `each` with the numbers below `count`, after one jump into straight code. It does nothing
/// if the count is over [`UNROLLED`].
#[inline(always)]
pub(super) fn count_down(count: usize, mut each: impl FnMut(usize)) {
    fall_through!(count, each, [] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
}
