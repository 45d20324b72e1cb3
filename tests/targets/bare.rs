//! A start, a heap and an output for a program with no C library. QEMU serves its calls to Linux.

use alloc::alloc::{GlobalAlloc, Layout};
use core::arch::global_asm;
use core::fmt::{self, Write};
use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

// On both processors, Linux's `exit` is call 1 and its `write` is call 4.
#[cfg(target_arch = "arm")]
global_asm!(
    ".global _start, exit, write",
    ".thumb_func; _start: bl {main}",
    ".thumb_func; exit: movs r7, #1; svc 0",
    ".thumb_func; write: push {{r7, lr}}; movs r7, #4; svc 0; pop {{r7, pc}}",
    main = sym main,
);

#[cfg(target_arch = "powerpc")]
global_asm!(
    ".global _start, exit, write",
    "_start: stwu 1, -16(1); bl {main}",
    "exit: li 0, 1; sc",
    "write: li 0, 4; sc; blr",
    main = sym main,
);

unsafe extern "C" {
    safe fn exit(status: i32) -> !;
    safe fn write(descriptor: i32, start: *const u8, length: usize) -> isize;
}

struct File(i32);

const STDOUT: i32 = 1;
const STDERR: i32 = 2;

impl Write for File {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let written = write(self.0, text.as_ptr(), text.len());
        if usize::try_from(written) == Ok(text.len()) { Ok(()) } else { Err(fmt::Error) }
    }
}

extern "C" fn main() -> ! {
    exit(File(STDOUT).write_str(&crate::answers::all()).is_err().into())
}

#[panic_handler]
fn report(panic: &core::panic::PanicInfo<'_>) -> ! {
    let _ = writeln!(File(STDERR), "{panic}");
    exit(1)
}

const HEAP_BYTES: usize = 32 << 20;

static mut HEAP: [u8; HEAP_BYTES] = [0; HEAP_BYTES];

/// Hands out `HEAP` from its start, and takes nothing back.
struct Bump {
    used: AtomicUsize,
}

#[global_allocator]
static ALLOCATOR: Bump = Bump { used: AtomicUsize::new(0) };

// SAFETY: there is one thread, and each block is aligned, lies within `HEAP` and follows all earlier ones.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let heap = (&raw mut HEAP).cast::<u8>();
        let start = (heap.addr() + self.used.load(Relaxed)).next_multiple_of(layout.align()) - heap.addr();
        if start + layout.size() > HEAP_BYTES {
            return ptr::null_mut();
        }
        self.used.store(start + layout.size(), Relaxed);
        heap.wrapping_add(start)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
