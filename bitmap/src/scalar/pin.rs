//! Keeps the compiler from rearranging a kernel's pointers.
//!
//! Left to itself, LLVM recasts a loop over two pointers as bases and offsets, and moves what the
//! arms of a `match` have in common out of them. Both need more registers than a Cortex-M0+ has.

#![cfg_attr(
    any(target_arch = "arm", target_arch = "riscv32"),
    expect(unsafe_code, reason = "see above")
)]

/// A raw pointer to bytes.
pub(super) trait Pointer: Copy {
    /// The same pointer, in a register, with nothing known about its value.
    fn pinned<const TAG: usize>(self) -> Self;
}

macro_rules! impl_pointer {
    ($($pointer:ty),*) => {$(
        impl Pointer for $pointer {
            #[inline(always)]
            fn pinned<const TAG: usize>(self) -> Self {
                #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
                // SAFETY: the template has no instructions, so the pointer comes back as it went in.
                return unsafe {
                    let mut pointer = self;
                    core::arch::asm!(
                        "/* {} {} */",
                        inout(reg) pointer,
                        const TAG,
                        options(readonly, nostack, preserves_flags),
                    );
                    pointer
                };
                #[cfg(not(any(target_arch = "arm", target_arch = "riscv32")))]
                return self;
            }
        }
    )*};
}
impl_pointer!(*const u8, *mut u8);

/// Hides a pointer's value from the compiler, at no cost. Pins whose tags differ are never merged.
#[inline(always)]
pub(super) fn pin<const TAG: usize, P: Pointer>(pointer: &mut P) {
    *pointer = pointer.pinned::<TAG>();
}
