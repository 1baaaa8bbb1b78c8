//! `cargo test` is not optimised, so a long test runs a seeded sample of its inputs.
//! `.ci/run exhaustive` sets `URIGRAM_EXHAUSTIVE`, and runs them all.

#![allow(dead_code, reason = "each test program uses a part of it")]

/// The step between the inputs that run: `stride`, or 1 in an exhaustive run.
pub fn get_stride(stride: usize) -> usize {
    if std::env::var_os("URIGRAM_EXHAUSTIVE").is_some() { 1 } else { stride }
}

/// The size of a sample of `full_count` inputs.
pub fn scale_count(full_count: usize) -> usize {
    full_count.div_ceil(get_stride(20))
}
