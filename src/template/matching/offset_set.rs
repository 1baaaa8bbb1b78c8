//! A set of offsets in a sequence of tokens.

use alloc::vec;
use alloc::vec::Vec;

use super::token::Token;

/// One bit for each offset.
#[derive(Clone)]
pub(super) struct OffsetSet(Vec<u64>);

impl OffsetSet {
    #[inline]
    pub fn new(max_offset: usize) -> Self {
        Self(vec![0; max_offset / 64 + 1])
    }

    #[inline]
    pub fn insert(&mut self, offset: usize) {
        self.0[offset / 64] |= 1 << (offset % 64);
    }

    #[inline]
    pub fn contains(&self, offset: usize) -> bool {
        self.0[offset / 64] & (1 << (offset % 64)) != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Adds the start of each occurrence of `literal` in `text` that ends at one of `ends`.
    #[inline]
    pub fn add_starts_of(&mut self, literal: &[Token], text: &[Token], ends: &Self) {
        for (index, mut word) in ends.0.iter().copied().enumerate() {
            while word != 0 {
                let end = 64 * index + word.trailing_zeros() as usize;
                if text[..end].ends_with(literal) {
                    self.insert(end - literal.len());
                }
                word &= word - 1;
            }
        }
    }
}
