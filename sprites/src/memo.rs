//! Remembering look-ups for the length of one drawing call.

/// Each entry takes stack, and time to clear for each band. A microcontroller is short of both.
const ENTRIES: usize = if cfg!(target_os = "none") { 8 } else { 64 };

/// The latest values found for some keys.
///
/// Finding and checking a cell in a pack costs about as much as blitting a 16x16 one, and a screen
/// shows the same few cells many times over.
pub(crate) struct Memo<V> {
    entries: [Option<(u32, V)>; ENTRIES],
}

impl<V> Memo<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: [const { None }; ENTRIES] }
    }

    /// What `find` gives, or gave for the same key.
    #[inline(always)]
    pub fn get(&mut self, key: u32, find: impl FnOnce() -> Option<V>) -> Option<&V> {
        // Fibonacci hashing spreads a run of keys, such as a sheet's cells, most evenly.
        let place = key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - ENTRIES.ilog2());
        let entry = &mut self.entries[place as usize];
        if entry.as_ref().is_none_or(|(known, _)| *known != key) {
            *entry = Some((key, find()?));
        }
        entry.as_ref().map(|(_, value)| value)
    }
}
