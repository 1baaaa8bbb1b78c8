//! Validating and reading the components of a URI that names a server.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use core::ops::Range;

use urigram_engine::NamedRule;

use super::host_name::{ends_in_name, find_host_error, is_plain_name};
use crate::diagnostics::catalog::PORT_TOO_LARGE;
use crate::diagnostics::descriptor::{Cause, Fix, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::kind::ErrorKind;
use crate::rules::rfc3986::syntax::{host, port};
use crate::scheme_properties::SchemeProperties;
use crate::text::split::{LenientAuthority, LenientParts, find_delimiter, is_likely_hostname};
use crate::uri::identifier::{Reference, Uri};

error_descriptors! {
    NO_SLASHES MissingSlashes "RFC 3986 section 3.2":
        "this scheme needs `//` and a host after its colon";
    MISSING_SLASH MissingSlashes "RFC 3986 section 3.2":
        "this scheme needs `//` before the host" => Fix::Replace("://");
    EXTRA_SLASHES Unexpected "RFC 3986 section 3.2":
        "this scheme has no `//` after its colon" => Fix::Replace("");
    USERINFO Userinfo "": "this scheme cannot have a user or password before its host";
    NO_HOST EmptyHost "": "this scheme needs a host here";
}

/// The port that a validated URI of this `scheme` reaches.
#[inline]
pub(crate) fn get_effective_port(uri: &Uri<&str>, scheme: &SchemeProperties) -> u16 {
    let written = uri.port().and_then(|digits| digits.parse().ok());
    written.or(scheme.default_port).expect("a server scheme has a default port")
}

/// A quick test that almost every valid URI passes, given the range of its `PlainHost` capture.
#[inline(always)]
pub(crate) fn is_plain_server(uri: &Uri<&str>, plain_host: Option<Range<usize>>) -> bool {
    plain_host.and_then(|range| uri.as_str().as_bytes().get(range)).is_some_and(ends_in_name)
}

/// Like [`is_plain_server`], for a grammar that does not capture a plain host.
#[inline(always)]
pub(crate) fn has_plain_server(uri: Reference<'_>) -> bool {
    !uri.has_port() && uri.as_str().as_bytes().get(uri.get_host_range()).is_some_and(is_plain_name)
}

/// Rejects a host and port that no client could reach, or that clients would read differently.
pub(crate) fn validate(uri: &Uri<&str>) -> Result<(), Error> {
    validate_host_and_port(uri.as_str(), &uri.as_str()[uri.get_host_range()], uri.port())
}

/// Like [`validate`], for a `name` and `digits` that are slices of `text`.
pub(crate) fn validate_host_and_port(
    text: &str,
    name: &str,
    digits: Option<&str>,
) -> Result<(), Error> {
    let (descriptor, rule, part) = match (find_host_error(name), digits) {
        (Some(descriptor), _) => (descriptor, host::INFO, name),
        (None, Some(digits)) if !digits.is_empty() && digits.parse::<u16>().is_err() => {
            (&PORT_TOO_LARGE, port::INFO, digits)
        }
        _ => return Ok(()),
    };
    let span = text.substr_range(part).expect("`part` is a slice of `text`");
    Err(Error::new(descriptor, rule, span.into()))
}

/// Like [`validate_host_and_port`], for a scheme that names its server without `//`.
pub(crate) fn validate_server_in_path(
    text: &str,
    name: &str,
    digits: Option<&str>,
) -> Result<(), Error> {
    validate_host_and_port(text, name, digits).map_err(|error| match error.kind() {
        ErrorKind::EmptyHost => Error::new(&NO_HOST, host::INFO, error.span()),
        _ => error,
    })
}

/// For a scheme that has no authority.
pub(crate) fn diagnose_extra_slashes(parts: &LenientParts) -> Option<Cause> {
    let start = parts.authority.as_ref()?.start;
    Some((&EXTRA_SLASHES, start - "//".len()..start))
}

/// For a scheme whose authority has no userinfo.
pub(crate) fn diagnose_missing_slashes_or_userinfo(
    text: &[u8],
    parts: &LenientParts,
) -> Option<Cause> {
    match parts.authority.clone() {
        Some(authority) => Some((&USERINFO, LenientAuthority::split(text, authority).userinfo?)),
        None => diagnose_missing_slashes(text, parts),
    }
}

pub(crate) fn diagnose_missing_slashes(text: &[u8], parts: &LenientParts) -> Option<Cause> {
    let colon = parts.scheme.as_ref().filter(|_| parts.authority.is_none())?.end;
    let host_start = colon + 1 + usize::from(text[colon + 1..].starts_with(b"/"));
    let is_host =
        is_likely_hostname(&text[host_start..find_delimiter(text, host_start..text.len(), b"/?#")]);
    Some((if is_host { &MISSING_SLASH } else { &NO_SLASHES }, colon..host_start))
}

/// The scheme-based normal form of `uri`, which is in its syntax-based one, if the two differ.
/// `path` replaces its path.
#[inline]
pub(crate) fn compute_normal_form(
    uri: Reference<'_>,
    default_port: u16,
    path: &str,
) -> Option<String> {
    let name = uri.host_str()?;
    let digits =
        uri.port().filter(|digits| !digits.is_empty() && digits.parse() != Ok(default_port));
    let digits = digits.map(trim_leading_zeros);
    if digits == uri.port() && path == uri.path() {
        return None;
    }
    let head = &uri.as_str()[..uri.span_of(name).end];
    let [colon, digits] = digits.map_or(["", ""], |digits| [":", digits]);
    Some([head, colon, digits, path, uri.query_and_fragment()].concat())
}

/// The shortest spelling of `digits`, which are not empty.
#[inline]
pub(crate) fn trim_leading_zeros(digits: &str) -> &str {
    &digits[digits.find(|digit| digit != '0').unwrap_or(digits.len() - 1)..]
}

/// The path and the query, as a request line has them.
#[inline(always)]
pub(crate) fn get_path_and_query<'a>(uri: &Uri<&'a str>) -> Cow<'a, str> {
    let target = &uri.before_fragment()[uri.span_of(uri.path()).start..];
    if uri.path().is_empty() { Cow::Owned(format!("/{target}")) } else { Cow::Borrowed(target) }
}
