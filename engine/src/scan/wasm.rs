//! WebAssembly's 128-bit SIMD, which this module is only compiled with.

#![allow(unsafe_code)]

use core::arch::wasm32::*;

use super::kernel::Kernel;
use super::vector::{Doubled, Lanes, ROW_BITS, load_padded};

#[inline(never)]
pub(super) fn run_with_simd128<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    kernel.run(text, Doubled(Simd128))
}

#[derive(Clone, Copy)]
struct Simd128;

#[inline(always)]
fn to_vector(bytes: u128) -> v128 {
    u64x2(bytes as u64, (bytes >> 64) as u64)
}

#[cold]
#[inline(never)]
fn load_short_text(text: &[u8]) -> u128 {
    load_padded(text)
}

/// The entry of `table` for each lane of `indexes`.
#[inline(always)]
fn look_up(table: [u8; 16], indexes: v128) -> v128 {
    u8x16_swizzle(to_vector(u128::from_le_bytes(table)), indexes)
}

impl Lanes for Simd128 {
    const WIDTH: usize = 16;
    /// The bytes, and how many of them lie before the position asked for.
    type Window = (v128, usize);

    #[inline(always)]
    fn load_window(self, text: &[u8], offset: usize) -> Self::Window {
        let Some(last_start) = text.len().checked_sub(16) else {
            return (to_vector(load_short_text(text)), offset);
        };
        let start = offset.min(last_start);
        // SAFETY: 16 bytes follow `start`, and the load may be unaligned.
        (unsafe { v128_load(text.as_ptr().add(start).cast()) }, offset - start)
    }

    #[inline(always)]
    fn match_table(self, (bytes, skipped_count): Self::Window, table: &[u8; 16]) -> u64 {
        let bit = look_up(ROW_BITS, u8x16_shr(bytes, 4));
        let row = look_up(*table, v128_and(bytes, u8x16_splat(15)));
        u64::from(u8x16_bitmask(u8x16_ne(v128_and(row, bit), u8x16_splat(0)))) >> skipped_count
    }

    #[inline(always)]
    fn match_range(self, (bytes, skipped_count): Self::Window, first: u8, last: u8) -> u64 {
        let members = u8x16_le(u8x16_sub(bytes, u8x16_splat(first)), u8x16_splat(last - first));
        u64::from(u8x16_bitmask(members)) >> skipped_count
    }
}
