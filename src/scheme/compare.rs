//! Scheme-based normalisation and equivalence: RFC 3986 section 6.2.3.

use alloc::borrow::Cow;

use borrow_or_share::{BorrowOrShare, Bos};

use super::definition::SchemeDefinition;
use super::equivalence_key::EquivalenceKey;
use super::server;
use crate::scheme_properties::SchemeProperties;
use crate::uri::identifier::{Identifier, Reference};
use crate::uri::kind::Kind;

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// The normal form by the scheme's own rules (RFC 3986 section 6.2.3). It borrows if nothing changes.
    ///
    /// Beyond [`normalize`](Self::normalize), it drops a default or empty port, writes an empty path
    /// after a server as `/` and a local file as `file:///`, and lowers a URN's namespace and a mail
    /// domain.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("HTTP://Example.com:80")?;
    /// assert_eq!(uri.normalize_by_scheme(), "http://example.com/");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn normalize_by_scheme(&'i self) -> Identifier<K, Cow<'o, str>> {
        self.normalize_by_definition(find_definition(self.reference()))
    }

    pub(crate) fn normalize_by_definition(
        &'i self,
        scheme: Option<&SchemeDefinition>,
    ) -> Identifier<K, Cow<'o, str>> {
        self.borrow_or_replace(match compute_normal_form(self.reference(), scheme) {
            Cow::Borrowed(_) => None,
            Cow::Owned(changed) => Some(changed),
        })
    }

    /// Whether the two identify the same resource by their scheme's own rules.
    ///
    /// It compares their [keys](Self::compute_equivalence_key), which start from the scheme-based normal
    /// forms, so a result of `true` is certain. An IRI is equivalent to its URI, and some schemes ignore further differences:
    ///
    /// | Scheme | Ignores |
    /// |---|---|
    /// | one with a default port | the spelling of an IPv6 address, and the case of a Unicode host name. With the `idna` feature, all that UTS 46 maps, and Punycode. |
    /// | `urn` | the r-, q- and f-components; hyphens and case in an ISBN, ISSN, ISAN or UUID |
    /// | `tel` | visual separators, and the order of parameters |
    /// | `mailto` | the case of field names, and whether a recipient is in the path or in a `to` field |
    /// | `sms` | as `tel`, and the order of recipients |
    /// | `sip` | the order of parameters and headers, and the case of parameters. See [`SipUri`](crate::SipUri). |
    /// | `geo` | the spelling of numbers, the order of parameters, and the longitude of a pole |
    /// | `ldap`, `gopher`, `news` | defaults, and which characters are encoded |
    /// | `data` | the case of the media type, the order of parameters, defaults, and the encoding of the content |
    ///
    /// ```
    /// use urigram::Uri;
    ///
    /// let home = Uri::parse("http://example.com:80/~smith")?;
    /// assert!(home.is_equivalent(&Uri::parse("http://EXAMPLE.com/%7Esmith")?));
    /// assert!(!home.is_equivalent(&Uri::parse("http://example.com/~Smith")?));
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn is_equivalent(&'i self, other: &Identifier<impl Kind, impl Bos<str>>) -> bool {
        is_equivalent(self.reference(), other.reference(), find_definition(self.reference()))
    }

    /// A value with `Eq`, `Hash` and `Ord` that is equal for exactly the
    /// [equivalent](Self::is_equivalent) URIs. A normal form is not: it keeps the hyphens of an ISBN,
    /// for example.
    ///
    /// ```
    /// let compute_key = |text| urigram::Uri::parse(text).unwrap().compute_equivalence_key();
    /// assert_eq!(compute_key("data:,a"), compute_key("data:text/plain;base64,YQ=="));
    /// assert_ne!(compute_key("data:,a"), compute_key("data:,A"));
    /// ```
    pub fn compute_equivalence_key(&'i self) -> EquivalenceKey {
        compute_equivalence_key(self.reference(), find_definition(self.reference()))
    }
}

#[inline]
fn find_definition(uri: Reference<'_>) -> Option<&'static SchemeDefinition> {
    uri.scheme().and_then(SchemeDefinition::find)
}

/// `scheme` is the definition of the scheme of `first`.
#[inline]
pub(crate) fn is_equivalent(
    first: Reference<'_>,
    second: Reference<'_>,
    scheme: Option<&SchemeDefinition>,
) -> bool {
    // A key starts with its scheme's name, and `scheme` applies to no other name.
    let [first_name, second_name] = [first, second].map(|uri| uri.scheme().unwrap_or(""));
    first_name.eq_ignore_ascii_case(second_name)
        && compute_equivalence_key(first, scheme) == compute_equivalence_key(second, scheme)
}

/// A URI that fails a semantic check still has its scheme's normal form.
#[inline]
fn compute_normal_form<'a>(uri: Reference<'a>, scheme: Option<&SchemeDefinition>) -> Cow<'a, str> {
    let properties = scheme.map_or(&SchemeProperties::GENERIC, |scheme| &scheme.properties);
    let normal = uri.normalize_with(|| properties);
    // An IRI, or a URI with userinfo, also loses its default port.
    let without_port = scheme.and_then(|scheme| {
        let (uri, default_port) = (normal.reference(), scheme.default_port()?);
        server::compute_normal_form(uri, default_port, select_normal_path(uri, scheme))
    });
    let normal = without_port.map_or_else(|| normal.into(), Cow::Owned);
    let changed = scheme.and_then(|scheme| (scheme.operations?.compute_normal_form)(&normal));
    changed.map_or(normal, Cow::Owned)
}

/// `/` in place of an empty path, unless the scheme forbids that. Without a rule, the two may differ,
/// as they do in amqp and sftp.
#[inline]
fn select_normal_path<'a>(uri: Reference<'a>, scheme: &SchemeDefinition) -> &'a str {
    let Some(validate) = scheme.validate.filter(|_| uri.path().is_empty()) else {
        return uri.path();
    };
    let (head, tail) = uri.as_str().split_at(uri.span_of(uri.path()).start);
    let forbids_slash =
        validate(&[head, "/", tail].concat()).is_err() && validate(uri.as_str()).is_ok();
    if forbids_slash { "" } else { "/" }
}

/// The scheme's name, a space and its own key, or else the normal form, which has no space.
#[inline]
pub(crate) fn compute_equivalence_key(
    uri: Reference<'_>,
    scheme: Option<&SchemeDefinition>,
) -> EquivalenceKey {
    let ascii = uri.to_uri();
    let is_server = scheme.is_some_and(|scheme| scheme.default_port().is_some());
    let renamed =
        is_server.then(|| server::replace_with_canonical_host(ascii.reference())).flatten();
    let uri = renamed.as_ref().map_or(ascii.reference(), Identifier::reference);
    let normal = compute_normal_form(uri, scheme);
    let own_key = scheme.and_then(|scheme| {
        Some([scheme.name(), " ", &(scheme.operations?.compute_comparison_key)(&normal)?].concat())
    });
    EquivalenceKey(own_key.unwrap_or_else(|| normal.into_owned()))
}
