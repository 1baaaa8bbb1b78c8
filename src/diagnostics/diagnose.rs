//! From the exact offset of a failure to its likely cause.
//!
//! These are guesses about what the author meant. They select the message, never the validation result.

use urigram_engine::{CaptureRanges, NamedRule};

use super::authority::diagnose_authority;
use super::catalog::*;
use super::descriptor::Cause;
use super::error::{Error, check_length};
use super::failure::{Failure, decode_first_char, predates_rfc3986};
use super::part::{diagnose_host_name, diagnose_unexpected};
use crate::rules::UriPart;
use crate::rules::rfc1808::syntax::url;
use crate::rules::rfc3986::syntax::{
    absolute_uri, relative_ref, segment_nz_nc, uri, uri_reference,
};
use crate::rules::rfc3987::syntax::{
    absolute_iri, irelative_ref, iri, iri_reference, isegment_nz_nc,
};
use crate::text::printable::is_hidden;
use crate::text::split::{LenientParts, find_delimiter, is_likely_hostname};

/// A scheme's own diagnosis, which is better than the generic one where it has any.
pub(crate) type SchemeDiagnosis = fn(&Failure, &[u8], &LenientParts) -> Option<Cause>;

/// Finds the likely cause of `failure` in `text`.
pub(crate) fn diagnose(failure: Failure, text: &[u8], diagnose_scheme: SchemeDiagnosis) -> Error {
    if text.is_empty() {
        return failure.into_error((&EMPTY, 0..0), text);
    }
    let parts = LenientParts::split(text);
    let cause = diagnose_enclosing_delimiters(&failure, text)
        .or_else(|| diagnose_windows_path(text))
        .or_else(|| diagnose_scp_address(&failure, text))
        .or_else(|| diagnose_missing_scheme(&failure, text, &parts))
        .or_else(|| diagnose_scheme(&failure, text, &parts))
        .or_else(|| diagnose_authority(&failure, text, &parts))
        .or_else(|| diagnose_host_name(&failure, text))
        .unwrap_or_else(|| diagnose_character(&failure, text, &parts));
    failure.into_error(cause, text)
}

/// [`diagnose`] for a rule that belongs to no scheme.
pub(crate) fn diagnose_generic(failure: Failure, text: &[u8]) -> Error {
    diagnose(failure, text, |_, _, _| None)
}

/// The components of `text` by `R`, a rule that belongs to no scheme.
pub(crate) fn capture_complete<R: NamedRule>(text: &str) -> Result<CaptureRanges<UriPart>, Error> {
    let text = text.as_bytes();
    check_length(R::INFO, text)?;
    R::observe_complete(text)
        .ok_or_else(|| diagnose_generic(Failure::explain::<R>(R::INFO, text), text))
}

/// Whether the character or escape at `offset` would be invalid in any component of any URI.
pub(crate) fn is_invalid_in_all_components(text: &[u8], offset: usize) -> bool {
    let is_never_data =
        |&byte: &u8| !byte.is_ascii_graphic() || is_unsafe(byte) || b"[]\\".contains(&byte);
    find_malformed_escape(text, offset).is_some() || text.get(offset).is_some_and(is_never_data)
}

/// The start of the malformed escape that `offset` lies in.
fn find_malformed_escape(text: &[u8], offset: usize) -> Option<usize> {
    (offset.saturating_sub(2)..offset).find(|&start| starts_with_malformed_escape(&text[start..]))
}

/// Whether `text` is meant as a whole URI or reference. In a part of one, `<` or a space is data.
fn is_whole_uri(failure: &Failure, text: &[u8]) -> bool {
    let reference_rules = [
        uri_reference::INFO,
        iri_reference::INFO,
        relative_ref::INFO,
        irelative_ref::INFO,
        url::INFO,
    ];
    let has_scheme = || {
        let start = text.iter().position(u8::is_ascii_alphabetic).unwrap_or(text.len());
        LenientParts::split(&text[start..]).has_valid_scheme(&text[start..])
    };
    needs_scheme(failure) || reference_rules.contains(&failure.root) || has_scheme()
}

fn needs_scheme(failure: &Failure) -> bool {
    [uri::INFO, iri::INFO, absolute_uri::INFO, absolute_iri::INFO].contains(&failure.root)
}

/// White space, quotes or angle brackets that were copied with the URI.
fn diagnose_enclosing_delimiters(failure: &Failure, text: &[u8]) -> Option<Cause> {
    const PAIRS: [(&str, char); 7] =
        [("<URL:", '>'), ("<", '>'), ("\"", '"'), ("'", '\''), ("`", '`'), ("“", '”'), ("‘", '’')];

    let (first, last) = (text.first()?, text.last()?);
    let may_open_pair = PAIRS.iter().any(|(open, _)| open.as_bytes()[0] == *first);
    if first.is_ascii_graphic() && last.is_ascii_graphic() && !may_open_pair {
        return None;
    }
    let text = str::from_utf8(text).ok().filter(|_| is_whole_uri(failure, text))?;
    let is_blank = |character: char| character.is_whitespace() || character == '\u{FEFF}';
    let start = text.len() - text.trim_start_matches(is_blank).len();
    let end = text.trim_end_matches(is_blank).len();
    if start > 0 {
        return Some((&OUTER_SPACE, 0..start));
    }
    let wrapper = PAIRS.iter().find(|(open, close)| {
        let split = text[..end].split_at_checked(open.len());
        split.is_some_and(|(head, rest)| head.eq_ignore_ascii_case(open) && rest.ends_with(*close))
    });
    if end < text.len() && (end <= failure.offset || wrapper.is_some()) {
        return Some((&OUTER_SPACE, end..text.len()));
    }
    wrapper.map(|(open, _)| (&WRAPPED, 0..open.len()))
}

