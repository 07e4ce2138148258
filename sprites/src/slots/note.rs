//! A number that drawing can change.

use core::sync::atomic::{AtomicU16, Ordering};

/// A `Cell<u16>` that leaves `Slots` free to be shared between threads.
#[derive(Debug)]
pub(super) struct Note(AtomicU16);

impl Note {
    pub fn new(value: u16) -> Self {
        Self(AtomicU16::new(value))
    }

    pub fn get(&self) -> u16 {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set(&self, value: u16) {
        self.0.store(value, Ordering::Relaxed);
    }
}

impl Clone for Note {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}
