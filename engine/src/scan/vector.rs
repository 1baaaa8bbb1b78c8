//! The SIMD scan, written once over the few operations that each instruction set provides.

use super::cached::CachedScanner;
use super::kernel::{Scan, TextParser};
use super::scalar::Scalar;
use crate::char_set::CharSet;

/// Tests on a window of bytes. Each gives one bit for each byte, and reads NUL or gives zeros past the text's end.
pub(super) trait Lanes: Copy {
    const WIDTH: usize;
    type Window: Copy;

    /// The bytes from `offset` on. `offset` is at most the text's length.
    fn load_window(self, text: &[u8], offset: usize) -> Self::Window;
    /// The bytes in the set with this nibble table.
    fn match_table(self, window: Self::Window, table: &[u8; 16]) -> u64;
    /// The bytes from `first` to `last`, where `first` is not NUL.
    fn match_range(self, window: Self::Window, first: u8, last: u8) -> u64;

    /// The first `WIDTH` bytes of `text`, which has at least that many.
    #[inline(always)]
    fn load_full_window(self, text: &[u8]) -> Self::Window {
        self.load_window(&text[..Self::WIDTH], 0)
    }

    /// The bytes that equal `byte`, which is not NUL.
    #[inline(always)]
    fn match_byte(self, window: Self::Window, byte: u8) -> u64 {
        self.match_range(window, byte, byte)
    }
}

/// The bit of a row that each high nibble selects. Bytes above ASCII select none.
pub(super) const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// Whether the masks below are exact for `set`. They read the padding after the text as NUL, and
/// mark only the `%` of an escape, so they need a set without NUL whose escapes' digits are members.
#[inline]
pub(super) fn is_vectorizable(set: &CharSet) -> bool {
    !set.contains_byte(0) && (!set.has_escapes || set.includes_ascii_and_escapes(&CharSet::HEX))
}

/// The `%` of each escape in `window`. The last two bytes cannot have one, since it would end in the
/// next window.
#[inline(always)]
fn compute_escape_mask<L: Lanes>(lanes: L, window: L::Window) -> u64 {
    let hex = lanes.match_table(window, &CharSet::HEX.ascii.0);
    lanes.match_byte(window, b'%') & hex >> 1 & hex >> 2
}

/// The bytes of `window` that belong to members of `set`, other than escapes and rare characters.
#[inline(always)]
pub(super) fn compute_unescaped_mask<L: Lanes>(lanes: L, set: &CharSet, window: L::Window) -> u64 {
    let mut mask = lanes.match_table(window, &set.ascii.0);
    if set.has_common_utf8 {
        let continuations = lanes.match_range(window, 0x80, 0xBF);
        let pairs = lanes.match_range(window, 0xC3, 0xDF) & continuations >> 1;
        let triples =
            lanes.match_range(window, 0xE1, 0xEC) & continuations >> 1 & continuations >> 2;
        mask |= pairs | pairs << 1 | triples | triples << 1 | triples << 2;
    }
    mask
}

impl<L: Lanes> Scan for L {
    const WIDTH: usize = L::WIDTH;

    #[inline(always)]
    fn run_parser<'a, P: TextParser<'a>>(self, text: &'a str, parser: P) -> P::Output {
        // In each copy, the compiler removes the tests that the length decides.
        if P::IS_SPECIALIZED && text.len() < L::WIDTH {
            return parser.run_inlined(
                text,
                CachedScanner::new(self, &self.load_window(text.as_bytes(), 0)),
            );
        }
        parser.run_inlined(text, CachedScanner::new(self, &self.load_window(text.as_bytes(), 0)))
    }

