//! Placeholders: the parts of a link that a program or a reader replaces before use.

use std::ops::Range;

/// The tags of template engines. One that is not closed extends to the end of the link, because a
/// quote or a space inside it can end the link early.
const ENGINE_TAGS: [(&str, &str); 11] = [
    ("{{", "}}"),
    ("{%", "%}"),
    ("${", "}"),
    ("$(", ")"),
    ("@(", ")"),
    ("<%", "%>"),
    ("<?", "?>"),
    ("<!--", "-->"),
    ("<#", ">"),
    ("[% ", "%]"),
    ("%(", ")"),
];
/// Delimiters that make a placeholder only as a pair.
const PAIRS: [(&str, &str); 4] = [("[[", "]]"), ("*|", "|*"), ("{", "}"), ("<", ">")];
/// Operators of regular expressions, which are not otherwise found in links.
const PATTERN_OPERATORS: [&str; 9] = [".*", ".+", "]+", "]*", "[^", "(?", r"\.", r"\d+", r"\w+"];

/// The maximum length of the part of a placeholder that follows its link.
const MAX_CONTINUATION_LENGTH: usize = 80;

/// Yields the disjoint ranges of the placeholders in `text`, in order and in linear time.
pub(crate) fn iter_placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut offset, mut is_unclosed) = (0, [false; PAIRS.len()]);
    std::iter::from_fn(move || {
        loop {
            offset += text[offset..].find(['{', '<', '[', '*', '%', '$', '@'])?;
            let (start, suffix) = (offset, &text[offset..]);
            let length = measure_engine_tag(suffix)
                .or_else(|| measure_pair(suffix, &mut is_unclosed))
                .or_else(|| measure_variable(suffix))
                .or_else(|| measure_conversion(suffix))
                .or_else(|| measure_port_variable(suffix).filter(|_| text[..start].ends_with(':')))
                // Razor and Velocity have no closing delimiter, and a space ends unquoted JSX early.
                .or_else(|| {
                    (start == 0 && suffix.starts_with(['@', '$', '{'])).then_some(text.len())
                });
            offset += length.unwrap_or(1);
            if length.is_some() {
                return Some(start..offset);
            }
        }
    })
}

/// Returns the start of a placeholder of several words, such as `{node IP}`, at whose first space
/// the bare link `text` ends. `following_bytes` must have its other words and its closer.
pub(crate) fn find_split_placeholder(text: &str, following_bytes: &[u8]) -> Option<usize> {
    let is_content =
        |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b" _-.,'/".contains(byte);
    let start = text.bytes().rposition(|byte| !is_content(&byte))?;
    let closer =
        following_bytes.iter().take(MAX_CONTINUATION_LENGTH).find(|byte| !is_content(byte))?;
    let is_pair =
        matches!((text.as_bytes()[start], closer), (b'{', b'}') | (b'<', b'>') | (b'[', b']'));
    (is_pair && iter_placeholders(text).all(|range| range.end <= start)).then_some(start)
}

/// Whether `text` describes a set of links: a regular expression, a list such as
/// `http://a:1,http://b:2`, or a link with `/[name]` or `:port`.
pub(crate) fn is_pattern(text: &str) -> bool {
    let has_bracketed_name = text.match_indices('[').any(|(index, _)| {
        let name = text[index + 1..].trim_start_matches('.');
        let after_name = name.trim_start_matches(is_name_character);
        text[..index].ends_with(['/', '=', '.', ':', '@', '-', '#'])
            && name.starts_with(char::is_alphabetic)
            && after_name.starts_with(']')
    });
    has_bracketed_name
        || has_port_name(text)
        || is_list(text)
        || PATTERN_OPERATORS.iter().any(|operator| text.contains(operator))
}

/// Whether `text` names an item that a generator replaces with a link, in that item's own syntax:
/// `xref:` in DocFX and Antora, and `inv:` and `project:` in MyST.
pub(crate) fn is_cross_reference(text: &str) -> bool {
    ["xref:", "inv:", "project:"].iter().any(|prefix| text.starts_with(prefix))
}

