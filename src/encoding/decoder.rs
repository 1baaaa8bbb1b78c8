//! Percent-decoding.

use alloc::borrow::Cow;
use core::{fmt, iter};

use urigram_engine::combinators::chars;
use urigram_engine::{Captures, CharSet, vectorized};

use super::unescape::{Unescaped, decode_hex_pair};
use crate::rules::parts::PairPart;

pub(crate) const PERCENT: &CharSet = &chars("%");

/// Why text could not be decoded. Each variant has the offset of the escape that is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// A `%` is not followed by two hex digits.
    BadEscape(usize),
    /// The decoded bytes are not UTF-8.
    NotUtf8(usize),
    /// A `%uXXXX` escape is half of a surrogate pair, which a Rust string cannot hold.
    LoneSurrogate(usize),
}

impl fmt::Display for DecodeError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (at byte {})", self.message(), self.offset())
    }
}

impl core::error::Error for DecodeError {}

impl DecodeError {
    /// The cause in English, without its offset.
    #[inline]
    pub fn message(&self) -> &'static str {
        match self {
            Self::BadEscape(_) => "`%` must be followed by two hex digits",
            Self::NotUtf8(_) => "the escapes do not spell UTF-8 text",
            Self::LoneSurrogate(_) => "this escape is half of a surrogate pair",
        }
    }

    /// Where the escape that is invalid starts, in bytes.
    pub fn offset(&self) -> usize {
        let (Self::BadEscape(offset) | Self::NotUtf8(offset) | Self::LoneSurrogate(offset)) = *self;
        offset
    }

    /// The same error in a text that has `length` more bytes before it.
    #[inline]
    pub(crate) fn shift_offset(mut self, length: usize) -> Self {
        let (Self::BadEscape(offset) | Self::NotUtf8(offset) | Self::LoneSurrogate(offset)) =
            &mut self;
        *offset += length;
        self
    }
}

/// Decodes every escape, and checks that the result is UTF-8. A `+` stays a plus.
///
/// # Errors
///
/// If an escape is malformed, or the decoded bytes are not UTF-8.
#[inline]
pub fn decode(text: &str) -> Result<Cow<'_, str>, DecodeError> {
    decode_text(text, PERCENT)
}

/// Decodes every escape to its byte.
///
/// # Errors
///
/// If an escape is malformed.
#[inline]
pub fn decode_bytes(text: &str) -> Result<Cow<'_, [u8]>, DecodeError> {
    match PERCENT.find_first(text.as_bytes()) {
        None => Ok(Cow::Borrowed(text.as_bytes())),
        Some(first) => Ok(Cow::Owned(
            Unescaped::new(text, first, PERCENT).map_err(DecodeError::BadEscape)?.into_bytes(),
        )),
    }
}

/// `special` holds `%`, and `+` if that stands for a space.
#[inline]
pub(super) fn decode_text<'a>(
    text: &'a str,
    special: &'static CharSet,
) -> Result<Cow<'a, str>, DecodeError> {
    let Some(first) = special.find_first(text.as_bytes()) else { return Ok(Cow::Borrowed(text)) };
    match Unescaped::new(text, first, special).map_err(DecodeError::BadEscape)?.into_string() {
        Some(decoded) => Ok(Cow::Owned(decoded)),
        None => {
            let offset = find_invalid_utf8(text.as_bytes());
            Err(DecodeError::NotUtf8(
                offset.expect("only an escape can make a `str` invalid UTF-8"),
            ))
        }
    }
}

/// The bytes that `text` stands for, without allocating. A malformed escape stands for itself.
pub(crate) fn iter_decoded_bytes(mut text: &[u8]) -> impl Iterator<Item = u8> + Clone {
    iter::from_fn(move || {
        let (byte, rest) = match *text {
            [b'%', high, low, ref rest @ ..]
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (decode_hex_pair(high, low), rest)
            }
            [byte, ref rest @ ..] => (byte, rest),
            [] => return None,
        };
        text = rest;
        Some(byte)
    })
}

vectorized! {
    /// The first escape that starts no UTF-8 character, in a text whose escapes are well-formed.
    pub(crate) fn find_invalid_utf8<'a>(text) -> Option<usize> = |scanner: S| {
        let mut offset = 0;
        while offset < text.len() {
            let [percents, high_digits] = scanner.compute_member_masks([PERCENT, &const { chars("89ABCDEFabcdef") }], text, offset);
            let above_ascii = percents & (high_digits >> 1);
            if above_ascii == 0 {
                offset += S::WIDTH - 1;
                continue;
            }
            offset += above_ascii.trailing_zeros() as usize;
            match decode_first_char(&text[offset..]) {
                Some(character) => offset += 3 * character.len_utf8(),
                None => return Some(offset),
            }
        }
        None
    }
}

/// The character that the escapes at the start of `text` spell in UTF-8.
pub(crate) fn decode_first_char(text: &[u8]) -> Option<char> {
    let mut bytes = [0; 4];
    let escapes = text.as_chunks::<3>().0.iter().take_while(|escape| escape[0] == b'%');
    for (byte, escape) in bytes.iter_mut().zip(escapes) {
        *byte = decode_hex_pair(escape[1], escape[2]);
    }
    bytes.utf8_chunks().next()?.valid().chars().next()
}

/// A part of a valid URI that is still percent-encoded, and whose bytes need not be text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoded<'a>(pub(crate) &'a str);

impl<'a> Encoded<'a> {
    /// The name and the value of a pair whose rule requires both.
    #[inline]
    pub(crate) fn from_pair(pair: Captures<'a, PairPart>) -> (Self, Self) {
        let get = |part| Self(pair.get(part).expect("the rule captures a name and a value"));
        (get(PairPart::Name), get(PairPart::Value))
    }

    /// The part as written.
    pub fn as_str(self) -> &'a str {
        self.0
    }

    /// The decoded text.
    ///
    /// # Errors
    ///
    /// If the decoded bytes are not UTF-8.
    #[inline]
    pub fn decode(self) -> Result<Cow<'a, str>, DecodeError> {
        decode(self.0)
    }

    /// The decoded bytes.
    #[inline]
    pub fn decode_bytes(self) -> Cow<'a, [u8]> {
        decode_bytes(self.0).expect("the grammar has validated every escape")
    }

    /// Whether the decoded bytes are `ascii` in any case. It does not allocate.
    #[inline]
    pub(crate) fn equals_ignoring_case(self, ascii: &str) -> bool {
        // Decoding an escape shortens the text, so only a longer text can need it.
        if self.0.len() <= ascii.len() {
            return self.0.eq_ignore_ascii_case(ascii) && ascii.bytes().all(|byte| byte != b'%');
        }
        let decoded = iter_decoded_bytes(self.0.as_bytes()).map(|byte| byte.to_ascii_lowercase());
        decoded.eq(ascii.bytes().map(|byte| byte.to_ascii_lowercase()))
    }

    /// The decoded text, or the part as written if it is not text.
    #[inline]
    pub(crate) fn decode_or_raw(self) -> Cow<'a, str> {
        self.decode().unwrap_or(Cow::Borrowed(self.0))
    }
}

impl PartialEq<&str> for Encoded<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Encoded<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl fmt::Debug for Encoded<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.0, f)
    }
}
