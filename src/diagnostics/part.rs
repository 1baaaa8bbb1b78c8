//! The likely cause of a failure in a host, a port or another part that many grammars have.
//!
//! These errors have the general kinds `Unexpected` and `EndsEarly`, with a more specific message.

use urigram_engine::{NamedRule, Syntax};

use super::catalog::{UNEXPECTED, UNEXPECTED_DELIMITER};
use super::descriptor::{Cause, ErrorDescriptor, error_descriptors};
use super::failure::Failure;
use crate::rules::rfc3986::syntax::{dec_octet, ipv4address, reg_name};
use crate::rules::rfc3987::syntax::ireg_name;
use crate::text::split::LenientParts;

error_descriptors! {
    BAD_LAST_LABEL Unexpected "":
        "the last label of a host name, <toplabel>, must start with a letter";
    ENDS_IN_BAD_LABEL EndsEarly "": BAD_LAST_LABEL.message;
    BAD_NUMERIC_HOST Unexpected "":
        "this is neither an IPv4 address nor a host name, whose last label starts with a letter";
    ENDS_IN_NUMERIC_HOST EndsEarly "": BAD_NUMERIC_HOST.message;
    BAD_OCTET Unexpected "RFC 3986 section 3.2.2":
        "each number of an IPv4 address is from 0 to 255, with no leading zero";
    UNEXPECTED_IN_ADDRESS Unexpected "RFC 3986 section 3.2.2":
        "unexpected {character} in an IPv6 address; expected {expected}";
    UNEXPECTED_IN_PORT Unexpected "": "unexpected {character}; a port may hold only digits";
    UNEXPECTED_PORT Unexpected "": "unexpected {character}; the host cannot have a port here";
    UNEXPECTED_QUERY Unexpected "":
        "unexpected {character}; a query is not allowed here, and as data it is written `{escape}`";
    UNEXPECTED_FRAGMENT Unexpected "":
        "unexpected {character}; a fragment is not allowed here, and as data it is written `{escape}`";
}

/// A host that ends in a label with a leading digit, in a grammar that has `toplabel`.
///
/// Such a label is valid before a dot, so the failure is after it, where only the dot is missing.
pub(super) fn diagnose_host_name(failure: &Failure, text: &[u8]) -> Option<Cause> {
    let Failure { offset, expected, .. } = *failure;
    let is_at_end = offset == text.len();
    if !matches!(failure.rule.short_name(), "domainlabel" | "host")
        || !(is_at_end || b":;/?#".contains(&text[offset]))
        || expected.allows_end()
        || !(expected.contains('.') && expected.contains('-'))
    {
        return None;
    }
    let find_start = |others: &[u8]| {
        let is_outside = |byte: &u8| !byte.is_ascii_alphanumeric() && !others.contains(byte);
        text[..offset].iter().rposition(is_outside).map_or(0, |index| index + 1)
    };
    let (label, host) = (find_start(b"-")..offset, find_start(b"-.")..offset);
    let is_numeric = text[host.clone()].iter().all(|byte| byte.is_ascii_digit() || *byte == b'.');
    if !text[label.clone()].first()?.is_ascii_digit() || ipv4address::matches(&text[host.clone()]) {
        return None;
    }
    Some(match (is_numeric && host != label, is_at_end) {
        (true, true) => (&ENDS_IN_NUMERIC_HOST, host),
        (true, false) => (&BAD_NUMERIC_HOST, host),
        (false, true) => (&ENDS_IN_BAD_LABEL, label),
        (false, false) => (&BAD_LAST_LABEL, label),
    })
}

/// The error for the character at the failure's offset, which is invalid only at that position.
pub(super) fn diagnose_unexpected(
    failure: &Failure,
    text: &[u8],
    parts: &LenientParts,
) -> &'static ErrorDescriptor {
    let (prefix, byte) = (&text[..failure.offset], text[failure.offset]);
    let next = text.get(failure.offset + 1);
    let is_in_rule =
        |names: &[&str]| failure.iter_rules().any(|rule| names.contains(&rule.short_name()));
    let is_in_host = [reg_name::INFO, ireg_name::INFO].contains(&failure.rule);
    let is_in_ipv4 = failure.has_root::<dec_octet>() || failure.has_root::<ipv4address>();
    let ends_uri = parts.has_valid_scheme(text) && failure.expected.allows_end();
    match byte {
        b'0'..=b'9' if is_in_ipv4 && prefix.last().is_some_and(u8::is_ascii_digit) => &BAD_OCTET,
        _ if prefix.contains(&b'[') && is_in_rule(&["IPv6address", "ls32", "h16"]) => {
            &UNEXPECTED_IN_ADDRESS
        }
        b'A'..=b'Z' | b'a'..=b'z' | b'+' | b'-' | b'.' if is_in_rule(&["port"]) => {
            &UNEXPECTED_IN_PORT
        }
        b':' if is_in_host && next.is_some_and(u8::is_ascii_digit) => &UNEXPECTED_PORT,
        // Advice to percent-encode a character of a host would name another host.
        _ if is_in_host || !failure.expected.has_escapes() => &UNEXPECTED,
        b'?' if ends_uri && failure.offset == parts.path.end => &UNEXPECTED_QUERY,
        b'#' if ends_uri && !prefix.contains(&b'#') => &UNEXPECTED_FRAGMENT,
        _ if byte.is_ascii_punctuation() => &UNEXPECTED_DELIMITER,
        _ => &UNEXPECTED,
    }
}
