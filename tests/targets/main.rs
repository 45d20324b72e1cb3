//! Prints what the library answers for some small puzzles. `.ci/targets` compares each target's text with the host's.

#![cfg_attr(not(feature = "std"), no_std, no_main)]
#![cfg_attr(target_arch = "powerpc", feature(asm_experimental_arch))]

extern crate alloc;

mod answers;
#[cfg(not(feature = "std"))]
mod bare;
mod puzzles;

#[cfg(all(feature = "std", not(target_family = "wasm")))]
fn main() {
    print!("{}", answers::all());
}

#[cfg(all(feature = "std", target_family = "wasm"))]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn write(start: *const u8, length: usize);
    }

    let text = answers::all();
    write(text.as_ptr(), text.len());
}
