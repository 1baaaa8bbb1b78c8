//! Appending ASCII to a string. Checking for UTF-8 would take a quarter of the time that encoding a link does.

#![allow(unsafe_code)]

use alloc::string::String;
use core::mem::MaybeUninit;

/// Up to three characters in the low bytes, and their count in the high byte.
pub(super) type Packed = u32;

const ASCII_MASK: u32 = u32::from_le_bytes([0x7F; 4]);

/// Writes to the spare capacity of a string. Unlike the string's length, `length` stays in a register.
pub(super) struct AsciiWriter<'a> {
    spare: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl AsciiWriter<'_> {
    /// Appends the first `length` of `bytes`, without their high bits. It needs room for all `N`,
    /// since copying a fixed size is much faster than a call to `memcpy`.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, mut bytes: [u8; N], length: usize) {
        for byte in &mut bytes {
            *byte &= 0x7F;
        }
        self.spare[self.length..self.length + N].write_copy_of_slice(&bytes);
        self.length += length.min(N);
    }

    /// Appends `characters`, without their high bits. It needs room for four bytes.
    #[inline(always)]
    pub fn push_packed(&mut self, characters: Packed) {
        let bytes = (characters & ASCII_MASK).to_le_bytes();
        self.spare[self.length..self.length + 4].write_copy_of_slice(&bytes);
        self.length += (characters >> 24) as usize & 3;
    }
}

/// Appends what `write` pushes, for which it has `capacity` bytes of room.
#[inline(always)]
pub(super) fn append_ascii(
    output: &mut String,
    capacity: usize,
    write: impl FnOnce(&mut AsciiWriter<'_>),
) {
    output.reserve(capacity);
    // SAFETY: only the writer adds bytes, and it clears their high bits.
    let bytes = unsafe { output.as_mut_vec() };
    let old_length = bytes.len();
    let mut writer = AsciiWriter { spare: bytes.spare_capacity_mut(), length: 0 };
    write(&mut writer);
    let new_length = old_length + writer.length;
    // SAFETY: the writer has initialised the first `length` bytes of the spare capacity.
    unsafe { bytes.set_len(new_length) }
}