fn diagnose_windows_path(text: &[u8]) -> Option<Cause> {
    match text {
        [drive, b':', b'\\', ..] if drive.is_ascii_alphabetic() => {
            Some((&WINDOWS_PATH, 0..text.len()))
        }
        [b'\\', b'\\', ..] => Some((&UNC_PATH, 0..text.len())),
        _ => None,
    }
}

/// `user@host:path`, where the path is not a port.
fn diagnose_scp_address(failure: &Failure, text: &[u8]) -> Option<Cause> {
    let colon = find_delimiter(text, 0..text.len(), b":/?#");
    let path = text[colon..].strip_prefix(b":").filter(|path| !path.starts_with(b"//"))?;
    let at_sign = text[..colon].iter().position(|&byte| byte == b'@').filter(|&index| index > 0)?;
    let is_port = path[..find_delimiter(path, 0..path.len(), b"/")].iter().all(u8::is_ascii_digit);
    if !is_likely_hostname(&text[at_sign + 1..colon]) || is_port && !path.starts_with(b"/") {
        return None;
    }
    match failure.offset == colon {
        true if is_whole_uri(failure, text) => Some((&SCP_ADDRESS_AS_REFERENCE, colon..colon + 1)),
        _ => needs_scheme(failure).then_some((&SCP_ADDRESS, 0..colon)),
    }
}

fn diagnose_missing_scheme(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
    // Text that is undecodable from the start has a more basic error.
    let is_undecodable = failure.offset < text.len()
        && decode_first_char(&text[failure.offset..]).is_none_or(is_hidden);
    if !needs_scheme(failure) || parts.has_valid_scheme(text) || is_undecodable {
        return None;
    }
    let end = find_delimiter(text, 0..text.len(), b":/?#");
    let is_word = !text[..end].is_ascii() && !text[..end].iter().any(|byte| b". ".contains(byte));
    let descriptor = if text[end..].starts_with(b"://") || is_word && text[end..].starts_with(b":")
    {
        &BAD_SCHEME
    } else if text.starts_with(b"www.") && is_likely_hostname(&text[..end]) {
        &BARE_HOST
    } else {
        &RELATIVE
    };
    Some((descriptor, 0..end))
}

/// The cause when only the character at the offset is known.
fn diagnose_character(failure: &Failure, text: &[u8], parts: &LenientParts) -> Cause {
    let offset = failure.offset;
    if let Some(start) = find_malformed_escape(text, offset) {
        return (&MALFORMED_ESCAPE, start..offset);
    }
    if let Some(escape) = failure.find_rejected_escape(text) {
        let descriptor =
            if escape.byte.is_ascii() { &UNEXPECTED_ESCAPE } else { &UNEXPECTED_NON_ASCII_ESCAPE };
        return (descriptor, escape.range);
    }
    let character = match decode_first_char(&text[offset..]) {
        Some(character) => character,
        None if offset == text.len() => return (&ENDS_EARLY, offset..offset),
        None => return (&NOT_UTF8, offset..offset + 1),
    };
    // Advice to percent-encode is only right where an escape may stand.
    let takes_escapes = failure.expected.contains('%');
    let is_in_fragment = parts.fragment.as_ref().is_some_and(|fragment| fragment.contains(&offset));
    let descriptor = match character {
        '\0' => &NUL,
        '\r' | '\n' => &LINE_BREAK,
        char::REPLACEMENT_CHARACTER => &REPLACEMENT_CHARACTER,
        _ if character.is_control() => &CONTROL,
        _ if is_hidden(character) => &HIDDEN,
        ' ' if takes_escapes => &SPACE,
        ' ' => &SPACE_NOT_DATA,
        '\u{80}'.. if takes_escapes && failure.has_grammar_of::<iri>() => &NOT_IN_IRI,
        '\u{80}'.. if takes_escapes && is_whole_uri(failure, text) => &NON_ASCII,
        '\u{80}'.. if takes_escapes => &NON_ASCII_IN_PART,
        '\u{80}'.. if character.is_alphabetic() && failure.expected.contains('a') => {
            &UNEXPECTED_NON_ASCII
        }
        '[' | ']' if takes_escapes && predates_rfc3986(failure.root) => &LEGACY_BRACKET,
        '[' | ']' if takes_escapes => &BRACKET,
        '\\' if offset > parts.path.end => &BACKSLASH_AS_DATA,
        '\\' => &BACKSLASH,
        '#' if takes_escapes && is_in_fragment => &SECOND_HASH,
        // A segment alone cannot be repaired by starting a path with "./".
        ':' if [segment_nz_nc::INFO, isegment_nz_nc::INFO].contains(&failure.rule)
            && failure.rule != failure.root =>
        {
            if parts.has_valid_scheme(text) && parts.authority.is_some() {
                &HAS_SCHEME
            } else {
                &EARLY_COLON
            }
        }
        _ if takes_escapes && is_unsafe(text[offset]) => &UNSAFE,
        _ => diagnose_unexpected(failure, text, parts),
    };
    (descriptor, offset..offset + character.len_utf8())
}
