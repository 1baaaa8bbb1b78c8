//! The pass over the whole text, which finds colons and counts lines.

use urigram_engine::combinators::chars;
use urigram_engine::vectorized;

/// The line that the search has reached, and a known column on it.
#[derive(Clone, Copy)]
pub(super) struct Position {
    line: usize,
    /// The column of `column_offset`, which is the start of the line or of its latest link.
    /// Counting from there keeps a long line with many links linear.
    column: usize,
    column_offset: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1, column_offset: 0 };

    /// The line and the column of `offset`, which is on the line of the latest colon.
    #[inline]
    pub fn locate(&mut self, text: &str, offset: usize) -> (usize, usize) {
        let skipped = &text[self.column_offset..offset];
        self.column += if skipped.is_ascii() { skipped.len() } else { skipped.chars().count() };
        self.column_offset = offset;
        (self.line, self.column)
    }
}

vectorized! {
    /// The first colon from `start` on that no white space follows. `position` is moved to its line.
    pub(super) fn find_colon<'a>(text, start: usize, position: &'a mut Position) -> Option<usize> = |scanner: S| {
        let mut window_start = start;
        while window_start < text.len() {
            let mut mask = scanner.compute_member_mask(&const { chars(":\n\r") }, text, window_start);
            while mask != 0 {
                let offset = window_start + mask.trailing_zeros() as usize;
                match (text[offset], text.get(offset + 1)) {
                    (b':', Some(next)) if !next.is_ascii_whitespace() => return Some(offset),
                    (b':', _) | (b'\r', Some(b'\n')) => {}
                    _ => *position = Position { line: position.line + 1, column: 1, column_offset: offset + 1 },
                }
                mask &= mask - 1;
            }
            window_start += S::WIDTH;
        }
        None
    }
}
