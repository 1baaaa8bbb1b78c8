//! The module of the entry point `urigram/formats`.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

mod formats;

/// JavaScript calls only the exports.
fn main() {}
