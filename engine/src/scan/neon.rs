//! NEON, which this module is only compiled with.

#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::mem::transmute;

use super::kernel::Kernel;
use super::vector::{Doubled, Lanes, ROW_BITS, load_padded};

pub(super) fn run_with_neon<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    kernel.run(text, Doubled(Neon))
}

#[derive(Clone, Copy)]
struct Neon;

#[inline(always)]
fn to_vector(bytes: [u8; 16]) -> uint8x16_t {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(bytes) }
}

/// One bit for each lane of a comparison.
#[inline(always)]
fn to_mask(lanes: uint8x16_t) -> u64 {
    const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    // SAFETY: the target has NEON.
    unsafe {
        let weighted = vandq_u8(lanes, to_vector(WEIGHTS));
        let paired = vzip1q_u8(weighted, vextq_u8(weighted, weighted, 8));
        u64::from(vaddvq_u16(vreinterpretq_u16_u8(paired)))
    }
}

impl Lanes for Neon {
    const WIDTH: usize = 16;
    /// The bytes, and how many of them lie before the position asked for.
    type Window = (uint8x16_t, usize);

    #[inline(always)]
    fn load_window(self, text: &[u8], offset: usize) -> Self::Window {
        let start = offset.min(text.len().saturating_sub(16));
        (to_vector(load_padded(&text[start..]).to_le_bytes()), offset - start)
    }

    #[inline(always)]
    fn match_table(self, (bytes, skipped_count): Self::Window, table: &[u8; 16]) -> u64 {
        // SAFETY: the target has NEON.
        let member_mask = unsafe {
            let bit = vqtbl1q_u8(to_vector(ROW_BITS), vshrq_n_u8(bytes, 4));
            vtstq_u8(vqtbl1q_u8(to_vector(*table), vandq_u8(bytes, vdupq_n_u8(15))), bit)
        };
        to_mask(member_mask) >> skipped_count
    }

    #[inline(always)]
    fn match_range(self, (bytes, skipped_count): Self::Window, first: u8, last: u8) -> u64 {
        // SAFETY: the target has NEON.
        let member_mask =
            unsafe { vcleq_u8(vsubq_u8(bytes, vdupq_n_u8(first)), vdupq_n_u8(last - first)) };
        to_mask(member_mask) >> skipped_count
    }
}
