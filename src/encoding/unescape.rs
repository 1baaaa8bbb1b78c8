//! The one loop that replaces escapes with their bytes.

#![allow(unsafe_code)]

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use urigram_engine::{CharSet, vectorized};

/// Copying a fixed size is much faster than a call to `memmove`.
const CHUNK_SIZE: usize = 32;

/// The value of each hex digit, and `u16::MAX` for any other byte.
static DIGIT_VALUES: [u16; 256] = {
    let (mut values, mut index) = ([u16::MAX; 256], 0);
    while index < values.len() {
        if let Some(value) = (index as u8 as char).to_digit(16) {
            values[index] = value as u16;
        }
        index += 1;
    }
    values
};

/// The value of two hex digits, or a value above 255 for other bytes.
#[inline(always)]
fn parse_hex_pair(high: u8, low: u8) -> u16 {
    DIGIT_VALUES[usize::from(high)] << 4 | DIGIT_VALUES[usize::from(low)]
}

/// The value of two hex digits.
#[inline(always)]
pub(crate) fn decode_hex_pair(high: u8, low: u8) -> u8 {
    parse_hex_pair(high, low) as u8
}

/// The bytes that a `str` decodes to.
pub(super) struct Unescaped {
    bytes: Vec<u8>,
    has_only_ascii_escapes: bool,
}

impl Unescaped {
    /// Decodes the members of `special`, which are `%` and perhaps `+`. The first is at `first`.
    ///
    /// The error is the offset of a malformed escape.
    #[inline(always)]
    pub fn new(text: &str, first: usize, special: &'static CharSet) -> Result<Self, usize> {
        unescape(text.as_bytes(), first, special)
    }

    #[inline(always)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Checking all of the bytes would make decoding about a seventh slower.
    #[inline(always)]
    pub fn into_string(self) -> Option<String> {
        if !self.has_only_ascii_escapes {
            return String::from_utf8(self.bytes).ok();
        }
        debug_assert!(str::from_utf8(&self.bytes).is_ok());
        // SAFETY: the bytes are those of a `str` in which some ASCII was replaced by other ASCII.
        Some(unsafe { String::from_utf8_unchecked(self.bytes) })
    }
}

vectorized! {
    /// Decodes a copy of `text` in place. The copy starts one chunk after the output, and has one
    /// after it, so that a whole chunk can be moved from any offset.
    fn unescape<'a>(text, first: usize, special: &'static CharSet) -> Result<Unescaped, usize> = |scanner: S| {
        let mut bytes = Vec::with_capacity(text.len() + 2 * CHUNK_SIZE);
        bytes.extend_from_slice(&[0; CHUNK_SIZE]);
        bytes.extend_from_slice(text);
        bytes.extend_from_slice(&[0; CHUNK_SIZE]);
        let buffer = &mut bytes[..];

        let (mut start, mut consumed, mut length, mut all_bits) = (first, 0, 0, 0);
        while start < text.len() {
            let mut mask = scanner.compute_member_mask(special, text, start);
            while mask != 0 {
                let offset = start + mask.trailing_zeros() as usize;
                let (value, escape_length) = match buffer[CHUNK_SIZE + offset..][..3] {
                    [b'%', high, low] => (parse_hex_pair(high, low), 3),
                    _ => (b' '.into(), 1),
                };
                let Ok(byte) = u8::try_from(value) else { return Err(offset) };
                length = move_run(buffer, consumed..offset, length);
                buffer[length] = byte;
                (consumed, length, all_bits) = (offset + escape_length, length + 1, all_bits | byte);
                mask &= mask - 1;
            }
            start += S::WIDTH;
        }
        length = move_run(buffer, consumed..text.len(), length);
        bytes.truncate(length);
        Ok(Unescaped { bytes, has_only_ascii_escapes: all_bits.is_ascii() })
    }
}

/// Appends `run`, a range of the text, to the output of `length` bytes, and returns the new length.
#[inline(always)]
fn move_run(buffer: &mut [u8], run: Range<usize>, length: usize) -> usize {
    let mut moved = 0;
    loop {
        let source = CHUNK_SIZE + run.start + moved;
        buffer.copy_within(source..source + CHUNK_SIZE, length + moved);
        moved += CHUNK_SIZE;
        if run.start + moved >= run.end {
            return length + (run.end - run.start);
        }
    }
}
