//! How each format writes a character that it cannot write literally.

use std::borrow::Cow;

use html5gum::{Token, Tokenizer};
use pulldown_cmark::{Event, Parser, Tag};

/// The length of the longest HTML character reference, `&CounterClockwiseContourIntegral;`.
const MAX_ENTITY_LENGTH: usize = 33;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Escaping {
    None,
    /// Backslash escapes and character references.
    Markdown,
    /// Character references.
    Html,
    /// A doubled quote, in a quoted CSV field.
    QuotedCsv,
    /// The backslash escapes of JSON and N-Triples.
    Backslash,
}

impl Escaping {
    /// Decodes `source` if this is a markup format. The other readers decode as they parse.
    #[inline]
    pub fn decode_markup(self, source: &str) -> Cow<'_, str> {
        let decoded = match self {
            Self::Markdown if source.contains(['&', '\\']) => decode_markdown(source),
            Self::Html if source.contains('&') => decode_html(source),
            _ => None,
        };
        decoded.map_or(Cow::Borrowed(source), Cow::Owned)
    }

    /// Splits `source` into one piece for each decoded character.
    pub fn split_characters(self, mut source: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let character_length = source.chars().next()?.len_utf8();
            let length = self.measure_escape(source).unwrap_or(character_length);
            let piece;
            (piece, source) = source.split_at(source.ceil_char_boundary(length));
            Some(piece)
        })
    }

    /// Returns the length of the escape at the start of `source`, if there is one.
    fn measure_escape(self, source: &str) -> Option<usize> {
        match (self, source.as_bytes()) {
            (Self::Markdown, [b'\\', next, ..]) if next.is_ascii_punctuation() => Some(2),
            (Self::Markdown | Self::Html, [b'&', name @ ..]) => {
                let is_name_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
                let name_length =
                    name.iter().take(MAX_ENTITY_LENGTH).take_while(is_name_byte).count();
                let length = 1 + name_length + usize::from(name.get(name_length) == Some(&b';'));
                let is_entity =
                    length > 1 && self.decode_markup(&source[..length]).chars().count() == 1;
                is_entity.then_some(length)
            }
            (Self::QuotedCsv, [b'"', b'"', ..]) => Some(2),
            // A surrogate pair.
            (
                Self::Backslash,
                [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', ..],
            ) => Some(12),
            (Self::Backslash, [b'\\', b'u', ..]) => Some(6),
            (Self::Backslash, [b'\\', b'U', ..]) => Some(10),
            (Self::Backslash, [b'\\', ..]) => Some(2),
            _ => None,
        }
    }

    /// Appends `character`, which must be valid in an IRI, to `source`.
    pub fn push_escaped(self, character: char, source: &mut String) {
        match (self, character) {
            (Self::Markdown | Self::Html, '&') => source.push_str("&amp;"),
            (Self::Html, '\'') => source.push_str("&#39;"),
            (Self::Markdown, '(' | ')') => source.extend(['\\', character]),
            _ => source.push(character),
        }
    }
}

/// The parser has no separate unescape function, so `source` is parsed as a link destination.
fn decode_markdown(source: &str) -> Option<String> {
    Parser::new(&format!("[](<{source}>)")).find_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}

/// `source` is parsed as an attribute value, where `&copy=1` is not a character reference.
fn decode_html(source: &str) -> Option<String> {
    let tag = format!("<a b=\"{}\">", source.replace('"', "&quot;"));
    Tokenizer::new(&tag).find_map(|token| match token {
        Ok(Token::StartTag(mut tag)) => {
            String::from_utf8(tag.attributes.pop_first()?.1.value.0).ok()
        }
        _ => None,
    })
}
