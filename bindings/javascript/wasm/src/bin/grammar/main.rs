//! The module of the entry point `urigram/grammar`.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

mod description;
mod exception;
mod request;
mod rule;
mod source;

urigram_wasm::export_operations! { request: run_request; }

/// JavaScript calls only the exports.
fn main() {}
