//! A payload on its way into a pack.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use lz4_flex::block::{compress_into, decompress_into, get_maximum_output_size};

/// Bytes, plain or as one LZ4 block. Clones share them until one is edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub stored: Arc<Vec<u8>>,
    /// The length of the plain bytes.
    pub len: usize,
}

impl Block {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len(), stored: bytes.into() }
    }

    fn is_compressed(&self) -> bool {
        self.stored.len() < self.len
    }

    /// Compresses it, unless that would not make it smaller.
    pub fn compress(&mut self) {
        if !self.is_compressed() {
            let mut block = vec![0; get_maximum_output_size(self.len)];
            let len = compress_into(&self.stored, &mut block).expect("there is room for the worst");
            if len < self.len {
                self.stored = block[..len].to_vec().into();
            }
        }
    }

    /// Changes the plain bytes, and leaves them compressed if they were.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<u8>)) {
        let was_compressed = self.is_compressed();
        if was_compressed {
            let mut plain = vec![0; self.len];
            decompress_into(&self.stored, &mut plain).expect("`compress` made this block");
            self.stored = plain.into();
        }
        change(Arc::make_mut(&mut self.stored));
        self.len = self.stored.len();
        if was_compressed {
            self.compress();
        }
    }
}

/// By checksum, which is many times faster than a general hasher.
impl Hash for Block {
    fn hash<H: Hasher>(&self, state: &mut H) {
        crc32fast::hash(&self.stored).hash(state);
    }
}
