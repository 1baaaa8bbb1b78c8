//! The characters of a URI, in a form in which equivalent spellings are equal.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use urigram_engine::HasCharSet;

use crate::encoding::decode_hex_pair;
use crate::rules::rfc3986::syntax::{reserved, unreserved};
use crate::template::expand::{decode_escaped_char, starts_with_escape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// A character that is unreserved, encoded, or beyond ASCII.
    Data(char),
    /// A reserved character that is not encoded.
    Delimiter(char),
    /// An escape that starts no UTF-8 sequence.
    Byte(u8),
}

impl Token {
    /// Takes a character that is not encoded.
    #[inline]
    pub fn from_char(character: char) -> Self {
        if is_reserved(character) { Self::Delimiter(character) } else { Self::Data(character) }
    }
}

#[inline]
fn is_reserved(character: char) -> bool {
    character.is_ascii() && reserved::CHAR_SET.contains_byte(character as u8)
}

/// The tokens of `text`, unless it has a malformed escape or an ASCII character that no URI has.
#[inline]
pub(super) fn tokenize(mut text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let (token, length) = match *text.as_bytes() {
            [b'%', high, low, ..] if starts_with_escape(text) => match decode_escaped_char(text) {
                Some(character) => (Token::Data(character), 3 * character.len_utf8()),
                None => (Token::Byte(decode_hex_pair(high, low)), 3),
            },
            _ if is_reserved(first) => (Token::Delimiter(first), 1),
            _ if !first.is_ascii() || unreserved::CHAR_SET.contains_byte(first as u8) => {
                (Token::Data(first), first.len_utf8())
            }
            _ => return None,
        };
        tokens.push(token);
        text = &text[length..];
    }
    Some(tokens)
}

/// The value that expands to `tokens`.
///
/// A reserved expansion copies delimiters and escapes. So with `allows_reserved`, an escape stays if
/// decoding it would give a delimiter, the start of another escape, or a byte that is not UTF-8.
#[inline]
pub(super) fn decode_tokens(tokens: &[Token], allows_reserved: bool) -> String {
    let mut value = String::with_capacity(tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        let is_significant = |character| match (character, &tokens[index + 1..]) {
            ('%', [Token::Data(high), Token::Data(low), ..]) => {
                high.is_ascii_hexdigit() && low.is_ascii_hexdigit()
            }
            _ => is_reserved(character),
        };
        match *token {
            Token::Data(character) if allows_reserved && is_significant(character) => {
                value.push_str(&format!("%{:02X}", character as u8));
            }
            Token::Byte(byte) => value.push_str(&format!("%{byte:02X}")),
            Token::Data(character) | Token::Delimiter(character) => value.push(character),
        }
    }
    value
}

/// The members of a list that is not exploded.
#[inline]
pub(super) fn decode_list(tokens: &[Token]) -> Vec<String> {
    let members = tokens.split(|&token| token == Token::Delimiter(','));
    members.map(|member| decode_tokens(member, false)).collect()
}

/// The key and the value of a member of an exploded map. With no `=`, the value is empty.
#[inline]
pub(super) fn decode_map_member(tokens: &[Token]) -> (String, String) {
    let mut parts = tokens.splitn(2, |&token| token == Token::Delimiter('='));
    let mut decode_next = || decode_tokens(parts.next().unwrap_or_default(), false);
    (decode_next(), decode_next())
}
