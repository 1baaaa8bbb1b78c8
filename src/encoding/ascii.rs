//! A buffer that can hold only ASCII, and so becomes a string with no check.

#![allow(unsafe_code)]

use alloc::string::String;
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Ascii(Vec<u8>);

impl Ascii {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Appends the first `length` of `bytes`, without their high bits. Copying a fixed size and
    /// truncating is much faster than a call to `memcpy`.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, mut bytes: [u8; N], length: usize) {
        for byte in &mut bytes {
            *byte &= 0x7F;
        }
        let end = self.0.len() + length.min(N);
        self.0.extend_from_slice(&bytes);
        self.0.truncate(end);
    }

    /// Checking for UTF-8 here would take a quarter of the time that encoding a link does.
    #[inline]
    pub fn into_string(self) -> String {
        // SAFETY: only `push` adds bytes, and it clears their high bits.
        unsafe { String::from_utf8_unchecked(self.0) }
    }
}
