//! The boundary with the script. The script writes into one buffer and reads from it, so nothing here
//! follows a pointer.

#![expect(unsafe_code, reason = "to name an export or an import counts as unsafe")]

use std::cell::RefCell;

use crate::page::Page;
use crate::requests::answer;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The script's `performance.now()`, in milliseconds.
    safe fn now() -> f64;
}

/// Makes room for a request, and says where to write it: its JSON, and then any other bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u8 {
    BUFFER.set(vec![0; bytes]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers that request, and says where the answer is: the lengths of its JSON and of its other
/// bytes, as 32 bits each, and then both.
#[unsafe(no_mangle)]
extern "C" fn call(json_bytes: usize) -> *const u8 {
    let request = BUFFER.take();
    let (json, bytes) = request.split_at(json_bytes);
    let clock = || now() as u64;
    let (json, bytes) = PAGE.with_borrow_mut(|page| answer(page, clock, json, bytes));
    let lengths = [&json, &bytes].map(|part| (part.len() as u32).to_le_bytes());
    BUFFER.set([lengths.as_flattened(), &json, &bytes].concat());
    BUFFER.with_borrow(Vec::as_ptr)
}
