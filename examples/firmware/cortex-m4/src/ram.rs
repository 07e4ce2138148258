//! The heap, and how much RAM has been needed so far.

use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use embedded_alloc::LlffHeap;

const HEAP_BYTES: usize = 1 << 20;

static mut ARENA: MaybeUninit<[u8; HEAP_BYTES]> = MaybeUninit::uninit();

#[global_allocator]
static HEAP: Heap = Heap { inner: LlffHeap::empty(), highest: AtomicUsize::new(0) };

/// A first-fit heap that notes the highest address it hands out. A heap that ended there would
/// have been enough, fragmentation included.
struct Heap {
    inner: LlffHeap,
    highest: AtomicUsize,
}

// SAFETY: both methods pass straight through to a sound allocator.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { self.inner.alloc(layout) };
        self.highest.fetch_max(block.addr() + layout.size().next_multiple_of(8), Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.inner.dealloc(block, layout) }
    }
}

pub fn start_heap() {
    // SAFETY: nothing else uses the arena, and `init` panics if it is called twice.
    unsafe { HEAP.inner.init((&raw mut ARENA).expose_provenance(), HEAP_BYTES) }
}

/// The most bytes of each kind in use at any time since reset.
pub struct Peak {
    pub statics: usize,
    pub heap: usize,
    pub stack: usize,
}

impl Peak {
    /// `uncounted` is the size of statics that stand in for hardware.
    pub fn measure(uncounted: usize) -> Self {
        unsafe extern "C" {
            static _ram_start: u32;
            static _stack_end: u32;
            static _stack_start: u32;
        }
        let (bottom, top) = ((&raw const _stack_end).addr(), (&raw const _stack_start).addr());
        let is_used = |&address: &usize| {
            // SAFETY: the address is an aligned one in the stack's RAM, which reset painted.
            let word =
                unsafe { core::ptr::with_exposed_provenance::<u32>(address).read_volatile() };
            word != cortex_m_rt::STACK_PAINT_VALUE
        };
        Self {
            statics: bottom - (&raw const _ram_start).addr() - HEAP_BYTES - uncounted,
            heap: HEAP.highest.load(Relaxed) - (&raw const ARENA).addr(),
            stack: top - (bottom..top).step_by(4).find(is_used).unwrap_or(top),
        }
    }

    pub fn total(&self) -> usize {
        self.statics + self.heap + self.stack
    }
}
