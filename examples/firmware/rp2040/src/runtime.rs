//! The heap, and what a panic does.

use embedded_alloc::LlffHeap;

/// The top of RAM that is left to the stack.
const STACK_BYTES: usize = 24 * 1024;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// Gives the heap all the RAM between the statics and the stack.
///
/// # Safety
/// It must be called only once, before anything allocates.
pub unsafe fn start_heap() {
    unsafe extern "C" {
        static _stack_start: u32;
    }
    let start = cortex_m_rt::heap_start().expose_provenance();
    let end = (&raw const _stack_start).addr() - STACK_BYTES;
    // SAFETY: the linker puts nothing there, and the caller vouches for the rest.
    unsafe { HEAP.init(start, end - start) }
}

/// Faults, which halts the board where a debugger or the emulator can see it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
