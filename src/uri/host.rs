//! The kinds of host.

use core::fmt;
use core::net::{Ipv4Addr, Ipv6Addr};

use urigram_engine::Syntax;

use crate::rules::rfc3986::syntax::ipv4address;

/// A host, read as RFC 3986 section 3.2.2 says.
///
/// ```
/// use urigram::{Host, Uri};
///
/// let host = |text| Uri::parse(text).unwrap().host();
/// assert_eq!(host("a://192.0.2.1"), Some(Host::Ipv4([192, 0, 2, 1].into())));
/// assert_eq!(host("a://192.0.2.256"), Some(Host::Name("192.0.2.256")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Host<'a> {
    /// Four decimal numbers up to 255, with no leading zeros.
    Ipv4(Ipv4Addr),
    /// An IPv6 address in brackets.
    Ipv6(Ipv6Addr),
    /// An address of a future version, such as `v7.a`, without its brackets.
    IpvFuture(&'a str),
    /// A registered name as written, which may be empty or hold escapes.
    Name(&'a str),
}

impl<'a> Host<'a> {
    /// Takes text that matched the rule `host`.
    #[inline]
    pub(crate) fn classify(host: &'a str) -> Self {
        match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(literal) => literal.parse().map_or(Self::IpvFuture(literal), Self::Ipv6),
            None if ipv4address::matches(host) => {
                Self::Ipv4(host.parse().expect("an `IPv4address` is an `Ipv4Addr`"))
            }
            None => Self::Name(host),
        }
    }
}

/// Writes the host as it stands in a URI, with an IPv6 address in its canonical form.
impl fmt::Display for Host<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ipv4(address) => address.fmt(f),
            Self::Ipv6(address) => write!(f, "[{address}]"),
            Self::IpvFuture(address) => write!(f, "[{address}]"),
            Self::Name(name) => f.write_str(name),
        }
    }
}
