//! Finding what could be userinfo, in text that may be invalid.

use core::ops::Range;

use urigram_engine::Syntax;
use urigram_engine::combinators::chars;

use super::split::{LenientAuthority, LenientParts, is_likely_hostname, locate_authority};
use crate::rules::rfc3986::syntax::ipv4address;
use crate::rules::rfc3987::syntax::iri_reference;
use crate::scheme_properties::SchemeProperties;

/// The bytes of `text` that could be userinfo.
///
/// If `text` meets the generic syntax and its authority has no userinfo, its host is never in the
/// range. In other text, a password may hold any character, so the range extends to the last `@`.
///
/// ```
/// use urigram::text::userinfo_span;
///
/// assert_eq!(userinfo_span("ftp://anna:ab#cd@example.com/"), Some(6..16));
/// assert_eq!(userinfo_span("https://example.com/@anna"), None);
/// ```
#[inline]
pub fn userinfo_span(text: &str) -> Option<Range<usize>> {
    find_userinfo(text.as_bytes())
}

pub(crate) fn find_userinfo(text: &[u8]) -> Option<Range<usize>> {
    // One scan settles the common case.
    const { &chars("@%") }.find_first(text)?;
    let Some(end) = text.iter().rposition(|&byte| byte == b'@') else {
        return find_before_encoded_at_sign(text);
    };
    let mut search_start = 0;
    if let Some(authority) = find_valid_authority_without_userinfo(text) {
        // The host stays visible.
        if may_have_password_as_port(&text[..end], authority.clone()) {
            return Some(authority.end + 1..end).filter(|range| !range.is_empty());
        }
        search_start = authority.end;
    } else if let Some(start) = find_first_authority_start(&text[..end]) {
        if let Some(offset) = find_userinfo_start(&text[start..end]) {
            return Some(start + offset..end);
        }
        search_start = start;
    }
    // A text can hold several links, or one inside another.
    let last_colon = text[..end].iter().rposition(|&byte| byte == b':');
    let starts = (search_start..end).filter(|&offset| text[offset..end].starts_with(b"://"));
    starts
        .map(|colon| colon + "://".len())
        .find(|&start| last_colon >= Some(start) || !starts_with_complete_host(&text[start..end]))
        .map(|start| start..end)
}

fn find_valid_authority_without_userinfo(text: &[u8]) -> Option<Range<usize>> {
    let authority = LenientParts::split(text).authority?;
    (!text[authority.clone()].contains(&b'@') && iri_reference::matches(text)).then_some(authority)
}

/// Whether the host and port of a valid URI may be a user and the start of a password, as in
/// `anna:2024#secret@host`. `head` is the text before the last `@`.
fn may_have_password_as_port(head: &[u8], authority: Range<usize>) -> bool {
    let LenientAuthority { host, port, .. } = LenientAuthority::split(head, authority.clone());
    let Some(port) = port else { return false };
    let is_usable_port =
        str::from_utf8(&head[port]).is_ok_and(|digits| digits.parse::<u16>().is_ok());
    let host = &head[host];
    let is_certain_host = host == b"localhost"
        || host.starts_with(b"[")
        || ipv4address::matches(host)
        || is_likely_hostname(host);
    // These are the usual places of an "@" in a link: `/@scope` and `?email=a@b`.
    let rest = &head[authority.end..];
    let is_usual_at_sign = rest.ends_with(b"/")
        || rest
            .iter()
            .position(|&byte| byte == b'?')
            .is_some_and(|start| rest[start..].contains(&b'='));
    !is_usable_port || !(is_certain_host || is_usual_at_sign)
}

/// Where the outermost authority of `head`, the text before the last `@`, could start.
fn find_first_authority_start(head: &[u8]) -> Option<usize> {
    let is_slash = |byte: &u8| matches!(byte, b'/' | b'\\');
    let colon = head.iter().position(|&byte| byte == b':');
    let scheme = colon.map(|colon| {
        let name_length =
            head[..colon].iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        &head[colon - name_length..colon]
    });
    let properties = scheme.and_then(SchemeProperties::find);

    if let Some(slash) =
        head.iter().position(is_slash).filter(|&slash| !head[..slash].contains(&b'@'))
    {
        let slash_count = head[slash..].iter().take_while(|byte| is_slash(byte)).count();
        let follows_scheme = head[..slash].ends_with(b":");
        if follows_scheme
            && slash_count != 2
            && properties.is_some_and(|scheme| scheme.has_file_path)
        {
            return None;
        }
        // Slashes that are miscounted or reversed still introduce an authority.
        let is_first_colon = colon.is_some_and(|colon| colon + 1 == slash);
        if follows_scheme && (is_first_colon || slash_count > 1)
            || slash_count > 1 && colon.is_none_or(|colon| colon > slash)
        {
            // After two slashes, or one that follows an unknown word, a password may start with more.
            let is_scheme_certain = slash_count > 1 || properties.is_some();
            return Some(if is_scheme_certain { slash + slash_count } else { 0 });
        }
    }
    match scheme {
        Some(_) if properties.is_some_and(|scheme| scheme.has_opaque_path) => None,
        Some(name) if name.eq_ignore_ascii_case(b"news") => None,
        None if head.iter().any(|byte| b"/?#".contains(byte)) => None,
        // With its scheme left out, "user:password@host" reads as the scheme "user".
        _ => Some(0),
    }
}

/// Where the secret could start in `text`, which runs from the start of an authority to the last `@`.
fn find_userinfo_start(text: &[u8]) -> Option<usize> {
    let colon = text.iter().position(|&byte| byte == b':');
    if !starts_with_complete_host(text)
        || colon.is_some_and(|colon| colon < locate_authority(text, 0).end)
    {
        return Some(0);
    }
    // After a host and a path, as in `example.com/a b?font=Sans:wght@400`, only a password is possible.
    let colon = colon?;
    Some(colon + if text[colon..].starts_with(b"://") { "://".len() } else { ":".len() })
}

/// Whether `text` starts with a domain name that a `/`, `?` or `#` ends.
fn starts_with_complete_host(text: &[u8]) -> bool {
    let host = &text[locate_authority(text, 0)];
    host.len() < text.len()
        && !host.contains(&b'@')
        && (host.contains(&b'.') || host == b"localhost")
}

/// The userinfo where the `@` after a password was encoded by mistake.
fn find_before_encoded_at_sign(text: &[u8]) -> Option<Range<usize>> {
    let authority = LenientParts::split(text).authority?;
    let end = authority.start
        + text[authority.clone()].array_windows().rposition(|bytes| bytes == b"%40")?;
    text[authority.start..end].contains(&b':').then_some(authority.start..end)
}
