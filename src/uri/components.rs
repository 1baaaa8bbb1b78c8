//! Reading components. All are raw text: nothing is decoded, and empty differs from absent.

use alloc::borrow::Cow;
use alloc::string::String;

use borrow_or_share::BorrowOrShare;

use urigram_engine::NamedRule;

use super::host::Host;
use super::identifier::Identifier;
use super::kind::{self, Kind};
use crate::diagnostics::catalog::PORT_TOO_LARGE;
use crate::diagnostics::error::Error;
use crate::encoding::Encoded;
use crate::rules::Components;
use crate::rules::rfc3986::syntax::port;
use crate::text::mask::{mask_secrets, redact};
use crate::text::printable::printable;

macro_rules! scheme_getters {
    ($($absolute:ty, $reference:ty;)+) => {$(
        impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> Identifier<$absolute, S> {
            /// The scheme, in the case in which it was written.
            #[inline]
            pub fn scheme(&'i self) -> &'o str {
                &self.as_str()[..self.offsets.scheme_end]
            }
        }

        impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> Identifier<$reference, S> {
            /// The scheme, in the case in which it was written. A relative reference has none.
            #[inline]
            pub fn scheme(&'i self) -> Option<&'o str> {
                self.offsets.has_scheme().then(|| &self.as_str()[..self.offsets.scheme_end])
            }
        }
    )+};
}

scheme_getters! {
    kind::Uri, kind::UriRef;
    kind::Iri, kind::IriRef;
}

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// Whether there is an authority, even an empty one as in `file:///`.
    #[inline]
    pub fn has_authority(&'i self) -> bool {
        self.offsets.has_authority()
    }

    /// The userinfo, host and port, without the `//` before them.
    #[inline]
    pub fn authority(&'i self) -> Option<&'o str> {
        self.offsets
            .has_authority()
            .then(|| &self.as_str()[self.offsets.hier_part_start() + 2..self.offsets.path_start])
    }

    /// What precedes the `@` in the authority.
    #[inline]
    pub fn userinfo(&'i self) -> Option<&'o str> {
        self.get_userinfo_range().map(|range| &self.as_str()[range])
    }

    /// The user name: the userinfo up to its first `:`.
    pub fn user(&'i self) -> Option<Encoded<'o>> {
        self.userinfo()?.split(':').next().map(Encoded)
    }

    /// The password: the userinfo after its first `:`.
    pub fn password(&'i self) -> Option<Encoded<'o>> {
        Some(Encoded(self.userinfo()?.split_once(':')?.1))
    }

    /// The host as written, with the brackets of an IP literal.
    #[inline]
    pub fn host_str(&'i self) -> Option<&'o str> {
        self.has_authority().then(|| &self.as_str()[self.get_host_range()])
    }

    /// The host, as an address or a name.
    pub fn host(&'i self) -> Option<Host<'o>> {
        self.host_str().map(Host::classify)
    }

    /// The digits of the port, which may be none or very many.
    #[inline]
    pub fn port(&'i self) -> Option<&'o str> {
        self.has_port().then(|| &self.as_str()[self.offsets.host_end + 1..self.offsets.path_start])
    }

    /// The port as a number, or `None` if it is absent or empty.
    ///
    /// ```
    /// use urigram::Uri;
    ///
    /// assert_eq!(Uri::parse("redis://cache:6379")?.port_number()?, Some(6379));
    /// assert!(Uri::parse("redis://cache:65536")?.port_number().is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the port is above 65535, which the generic syntax allows.
    pub fn port_number(&'i self) -> Result<Option<u16>, Error> {
        let Some(digits) = self.port().filter(|digits| !digits.is_empty()) else { return Ok(None) };
        digits
            .parse()
            .map(Some)
            .map_err(|_| Error::new(&PORT_TOO_LARGE, port::INFO, self.span_of(digits)))
    }

    /// The path, which may be empty but is never absent.
    #[inline]
    pub fn path(&'i self) -> &'o str {
        &self.as_str()[self.offsets.path_start..self.offsets.path_end]
    }

    /// The segments of the path. An empty path has none, and `/` has one that is empty.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("http://a/b%2Fc//d/")?;
    /// assert!(uri.segments().eq(["b%2Fc", "", "d", ""]));
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn segments(&'i self) -> impl DoubleEndedIterator<Item = &'o str> + Clone + use<'o, K, S> {
        let path = self.path();
        let mut segments = path.split('/');
        if path.is_empty() || path.starts_with('/') {
            segments.next();
        }
        segments
    }

    /// The query, without its `?`.
    #[inline]
    pub fn query(&'i self) -> Option<&'o str> {
        let (delimiter, end) = (self.offsets.path_end, self.offsets.query_end);
        (delimiter < end).then(|| &self.as_str()[delimiter + 1..end])
    }

    /// The fragment, without its `#`.
    #[inline]
    pub fn fragment(&'i self) -> Option<&'o str> {
        self.as_str().get(self.offsets.query_end + 1..)
    }

    /// This value without its fragment, and borrowed.
    ///
    /// ```
    /// assert_eq!(urigram::Uri::parse("http://a/b?c#d")?.without_fragment(), "http://a/b?c");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    #[inline]
    pub fn without_fragment(&'i self) -> Identifier<K, &'o str> {
        Identifier::new(self.before_fragment(), self.offsets)
    }

    /// The text with its userinfo and the values in its query and fragment masked, for logs.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://token@example.com/a?key=1234#top")?;
    /// assert_eq!(uri.redacted(), "https://***@example.com/a?key=***#top");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn redacted(&'i self) -> String {
        printable(&redact(self.as_str())).into()
    }

    /// The text that `Debug` shows.
    pub(crate) fn mask_secrets(&'i self) -> Cow<'o, str> {
        mask_secrets(self.as_str())
    }

    #[inline(always)]
    pub(crate) fn get_userinfo_range(&'i self) -> Option<core::ops::Range<usize>> {
        let (start, host_start) = (self.offsets.hier_part_start() + 2, self.offsets.host_start);
        if host_start > start { Some(start..host_start - 1) } else { None }
    }

    /// Empty if there is no authority.
    #[inline(always)]
    pub(crate) fn get_host_range(&'i self) -> core::ops::Range<usize> {
        self.offsets.host_start..self.offsets.host_end
    }

    #[inline(always)]
    pub(crate) fn has_port(&'i self) -> bool {
        self.offsets.has_authority() && self.offsets.host_end < self.offsets.path_start
    }

    /// The range of `part`, a slice of this value's text.
    #[inline]
    pub(crate) fn span_of(&'i self, part: &str) -> core::ops::Range<usize> {
        self.as_str().substr_range(part).expect("`part` is a slice of the text").into()
    }

    /// All that follows the path: the query and the fragment, with their delimiters.
    pub(crate) fn query_and_fragment(&'i self) -> &'o str {
        &self.as_str()[self.offsets.path_end..]
    }

    /// The text without its fragment.
    #[inline]
    pub(crate) fn before_fragment(&'i self) -> &'o str {
        &self.as_str()[..self.offsets.query_end]
    }
}

impl<'a, K: Kind> From<Identifier<K, &'a str>> for Components<'a> {
    #[inline(always)]
    fn from(uri: Identifier<K, &'a str>) -> Self {
        let uri = uri.reference();
        Self([
            uri.scheme(),
            uri.userinfo(),
            uri.host_str(),
            uri.port(),
            Some(uri.path()),
            uri.query(),
            uri.fragment(),
        ])
    }
}
