//! `application/x-www-form-urlencoded`, as the WHATWG URL Standard writes it.
//!
//! A space is a `+`. Unlike that standard's parser, decoding rejects a malformed escape and bytes that
//! are not UTF-8.
//!
//! ```
//! use urigram::encoding::form;
//!
//! let query = form::encode_pairs([("q", "a&b c"), ("lang", "é")]);
//! assert_eq!(query, "q=a%26b+c&lang=%C3%A9");
//!
//! let (name, value) = form::pairs(&query).next().unwrap()?;
//! assert_eq!((&*name, &*value), ("q", "a&b c"));
//! # Ok::<(), urigram::encoding::DecodeError>(())
//! ```

#[cfg(feature = "serde")]
mod deserialize;
#[cfg(feature = "serde")]
mod error;
#[cfg(feature = "serde")]
mod serialize;

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;

#[cfg(feature = "serde")]
pub use self::{deserialize::deserialize, error::FormError, serialize::serialize_pairs};
use super::decoder::{DecodeError, decode_text};
use super::encoder::Encoder;
use crate::rules::rfc3986::syntax::unreserved;
use urigram_engine::combinators::chars;
use urigram_engine::{CharSet, HasCharSet, vectorized};

static ENCODER: Encoder =
    Encoder::keeping(unreserved::CHAR_SET.difference(chars("~")).with(b'*')).with_space_as_plus();
const SPECIAL: &CharSet = &chars("%+");

/// Encodes one name or value.
#[inline]
pub fn encode(text: &str) -> Cow<'_, str> {
    ENCODER.encode(text)
}

/// Decodes one name or value.
///
/// # Errors
///
/// If an escape is malformed, or the decoded bytes are not UTF-8.
#[inline]
pub fn decode(text: &str) -> Result<Cow<'_, str>, DecodeError> {
    decode_text(text, SPECIAL)
}

/// Encodes pairs and joins them.
pub fn encode_pairs(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let mut output = String::new();
    for (name, value) in pairs {
        if output.is_empty() {
            output = String::with_capacity(256);
        } else {
            output.push('&');
        }
        ENCODER.append(name.as_ref(), &mut output);
        output.push('=');
        ENCODER.append(value.as_ref(), &mut output);
    }
    output
}

/// Splits `text` into pairs and decodes them. Empty pairs are skipped, and a lone name has an empty value.
#[inline]
pub fn pairs(text: &str) -> Pairs<'_> {
    Pairs { text, offset: 0, keeps_plus: false }
}

/// The decoded pairs of a form. One that cannot be decoded is an error, and the rest still follow.
#[derive(Clone)]
pub struct Pairs<'a> {
    text: &'a str,
    offset: usize,
    keeps_plus: bool,
}

impl Pairs<'_> {
    /// For header fields, in which a `+` is not a space.
    #[inline]
    pub(crate) fn with_plus_as_data(self, keeps_plus: bool) -> Self {
        Self { keeps_plus, ..self }
    }
}

/// Positions in one pair.
struct PairOffsets {
    name_end: usize,
    end: usize,
    is_encoded: bool,
}

vectorized! {
    fn locate_pair<'a>(text, start: usize) -> PairOffsets = |scanner: S| {
        let (mut offset, mut equals, mut encoded) = (start, usize::MAX, 0);
        loop {
            let [ampersands, special, equals_mask] =
                scanner.compute_member_masks([&const { chars("&") }, SPECIAL, &const { chars("=") }], text, offset);
            encoded |= special & !ampersands & ampersands.wrapping_sub(1);
            if equals_mask != 0 {
                equals = equals.min(offset + equals_mask.trailing_zeros() as usize);
            }
            if ampersands != 0 || offset + S::WIDTH >= text.len() {
                let end = text.len().min(offset + ampersands.trailing_zeros() as usize);
                return PairOffsets { name_end: equals.min(end), end, is_encoded: encoded != 0 };
            }
            offset += S::WIDTH;
        }
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Result<(Cow<'a, str>, Cow<'a, str>), DecodeError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while *self.text.as_bytes().get(self.offset)? == b'&' {
            self.offset += 1;
        }
        let PairOffsets { name_end, end, is_encoded } =
            locate_pair(self.text.as_bytes(), self.offset);
        let (name_start, value_start) = (self.offset, end.min(name_end + 1));
        let (name, value) = (&self.text[name_start..name_end], &self.text[value_start..end]);
        self.offset = end + 1;
        if !is_encoded {
            return Some(Ok((Cow::Borrowed(name), Cow::Borrowed(value))));
        }
        let decode = |text| if self.keeps_plus { super::decode(text) } else { decode(text) };
        let name = decode(name).map_err(|error| error.shift_offset(name_start));
        Some(name.and_then(|name| {
            Ok((name, decode(value).map_err(|error| error.shift_offset(value_start))?))
        }))
    }
}

impl fmt::Debug for Pairs<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairs").finish_non_exhaustive()
    }
}