    #[inline(always)]
    fn find_run_end(self, set: &CharSet, text: &[u8], mut offset: usize) -> usize {
        if !is_vectorizable(set) {
            return Scalar.find_run_end(set, text, offset);
        }
        let (table, escape_bits) = (&set.ascii.0, if set.has_escapes { u64::MAX } else { 0 });
        // The digits of an escape are members, so a window may start with one. A fixed stride lets
        // each load start before the last result is known.
        loop {
            let window = self.load_window(text, offset);
            let mask =
                self.match_table(window, table) | compute_escape_mask(self, window) & escape_bits;
            if (mask.trailing_ones() as usize) < L::WIDTH - 2 {
                offset += mask.trailing_ones() as usize;
                break;
            }
            offset += L::WIDTH - 2;
        }
        // UTF-8 needs further tests, and a window that starts with a whole character.
        if !set.exceeds_ascii() || text.get(offset).is_none_or(u8::is_ascii) {
            return offset;
        }
        loop {
            let window = self.load_window(text, offset);
            let mask = compute_unescaped_mask(self, set, window)
                | compute_escape_mask(self, window) & escape_bits;
            let length = mask.trailing_ones() as usize;
            offset += length;
            if length < L::WIDTH - 2 {
                match set.match_first_char(&text[offset..]) {
                    Some(length) => offset += length,
                    None => return offset,
                }
            }
        }
    }

    #[inline(always)]
    fn compute_member_mask(self, set: &CharSet, text: &[u8], offset: usize) -> u64 {
        let mask = self.match_table(self.load_window(text, offset), &set.ascii.0);
        match set.contains_byte(0) {
            true => mask & !u64::MAX.unbounded_shl((text.len() - offset).min(64) as u32),
            false => mask,
        }
    }

    #[inline(always)]
    fn compute_member_masks<const N: usize>(
        self,
        sets: [&CharSet; N],
        text: &[u8],
        offset: usize,
    ) -> [u64; N] {
        let (window, mut masks, mut index) = (self.load_window(text, offset), [0; N], 0);
        while index < N {
            masks[index] = match sets[index].get_only_byte() {
                _ if sets[index].contains_byte(0) => {
                    self.compute_member_mask(sets[index], text, offset)
                }
                Some(byte) => self.match_byte(window, byte),
                None => self.match_table(window, &sets[index].ascii.0),
            };
            index += 1;
        }
        masks
    }
}

/// Two windows side by side, as one of twice the width.
#[derive(Clone, Copy)]
pub(super) struct Doubled<L>(pub L);

impl<L: Lanes> Lanes for Doubled<L> {
    const WIDTH: usize = 2 * L::WIDTH;
    type Window = (L::Window, L::Window);

    #[inline(always)]
    fn load_window(self, text: &[u8], offset: usize) -> Self::Window {
        (
            self.0.load_window(text, offset),
            self.0.load_window(text, text.len().min(offset + L::WIDTH)),
        )
    }

    #[inline(always)]
    fn match_table(self, (low, high): Self::Window, table: &[u8; 16]) -> u64 {
        self.0.match_table(low, table) | self.0.match_table(high, table) << L::WIDTH
    }

    #[inline(always)]
    fn match_range(self, (low, high): Self::Window, first: u8, last: u8) -> u64 {
        self.0.match_range(low, first, last) | self.0.match_range(high, first, last) << L::WIDTH
    }
}

/// Up to 16 bytes as a little-endian number, read without a loop or a copy in memory.
#[inline(always)]
pub(super) fn load_padded(text: &[u8]) -> u128 {
    let length = text.len();
    if let Some(all) = text.first_chunk() {
        u128::from_le_bytes(*all)
    } else if let (Some(first), Some(last)) = (text.first_chunk(), text.last_chunk()) {
        let high = u64::from_le_bytes(*last) >> 8 >> (8 * (15 - length));
        u128::from(u64::from_le_bytes(*first)) | u128::from(high) << 64
    } else if let (Some(first), Some(last)) = (text.first_chunk(), text.last_chunk()) {
        let high = u64::from(u32::from_le_bytes(*last)) << (8 * (length - 4));
        u128::from(u64::from(u32::from_le_bytes(*first)) | high)
    } else if length > 0 {
        let byte = |offset: usize| u32::from(text[offset]) << (8 * offset);
        u128::from(byte(0) | byte(length / 2) | byte(length - 1))
    } else {
        0
    }
}
