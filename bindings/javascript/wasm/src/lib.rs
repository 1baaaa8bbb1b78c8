//! What the WebAssembly modules of the JavaScript package share. Each has these exports.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

// A module imports only from the groups above its own.
pub mod cache;
pub mod exception;
pub mod operands;
pub mod response;

pub mod protocol;
pub mod tree;
