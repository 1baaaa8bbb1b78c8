//! The scanner that rules are inlined with.

use core::hint::select_unpredictable;

use super::dynamic::DynamicScanner;
use super::kernel::{DelimitedSet, Scan};
use super::scalar::Scalar;
use super::vector::{Lanes, compute_unescaped_mask, is_vectorizable};
use crate::char_set::CharSet;

/// Tests windows at fixed offsets, where most runs end. Each window is loaded once for all runs, no
/// test waits for the end of the previous run, and a run is a shift and a count.
#[derive(Clone, Copy)]
pub(super) struct CachedScanner<'w, L: Lanes> {
    lanes: L,
    /// Every step of a parse copies the scanner, and a reference is quicker to compile and to copy.
    first_window: &'w L::Window,
}

/// How far the fixed windows show a run to reach.
#[derive(Clone, Copy)]
struct Stop {
    offset: usize,
    /// The end of the windows, after which the run may continue.
    limit: usize,
}

impl Stop {
    /// Whether the run of `set` may continue, with a member that the masks did not cover.
    #[inline(always)]
    fn may_continue(self, set: &CharSet, text: &[u8]) -> bool {
        text.get(self.offset)
            .is_some_and(|&next| self.offset >= self.limit || set.may_start_long_member(next))
    }
}

impl<'w, L: Lanes> CachedScanner<'w, L> {
    #[inline(always)]
    pub fn new(lanes: L, first_window: &'w L::Window) -> Self {
        Self { lanes, first_window }
    }

    /// Skips the bytes from `offset` on that `compute_mask` selects, in the first window.
    #[inline(always)]
    fn scan_one_window(
        self,
        text: &[u8],
        offset: usize,
        compute_mask: impl Fn(L::Window) -> u64,
    ) -> Stop {
        // A run that starts after the window stops at once. In short text, none can.
        let is_in_window = text.len() < L::WIDTH || offset < L::WIDTH;
        let offset = if is_in_window {
            find_zero_bit(compute_mask(*self.first_window), offset)
        } else {
            offset
        };
        Stop { offset, limit: L::WIDTH }
    }

    /// The same in the first two windows, with no branch on which of them the run ends in.
    #[inline(always)]
    fn scan_two_windows(
        self,
        text: &[u8],
        offset: usize,
        compute_mask: impl Fn(L::Window) -> u64 + Copy,
    ) -> Stop {
        let first = self.scan_one_window(text, offset, compute_mask);
        let Some(last_start) = text.len().checked_sub(L::WIDTH) else { return first };
        // The windows overlap, so that each UTF-8 character is whole in one.
        let start = last_start.min(L::WIDTH - 2);
        let mask = compute_mask(self.lanes.load_full_window(&text[start..]));
        let index = first.offset.wrapping_sub(start);
        let offset = select_unpredictable(
            index < L::WIDTH,
            start + find_zero_bit(mask, index),
            first.offset,
        );
        Stop { offset, limit: start + L::WIDTH }
    }
}

/// The first bit of `mask` from `index` on that is zero, or else 64. `index` is taken modulo 64.
#[inline(always)]
fn find_zero_bit(mask: u64, index: usize) -> usize {
    (!mask & u64::MAX << (index % 64)).trailing_zeros() as usize
}

impl<L: Lanes> Scan for CachedScanner<'_, L> {
    const INLINES_RULES: bool = true;
    const WIDTH: usize = L::WIDTH;

    #[inline(always)]
    fn find_run_end(self, set: &CharSet, text: &[u8], offset: usize) -> usize {
        if !is_vectorizable(set) {
            return Scalar.find_run_end(set, text, offset);
        }
        // A run that stops at "/" is usually short, and ASCII.
        let stop = match set.contains_byte(b'/') {
            true => self.scan_two_windows(
                text,
                offset,
                #[inline(always)]
                |window| compute_unescaped_mask(self.lanes, set, window),
            ),
            false => self.scan_one_window(
                text,
                offset,
                #[inline(always)]
                |window| self.lanes.match_table(window, &set.ascii.0),
            ),
        };
        if stop.may_continue(set, text) {
            continue_run(set, text, stop.offset)
        } else {
            stop.offset
        }
    }

    #[inline(always)]
    fn find_split_run_ends(
        self,
        sets: &DelimitedSet,
        text: &[u8],
        offset: usize,
    ) -> (usize, usize) {
        let (set, delimiter) = (&sets.with_delimiter, sets.delimiter);
        if !is_vectorizable(set) {
            return Scalar.find_split_run_ends(sets, text, offset);
        }
        let stop = self.scan_two_windows(
            text,
            offset,
            #[inline(always)]
            |window| compute_unescaped_mask(self.lanes, set, window),
        );
        let split = self.scan_two_windows(
            text,
            offset,
            #[inline(always)]
            |window| self.lanes.match_byte(window, delimiter) ^ u64::MAX >> (64 - L::WIDTH),
        );
        let split = split.offset.min(stop.offset);
        if stop.may_continue(set, text) {
            continue_split_run(sets, text, split, stop.offset)
        } else {
            (split, stop.offset)
        }
    }

    #[inline(always)]
    fn compute_member_mask(self, set: &CharSet, text: &[u8], offset: usize) -> u64 {
        self.lanes.compute_member_mask(set, text, offset)
    }
}

#[cold]
#[inline(never)]
fn continue_run(set: &CharSet, text: &[u8], offset: usize) -> usize {
    offset + set.find_long_run_length(&text[offset..])
}

/// Continues at `offset`. `split` is the offset of the delimiter, or equals `offset` if none was found.
#[cold]
#[inline(never)]
fn continue_split_run(
    sets: &DelimitedSet,
    text: &[u8],
    split: usize,
    offset: usize,
) -> (usize, usize) {
    match split < offset {
        true => (split, DynamicScanner.find_run_end(&sets.with_delimiter, text, offset)),
        false => DynamicScanner.find_split_run_ends(sets, text, offset),
    }
}
