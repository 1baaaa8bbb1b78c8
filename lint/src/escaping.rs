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
    /// A doubled apostrophe, in a single-quoted YAML scalar.
    SingleQuotedYaml,
    /// The backslash escapes of a double-quoted YAML scalar.
    DoubleQuotedYaml,
}

impl Escaping {
    /// Decodes `source` if this is a markup format. The other readers decode as they parse.
    #[inline]
    pub fn decode_markup(self, source: &str) -> Cow<'_, str> {
        let decoded = match self {
            Self::Markdown if memchr::memchr2(b'&', b'\\', source.as_bytes()).is_some() => {
                decode_markdown(source)
            }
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
            (Self::SingleQuotedYaml, [b'\'', b'\'', ..]) => Some(2),
            (Self::DoubleQuotedYaml, bytes) => {
                let length = match bytes {
                    [b'\\', b'x', ..] => 4,
                    _ => Self::Backslash.measure_escape(source).unwrap_or(1),
                };
                let suffix = &source[source.ceil_char_boundary(length)..];
                Some(source.len() - skip_line_continuations(suffix).len())
            }
            // A surrogate pair.
            (
                Self::Backslash,
                [b'\\', b'u', b'd' | b'D', high, _, _, b'\\', b'u', b'd' | b'D', low, ..],
            ) if b"89abAB".contains(high) && b"cdefCDEF".contains(low) => Some(12),
            (Self::Backslash, [b'\\', b'u', ..]) => Some(6),
            (Self::Backslash, [b'\\', b'U', ..]) => Some(10),
            (Self::Backslash, [b'\\', ..]) => Some(2),
            _ => None,
        }
    }
}

/// Removes each escaped line break, which stands for nothing in YAML, from the start of `source`.
pub(crate) fn skip_line_continuations(mut source: &str) -> &str {
    let terminators = ["\\\r\n", "\\\n", "\\\r"];
    while let Some(line) = terminators.iter().find_map(|prefix| source.strip_prefix(prefix)) {
        source = line.trim_start_matches([' ', '\t']);
    }
    source
}

/// Decodes the `\u` escapes of `source`, and the escapes whose one-character name is in `names`.
///
/// A lone surrogate becomes U+FFFD. Returns `None` for any other escape.
pub(crate) fn decode_backslashes<'s>(source: &'s str, names: &str) -> Option<Cow<'s, str>> {
    if !source.contains('\\') {
        return Some(Cow::Borrowed(source));
    }
    let parse_hex =
        |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let decode_piece = |piece: &str| match piece.as_bytes() {
        [b'\\', b'u', _, _, _, _] => {
            Some(char::from_u32(parse_hex(&piece[2..])?).unwrap_or(char::REPLACEMENT_CHARACTER))
        }
        [b'\\', b'u', _, _, _, _, b'\\', b'u', _, _, _, _] => {
            let units = [parse_hex(&piece[2..6])? as u16, parse_hex(&piece[8..])? as u16];
            char::decode_utf16(units).next()?.ok()
        }
        [b'\\', name, ..] if !names.as_bytes().contains(name) => None,
        [b'\\', b'U', _, _, _, _, _, _, _, _] => char::from_u32(parse_hex(&piece[2..])?),
        [b'\\', name @ (b'"' | b'\'' | b'/' | b'\\')] => Some(char::from(*name)),
        [b'\\', name] => {
            Some(b"\t\x08\n\r\x0C"[b"tbnrf".iter().position(|known| known == name)?].into())
        }
        [b'\\', ..] => None,
        _ => piece.chars().next(),
    };
    Escaping::Backslash.split_characters(source).map(decode_piece).collect()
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
