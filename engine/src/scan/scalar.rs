//! The scanner without SIMD, which the others are tested against.

use super::kernel::Scan;
use crate::char_set::CharSet;

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Scan for Scalar {
    const WIDTH: usize = 32;

    #[inline]
    fn find_run_end(self, set: &CharSet, text: &[u8], mut offset: usize) -> usize {
        while let Some(length) = text.get(offset..).and_then(|rest| set.match_first_char(rest)) {
            offset += length;
        }
        offset
    }

    #[inline]
    fn compute_member_mask(self, set: &CharSet, text: &[u8], offset: usize) -> u64 {
        let window = text.iter().skip(offset).take(Self::WIDTH);
        window.rev().fold(0, |mask, &byte| mask << 1 | u64::from(set.contains_byte(byte)))
    }
}
