//! The module of the entry point `urigram`.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

mod components;
mod policy;
mod request;
mod template;

use urigram_wasm::protocol::serve_request;

/// JavaScript calls only the exports.
fn main() {}

/// Runs a [`request::Request`].
#[unsafe(no_mangle)]
pub extern "C" fn run_request(length: usize) -> isize {
    serve_request(length, request::run_request)
}
