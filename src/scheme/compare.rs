//! Scheme-based normalisation and equivalence: RFC 3986 section 6.2.3.

use alloc::borrow::Cow;
use alloc::string::String;

use borrow_or_share::{BorrowOrShare, Bos};

use super::any::AnyUri;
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
        self.borrow_or_replace(match compute_normal_form(self.reference()) {
            Cow::Borrowed(_) => None,
            Cow::Owned(changed) => Some(changed),
        })
    }

    /// Whether the two identify the same resource by their scheme's own rules.
    ///
    /// It compares scheme-based normal forms, so a result of `true` is certain. An IRI is equivalent
    /// to its URI, and some schemes ignore further differences:
    ///
    /// | Scheme | Ignores |
    /// |---|---|
    /// | `urn` | the r-, q- and f-components; hyphens and case in an ISBN, ISSN, ISAN or UUID |
    /// | `tel` | visual separators, and the order of parameters |
    /// | `mailto` | the case of field names, and whether a recipient is in the path or in a `to` field |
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
        compute_comparison_key(self.reference()) == compute_comparison_key(other.reference())
    }
}

/// A URI that fails a semantic check still has its scheme's normal form.
#[inline]
fn compute_normal_form(uri: Reference<'_>) -> Cow<'_, str> {
    let normal = uri.normalize();
    // An IRI, or a URI with userinfo, also loses its default port.
    let changed = match SchemeProperties::of(uri.scheme()).default_port {
        Some(default_port) => server::compute_normal_form(normal.reference(), default_port),
        None => {
            match AnyUri::match_grammar(normal.as_str()).map(|typed| typed.compute_normal_form()) {
                Some(Cow::Owned(changed)) => Some(changed),
                _ => None,
            }
        }
    };
    changed.map_or_else(|| normal.into(), Cow::Owned)
}

#[inline]
fn compute_comparison_key(uri: Reference<'_>) -> String {
    let ascii = uri.to_uri();
    let normal = compute_normal_form(ascii.reference());
    match AnyUri::match_grammar(&normal) {
        Some(typed) => typed.compute_comparison_key(),
        None => normal.into_owned(),
    }
}
