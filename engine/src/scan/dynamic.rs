//! Scans that select the instruction set on each call.

use super::kernel::Scan;
use super::scalar::Scalar;
use crate::char_set::CharSet;

/// Selects the instruction set for each run, so that the code which uses it is compiled once.
#[derive(Clone, Copy, Debug)]
pub struct DynamicScanner;

impl Scan for DynamicScanner {
    const WIDTH: usize = Scalar::WIDTH;

    #[inline]
    fn find_run_end(self, set: &CharSet, text: &[u8], offset: usize) -> usize {
        offset + set.find_run_length(&text[offset..])
    }

    #[inline]
    fn compute_member_mask(self, set: &CharSet, text: &[u8], offset: usize) -> u64 {
        Scalar.compute_member_mask(set, text, offset)
    }
}

impl CharSet {
    /// The length of the run of members that `text` starts with.
    pub fn find_run_length(&self, text: &[u8]) -> usize {
        // Most runs have only members of one byte, whose kernel starts sooner.
        let length = match text.first() {
            Some(&first) if self.may_start_long_member(first) => 0,
            _ => find_ascii_run_length(text, self),
        };
        match text.get(length) {
            Some(&next) if self.may_start_long_member(next) => {
                length + find_run_length(&text[length..], self)
            }
            _ => length,
        }
    }

    /// Like [`find_run_length`](Self::find_run_length), for a run that is long or has escapes.
    #[inline(always)]
    pub(super) fn find_long_run_length(&self, text: &[u8]) -> usize {
        if self.has_escapes || self.exceeds_ascii() {
            find_run_length(text, self)
        } else {
            find_ascii_run_length(text, self)
        }
    }

    /// The length of the run of ASCII members that `text` starts with. An escape ends it.
    #[inline]
    pub fn find_ascii_run_length(&self, text: &[u8]) -> usize {
        find_ascii_run_length(text, self)
    }

    /// The offset of the first ASCII member in `text`.
    pub fn find_first(&self, text: &[u8]) -> Option<usize> {
        find_first(text, self)
    }
}

crate::vectorized! {
    fn find_ascii_run_length<'a>(text, set: &'a CharSet) -> usize = |scanner: S| {
        let mut offset = 0;
        loop {
            match scanner.compute_member_mask(set, text, offset).trailing_ones() as usize {
                length if length < S::WIDTH => return offset + length,
                _ => offset += S::WIDTH,
            }
        }
    }
}

crate::vectorized! {
    fn find_run_length<'a>(text, set: &'a CharSet) -> usize = |scanner: S| {
        scanner.find_run_end(set, text, 0)
    }
}

crate::vectorized! {
    fn find_first<'a>(text, set: &'a CharSet) -> Option<usize> = |scanner: S| {
        scanner.find_member(set, text, 0)
    }
}
