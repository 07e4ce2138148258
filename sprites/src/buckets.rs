//! The counting sort that both collisions and the drawing order are built on.

/// Copies `items` to `sorted` in order of their buckets, and keeps their order within each. An item
/// with no bucket is left out.
///
/// `starts` has a place for each bucket, and is left holding where each begins in `sorted`.
#[inline(always)]
pub(crate) fn sort_into_buckets(
    items: impl DoubleEndedIterator<Item = u32> + Clone,
    bucket_of: impl Fn(u32) -> Option<usize>,
    starts: &mut [u32],
    sorted: &mut [u32],
) {
    starts.fill(0);
    for item in items.clone() {
        if let Some(bucket) = bucket_of(item) {
            starts[bucket] += 1;
        }
    }
    let mut end = 0;
    for start in starts.iter_mut() {
        end += *start;
        *start = end;
    }
    // Each bucket now has its end, and fills backward from there.
    for item in items.rev() {
        if let Some(bucket) = bucket_of(item) {
            starts[bucket] -= 1;
            sorted[starts[bucket] as usize] = item;
        }
    }
}
