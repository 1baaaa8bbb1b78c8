//! Finds where a run of a character set ends, many bytes at a time.
//!
//! Rules use the scan by themselves. [`CharSet::find_run_length`](crate::CharSet::find_run_length)
//! and [`CharSet::find_first`](crate::CharSet::find_first) offer it to other code. Every instruction
//! set gives the same results.

#[allow(dead_code, reason = "each target uses only some of it")]
mod cached;
pub(crate) mod dispatch;
mod dynamic;
pub(crate) mod kernel;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod scalar;
#[cfg(test)]
mod tests;
#[allow(dead_code, reason = "each target uses only some of it")]
mod vector;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

pub use dispatch::Scanner;
#[doc(hidden)]
pub use dynamic::DynamicScanner;
#[doc(hidden)]
pub use kernel::Scan;
pub(crate) use kernel::{DelimitedSet, TextParser};
