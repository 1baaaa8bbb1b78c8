//! The search for line terminators.

use urigram::engine::combinators::chars;
use urigram::engine::vectorized;

/// The offsets of the line terminators in a buffer.
#[derive(Default)]
pub struct Terminators {
    /// Storage that is reused between searches. Only the first `count` elements are offsets.
    offsets: Vec<u32>,
    count: usize,
}

impl Terminators {
    pub fn as_slice(&self) -> &[u32] {
        &self.offsets[..self.count]
    }

    /// Finds each LF and CR in `bytes` from `start` on, and returns whether there is a CR.
    ///
    /// A search for each line would stop at a length that defeats branch prediction. This scans
    /// whole windows, and stores three offsets per iteration whether or not the window has that many.
    pub fn find_all(&mut self, bytes: &[u8], start: u32) -> bool {
        let bytes = &bytes[start as usize..];
        if self.offsets.len() <= bytes.len() {
            // Unlike `resize`, a zeroed allocation does not touch the pages that stay unused.
            self.offsets = vec![0; bytes.len() + 1];
        }
        let has_cr;
        (self.count, has_cr) = store_offsets(bytes, start, &mut self.offsets);
        has_cr
    }

    /// Removes the LF of each CRLF. `follows_cr` is whether a CR precedes `bytes`.
    pub fn merge_crlf(&mut self, bytes: &[u8], follows_cr: bool) {
        for index in 0..std::mem::take(&mut self.count) {
            let offset = self.offsets[index] as usize;
            let follows_cr = if offset == 0 { follows_cr } else { bytes[offset - 1] == b'\r' };
            self.offsets[self.count] = self.offsets[index];
            self.count += usize::from(!(follows_cr && bytes[offset] == b'\n'));
        }
    }
}

vectorized! {
    /// Stores `start` plus the offset of each LF and CR. Returns their count, and whether one is a CR.
    fn store_offsets<'a>(bytes, start: u32, offsets: &'a mut [u32]) -> (usize, bool) = |scanner: S| {
        let (mut count, mut all_cr_bits, mut offset) = (0, 0, 0);
        while offset < bytes.len() {
            let sets = [const { &chars("\n") }, const { &chars("\r") }];
            let [lf_bits, cr_bits] = scanner.compute_member_masks(sets, bytes, offset);
            all_cr_bits |= cr_bits;
            let mut mask = lf_bits | cr_bits;
            loop {
                for _ in 0..3 {
                    offsets[count] = start + offset as u32 + mask.trailing_zeros();
                    count += usize::from(mask != 0);
                    mask &= mask.wrapping_sub(1);
                }
                if mask == 0 {
                    break;
                }
            }
            offset += S::WIDTH;
        }
        (count, all_cr_bits != 0)
    }
}