/// Whether a separator and the scheme of `text` follow its first link.
fn is_list(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, suffix)| {
        suffix.split([',', ';']).skip(1).any(|item| {
            item.strip_prefix(scheme).is_some_and(|after_scheme| after_scheme.starts_with("://"))
        })
    })
}

/// Whether the port of `text` is a name for one, as in `:port`, `[:port]`, `:HTTP_PORT` or `:nodePort`.
fn has_port_name(text: &str) -> bool {
    let authority =
        text.split_once("://").and_then(|(_, suffix)| suffix.split(['/', '?', '#']).next());
    let Some((_, port)) = authority.and_then(|authority| authority.rsplit_once(':')) else {
        return false;
    };
    let name = port.trim_end_matches(['[', ']']);
    let is_port_word = |word: &str| {
        let word = word.trim_end_matches(|last: char| last.is_ascii_digit());
        word.ends_with("Port")
            || ["port", "portnum", "portnumber"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(word))
    };
    name.chars().all(is_name_character) && name.split(['_', '-']).any(is_port_word)
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.')
}

fn measure_enclosed(text: &str, (opener, closer): (&str, &str)) -> Option<usize> {
    Some(opener.len() + text[opener.len()..].find(closer)? + closer.len())
}

fn measure_engine_tag(text: &str) -> Option<usize> {
    let tag = ENGINE_TAGS.into_iter().find(|(opener, _)| text.starts_with(opener))?;
    Some(measure_enclosed(text, tag).unwrap_or(text.len()))
}

/// `is_unclosed` records each pair whose closer does not occur again, so that it is searched once.
fn measure_pair(text: &str, is_unclosed: &mut [bool; PAIRS.len()]) -> Option<usize> {
    let index = PAIRS.iter().position(|(opener, _)| text.starts_with(opener));
    let index = index.filter(|&index| !is_unclosed[index])?;
    let length = measure_enclosed(text, PAIRS[index]);
    is_unclosed[index] = length.is_none();
    length
}

/// Measures `%NAME%`, but not the text between two percent-encodings, as in `100%off%20sale`.
fn measure_variable(text: &str) -> Option<usize> {
    let after_opener = text.strip_prefix('%')?;
    let after_name = after_opener.trim_start_matches(is_name_character);
    let name = &after_opener[..after_opener.len() - after_name.len()];
    let starts_with_hex = |text: &str| {
        text.as_bytes()
            .first_chunk::<2>()
            .is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit))
    };
    let is_encoding = [name, after_name.strip_prefix('%')?].map(starts_with_hex);
    let is_constant = name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let is_variable = match is_encoding {
        [false, false] => name.starts_with(|first: char| first.is_alphabetic() || first == '_'),
        [true, true] => false,
        _ => is_constant,
    };
    (is_variable && name.len() > 2 || name == "ID").then_some(name.len() + 2)
}

/// Measures the shell's `$PORT`, or the `@port@` of Maven and Autoconf, at the end of an authority.
fn measure_port_variable(text: &str) -> Option<usize> {
    let name =
        text.strip_prefix(['$', '@']).filter(|name| name.starts_with(char::is_alphabetic))?;
    let suffix = name.trim_start_matches(is_name_character);
    let suffix = if text.starts_with('@') { suffix.strip_prefix('@')? } else { suffix };
    (suffix.is_empty() || suffix.starts_with(['/', '?', '#'])).then(|| text.len() - suffix.len())
}

/// Measures a conversion of `printf`, such as `%s` or `%1$d`.
fn measure_conversion(text: &str) -> Option<usize> {
    let (length, suffix) = match text.as_bytes() {
        [b'%', b'1'..=b'9', b'$', suffix @ ..] => (4, suffix),
        [b'%', suffix @ ..] => (2, suffix),
        _ => return None,
    };
    let [b's' | b'd' | b'v' | b'@', suffix @ ..] = suffix else { return None };
    (!suffix.first().is_some_and(u8::is_ascii_alphanumeric)).then_some(length)
}
