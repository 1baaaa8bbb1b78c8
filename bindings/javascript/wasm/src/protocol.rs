//! The calling convention of the WebAssembly modules. `src/instance.ts` is its other side.
//!
//! JavaScript encodes one string into the input buffer, and passes its length to an export. For
//! validation and parsing, that string is the text itself. Any other export is an *operation*, which
//! reads [`Operands`] and returns a [`Response`]. The module owns the memory of both, so callers
//! free nothing.

use std::cell::RefCell;

use serde::Serialize;

use crate::operands::Operands;
use crate::response::{Header, Response, clear_response, serialize_value, store_response};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Replaces the input buffer with one of `length` bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn allocate_input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        // Free the old buffer first, so that the new one can reuse its memory.
        *input = Vec::new();
        *input = vec![0; length];
        input.as_mut_ptr()
    })
}

/// Calls `read` with the first `length` bytes of the input buffer.
///
/// # Safety
///
/// Those bytes must be UTF-8.
#[inline]
pub unsafe fn read_input<T>(length: usize, read: impl FnOnce(&str) -> T) -> T {
    // SAFETY: the caller guarantees the encoding.
    INPUT.with_borrow(|input| read(unsafe { str::from_utf8_unchecked(&input[..length]) }))
}

/// Runs `operation` on the operands in the input buffer, whose text has `length` bytes and
/// `unit_count` UTF-16 code units. Returns the address of the response's header.
///
/// # Safety
///
/// The first `length` bytes of the input buffer must be UTF-8.
#[inline(never)]
pub unsafe fn run_operation<E: Serialize>(
    length: usize,
    unit_count: usize,
    operation: for<'a> fn(&mut Operands<'a>) -> Result<Response<'a>, E>,
) -> *const Header {
    // This call can then reuse the memory of the last response.
    clear_response();
    INPUT.with_borrow(|input| {
        let (text, words) = input.split_at(length);
        // SAFETY: the caller guarantees the encoding.
        let text = unsafe { str::from_utf8_unchecked(text) };
        let is_ascii = length == unit_count;
        let result = operation(&mut Operands::new(text, words, is_ascii));
        store_response(result.map_err(serialize_value), is_ascii.then_some(text))
    })
}

/// Exports each listed function of each module as an operation, under its own name.
#[macro_export]
macro_rules! export_operations {
    ($($module:ident: $($name:ident),+;)+) => {$($(
        const _: () = {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name(
                length: usize,
                unit_count: usize,
            ) -> *const $crate::response::Header {
                // SAFETY: `Instance.runOperation` has encoded `length` bytes of UTF-8.
                unsafe { $crate::protocol::run_operation(length, unit_count, $module::$name) }
            }
        };
    )+)+};
}
