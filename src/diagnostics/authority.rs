//! The likely cause of a failure in the authority, where the exact offset misleads most.

use core::ops::Range;

use urigram_engine::{NamedRule, Syntax};

use super::catalog::*;
use super::descriptor::{Cause, ErrorDescriptor};
use super::failure::{Failure, predates_rfc3986};
use crate::rules::rfc3986::syntax::{
    authority, dec_octet, h16, host, ip_literal, ipv4address, ipv6address,
};
use crate::rules::rfc3987::syntax::{iauthority, ihost};
use crate::rules::rfc9110::syntax::host_field;
use crate::text::split::{LenientAuthority, LenientParts, find_delimiter};

pub(super) fn diagnose_authority(
    failure: &Failure,
    text: &[u8],
    parts: &LenientParts,
) -> Option<Cause> {
    let offset = failure.offset;
    if failure.has_root::<ipv6address>() {
        return Some(diagnose_ipv6(text, 0..text.len(), offset));
    }
    let authority_rules = [
        authority::INFO,
        iauthority::INFO,
        host::INFO,
        ihost::INFO,
        host_field::INFO,
        ip_literal::INFO,
    ];
    let range = if authority_rules.contains(&failure.root) {
        0..text.len()
    } else {
        parts.authority.clone()?
    };
    // RFC 1738 and RFC 1808 have no IPv6, and end the authority elsewhere.
    if predates_rfc3986(failure.root) || !(range.start..=range.end).contains(&offset) {
        return None;
    }

    let LenientAuthority { userinfo, host: host_range, port } =
        LenientAuthority::split(text, range.clone());
    if let Some(userinfo) = userinfo.clone().filter(|userinfo| offset <= userinfo.end) {
        let is_second_at_sign =
            text[offset] == b'@' && text[userinfo.start..offset].contains(&b'@');
        return is_second_at_sign.then_some((&SECOND_AT, offset..offset + 1));
    }
    if let Some(cause) = diagnose_address(text, host_range.start..range.end, offset) {
        return cause;
    }
    let Some(port) = port.filter(|port| port.start <= offset) else {
        // The usual advice, to percent-encode the character, would name another host.
        let descriptor = match *text.get(offset)? {
            b' ' => &SPACE_IN_HOST,
            byte if is_unsafe(byte) => &UNSAFE_IN_HOST,
            _ => return None,
        };
        return Some((descriptor, offset..offset + 1));
    };
    if userinfo.is_none() && text[range.end..].contains(&b'@') {
        return Some((&PORT_OR_PASSWORD, port));
    }
    let is_valid_so_far = text[port.start..offset].iter().all(u8::is_ascii_digit);
    let follows_port = offset == port.end || matches!(text[offset], b'\\' | ..=b' ');
    let digit_count = text[port.clone()].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let has_next_host = matches!(text[port.start + digit_count..port.end], [b',', _, ..]);
    let descriptor = if digit_count > 0 && has_next_host { &SEVERAL_HOSTS } else { &BAD_PORT };
    (!(is_valid_so_far && follows_port)).then_some((descriptor, port))
}

/// `Some` if the failure is in an IP address at the start of `host_and_port`, with any cause found.
fn diagnose_address(
    text: &[u8],
    host_and_port: Range<usize>,
    offset: usize,
) -> Option<Option<Cause>> {
    let Range { start, end } = host_and_port;
    if !text[start..end].starts_with(b"[") {
        return diagnose_bare_ipv6(&text[start..end])
            .map(|descriptor| Some((descriptor, start..end)));
    }
    let close = find_delimiter(text, start..end, b"]");
    if close == end {
        let cause = match is_unambiguous_ipv6(&text[start + 1..end]) {
            true => (&UNCLOSED_ADDRESS, start..end),
            false if text[end..].contains(&b']') => (&LATE_BRACKET, start..start + 1),
            false => (&UNCLOSED_BRACKET, start..start + 1),
        };
        return Some(Some(cause));
    }
    let is_future = text[start + 1].eq_ignore_ascii_case(&b'v');
    (offset <= close).then(|| (!is_future).then(|| diagnose_ipv6(text, start + 1..close, offset)))
}

fn is_ipv6_with_port(text: &[u8]) -> bool {
    text.iter().rposition(|&byte| byte == b':').is_some_and(|colon| {
        ipv6address::matches(&text[..colon]) && text[colon + 1..].iter().all(u8::is_ascii_digit)
    })
}

fn is_unambiguous_ipv6(text: &[u8]) -> bool {
    ipv6address::matches(text) && !is_ipv6_with_port(text)
}

fn diagnose_bare_ipv6(text: &[u8]) -> Option<&'static ErrorDescriptor> {
    if is_unambiguous_ipv6(text) {
        return Some(&BARE_IPV6);
    }
    let without_zone = &text[..find_delimiter(text, 0..text.len(), b"%")];
    (is_ipv6_with_port(without_zone) || ipv6address::matches(without_zone))
        .then_some(&BARE_IPV6_OR_PORT)
}

fn diagnose_ipv6(text: &[u8], span: Range<usize>, offset: usize) -> Cause {
    let address = &text[span.clone()];
    if text.get(offset) == Some(&b'%')
        && text.get(span.start..offset).is_some_and(ipv6address::matches)
    {
        return (&IPV6_ZONE, offset..span.end);
    }
    let elision_count = address.array_windows().filter(|&pair| pair == b"::").count();
    // A dotted IPv4 address stands for two groups, and a malformed field for none.
    let count_groups =
        |field| usize::from(h16::matches(field)) + 2 * usize::from(ipv4address::matches(field));
    let group_count: usize = address.split(|&byte| byte == b':').map(count_groups).sum();
    match elision_count {
        2.. => (&IPV6_TWO_ELISIONS, span),
        _ if group_count + elision_count > 8 => (&IPV6_TOO_LONG, span),
        _ if offset == span.start && text[..offset].ends_with(b"[") => (&BAD_IPV6_START, span),
        _ => (diagnose_embedded_ipv4(text, span.start, offset).unwrap_or(&BAD_IPV6), span),
    }
}

/// An invalid number in the dotted field at `offset`, of an IPv6 address that begins at `start`.
fn diagnose_embedded_ipv4(
    text: &[u8],
    start: usize,
    offset: usize,
) -> Option<&'static ErrorDescriptor> {
    let colon = text.get(start..offset)?.iter().rposition(|&byte| byte == b':')?;
    let suffix = &text[start + colon + 1..];
    let field = suffix.split(|&byte| !byte.is_ascii_digit() && byte != b'.').next()?;
    let mut numbers = field.split(|&byte| byte == b'.').filter(|_| field.contains(&b'.'));
    let number = numbers.find(|number| !number.is_empty() && !dec_octet::matches(number))?;
    Some(if number[0] == b'0' { &IPV6_OCTET_LEADING_ZERO } else { &IPV6_OCTET_TOO_LARGE })
}
