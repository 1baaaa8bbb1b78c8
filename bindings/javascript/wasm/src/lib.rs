//! What the WebAssembly modules of the JavaScript package share. Each has these exports.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

pub mod cache;
pub mod protocol;
pub mod validation;
