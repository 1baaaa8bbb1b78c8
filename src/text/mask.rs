//! Replacing secrets with a mask.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use urigram_engine::Syntax;

use super::credentials::iter_credential_values;
use super::split::LenientParts;
use super::userinfo::{find_userinfo, userinfo_span};
use crate::rules::Components;
use crate::rules::rfc3987::syntax::iri_reference;

/// What replaces a secret, whatever its length.
pub const MASK: &str = "***";

/// Whether the byte at `offset` is in one of the [secrets](find_secret_ranges). It does not allocate.
pub(crate) fn is_in_secret(text: &[u8], offset: usize) -> bool {
    // A credential value follows a "=", which may be encoded.
    let may_be_in_value = || text[..offset].iter().any(|byte| b"=%".contains(byte));
    find_userinfo(text).is_some_and(|userinfo| userinfo.contains(&offset))
        || may_be_in_value() && iter_secret_values(text).any(|value| value.contains(&offset))
}

fn iter_secret_values(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    iter_credential_values(text, move || iri_reference::matches(text))
}

/// The sorted and disjoint ranges of `text` that people must not be shown.
///
/// They are [all that could be userinfo](super::userinfo_span), and the value of each pair whose
/// name suggests a credential, such as `access_token`, `apiKey` or `X-Amz-Signature`.
///
/// ```
/// let ranges = urigram::text::find_secret_ranges("ftp://anna@example.com/?page=2&key=1234");
/// assert_eq!(ranges, [6..10, 35..39]);
/// ```
#[inline]
pub fn find_secret_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> =
        userinfo_span(text).into_iter().chain(iter_secret_values(text.as_bytes())).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, previous| {
        let overlaps = next.start <= previous.end;
        if overlaps {
            previous.end = previous.end.max(next.end);
        }
        overlaps
    });
    ranges
}

/// `text` with each of its [secrets](find_secret_ranges) masked. Use it for text that people read.
///
/// ```
/// let masked = urigram::text::mask_secrets("https://example.com/a b?page=2&token=1234");
/// assert_eq!(masked, "https://example.com/a b?page=2&token=***");
/// ```
#[inline]
pub fn mask_secrets(text: &str) -> Cow<'_, str> {
    mask_ranges(text, find_secret_ranges(text))
}

/// `text` with all that could be userinfo masked.
#[inline]
pub fn mask_userinfo(text: &str) -> Cow<'_, str> {
    mask_ranges(text, find_userinfo(text.as_bytes()))
}

/// A part of a valid URI, with its credential values masked.
#[inline]
pub(crate) fn mask_credential_values(text: &str) -> Cow<'_, str> {
    mask_ranges(text, iter_credential_values(text.as_bytes(), || true))
}

fn mask_ranges(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> Cow<'_, str> {
    let (mut output, mut copied_end) = (String::new(), 0);
    for range in ranges {
        output.extend([&text[copied_end..range.start], MASK]);
        copied_end = range.end;
    }
    if output.is_empty() { Cow::Borrowed(text) } else { Cow::Owned(output + &text[copied_end..]) }
}

/// `text` with its secrets masked, and every other value in its query and fragment too.
///
/// ```
/// let redacted = urigram::text::redact("https://anna@example.com/a b?q=1&x#top");
/// assert_eq!(redacted, "https://***@example.com/a b?q=***&***#top");
/// ```
#[inline]
pub fn redact(text: &str) -> String {
    mask_all_values(&mask_secrets(text))
}

/// Masks every value in the query and the fragment of `text`.
#[inline]
pub(crate) fn mask_all_values(text: &str) -> String {
    let mask_pairs = |pairs: &str| {
        let masked = pairs.split('&').map(|pair| match pair.split_once('=') {
            _ if pair.is_empty() => String::new(),
            // Text whose only "=" is at its end may be a padded token rather than a name.
            Some((name, value)) if !value.trim_matches('=').is_empty() => format!("{name}={MASK}"),
            _ => String::from(MASK),
        });
        masked.collect::<Vec<_>>().join("&")
    };
    let LenientParts { path, query, fragment, .. } = LenientParts::split(text.as_bytes());
    let mut output = String::from(&text[..path.end]);
    if let Some(query) = query {
        output.extend(["?", &mask_pairs(&text[query])]);
    }
    // OAuth puts tokens in the fragment, as pairs.
    match fragment.map(|fragment| &text[fragment]) {
        Some(pairs) if pairs.contains('=') => output.extend(["#", &mask_pairs(pairs)]),
        Some(fragment) => output.extend(["#", fragment]),
        None => {}
    }
    output
}

impl core::fmt::Debug for Components<'_> {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mask = |name, text| match name {
            "userinfo" => String::from(MASK),
            // A pair's name follows a delimiter.
            "query" | "fragment" => mask_credential_values(&format!("&{text}"))[1..].into(),
            _ => mask_credential_values(text).into(),
        };
        f.debug_map()
            .entries(self.iter().map(|(name, text)| (name, text.map(|text| mask(name, text)))))
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::{find_secret_ranges, is_in_secret};

    #[test]
    fn an_offset_is_in_a_secret_exactly_if_a_range_has_it() {
        for text in [
            "http://u:p w@h/?a=1&token=x y#key=z",
            "u:p@h",
            "/?next=%2F%3Ftoken%3Dx y",
            "?token%3Dx",
        ] {
            let ranges = find_secret_ranges(text);
            for offset in 0..text.len() {
                let expected = ranges.iter().any(|range| range.contains(&offset));
                assert_eq!(is_in_secret(text.as_bytes(), offset), expected, "{text} at {offset}");
            }
        }
    }
}
