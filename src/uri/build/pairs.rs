//! Splitting a query into pairs, and comparing their names.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use crate::encoding::Encoded;

/// The pairs of `query` as written, including the empty ones.
#[inline]
pub(crate) fn split_pairs(query: &str) -> impl Iterator<Item = &str> {
    let mut remaining = Some(query);
    // `str::split` has no SIMD scan, and a value can be long.
    iter::from_fn(move || {
        let text = remaining?;
        let end = memchr::memchr(b'&', text.as_bytes()).unwrap_or(text.len());
        remaining = text.get(end + 1..);
        Some(&text[..end])
    })
}

/// The query that has `pairs`, unless there are none. `capacity` is its likely length.
#[inline]
pub(super) fn join_pairs<'a>(
    mut pairs: impl Iterator<Item = &'a str>,
    capacity: usize,
) -> Option<String> {
    let first = pairs.next()?;
    Some(pairs.fold(String::with_capacity(capacity) + first, |query, pair| query + "&" + pair))
}

#[inline]
pub(super) fn split_name(pair: &str) -> &str {
    pair.split_once('=').map_or(pair, |(name, _)| name)
}

/// The decoded name of a pair, which need not be text.
pub(crate) enum Name<'a> {
    /// A name that stands for itself.
    Plain(&'a str),
    Decoded(Vec<u8>),
}

impl<'a> Name<'a> {
    /// In a form, but not in a header field, a `+` is a space.
    #[inline(always)]
    pub fn from_pair(pair: &'a str, is_header_field: bool) -> Self {
        // A name ends before a scan could start.
        let end = pair.bytes().position(|byte| matches!(byte, b'=' | b'%' | b'+'));
        let end = end.unwrap_or(pair.len());
        if let None | Some(b'=') = pair.as_bytes().get(end) {
            return Self::Plain(&pair[..end]);
        }
        Self::decode(split_name(pair), is_header_field)
    }

    #[cold]
    #[inline]
    fn decode(name: &str, is_header_field: bool) -> Self {
        let name = name.replace('+', if is_header_field { "+" } else { "%20" });
        Self::Decoded(Encoded(&name).decode_bytes().into())
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Plain(text) => text.as_bytes(),
            Self::Decoded(bytes) => bytes,
        }
    }

    #[inline]
    pub fn equals(&self, other: &str, ignores_case: bool) -> bool {
        let (left, right) = (self.as_bytes(), other.as_bytes());
        left == right || ignores_case && left.eq_ignore_ascii_case(right)
    }

    /// Whether the name matches `pattern`, in which `*` matches any text and `?` any one character.
    #[inline]
    pub fn matches(&self, pattern: &str, ignores_case: bool) -> bool {
        let text = match self {
            Self::Plain(text) => Cow::Borrowed(*text),
            Self::Decoded(bytes) => String::from_utf8_lossy(bytes),
        };
        matches_glob(pattern, &text, ignores_case)
    }
}

#[inline]
fn matches_glob(pattern: &str, text: &str, ignores_case: bool) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // The pattern after the last "*", and the text that this "*" has not consumed.
    let mut backtrack = None;
    loop {
        let remaining_text = text.clone();
        match (pattern.next(), text.next()) {
            (None, None) => return true,
            (Some('*'), _) if pattern.as_str().is_empty() => return true,
            (Some('*'), _) => {
                text = remaining_text;
                backtrack = Some((pattern.clone(), text.clone()));
            }
            (Some(expected), Some(actual))
                if expected == '?'
                    || expected == actual
                    || ignores_case && expected.eq_ignore_ascii_case(&actual) => {}
            _ => {
                let Some((after_star, unconsumed)) = &mut backtrack else { return false };
                if unconsumed.next().is_none() {
                    return false;
                }
                (pattern, text) = (after_star.clone(), unconsumed.clone());
            }
        }
    }
}
