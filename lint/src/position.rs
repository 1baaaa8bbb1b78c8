//! Line and column tracking.

use urigram::Found;

/// A location in a document. LF, CRLF and CR each end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters from 1.
    pub column: u64,
    /// The byte offset in the document's UTF-8 form, without the byte order mark.
    pub(crate) offset: u64,
    /// Whether the previous byte is a CR, so that an LF here does not start another line.
    follows_cr: bool,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1, offset: 0, follows_cr: false };

    /// Returns the position after `bytes`, which start at this position.
    #[must_use]
    pub(crate) fn advance_over(mut self, bytes: &[u8]) -> Self {
        let line_start = memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |index| index + 1);
        if line_start > 0 {
            let lines = &bytes[..line_start];
            let is_lone_cr = |&index: &usize| lines.get(index + 1) != Some(&b'\n');
            let lone_cr_count = memchr::memchr_iter(b'\r', lines).filter(is_lone_cr).count();
            let line_count = lone_cr_count + memchr::memchr_iter(b'\n', lines).count();
            self.line += line_count as u64 - u64::from(self.follows_cr && lines[0] == b'\n');
            self.column = 1;
        }
        let is_character_start = |byte: &&u8| !matches!(byte, 0x80..=0xBF);
        self.column += bytes[line_start..].iter().filter(is_character_start).count() as u64;
        self.offset += bytes.len() as u64;
        self.follows_cr = bytes.last().map_or(self.follows_cr, |&byte| byte == b'\r');
        self
    }

    /// Returns the position of `found`, a link in a text that starts here, and not inside a CRLF.
    #[must_use]
    pub(crate) fn advance_to_link(self, found: &Found<'_>) -> Self {
        let first_column = if found.line() == 1 { self.column } else { 1 };
        Self {
            line: self.line + found.line() as u64 - 1,
            column: first_column + found.column() as u64 - 1,
            offset: self.offset + found.span().start as u64,
            follows_cr: false,
        }
    }
}
