//! The short list of edits that are certain enough to apply to a file.

use urigram::HttpUri;
use urigram::encoding::{Component, encode};
use urigram::scheme::SchemeDefinition;

use crate::link::{Link, LinkKind, split_scheme};

/// An edit of one link.
pub(crate) struct SafeFix {
    pub text: String,
    /// `text` as the document must write it. Unchanged characters keep their escapes.
    pub source: String,
}

impl Link<'_> {
    /// Returns what a [`FixPlan`](crate::FixPlan) would write in place of the link, if anything.
    pub fn compute_fixed_source(&self) -> Option<String> {
        compute_safe_fix(self).map(|fix| fix.source)
    }
}

/// Returns the edit that makes the invalid `link` valid, if it is one of the safe ones.
pub(crate) fn compute_safe_fix(link: &Link<'_>) -> Option<SafeFix> {
    if link.validate().is_ok() || link.is_template() {
        return None;
    }
    let trimmed = link.text.trim();
    let encoded_offsets = match link.kind {
        // `compute_fix` declines text with several readings, and an edit of a secret.
        LinkKind::Reference if link.compute_fix().is_some() => find_encodable_offsets(trimmed),
        LinkKind::Absolute => Vec::new(),
        _ => return None,
    };
    let start = link.text.len() - link.text.trim_start().len();
    let pieces = || link.escaping.split_characters(link.source);
    // The counts differ if a character reference stands for two characters.
    if trimmed.is_empty() || pieces().count() != link.text.chars().count() {
        return None;
    }
    let kept_pieces = pieces().skip(link.text[..start].chars().count());
    let mut fix = SafeFix { text: String::new(), source: String::new() };
    for ((offset, character), piece) in trimmed.char_indices().zip(kept_pieces) {
        if encoded_offsets.binary_search(&offset).is_ok() {
            let encoded = encode(&trimmed[offset..=offset], Component::Path);
            fix.text.push_str(&encoded);
            fix.source.push_str(&encoded);
        } else {
            fix.text.push(character);
            fix.source.push_str(piece);
        }
    }
    Link { text: &fix.text, ..*link }.validate().is_ok().then_some(fix)
}

/// Returns the sorted offsets of the characters that mean the same when they are percent-encoded.
fn find_encodable_offsets(text: &str) -> Vec<usize> {
    let (scheme, suffix) = split_scheme(text);
    let is_mail =
        scheme.and_then(SchemeDefinition::find).is_some_and(SchemeDefinition::has_header_fields);
    // Other links, such as `javascript:` and `data:`, contain code.
    if scheme.is_some() && !suffix.starts_with("//") && !is_mail {
        return Vec::new();
    }
    // Encoding would hide a label that is not a link, or a missing quote before an attribute.
    let is_attribute = |word: &str| {
        word.split_once('=').is_some_and(|(name, _)| {
            name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
        })
    };
    if !text.contains(['/', '.', '?', '#']) || text.split(' ').skip(1).any(is_attribute) {
        return Vec::new();
    }
    let fragment_start = text.find('#').unwrap_or(text.len());
    let query_start = text[..fragment_start].find('?').unwrap_or(fragment_start);
    let is_http = scheme.is_some_and(|name| {
        HttpUri::SCHEMES.iter().any(|http| http.name().eq_ignore_ascii_case(name))
    });
    let is_encodable = |&(offset, character): &(usize, &str)| match character {
        // Beside a quote or an operator, a space is part of an expression, as in `' + path + '`.
        " " => {
            let is_word_character =
                |next: char| next.is_alphanumeric() || " -_.,()&".contains(next);
            text[..offset].ends_with(|next| is_word_character(next) || ":!".contains(next))
                && text[offset + 1..].starts_with(is_word_character)
        }
        _ => is_http && (query_start..fragment_start).contains(&offset),
    };
    let candidates = text.match_indices([' ', '[', ']', '|', '^']);
    candidates.filter(is_encodable).map(|(offset, _)| offset).collect()
}
