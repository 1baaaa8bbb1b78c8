//! ECMAScript's six functions, with the same results and the same failures.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt::Write;

use super::decoder::{DecodeError, decode};
use super::encoder::Encoder;
use super::unescape::decode_hex_pair;
use crate::rules::rfc3966::syntax::{reserved, unreserved};
use crate::rules::rfc5234::syntax::{alpha, digit};
use urigram_engine::combinators::chars;
use urigram_engine::{CharSet, HasCharSet};

// ECMAScript took its sets from RFC 2396, whose rules RFC 3966 repeats.
const DELIMITERS: CharSet = reserved::CHAR_SET.with(b'#');

/// `encodeURIComponent`: leaves letters, digits and `-_.!~*'()` alone.
///
/// ```
/// assert_eq!(urigram::encoding::encode_uri_component("a/b (é)"), "a%2Fb%20(%C3%A9)");
/// ```
#[inline]
pub fn encode_uri_component(text: &str) -> Cow<'_, str> {
    const { &Encoder::keeping(*unreserved::CHAR_SET) }.encode(text)
}

/// `encodeURI`: like [`encode_uri_component`], but also leaves `;/?:@&=+$,#` alone.
#[inline]
pub fn encode_uri(text: &str) -> Cow<'_, str> {
    const { &Encoder::keeping(unreserved::CHAR_SET.union(DELIMITERS)) }.encode(text)
}

/// `decodeURIComponent`: decodes every escape.
///
/// # Errors
///
/// If an escape is malformed, or the decoded bytes are not UTF-8. ECMAScript throws `URIError`.
#[inline]
pub fn decode_uri_component(text: &str) -> Result<Cow<'_, str>, DecodeError> {
    decode(text)
}

/// `decodeURI`: like [`decode_uri_component`], but keeps the escapes of `;/?:@&=+$,#` as written.
///
/// # Errors
///
/// As [`decode_uri_component`].
///
/// ```
/// assert_eq!(urigram::encoding::decode_uri("a%2fb%20c")?, "a%2fb c");
/// # Ok::<(), urigram::encoding::DecodeError>(())
/// ```
#[inline]
pub fn decode_uri(text: &str) -> Result<Cow<'_, str>, DecodeError> {
    let is_kept = |&offset: &usize| {
        read_hex_digits(&text.as_bytes()[offset + 1..])
            .is_some_and(|[high, low]| DELIMITERS.contains_byte(decode_hex_pair(high, low)))
    };
    let (mut output, mut consumed) = (String::new(), 0);
    for offset in text.match_indices('%').map(|(offset, _)| offset).filter(is_kept) {
        output += &decode(&text[consumed..offset]).map_err(|error| error.shift_offset(consumed))?;
        output += &text[offset..offset + 3];
        consumed = offset + 3;
    }
    let rest = decode(&text[consumed..]).map_err(|error| error.shift_offset(consumed))?;
    Ok(if consumed == 0 { rest } else { Cow::Owned(output + &rest) })
}

/// The legacy `escape`: leaves letters, digits and `@*_+-./` alone, and writes UTF-16 code units
/// as `%XX` or `%uXXXX`. Its result is not fit for a URI.
#[inline]
pub fn escape(text: &str) -> Cow<'_, str> {
    const KEPT: CharSet = alpha::CHAR_SET.union(*digit::CHAR_SET).union(chars("@*_+-./"));
    if text.is_ascii() {
        return const { &Encoder::keeping(KEPT) }.encode(text);
    }
    let mut output = String::with_capacity(text.len() * 2);
    for unit in text.encode_utf16() {
        // Writing to a string cannot fail.
        let _ = match u8::try_from(unit) {
            Ok(byte) if KEPT.contains_byte(byte) => output.write_char(char::from(byte)),
            Ok(byte) => write!(output, "%{byte:02X}"),
            Err(_) => write!(output, "%u{unit:04X}"),
        };
    }
    Cow::Owned(output)
}

/// The legacy `unescape`, which leaves a malformed escape as it is.
///
/// # Errors
///
/// If ECMAScript's result would hold a lone surrogate.
#[inline]
pub fn unescape(text: &str) -> Result<Cow<'_, str>, DecodeError> {
    let (mut output, mut consumed) = (String::new(), 0);
    while let Some(offset) = text[consumed..].find('%').map(|offset| consumed + offset) {
        output += &text[consumed..offset];
        let Some((unit, length)) = read_code_unit(&text.as_bytes()[offset..]) else {
            output.push('%');
            consumed = offset + 1;
            continue;
        };
        let next = read_code_unit(&text.as_bytes()[offset + length..]).map(|(unit, _)| unit);
        let character =
            char::decode_utf16([unit].into_iter().chain(next)).next().and_then(Result::ok);
        let character = character.ok_or(DecodeError::LoneSurrogate(offset))?;
        output.push(character);
        consumed = offset + length * character.len_utf16();
    }
    Ok(if consumed == 0 { Cow::Borrowed(text) } else { Cow::Owned(output + &text[consumed..]) })
}

/// The code unit that `text` starts with an escape of, and that escape's length.
#[inline]
fn read_code_unit(text: &[u8]) -> Option<(u16, usize)> {
    match text {
        [b'%', b'u', digits @ ..] => read_hex_digits(digits).map(|[a, b, c, d]| {
            (u16::from_be_bytes([decode_hex_pair(a, b), decode_hex_pair(c, d)]), 6)
        }),
        [b'%', digits @ ..] => {
            read_hex_digits(digits).map(|[high, low]| (decode_hex_pair(high, low).into(), 3))
        }
        _ => None,
    }
}

fn read_hex_digits<const N: usize>(text: &[u8]) -> Option<[u8; N]> {
    text.first_chunk().copied().filter(|digits| digits.iter().all(u8::is_ascii_hexdigit))
}
