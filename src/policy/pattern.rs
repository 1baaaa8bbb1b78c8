//! Patterns that match hosts, and sets of them.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::net::Ipv6Addr;
use core::str::FromStr;

use urigram_engine::{NamedRule, Syntax};

use super::address::AddressRange;
use super::host::{CanonicalHost, HostForm};
use crate::diagnostics::descriptor::error_descriptors;
use crate::diagnostics::error::Error;
use crate::rules::rfc3987::syntax::ihost;

error_descriptors! {
    BAD_PATTERN BadHostPattern "":
        "expected a host such as `example.com`, its subdomains as `*.example.com`, or an address \
         range such as `10.0.0.0/8`, with no scheme, port or path";
    BAD_PREFIX_LENGTH BadHostPattern "":
        "the prefix length must be at most 32 for IPv4 or 128 for IPv6, and every bit of the \
         address after the prefix must be zero";
}

/// The hosts that a [`Policy`](super::Policy) allows or denies.
///
/// | Pattern | Matches |
/// |---|---|
/// | `example.com`, `bücher.example` | that name, in any spelling |
/// | `*.example.com` | its subdomains at any depth, and not `example.com` |
/// | `192.0.2.1`, `2001:db8::1`, `[2001:db8::1]` | that address |
/// | `10.0.0.0/8`, `fc00::/7` | the addresses with that prefix |
///
/// An IPv4 address and its IPv4-mapped form, such as `::ffff:192.0.2.1`, match the same patterns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HostPattern(PatternForm);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PatternForm {
    Name(String),
    SubdomainsOf(String),
    Range(AddressRange),
}

impl HostPattern {
    /// Parses a pattern.
    ///
    /// ```
    /// use urigram::policy::HostPattern;
    ///
    /// assert_eq!(HostPattern::parse("*.Example.COM.")?, HostPattern::parse("*.example.com")?);
    /// assert!(HostPattern::parse("*example.com").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` has none of the [forms](Self). A `*` can only be the whole first label.
    #[inline]
    pub fn parse(text: &str) -> Result<Self, Error> {
        let create_error = |descriptor| Error::new(descriptor, ihost::INFO, 0..text.len());
        let (has_wildcard, rest) =
            text.strip_prefix("*.").map_or((false, text), |rest| (true, rest));
        let (host, digits) =
            rest.split_once('/').map_or((rest, None), |(host, digits)| (host, Some(digits)));
        let form = match host.parse::<Ipv6Addr>() {
            Ok(address) => Some(HostForm::Address(address.into())),
            Err(_) if ihost::matches(host) => {
                CanonicalHost::from_valid(host).ok().map(|host| host.0)
            }
            Err(_) => None,
        };
        Ok(Self(match (form, has_wildcard, digits) {
            (Some(HostForm::Name(name)), false, None) => PatternForm::Name(name.into()),
            (Some(HostForm::Name(name)), true, None) => PatternForm::SubdomainsOf(name.into()),
            (Some(HostForm::Address(address)), false, _) => {
                let length = digits.map(str::parse).transpose();
                let range = length.ok().and_then(|length| AddressRange::new(address, length));
                PatternForm::Range(range.ok_or_else(|| create_error(&BAD_PREFIX_LENGTH))?)
            }
            _ => return Err(create_error(&BAD_PATTERN)),
        }))
    }
}

impl FromStr for HostPattern {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for HostPattern {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Patterns, indexed so that a long list of names is searched in logarithmic time.
#[derive(Clone, Debug, Default)]
pub(super) struct HostSet {
    names: BTreeSet<String>,
    parent_names: BTreeSet<String>,
    ranges: Vec<AddressRange>,
}

impl HostSet {
    pub fn extend(&mut self, patterns: impl IntoIterator<Item = HostPattern>) {
        for HostPattern(form) in patterns {
            match form {
                PatternForm::Name(name) => _ = self.names.insert(name),
                PatternForm::SubdomainsOf(name) => _ = self.parent_names.insert(name),
                PatternForm::Range(range) => self.ranges.push(range),
            }
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.parent_names.is_empty() && self.ranges.is_empty()
    }

    #[inline]
    pub fn contains(&self, host: &HostForm<'_>) -> bool {
        match host {
            HostForm::Address(address) => self.ranges.iter().any(|range| range.contains(*address)),
            HostForm::Name(name) => {
                let mut parents = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
                self.names.contains(&**name)
                    || !self.parent_names.is_empty()
                        && parents.any(|parent| self.parent_names.contains(parent))
            }
        }
    }
}
