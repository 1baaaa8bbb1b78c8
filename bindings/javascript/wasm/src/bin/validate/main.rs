//! The module of the entry point `urigram/validate`.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

#[path = "../formats/formats.rs"]
mod formats;
mod validation;

urigram_wasm::export_operations! { validation: find_rule; }

/// JavaScript calls only the exports.
fn main() {}
