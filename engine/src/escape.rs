//! A percent-escape that a grammar rejects for the byte that it stands for.

use core::fmt;
use core::ops::Range;

/// A well-formed percent-escape that has an error's offset at one of its digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RejectedEscape {
    /// The range of the `%` and its two digits.
    pub range: Range<usize>,
    /// The byte that it stands for.
    pub byte: u8,
}

impl RejectedEscape {
    /// The escape in `text` that has a digit at `offset`, if the grammar reads one there.
    ///
    /// `is_expected` tests whether a character could have come at `offset`.
    pub fn find(text: &[u8], offset: usize, is_expected: &dyn Fn(char) -> bool) -> Option<Self> {
        let start = (offset.saturating_sub(2)..offset).find(|&index| text[index] == b'%')?;
        let parse_digit = |index| char::from(*text.get(index)?).to_digit(16);
        let byte = (parse_digit(start + 1)? << 4 | parse_digit(start + 2)?) as u8;
        // Where more than hex digits can follow, the "%" is an ordinary character.
        let mut expected = (' '..='~').filter(|&character| is_expected(character)).peekable();
        let is_escape = expected.peek().is_some() && expected.all(|next| next.is_ascii_hexdigit());
        is_escape.then_some(Self { range: start..start + 3, byte })
    }

    /// Names `byte` for a message, as in `a space`.
    pub fn describe_byte(byte: u8) -> impl fmt::Display {
        fmt::from_fn(move |f| match byte {
            b' ' => f.write_str("a space"),
            b'\t' => f.write_str("a tab"),
            b'\n' => f.write_str("a line feed"),
            b'\r' => f.write_str("a carriage return"),
            // Messages use backticks as quotes.
            b'`' => f.write_str("a backtick"),
            b'!'..=b'~' => write!(f, "`{}`", char::from(byte)),
            0x80.. => f.write_str("a byte outside ASCII"),
            _ => f.write_str("a control character"),
        })
    }
}
