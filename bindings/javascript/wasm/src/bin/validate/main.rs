//! The module of the entry point `urigram/validate`, which has only the shared exports.

use urigram_wasm as _;

/// JavaScript calls only the exports.
fn main() {}
