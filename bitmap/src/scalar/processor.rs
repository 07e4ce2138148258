//! What differs between processors that have no vector unit.

/// Whether the compile target stores a word at any address in one instruction.
const IS_UNALIGNED: bool = !cfg!(any(
    target_arch = "riscv32",
    target_arch = "xtensa",
    // Of Arm's cores, those that lack atomics also lack unaligned access.
    all(target_arch = "arm", not(target_has_atomic = "32")),
));

/// The kind of processor that the kernels act for. It is a constant, except that tests can run a
/// Cortex-M0's kernels on any machine.
#[derive(Clone, Copy)]
pub(crate) struct Processor {
    #[cfg(feature = "testing")]
    is_unaligned: bool,
}

impl Processor {
    pub const NATIVE: Self = Self {
        #[cfg(feature = "testing")]
        is_unaligned: IS_UNALIGNED,
    };

    #[cfg(feature = "testing")]
    pub const ALIGNED: Self = Self { is_unaligned: false };

    /// Whether one instruction reverses the bytes of a word. Where none does, mirrored pixels are
    /// quicker to copy one at a time.
    pub const REVERSES_WORDS: bool = !cfg!(any(
        all(target_arch = "riscv32", not(target_feature = "zbb")),
        target_arch = "xtensa"
    ));

    /// Whether a store's offset from its register must be aligned and positive, as in Thumb-1.
    pub const HAS_FEW_OFFSETS: bool = cfg!(target_arch = "arm") && !IS_UNALIGNED;

    /// Whether one instruction stores a word at any address.
    #[inline(always)]
    pub fn stores_unaligned(self) -> bool {
        #[cfg(feature = "testing")]
        return self.is_unaligned;
        #[cfg(not(feature = "testing"))]
        return IS_UNALIGNED;
    }
}
