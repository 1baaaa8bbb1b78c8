//! The origin of a URI.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use core::fmt;

use urigram_engine::CharSet;
use urigram_engine::combinators::{chars, range};

use crate::scheme_properties::SchemeProperties;
use crate::uri::host::Host;
use crate::uri::identifier::Uri;
use crate::uri::normalize::{Escapes, push_normalized};

/// A scheme, host and port in normal form, which say who may answer for a resource
/// (RFC 9110 section 4.3.1). Equal origins compare equal however they were written.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(String);

/// The origin of a validated URI, borrowed if it is written in normal form.
#[inline(always)]
pub(crate) fn format_origin<'a>(uri: &Uri<&'a str>) -> Cow<'a, str> {
    const NON_CANONICAL_BYTES: &CharSet = &range(b'A', b'Z').union(chars("%@["));

    let written = &uri.as_str()[..uri.span_of(uri.path()).start];
    match uri.port().is_none() && NON_CANONICAL_BYTES.find_first(written.as_bytes()).is_none() {
        true => Cow::Borrowed(written),
        false => Cow::Owned(normalize_origin(uri)),
    }
}

#[inline]
fn normalize_origin(uri: &Uri<&str>) -> String {
    let mut text = uri.scheme().to_ascii_lowercase() + "://";
    match uri.host_str().map(|host| (host, Host::classify(host))).expect("a server URI has a host")
    {
        (_, address @ Host::Ipv6(_)) => text += &format!("{address}"),
        (host, _) => push_normalized(&mut text, host, Escapes::DecodeAndLower),
    }
    match uri.port_number() {
        Ok(Some(port)) if Some(port) != SchemeProperties::of(Some(uri.scheme())).default_port => {
            format!("{text}:{port}")
        }
        _ => text,
    }
}

impl Origin {
    #[inline]
    pub(crate) fn of(uri: &Uri<&str>) -> Self {
        Self(format_origin(uri).into())
    }

    /// The origin as text, such as `https://example.com`. A default port is left out.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Origin {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Origin {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Origin").field(&self.0).finish()
    }
}
