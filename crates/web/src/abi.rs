//! What the wasm exports. Text goes both ways through one buffer, so no bindings are needed:
//! `book/live/wasm.js` calls [`reserve`], writes a request there, calls [`respond`], and reads the
//! answer at [`address`].

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the buffer now is.
#[unsafe(no_mangle)]
extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Replaces the request in the buffer with its answer, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    let answer = crate::answer(&String::from_utf8_lossy(&BUFFER.take()));
    let length = answer.len();
    BUFFER.set(answer.into_bytes());
    length
}
